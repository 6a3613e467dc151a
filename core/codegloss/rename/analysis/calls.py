"""What a call gives back."""

from dataclasses import replace

from tree_sitter import Node

from codegloss.rename.analysis.declared import BUILTIN
from codegloss.rename.analysis.outline import Outline, Scope, spelled
from codegloss.rename.analysis.part import Part, remembered
from codegloss.rename.analysis.values import (
    FOREIGN,
    NOTHING,
    UNKNOWN,
    Inside,
    Outside,
    Value,
    Values,
    only,
    owners_in,
    union,
)
from codegloss.syntax.nodes import parts_of
from codegloss.syntax.source import text_of


class Calls(Part):
    def result(self, outline: Outline, call: Node, callees: Values) -> Values:
        name = _name(outline, call)
        if name in self.rules.constructors and (only(Outside, callees) or not self.rules.typed):
            return self.program.types.instances(
                outline, next(iter(_arguments(outline, call)), None)
            )
        found = union(self._result(outline, call, callee) for callee in callees)
        return FOREIGN if name in self.rules.foreign_calls and found == UNKNOWN else found

    def _result(self, outline: Outline, call: Node, callee: Value) -> Values:
        if isinstance(callee, Outside):
            return self._of_outside(outline, call, callee)
        if isinstance(callee, Inside) and callee.owner.kind == "function":
            is_callable = callee.static or "signature" in callee.owner.scope.flags
            return self.returned(callee.owner.scope) if is_callable else UNKNOWN
        if self.program.types.is_class(callee):
            return self.program.substitutes.including(self.made(outline, call, frozenset({callee})))
        return UNKNOWN

    @remembered(UNKNOWN)
    def returned(self, function: Scope) -> Values:
        if function.returns:
            declared = self.program.types.instances(function.outline, function.returns)
            return declared | self.program.substitutes.by_decorators(function)
        is_wrapped = function.definition and "wrapped" in function.definition.flags
        if is_wrapped or not self.rules.infer_returns:
            return UNKNOWN
        return union(self.program.infer.values(function.outline, r) for r in function.results)

    def made(self, outline: Outline, call: Node, classes: Values) -> Values:
        """New instances. A dependency's class that is given the project's objects may wrap them."""
        found = set(map(self.program.types.instance, classes))
        for each in only(Outside, found):
            given = (
                NOTHING if self.program.standard.covers(each.path) else self._given(outline, call)
            )
            if owners_in(given):
                found ^= {each, replace(each, arguments=(given,))}
        return frozenset(found)

    def count(self, outline: Outline, access: Node) -> int | None:
        """How many arguments a method is called with, where a wrong number would be an error."""
        kind = outline.shape(access)[0]
        call = access if kind in ("send", "bare") else outline.around(access, "call", 0)
        if not call or not self.rules.counted_arguments:
            return None
        given = [node for node in _arguments(outline, call) if node.type != "block_argument"]
        if any(node.type in self.rules.uncounted_arguments for node in given):
            return None
        return len(given)

    def _of_outside(self, outline: Outline, call: Node, callee: Outside) -> Values:
        types = self.program.types
        if callee.arguments and callee.name in (
            *self.rules.element_methods,
            *self.rules.view_methods,
        ):
            kind, parts = outline.shape(call)
            access = parts[0] if kind == "call" else call
            if access and outline.shape(access)[0] in ("member", "send"):
                items = types.elements(self.program.members.receivers(outline, access))
                is_view = callee.name in self.rules.view_methods
                return frozenset({Outside(BUILTIN, True, (items,))}) if is_view else items
        if self.rules.classes_are_called and types.is_class(callee):
            return self.made(outline, call, frozenset({callee}))
        given = self._given(outline, call).union(*callee.arguments)
        if self.rules.typed:
            # Only through a type parameter can outside code give back a type of the project.
            is_closed = not callee.instance and _is_wholly_outside(given)
            return frozenset({Outside(callee.path, True)}) if is_closed else UNKNOWN
        is_standard_method = callee.variable and self.program.standard.covers(callee.path)
        return UNKNOWN if is_standard_method or owners_in(given) else FOREIGN

    def _given(self, outline: Outline, call: Node) -> Values:
        return union(self.program.infer.values(outline, n) for n in _arguments(outline, call))


def _arguments(outline: Outline, call: Node) -> list[Node]:
    kind, parts = outline.shape(call)
    return parts_of(parts[-1]) if kind in ("call", "send") else []


def _name(outline: Outline, call: Node) -> str:
    kind, parts = outline.shape(call)
    return (
        text_of(parts[0]).rpartition(".")[2]
        if kind == "call"
        else spelled((parts or [call] * 2)[1])
    )


def _is_wholly_outside(values: Values) -> bool:
    pending = list(values)
    for each in pending:
        if not isinstance(each, Outside):
            return False
        pending += union(each.arguments)
    return True
