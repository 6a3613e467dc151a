"""Doubts about a method that runs on an object of another class, as in `run = Other.run`.

What that method calls on `self` is then looked for in the borrower.
"""

from collections.abc import Iterator

from codegloss.rename.analysis.outline import Definition
from codegloss.rename.analysis.patterns import pattern_for
from codegloss.rename.analysis.values import NOTHING, Inside, Owner, Values, only, union
from codegloss.rename.mentions import find_mentions
from codegloss.rename.roles import Mention, Role, defined_by
from codegloss.rename.subject import Subject
from codegloss.rename.types import Place
from codegloss.syntax.nodes import parts_of
from codegloss.syntax.source import text_of


def borrowings(subject: Subject) -> Iterator[Place]:
    members = subject.program.members
    rivals = set(filter(members.is_member, defined_by(subject.mentions))) - subject.family
    if not rivals or not subject.members or not subject.rules.borrows:
        return
    callers = {
        (scope.definition, not subject.family.isdisjoint(use.meaning))
        for use in subject.mentions
        if use.role is Role.MEMBER and use.definitions and use.is_on_self
        if not any(each.static for each in only(Inside, use.receivers))
        for scope in use.outline.scopes_around(use.node)
        if scope.kind == "function" and scope.definition and members.is_member(scope.definition)
    }
    for method, calls_ours in callers:
        for detached in _detached_mentions(subject, method):
            borrowers, other = (
                _borrowers(subject, detached),
                rivals if calls_ours else subject.family,
            )
            if borrowers is None or not other.isdisjoint(members.reached(borrowers, subject.key)):
                why = f"this borrows `{method.name}`, which may then call another `{subject.name}`"
                yield subject.place(detached, why)


def _detached_mentions(subject: Subject, method: Definition) -> Iterator[Mention]:
    """The mentions of a method that may take it apart from its object."""
    program, workspace = subject.program, subject.workspace
    heirs = only(Owner, union(map(program.classes.heirs, program.members.owners(method))))
    words = {subject.name, *(each.name for each in heirs)} - {""}
    is_detached = pattern_for(subject.rules.borrows, method.name).search
    near = union(map(workspace.mentioning, words))
    paths = sorted(path for path in near if is_detached(workspace.data[path]))
    for each in find_mentions(program, method.key, paths):
        is_it = each.role is Role.DOUBT or (each.role is Role.MEMBER and method in each.meaning)
        if is_it and is_detached(each.outline.source.data.split(b"\n")[each.node.start_point.row]):
            yield each


def _borrowers(subject: Subject, detached: Mention) -> Values | None:
    """What takes a method as its own, or is given to it as `self`. None if that is out of sight."""
    outline, program, rules = detached.outline, subject.program, subject.rules
    if detached.is_symbol or not (access := outline.access_named_by(detached.node)):
        return None
    if rules.prototypes:
        is_unbound = text_of(outline.shape(access)[1][0]).endswith(tuple(rules.instance_of))
    else:
        is_unbound = any(each.static for each in only(Inside, detached.receivers))
    if not (is_unbound or rules.prototypes):  # there, no method keeps its object
        return NOTHING
    holder = outline.definition_with_value.get(access.id)
    if holder and (not holder.is_lexical or holder.scope.has_members):
        return program.members.holders(holder)
    callee = outline.around(access, "member", 0) or access  # through `call`, `apply` or `bind`
    if call := outline.around(callee, "call", 0):
        given = parts_of(outline.shape(call)[1][1])[:1]
        return union(program.infer.values(outline, each) for each in given)
    return None if is_unbound and callee == access else NOTHING
