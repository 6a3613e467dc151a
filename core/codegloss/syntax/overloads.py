"""Definitions that share a name and together are one function."""

from tree_sitter import Node

from codegloss.syntax.declarations import Function, functions_between
from codegloss.syntax.doc_comments.finding import is_attached


def overloads_of(function: Function) -> list[Function]:
    """The function with its other signatures, in order; itself alone if it has none."""
    found = [function]
    if not function.source.language.docs.has_overloads:
        return found
    while (earlier := _neighbour(found[0], before=True)) and _is_signature(earlier):
        found.insert(0, earlier)
    while _is_signature(found[-1]) and (later := _neighbour(found[-1], before=False)):
        found.append(later)
    return found


def _is_signature(function: Function) -> bool:
    rules = function.source.language.docs
    return not function.body or bool(rules.overload_head.matches(function.head))


def _neighbour(function: Function, before: bool) -> Function | None:
    """The definition right before or after, if it has the same name."""
    rules = function.source.language.docs
    node = function.node
    while (parent := node.parent) and parent.type in rules.wrappers:
        node = parent
    other: Node | None = node
    while other and (other == node or other.is_extra or is_attached(other, function.source)):
        other = other.prev_named_sibling if before else other.next_named_sibling
    if not other or (function.name_node.text or b"") not in (other.text or b""):
        return None
    inside = functions_between(function.source, other.start_byte, other.end_byte)
    first = next((f for f in inside if f.node.start_byte >= other.start_byte), None)
    return first if first and first.name == function.name and first != function else None
