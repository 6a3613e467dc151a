"""Open documents, and the only place where LSP positions and byte offsets meet.

pygls's own documents end lines at form feeds and U+2028, which LSP does not, so they are not used.
"""

import re
import time
from bisect import bisect_right
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Self

from lsprotocol import types as lsp
from pygls.uris import to_fs_path

from codegloss.languages import Language, all_languages, language_of
from codegloss.names.suggest import Advice
from codegloss.syntax.source import MAX_BYTES, Edit, Source, apply_edits, decode, encode

# Each position encoding's codec, and the bytes in one of its units.
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_MOST_REPARSES = 4  # after more changes at once, as from a formatter, a fresh parse is quicker
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(eq=False)
class Document:
    """One version of a text. A change gives a new document, so a worker can keep the old one."""

    uri: str
    version: int | None  # None for a file that is not open
    language: Language
    data: bytes
    encoding: str  # of positions
    used_at: float = 0.0
    advice: dict[Hashable, Advice] = field(default_factory=dict, init=False)
    _fresh: Source | None = field(default=None, init=False)
    _incremental: Source | None = field(default=None, init=False)

    @classmethod
    def open(cls, item: lsp.TextDocumentItem, encoding: str) -> Self | None:
        """The extension gives the language, as on the command line; failing that, the editor."""
        path = path_of(item.uri)
        named = (one for one in all_languages() if item.language_id in one.editor_ids)
        if language := (path and language_of(path)) or next(named, None):
            return cls(item.uri, item.version, language, encode(_well_formed(item.text)), encoding)
        return None

    @cached_property
    def path(self) -> Path | None:
        return path_of(self.uri)

    @property
    def source(self) -> Source:
        """The text with whichever tree is at hand. Good enough to decide what to offer."""
        self.used_at = time.monotonic()
        return self._fresh or self._incremental or self.settled()

    def settled(self) -> Source:
        """The source as a fresh parse gives it. Names and edits are worked out from this.

        An incremental parse is quick enough for each keystroke, but not always the same: after an
        edit above it, tree-sitter can reuse Java's `Type.class` as a field access.
        """
        source = self._fresh or Source.parse(self.data, self.language, self.path)
        self._fresh, self._incremental = source, None
        return source

    def forget_tree(self) -> None:
        """A tree is some 25 times the size of its text, and quickly made again."""
        self._fresh = self._incremental = None

    def changed(self, changes: Sequence[lsp.TextDocumentContentChangeEvent], version: int) -> Self:
        document = self
        for change in changes:
            start, end = 0, len(document.data)
            if isinstance(change, lsp.TextDocumentContentChangePartial):
                start, end = sorted(map(document.offset, (change.range.start, change.range.end)))
            edit = Edit(start, end, _well_formed(change.text))
            document = document.edited(edit, reparse=len(changes) <= _MOST_REPARSES)
        document.version = version
        return document

    def edited(self, edit: Edit, reparse: bool = True) -> Self:
        document = replace(self, data=apply_edits(self.data, [edit]))
        source = self._fresh or self._incremental
        if source and reparse and len(document.data) <= MAX_BYTES:
            document._incremental = source.edited(edit)
        return document

    def offset(self, position: lsp.Position) -> int:
        """A position past a line's end is its end; one inside a character is its start."""
        data, starts = self.data, self._line_starts
        if position.line + 1 >= len(starts):
            return len(data)
        start = starts[position.line]
        line = data[start : starts[position.line + 1]].rstrip(b"\r\n")
        codec, unit = _CODECS[self.encoding]
        before = line.decode().encode(codec)[: position.character * unit].decode(codec, "ignore")
        return start + len(before.encode())

    def position(self, offset: int) -> lsp.Position:
        line = bisect_right(self._line_starts, offset) - 1
        before = decode(self.data[self._line_starts[line] : offset])
        codec, unit = _CODECS[self.encoding]
        return lsp.Position(line, len(before.encode(codec, "replace")) // unit)

    def range(self, start: int, end: int) -> lsp.Range:
        return lsp.Range(self.position(start), self.position(end))

    def text_edit(self, edit: Edit) -> lsp.TextEdit:
        return lsp.TextEdit(self.range(edit.start, edit.end), edit.text)

    def indentation(self, offset: int) -> str:
        before = self.data[self._line_starts[self.position(offset).line] : offset]
        return decode(before.removesuffix(before.lstrip(b" \t")))

    @cached_property
    def _line_starts(self) -> list[int]:
        """Where each line starts, then one past the end of the text."""
        # The extra byte makes an empty last line count. Bytes split only at CR, LF and CRLF.
        lines = (self.data + b".").splitlines(keepends=True)
        return list(accumulate(map(len, lines), initial=0))


def path_of(uri: str) -> Path | None:
    path = to_fs_path(uri)
    return Path(path) if path else None


def _well_formed(text: str) -> str:
    """JSON can carry half a surrogate pair. U+FFFD has its width in every encoding."""
    return _SURROGATE.sub("\ufffd", text)
