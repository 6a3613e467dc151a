"""The errors that leave a function, each with its message."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from tree_sitter import Node

from codegloss.languages.schema import FactRules
from codegloss.syntax.declarations import Function
from codegloss.syntax.facts.flow import Flow
from codegloss.syntax.facts.inheritance import bases_of_type, types_named
from codegloss.syntax.facts.types import Raise
from codegloss.syntax.nodes import (
    ancestors,
    arguments_of,
    callee_of,
    code_of,
    field_of,
    parts_of,
    unwrapped,
)
from codegloss.syntax.source import Source, decode, text_of

_TYPE = re.compile(
    r"(?:::)?(?:[\w$]+(?:\.|::))*(?:_*[A-Z][\w$]*|(?<=\.)(?:gaierror|error|timeout))"
)
_QUOTED = re.compile(r"""[rRuUfF]{0,2}(?:"([^"\\]*)"|'([^'\\]*)'|`([^`\\]*)`)""")
_FILLED_IN = re.compile(r"[#$]?\{[^{}]*\}|%(?:\(\w+\))?[-\d.]*[a-zA-Z]")
_ADDS_TO_ERROR = re.compile(
    r"(?i)(?:^|[._])(?:assign|add|annotate|attach|augment|decorate|enrich|mark|set|tag|with)[^.]*$"
)
_FEWEST_LETTERS = 7  # a shorter message says nothing
_VARIABLE = re.compile(r"(?:\bas |=> *|[( ])([\w$]+)[ ):]*$")


def raises_of(function: Function, flow: Flow) -> tuple[Raise, ...]:
    """Each raise that no handler of the function catches, then the declared errors."""
    rules = function.source.language.facts
    clauses = (part for part in function.definition.children if part.type in rules.throws_clauses)
    declared = [code_of(node) for clause in clauses for node in parts_of(clause)]
    found: list[Raise] = []
    for node in flow.raises:
        if not node.child_count and node.parent and field_of(node.parent, rules.called_fields):
            continue  # the word in `raise Error`, not a bare `raise`
        around = [node, *takewhile(lambda outer: outer != function.definition, ancestors(node))]
        handler = next((outer for outer in around if outer.type in rules.handlers), None)
        types, message = _what_is_raised(node, handler, flow, rules)
        always = around[-1] in around[:2] and not any(
            other.start_byte < node.start_byte for other in (*flow.returns, *flow.raises)
        )
        handling = caught_by(handler, rules) if handler else ()
        found += (
            Raise(name, message, handling, always, node.start_byte)
            for name in types
            if name in declared or not _is_caught(name, around, function.source)
        )
    raised = {one.type for one in found}
    return (*found, *(Raise(name) for name in declared if name not in raised))


def _what_is_raised(
    node: Node, handler: Node | None, flow: Flow, rules: FactRules
) -> tuple[tuple[str, ...], str]:
    """The types that the code names, and its literal message."""
    listed = node.child_by_field_name("arguments")
    values = parts_of(listed) if listed else parts_of(node)[:1]
    if handler and (not values or text_of(values[0]) == _variable_of(handler, rules)):
        caught = caught_by(handler, rules)
        return tuple(name for name in caught if name not in rules.too_wide), ""
    if not values:
        return (), ""
    error = unwrapped(values[0], rules)
    if error.type in rules.raised_by_text:
        return (rules.raised_by_text[error.type],), message_of(error, rules)
    error = _made_within(_last_value(error, flow, rules), rules)
    found = rules.raised_type.matches(callee_of(error))
    arguments = arguments_of(error) or values[1:]
    message = message_of(_last_value(arguments[0], flow, rules), rules) if arguments else ""
    is_named = found and _is_type(found[1]) and not re.search(r"(?:Builder|Factory)\b", found[1])
    return ((found[1],) if found and is_named else ()), message


def _made_within(error: Node, rules: FactRules) -> Node:
    """The call that makes an error, if other calls only add to it: `Error(x).with_cause(y)`."""
    inner: Node | None = error
    while inner and inner.named_child_count:
        callee, arguments = callee_of(inner), arguments_of(inner)
        found = (
            rules.raised_type.matches(callee) if inner.child_by_field_name("arguments") else None
        )
        if found and _is_type(found[1]) and ")" not in callee:
            return inner
        is_wrapped = arguments and _ADDS_TO_ERROR.search(callee) and ")" not in callee
        is_chained = ")" in callee and inner.start_byte == parts_of(inner)[0].start_byte
        inner = (
            unwrapped(arguments[0] if is_wrapped else parts_of(inner)[0], rules)
            if is_wrapped or is_chained
            else None
        )
    return error


