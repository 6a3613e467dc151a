"""List a folder's source files, less the ignored, hidden and vendored ones."""

import os
import re
import stat
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import islice
from pathlib import Path, PurePath
from typing import Any

from codegloss.languages import language_of

VENDORED_FOLDERS = frozenset({"vendor", "_vendor", "vendored", "third_party", "third-party"})
_TEST_FOLDER = re.compile(r"tests?|specs?|__tests__|__mocks__|e2e")
# As in .gitignore: other people's code, and the output of tools.
FOREIGN = (
    *("node_modules/", "bower_components/", "site-packages/", "venv/", "__pycache__/"),
    *(f"{name}/" for name in (*sorted(VENDORED_FOLDERS), "testdata")),
    *("*.min.js", "*-min.js", "*.bundle.js", "*.pb.go", "*_pb2.py", "*_pb2_grpc.py"),
)
_SKIPPED = (*FOREIGN, "dist/")
_NOT_UTF8 = re.compile("[\udc80-\udcff]")


def holds_tests(path: PurePath) -> bool:
    """Whether a file's name or folders mark it as tests. The path starts at its project's root."""
    language = language_of(path)
    by_name = language and language.facts.test_file.matches(path.name)
    return bool(by_name or any(map(_TEST_FOLDER.fullmatch, path.parts[:-1])))


def source_files(
    folder: Path, depth: int | None, missed: Callable[[Path, str], None]
) -> list[Path]:
    """The files in name order. `missed` hears of each place that may hide more, and why.

    Symlinks are not followed, so a walk cannot loop or leave the folder.
    """
    entries, whole = list_entries(folder, _SKIPPED, max_depth=depth)
    if not whole:
        report_unlisted(folder, entries, missed, language_of)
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
    return frozenset(list_entries(folder, _SKIPPED, max_depth=1)[0])


def list_entries(
    folder: Path, skipped: Iterable[str], limit: int | None = None, **options: Any
) -> tuple[list[Path], bool]:
    """The files and folders that can be listed, and whether none failed. Options are rignore's."""
    import rignore

    overrides = ["!" + pattern for pattern in skipped]
    walk = rignore.walk(folder, require_git=False, overrides=overrides, **options)
    entries: list[Path] = []
    whole = True
    while True:
        try:
            entries.extend(islice(walk, limit and limit - len(entries)))
            return entries, whole
        except (OSError, ValueError):  # the walker can go on, but its error may name no path
            whole = False


def report_unlisted(
    folder: Path,
    entries: list[Path],
    missed: Callable[[Path, str], None],
    is_source: Callable[[Path], object],
) -> None:
    """Tell `missed` what a walk failed to list that is, or may hold, source code."""
    inner = (path for path in entries if os.path.isdir(path) and not os.path.islink(path))
    for place in sorted({folder, *inner}):
        try:
            for path in sorted(path for path in place.iterdir() if _NOT_UTF8.search(str(path))):
                if is_source(path) or any(map(is_source, path.rglob("*"))):
                    missed(path, "skipped, since its path is not UTF-8")
        except OSError as error:
            missed(place, str(error.strerror))
