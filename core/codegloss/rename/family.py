"""The definitions that must keep one name: overrides, overloads, imports and exports."""

from collections.abc import Collection

from codegloss.rename.analysis.outline import Definition, spelled
from codegloss.rename.analysis.program import Program
from codegloss.rename.analysis.values import Owner, only, union
from codegloss.rename.interfaces import implements
from codegloss.rename.roles import Mention, Role, defined_by


def family_of(
    program: Program,
    target: Definition,
    mentions: list[Mention],
    renamed: Collection[Definition] | None = None,
) -> frozenset[Definition]:
    """After a rename, `renamed` tells the family from aliases that only happen to match."""
    others = defined_by(mentions)
    groups = [{d, *_passed_on(program, d)} for d in others if renamed is None or d in renamed]
    groups += [  # one object's method, though only its subclasses define it
        set(each.definitions)
        for each in mentions
        if each.role is Role.MEMBER and len(each.receivers) == 1 and not program.rules.typed
    ]
    family = [target]
    for member in family:
        near = union(group for group in groups if member in group)
        others = [each for each in others if each not in family]
        family += [
            each
            for each in others
            if each in near
            or _is_same_variable(member, each)
            or _is_same_member(program, member, each, renamed is not None)
        ]
    return frozenset(family)


def _passed_on(program: Program, definition: Definition) -> list[Definition]:
    """What an import, an export or a function expression passes on under the same name."""
    outline, parts, members = definition.outline, definition.parts, program.members
    if spelled(parts.get("imported")) == definition.name:
        found = only(Definition, program.names.source_of(definition))
        return [each for each in found if "import" in definition.flags or members.is_export(each)]
    if not (value := parts.get("value")):
        return []
    if "inner" in definition.flags:
        outer = outline.definition_with_value.get(value.id)
        return [outer] if outer and outer.name == definition.name else []
    if definition.is_lexical or not program.rules.explicit_exports:
        return []
    if outline.shape(value)[0] == "name" and spelled(value) == definition.name:
        found = only(Definition, program.names.meaning(outline, value))
        return found if members.is_export(definition) else []
    return []


def _is_same_variable(one: Definition, other: Definition) -> bool:
    homes = one.outline.variables(one.key).values() if one.outline is other.outline else ()
    return any(one in home and other in home for home in homes)


def _is_same_member(program: Program, one: Definition, other: Definition, hiding: bool) -> bool:
    """With `hiding`, a method that only hides an embedded one counts too."""
    members = program.members
    if not (members.is_member(one) and members.is_member(other)):
        return False
    if not members.is_on_side(other, members.side(one)):
        return False
    ours, theirs = members.owners(one), members.owners(other)
    if ours & theirs:
        return True
    if (
        members.is_private(one.name)
        or _is_unseen(program, one, other)
        or _is_unseen(program, other, one)
    ):
        return False
    overrides = hiding or not program.rules.embeds
    if overrides and any(_are_related(program, a, b) for a in ours for b in theirs):
        return True
    if not all(each.is_function and "getter" not in each.flags for each in (one, other)):
        return False
    return implements(program, one, other) or implements(program, other, one)


def _is_unseen(program: Program, above: Definition, below: Definition) -> bool:
    """Whether a private method belongs to an ancestor, so that nothing overrides it."""
    if not program.rules.typed or "unshared" not in above.flags:
        return False
    ancestors = union(map(program.classes.ancestry, program.members.owners(below)))
    return not ancestors.isdisjoint(program.members.owners(above))


def _are_related(program: Program, one: Owner, other: Owner) -> bool:
    classes = program.classes
    if one.kind == other.kind == "module":
        return False
    if one in classes.ancestry(other) or other in classes.kin(one):
        return True
    is_mixin = other.kind == "object" or "mixin" in other.scope.flags
    return is_mixin and one in classes.kin(other)  # it may be mixed in far from either
