"""Read source files, and replace them atomically in the encoding that they came in."""

import codecs
import io
import os
import re
import shutil
import stat
import tempfile
import tokenize
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from codegloss.errors import SourceError
from codegloss.languages import language_of
from codegloss.source import MAX_BYTES, Edit, Source, apply_edits, decode, encode

_CONFLICT = re.compile(rb"^<{7} ", re.MULTILINE)


@dataclass(frozen=True)
class SourceFile:
    """A source with the bytes that were on disk when it was read."""

    path: Path
    source: Source
    saved: bytes = field(repr=False)
    encoding: str

    @classmethod
    def read(cls, path: Path) -> Self:
        language = language_of(path)
        saved = _read_bytes(path)
        if language is None:
            raise SourceError(f"{path}: not a language that codegloss reads")
        if saved.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise SourceError(f"{path}: saved as UTF-16 or UTF-32; save it as UTF-8")
        if b"\0" in saved[:8000]:
            raise SourceError(f"{path}: a binary file")
        encoding = "utf-8-sig" if saved.startswith(codecs.BOM_UTF8) else "utf-8"
        try:
            if language.table().get("coding_line"):
                encoding, _ = tokenize.detect_encoding(io.BytesIO(saved).readline)
            data = encode(saved.decode(encoding, "surrogateescape"))
        except (SyntaxError, LookupError, UnicodeError) as error:
            raise SourceError(f"{path}: {error}") from error
        source = Source.parse(data, language, path)
        if source.tree.root_node.has_error and b"\n>>>>>>> " in data and _CONFLICT.search(data):
            raise SourceError(f"{path}: has merge conflict markers")
        return cls(path, source, saved, encoding)

    def bytes_after(self, edits: Iterable[Edit]) -> bytes:
        """What the file would hold after the edits."""
        try:
            if self._encoded(self.source.data) != self.saved:
                raise SourceError(f"{self.path}: {self.encoding} does not give back its bytes")
            return self._encoded(apply_edits(self.source.data, edits))
        except UnicodeError as error:
            raise SourceError(
                f"{self.path}: the change cannot be saved as {self.encoding}"
            ) from error

    def _encoded(self, data: bytes) -> bytes:
        return decode(data).encode(self.encoding, "surrogateescape")


def replace_file(path: Path, old: bytes, new: bytes) -> None:
    """Put `new` in a file that still holds `old`. A crash leaves one or the other, whole."""
    with _naming(path):
        target = path.resolve()  # so that a symlink stays one
        status = target.stat()
        if not (status.st_mode & stat.S_IWUSR and os.access(target, os.W_OK)):
            raise SourceError(f"{path}: read-only")
        handle, name = tempfile.mkstemp(prefix=".codegloss-", suffix=".tmp", dir=target.parent)
        temporary = Path(name)
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(new)
                file.flush()
                os.fsync(handle)
                made = os.fstat(handle)
            if (made.st_uid, made.st_gid) != (status.st_uid, status.st_gid):
                shutil.chown(temporary, status.st_uid, status.st_gid)
            shutil.copymode(target, temporary)
            if target.read_bytes() != old:
                raise SourceError(f"{path}: changed while codegloss was working, so left alone")
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)


def _read_bytes(path: Path) -> bytes:
    with _naming(path):
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise SourceError(f"{path}: not a regular file")
        if status.st_size > MAX_BYTES:
            raise SourceError(f"{path}: larger than the limit of {MAX_BYTES >> 20} MiB")
        return path.read_bytes()


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SourceError(f"{path}: {error.strerror}") from error
