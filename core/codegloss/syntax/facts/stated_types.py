"""The shape of a type that the source states."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from codegloss.languages import Language

FAMILIES = {
    "text": "str|string|text|char|charsequence|symbol|unicode|anystr",
    "number": r"u?int\d*|integer|long|short|float\d*|double|number|numeric|bigint|decimal|fixnum",
    "flag": "bool|boolean|true|false",
    "list": r"\w*(?:list|array|set|sequence)|tuple|iterable|collection|array_like",
    "map": r"\w*(?:dict|map|mapping)|dictionary|hash|record",
    "function": "function|func|callable|callback|proc|lambda",
}
_ANYTHING = {"any", "object", "unknown", "mixed", "literal", "t"}
_NO_TYPE = {"or", "optional", "none", "null", "nil", "undefined", "readonly", "final", "required"}
_INNER_TYPES = re.compile(r"\w+\[\]|(?<=\w)\.?(?:<[^<>]*>|\[[^\[\]]+\])")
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


def families_of(stated: str) -> set[str]:
    """What sorts of value a type, from code or a comment, stands for; none if it may be anything.

    A sort is a key of `FAMILIES`, or else the name of a class.
    """
    text = re.sub(
        r"(?i)\b(?:optional|union|nilable)[\[(]|\bdefaults?\b.*|\bof\b.*|=(?!>)\S*", " ", stated
    )
    if re.search(r"=>|->", text):
        return {"function"}
    while (shorter := _INNER_TYPES.sub(_in_place_of_inner_types, text)) != text:
        text = shorter
    names = {name.rpartition(".")[2].lower() for name in re.findall(r"[A-Za-z_][\w.]*", text)}
    if names & _ANYTHING or "*" in text.split():
        return set()
    sorts = (
        (name, (sort for sort in FAMILIES if re.fullmatch(FAMILIES[sort], name)))
        for name in names - _NO_TYPE
    )
    return {next(found, name) for name, found in sorts}


def _in_place_of_inner_types(found: re.Match[str]) -> str:
    return " list " if found[0].endswith("[]") else ""
