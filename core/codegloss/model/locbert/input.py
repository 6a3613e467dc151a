"""A function as LOC-BERT reads it: its lines, or the sequence of APIs that it calls."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from tokenizers import BertWordPieceTokenizer

from codegloss.errors import ModelError
from codegloss.model.folder import ModelFolder
from codegloss.model.gloss.input import Ids
from codegloss.syntax.declarations import Function
from codegloss.syntax.source import decode

VOCABULARY_FILE = "vocab.txt"
_MAX_BYTES = 3000  # far more than the 150 tokens that are read


class LineInput(NamedTuple):
    tokens: Ids  # (T,) in BERT's vocabulary, whose padding is 0 too
    segment: Ids  # (T,) 0 and 1 on alternate lines
    position: Ids  # (T,) within the line


def code_of(function: Function) -> str:
    """The function's text without its docstring. Corpora store this form."""
    return decode(function.code(_MAX_BYTES)).encode(errors="replace").decode()


class LineReader:
    """Lower-cases text and splits it into BERT's word pieces."""

    def __init__(self, vocabulary: Path, max_tokens: int, by_line: bool) -> None:
        try:
            self._pieces = BertWordPieceTokenizer(str(vocabulary), lowercase=True)
        except Exception as error:  # the library raises nothing narrower
            raise ModelError(f"{vocabulary}: {error}") from error
        self.max_tokens, self._by_line = max_tokens, by_line

    @classmethod
    def of(cls, folder: ModelFolder) -> Self:
        config = folder.network
        return cls(folder.path / VOCABULARY_FILE, config["max_tokens"], config["lines"])

    def code(self, code: str) -> LineInput:
        return self._input(re.split("[\r\n]", code) if self._by_line else [code])

    def calls(self, names: str) -> LineInput:
        """The whole API sequence is one line."""
        return self._input([names])

    def _input(self, lines: Sequence[str]) -> LineInput:
        rows: list[tuple[int, int, int]] = []
        for number, line in enumerate([line for line in lines if line.strip()] or [""]):
            if (room := self.max_tokens - len(rows)) < 3:
                break
            *opened, separator = self._pieces.encode(line).ids  # [CLS] ... [SEP]
            ids = [*opened[: room - 1], separator]
            rows += [(token, number % 2, position) for position, token in enumerate(ids)]
        return LineInput(*np.array(rows, np.int64).T)
