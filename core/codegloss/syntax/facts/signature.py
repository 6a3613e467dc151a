"""Parameters, type parameters, the stated result and modifiers."""

from dataclasses import replace
from itertools import count

from tree_sitter import Node

from codegloss.languages import Language
from codegloss.languages.schema import FactRules
from codegloss.syntax.declarations import Function
from codegloss.syntax.nodes import ancestors, code_of, field_of, holds, parts_of
from codegloss.syntax.parameter import Parameter, ParameterKind
from codegloss.syntax.source import text_of


def parameters_of(function: Function) -> tuple[Parameter, ...]:
    """What a caller passes, in order."""
    rules = function.source.language.facts
    if alone := field_of(function.definition, rules.lone_parameter_fields):  # x => x
        return (Parameter(text_of(alone)),)
    nodes = parts_of(function.parameters_node)
    if nodes and _takes_receiver(function, nodes[0], rules):
        del nodes[0]
    found: list[Parameter] = []
    plain = ParameterKind.POSITIONAL
    for node in nodes:
        if node.type in rules.variables:
            found.append(Parameter(text_of(node), plain))
            continue
        found += _read(node, plain, rules, function)
        starred = bool(found) and found[-1].kind is ParameterKind.VARIADIC
        if (separators := rules.keyword_separators) and (starred or node.type in separators):
            plain = ParameterKind.KEYWORD
    return _with_distinct_patterns(found)


def type_parameters_of(function: Function) -> tuple[str, ...]:
    names: list[str] = []
    annotations = function.source.language.facts.annotations
    for node in parts_of(function.definition.child_by_field_name("type_parameters")):
        if named := node.children_by_field_name("name"):
            names += map(text_of, named)
            continue
        while inner := [part for part in parts_of(node) if part.type not in annotations]:
            node = inner[0]
        names.append(text_of(node))
    return tuple(names)


def return_type_of(function: Function) -> str:
    rules = function.source.language.facts
    stated = field_of(function.definition, rules.result_fields)
    if not stated and function.node != function.definition:  # the variable's type may say
        declared = parts_of(function.node.child_by_field_name("type"))
        stated = field_of(declared[0], rules.result_fields) if declared else None
    return _type_text(stated, rules)


def has_sound_signature(function: Function) -> bool:
    """Whether everything but the body parsed without an error."""
    node = function.definition
    return not node.has_error or not any(
        child.has_error for child in node.children if child != function.body
    )


def has_modifier(function: Function, role: str) -> bool:
    """Whether the function has the language's keyword for a role such as "generator"."""
    rules = function.source.language.facts
    if not (word := rules.modifiers.get(role)):
        return False
    for node in {function.node, function.definition}:
        for child in node.children:
            if child.type == word:
                return True
            if child.type in rules.modifier_lists and any(p.type == word for p in child.children):
                return True
    return False


def _takes_receiver(function: Function, first: Node, rules: FactRules) -> bool:
    """Whether the first parameter is the object or class itself, whatever it is called."""
    name = text_of(first).partition(":")[0].strip()
    if not rules.receiver or not name.isidentifier():
        return False
    if rules.static.matches(function.head + function.name):
        return False
    members = function.captured("members")
    scopes = (node for node in ancestors(function.node) if node.type in rules.local)
    is_method = members and all(holds(scope, members) for scope in scopes)
    return bool(is_method or rules.receiver.matches(name))


def _read(node: Node, kind: ParameterKind, rules: FactRules, function: Function) -> list[Parameter]:
    """The parameters that one node declares: none for `this` or `/`, several for Go's `a, b T`."""
    if node.type in rules.type_first:
        stated = next((p for p in parts_of(node) if p.type not in rules.modifier_lists), None)
    else:
        stated = node.child_by_field_name("type")
    type_text = _type_text(stated, rules) + code_of(field_of(node, rules.type_suffix_fields))
    default = code_of(field_of(node, rules.default_fields))
    optional = bool(default) or node.type in rules.optional_parameters
    inner: Node | None = node
    while inner and inner.type not in rules.variables:
        if inner.type in rules.patterns:
            name = rules.patterns[inner.type]
            if function.name[:1].isupper():
                name = rules.component_patterns.get(inner.type, name)
            if kind is not ParameterKind.VARIADIC:
                kind = ParameterKind.PATTERN
            return [Parameter(name, kind, type_text, default, optional, _keys(inner, rules))]
        if inner.type not in rules.parameters:
            return []
        kind = ParameterKind(rules.parameters[inner.type] or kind)
        if len(names := inner.children_by_field_name("name")) > 1:
            return [Parameter(text_of(name), kind, type_text) for name in names]
        others = [part for part in parts_of(inner) if part != stated]
        inner = field_of(inner, rules.name_fields) or (others[-1] if others else None)
    return [Parameter(text_of(inner), kind, type_text, default, optional)] if inner else []


def _keys(pattern: Node, rules: FactRules) -> tuple[Parameter, ...]:
    fields = []
    for node in parts_of(pattern) if pattern.type in rules.keyed_patterns else ():
        if rules.parameters.get(node.type) == ParameterKind.VARIADIC:
            name = text_of(node).lstrip(". ")
            fields.append(Parameter(name, ParameterKind.KEYWORDS))
        elif (name := text_of(field_of(node, rules.key_fields) or node)).isidentifier():
            inner = node.child_by_field_name("value") or node  # `key: name = 1`, or `key = 1`
            default = code_of(field_of(inner, rules.default_fields))
            fields.append(Parameter(name, ParameterKind.KEYWORD, "", default, bool(default)))
    return tuple(fields)


def _with_distinct_patterns(found: list[Parameter]) -> tuple[Parameter, ...]:
    taken = {one.name for one in found if one.kind is not ParameterKind.PATTERN}
    for index, one in enumerate(found):
        if one.kind is ParameterKind.PATTERN:
            names = (one.name + (str(number) if number > 1 else "") for number in count(1))
            name = next(name for name in names if name not in taken)
            found[index] = replace(one, name=name)
            taken.add(name)
    return tuple(found)


def _type_text(node: Node | None, rules: FactRules) -> str:
    text = code_of(node).removeprefix(":").strip()
    return text.strip("\"' ") if rules.quoted_type.matches(text) else text


def is_flag(parameter: Parameter, language: Language) -> bool:
    if parameter.type:
        return bool(language.facts.flag_type.matches(parameter.type))
    return parameter.default.lower() in ("true", "false")
