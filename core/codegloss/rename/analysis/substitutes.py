"""What a decorator, an allocator or a metaclass may give in place of what is declared."""

from tree_sitter import Node

from codegloss.rename.analysis.outline import METHOD, Definition, Outline, Scope
from codegloss.rename.analysis.part import Part, remembered
from codegloss.rename.analysis.values import NOTHING, Inside, Owner, Values, only, owners_in, union
from codegloss.syntax.nodes import parts_of
from codegloss.syntax.source import text_of


class Substitutes(Part):
    def including(self, instances: Values) -> Values:
        """Some new instances, and whatever else making them may give."""
        if not self.rules.allocator:
            return instances
        return instances | union(map(self._of_class, owners_in(instances)))

    @remembered(NOTHING)
    def _of_class(self, owner: Owner) -> Values:
        if owner.kind == "function":
            return frozenset(
                v for v in only(Inside, self._results(owner.scope)) if v.static is False
            )
        key = self.rules.allocator + METHOD * self.rules.implicit_self
        found_in = only(Definition, self.program.members.inherited(owner, key))
        made = union(self._results(each.defined) for each in found_in if each.defined)
        ancestors = self.program.classes.ancestry(owner)  # which stand for the class that is asked
        made |= self._by_metaclass(owner.scope)
        return made - {each for each in only(Inside, made) if each.owner in ancestors}

    def _by_metaclass(self, scope: Scope) -> Values:
        keywords = parts_of(scope.node.child_by_field_name("superclasses"))
        named = (n.child_by_field_name("value") for n in keywords if n.type == "keyword_argument")
        makers = union(self.program.infer.values(scope.outline, each) for each in named)
        calls = union(self.program.members.inherited(o, "__call__") for o in owners_in(makers))
        made = union(self._results(d.defined) for d in only(Definition, calls) if d.defined)
        return frozenset(only(Inside, made))

    @remembered(NOTHING)
    def by_decorators(self, scope: Scope) -> Values:
        """The project's objects that a call may give, since a decorator replaced the callee."""
        outline, node = scope.outline, scope.node
        around = [node.parent] if node.parent and node.parent.type in self.rules.decorated else []
        decorators = [n for each in (node, *around) for n in each.children if n.type == "decorator"]
        found: set[Inside] = set()
        for owner in owners_in(union(self._wrappers(outline, parts_of(n)[0]) for n in decorators)):
            if owner.kind == "function":
                found.update(only(Inside, self._results(owner.scope)))
            else:
                found.add(Inside(owner, False))
        return frozenset(found)

    def _wrappers(self, outline: Outline, decorator: Node) -> Values:
        """What a decorator gives back, which may be an argument of the call that made it."""
        values, (kind, parts) = self.program.infer.values, outline.shape(decorator)
        functions = [each.scope for each in owners_in(values(outline, decorator))]
        found = union(map(self._results, functions))
        if kind == "call" and any(map(self._returns_outer_parameter, functions)):
            return found.union(*(values(outline, each) for each in parts_of(parts[1])))
        return found

    def _returns_outer_parameter(self, function: Scope) -> bool:
        outer = function.parent.parameters if function.parent else []
        return not {*map(text_of, outer)}.isdisjoint(map(text_of, function.results))

    def _results(self, function: Scope) -> Values:
        return union(self.program.infer.values(function.outline, r) for r in function.results)
