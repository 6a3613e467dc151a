"""Failures that are the input's fault. Each message is one line, fit to show to a user."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import PurePath


class CodeglossError(Exception):
    """Base of every error that codegloss raises on purpose."""


class SourceError(CodeglossError):
    """A file cannot be read, parsed or written."""


class SettingsError(CodeglossError):
    """A setting is unknown or has a bad value."""


class ModelError(CodeglossError):
    """A model cannot be loaded or run."""


@contextmanager
def blaming(place: object, kind: type[CodeglossError] = SourceError) -> Iterator[None]:
    """Turn an `OSError` into one line about `place`, naming the file at fault if it is another."""
    try:
        yield
    except OSError as error:
        file = str(error.filename or place)
        other = PurePath(file).name != PurePath(str(place)).name
        raise kind(f"{place}: {error.strerror or error}" + f" ({file})" * other) from error


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word; empty if no known one is close."""
    from difflib import get_close_matches

    return "".join(f"; did you mean {close!r}?" for close in get_close_matches(word, known, 1))
