"""The shape of an expression, read from the tree."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from itertools import accumulate

from tree_sitter import Node

from codegloss.languages import Language
from codegloss.syntax.nodes import callee_of, code_of, parts_of
from codegloss.syntax.source import text_of

_PATH = re.compile(r"[\w@#:]+(?:\.[\w#]+)*")
_LAST_NAME = re.compile(r"\w+\??$")
_DEEPEST = 8  # no sentence is about a part that lies deeper


class Shape(StrEnum):
    NAME = "name"
    SELF = "self"
    MEMBER = "member"
    CALL = "call"
    INSTANCE = "instance"  # a call that makes one
    AWAIT = "await"
    CAST = "cast"
    STRING = "string"
    NUMBER = "number"
    BOOLEAN = "boolean"
    LIST = "list"
    MAP = "map"
    SEVERAL = "several"  # a tuple, or several results at once
    NEGATION = "negation"
    COMPARISON = "comparison"
    LOGIC = "logic"  # `and` or `or`
    OPERATION = "operation"  # any other operator
    OTHER = "other"


@dataclass(frozen=True)
class Expression:
    """Two expressions are equal if their source is."""

    code: str  # on one line
    shape: Shape = field(default=Shape.OTHER, compare=False)
    # The names in `a.b.c`, of a variable, a field or what is called, without a leading `self`.
    path: tuple[str, ...] = field(default=(), compare=False)
    # The operands or items; or the object of a member or a call, if that is more than a path.
    parts: tuple["Expression", ...] = field(default=(), compare=False)
    is_boolean: bool = field(default=False, compare=False)
    class_name: str = field(default="", compare=False)  # of an instance
    # For a call that ends with its bracket: 1 in `f(a)`, 2 in `f(g(a))`.
    call_depth: int = field(default=0, compare=False)

    @property
    def variable(self) -> str:
        """Its name, if it is a variable or a field of the function's own object."""
        is_named = self.shape in (Shape.NAME, Shape.MEMBER) and len(self.path) == 1
        return self.path[0].lstrip("@") if is_named else ""

    @property
    def awaited(self) -> "Expression":
        return self.parts[0] if self.shape is Shape.AWAIT and self.parts else self


def expression_of(nodes: Sequence[Node], language: Language, depth: int = 0) -> Expression:
    """One expression, or several that are returned or yielded together."""
    if len(nodes) != 1:
        items = tuple(expression_of([node], language, depth + 1) for node in nodes)
        return Expression(", ".join(item.code for item in items), Shape.SEVERAL, parts=items)
    node, code, shape = nodes[0], code_of(nodes[0]), shape_of(nodes[0], language)
    inner = parts_of(node) if depth < _DEEPEST else []
    if code in language.rules.self_words:
        return Expression(code, Shape.SELF)
    if shape in (Shape.NAME, Shape.MEMBER, Shape.CALL):
        return _named(node, code, shape, language, depth)
    if shape in (Shape.STRING, Shape.LIST, Shape.MAP, Shape.OTHER):
        return Expression(code, shape)
    parts = tuple(expression_of([part], language, depth + 1) for part in inner)
    if shape is Shape.SEVERAL and len(parts) == 1 and parts[0].code == code:
        return parts[0]
    if shape is Shape.CAST and parts and parts[-1].shape is Shape.SELF:
        return Expression(code, Shape.SELF)
    is_boolean = shape in (Shape.BOOLEAN, Shape.NEGATION, Shape.COMPARISON)
    if shape in (Shape.LOGIC, Shape.AWAIT) and parts:
        parts = (*parts[0].parts, *parts[1:]) if parts[0].shape is Shape.LOGIC else parts
        compares = any(part.shape is Shape.COMPARISON for part in parts)
        is_boolean = compares or parts[0].shape is Shape.NEGATION or parts[-1].is_boolean
    return Expression(code, shape, parts=parts, is_boolean=is_boolean)


def _named(node: Node, code: str, shape: Shape, language: Language, depth: int) -> Expression:
    rules, arguments = language.facts, node.child_by_field_name("arguments")
    called = callee_of(node) if arguments else code
    path = tuple(called.split(".")) if _PATH.fullmatch(called) else ()
    on_self = len(path) > 1 and path[0] in language.rules.self_words
    name = _LAST_NAME.search(called[-60:]) if shape is Shape.CALL else None
    made = rules.makes_instance.matches(called) if arguments else None
    if made or (shape is Shape.CALL and path and not arguments):
        shape = Shape.INSTANCE if made else Shape.MEMBER
    inner = [] if path or made or depth >= _DEEPEST else parts_of(node)[:1]
    listed = text_of(arguments) if arguments and arguments.end_byte == node.end_byte else ""
    steps = (1 if bracket == "(" else -1 for bracket in re.findall("[()]", listed))
    return Expression(
        code,
        shape,
        path[on_self:],
        tuple(expression_of([part], language, depth + 1) for part in inner),
        bool(name and rules.boolean_call.matches(name[0])),
        (made and made[1]) or "",
        max(accumulate(steps), default=0) if listed.startswith("(") else 0,
    )


def shape_of(node: Node, language: Language) -> Shape:
    by_type, by_operator = _shapes(language)
    operator = node.child_by_field_name("operator")
    return (operator and by_operator.get(operator.type)) or by_type.get(node.type, Shape.OTHER)


@cache
def _shapes(language: Language) -> list[dict[str, Shape]]:
    tables = language.facts.shapes, language.facts.operators
    return [{key: Shape(name) for name in table for key in table[name]} for table in tables]
