"""The identifiers of a file, as its author spells them."""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise

from codegloss.source import Source, per_source
from codegloss.words import WORD, words

_IDENTIFIER = re.compile(rb"[A-Za-z_]\w*")


class Vocabulary:
    """Counts are of distinct identifiers, so that one name is easily left out of them."""

    def __init__(self, data: bytes) -> None:
        found = dict.fromkeys(_IDENTIFIER.findall(data))
        self.identifiers = {name: WORD.findall(name) for name in map(bytes.decode, found)}

    def has_phrase(self, phrase: tuple[str, ...], apart_from: str) -> bool:
        """Whether an identifier other than `apart_from` has this word, or these two in a row."""
        if (count := self._phrases.get(phrase, 0)) != 1:
            return count > 1
        own = apart_from.strip("#$?!=")
        return own not in self.identifiers or phrase not in _phrases(words(own))

    def spelling(self, word: str) -> str | None:
        """How a word is written inside a camel-case name: `URL` or `Url`."""
        return self._spellings.get(word)

    def identifier_of(self, phrase: str) -> str | None:
        """The identifier that has these letters and digits, whatever its case and underscores."""
        return self._by_letters.get(letters_of(phrase))

    @cached_property
    def _phrases(self) -> Counter[tuple[str, ...]]:
        split = ([part.lower() for part in parts] for parts in self.identifiers.values())
        return Counter(phrase for parts in split for phrase in _phrases(parts))

    @cached_property
    def _spellings(self) -> dict[str, str]:
        inner = (parts[1:] for name, parts in self.identifiers.items() if not name.isupper())
        counts = Counter(part for parts in inner for part in parts if part[0].isupper())
        return {part.lower(): part for part, _ in reversed(counts.most_common())}

    @cached_property
    def _by_letters(self) -> dict[str, str]:
        return {letters_of(name): name for name in reversed(self.identifiers)}


@per_source
def vocabulary_of(source: Source) -> Vocabulary:
    return Vocabulary(source.data)


def identifiers_in(data: bytes) -> set[str]:
    return set(map(bytes.decode, _IDENTIFIER.findall(data)))


def letters_of(text: str) -> str:
    return text.replace("_", "").replace(" ", "").lower()


def _phrases(parts: list[str]) -> set[tuple[str, ...]]:
    return {*zip(parts), *pairwise(parts)}
