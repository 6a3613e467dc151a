"""Open documents, and the only place where LSP positions and byte offsets meet.

pygls's own documents end lines at form feeds and U+2028, which LSP does not, so they are not used.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Self

from lsprotocol import types as lsp
from pygls.uris import to_fs_path

from codegloss.languages import Language, all_languages, language_of
from codegloss.source import Edit, Source, decode

# Each position encoding's codec, and the bytes in one of its units.
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(eq=False)
class Document:
    """One version of a text. A change gives a new document, so a worker can keep the old one."""

    uri: str
    version: int | None  # None for a file that is not open
    source: Source
    encoding: str
    incremental: bool = False  # whether `source` was parsed with the help of an older tree

    @classmethod
    def open(cls, item: lsp.TextDocumentItem, language: Language, encoding: str) -> Self:
        source = Source.parse(_well_formed(item.text), language, path_of(item.uri))
        return cls(item.uri, item.version, source, encoding)

    def changed(self, change: lsp.TextDocumentContentChangeEvent) -> Self:
        if isinstance(change, lsp.TextDocumentContentChangePartial):
            start, end = sorted(map(self.offset, (change.range.start, change.range.end)))
        else:
            start, end = 0, len(self.source.data)
        source = self.source.edited(Edit(start, end, _well_formed(change.text)))
        return replace(self, source=source, incremental=True)

    def settled(self) -> Source:
        """The source as a fresh parse gives it. Every name and edit is worked out from this.

        An incremental parse is quick enough for each keystroke, but not always the same: after an
        edit above it, tree-sitter can reuse Java's `Type.class` as a field access.
        """
        if self.incremental:
            self.source = Source.parse(self.source.data, self.source.language, self.source.path)
            self.incremental = False
        return self.source

    def offset(self, position: lsp.Position) -> int:
        """A position past a line's end is its end; one inside a character is its start."""
        data, starts = self.source.data, self._line_starts
        if position.line + 1 >= len(starts):
            return len(data)
        start = starts[position.line]
        line = data[start : starts[position.line + 1]].rstrip(b"\r\n")
        codec, unit = _CODECS[self.encoding]
        before = line.decode().encode(codec)[: position.character * unit].decode(codec, "ignore")
        return start + len(before.encode())

    def position(self, offset: int) -> lsp.Position:
        line = bisect_right(self._line_starts, offset) - 1
        before = decode(self.source.data[self._line_starts[line] : offset])
        codec, unit = _CODECS[self.encoding]
        return lsp.Position(line, len(before.encode(codec, "replace")) // unit)

    def range(self, start: int, end: int) -> lsp.Range:
        return lsp.Range(self.position(start), self.position(end))

    def text_edit(self, edit: Edit) -> lsp.TextEdit:
        return lsp.TextEdit(self.range(edit.start, edit.end), edit.text)

    def indentation(self, offset: int) -> str:
        before = self.source.data[self._line_starts[self.position(offset).line] : offset]
        return decode(before.removesuffix(before.lstrip(b" \t")))

    @cached_property
    def _line_starts(self) -> list[int]:
        """Where each line starts, then one past the end of the text."""
        # The extra byte makes an empty last line count. Bytes split only at CR, LF and CRLF.
        lines = (self.source.data + b".").splitlines(keepends=True)
        return list(accumulate(map(len, lines), initial=0))


def language_for(item: lsp.TextDocumentItem) -> Language | None:
    """By the file's extension, as on the command line; else by the editor's word."""
    path = path_of(item.uri)
    named = (language for language in all_languages() if item.language_id in language.editor_ids)
    return (path and language_of(path)) or next(named, None)


def path_of(uri: str) -> Path | None:
    path = to_fs_path(uri)
    return Path(path) if path else None


def _well_formed(text: str) -> str:
    """JSON can carry half a surrogate pair. U+FFFD has its width in every encoding."""
    return _SURROGATE.sub("\ufffd", text)
