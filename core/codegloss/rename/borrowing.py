"""Doubts about a method that runs on an object of another class, as in `run = Other.run`.

What that method calls on `self` is then looked for in the borrower.
"""

from collections.abc import Iterator

from codegloss.rename.analysis.rules import pattern_for
from codegloss.rename.analysis.scopes import Definition, operands
from codegloss.rename.analysis.values import NOTHING, Inside, Owner, Values, only, union
from codegloss.rename.mentions import find_mentions
from codegloss.rename.roles import Mention, Role, defined_by
from codegloss.rename.subject import Subject
from codegloss.rename.types import Place


def borrowings(subject: Subject) -> Iterator[Place]:
    members = subject.program.members
    rivals = set(filter(members.is_member, defined_by(subject.mentions))) - subject.family
    if not rivals or not subject.members or not subject.rules.borrows:
        return
    callers = {
        (scope.definition, not subject.family.isdisjoint(use.meaning))
        for use in subject.mentions
        if use.role is Role.MEMBER and use.definitions and use.is_on_self
        for scope in use.outline.scopes_around(use.node)
        if scope.kind == "function" and scope.definition and members.is_member(scope.definition)
    }
    for method, calls_ours in callers:
        for loan in _loans(subject, method):
            meaning = members.reached(_borrowers(subject, loan), subject.key)
            other = rivals if calls_ours else subject.family
            if loan.is_symbol or not other.isdisjoint(meaning):
                why = f"this borrows `{method.name}`, which then calls another `{subject.name}`"
                yield subject.place(loan, why)


def _loans(subject: Subject, method: Definition) -> Iterator[Mention]:
    """The mentions of a method that may take it apart from its object."""
    program, workspace, sign = subject.program, subject.workspace, subject.rules.borrows
    heirs = only(Owner, union(map(program.classes.heirs, program.members.owners(method))))
    near = {method.outline.path, *workspace.mentioning(subject.name)}
    near |= union(workspace.mentioning(each.name) for each in heirs if each.name)
    is_lent = pattern_for(sign, method.name).search
    paths = [
        p for p in workspace.containing(method.name) if p in near and is_lent(workspace.data[p])
    ]
    for each in find_mentions(program, method.key, paths):
        if each.role is Role.MEMBER and method in each.meaning:
            lines = each.outline.source.data.splitlines()
            if not each.is_symbol or is_lent(lines[each.node.start_point.row]):
                yield each


def _borrowers(subject: Subject, loan: Mention) -> Values:
    """What takes the method as its own member, or is given to it as `self`."""
    outline, program = loan.outline, subject.program
    access = outline.access_named_by(loan.node)
    is_bound = not subject.rules.prototypes and not any(
        each.static for each in only(Inside, loan.receivers)
    )
    if not access or is_bound:
        return NOTHING
    if holder := outline.definition_with_value.get(access.id):
        return program.members.holders(holder)
    callee = outline.around(access, "member", 0) if subject.rules.prototypes else access
    if callee and (call := outline.around(callee, "call", 0)):  # through `call`, `apply` or `bind`
        return union(
            program.infer.values(outline, n) for n in operands(outline.shape(call)[1][1])[:1]
        )
    return NOTHING
