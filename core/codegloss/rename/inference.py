"""Work out what an expression may hold, from declared types and from what is assigned to it."""

from dataclasses import replace

from tree_sitter import Node

from codegloss.rename.outline import METHOD, Definition, Outline, Scope, operands, spelled
from codegloss.rename.part import Part
from codegloss.rename.values import (
    FOREIGN,
    SOME_MODULE,
    UNKNOWN,
    Inside,
    Meaning,
    Outside,
    Unsure,
    Value,
    Values,
    only,
    owners_in,
    remembered,
    union,
)
from codegloss.source import text_of

_BUILTIN = "builtins"
_SEVERAL = "builtins.tuple"


class Inference(Part):
    @remembered(UNKNOWN)
    def values(self, outline: Outline, node: Node | None) -> Values:
        program = self.program
        if node is None:
            return UNKNOWN
        if node.id in outline.marked["self"]:
            return program.classes.self_at(outline, node)
        if node.id in outline.marked["exports"]:
            return program.modules.exports(outline)
        if node.id in outline.module_paths:
            path = outline.module_paths[node.id]
            return program.modules.imported(outline, path) if path else SOME_MODULE
        if (scope := outline.scope_of.get(node.id)) and scope.kind != "block":
            static = None if scope.kind == "object" or "instance" in scope.flags else True
            return frozenset({Inside(program.classes.owner(scope), static)})
        kind, parts = outline.shape(node)
        match kind:
            case "name" | "bare":
                if kind == "bare" and text_of(node) in self.rules["instance_of"]:
                    return self._access(outline, node, kind, [None, node])
                meaning = program.names.meaning(outline, node)
                called = any(each.key.endswith(METHOD) for each in only(Definition, meaning))
                value = self.value_of(meaning)
                return self._call(outline, value, []) if called else value
            case "member" | "send":
                return self._access(outline, node, kind, parts)
            case "call":
                arguments = operands(parts[1])
                if special := self.rules.get("constructors", {}).get(text_of(parts[0])):
                    return self.instances(outline, arguments[special - 1] if arguments else None)
                return self._call(outline, self.values(outline, parts[0]), arguments, parts[0])
            case "attribute":
                selves = program.classes.self_at(outline, node)
                meaning = program.classes.member(selves, text_of(node))
                return self.value_of(meaning | self._reassigned(selves, only(Definition, meaning)))
            case "self":
                return program.classes.self_at(outline, node)
            case "either":
                return union(self.values(outline, part) for part in parts)
            case "union":  # of types; between values the same operator could give anything
                found = union(self.values(outline, part) for part in parts)
                return found if all(map(self._is_class, found)) else UNKNOWN
            case "instance":
                return self.instances(outline, parts[0])
            case "await":
                return union(map(self.awaited, self.values(outline, parts[0])))
            case "generic":
                return self._generic(outline, parts[0], operands(parts[1]))
            case "item":
                return self._item(outline, node, parts[0])
            case "collection":
                return frozenset({Outside(_BUILTIN, True, (self.instances(outline, parts[0]),))})
            case "several":
                each = tuple(self.instances(outline, part) for part in _one_each(node))
                return each[0] if len(each) == 1 else frozenset({Outside(_SEVERAL, True, each)})
            case "primitive" if text_of(node) not in ("any", "unknown", "object"):
                return frozenset({Outside(f"{_BUILTIN}.{text_of(node)}", True)})
            case "builtin":
                return frozenset({Outside(_BUILTIN, True)})
            case "nothing":
                return frozenset()
        return UNKNOWN

    def member_meaning(self, outline: Outline, access: Node) -> Meaning:
        """What the name in a member access or a method call stands for."""
        kind, (receiver, name_node, *_) = outline.shape(access)
        name, classes = spelled(name_node), self.program.classes
        if receiver is None and kind == "send":
            return self.program.names.called(outline, access, name)
        if receiver is None:
            return classes.own(classes.owner(outline.top), name) or frozenset({Outside(name)})
        receivers = self.values(outline, receiver)
        if classes.is_private(name):
            around = [scope for scope in outline.scopes_around(access) if scope.kind == "class"]
            found = (classes.own(classes.owner(scope), name) for scope in around)
            return next(filter(None, found), frozenset())
        return classes.member(receivers, name if kind == "member" else name + METHOD)

    def value_of(self, meaning: Meaning) -> Values:
        """What a name holds. A declared type counts for more than the assignments beside it."""
        definitions = only(Definition, meaning)
        declared = [each for each in definitions if "type" in each.parts]
        values = frozenset(each for each in meaning if not isinstance(each, Definition))
        return values | union(map(self._held, declared or definitions)) if meaning else UNKNOWN

    def instances(self, outline: Outline, type_node: Node | None) -> Values:
        """What a variable of a declared type holds."""
        while type_node and outline.shape(type_node)[0] == "either" and type_node.child_count == 1:
            type_node = type_node.children[0]
        if not type_node:
            return UNKNOWN
        types = self.values(outline, type_node)
        if type_node.type in self.rules.get("quoted_types", ()):
            name = spelled(type_node)
            known = name.isidentifier() and self.program.names.lookup(outline, type_node, name)
            types = self.value_of(known) if known else UNKNOWN
        return frozenset(map(self._instance, types))

    def elements(self, containers: Values, looping: bool = False) -> Values:
        """What indexing a standard container gives, or looping over it."""
        found: set[Value] = set()
        for container in containers:
            kinds = [container]
            if isinstance(container, Inside) and self.rules.get("typed"):
                kinds = [*only(Outside, self.program.classes.ancestry(container.owner))]
            known = [
                kind
                for kind in only(Outside, kinds)
                if kind.arguments and self.program.standard.covers(kind.path)
            ]
            if len(known) != 1 or (looping and len(known[0].arguments) > 1):
                return UNKNOWN
            arguments = known[0].arguments
            found.update(*(arguments if known[0].name.lower() == "tuple" else arguments[-1:]))
        return frozenset(found)

    @remembered(UNKNOWN)
    def _held(self, definition: Definition) -> Values:
        outline, parts, flags = definition.outline, definition.parts, definition.flags
        if "self" in flags:
            selves = only(Inside, self.program.classes.self_at(outline, definition.node))
            return frozenset(replace(s, static=flags["self"] == "class") for s in selves) or UNKNOWN
        if "type" in parts:
            return self.instances(outline, parts["type"])
        if "source" in parts:
            return self.value_of(self.program.names.source_of(definition))
        if "each" in parts:
            return self.elements(self.values(outline, parts["each"]), looping=True)
        if "getter" in flags and definition.defined:
            return self.returned(definition.defined)
        if "positional" in flags:
            return self._positional(definition)
        return frozenset() if "empty" in flags else self.values(outline, parts.get("value"))

    def _positional(self, definition: Definition) -> Values:
        """One of the names in `a, b := x, y` or `a, b := f()`."""
        names = [n for n in operands(definition.node.parent) if n.type == definition.node.type]
        index, given = names.index(definition.node), operands(definition.parts["values"])
        if len(given) == len(names):
            return self.values(definition.outline, given[index])
        found: set[Value] = set()
        for value in self.values(definition.outline, given[0] if given else None):
            if isinstance(value, Outside) and value.path == _SEVERAL:
                found.update(value.arguments[index] if index < len(value.arguments) else UNKNOWN)
            else:
                found.add(value if index == 0 or isinstance(value, Outside) else Unsure.UNKNOWN)
        return frozenset(found)

    @remembered(UNKNOWN)
    def returned(self, function: Scope) -> Values:
        if function.returns:
            return self.instances(function.outline, function.returns)
        definition = function.definition
        if not self.rules.get("explicit_returns") or (definition and "wrapped" in definition.flags):
            return UNKNOWN
        return union(self.values(function.outline, node) for node in function.results)

    def _access(self, outline: Outline, node: Node, kind: str, parts: list[Node | None]) -> Values:
        receiver, name, classes = parts[0], spelled(parts[1]), self.program.classes
        if not name:
            return UNKNOWN
        if name in self.rules.get("instance_of", ()):
            kinds = self.values(outline, receiver) if receiver else classes.self_at(outline, node)
            return frozenset(map(self._instance, kinds))
        if name == self.rules.get("class_of") and receiver:
            selves = self.values(outline, receiver)
            return frozenset(
                replace(s, static=True) if isinstance(s, Inside) else Unsure.UNKNOWN for s in selves
            )
        receivers = self.values(outline, receiver) if receiver else frozenset()
        meaning = self.member_meaning(outline, node)
        if not self.rules.get("typed"):
            meaning |= self._reassigned(receivers, only(Definition, meaning))
        if kind == "member":
            return self.value_of(meaning)
        arguments = operands(parts[2])
        if self.rules.get("overloads"):
            meaning -= {d for d in only(Definition, meaning) if not accepts(d, len(arguments))}
        if not receiver or classes.is_private(name) or only(Definition, meaning):
            return self._call(outline, self.value_of(meaning), arguments)
        return self._call(outline, self.value_of(meaning), arguments, node)

    def _reassigned(self, receivers: Values, found: list[Definition]) -> Meaning:
        """What a subclass, or code that was handed the object, puts in an undeclared member."""
        classes = self.program.classes
        if not found or any(
            "type" in d.parts or (d.defined and (d.defined.returns or d.defined.has_members))
            for d in found
        ):
            return frozenset()
        key = found[0].key
        objects = [each for each in only(Inside, receivers) if each.owner.scope.kind != "module"]
        more = union(classes.in_heirs(each.owner, key, each.static) for each in objects)
        if objects and "attaches" in self.rules:
            for outline in self.workspace.outlines(
                self.workspace.matching(self.rules["attaches"], key)
            ):
                if any(only(Unsure, classes.holders(d)) for d in outline.definitions.get(key, ())):
                    return more | UNKNOWN
        return more

    def _call(
        self, outline: Outline, callees: Values, arguments: list[Node], access: Node | None = None
    ) -> Values:
        found: set[Value] = set()
        for callee in callees:
            if isinstance(callee, Outside):
                found.update(self._outside_call(outline, callee, arguments, access))
            elif not isinstance(callee, Inside) or callee.static is not True:
                found.add(Unsure.UNKNOWN)
            elif callee.owner.scope.kind == "function":
                found.update(self.returned(callee.owner.scope))
            else:
                found.add(self._instance(callee))
        foreign = access and text_of(access).endswith(tuple(self.rules.get("foreign_calls", ())))
        return FOREIGN if foreign and found <= UNKNOWN else frozenset(found)

    def _outside_call(
        self, outline: Outline, callee: Outside, arguments: list[Node], access: Node | None
    ) -> Values:
        kind, parts = outline.shape(access) if access else ("", [])
        receivers = self.values(outline, parts[0]) if kind in ("member", "send") else frozenset()
        if callee.arguments and callee.name in self.rules["element_methods"]:
            return self.elements(receivers) or UNKNOWN
        if callee.arguments and callee.name in self.rules["view_methods"]:
            items = self.elements(receivers) or UNKNOWN
            return frozenset({Outside(_BUILTIN, True, (items,))})
        if self.rules.get("classes_are_called") and self._is_class(callee):
            return frozenset({self._instance(callee)})
        given = union([*callee.arguments, *(self.values(outline, each) for each in arguments)])
        if self.rules.get("typed"):
            # Only through a type parameter can outside code give back a type of the project.
            if callee.instance or not all(map(_is_wholly_outside, given)):
                return UNKNOWN
            return frozenset({Outside(callee.path, True)})
        on_object = any(not isinstance(r, Outside) or r.instance for r in receivers)
        return UNKNOWN if on_object or owners_in(given) else FOREIGN

    def _is_class(self, value: Value) -> bool:
        """Outside code cannot be read, so there the spelling must tell."""
        if isinstance(value, Outside) and not value.instance:
            return value.name[:1].isupper() or value.name in self.rules["lowercase_classes"]
        return isinstance(value, Inside) and value.static is True

    def _instance(self, value: Value) -> Value:
        if isinstance(value, Inside):
            return replace(value, static=False)
        if isinstance(value, Outside) and value.name not in self.rules["opaque_types"]:
            return replace(value, instance=True)
        return Unsure.UNKNOWN

    def _generic(self, outline: Outline, base: Node | None, given: list[Node]) -> Values:
        arguments = tuple(self.instances(outline, node) for node in given) or (UNKNOWN,)
        found: set[Value] = set()
        for value in self.values(outline, base):
            if not isinstance(value, Outside):
                found.add(value)
            elif value.name in self.rules.get("transparent_types", ()):
                found.update(*arguments)
            else:
                found.add(replace(value, arguments=arguments))
        return frozenset(found)

    def _item(self, outline: Outline, node: Node, container: Node | None) -> Values:
        containers, given = self.values(outline, container), operands(node)[1:]
        if self.rules.get("classes_are_called") and all(map(self._is_class, containers)):
            return self._generic(outline, container, given)
        return containers if any(g.type == "slice" for g in given) else self.elements(containers)

    def awaited(self, value: Value) -> Values:
        if isinstance(value, Outside) and value.name in self.rules.get("awaitable_types", ()):
            return value.arguments[-1] if value.arguments else UNKNOWN
        return frozenset({value})


def parameters(function: Scope | None) -> list[Node]:
    return _one_each(function.node.child_by_field_name("parameters") if function else None)


def _one_each(declarations: Node | None) -> list[Node]:
    """A declaration such as `a, b int` stands twice."""
    return [n for n in operands(declarations) for _ in n.children_by_field_name("name") or [n]]


def accepts(definition: Definition, count: int) -> bool:
    """Whether a call with so many arguments can mean this overload."""
    declared = parameters(definition.defined)
    if declared and "..." in text_of(declared[-1]):
        return count >= len(declared) - 1
    return count == len(declared) or not definition.is_function


def _is_wholly_outside(value: Value) -> bool:
    pending = [value]
    for each in pending:
        if not isinstance(each, Outside):
            return False
        pending += union(each.arguments)
    return True
