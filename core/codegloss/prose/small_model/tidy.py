"""Mend the model's habits: empty openings, and identifiers spelled unlike the source's."""

import re

from codegloss.prose.checks import NAMED_THING
from codegloss.prose.english import base_of_gerund
from codegloss.syntax.vocabulary import Vocabulary

_OPENING = re.compile(
    r"(?:(?:public|private|internal|protected|deprecated|api) ?: ?"
    r"|(?:this is )?(?:an? )?(?:(?:simple|small|internal|private|convenience|helper|utility) )+"
    r"(?:method|function|wrapper) (?:to|that|which|for)(?: calling)? "
    r"|this (?:method|function) (?:will )?(?!is\b))+",
    re.IGNORECASE,
)
_SPLIT_DIGITS = re.compile(r"\b[A-Za-z]+ \d+\b")


def tidy(text: str, vocabulary: Vocabulary) -> str:
    """A draft without capital or full stop."""
    if opening := _OPENING.match(text):
        text = text[opening.end() :]
        text = re.sub(r"^[A-Z][a-z]+\b", lambda word: word[0].lower(), text)
    first, _, rest = text.partition(" ")
    if rest.startswith(("a ", "an ", "the ")) and (verb := base_of_gerund(first)):
        text = f"{verb} {rest}"

    def as_in_source(found: re.Match[str]) -> str:
        if found[0] in vocabulary.identifiers or re.fullmatch("[A-Z]+s?", found[0]):
            return found[0]
        return vocabulary.identifier_of(found[0]) or found[0]

    return NAMED_THING.sub(as_in_source, _SPLIT_DIGITS.sub(as_in_source, text)).strip(" .,;:")
