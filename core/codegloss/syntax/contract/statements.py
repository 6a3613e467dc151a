"""Read a function's body as a few kinds of statement that look the same in every language."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cache

from tree_sitter import Node

from codegloss.languages import Language
from codegloss.syntax.contract.idioms import idiom_of
from codegloss.syntax.declarations import Function
from codegloss.syntax.facts.expressions import expression_of, parameter_and_body, shape_of
from codegloss.syntax.facts.flow import Flow, is_for_effect, values_of
from codegloss.syntax.facts.raises import caught_by
from codegloss.syntax.facts.values import (
    NOTHING,
    TRUE,
    UNKNOWN,
    Expression,
    Shape,
    joined,
    negated,
)
from codegloss.syntax.nodes import field_of, parts_of
from codegloss.syntax.source import text_of


class Kind(StrEnum):
    BLOCK = "block"  # read as what it holds
    SKIP = "skip"
    SWITCH = "switch"  # read as a chain of `if`
    IF = "if"
    LOOP = "loop"
    TRY = "try"
    HANDLER = "handler"
    WITH = "with"
    LOCK = "lock"  # read as a `with` that has this operator
    RETURN = "return"
    RAISE = "raise"
    CONTINUE = "continue"
    BREAK = "break"
    DECLARE = "declare"
    DEFINE = "define"  # a nested function or class
    ASSIGN = "assign"
    DELETE = "delete"
    SHARE = "share"  # says that names are not local
    ASSERT = "assert"
    DEFER = "defer"
    SPAWN = "spawn"
    YIELD = "yield"
    EVALUATE = "evaluate"


@dataclass(frozen=True)
class Statement:
    kind: Kind
    node: Node
    value: Expression = UNKNOWN  # what is tested, returned, assigned or looped over
    target: Expression = UNKNOWN  # what is assigned to
    operator: str = ""  # the `+` of `+=`
    body: list["Statement"] = field(default_factory=list)
    otherwise: list["Statement"] = field(default_factory=list)  # or a try's handlers
    finally_: list["Statement"] = field(default_factory=list)
    is_endless: bool = False  # a loop without a test that could fail


EXITS, JUMPS = (Kind.RETURN, Kind.RAISE), (Kind.CONTINUE, Kind.BREAK)


def statements_of(function: Function, flow: Flow, gives_result: bool) -> list[Statement]:
    if not (body := function.body):
        return []
    language = function.source.language
    ends_in_result = gives_result and body.type not in language.facts.blocks
    return _Reader(language, flow, function.docstring).read(body, ends_in_result)


def always_ends(statements: Sequence[Statement]) -> bool:
    """Whether no path runs past their end."""
    if not statements:
        return False
    last = statements[-1]
    if last.kind is Kind.IF:
        return always_ends(last.body) and always_ends(last.otherwise)
    if last.kind in (Kind.TRY, Kind.WITH):
        return all(always_ends(one.body) for one in (last, *last.otherwise))
    return last.kind in (*EXITS, *JUMPS)


def may_leave(statements: Sequence[Statement], kinds: Sequence[Kind] = JUMPS) -> bool:
    """Whether any of them is of these kinds. A jump in an inner loop does not leave it."""
    return any(
        one.kind in kinds
        or (
            (one.kind is not Kind.LOOP or Kind.BREAK not in kinds)
            and may_leave([*one.body, *one.otherwise], kinds)
        )
        for one in statements
    )


@cache
def _kinds(language: Language) -> dict[str, Kind]:
    table = language.contract.statements
    kinds = {node: Kind(name) for name in table for node in table[name]}
    return kinds | dict.fromkeys(language.facts.guards, Kind.IF)


class _Reader:
    """`is_last` says that a node's value is the function's result."""

    def __init__(self, language: Language, flow: Flow, docstring: Node | None) -> None:
        self._language, self._rules, self._docstring = language, language.facts, docstring
        self._kinds, self._flow = _kinds(language), flow

    def read(self, node: Node | None, is_last: bool = False) -> list[Statement]:
        if not node or node == self._docstring:
            return []
        kind, parts, flow = self._kinds.get(node.type), parts_of(node), self._flow
        if node in flow.raises:
            return [Statement(Kind.RAISE, node)]
        if node in flow.returns or node in flow.yields:
            values = values_of(node, self._rules)
            value = self._value(*values) if values else NOTHING
            if node in flow.returns:
                return [Statement(Kind.RETURN, node, value)]
            return [Statement(Kind.YIELD, node, value), *[Statement(Kind.RETURN, node)] * is_last]
        endings = (*self._rules.handlers, *self._rules.finals)
        if node.type in self._rules.tries and any(part.type in endings for part in parts):
            return [self._try(node, is_last)]
        match kind:
            case Kind.BLOCK:
                stated = node.child_by_field_name("type")
                return self._all([part for part in parts if part != stated], is_last)
            case Kind.SKIP:
                return []
            case Kind.IF:
                return self._if([node], is_last)
            case Kind.SWITCH:
                return self._switch(node, is_last)
            case Kind.LOOP:
                return [self._loop(node)]
            case Kind.WITH | Kind.LOCK:
                held = parts[0]
                while (
                    len(inner := parts_of(held)) and shape_of(held, self._language) is Shape.OTHER
                ):
                    held = inner[0]
                body = self.read(parts[-1], is_last)
                return [Statement(Kind.WITH, node, self._value(held), operator=kind, body=body)]
            case Kind.DECLARE | Kind.ASSIGN:
                changes = self._assignments(kind, node)
                return [*changes, *[Statement(Kind.RETURN, node, changes[-1].target)] * is_last]
            case Kind.DEFINE:
                name = Expression(Shape.NAME, text_of(node.child_by_field_name("name")))
                return [Statement(Kind.DECLARE, node, Expression(Shape.FUNCTION), name)]
            case Kind.DELETE | Kind.SHARE | Kind.DEFER | Kind.SPAWN:
                return [Statement(kind, node, self._value(part)) for part in parts]
            case Kind.ASSERT:
                return [Statement(kind, node, self._value(parts[0]))]
            case Kind.CONTINUE | Kind.BREAK:
                return [Statement(Kind.BREAK if parts else kind, node)]
        return self._expression(node, is_last)

    def _all(self, nodes: Sequence[Node], is_last: bool = False) -> list[Statement]:
        return [one for n in nodes for one in self.read(n, is_last and n == nodes[-1])]

    def _value(self, *nodes: Node | None) -> Expression:
        present = [node for node in nodes if node]
        return expression_of(present, self._language) if present else UNKNOWN

    def _expression(self, node: Node, is_last: bool) -> list[Statement]:
        value, parts = self._value(node), parts_of(node)
        meaning, operands, _ = idiom_of(value, self._language)
        listed = field_of(node, ("block", "arguments"))
        if meaning in ("each", "locked") and listed and operands[-1].shape is Shape.FUNCTION:
            is_block = shape_of(listed, self._language) is Shape.FUNCTION
            name, inner = parameter_and_body(
                listed if is_block else parts_of(listed)[0], self._language
            )
            if meaning == "locked":
                body = self._all(inner, is_last)
                return [Statement(Kind.WITH, node, operands[0], operator=Kind.LOCK, body=body)]
            variable = Expression(Shape.NAME, name) if name else UNKNOWN
            loop = Statement(Kind.LOOP, node, operands[0], variable, body=self._all(inner))
            return [loop, *[Statement(Kind.RETURN, node)] * is_last]
        if value.shape is Shape.LOGIC and len(parts) == 2 and value.name != "??" and not is_last:
            test = value.parts[0] if value.name == "and" else negated(value.parts[0])
            return [Statement(Kind.IF, node, test, body=self.read(parts[1]))]
        if is_last and not is_for_effect(node, self._rules):
            return [Statement(Kind.RETURN, node, value)]
        return [Statement(Kind.EVALUATE, node, value), *[Statement(Kind.RETURN, node)] * is_last]

    def _if(self, chain: Sequence[Node], is_last: bool) -> list[Statement]:
        """The first of `if`, `elif` and `else` nodes, with the others as its other branch."""
        if not chain or self._kinds.get(chain[0].type) is not Kind.IF:
            return self._all(chain, is_last)
        node = chain[0]
        test = self._value(node.child_by_field_name("condition"))
        choice = Statement(
            Kind.IF,
            node,
            negated(test) if self._rules.guards[node.type] else test,
            body=self.read(field_of(node, ("consequence", "body")), is_last),
            otherwise=self._if([*node.children_by_field_name("alternative"), *chain[1:]], is_last),
        )
        return [*self.read(node.child_by_field_name("initializer")), choice]

    def _switch(self, node: Node, is_last: bool) -> list[Statement]:
        rules, tested = self._language.contract, field_of(node, ("value", "condition", "subject"))
        subject = self._value(tested)
        arms = [
            a for a in parts_of(node.child_by_field_name("body") or node) if a.type in rules.arms
        ]
        branches: list[tuple[Expression | None, list[Statement]]] = []
        waiting: list[Expression | None] = []  # the tests of arms that share the next one's body
        is_clear = True
        for arm in arms:
            holders = [part for part in parts_of(arm) if part.type in rules.labels]
            named = [n for f in ("value", "pattern", "type") for n in arm.children_by_field_name(f)]
            labels = [
                self._value(one) for one in (*named, *(n for h in holders for n in parts_of(h)))
            ]
            body = self._all([p for p in parts_of(arm) if p not in (*holders, *named)], is_last)
            waiting.append(_arm_test(subject if tested else None, rules.arms[arm.type], labels))
            if arm.type in rules.falls_through and arm != arms[-1] and not body:
                continue
            is_clear &= arm.type not in rules.falls_through or arm == arms[-1] or always_ends(body)
            is_clear &= not text_of(arm).rstrip().endswith("fallthrough")
            if body and body[-1].kind is Kind.BREAK and not parts_of(body[-1].node):
                body.pop()
            tests = [test for test in waiting if test]
            branches.append((joined("or", *tests) if len(tests) == len(waiting) else None, body))
            waiting = []
        chain = next((body for test, body in branches if not test), [])
        for test, body in reversed(branches):
            if test:
                chain = [Statement(Kind.IF, node, test, body=body, otherwise=chain)]
        if not is_clear:  # nothing is known of a loop's rounds either
            chain = [
                Statement(
                    Kind.LOOP, node, body=[Statement(Kind.IF, node, body=b) for _, b in branches]
                )
            ]
        return [*self.read(node.child_by_field_name("initializer")), *chain]

    def _loop(self, node: Node) -> Statement:
        body, parts = node.child_by_field_name("body"), parts_of(node)
        head = node if field_of(node, ("right", "value")) or parts[0] == body else parts[0]
        over = (
            field_of(head, ("right", "value"))
            if shape_of(head, self._language) is Shape.OTHER
            else None
        )
        variable = self._value(field_of(head, ("left", "name", "pattern")) if over else None)
        if head != node:  # a range gives the place, and then the item
            variable = variable.parts[-1] if variable.shape is Shape.SEVERAL else UNKNOWN
        elif text_of(node.child_by_field_name("operator")) == "in":  # it gives keys
            variable = UNKNOWN
        finish = self.read(node.child_by_field_name("alternative"))
        is_endless = parts == [body] or self._value(node.child_by_field_name("condition")) == TRUE
        return Statement(
            Kind.LOOP,
            node,
            self._value(over),
            variable,
            body=self.read(body),
            otherwise=finish,
            is_endless=is_endless,
        )

    def _try(self, node: Node, is_last: bool) -> Statement:
        rules, parts = self._rules, parts_of(node)
        handlers = [
            Statement(
                Kind.HANDLER,
                part,
                Expression(
                    Shape.CAUGHT,
                    parts=tuple(Expression(Shape.NAME, n) for n in caught_by(part, rules)),
                ),
                body=self._all(
                    [p for p in parts_of(part) if self._kinds.get(p.type) is Kind.BLOCK], is_last
                ),
            )
            for part in parts
            if part.type in rules.handlers
        ]
        finals = [part for part in parts if part.type in rules.finals]
        body = self._all(
            [p for p in parts if p.type not in (*rules.handlers, *rules.finals)], is_last
        )
        return Statement(Kind.TRY, node, body=body, otherwise=handlers, finally_=self._all(finals))

    def _assignments(self, kind: Kind, node: Node) -> list[Statement]:
        """More than one for `a = b = c`."""
        target = field_of(node, ("left", "name", "argument")) or parts_of(node)[0]
        given = field_of(node, ("right", "value"))
        tokens = [child.type for child in node.children if not child.is_named]
        operator = next((token[:-1].strip(":") for token in tokens if token.endswith("=")), "")
        change = Statement(kind, node, self._value(given), self._value(target), operator)
        if step := next((token for token in tokens if token in ("++", "--")), None):
            return [replace(change, value=Expression(Shape.NUMBER, "1"), operator=step[0])]
        if given and self._kinds.get(given.type) is Kind.ASSIGN:
            inner = self._assignments(Kind.ASSIGN, given)
            return [*inner, replace(change, node=target, value=inner[-1].target)]
        return [change]


def _arm_test(
    subject: Expression | None, operator: str, labels: list[Expression]
) -> Expression | None:
    """None for the default arm."""
    if operator == "?":
        return UNKNOWN
    labels = [
        one
        for label in labels
        for one in (label.parts if label.shape is Shape.SEVERAL else [label])
    ]
    tests = (
        Expression(Shape.COMPARISON, operator, parts=(subject, one)) if subject else one
        for one in labels
    )
    return joined("or", *tests) if operator and labels else None
