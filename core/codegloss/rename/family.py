"""The definitions that must keep one name: overrides, overloads, imports and exports."""

from collections.abc import Callable
from itertools import zip_longest

from tree_sitter import Node

from codegloss.rename.inference import parameters
from codegloss.rename.mentions import Mention, Role
from codegloss.rename.outline import Definition, Scope, spelled
from codegloss.rename.part import Part
from codegloss.rename.values import Inside, Outside, Owner, Unsure, Values, only, owners_in, union


class Families(Part):
    def of(
        self,
        target: Definition,
        mentions: list[Mention],
        renamed: Callable[[Definition], bool] | None = None,
    ) -> frozenset[Definition]:
        """After a rename, `renamed` tells the family from aliases that only happen to match."""
        others = [m.definitions[0] for m in mentions if m.role is Role.DEFINITION]
        # One object's method, though only its subclasses define it.
        groups = [
            set(m.definitions)
            for m in mentions
            if m.role is Role.MEMBER and len(m.receivers) == 1 and len(m.definitions) > 1
            if not self.rules.get("typed")
        ]
        groups += [
            {each, *self._passed_on(each)} for each in others if not renamed or renamed(each)
        ]
        family = [target]
        for member in family:
            near = {each for group in groups if member in group for each in group}
            others = [each for each in others if each not in family]
            family += [o for o in others if o in near or self._linked(member, o, bool(renamed))]
        return frozenset(family)

    def _passed_on(self, definition: Definition) -> list[Definition]:
        """What an import, an export or a function expression passes on under the same name."""
        outline, parts, program = definition.outline, definition.parts, self.program
        if "source" in parts:
            if spelled(parts.get("imported")) != definition.name:
                return []
            found = only(Definition, program.names.source_of(definition))
            is_import = "import" in definition.flags
            return [each for each in found if is_import or program.classes.is_export(each)]
        if not (value := parts.get("value")):
            return []
        if "inner" in definition.flags:
            outer = outline.definition_with_value.get(value.id)
            return [outer] if outer and outer.name == definition.name else []
        if definition.is_lexical or not self.rules.get("explicit_exports"):
            return []
        if outline.shape(value)[0] != "name" or spelled(value) != definition.name:
            return []
        if not program.classes.is_export(definition):
            return []
        return only(Definition, program.names.meaning(outline, value))

    def _linked(self, one: Definition, other: Definition, strictly: bool) -> bool:
        classes = self.program.classes
        if one.is_lexical and other.is_lexical and one.outline is other.outline:
            homes = one.outline.variables(one.key).values()
            if any(one in home and other in home for home in homes):
                return True
        if not (classes.is_member(one) and classes.is_member(other)):
            return False
        if not classes.same_side(classes.side(one), classes.side(other)):
            return False
        ours, theirs = owners_in(classes.holders(one)), owners_in(classes.holders(other))
        if ours & theirs:
            return True
        if classes.is_private(one.name) or self._hidden(one, theirs) or self._hidden(other, ours):
            return False
        if strictly or not self.rules.get("embeds"):
            if any(self._related(a, b) for a in ours for b in theirs):
                return True
        if not (_is_method(one) and _is_method(other)):
            return False
        return self.implements(one, other) or self.implements(other, one)

    def _hidden(self, definition: Definition, heirs: frozenset[Owner]) -> bool:
        """Whether a private method belongs to an ancestor, so that nothing overrides it."""
        if not self.rules.get("typed") or "unshared" not in definition.flags:
            return False
        classes = self.program.classes
        return not owners_in(classes.holders(definition)).isdisjoint(
            union(map(classes.ancestry, heirs))
        )

    def _related(self, one: Owner, other: Owner) -> bool:
        classes = self.program.classes
        if one.scope.kind == "module" and other.scope.kind == "module":
            return False
        if one in classes.ancestry(other) or other in classes.kin(one):
            return True
        return "mixin" in other.scope.flags and one in classes.kin(other)

    def implements(self, member: Definition, required: Definition) -> bool:
        """Whether a type with one definition fits an interface with the other, unannounced."""
        classes = self.program.classes
        interfaces = [o for o in owners_in(classes.holders(required)) if classes.is_interface(o)]
        if not interfaces or self._signatures_clash(member, required):
            return False
        return any(
            self._fits(heir, interface)
            for owner in owners_in(classes.holders(member))
            if owner.scope.kind not in ("object", "module")
            for interface in interfaces
            for heir in only(Owner, classes.heirs(owner))
        )

    def _fits(self, owner: Owner, interface: Owner) -> bool:
        classes = self.program.classes
        wanted = {
            definition.key
            for each in only(Owner, classes.ancestry(interface))
            for scope in classes.parts(each)
            for found in scope.outline.definitions.values()
            for definition in found
            if definition.scope is scope and "optional" not in definition.flags
            if definition.is_function or "member" in definition.flags
        }
        return all(classes.inherited(owner, key, None) for key in wanted)

    def _signatures_clash(self, one: Definition, other: Definition) -> bool:
        if not (one.defined and other.defined):
            return False
        exact = bool(self.rules.get("embeds"))
        pairs = zip_longest(self._signature(one.defined), self._signature(other.defined))
        return any(exact if a is None or b is None else _differ(a, b, exact) for a, b in pairs)

    def _signature(self, function: Scope) -> list[Values]:
        types: list[Node | None] = [function.returns]
        types += [node.child_by_field_name("type") for node in parameters(function)]
        return [self.program.infer.instances(function.outline, node) for node in types]


def _is_method(definition: Definition) -> bool:
    return definition.is_function and "getter" not in definition.flags


def _differ(one: Values, other: Values, exact: bool) -> bool:
    """Whether two types are surely not the same."""
    if len(one) != 1 or len(other) != 1 or only(Unsure, one | other):
        return False
    if exact and only(Inside, one | other):
        return one != other
    names = {_SYNONYMS.get(v.name, v.name) for v in only(Outside, one | other)}
    return len(names) == 2 and names <= _PRIMITIVES


_SYNONYMS = {"byte": "uint8", "rune": "int32"}
_PRIMITIVES = {
    *("string", "number", "boolean", "bool", "error", "int", "uint", "float32", "float64"),
    *("int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"),
}
