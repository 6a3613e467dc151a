"""Small questions about nodes and about a language's `facts.toml`."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from tree_sitter import Node

from codegloss.functions import Function
from codegloss.source import decode, text_of

Rules = Mapping[str, Any]
_LINE_BREAK = re.compile(r"(?<=[(\[{<])\s*[\r\n]\s*|,?\s*[\r\n]\s*(?=[)\]}.])|(\\?\s*[\r\n]\s*)")


def fact_rules(function: Function) -> Rules:
    return function.source.language.table("facts")


def matches(rules: Rules, key: str, text: str) -> bool:
    """Whether the language has the pattern `key` and all of `text` fits it."""
    return key in rules and _compiled(rules[key]).fullmatch(text) is not None


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.DOTALL)


def parts_of(node: Node | None) -> list[Node]:
    """The named children, without comments."""
    return [child for child in node.named_children if not child.is_extra] if node else []


def field_of(node: Node, names: Sequence[str]) -> Node | None:
    """The first of these fields that the node has."""
    for name in names:
        if child := node.child_by_field_name(name):
            return child
    return None


def code_of(node: Node | None) -> str:
    """A node's source on one line, without its comments."""
    text = text_of(node)
    if node is None or "\n" not in text:
        return text
    data, pending = bytearray(node.text or b""), [node]
    while pending:
        inner = pending.pop()
        if inner.is_extra:
            start, size = inner.start_byte - node.start_byte, inner.end_byte - inner.start_byte
            data[start : start + size] = b" " * size
        else:
            pending += inner.children
    lines = (line.strip() for line in data.decode("utf-8", "surrogateescape").splitlines())
    return _LINE_BREAK.sub(lambda found: " " if found[1] else "", "\n".join(filter(None, lines)))


def callee_of(node: Node) -> str:
    """The source before a call's arguments, on one line; all of a node that has none."""
    listed = node.child_by_field_name("arguments")
    text = (node.text or b"")[: (listed.start_byte if listed else node.end_byte) - node.start_byte]
    return " ".join(decode(text).split())


def arguments_of(node: Node) -> list[Node]:
    return parts_of(node.child_by_field_name("arguments"))


def unwrapped(node: Node, rules: Rules) -> Node:
    """What is inside any parentheses."""
    while node.type in rules["parentheses"] and len(parts := parts_of(node)) == 1:
        node = parts[0]
    return node
