"""The identifiers of a file, as its author spells them."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from codegloss.languages import Language
from codegloss.syntax.source import Source, decode, encode, per_source
from codegloss.syntax.words import WORD

_IDENTIFIER = re.compile(rb"[A-Za-z_]\w*")
_IDENTIFIER_BYTE = re.compile(rb"[\w$]")
_WORD_OR_BAR = re.compile(rf"{WORD.pattern}|\|")
# What stands before a call whose result gets a name: `total = `, `n, err := x.`, `size: `.
_RECEIVES = re.compile(rb"""\b(\w+)(?:, \w+)*['"]? ?(?::?=|:) ?(?:await |&|\(\w+\) )?[\w.]*$""")


class Vocabulary:
    """Words are looked up by searching one text, which is quicker to build than an index."""

    def __init__(self, data: bytes) -> None:
        self.identifiers = identifiers_in(data)

    def has_phrase(self, phrase: tuple[str, ...], apart_from: str = "") -> bool:
        """Whether an identifier other than `apart_from` has these lower-case words in a row."""
        wanted, own = f" {' '.join(phrase)} ", apart_from.strip("#$?!=")
        count = self._lower_case.count(wanted)
        if count and own in self.identifiers:
            return count > _spaced([own]).lower().count(wanted)
        return count > 0

    def spelling(self, word: str) -> str | None:
        """How a word is written inside a camel-case name: `URL` or `Url`."""
        counts = {
            form: self._mixed_case.count(f" {form} ") - self._mixed_case.count(f"| {form} ")
            for form in (word.capitalize(), word.upper(), word[:-1].upper() + word[-1])
        }
        return max(counts, key=counts.__getitem__) if any(counts.values()) else None

    def identifier_of(self, phrase: str) -> str | None:
        """The identifier that has these letters and digits, whatever its case and underscores."""
        return self._by_letters.get(_letters_of(phrase))

    @cached_property
    def _mixed_case(self) -> str:
        return _spaced(name for name in self.identifiers if not name.isupper())

    @cached_property
    def _lower_case(self) -> str:
        return (self._mixed_case + _spaced(filter(str.isupper, self.identifiers))).lower()

    @cached_property
    def _by_letters(self) -> dict[str, str]:
        return {_letters_of(name): name for name in sorted(self.identifiers, reverse=True)}


@per_source
def vocabulary_of(source: Source) -> Vocabulary:
    return Vocabulary(source.data)


def identifiers_in(data: bytes) -> set[str]:
    return set(map(bytes.decode, set(_IDENTIFIER.findall(data))))


def offsets_of(name: str, data: bytes, start: int = 0, end: int | None = None) -> Iterator[int]:
    """Where a name stands whole, in code, strings and comments alike."""
    text, part_of_name = encode(name), _IDENTIFIER_BYTE.match
    at = data.find(text, start, end)
    while at >= 0:
        if not (at and part_of_name(data, at - 1)) and not part_of_name(data, at + len(text)):
            yield at
        at = data.find(text, at + 1, end)


def declares_type(name: str, data: bytes) -> bool:
    """Whether a text seems to declare a class or interface, judged without parsing it."""
    return any(data.endswith((b"class ", b"interface "), 0, at) for at in offsets_of(name, data))


def declared_types(data: bytes, _: Language) -> Iterator[str]:
    """The names of a text's classes and interfaces, judged without parsing it."""
    for pattern in (rb"class (\w+)", rb"interface (\w+)"):  # a fixed start makes a search quick
        yield from map(decode, re.findall(pattern, data))


def receiving_variable(data: bytes, call: int) -> str:
    """The name that the result of a call at this offset gets, judged without parsing the text."""
    found = _RECEIVES.search(data, max(call - 80, 0), call)
    return found[1].decode() if found else ""


def _spaced(identifiers: Iterable[str]) -> str:
    """`maxSize` and `id` give `| max Size | id |`."""
    return " ".join(_WORD_OR_BAR.findall(f"|{'|'.join(identifiers)}|"))


def _letters_of(text: str) -> str:
    return text.replace("_", "").replace(" ", "").lower()
