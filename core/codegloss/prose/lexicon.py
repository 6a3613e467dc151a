"""The word lists of `lexicon.toml`, and the stems that match prose with identifiers."""

import re
import tomllib
from collections.abc import Callable
from pathlib import Path

from Stemmer import Stemmer

from codegloss.syntax.words import words

_TABLE = tomllib.loads(Path(__file__).with_name("lexicon.toml").read_text("utf-8"))

stem: Callable[[str], str] = Stemmer("english").stemWord
GLUE = frozenset(_TABLE["glue"].split())
PREPOSITIONS = frozenset(_TABLE["prepositions"].split())
PREDICATES = frozenset(_TABLE["predicates"].split())
NEGATION = re.compile(r"(?i)\b(?:not?|non|never|without|except|unless|false|un\w+)\b|n't")
GETTERS = frozenset(_TABLE["getters"].split())
TRANSFORMS = frozenset(_TABLE["transforms"].split())
TRIVIAL_CALLS = frozenset(_TABLE["trivial_calls"].split())
ABBREVIATIONS: dict[str, str] = _TABLE["abbreviations"]
CLAIMS: dict[str, str] = _TABLE["claims"]
KINDS: dict[str, str] = _TABLE["kinds"]


GENERAL = frozenset(map(stem, _TABLE["general"].split()))
OPPOSITES = [set(map(stem, pair.split("/"))) for pair in _TABLE["opposites"].split()]


def stems(text: str) -> set[str]:
    """Of the words in code or prose, and of what its abbreviations stand for."""
    found = set(words(text))
    found.update(words(" ".join(ABBREVIATIONS[word] for word in found & ABBREVIATIONS.keys())))
    return {stem(word) for word in found - GLUE}
