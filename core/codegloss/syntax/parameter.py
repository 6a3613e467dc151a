"""A parameter, as a signature declares it and as a comment names it."""

from dataclasses import dataclass
from enum import StrEnum


class ParameterKind(StrEnum):
    POSITIONAL = "positional"
    KEYWORD = "keyword"  # keyword-only
    VARIADIC = "variadic"  # *args, ...rest, String...
    KEYWORDS = "keywords"  # **kwargs
    BLOCK = "block"  # Ruby's &block
    PATTERN = "pattern"  # destructured, so its name is ours and not the source's


NAMED = (ParameterKind.POSITIONAL, ParameterKind.KEYWORD, ParameterKind.PATTERN)


@dataclass(frozen=True)
class Parameter:
    name: str  # without *, ** or &
    kind: ParameterKind = ParameterKind.POSITIONAL
    type: str = ""  # as the source states it, on one line
    default: str = ""
    optional: bool = False
    fields: tuple["Parameter", ...] = ()  # the keys that an object pattern takes apart
