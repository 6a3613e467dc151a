"""Where a function returns, yields and raises, leaving out the functions nested in it."""

from bisect import bisect_right
from dataclasses import dataclass

from tree_sitter import Node, QueryCursor

from codegloss.languages import Language
from codegloss.languages.schema import FactRules
from codegloss.syntax.declarations import Function
from codegloss.syntax.facts.expressions import expression_of
from codegloss.syntax.facts.values import Expression
from codegloss.syntax.nodes import field_of, parts_of
from codegloss.syntax.source import text_of


@dataclass(frozen=True)
class Flow:
    """The function's own nodes of each capture in `facts.scm`, in source order."""

    returns: list[Node]
    yields: list[Node]
    raises: list[Node]
    bindings: list[Node]
    literals: list[Node]  # those of nested functions too
    changed: list[Node]  # whatever is given a value, in nested functions too


def flow_of(function: Function) -> Flow:
    if not (body := function.body):
        return Flow([], [], [], [], [], [])
    captures = QueryCursor(function.source.language.query("facts")).captures(body)
    starts, ends = [-1], [-1]
    for scope in sorted(captures.get("scope", ()), key=lambda n: (n.start_byte, -n.end_byte)):
        if scope.start_byte >= ends[-1]:
            starts.append(scope.start_byte)
            ends.append(scope.end_byte)

    def own(name: str) -> list[Node]:
        nodes = sorted(captures.get(name, ()), key=lambda node: node.start_byte)
        return [n for n in nodes if n.start_byte >= ends[bisect_right(starts, n.start_byte) - 1]]

    return Flow(
        own("return"),
        own("yield"),
        own("raise"),
        own("binding"),
        literals=captures.get("literal", []),
        changed=captures.get("changed", []),
    )


def yielded_by(flow: Flow, rules: FactRules) -> list[list[Node]]:
    """The values of each yield. One that hands over to another generator shows none."""
    return [
        [] if any(c.type in rules.hands_over for c in node.children) else values_of(node, rules)
        for node in flow.yields
    ]


def results_of(function: Function, flow: Flow) -> tuple[Expression, ...]:
    """Each value that is returned; none if all of them amount to nothing."""
    language = function.source.language
    rules = language.facts
    returned = [values for node in flow.returns if (values := values_of(node, rules))]
    if (body := function.body) and body.type not in rules.blocks:
        last = (node for node in _last_expressions(body, rules) if node not in flow.returns)
        returned += ([node] for node in last if not is_for_effect(node, rules))
    found = tuple(expression_of(values, language) for values in returned)
    return () if all(rules.nothing.matches(value.code) for value in found) else found


def assigned_to(variables: set[str], flow: Flow, language: Language) -> tuple[Expression, ...]:
    rules = language.facts
    ours = (b for b in flow.bindings if text_of(field_of(b, rules.target_fields)) in variables)
    values = (field_of(binding, rules.value_fields) for binding in ours)
    return tuple(expression_of([value], language) for value in values if value)


def values_of(node: Node, rules: FactRules) -> list[Node]:
    parts = parts_of(node)
    return parts_of(parts[0]) if parts and parts[0].type in rules.argument_lists else parts


def _last_expressions(body: Node, rules: FactRules) -> list[Node]:
    """The expressions whose value a body can have, through branches and handlers."""
    found, pending = [], [body]
    while pending:
        node = pending.pop()
        if node.type in rules.sequences:
            parts = [part for part in parts_of(node) if part.type not in rules.finals]
            handlers = [part for part in parts if part.type in rules.handlers + rules.elses]
            pending += reversed([*parts[: len(parts) - len(handlers)][-1:], *handlers])
        elif node.type in rules.branches:
            tested = field_of(node, rules.tested_fields)
            arms = [part for part in parts_of(node) if part != tested]
            pending += [arm] if (arm := node.child_by_field_name("body")) else reversed(arms)
        else:
            found.append(node)
    return found


def is_for_effect(node: Node, rules: FactRules) -> bool:
    if node.type in rules.effect_nodes:
        return True
    # A call is judged by what is called, so that neither arguments nor a block can mislead.
    called = field_of(node, rules.called_fields)
    text = (node.text or b"")[: (called.end_byte if called else node.end_byte) - node.start_byte]
    return bool(rules.effect.matches(text[-200:].decode(errors="replace")))
