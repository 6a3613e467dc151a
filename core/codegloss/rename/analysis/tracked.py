"""The files that git tracks. The index is read here, since git may run a repository's programs."""

import os
import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_HASH_SIZES = (20, 32)  # SHA-1 and SHA-256; the index does not say which it has
_STAT_SIZE, _EXTENDED, _LENGTH = 40, 0x4000, 0xFFF


def tracked_files(repository: Path) -> Iterator[str]:
    """Their whole paths. Raises `OSError` or `ValueError` if the index cannot be read."""
    git = repository / ".git"
    if git.is_file():  # a submodule or a linked working tree
        git = repository / os.fsdecode(git.read_bytes()).removeprefix("gitdir:").strip()
    for index in filter(Path.is_file, (git / "index", *git.glob("sharedindex.*"))):
        for name in _names(index.read_bytes()):
            yield os.path.normpath(f"{repository}/{os.fsdecode(name)}")


def _names(index: bytes) -> list[bytes]:
    for hash_size in _HASH_SIZES:
        with suppress(ValueError, IndexError, struct.error):
            return list(_entries(index, hash_size))
    raise ValueError("its format is not known")


def _entries(index: bytes, hash_size: int) -> Iterator[bytes]:
    """As in `man gitformat-index`."""
    signature, version, count = struct.unpack_from(">4sII", index)
    if signature != b"DIRC" or version not in (2, 3, 4):
        raise ValueError
    entry, name = 12, b""
    for _ in range(count):
        (flags,) = struct.unpack_from(">H", index, at := entry + _STAT_SIZE + hash_size)
        at += 4 if flags & _EXTENDED else 2
        dropped = len(name)
        if version == 4:  # a name says how much of the end of the last one it replaces
            dropped = index[at] & 0x7F
            while index[(at := at + 1) - 1] & 0x80 and dropped <= len(name):
                dropped = (dropped + 1) << 7 | index[at] & 0x7F
        end = index.index(b"\0", at)
        name = name[: len(name) - dropped] + index[at:end]
        if min(len(name), _LENGTH) != flags & _LENGTH:
            raise ValueError
        entry = end + 1 if version == 4 else end + 8 - (end - entry) % 8
        yield name
