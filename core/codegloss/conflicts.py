"""Recognise an unfinished merge, in which an edit could destroy one side."""

import re

from codegloss.errors import SourceError
from codegloss.functions import ancestors
from codegloss.source import Source

_MARKER = re.compile(rb"(?<![^\r\n])(?:<{7,}|>{7,}) ")
_AFTER_CODE = "uninterpreted"  # what follows Ruby's `__END__`
_AROUND_STRING = ("concatenated_string", "parenthesized_expression")


def refuse_conflict(source: Source) -> None:
    """Raise if git's markers stand in code, a comment or a docstring. A string may hold them."""
    if b"<<<<<<< " not in source.data:
        return
    markers = list(_MARKER.finditer(source.data))
    opens_and_closes = len({marker[0][0] for marker in markers}) == 2
    if opens_and_closes and not all(_is_data(source, marker.start()) for marker in markers):
        raise SourceError(f"{source.path or 'the text'}: has merge conflict markers")


def _is_data(source: Source, offset: int) -> bool:
    root = source.tree.root_node
    leaf = root.descendant_for_byte_range(offset, offset + 1) or root
    kinds = (*source.language.table()["strings"], _AFTER_CODE)
    string = next((node for node in (leaf, *ancestors(leaf)) if node.type in kinds), None)
    if not string or string.has_error:
        return False
    # A string that is a statement by itself documents something.
    holder = next(node for node in ancestors(string) if node.type not in _AROUND_STRING)
    return holder.type != "expression_statement"
