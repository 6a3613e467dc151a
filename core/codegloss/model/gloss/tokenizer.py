"""Lower-case word pieces, shared by code and prose. Marker tokens restore case and spacing."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from pathlib import Path

import tokenizers

from codegloss.errors import ModelError
from codegloss.syntax.words import WORD, words


class Token(IntEnum):
    PAD = 0
    UNK = 1
    END = 2
    SEP = 3
    NAME = 4
    SUMMARY = 5
    PARAM = 6
    RETURNS = 7
    SELF = 8  # the function's own name, hidden
    HERE = 9  # masked for the encoder to fill in, in training
    STR = 10
    CAP = 11
    UPPER = 12
    CAMEL = 13
    JOIN = 14
    V0 = 15  # the first of four hidden variables, in training


FIRST_PIECE = 25  # after the variables and the languages
MARKERS = range(Token.CAP, Token.JOIN + 1)

_PROSE = re.compile(WORD.pattern + r"|\S")
_TIGHT_LEFT, _TIGHT_RIGHT = frozenset(",:;)]._-/'"), frozenset("([._-/'")
_LONGEST_WORD = 24


class Tokenizer:
    def __init__(self, path: Path) -> None:
        try:
            self._bpe = tokenizers.Tokenizer.from_file(str(path))
        except Exception as error:  # the library raises nothing narrower
            raise ModelError(f"{path}: {error}") from error
        self.size: int = self._bpe.get_vocab_size()
        self.pieces = lru_cache(1 << 14)(self._pieces)
        self.code = lru_cache(1 << 14)(self._code)

    def id_of(self, piece: str) -> int:
        found: int | None = self._bpe.token_to_id(piece)
        return Token.UNK if found is None else found

    def prose(self, text: str) -> list[int]:
        """A sentence's tokens. The capital of its first word is not kept."""
        ids: list[int] = []
        end, before = -1, ""
        for match in _PROSE.finditer(text.encode(errors="replace").decode()):
            word = match[0]
            joined = match.start() == end and word not in _TIGHT_LEFT and before not in _TIGHT_RIGHT
            upper = len(word) > 1 and word[:2].isupper()
            capital = word[0].isupper() and not upper and end >= 0
            if joined and capital:
                ids.append(Token.CAMEL)
            elif joined or capital:
                ids.append(Token.JOIN if joined else Token.CAP)
            if upper:
                ids.append(Token.UPPER)
            ids += self.pieces(word.lower())
            end, before = match.end(), word
        return ids

    def text(self, ids: Iterable[int]) -> str:
        """The inverse of `prose`."""
        units: list[tuple[str, set[int]]] = []  # each word with the markers before it
        markers: set[int] = set()
        for token in ids:
            if token < FIRST_PIECE:
                markers.add(token)
                continue
            piece = self._bpe.id_to_token(token) or ""
            if piece.startswith("##") and units and not markers:
                units[-1] = units[-1][0] + piece[2:], units[-1][1]
            else:
                units.append((piece.removeprefix("##") or piece, markers))
                markers = set()
        text = ""
        for word, markers in units:
            tight = word in _TIGHT_LEFT or text[-1:] in _TIGHT_RIGHT
            if text and not tight and not markers & {Token.JOIN, Token.CAMEL}:
                text += " "
            if Token.UPPER in markers:
                text += word.upper()
            else:
                text += word.capitalize() if markers & {Token.CAP, Token.CAMEL} else word
        return text

    def _pieces(self, word: str) -> tuple[int, ...]:
        return tuple(token.id for token in self._bpe.model.tokenize(word[:_LONGEST_WORD]))

    def _code(self, text: str) -> tuple[int, ...]:
        return tuple(piece for word in words(text) for piece in self.pieces(word))
