"""The declared type that an expression is taken as, by a language's `slots.scm`."""

from collections.abc import Mapping

from tree_sitter import Node

from codegloss.rename.analysis.outline import Captures, Definition, Outline, Scope, spelled
from codegloss.rename.analysis.part import Part, remembered
from codegloss.rename.analysis.values import (
    UNKNOWN,
    Inside,
    Outside,
    Values,
    only,
    owners_in,
    union,
)
from codegloss.syntax.nodes import holds, parts_of


class Slots(Part):
    @remembered({})
    def of(self, outline: Outline) -> Mapping[Node, list[Captures]]:
        found: dict[Node, list[Captures]] = {}
        for captures, _ in outline.matches("slots") if outline.rules.slots else ():
            found.setdefault(captures["slot"], []).append(captures)
        return found

    @remembered(UNKNOWN)
    def expected(self, outline: Outline, node: Node) -> Values:
        slots = self.of(outline)
        while slots and node not in slots and (parent := outline.around(node, "either await")):
            node = parent
        return union(self._asked(outline, slot) for slot in slots.get(node, ())) or UNKNOWN

    def passed_to(self, parameter: Definition) -> Values:
        """What a callback's parameter holds, by the function type that the callback is given as."""
        outline, function = parameter.outline, parameter.scope
        if function.kind != "function" or not outline.rules.checks_slots:
            return UNKNOWN
        declared = function.parameters or [parameter.node]
        index = next((i for i, n in enumerate(declared) if holds(n, parameter.node)), None)
        if index is None or spelled(declared[index]) != parameter.name:
            return UNKNOWN
        types = self.expected(outline, function.node)
        signatures = [owner.scope for owner in owners_in(types) if owner.kind == "function"]
        if len(signatures) < len(types):
            return UNKNOWN
        return union(self._parameter(each, index) for each in signatures)

    def _asked(self, outline: Outline, slot: Captures) -> Values:
        program, node = self.program, slot["slot"]
        if "like" in slot:
            return program.types.instances(outline, slot["like"])
        if "callee" in slot:
            callees = program.infer.values(outline, slot["callee"])
            which = spelled(slot["key"]) if "key" in slot else parts_of(node.parent).index(node)
            asked = union(self._argument(each, which) for each in only(Inside, callees))
            return asked.union(only(Outside, callees))
        if "inside" in slot:
            return self._part_of(self.expected(outline, slot["inside"]), slot)
        if "container" in slot:
            return self._part_of(program.types.instances(outline, slot["container"]), slot)
        scopes = outline.scope_at(node, within=False).outward()
        returns = next((scope.returns for scope in scopes if scope.kind == "function"), None)
        results = parts_of(node.parent)
        if outline.shape(returns)[0] == "several" and len(parts_of(returns)) == len(results):
            returns = parts_of(returns)[results.index(node)]
        return program.types.awaited(program.types.instances(outline, returns))

    def _part_of(self, container: Values, slot: Captures) -> Values:
        if "key" in slot and not any(each.arguments for each in only(Outside, container)):
            member = self.program.members.reached(container, spelled(slot["key"]))
            return self.program.infer.value_of(member)
        return self.program.types.elements(container)

    def _argument(self, callee: Inside, which: int | str) -> Values:
        if callee.owner.kind == "function":
            return self._parameter(callee.owner.scope, which)
        found = only(
            Definition, self.program.members.inherited(callee.owner, self.rules.initializer)
        )
        asked = union(self._parameter(each.defined, which) for each in found if each.defined)
        return asked or frozenset({Inside(callee.owner, False)})  # a conversion

    def _parameter(self, function: Scope, which: int | str) -> Values:
        """By its position or its name."""
        declared = [p for p in function.parameters if spelled(p) not in self.rules.receivers]
        if isinstance(which, int):
            declared = declared[: which + 1]
        else:
            declared = [p for p in declared if spelled(p).partition(":")[0] == which]
        node = declared[-1].child_by_field_name("type") if declared else None
        return self.program.types.instances(function.outline, node)
