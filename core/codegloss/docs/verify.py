"""Prove by reparsing that edits change comments and docstrings only."""

from collections.abc import Sequence

from tree_sitter import Node

from codegloss.errors import SourceError
from codegloss.source import Edit, Source, apply_edits


def harmless(source: Source, edits: Sequence[Edit]) -> list[Edit]:
    """The edits that together leave the code as it is: all of them, unless something is amiss."""
    accepted: list[Edit] = []
    pending = [list(edits)] if edits else []
    while pending:
        trial = pending.pop()
        if keeps_code(source, accepted + trial):
            accepted += trial
        elif len(trial) > 1:
            pending += [trial[len(trial) // 2 :], trial[: len(trial) // 2]]
    return accepted


def keeps_code(source: Source, edits: Sequence[Edit]) -> bool:
    try:
        if len(edits) == 1:
            after = source.edited(edits[0])
        else:
            after = Source.parse(apply_edits(source.data, edits), source.language, source.path)
    except (ValueError, SourceError):  # they overlap, or the text grows past the limit
        return False
    pending = [(source.tree.root_node, after.tree.root_node)]
    while pending:
        old, new = pending.pop()
        if old.type != new.type:
            return False
        if old.descendant_count == new.descendant_count and old.text == new.text:
            continue
        old_parts, new_parts = _code_in(old), _code_in(new)
        is_token = not old.child_count and old.type != "block" and old.parent is not None
        if is_token or len(old_parts) != len(new_parts) or old.type in _texts(source):
            return False
        pending += zip(old_parts, new_parts, strict=True)
    return True


def _texts(source: Source) -> list[str]:
    """Strings in which no function can stand, so that any change to one is harm."""
    return [kind for kind in source.language.table()["strings"] if kind != "template_string"]


def _code_in(node: Node) -> list[Node]:
    parts = [
        child
        for child in node.children
        if not child.is_extra or child.is_error or child.type == "heredoc_body"
    ]
    if node.type == "block" and parts and _is_docstring(parts[0], node):
        return parts[1:]
    return parts


def _is_docstring(statement: Node, block: Node) -> bool:
    """Whether it is one whole string of text, first in a function."""
    if statement.type != "expression_statement" or statement.child_count != 1:
        return False
    string, owner = statement.children[0], block.parent
    return (
        string.type == "string"
        and not string.has_error
        and not (string.children[0].text or b"").strip(b"rRuU\"'")
        and owner is not None
        and owner.type == "function_definition"
    )
