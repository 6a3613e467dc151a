"""Small questions about nodes and about a language's `facts.toml`."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from tree_sitter import Node

from codegloss.functions import Function
from codegloss.source import text_of

Rules = Mapping[str, Any]
_LINE_BREAK = re.compile(r"(?<=[(\[{<])\s*[\r\n]\s*|,?\s*[\r\n]\s*(?=[)\]}.])|(\\?\s*[\r\n]\s*)")


def rules_of(function: Function) -> Rules:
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


def field_of(node: Node, *names: str) -> Node | None:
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


def unwrapped(node: Node) -> Node:
    """What is inside any parentheses."""
    while node.type.startswith("parenthesized") and len(parts := parts_of(node)) == 1:
        node = parts[0]
    return node
