"""What a declared type says of a value: instances, generics, containers and promises."""

from dataclasses import replace

from tree_sitter import Node

from codegloss.rename.analysis.outline import Outline, spelled
from codegloss.rename.analysis.part import Part
from codegloss.rename.analysis.values import UNKNOWN, Inside, Outside, Unsure, Value, Values, only
from codegloss.syntax.nodes import parts_of

BUILTIN = "builtins"
SEVERAL = "builtins.tuple"


class Types(Part):
    def is_class(self, value: Value) -> bool:
        """Outside code cannot be read, so there the spelling must tell."""
        if isinstance(value, Outside) and not value.instance:
            return value.name[:1].isupper() or value.name in self.rules.lowercase_classes
        return isinstance(value, Inside) and value.static is True

    def instance(self, value: Value) -> Value:
        if isinstance(value, Inside):
            return replace(value, static=False)
        if isinstance(value, Outside) and value.name not in self.rules.opaque_types:
            return replace(value, instance=True, variable=False)
        return Unsure.UNKNOWN

    def instances(self, outline: Outline, node: Node | None) -> Values:
        """What a variable of a declared type holds."""
        while node and outline.shape(node)[0] == "either" and node.child_count == 1:
            node = node.children[0]
        if node and node.type in self.rules.quoted_types:
            name = spelled(node)
            meaning = (
                self.program.names.lookup(outline, node, name) if name.isidentifier() else None
            )
            types = self.program.infer.value_of(meaning or UNKNOWN)
        else:
            types = self.program.infer.values(outline, node)
        return frozenset(map(self.instance, types))

    def applied(self, outline: Outline, generic: Node | None, given: list[Node]) -> Values:
        """A generic type with its arguments, which are kept only for outside containers."""
        found: set[Value] = set()
        for value in self.program.infer.values(outline, generic):
            if not isinstance(value, Outside):
                found.add(value)
                continue
            arguments = tuple(self.instances(outline, node) for node in given) or (UNKNOWN,)
            if value.name in self.rules.transparent_types:
                found.update(*arguments)
            else:
                found.add(replace(value, arguments=arguments))
        return frozenset(found)

    def item(self, outline: Outline, node: Node, container: Node | None) -> Values:
        """What `container[...]` gives."""
        containers, given = self.program.infer.values(outline, container), parts_of(node)[1:]
        if self.rules.classes_are_called and all(map(self.is_class, containers)):
            return self.applied(outline, container, given)
        is_slice = any(each.type == "slice" for each in given)
        return containers if is_slice else self.elements(containers)

    def elements(self, containers: Values, looping: bool = False) -> Values:
        """What indexing a standard container gives, or looping over it."""
        found: set[Value] = set()
        for container in containers:
            kinds = only(Outside, [container])
            if isinstance(container, Inside) and self.rules.typed:
                kinds = only(Outside, self.program.classes.ancestry(container.owner))
            known = [k for k in kinds if k.arguments and self.program.standard.covers(k.path)]
            if len(known) != 1 or (looping and len(known[0].arguments) > 1):
                return UNKNOWN
            arguments = known[0].arguments
            found.update(*(arguments if known[0].name.lower() == "tuple" else arguments[-1:]))
        return frozenset(found) or UNKNOWN

    def awaited(self, values: Values) -> Values:
        found: set[Value] = set()
        for value in values:
            if isinstance(value, Outside) and value.name in self.rules.awaitable_types:
                found.update(value.arguments[-1] if value.arguments else UNKNOWN)
            else:
                found.add(value)
        return frozenset(found)
