"""The word lists of `lexicon.toml`, and the stems that match prose with identifiers."""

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
GETTERS = frozenset(_TABLE["getters"].split())
TRANSFORMS = frozenset(_TABLE["transforms"].split())
ALSO_NOUNS = frozenset(_TABLE["also_nouns"].split())
MOSTLY_NOUNS = frozenset(_TABLE["mostly_nouns"].split())
COMMANDS = frozenset(_TABLE["commands"].split())
ACT_ON_ARGUMENT = frozenset(_TABLE["act_on_argument"].split())
ACT_ON_OBJECT = frozenset(_TABLE["act_on_object"].split())
FUNCTION_NOUNS = frozenset(_TABLE["function_nouns"].split())
NOT_NOUNS = frozenset(_TABLE["not_nouns"].split())
MANNERS: dict[str, str] = _TABLE["manners"]
CUSTOMARY: dict[str, str] = _TABLE["customary"]
ABBREVIATIONS: dict[str, str] = _TABLE["abbreviations"]


GENERAL = frozenset(map(stem, _TABLE["general"].split()))
OPPOSITES = [set(map(stem, pair.split("/"))) for pair in _TABLE["opposites"].split()]


def stems(text: str) -> set[str]:
    """Of the words in code or prose, and of what its abbreviations stand for."""
    found = set(words(text))
    found.update(words(" ".join(ABBREVIATIONS[word] for word in found & ABBREVIATIONS.keys())))
    return {stem(word) for word in found - GLUE}
