"""Small questions about nodes, and about the lines that they stand on."""

import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from codegloss.languages.schema import FactRules
from codegloss.syntax.source import Source, decode, encode, text_of
from codegloss.syntax.vocabulary import offsets_of

_LINE_BREAK = re.compile(r"(?<=[(\[{<])\s*[\r\n]\s*|,?\s*[\r\n]\s*(?=[)\]}.])|(\\?\s*[\r\n]\s*)")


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


def unwrapped(node: Node, rules: FactRules) -> Node:
    """What is inside any parentheses."""
    while node.type in rules.parentheses and len(parts := parts_of(node)) == 1:
        node = parts[0]
    return node


def ancestors(node: Node) -> Iterator[Node]:
    """The nodes around `node`, innermost first."""
    parent = node.parent
    while parent:
        yield parent
        parent = parent.parent


def occurrences(source: Source, name: str, within: Node | None = None) -> Iterator[Node]:
    """The nodes that are just this name, or Ruby's symbol for it."""
    text, within = encode(name), within or source.tree.root_node
    for at in offsets_of(name, source.data, *within.byte_range):
        node = within.descendant_for_byte_range(at, at + len(text))
        if node and node.text in (text, b":" + text) and node.parent:
            yield node


def holds(outer: Node, inner: Node) -> bool:
    return outer.start_byte <= inner.start_byte and inner.end_byte <= outer.end_byte


def line_start(source: Source, offset: int) -> int:
    start = source.data.rfind(b"\n", 0, offset) + 1
    return max(start, source.data.rfind(b"\r", start, offset) + 1)


def line_indent(source: Source, offset: int) -> str:
    return indent_of(decode(source.data[line_start(source, offset) : offset]).lstrip("\f"))


def starts_line(source: Source, offset: int) -> bool:
    return not source.data[line_start(source, offset) : offset].strip()


def indent_of(text: str) -> str:
    return text[: len(text) - len(text.lstrip(" \t"))]
