"""Doubts about code that lists an object's members and picks functions by their names."""

from collections.abc import Iterator
from pathlib import Path

from codegloss.errors import SourceError
from codegloss.rename.analysis.patterns import pattern_for
from codegloss.rename.analysis.values import Owner, Unsure, only, union
from codegloss.rename.computed import cuts_of
from codegloss.rename.roles import Role
from codegloss.rename.subject import Subject
from codegloss.rename.types import Place
from codegloss.syntax.declarations import function_at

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
        for site in program.reflections.find("listing", subject.rules.lists_members, paths):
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
    if not (pattern_for(_TESTS_PIECE, piece).search(data) or _may_hold(subject, path)):
        return False
    try:
        source = subject.workspace.source(path)
    except SourceError:
        return False
    functions = (function_at(source, sign.start()) for sign in lists.finditer(source.data))
    return any(not each or is_spelt(each.node.text or b"") for each in functions)


def _may_hold(subject: Subject, path: Path) -> bool:
    """Whether a file may have in hand something with the function."""
    program = subject.program
    if any(map(program.escapes, subject.owners)):
        return True
    kin = only(Owner, union(map(program.classes.kin, subject.owners)))
    homes = {part.outline.path for each in kin for part in program.classes.parts(each)}
    return path in homes.union(*map(program.escapes.files_with, subject.owners))
