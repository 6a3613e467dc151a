"""Work out what an expression may hold, from declared types and from what is assigned to it."""

from dataclasses import replace

from tree_sitter import Node

from codegloss.rename.analysis.declared import BUILTIN, SEVERAL
from codegloss.rename.analysis.outline import METHOD, Definition, Outline, one_each, spelled
from codegloss.rename.analysis.part import Part, remembered
from codegloss.rename.analysis.values import (
    NOTHING,
    SOME_MODULE,
    UNKNOWN,
    Inside,
    Meaning,
    Outside,
    Unsure,
    Value,
    Values,
    only,
    union,
)
from codegloss.syntax.nodes import parts_of
from codegloss.syntax.source import text_of


class Inference(Part):
    @remembered(UNKNOWN)
    def values(self, outline: Outline, node: Node | None) -> Values:
        program = self.program
        if node is None:
            return UNKNOWN
        if node.id in outline.marked["self"]:
            return program.members.self_at(outline, node)
        if node.id in outline.marked["exports"]:
            return program.modules.exports(outline)
        if node.id in outline.module_paths:
            path = outline.module_paths[node.id]
            return program.modules.imported(outline, path) if path else SOME_MODULE
        if (scope := outline.scope_of.get(node.id)) and scope.kind != "block":
            static = None if scope.kind == "object" or "instance" in scope.flags else True
            return frozenset({Inside(program.classes.owner(scope), static)})
        return self._by_shape(outline, node)

    def _by_shape(self, outline: Outline, node: Node) -> Values:
        program, types = self.program, self.program.types
        kind, parts = outline.shape(node)
        match kind:
            case "name":
                return self.value_of(program.names.meaning(outline, node))
            case "bare" | "member" | "send":
                return self._access(outline, node)
            case "attribute":
                return self._field(program.members.self_at(outline, node), text_of(node))
            case "call":
                return program.calls.result(outline, node, self.values(outline, parts[0]))
            case "self":
                return program.members.self_at(outline, node)
            case "either":
                return union(self.values(outline, part) for part in parts)
            case "union":  # of types; between values the same operator could give anything
                found = union(self.values(outline, part) for part in parts)
                return found if all(map(types.is_class, found)) else UNKNOWN
            case "instance":
                return program.substitutes.including(types.instances(outline, parts[0]))
            case "await":
                return types.awaited(self.values(outline, parts[0]))
            case "generic":
                return types.applied(outline, parts[0], parts_of(parts[1]))
            case "item":
                return types.item(outline, node, parts[0])
            case "collection":
                return frozenset({Outside(BUILTIN, True, (types.instances(outline, parts[0]),))})
            case "several":
                each = tuple(types.instances(outline, part) for part in one_each(node))
                return each[0] if len(each) == 1 else frozenset({Outside(SEVERAL, True, each)})
            case "primitive":
                return frozenset({types.instance(Outside(f"{BUILTIN}.{text_of(node)}"))})
            case "builtin":
                return frozenset({Outside(BUILTIN, True)})
        return NOTHING if kind == "nothing" else UNKNOWN

    def value_of(self, meaning: Meaning) -> Values:
        """What a name holds. A declared type counts for more than the assignments beside it."""
        definitions = only(Definition, meaning)
        declared = [each for each in definitions if "type" in each.parts]
        values = frozenset(each for each in meaning if not isinstance(each, Definition))
        return values | union(map(self._held, declared or definitions)) if meaning else UNKNOWN

    @remembered(UNKNOWN)
    def _held(self, definition: Definition) -> Values:
        program, outline = self.program, definition.outline
        parts, flags = definition.parts, definition.flags
        if "self" in flags:
            return _on_side(
                program.members.self_at(outline, definition.node), flags["self"] == "class"
            )
        if "type" in parts:
            return program.types.instances(outline, parts["type"])
        if "source" in parts:
            return self.value_of(program.names.source_of(definition))
        if "each" in parts:
            return program.types.elements(self.values(outline, parts["each"]), looping=True)
        if "getter" in flags and definition.defined:
            return program.calls.returned(definition.defined)
        if "values" in parts:
            return self._by_position(definition)
        if "value" not in parts:
            return NOTHING if "empty" in flags else program.slots.passed_to(definition)
        found = NOTHING if "empty" in flags else self.values(outline, parts["value"])
        if definition.defined and definition.defined.kind == "class":
            found |= _on_side(program.substitutes.by_decorators(definition.defined), True)
        if self.rules.classes_are_called and definition.is_lexical and definition.scope.has_members:
            # In a class body, a dependency's object may be a descriptor that gives anything.
            instances = (each for each in only(Outside, found) if each.instance)
            return found if all(program.standard.covers(e.path) for e in instances) else UNKNOWN
        return found

    def _by_position(self, definition: Definition) -> Values:
        """One of the names in `a, b := x, y` or `a, b := f()`."""
        names = [n for n in parts_of(definition.node.parent) if n.type == definition.node.type]
        index, given = names.index(definition.node), parts_of(definition.parts["values"])
        if len(given) == len(names):
            return self.values(definition.outline, given[index])
        found: set[Value] = set()
        for value in self.values(definition.outline, given[0] if given else None):
            if isinstance(value, Outside) and value.path == SEVERAL:
                found.update(value.arguments[index] if index < len(value.arguments) else UNKNOWN)
            else:
                found.add(value if index == 0 or isinstance(value, Outside) else Unsure.UNKNOWN)
        return frozenset(found)

    def _access(self, outline: Outline, node: Node) -> Values:
        program = self.program
        kind, parts = outline.shape(node)
        name = spelled(parts[1] if parts else node)
        if name in self.rules.instance_of:
            made = program.calls.made(outline, node, program.members.receivers(outline, node))
            return program.substitutes.including(made) if name == self.rules.allocator else made
        if name == self.rules.class_of:
            return _on_side(program.members.receivers(outline, node), True)
        meaning = (program.members.accessed if parts else program.names.meaning)(outline, node)
        if kind == "bare" and not all(d.key.endswith(METHOD) for d in only(Definition, meaning)):
            return self.value_of(meaning)  # a local variable
        receivers = program.members.receivers(outline, node)
        meaning |= self._replacements(receivers, only(Definition, meaning))
        if kind == "member":
            return self.value_of(meaning)
        if meaning and all(isinstance(d, Definition) and "reader" in d.flags for d in meaning):
            return self._field(receivers, f"@{name}")
        return program.calls.result(outline, node, self.value_of(meaning))

    def _field(self, receivers: Values, key: str) -> Values:
        meaning = self.program.members.reached(receivers, key)
        return self.value_of(meaning | self._replacements(receivers, only(Definition, meaning)))

    def _replacements(self, receivers: Values, found: list[Definition]) -> Meaning:
        """What a subclass, or code that was handed the object, puts in an undeclared member."""
        objects = [each for each in only(Inside, receivers) if each.owner.kind != "module"]
        if self.rules.typed or not objects or not found or any(map(_is_declared, found)):
            return NOTHING
        members, key = self.program.members, found[0].key
        paths = self.workspace.matching(self.rules.attaches, key) if self.rules.attaches else ()
        attached = union(each.definitions.get(key, ()) for each in self.workspace.outlines(paths))
        if any(only(Unsure, members.holders(each)) for each in attached):
            return UNKNOWN
        return union(members.among_kin(each, key) for each in objects)


def _is_declared(definition: Definition) -> bool:
    scope = definition.defined
    return "type" in definition.parts or bool(scope and (scope.returns or scope.kind == "class"))


def _on_side(values: Values, static: bool) -> Values:
    return frozenset(
        replace(each, static=static) if isinstance(each, Inside) else Unsure.UNKNOWN
        for each in values
    )
