"""Doubts about code that asks the running program for its functions' names."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from codegloss.errors import SourceError
from codegloss.functions import ancestors, function_at
from codegloss.rename.analysis.reflection import Reflection
from codegloss.rename.analysis.rules import pattern_for
from codegloss.rename.analysis.scopes import operands
from codegloss.rename.analysis.values import Unsure, only, owners_in, union
from codegloss.rename.computed import cuts_of
from codegloss.rename.roles import Mention, Role
from codegloss.rename.subject import Subject
from codegloss.rename.types import Place
from codegloss.source import encode, text_of

_LITERAL = r"""TEXT(?:(?<=["'`/^]TEXT)|(?<=\\ATEXT))(?:["'`/$(\[*]|\.[*+]|\\[wz])"""
_TEST = r"(?i:(?:start|end)s?_?with|Has(?:Pre|Suf)fix|match|grep)"
_TESTS_PIECE = rf"{_TEST}.*{_LITERAL}|(?:\^|\\A)TEXT"
_MAY_TEST_PIECE = rf"{_LITERAL}|{_TEST}\??\([\w.]+\)"  # perhaps through a constant


def listings(subject: Subject, new: str) -> Iterator[Place]:
    """Code that picks members from a list of them by how the old or new name begins or ends."""
    workspace, program = subject.workspace, subject.program
    pieces = {p for name in (subject.name, new) for cut in cuts_of(name) for p in cut if p[1:]}
    pieces |= {each.name for each in subject.mentions if each.role in (Role.STRING, Role.DATA)}
    for piece in sorted(pieces, key=len) if subject.members else ():
        paths = [p for p in workspace.containing(piece) if _is_worth_reading(subject, p, piece)]
        for site in _sites(subject, "listing", subject.rules.lists_members, paths):
            scopes = site.outline.scopes_around(site.key)
            code = next((s for s in scopes if s.kind == "function"), site.outline.top).node.text
            may_test, tests = (
                pattern_for(test, piece).search(code or b"")
                for test in (_MAY_TEST_PIECE, _TESTS_PIECE)
            )
            if not (may_test or tests):  # first, since finding what is listed is slow
                continue
            meaning = program.members.reached(program.reflections.receivers(site), subject.key)
            is_on = not subject.family.isdisjoint(meaning)
            may_be_on = is_on or any(map(subject.is_reachable, only(Unsure, meaning)))
            if may_be_on and (may_test if is_on else tests):
                why = f"this may find functions by the `{piece}` in their names"
                yield workspace.place(site.outline.path, site.key.start_byte, why)


def _is_worth_reading(subject: Subject, path: Path, piece: str) -> bool:
    """Whether one function of a file may both list members and pick by a piece. Cheapest first."""
    data, is_spelt = subject.workspace.data[path], pattern_for(_LITERAL, piece).search
    lists = pattern_for(subject.rules.lists_members)
    if not (is_spelt(data) and lists.search(data)):
        return False
    if not (_may_hold(subject, data, path) or pattern_for(_TESTS_PIECE, piece).search(data)):
        return False
    try:
        source = subject.workspace.source(path)
    except SourceError:
        return False
    functions = (function_at(source, sign.start()) for sign in lists.finditer(source.data))
    return any(not each or is_spelt(each.node.text or b"") for each in functions)


def _may_hold(subject: Subject, data: bytes, path: Path) -> bool:
    """A file has a module in hand only if it names it, or if the module is passed around."""
    program, homes = subject.program, {owner.scope.outline for owner in subject.owners}
    words = union(map(program.modules.words_for, homes))
    return (
        subject.is_method
        or any(home.path == path for home in homes)
        or any(encode(word) in data for word in words)
        or any(map(program.escapes, program.members.owners(subject.target)))
    )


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
    sign = subject.rules.reads_own_name if keys else subject.rules.files_by_name
    for site in _sites(subject, "own_name", sign, workspace.data if handed else ()):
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
        decorators = operands(node.parent.parent if node.parent else None)[:-1]
        takers = union(map(operands, decorators))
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


def _sites(subject: Subject, role: str, sign: str, paths: Iterable[Path]) -> Iterator[Reflection]:
    workspace, has_sign = subject.workspace, pattern_for(sign).search
    for outline in workspace.outlines([path for path in paths if has_sign(workspace.data[path])]):
        yield from (site for site in subject.program.reflections.of(outline) if site.role == role)
