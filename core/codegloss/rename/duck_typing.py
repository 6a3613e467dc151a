"""Doubts about unrelated types that are used in each other's place, such as a test's fakes.

Where types are not enforced, a declaration or an assignment only says what is usually there.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from tree_sitter import Node

from codegloss.rename.analysis.outline import Definition, Outline
from codegloss.rename.analysis.patterns import pattern_for
from codegloss.rename.analysis.values import Outside, Owner, only, owners_in, union
from codegloss.rename.conversions import handling
from codegloss.rename.family import family_of
from codegloss.rename.roles import Mention, Role, defined_by
from codegloss.rename.subject import Subject
from codegloss.rename.types import Place
from codegloss.syntax.source import text_of

Family = frozenset[Definition]


def interchangeable_types(subject: Subject) -> Iterator[Place]:
    if subject.rules.typed or not subject.members:
        return
    program, ours, seen = subject.program, subject.family, set(subject.family)
    for rival in filter(program.members.is_member, defined_by(subject.mentions)):
        if rival not in seen:
            seen |= (theirs := family_of(program, rival, subject.mentions))
            if _may_replace(subject, theirs, ours) or _may_replace(subject, ours, theirs):
                why = "one of the two is never called, unless it stands in for the other"
                yield subject.workspace.place(rival.outline.path, rival.start, why)
    if subject.is_method and not all(use.is_on_self for use in _uses(subject, ours)):
        for each in subject.mentions:
            if each.role is Role.RIVAL and _is_keyword(each):
                yield subject.place(each, "this may be a stub of it")
    heirs = union(map(program.classes.heirs, _owners(subject, frozenset(seen) - ours)))
    yield from _exchanged(subject, frozenset(only(Owner, heirs)) - subject.types)


def _exchanged(subject: Subject, theirs: frozenset[Owner]) -> Iterator[Place]:
    """Where a value with one of the namesakes is declared to have the other."""
    program, ours = subject.program, subject.types
    if not theirs or not subject.target.outline.rules.slots:
        return
    if not all(
        any(o.kind != "module" or program.escapes(o) for o in side) for side in (ours, theirs)
    ):
        return  # a module that is only imported is never given as a value
    outlines = list(subject.workspace.outlines(handling(subject, ours | theirs)))
    words = _words_for(ours | theirs, outlines)
    for outline in outlines:
        for node, slots in program.slots.of(outline).items():
            askers = (slot.get("callee") or slot.get("like") for slot in slots)
            if words and all(each and words.isdisjoint(_words_in(each)) for each in askers):
                continue  # spares working out what every call of a large file takes
            wanted = owners_in(program.slots.expected(outline, node))
            if wanted.isdisjoint(ours) != wanted.isdisjoint(theirs):
                other = ours if wanted.isdisjoint(ours) else theirs
                if not other.isdisjoint(owners_in(program.infer.values(outline, node))):
                    why = "this is taken as another type that has the name"
                    yield subject.workspace.place(outline.path, node.start_byte, why)


def _words_for(types: frozenset[Owner], outlines: list[Outline]) -> set[str]:
    """The names whose declarations lead to one of some classes. None, unless that is all."""
    if any(each.kind != "class" or each.scope.outline.rules.checks_slots for each in types):
        return set()
    leads: dict[str, set[str]] = defaultdict(set)  # from a word to the names declared with it
    for each in (each for outline in outlines for each in outline.all_definitions):
        scope, names = each.defined, {each.name}
        if each.name == each.outline.rules.initializer and each.scope.definition:
            names = {each.scope.definition.name}
        parts = [each.parts.get(part) for part in ("type", "value", "imported", "each")]
        if scope:
            parts = [*scope.parameters, *scope.bases, *scope.results, scope.returns]
        for part in parts:
            for word in _words_in(part):
                leads[word] |= names
    found = [each.name for each in types]
    for word in found:
        found += leads.pop(word, ())
    return set(found)


def _words_in(node: Node | None) -> list[str]:
    return re.findall(r"\w+", text_of(node))


def _may_replace(subject: Subject, idle: Family, busy: Family) -> bool:
    """A method that nothing seems to call was written for some call, perhaps its namesake's."""
    if _uses(subject, idle) or not (uses := _uses(subject, busy)):
        return False
    if any(_are_twins(subject, one, other) for one in idle for other in busy):
        return True
    method, *overrides = idle
    if overrides or not any(_could_pose_as(subject, method, each) for each in busy):
        return False
    uses = [each for each in uses if method.accepts(each.arguments)]
    is_open = not all(each.is_on_self for each in uses)
    if pattern_for(subject.rules.runs_blocks).search(method.outline.source.data):
        return is_open or any(each.outline.scope_at(each.node).kind == "block" for each in uses)
    return is_open and any(map(subject.program.escapes, _owners(subject, idle)))


def _could_pose_as(subject: Subject, method: Definition, other: Definition) -> bool:
    """Object literals and interfaces are judged elsewhere, by their shape."""
    members, value = subject.program.members, method.parts.get("value")
    return (
        (method.is_function or method.outline.shape(value)[0] == "call")
        and members.is_member(other)
        and members.is_on_side(method, members.side(other))
        and members.is_export(method) == members.is_export(other)
        and not any(
            owner.kind in ("object", "interface") or _is_required(subject, owner)
            for owner in members.owners(method)
        )
    )


def _owners(subject: Subject, family: Family) -> frozenset[Owner]:
    members = subject.program.members
    return union(map(members.owners, filter(members.is_member, family)))


def _uses(subject: Subject, family: Family) -> list[Mention]:
    return [m for m in subject.mentions if m.is_use and not family.isdisjoint(m.meaning)]


def _are_twins(subject: Subject, one: Definition, other: Definition) -> bool:
    """Files that a tool swaps: `a.js` with `a.browser.js` or `__mocks__/a.js`."""
    paths = [each.outline.path for each in (one, other)]
    folders = {
        path.parent.parent if path.parent.name == "__mocks__" else path.parent for path in paths
    }
    is_alike = len(folders) == len({path.name.partition(".")[0] for path in paths}) == 1
    is_export = subject.program.members.is_export
    return is_alike and paths[0] != paths[1] and is_export(one) and is_export(other)


def _is_required(subject: Subject, owner: Owner) -> bool:
    """Whether a standard base explains why the method is there."""
    bases = only(Outside, subject.program.classes.ancestry(owner))
    return any(subject.program.standard.has(base.path, subject.name) for base in bases)


def _is_keyword(mention: Mention) -> bool:
    parent = mention.node.parent
    return bool(parent and parent.child_by_field_name("value"))
