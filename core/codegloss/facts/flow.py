"""Where a function returns, yields and raises, leaving out the functions nested in it."""

from bisect import bisect_right
from dataclasses import dataclass

from tree_sitter import Node, QueryCursor

from codegloss.facts.nodes import Rules, code_of, fact_rules, field_of, matches, parts_of
from codegloss.functions import Function


@dataclass(frozen=True)
class Flow:
    """The function's own nodes of each capture in `facts.scm`, in source order."""

    returns: list[Node]
    yields: list[Node]
    raises: list[Node]
    bindings: list[Node]


def flow_of(function: Function) -> Flow:
    if not (body := function.body):
        return Flow([], [], [], [])
    captures = QueryCursor(function.source.language.query("facts")).captures(body)
    starts, ends = [-1], [-1]
    for scope in sorted(captures.get("scope", ()), key=lambda n: (n.start_byte, -n.end_byte)):
        if scope.start_byte >= ends[-1]:
            starts.append(scope.start_byte)
            ends.append(scope.end_byte)

    def own(name: str) -> list[Node]:
        nodes = sorted(captures.get(name, ()), key=lambda node: node.start_byte)
        return [n for n in nodes if n.start_byte >= ends[bisect_right(starts, n.start_byte) - 1]]

    return Flow(own("return"), own("yield"), own("raise"), own("binding"))


def yielded_by(flow: Flow, rules: Rules) -> list[list[Node]]:
    """The values of each yield. One that hands over to another generator shows none."""
    return [
        [] if any(c.type in rules["hands_over"] for c in node.children) else _values(node, rules)
        for node in flow.yields
    ]


def results_of(function: Function, flow: Flow) -> tuple[str, ...]:
    """The source of each value that is returned; none if all of them amount to nothing."""
    rules = fact_rules(function)
    returned = (_values(node, rules) for node in flow.returns)
    found = [", ".join(map(code_of, values)) for values in returned if values]
    if (body := function.body) and body.type not in rules["blocks"]:
        last = (node for node in _last_expressions(body, rules) if node not in flow.returns)
        found += (code_of(node) for node in last if not _is_for_effect(node, rules))
    return tuple(found) if not all(matches(rules, "nothing", text) for text in found) else ()


def _values(node: Node, rules: Rules) -> list[Node]:
    parts = parts_of(node)
    return parts_of(parts[0]) if parts and parts[0].type in rules["argument_lists"] else parts


def _last_expressions(body: Node, rules: Rules) -> list[Node]:
    """The expressions whose value a body can have, through branches and handlers."""
    found, pending = [], [body]
    while pending:
        node = pending.pop()
        if node.type in rules["sequences"]:
            parts = [part for part in parts_of(node) if part.type not in rules["finals"]]
            handlers = [part for part in parts if part.type in rules["handlers"] + rules["elses"]]
            pending += reversed([*parts[: len(parts) - len(handlers)][-1:], *handlers])
        elif node.type in rules["branches"]:
            tested = field_of(node, rules["tested_fields"])
            arms = [part for part in parts_of(node) if part != tested]
            pending += [arm] if (arm := node.child_by_field_name("body")) else reversed(arms)
        else:
            found.append(node)
    return found


def _is_for_effect(node: Node, rules: Rules) -> bool:
    if node.type in rules["effect_nodes"]:
        return True
    # A call is judged by what is called, so that neither arguments nor a block can mislead.
    called = field_of(node, rules["called_fields"])
    text = (node.text or b"")[: (called.end_byte if called else node.end_byte) - node.start_byte]
    return matches(rules, "effect", text[-200:].decode(errors="replace"))
