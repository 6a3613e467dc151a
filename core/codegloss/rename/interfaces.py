"""Interfaces that a type implements just by having their methods."""

from itertools import zip_longest

from codegloss.rename.analysis.outline import Definition, Scope
from codegloss.rename.analysis.program import Program
from codegloss.rename.analysis.values import Inside, Outside, Owner, Unsure, Values, only

_SYNONYMS = {"byte": "uint8", "rune": "int32"}
_PRIMITIVES = {
    *("string", "number", "boolean", "bool", "error", "int", "uint", "float32", "float64"),
    *("int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"),
}


def implements(program: Program, member: Definition, required: Definition) -> bool:
    """Whether some type with one definition fits an interface with the other."""
    classes, members = program.classes, program.members
    interfaces = list(filter(classes.is_interface, members.owners(required)))
    if not interfaces or _signatures_clash(program, member.defined, required.defined):
        return False
    return any(
        all(members.inherited(heir, key) for key in _required_by(program, interface))
        for owner in members.owners(member)
        if owner.kind not in ("object", "module")
        for heir in only(Owner, classes.heirs(owner))
        for interface in interfaces
    )


def standard_interface(program: Program, owner: Owner, name: str) -> list[str] | None:
    """The methods of a standard interface that needs this one of a type."""
    for counts in program.standard.interfaces_with(name):
        found = {key: program.members.inherited(owner, key) for key in counts}
        if all(found.values()) and all(
            each.defined and len(each.defined.parameters) == count
            for key, count in counts.items()
            for each in only(Definition, found[key])
        ):
            return list(counts)
    return None


def _required_by(program: Program, interface: Owner) -> set[str]:
    return {
        each.key
        for owner in only(Owner, program.classes.ancestry(interface))
        for scope in program.classes.parts(owner)
        for each in scope.outline.all_definitions
        if (each.is_function or "member" in each.flags) and "optional" not in each.flags
        if each.scope is scope
    }


def _signatures_clash(program: Program, one: Scope | None, other: Scope | None) -> bool:
    if not one or not other:
        return False
    exact = program.rules.embeds
    pairs = zip_longest(_signature(program, one), _signature(program, other))
    return any(exact if a is None or b is None else _differ(a, b, exact) for a, b in pairs)


def _signature(program: Program, function: Scope) -> list[Values]:
    types = [function.returns, *(each.child_by_field_name("type") for each in function.parameters)]
    return [program.types.instances(function.outline, node) for node in types]


def _differ(one: Values, other: Values, exact: bool) -> bool:
    """Whether two types are surely not the same."""
    if len(one) != 1 or len(other) != 1 or only(Unsure, one | other):
        return False
    if named := [each for each in only(Inside, one | other) if each.owner.name]:
        return exact and one != other and len(named) == len(only(Inside, one | other))
    names = {_SYNONYMS.get(each.name, each.name) for each in only(Outside, one | other)}
    return len(names) == 2 and names <= _PRIMITIVES
