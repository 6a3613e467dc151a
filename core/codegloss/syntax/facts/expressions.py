"""Read an expression from the tree."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from tree_sitter import Node

from codegloss.languages import Language
from codegloss.syntax.facts.values import SELF, Expression, Shape
from codegloss.syntax.nodes import callee_of, code_of, field_of, parts_of
from codegloss.syntax.source import decode, text_of

_DEEPEST = 12  # no sentence is about a part that lies deeper
_MOST_PARTS = 40
_LOGIC = {"&&": "and", "||": "or"}
_QUOTED = re.compile(r"""(?s)\w*("{3}|'{3}|["'`])(.*)\1|:(.*)""")


def expression_of(nodes: Sequence[Node], language: Language) -> Expression:
    """One expression, or several that are returned or yielded together."""
    items = tuple(_read(node, language, 0) for node in nodes)
    if len(items) == 1:
        return items[0]
    return Expression(Shape.SEVERAL, parts=items, code=", ".join(item.code for item in items))


def shape_of(node: Node, language: Language) -> Shape:
    by_type, by_operator = _shapes(language)
    operator = node.child_by_field_name("operator")
    shape = by_type.get(node.type, Shape.OTHER)
    if operator and shape is Shape.OPERATION:
        is_unary = operator.start_byte == node.start_byte
        return by_operator.get(operator.type + "_" * is_unary, shape)
    return shape


@cache
def _shapes(language: Language) -> list[dict[str, Shape]]:
    tables = language.facts.shapes, language.facts.operators
    return [{key: Shape(name) for name in table for key in table[name]} for table in tables]


def _read(node: Node, language: Language, depth: int) -> Expression:
    shape, code, rules = shape_of(node, language), code_of(node), language.facts
    inner = parts_of(node)
    other = Expression(Shape.OTHER, code, code=code)
    if depth > _DEEPEST or len(inner) > _MOST_PARTS or node.has_error:
        return other

    def each(nodes: Sequence[Node | None]) -> tuple[Expression, ...]:
        return tuple(_read(one, language, depth + 1) for one in nodes if one)

    def made(
        name: str = "", target: Node | None = None, parts: Sequence[Node | None] = ()
    ) -> Expression:
        return Expression(shape, name, each([target])[0] if target else None, each(parts), code)

    match shape:
        case Shape.NAME if code in language.rules.self_words:
            return replace(SELF, code=code)
        case Shape.NAME | Shape.NUMBER | Shape.NOTHING:
            return made(code)
        case Shape.BOOLEAN:
            return made(code.lower())
        case Shape.STRING if any(part.type in rules.interpolations for part in inner):
            return _template(node, language, depth)
        case Shape.STRING if (found := _QUOTED.fullmatch(code)) and "\n" not in text_of(node):
            return made(found[2] or found[3] or "")
        case Shape.WRAPPER if held := field_of(node, ("value", "operand")) or _only(
            inner, language
        ):
            return _read(held, language, depth + 1)
        case Shape.SEVERAL if len(inner) == 1 and code_of(inner[0]) == code:
            return _read(inner[0], language, depth + 1)
        case Shape.LIST | Shape.MAP if node.child_by_field_name("body"):
            return replace(made(), parts=(_comprehension(node, language, depth),))
        case Shape.EACH:
            return _comprehension(node, language, depth)
        case Shape.SPREAD if code.startswith("&:"):  # calls that method of each item
            member = Expression(Shape.MEMBER, code[2:], Expression(Shape.NAME, "item"))
            return Expression(Shape.FUNCTION, "item", parts=(member,), code=code)
        case Shape.LIST | Shape.MAP | Shape.SEVERAL | Shape.SPREAD | Shape.NEGATION:
            return made(parts=inner)
        case Shape.PAIR if not inner:  # `{ size }`
            return replace(made(code), parts=(Expression(Shape.NAME, code, code=code),))
        case Shape.PAIR if len(inner) == 2:
            key = each(inner[:1])[0]
            is_fixed = key.shape is Shape.STRING or inner[0].type in rules.keys
            is_fixed |= inner[0] == node.child_by_field_name("name")
            return made(key.name if is_fixed else "", parts=inner[1:])
        case Shape.MEMBER if not inner:  # `@size`
            return Expression(shape, code, SELF, code=code)
        case Shape.MEMBER:
            return made(text_of(inner[-1]), inner[0] if inner[1:] else None)
        case Shape.INDEX:
            return made("", inner[0], inner[1:])
        case Shape.CALL | Shape.INSTANCE:
            return _call(node, shape, language, depth)
        case Shape.FUNCTION:
            name, body = parameter_and_body(node, language)
            return made(name, parts=body if len(body) == 1 else ())
        case Shape.CHOICE if len(inner) == 3:
            is_first = inner[0] == node.child_by_field_name("condition")
            return made(parts=inner if is_first else [inner[1], inner[0], inner[2]])
        case Shape.COMPARISON if len(inner) == 3 and not node.child_by_field_name("left"):
            pairs = (made(_between(node, *pair), parts=pair) for pair in pairwise(inner))
            return Expression(Shape.LOGIC, "and", parts=tuple(pairs), code=code)
        case Shape.COMPARISON | Shape.LOGIC | Shape.OPERATION if len(inner) > 1:
            operator = _between(node, *inner[:2])
            return made(_LOGIC.get(operator, operator), parts=inner[:2])
        case Shape.OPERATION if inner:
            is_number = shape_of(inner[0], language) is Shape.NUMBER and code.startswith("-")
            operator = code.replace(code_of(inner[0]), "").strip()
            return (
                replace(made(code), shape=Shape.NUMBER)
                if is_number
                else made(operator, None, inner)
            )
    return other


def parameter_and_body(node: Node, language: Language) -> tuple[str, list[Node]]:
    """Of a lambda or a block: its parameter, if it has just one, and what its body holds."""
    listed = field_of(node, ("parameters", *language.facts.lone_parameter_fields))
    name, body = text_of(listed).strip("()| "), node.child_by_field_name("body")
    is_block = body and body.type in language.facts.sequences
    return name if name.isidentifier() else "", parts_of(body) if is_block else [
        body
    ] if body else []


def _only(nodes: Sequence[Node], language: Language) -> Node | None:
    """The one that is a value, and not a type."""
    values = [node for node in nodes if shape_of(node, language) is not Shape.OTHER]
    return nodes[0] if len(nodes) == 1 else values[0] if len(values) == 1 else None


def _between(node: Node, left: Node, right: Node) -> str:
    start, end = left.end_byte - node.start_byte, right.start_byte - node.start_byte
    operator = node.child_by_field_name("operator")
    return " ".join((text_of(operator) or decode((node.text or b"")[start:end])).split())


def _call(node: Node, shape: Shape, language: Language, depth: int) -> Expression:
    rules, code = language.facts, code_of(node)
    listed = field_of(node, ("arguments", "body"))
    is_bare = listed and shape_of(listed, language) not in (Shape.OTHER, Shape.WRAPPER)
    nodes = [listed] if listed and is_bare else parts_of(listed)
    nodes += filter(None, [node.child_by_field_name("block")])
    parts = tuple(_read(one, language, depth + 1) for one in nodes[:_MOST_PARTS])
    if shape is Shape.INSTANCE:
        name = text_of(field_of(node, ("constructor", "type"))).partition("<")[0]
        kind = next((k for k in rules.collections if rules.collections[k].matches(name)), None)
        return Expression(Shape(kind or shape), "" if kind else name, None, parts, code)
    if found := rules.makes_instance.matches(callee_of(node)):
        return Expression(Shape.INSTANCE, found[1] or "", None, parts, code)
    if callee := field_of(node, ("function", "constructor")):
        called = _read(callee, language, depth + 1)
        if called.shape in (Shape.NAME, Shape.MEMBER):
            return Expression(shape, called.name, called.target, parts, code)
        return Expression(shape, "", called, parts, code)
    owner, name = (
        field_of(node, ("object", "receiver")),
        text_of(field_of(node, ("name", "method"))),
    )
    target = _read(owner, language, depth + 1) if owner else None
    return Expression(shape if listed or parts else Shape.MEMBER, name, target, parts, code)


def _template(node: Node, language: Language, depth: int) -> Expression:
    parts = []
    for part in parts_of(node):
        if part.type in language.facts.interpolations:
            held = parts_of(part)
            parts.append(_read(held[0] if held else part, language, depth + 1))
        elif part.start_byte > node.start_byte and part.end_byte < node.end_byte:
            parts.append(Expression(Shape.STRING, text_of(part)))
    return Expression(Shape.TEMPLATE, parts=tuple(parts), code=code_of(node))


def _comprehension(node: Node, language: Language, depth: int) -> Expression:
    element, loop, *clauses = parts_of(node)
    over = loop.child_by_field_name("right")
    if not over or any(clause.child_by_field_name("right") for clause in clauses):
        return Expression(Shape.OTHER, code_of(node), code=code_of(node))
    nodes = over, element, *(parts_of(clause)[0] for clause in clauses)
    target, *parts = (_read(one, language, depth + 1) for one in nodes)
    name = text_of(loop.child_by_field_name("left"))
    return Expression(Shape.EACH, name, target, tuple(parts), code_of(node))
