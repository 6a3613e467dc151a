"""Where a function's doc comment is, or where one would go."""

from codegloss.docs.place.above import place_above
from codegloss.docs.place.base import Place, indent_unit
from codegloss.docs.place.inside import docstring_place, under_signature
from codegloss.functions import Function

__all__ = ["Place", "indent_unit", "place_of", "quick_place_of"]


def place_of(function: Function) -> Place:
    if _has_docstrings(function):
        return docstring_place(function) or under_signature(function)
    return place_above(function)


def quick_place_of(function: Function) -> Place | None:
    """`place_of`, or None where it is plain that there is no comment but room for one."""
    return docstring_place(function) if _has_docstrings(function) else place_above(function)


def _has_docstrings(function: Function) -> bool:
    return "docstring" in function.source.language.table()
