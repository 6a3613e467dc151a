"""Doubts about tables that hold a function under the name that it carries."""

import re
from collections.abc import Iterator
from itertools import islice

from codegloss.rename.analysis.reflection import Reflection
from codegloss.rename.analysis.values import Unsure, only, owners_in, union
from codegloss.rename.roles import Mention, Role
from codegloss.rename.subject import Subject
from codegloss.rename.types import Place
from codegloss.syntax.nodes import ancestors, parts_of
from codegloss.syntax.source import text_of


def name_tables(subject: Subject, ours: list[Mention]) -> Iterator[Place]:
    """Keys that may find the function in a table which files it under the name that it carries."""
    keys = [
        each
        for each in subject.mentions
        if each.role in (Role.STRING, Role.DATA)
        or (each.role is Role.MEMBER and only(Unsure, each.meaning) and each not in ours)
    ]
    workspace, handed = subject.workspace, list(filter(_is_handed_on, ours))
    givers = {each.outline.path for each in handed}
    sign = (not keys and subject.rules.files_by_name) or subject.rules.reads_own_name
    for site in subject.program.reflections.find(
        "own_name", sign, workspace.data if handed else ()
    ):
        around = [s.definition for s in site.outline.scopes_around(site.key) if s.definition]
        if "files" in site.flags and any(_is_given(subject, each, site) for each in handed):
            why = "this files the function under its name, which may be looked up anywhere"
            yield workspace.place(site.outline.path, site.key.start_byte, why)
        if around and all(givers.isdisjoint(workspace.mentioning(d.name)) for d in around):
            continue
        table = re.findall(r"\w+", text_of(site.object))[-1:]
        near = [site.outline.path, *(path for word in table for path in workspace.mentioning(word))]
        place = workspace.place(site.outline.path, site.key.start_byte, "")
        why = f"{place.path.as_posix()}:{place.line} may file the function under this name"
        for each in keys:
            if each.role is not Role.MEMBER or each.outline.path in near:
                yield subject.place(each, why)


def _is_given(subject: Subject, mention: Mention, site: Reflection) -> bool:
    """Whether the code that takes a function is a loop around the site, or leads to it."""
    outline, node = mention.outline, mention.node
    if mention.role is Role.DEFINITION:
        decorators = parts_of(node.parent.parent if node.parent else None)[:-1]
        takers = union(map(parts_of, decorators))
    else:
        takers = frozenset(islice(ancestors(node), 3))
    around = {each for each in site.outline.scopes_around(site.key) if each.kind != "module"}
    if any(re.match("for|.*comprehension", n.type) for n in takers & {*ancestors(site.key)}):
        return True
    callees = (outline.shape(n)[1][0] if outline.shape(n)[0] == "call" else n for n in takers)
    called = owners_in(union(subject.program.infer.values(outline, each) for each in callees))
    return any(each.scope in around for each in called)


def _is_handed_on(mention: Mention) -> bool:
    """Whether a decorator or some other code gets the function as a value."""
    outline, node = mention.outline, mention.node
    if mention.role is Role.DEFINITION:
        return "wrapped" in mention.definitions[0].flags
    if outline.rules.implicit_self:
        return mention.is_symbol
    is_called = outline.is_called(outline.access_named_by(node) or node)
    return not is_called and node.id not in outline.taking
