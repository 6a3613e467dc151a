"""List and read the files of a folder that could use a function."""

import codecs
import os
import re
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from codegloss.languages import all_languages, language_of
from codegloss.languages.rename_schema import RenameRules
from codegloss.rename.types import Place, RenameRefused
from codegloss.syntax.source import encode
from codegloss.workspace.git import is_repository, tracked_files
from codegloss.workspace.project import compile_patterns
from codegloss.workspace.walk import list_entries, report_unlisted

MAX_FILES = 500_000
# Installed dependencies and bundles are closed worlds: they never call the project by name.
_UNRELATED = (
    *(".git/", ".hg/", ".svn/", ".tox/", ".nox/", ".venv/", "venv/", "site-packages/", ".yarn/"),
    *("node_modules/", "bower_components/", "__pycache__/", "**/vendor/bundle/", ".bundle/"),
    *("*.min.js", "*-min.js", "*.bundle.js"),
)


class Listing:
    """The files under `root` that git tracks or does not ignore, less installed ones."""

    def __init__(self, root: Path, rules: RenameRules, limit: int = MAX_FILES) -> None:
        self.root, self._rules = root, rules
        self.sources: list[Path] = []  # in the language of the rules, or one that can import it
        self.others: list[Path] = []
        self.missed: list[Place] = []  # what cannot be listed, and may hold source code
        self._repositories = [*filter(is_repository, (root, *root.parents))][:1]
        self._suffixes = suffixes_of(rules)
        unrelated = (*_UNRELATED, *rules.unrelated)
        entries, whole = list_entries(
            root,
            unrelated,
            limit + 1,
            ignore_hidden=False,
            read_ignore_files=False,
            read_parents_ignores=False,
        )
        if len(entries) > limit:
            raise RenameRefused(f"{root} has more files than the limit of {limit:,}")
        if not whole:
            report_unlisted(root, entries, self._miss, self._is_source)
        for path in entries:
            self._add(path)
        for path in self._ignored_yet_tracked(entries, unrelated):
            self._add(path)

    def _add(self, path: Path) -> None:
        try:
            mode = path.lstat().st_mode
        except OSError as error:
            if self._is_source(path) and not isinstance(error, FileNotFoundError):
                self._miss(path, str(error.strerror))
            return
        if stat.S_ISDIR(mode) and path != self.root and is_repository(path):
            self._repositories.append(path)
        leads_out = stat.S_ISLNK(mode) and not _real(path).is_relative_to(self.root)
        if stat.S_ISREG(mode) or (leads_out and os.path.isfile(path)):
            (self.sources if self._is_source(path) else self.others).append(path)

    def _ignored_yet_tracked(self, seen: list[Path], unrelated: tuple[str, ...]) -> Iterator[Path]:
        names: set[str] = set()
        for repository in self._repositories:
            try:
                names.update(tracked_files(repository))
            except OSError as error:
                self._miss(repository / ".git", f"its index cannot be read: {error}")
        inside = str(self.root).rstrip(os.sep) + os.sep
        for name in sorted(names.difference(map(str, seen))):
            if not name.startswith(inside) or not os.path.isfile(name):
                continue
            is_wanted = not compile_patterns(unrelated).match_file(name.removeprefix(inside))
            if is_wanted and _real((path := Path(name)).parent) == path.parent:
                yield path

    def _is_source(self, path: Path) -> bool:
        if path.name.lower().endswith(self._suffixes):
            return True
        if self._rules.interpreter and "." not in path.name and os.path.isfile(path):
            with suppress(OSError), path.open("rb") as file:
                if (line := file.readline(200)).removeprefix(codecs.BOM_UTF8).startswith(b"#!"):
                    return encode(self._rules.interpreter) in line
        return bool(re.fullmatch(self._rules.script_names, path.name))

    def _miss(self, path: Path, why: str) -> None:
        self.missed.append(Place(Path(os.path.relpath(path, self.root)), 1, why))


def suffixes_of(rules: RenameRules) -> tuple[str, ...]:
    kin = (each for each in all_languages() if each.name in rules.kin)
    return tuple(suffix for each in kin for suffix in each.extensions)


def read(root: Path, path: Path) -> bytes:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise unreadable([Place(path.relative_to(root), 1, str(error.strerror))]) from error
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return encode(data.decode("utf-16", "replace"))
    return data.removeprefix(codecs.BOM_UTF8) if language_of(path) else data


def unreadable(places: Sequence[Place]) -> RenameRefused:
    return RenameRefused("a part of the project cannot be read", places)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
