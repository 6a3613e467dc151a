"""Fill in the search patterns of a language's `rename.toml`."""

import re
from functools import lru_cache

from codegloss.languages.rename_schema import NEVER
from codegloss.syntax.source import encode


@lru_cache(512)
def pattern_for(template: str, word: str = "", owner: str = NEVER) -> re.Pattern[bytes]:
    text = re.escape(word)
    parts = {"TEXT": text, "NAME": rf"(?<!\w){text}(?!\w)", "OWNER": rf"\b(?:{owner})\b"}
    return re.compile(encode(re.sub("|".join(parts), lambda m: parts[m[0]], template)), re.M)


def word_pattern(word: str) -> re.Pattern[bytes]:
    # The word comes first, so that the search can skip ahead to it.
    return pattern_for(r"TEXT(?<!\wTEXT)(?!\w)", word)
