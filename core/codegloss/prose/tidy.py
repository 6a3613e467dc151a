"""Mend the model's habits: empty openings, and identifiers spelled unlike the source's."""

import re

from codegloss.english import base_of_gerund, upper_first, with_right_articles
from codegloss.vocabulary import Vocabulary
from codegloss.words import words

_OPENING = re.compile(
    r"(?:(?:public|private|internal|protected|deprecated|api) ?: ?"
    r"|(?:this is )?(?:an? )?(?:(?:simple|small|internal|private|convenience|helper|utility) )+"
    r"(?:method|function|wrapper) (?:to|that|which|for)(?: calling)? "
    r"|this (?:method|function) (?:will )?(?!is\b))+",
    re.IGNORECASE,
)
_SPLIT_DIGITS = re.compile(r"\b[A-Za-z]+ \d+\b")
# An identifier, or a word that a capital marks as the name of something.
NAMED_THING = re.compile(
    r"\b(?:\w*_\w*|\w+[A-Z]\w*|(?<!^)[A-Z]\w+|\w+(?=::|\.\w|\()|(?:(?<=::)|(?<=\w\.))\w+)\b"
)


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
        parts = tuple(words(found[0]))
        is_part = len(parts) > 1 and found[0][0].islower() and vocabulary.has_phrase(parts)
        return vocabulary.identifier_of(found[0]) or (" ".join(parts) if is_part else found[0])

    return NAMED_THING.sub(as_in_source, _SPLIT_DIGITS.sub(as_in_source, text)).strip(" .,;:")


def as_sentence(draft: str) -> str:
    return upper_first(with_right_articles(draft)) + "."
