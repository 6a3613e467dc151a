"""The shape of a type that the source states."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from codegloss.languages import Language

_HOLDER = r"\w*(?:List|Set|Array|Collection|Iterable|Iterator|Stream)"
_USES = {
    "itself": "T",
    "elements": rf"(?:readonly )?T\[\]|{_HOLDER}<(?:\? extends )?T>",
    "keys": r"(?:\w*Map|Record)<T,.*",
    "values": r"(?:\w*Map|Record)<\w+, ?T>",
    "content": r"(?:Promise|\w*Future|Optional)<T>",
    "other": r".*\bT\b.*",
}


@dataclass(frozen=True)
class SimpleType:
    """One named type, perhaps promised, or perhaps absent."""

    name: str
    absent: str = ""  # what stands in its place then
    promised: bool = False


def simple_type(stated: str, language: Language) -> SimpleType | None:
    optional = language.facts.optional_type.matches(stated)
    if not (found := language.facts.simple_type.matches(optional[1] if optional else stated)):
        return None
    parts = found.groupdict("")
    absent = language.facts.nothing.text if optional else parts.get("absent", "")
    return SimpleType(parts["name"], absent, bool(parts.get("promise")))


def element_of(stated: str, language: Language) -> str:
    """The `T` of `Iterator[T]` or `Generator<T, void>`."""
    inner = found[1] if (found := language.facts.iterator_type.matches(stated)) else ""
    depth = 0
    for index, character in enumerate(inner):
        depth += (character in "[<({") - (character in "]>)}")
        if character == "," and not depth:
            return inner[:index]
    return inner


def closest_use(name: str, stated: Sequence[str]) -> tuple[int, str] | None:
    """Which of some types says most of a type parameter, and what the parameter is to that type."""
    for use, pattern in _USES.items():
        for index, one in enumerate(stated):
            if re.fullmatch(pattern.replace("T", re.escape(name)), one):
                return index, use
    return None
