"""Doubts about code that asks the running program for its functions' names."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from codegloss.rename.analysis.reflection import Reflection
from codegloss.rename.analysis.rules import pattern_for
from codegloss.rename.analysis.values import Unsure, only
from codegloss.rename.computed import cuts_of
from codegloss.rename.roles import Mention, Role
from codegloss.rename.subject import Subject
from codegloss.rename.types import Place
from codegloss.source import text_of

_LITERAL = r"""(?:["'`/^]|\\A)TEXT(?:["'`/$(\[*]|\.[*+]|\\[wz])"""
_TEST = r"(?i:(?:start|end)s?_?with|Has(?:Pre|Suf)fix|match|grep)"
_TESTS_PIECE = rf"{_TEST}.*{_LITERAL}|(?:\^|\\A)TEXT"
_MAY_TEST_PIECE = rf"{_LITERAL}|{_TEST}\??\([\w.]+\)"  # perhaps through a constant


def listings(subject: Subject, new: str) -> Iterator[Place]:
    """Code that picks members from a list of them by how the old or new name begins or ends."""
    workspace, program = subject.workspace, subject.program
    pieces = {p for name in (subject.name, new) for cut in cuts_of(name) for p in cut if p[1:]}
    pieces |= {each.name for each in subject.mentions if each.role in (Role.STRING, Role.DATA)}
    for piece in pieces if subject.members else ():
        spelling, is_spelt = pattern_for("TEXT", piece).search, pattern_for(_LITERAL, piece).search
        paths = [p for p, data in workspace.data.items() if spelling(data) and is_spelt(data)]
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


def name_tables(subject: Subject, ours: list[Mention]) -> Iterator[Place]:
    """Keys that may find the function in a table which files it under the name that it carries."""
    keys = [
        each
        for each in subject.mentions
        if each.role in (Role.STRING, Role.DATA)
        or (each.role is Role.MEMBER and only(Unsure, each.meaning) and each not in ours)
    ]
    givers = {each.outline.path for each in ours if _is_handed_on(each)}
    if not keys or not givers:
        return
    workspace = subject.workspace
    for site in _sites(subject, "own_name", subject.rules.reads_own_name, workspace.data):
        around = (scope.definition for scope in site.outline.scopes_around(site.key))
        callers = [workspace.mentioning(each.name) for each in around if each]
        if callers and all(map(givers.isdisjoint, callers)):
            continue
        table = re.findall(r"\w+", text_of(site.object))[-1:]
        near = [site.outline.path, *(path for word in table for path in workspace.mentioning(word))]
        place = workspace.place(site.outline.path, site.key.start_byte, "")
        why = f"{place.path.as_posix()}:{place.line} may file the function under this name"
        for each in keys:
            if each.role is not Role.MEMBER or each.outline.path in near:
                yield subject.place(each, why)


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
