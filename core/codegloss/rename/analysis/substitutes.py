"""What a decorator or an allocator may give in place of what is declared."""

from codegloss.rename.analysis.part import Part, remembered
from codegloss.rename.analysis.scopes import METHOD, Definition, Scope, operands
from codegloss.rename.analysis.values import NOTHING, Inside, Owner, Values, only, owners_in, union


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
        others = made - {each for each in only(Inside, made) if each.owner in ancestors}
        return others | self.by_decorators(owner.scope)

    @remembered(NOTHING)
    def by_decorators(self, scope: Scope) -> Values:
        """The project's objects that a call may give, since a decorator replaced the callee."""
        outline, node = scope.outline, scope.node
        around = [node.parent] if node.parent and node.parent.type in self.rules.decorated else []
        decorators = [n for each in (node, *around) for n in each.children if n.type == "decorator"]
        given = union(self.program.infer.values(outline, operands(n)[0]) for n in decorators)
        wrappers = union(self._results(each.scope) for each in owners_in(given))
        found: set[Inside] = set()
        for each in owners_in(wrappers):
            is_function = each.kind == "function"
            found.update(
                only(Inside, self._results(each.scope)) if is_function else [Inside(each, False)]
            )
        return frozenset(found)

    def _results(self, function: Scope) -> Values:
        return union(self.program.infer.values(function.outline, r) for r in function.results)
