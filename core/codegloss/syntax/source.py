"""A text with its syntax tree. Offsets everywhere in codegloss are bytes into `Source.data`."""

import re
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, wraps
from pathlib import Path
from typing import Any, Self, TypeVar

from tree_sitter import Node, Parser, Tree

from codegloss.errors import SourceError
from codegloss.languages import Language, language_named

MAX_BYTES = 8 << 20
MAX_DEPTH = 1000
PARSE_SECONDS = 2  # and as many again for each megabyte
_CHUNK_BYTES = 1 << 16
_PASTE_BYTES = 2000

_LONE_CR = re.compile(rb"\r(?!\n)")
_LINE_END = re.compile(rb"\r\n?|\n")
T = TypeVar("T")


def encode(text: str) -> bytes:
    """UTF-8, in which the stray bytes of a legacy encoding pass through unchanged."""
    return text.encode("utf-8", "surrogateescape")


def decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def text_of(node: Node | None) -> str:
    return decode(node.text or b"") if node else ""


@dataclass(frozen=True, order=True)
class Edit:
    """Put `text` in place of the bytes from `start` up to `end`."""

    start: int
    end: int
    text: str


def apply_edits(data: bytes, edits: Iterable[Edit]) -> bytes:
    """Apply edits that all refer to `data` and do not overlap."""
    parts, done = [], 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        if edit.start < done:
            raise ValueError(f"edits overlap at byte {edit.start}")
        parts += [data[done : edit.start], encode(edit.text)]
        done = edit.end
    return b"".join([*parts, data[done:]])


@dataclass(frozen=True, eq=False)
class Source:
    """An immutable snapshot, safe to hand to another thread.

    `data` is UTF-8 without a byte order mark, with the line endings that the user saved. Rows in
    the tree end at LF, CRLF or a lone CR, as in editors.
    """

    data: bytes = field(repr=False)
    language: Language
    tree: Tree = field(repr=False)
    path: Path | None = None
    memo: dict[object, Any] = field(default_factory=dict, repr=False, init=False)

    @classmethod
    def parse(cls, text: str | bytes, language: Language | str, path: Path | None = None) -> Self:
        where = path or "the text"
        try:
            data = encode(text) if isinstance(text, str) else text
        except UnicodeError as error:
            raise SourceError(f"{where}: holds half of a surrogate pair") from error
        if isinstance(language, str):
            language = language_named(language)
        tree = _parse(data, language, path)
        if _is_too_deep(tree.root_node):
            raise SourceError(f"{where}: nested deeper than the limit of {MAX_DEPTH:,} levels")
        return cls(data, language, tree, path)

    def edited(self, edit: Edit) -> "Source":
        """The snapshot after one edit, reparsed incrementally."""
        data = apply_edits(self.data, [edit])
        if len(edit.text) > _PASTE_BYTES:  # only a whole parse keeps to the limits
            return Source.parse(data, self.language, self.path)
        # One byte more on the left: the edit may join or split a CRLF.
        start, new_end = max(edit.start - 1, 0), edit.end + len(data) - len(self.data)
        tree = self.tree.copy()
        tree.edit(
            start_byte=start,
            old_end_byte=edit.end,
            new_end_byte=new_end,
            start_point=_point(self.data, start),
            old_end_point=_point(self.data, edit.end),
            new_end_point=_point(data, new_end),
        )
        return Source(data, self.language, _parse(data, self.language, self.path, tree), self.path)

    def first_error_line(self) -> int | None:
        node = self.tree.root_node
        if not node.has_error:
            return None
        while inner := next((child for child in node.children if child.has_error), None):
            node = inner
        return node.start_point.row + 1

    @cached_property
    def newline(self) -> str:
        """The line ending of the first line."""
        found = _LINE_END.search(self.data)
        return found[0].decode() if found else "\n"


def per_source(compute: Callable[[Source], T]) -> Callable[[Source], T]:
    """Cache a result for as long as its snapshot lives."""

    @wraps(compute)
    def cached(source: Source) -> T:
        if compute not in source.memo:
            source.memo[compute] = compute(source)
        result: T = source.memo[compute]
        return result

    return cached


def _rows_at_lf(data: bytes) -> bytes:
    return _LONE_CR.sub(b"\n", data) if b"\r" in data else data


def _point(data: bytes, offset: int) -> tuple[int, int]:
    data = _rows_at_lf(data)
    return data.count(b"\n", 0, offset), offset - data.rfind(b"\n", 0, offset) - 1


def _is_too_deep(root: Node) -> bool:
    level = [root]
    for room in range(MAX_DEPTH, 0, -1):
        # Few subtrees have enough nodes to fill the room that is left.
        level = [c for node in level for c in node.children if c.descendant_count >= room]
        if not level:
            return False
    return True


def _parse(data: bytes, language: Language, path: Path | None, old: Tree | None = None) -> Tree:
    where = path or "the text"
    if len(data) > MAX_BYTES:
        raise SourceError(f"{where}: larger than the limit of {MAX_BYTES >> 20} MiB")
    parser, data = Parser(language.grammar), _rows_at_lf(data)
    if old:
        return parser.parse(data, old)
    # Recovery from thousands of errors takes quadratic time, and only a parse that is fed by a
    # callback can be stopped. The second parse reuses that tree, and gives its nodes their text.
    deadline = time.thread_time() + PARSE_SECONDS * (1 + len(data) / 1e6)
    try:
        tree = parser.parse(
            lambda at, _: data[at : at + _CHUNK_BYTES],
            progress_callback=lambda *_: time.thread_time() > deadline,
        )
    except ValueError as error:
        raise SourceError(f"{where}: too many syntax errors to be {language.name}") from error
    return parser.parse(data, tree)
