"""Which functions are free to have another name."""

import re

from codegloss.syntax.declarations import Function
from codegloss.syntax.facts.roles import is_constructor, is_override

_MADE_OF_WORDS = re.compile(r"[\w#$]+[?!=]?")


def has_fixed_name(function: Function) -> bool:
    """Whether the language gives this name a meaning: constructors, dunders, operators."""
    fixed = function.source.language.names.fixed
    return (
        function.incidental
        or is_constructor(function)
        or not _MADE_OF_WORDS.fullmatch(function.name)
        or bool(fixed.matches(function.name))
    )


def is_nameable(function: Function) -> bool:
    """Whether neither the language nor a base class fixes the name. Needs no model."""
    return not has_fixed_name(function) and not is_override(function)
