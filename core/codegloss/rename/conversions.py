"""Where a type with the method is taken as an outside interface, or the other way round."""

import re
from collections.abc import Iterator
from pathlib import Path

from tree_sitter import Node

from codegloss.languages.rename_schema import NEVER
from codegloss.rename.analysis.outline import Outline, Scope
from codegloss.rename.analysis.values import Outside, Owner, only, owners_in, union
from codegloss.rename.interfaces import standard_interface
from codegloss.rename.subject import Subject
from codegloss.rename.types import Place
from codegloss.syntax.source import text_of


def conversions(subject: Subject) -> Iterator[Place]:
    workspace = subject.workspace
    if not subject.is_method or subject.is_unshared or not subject.is_public(subject.name):
        return
    if any(owner.scope.outline.rules.checks_slots for owner in subject.types):
        fitted = (standard_interface(subject.program, each, subject.name) for each in subject.types)
        standard = next(filter(None, fitted), None)
        for outline in workspace.outlines(handling(subject, subject.types)):
            for node in subject.program.slots.of(outline):
                why = _coming_in(subject, outline, node) or _going_out(subject, outline, node)
                if not why and standard and _loses_its_type(subject, outline, node):
                    why = f"this may use it as a standard interface ({', '.join(standard)})"
                if why:
                    yield workspace.place(outline.path, node.start_byte, why)


def _loses_its_type(subject: Subject, outline: Outline, node: Node) -> bool:
    """Whether a value of ours is taken as anything but one of our own types."""
    given = owners_in(subject.program.infer.values(outline, node))
    if subject.types.isdisjoint(given):
        return False
    wanted = subject.program.slots.expected(outline, node)
    return len(owners_in(wanted) & subject.types) < len(wanted)


def _coming_in(subject: Subject, outline: Outline, node: Node) -> str | None:
    program = subject.program
    if not (interfaces := set(filter(program.classes.is_interface, subject.types))):
        return None
    if interfaces.isdisjoint(owners_in(program.slots.expected(outline, node))):
        return None
    given = program.infer.values(outline, node)
    for each in only(Outside, given):
        if _is_strict(subject, each) and program.standard.has(each.path, subject.name) is not False:
            return "an outside type implements it here"
    if any(program.members.inherited(o, subject.key) for o in owners_in(given) - subject.types):
        return "this type implements it with a method that would not change"
    known = [o for o in owners_in(given) if o in subject.types or o.kind != "interface"]
    is_standard = program.standard.interfaces_with(subject.name) or subject.standard_holder
    return (
        "a standard type may implement it here" if is_standard and len(known) < len(given) else None
    )


def _going_out(subject: Subject, outline: Outline, node: Node) -> str | None:
    program, rules = subject.program, subject.rules
    if any("callee" in slot for slot in program.slots.of(outline)[node]):
        in_tests = re.search(rules.discovered.get("files", NEVER), outline.path.name)
        if in_tests or not rules.typed:  # there, most functions take any value
            return None
    if subject.types.isdisjoint(owners_in(program.infer.values(outline, node))):
        return None
    wanted = program.slots.expected(outline, node)
    interfaces = filter(program.classes.is_interface, owners_in(wanted))
    bases = union(map(program.classes.ancestry, interfaces))
    for each in only(Outside, [*wanted, *bases]):
        has = program.standard.has(each.path, subject.name)
        # Go's standard interfaces are matched by their methods instead.
        if _is_strict(subject, each) and (has is None or (has and not rules.embeds)):
            return f"{each.path} takes its type here, and may need the name"
    return None


def _is_strict(subject: Subject, outside: Outside) -> bool:
    return not re.search(subject.rules.takes_anything, outside.path)


def handling(subject: Subject, types: frozenset[Owner]) -> list[Path]:
    """The files that name one of the types, or a function that takes or gives one."""
    workspace, names = subject.workspace, {owner.name for owner in types} - {""}
    interfaces = {owner.name for owner in types if owner.kind == "interface"}
    words = {subject.name, *names}
    for name in names:
        for outline in workspace.outlines(workspace.mentioning(name)):
            for each in outline.all_definitions:
                counts = each.is_lexical or name in interfaces
                if counts and each.defined and name in _heading(each.defined):
                    words.add(each.name)
    return sorted(union(map(workspace.mentioning, words)))


def _heading(function: Scope) -> list[str]:
    return re.findall(r"\w+", " ".join(map(text_of, (*function.parameters, function.returns))))
