"""Read published data sets, which hold single functions with their descriptions."""

import gzip
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from codegloss.errors import SourceError
from codegloss.languages import language_named, language_of
from codegloss_train.corpus.licences import UNKNOWN
from codegloss_train.corpus.packages import UNREADABLE, Document, lot

HELD_OUT_PACKAGES = 0.05  # for each of `dev` and `test`

# What a code file's name has, and what its summary file has in that place.
_PARALLEL = {
    "code.original": "javadoc.original",
    ".token.code": ".token.nl",
    "declbodies": "descriptions",
    ".code": ".comment",
}
_SPLIT_WORD = re.compile(r"(?<![a-z])(?:train|dev|valid|test)(?![a-z])")
_LINE_NUMBER = re.compile(r"^\d+\t")
_JAVA_PIECE = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|for ?\([^;:]*;[^;]*;|[;{}]""")


@dataclass
class DataSet:
    path: Path
    split: str | None = None  # None: as published
    licence: str = UNKNOWN
    version: str = ""

    @property
    def name(self) -> str:
        return f"{self.path.resolve().parent.name}/{self.path.name}"

    def documents(self, split: str, skipped: Counter[str]) -> Iterator[Document]:
        if self.split not in (None, split):
            return
        try:
            if summaries := summary_file_of(self.path):
                yield from self._parallel(summaries, split)
            else:
                yield from self._json_lines(split, skipped)
        except UNREADABLE as error:
            raise SourceError(f"{self.path}: {error}") from error

    def _json_lines(self, split: str, skipped: Counter[str]) -> Iterator[Document]:
        """CodeSearchNet. A row's repository is its package."""
        for line in filter(str.strip, _lines(self.path)):
            try:
                row = json.loads(line)
                package, path = str(row.get("repo", self.name)), str(row.get("path", ""))
                code = (row.get("code") or row["original_string"]).encode(errors="replace")
                if not language_of(Path(path)):
                    path += "_" + language_named(row["language"]).extensions[0]
                document = Document(package, path, code, str(row.get("docstring") or ""))
                published = _split_in(str(row.get("partition", ""))) or self._named_split()
            except (ValueError, KeyError, AttributeError, RecursionError, SourceError):
                if split == (self.split or "train"):
                    skipped["rows: not a function in a language that we read"] += 1
                continue
            if split == (self.split or published or _split_by_lot(package)):
                yield document

    def _parallel(self, summaries: Path, split: str) -> Iterator[Document]:
        """The Java and Python sets that LOC-BERT used. They do not name packages."""
        if split != (self.split or self._named_split() or "train"):
            return
        codes, descriptions = list(_lines(self.path)), list(_lines(summaries))
        if len(codes) != len(descriptions):
            raise SourceError(
                f"{self.path} has {len(codes)} lines, but {summaries.name} has {len(descriptions)}"
            )
        for code, description in zip(codes, descriptions, strict=True):
            code, description = (_LINE_NUMBER.sub("", text).strip() for text in (code, description))
            if " DCNL " in code or code.startswith("def "):
                path, code = "_.py", _with_python_lines(code)
                description = _with_python_lines(description.strip("'"))
            else:
                path, code = "_.java", _JAVA_PIECE.sub(_with_java_line_end, code)
            yield Document(self.name, path, code.encode(), description)

    def _named_split(self) -> str | None:
        return _split_in(self.path.name) or _split_in(self.path.resolve().parent.name, whole=True)


def is_data_set(path: Path) -> bool:
    return path.name.endswith((".jsonl", ".jsonl.gz")) or summary_file_of(path) is not None


def summary_file_of(path: Path) -> Path | None:
    names = (path.name.replace(a, b) for a, b in _PARALLEL.items() if a in path.name)
    return next((file for file in map(path.with_name, names) if file.is_file()), None)


def _lines(path: Path) -> Iterator[str]:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
        yield from (line.decode("utf-8-sig", "replace") for line in file)


def _split_in(text: str, whole: bool = False) -> str | None:
    found = _SPLIT_WORD.fullmatch(text) if whole else _SPLIT_WORD.search(text)
    return found[0].replace("valid", "dev") if found else None


def _split_by_lot(package: str) -> str:
    return ("dev", "test", "train")[min(int(lot(package) / HELD_OUT_PACKAGES), 2)]


def _with_python_lines(text: str) -> str:
    return re.sub(r" ?DCNL ?", "\n", re.sub(r" ?DCSP ?", "\t", text))


def _with_java_line_end(piece: re.Match[str]) -> str:
    """The Java set has each method on one line: break it where people do."""
    return piece[0] + "\n" * (len(piece[0]) == 1)
