"""Identifiers as words."""

import re

WORD = re.compile(r"[A-Z]+s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")


def words(text: str) -> list[str]:
    """Split on case, digits and punctuation: `parseHTTPHeader` gives parse, http, header."""
    return [word.lower() for word in WORD.findall(text)]
