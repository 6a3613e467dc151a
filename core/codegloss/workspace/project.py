"""A file's project: its root, its settings and its source files."""

import os
import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from codegloss.errors import SettingsError, SourceError, blaming
from codegloss.languages import language_of
from codegloss.workspace.git import is_repository
from codegloss.workspace.settings import Settings, read_toml, user_settings_file
from codegloss.workspace.walk import reaches, source_files

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


@dataclass(frozen=True)
class Project:
    """Nothing outside `root` informs a suggestion or is renamed."""

    root: Path
    settings: Settings = field(hash=False)  # a project is the key of caches that each function asks

    @classmethod
    def of(
        cls, path: Path, root: Path | None = None, overrides: Mapping[str, Any] | None = None
    ) -> Self:
        """The project of a file or folder; `overrides` are flags or editor settings."""
        root = (root or find_root(path) or current_folder()).resolve()
        user = user_settings_file()
        settings = Settings().updated(read_toml(user), user)
        for file, table in _project_tables(root):
            settings = settings.updated(table, file, trusted=False)
        return cls(root, settings.updated(overrides or {}, "settings"))

    def files(
        self,
        folder: Path | None = None,
        depth: int | None = None,
        report: Callable[[SourceError], None] = lambda _: None,
    ) -> Iterator[Path]:
        """Source files in name order, less ignored, hidden, excluded and vendored ones.

        What cannot be listed is left out, and told to `report`.
        """

        def missed(path: Path, why: str) -> None:
            if not self.excludes(path, os.path.isdir(path)):
                report(SourceError(f"{path}: {why}"))

        found = source_files(folder or self.root, depth, missed)
        return (path for path in found if not self.excludes(path))

    def skips(self, path: Path) -> bool:
        """Whether `files()` leaves out this file, found without walking the project."""
        with blaming(path):
            real = Path(os.path.realpath(path))
            return not (language_of(real) and reaches(self.root, real)) or self.excludes(real)

    def excludes(self, path: Path, is_folder: bool = False) -> bool:
        """Whether the `exclude` setting, whose patterns start at the root, covers a path."""
        if not self.settings.exclude:
            return False
        path, patterns = Path(os.path.realpath(path)), compile_patterns(self.settings.exclude)
        return path.is_relative_to(self.root) and patterns.match_file(
            path.relative_to(self.root).as_posix() + "/" * is_folder
        )


@cache
def compile_patterns(lines: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    try:
        # `re` warns of sets such as `[[a]`, which a later Python may read otherwise.
        with warnings.catch_warnings(action="ignore", category=FutureWarning):
            return GitIgnoreSpec.from_lines(lines)
    except (ValueError, re.error) as error:
        raise SettingsError(f"'exclude': {error}") from error


def current_folder() -> Path:
    with blaming("the current folder"):
        return Path.cwd()


def find_root(path: Path) -> Path | None:
    """The nearest folder at or above `path` with `.git` or a codegloss setting."""
    path = path if path.is_absolute() else current_folder() / path
    if ".." in path.parts:
        path = Path(os.path.realpath(path))
    return next(filter(is_root, (path, *path.parents)), None)


def is_root(folder: Path) -> bool:
    return is_repository(folder) or any(_project_tables(folder))


def _project_tables(folder: Path) -> Iterator[tuple[Path, Mapping[str, Any]]]:
    """A folder's settings, the weaker first."""
    own, shared = folder / "codegloss.toml", folder / "pyproject.toml"
    if os.path.isfile(own):
        yield own, read_toml(own)
    with blaming(shared, SettingsError):
        # Another tool's broken pyproject.toml is no reason to stop.
        if not os.path.isfile(shared) or b"codegloss" not in shared.read_bytes():
            return
    tools = read_toml(shared).get("tool")
    if isinstance(tools, dict) and "codegloss" in tools:
        if not isinstance(tools["codegloss"], dict):
            raise SettingsError(f"{shared}: tool.codegloss must be a table")
        yield shared, tools["codegloss"]