def _last_value(node: Node, flow: Flow, rules: FactRules) -> Node:
    """What was last assigned to a local variable before this use; else the node itself."""
    for binding in reversed(flow.bindings) if node.type in rules.variables else ():
        target = field_of(binding, rules.target_fields)
        if binding.end_byte <= node.start_byte and target and target.text == node.text:
            return field_of(binding, rules.value_fields) or node
    return node


def message_of(node: Node, rules: FactRules) -> str:
    """A message's literal text, with dots for what is filled in when the code runs."""
    parts, pending = [], [node]
    while pending:
        inner = unwrapped(pending.pop(), rules)
        operator = text_of(inner.child_by_field_name("operator"))
        if found := _QUOTED.fullmatch(text_of(inner)):
            parts.append(_FILLED_IN.sub("...", found[found.lastindex or 0]))
        elif operator == "+" or inner.type in rules.joined_strings:
            pending += reversed(parts_of(inner))
        elif operator == "%":
            pending += parts_of(inner)[:1]
        elif inner.child_by_field_name("arguments") and rules.formats.matches(callee_of(inner)):
            pending += parts_of(field_of(inner, rules.template_fields))[:1]
        else:
            parts.append("...")
    text = re.sub(r"\.{4,}", "...", " ".join("".join(parts).split()))
    return (
        text
        if sum(map(str.isalpha, text)) >= _FEWEST_LETTERS and not re.search("[{}]", text)
        else ""
    )


def _is_caught(name: str, around: list[Node], source: Source) -> bool:
    rules = source.language.facts
    for inner, node in pairwise(around):
        if inner.type in (*rules.handlers, *rules.elses, *rules.finals):
            continue
        head = source.data[node.start_byte : inner.start_byte] if node.type in rules.withs else b""
        if (listed := rules.suppresses.search(decode(head))) and _is_any_of(
            name, re.findall(r"[\w.]+", listed[1]), source
        ):
            return True
        for handler in node.children if node.type in rules.tries else ():
            if handler.type in rules.handlers:
                caught = caught_by(handler, rules)
                if (
                    not caught
                    or set(caught) & set(rules.catches_all)
                    or _is_any_of(name, caught, source)
                ):
                    return True
                # An undeclared checked exception must have been caught, as one of its bases.
                if rules.unchecked and not rules.unchecked.matches(name):
                    return True
    return False


def _is_any_of(error: str, caught: Sequence[str], source: Source) -> bool:
    """Whether it is one of them or descends from one, in the language's library or in this file."""
    children = source.language.facts.error_children
    lineage = [_last_name(error), error.partition("::")[0]]
    for name in lineage:
        own = (base for one in types_named(name, source) for base in bases_of_type(one, source))
        lineage += {*own, *(base for base in children if name in children[base])} - {*lineage}
    return error in caught or any(_last_name(name) in lineage[2:] for name in caught)


def _last_name(path: str) -> str:
    return path.replace("::", ".").rpartition(".")[2]


def _handler_head(handler: Node, rules: FactRules) -> str:
    """What stands between a handler's keyword and its body."""
    bodies = rules.blocks + rules.sequences
    return " ".join(code_of(part) for part in parts_of(handler) if part.type not in bodies)


def caught_by(handler: Node, rules: FactRules) -> tuple[str, ...]:
    names = re.findall(r"[\w$.:]+", _handler_head(handler, rules)) if rules.catches_all else ()
    return tuple(name for name in names if _is_type(name))


def _variable_of(handler: Node, rules: FactRules) -> str:
    found = _VARIABLE.search(" " + _handler_head(handler, rules))
    return found[1] if found else ""


def _is_type(name: str) -> bool:
    """Whether it is spelt as a class, and not as a variable or a constant such as `NOT_FOUND`."""
    return bool(_TYPE.fullmatch(name)) and not (name.isupper() and "_" in name)
