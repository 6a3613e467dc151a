"""Read source files, and replace them atomically in the encoding that they came in."""

import codecs
import io
import os
import shutil
import stat
import sys
import tempfile
import tokenize
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from codegloss.errors import SourceError, blaming
from codegloss.languages import language_of
from codegloss.syntax.conflicts import refuse_conflict
from codegloss.syntax.source import MAX_BYTES, Edit, Source, apply_edits, decode, encode


@dataclass(frozen=True)
class SourceFile:
    """A source with the bytes that were on disk when it was read."""

    path: Path
    source: Source
    saved: bytes = field(repr=False)
    encoding: str

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls.of(path, _read_bytes(path))

    @classmethod
    def of(cls, path: Path, saved: bytes) -> Self:
        language = language_of(path)
        if language is None:
            raise SourceError(f"{path}: not a language that codegloss reads")
        if saved.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise SourceError(f"{path}: saved as UTF-16 or UTF-32; save it as UTF-8")
        if b"\0" in saved[:8000]:
            raise SourceError(f"{path}: a binary file")
        encoding = "utf-8-sig" if saved.startswith(codecs.BOM_UTF8) else "utf-8"
        try:
            if language.rules.coding_line:
                encoding, _ = tokenize.detect_encoding(io.BytesIO(saved).readline)
            data = encode(saved.decode(encoding, "surrogateescape"))
        except (SyntaxError, LookupError, UnicodeError) as error:
            raise SourceError(f"{path}: {error}") from error
        source = Source.parse(data, language, path)
        refuse_conflict(source)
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
    with blaming(path):
        target = Path(os.path.realpath(path))  # so that a symlink stays one
        status = target.stat()
        if not (status.st_mode & stat.S_IWUSR and os.access(target, os.W_OK)):
            raise SourceError(f"{path}: read-only")
        handle, name = tempfile.mkstemp(prefix=".codegloss-", suffix=".tmp", dir=target.parent)
        temporary = Path(name)
        try:
            with os.fdopen(handle, "wb") as file:
                _copy_attributes(target, status, temporary)
                file.write(new)
                file.flush()
                os.fsync(handle)
            if target.read_bytes() != old:
                raise SourceError(f"{path}: changed while codegloss was working, so left alone")
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)


def _copy_attributes(original: Path, status: os.stat_result, copy: Path) -> None:
    """Owner, group, mode and extended attributes, as far as this user may set them."""
    if sys.platform != "win32":
        for owner in (status.st_uid, -1):  # only root may give a file away
            with suppress(OSError):
                os.chown(copy, owner, status.st_gid)
                break
    with suppress(OSError):
        shutil.copystat(original, copy)
    mode, made = stat.S_IMODE(status.st_mode), copy.stat()
    if made.st_uid != status.st_uid:
        mode &= ~stat.S_ISUID
    if made.st_gid != status.st_gid:  # the new group may do only what everybody could
        mode &= ~(stat.S_ISGID | stat.S_IRWXG) | (mode & stat.S_IRWXO) << 3
    copy.chmod(mode)


def _read_bytes(path: Path) -> bytes:
    with blaming(path):
        try:
            status = path.stat()
        except ValueError as error:
            raise SourceError(f"{str(path)!r}: not a file name") from error
        if not stat.S_ISREG(status.st_mode):
            raise SourceError(f"{path}: not a regular file")
        if status.st_size > MAX_BYTES:
            raise SourceError(f"{path}: larger than the limit of {MAX_BYTES >> 20} MiB")
        return path.read_bytes()
