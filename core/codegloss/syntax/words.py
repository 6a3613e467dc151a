"""Identifiers as words, and text as sentences."""

import re

WORD = re.compile(r"[A-Z]+s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_UNQUOTABLE = re.compile(r"[`\\]|\*/|\"\"\"|'''")
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!etc)\.(?=\s|$)")


def words(text: str) -> list[str]:
    """Split on case, digits and punctuation: `parseHTTPHeader` gives parse, http, header."""
    return [word.lower() for word in WORD.findall(text)]


def first_sentence(text: str) -> str:
    """With its full stop, if it has one."""
    return text[: stop.end()] if (stop := _SENTENCE_END.search(text)) else text


def is_quotable(code: str, limit: int) -> bool:
    """Whether source text is short, and reads the same inside any kind of comment."""
    return 0 < len(code) <= limit and not _UNQUOTABLE.search(code) and code.isprintable()
