"""List a folder's source files, less the ignored, hidden and vendored ones."""

import os
import re
import stat
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path

from codegloss.languages import language_of

# As in .gitignore: other people's code, and the output of tools.
FOREIGN = (
    *("node_modules/", "bower_components/", "site-packages/", "venv/", "__pycache__/"),
    *("vendor/", "_vendor/", "vendored/", "third_party/", "third-party/", "testdata/"),
    *("*.min.js", "*-min.js", "*.bundle.js", "*.pb.go", "*_pb2.py", "*_pb2_grpc.py"),
)
_SKIPPED = ["!" + pattern for pattern in (*FOREIGN, "dist/")]
_NOT_UTF8 = re.compile("[\udc80-\udcff]")


def source_files(
    folder: Path, depth: int | None, missed: Callable[[Path, str], None]
) -> list[Path]:
    """The files in name order. `missed` hears of each place that may hide more, and why.

    Symlinks are not followed, so a walk cannot loop or leave the folder.
    """
    entries, whole = _entries(folder, depth)
    if not whole:
        inner = (path for path in entries if os.path.isdir(path) and not os.path.islink(path))
        for place in sorted({folder, *inner}):
            for path, why in _unlisted(place):
                missed(path, why)
    found = []
    for path in filter(language_of, entries):
        try:
            if stat.S_ISREG(path.lstat().st_mode):
                found.append(path)
        except OSError as error:
            missed(path, str(error.strerror))
    return sorted(found)


def reaches(folder: Path, path: Path) -> bool:
    """Whether a walk of `folder` comes to `path`. Lists only the folders on the way there."""
    if not path.is_relative_to(folder):
        return False
    for name in path.relative_to(folder).parts:
        if folder / name not in _children(folder, folder.stat().st_mtime_ns):
            return False
        folder /= name
    return True


@lru_cache(64)
def _children(folder: Path, _changed_at: int) -> frozenset[Path]:
    return frozenset(_entries(folder, depth=1)[0])


def _entries(folder: Path, depth: int | None) -> tuple[list[Path], bool]:
    """The files and folders that can be listed, and whether those are all."""
    import rignore

    walk = rignore.walk(folder, require_git=False, max_depth=depth, overrides=_SKIPPED)
    entries: list[Path] = []
    whole = True
    while True:
        try:
            entries.extend(walk)
            return entries, whole
        except (OSError, ValueError):  # the walker can go on, but its error may name no path
            whole = False


def _unlisted(folder: Path) -> Iterator[tuple[Path, str]]:
    """What the walker misses in one folder that is, or may hold, source code."""
    try:
        odd = sorted(path for path in folder.iterdir() if _NOT_UTF8.search(str(path)))
        for path in odd:
            if language_of(path) or any(map(language_of, path.rglob("*"))):
                yield path, "skipped, since its path is not UTF-8"
    except OSError as error:
        yield folder, str(error.strerror)
