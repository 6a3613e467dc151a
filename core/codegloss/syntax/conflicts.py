"""Recognise an unfinished merge, in which an edit could destroy one side."""

import re

from codegloss.errors import SourceError
from codegloss.syntax.nodes import ancestors
from codegloss.syntax.source import Source

_MARKER = re.compile(rb"(?<![^\r\n])(?:<{7,}|>{7,}) ")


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
    rules = source.language.rules
    kinds = (*rules.strings, *rules.data)
    string = next((node for node in (leaf, *ancestors(leaf)) if node.type in kinds), None)
    if not string or string.has_error:
        return False
    if not (docstring := rules.docstring):
        return True
    # A string that is a statement by itself documents something.
    around = (*docstring.literals, docstring.parentheses)
    return next(n for n in ancestors(string) if n.type not in around).type != docstring.statement
