"""Parameters, type parameters, the stated result and modifiers."""

from itertools import count

from tree_sitter import Node

from codegloss.facts.nodes import Rules, code_of, field_of, parts_of, rules_of
from codegloss.facts.types import Parameter, ParameterKind
from codegloss.functions import Function, ancestors
from codegloss.source import decode, text_of

_SCOPES = ("class_definition", "function_definition")
_NOT_THE_TYPE = ("modifiers", "variable_declarator")


def parameters_of(function: Function) -> tuple[Parameter, ...]:
    """What a caller passes, in order."""
    rules = rules_of(function)
    if alone := function.callable.child_by_field_name("parameter"):  # x => x
        return (Parameter(text_of(alone)),)
    nodes = parts_of(function.callable.child_by_field_name("parameters"))
    if nodes and _takes_receiver(function, nodes[0], rules):
        del nodes[0]
    found: list[Parameter] = []
    plain = ParameterKind.POSITIONAL
    for node in nodes:
        if node.type == "identifier":
            found.append(Parameter(text_of(node), plain))
            continue
        found += _read(node, plain, rules, function)
        starred = bool(found) and found[-1].kind is ParameterKind.VARIADIC
        if "keyword_separator" in rules and (starred or node.type == rules["keyword_separator"]):
            plain = ParameterKind.KEYWORD
    return _with_distinct_patterns(found)


def type_parameters_of(function: Function) -> tuple[str, ...]:
    names: list[str] = []
    for node in parts_of(function.callable.child_by_field_name("type_parameters")):
        if named := node.children_by_field_name("name"):
            names += map(text_of, named)
            continue
        while inner := [part for part in parts_of(node) if "annotation" not in part.type]:
            node = inner[0]
        names.append(text_of(node))
    return tuple(names)


def return_type_of(function: Function) -> str:
    return _type_text(field_of(function.callable, "return_type", "result", "type"))


def has_sound_signature(function: Function) -> bool:
    """Whether everything but the body parsed without an error."""
    node = function.callable
    return not node.has_error or not any(
        child.has_error for child in node.children if child != function.body
    )


def head_of(function: Function) -> str:
    """The source before the name: decorators, annotations and modifiers."""
    return decode(function.source.data[function.node.start_byte : function.name_node.start_byte])


def has_modifier(function: Function, word: str) -> bool:
    """Whether a keyword such as `async` or `private` qualifies the function."""
    for node in {function.node, function.callable}:
        for child in node.children:
            if child.type == word:
                return True
            if "modifier" in child.type and any(part.type == word for part in child.children):
                return True
    return False


def _takes_receiver(function: Function, first: Node, rules: Rules) -> bool:
    """Whether the first parameter is the object or class itself, whatever it is called."""
    name = text_of(first).partition(":")[0].strip()
    if not rules.get("explicit_receiver") or not name.isidentifier():
        return False
    if "@staticmethod" in head_of(function) and function.name != "__new__":
        return False
    scopes = (node.type for node in ancestors(function.node) if node.type in _SCOPES)
    return name == "self" or next(scopes, "") == "class_definition"


def _read(node: Node, kind: ParameterKind, rules: Rules, function: Function) -> list[Parameter]:
    """The parameters that one node declares: none for `this` or `/`, several for Go's `a, b T`."""
    if node.type == "spread_parameter":  # Java's has no fields
        stated = next((part for part in parts_of(node) if part.type not in _NOT_THE_TYPE), None)
    else:
        stated = node.child_by_field_name("type")
    type_text = _type_text(stated) + code_of(node.child_by_field_name("dimensions"))
    default = code_of(field_of(node, "value", "right"))
    optional = bool(default) or node.type == "optional_parameter"
    inner: Node | None = node
    while inner and not inner.type.endswith("identifier"):
        if inner.type in rules.get("patterns", ()):
            name = rules["patterns"][inner.type]
            if name == "options" and function.name[:1].isupper():  # a component
                name = "props"
            if kind is not ParameterKind.VARIADIC:
                kind = ParameterKind.PATTERN
            return [Parameter(name, kind, type_text, default, optional, _fields(inner))]
        if inner.type not in rules["parameters"]:
            return []
        kind = ParameterKind(rules["parameters"][inner.type] or kind)
        if len(names := inner.children_by_field_name("name")) > 1:
            return [Parameter(text_of(name), kind, type_text) for name in names]
        others = [part for part in parts_of(inner) if part != stated]
        inner = field_of(inner, "name", "pattern", "left") or (others[-1] if others else None)
    return [Parameter(text_of(inner), kind, type_text, default, optional)] if inner else []


def _fields(pattern: Node) -> tuple[Parameter, ...]:
    fields = []
    for node in parts_of(pattern) if pattern.type == "object_pattern" else ():
        if node.type == "rest_pattern":
            name = text_of(node).lstrip(". ")
            fields.append(Parameter(name, ParameterKind.KEYWORDS))
        elif (name := text_of(field_of(node, "key", "left") or node)).isidentifier():
            default = code_of((field_of(node, "value") or node).child_by_field_name("right"))
            fields.append(Parameter(name, ParameterKind.KEYWORD, "", default, bool(default)))
    return tuple(fields)


def _with_distinct_patterns(found: list[Parameter]) -> tuple[Parameter, ...]:
    taken = {one.name for one in found if one.kind is not ParameterKind.PATTERN}
    for index, one in enumerate(found):
        if one.kind is ParameterKind.PATTERN:
            names = (one.name + (str(number) if number > 1 else "") for number in count(1))
            name = next(name for name in names if name not in taken)
            found[index] = Parameter(
                name, one.kind, one.type, one.default, one.optional, one.fields
            )
            taken.add(name)
    return tuple(found)


def _type_text(node: Node | None) -> str:
    text = code_of(node).removeprefix(":").strip()
    is_forward_reference = node and node.type == "type" and node.children[0].type == "string"
    return text.strip("\"' ") if is_forward_reference else text
