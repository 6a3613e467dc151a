"""A file's project: its root, its settings and its source files."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from codegloss.errors import SettingsError, SourceError
from codegloss.languages import language_of
from codegloss.settings import Settings, read_toml, user_settings_file

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_FOREIGN = (
    *("node_modules/", "bower_components/", "site-packages/", "venv/", "dist/", "__pycache__/"),
    *("vendor/", "_vendor/", "vendored/", "third_party/", "third-party/", "testdata/"),
    *("*.min.js", "*-min.js", "*.bundle.js", "*.pb.go", "*_pb2.py", "*_pb2_grpc.py"),
)
_GENERATED = re.compile(
    rb"(?im)^\W*(?:.*@generated\b|.*\bgenerated\b.*\bdo not (?:edit|modify)"
    rb"|(?:this (?:file|code) (?:is|was|has been) )?(?:auto(?:matically)?[- ]?)generated\b"
    rb"|(?:code |this (?:file|code) (?:is|was|has been) )generated\b|generated (?:by|from) "
    rb"|.*\bwebpackBootstrap"
    rb"|typeof exports === .object. && typeof module !== .undefined. \? module)"
)
_MINIFIED_LINE_BYTES = 500


@dataclass(frozen=True)
class Project:
    """Nothing outside `root` informs a suggestion or is renamed."""

    root: Path
    settings: Settings

    @classmethod
    def of(
        cls, path: Path, root: Path | None = None, overrides: Mapping[str, Any] | None = None
    ) -> Self:
        """The project of a file or folder; `overrides` are flags or editor settings."""
        root = (root or find_root(path) or Path.cwd()).resolve()
        user = user_settings_file()
        settings = Settings().updated(read_toml(user), str(user))
        for file, table in _project_tables(root):
            settings = settings.updated(table, str(file), trusted=False)
        return cls(root, settings.updated(overrides or {}, "settings"))

    def files(self, folder: Path | None = None, depth: int | None = None) -> Iterator[Path]:
        """Source files in name order, less ignored, hidden, excluded and vendored ones.

        Symlinks are not followed, so a walk cannot loop or leave the folder.
        """
        import rignore

        folder = folder or self.root
        try:
            walk = rignore.walk(
                folder, require_git=False, max_depth=depth, overrides=["!" + p for p in _FOREIGN]
            )
            found = [path for path in walk if language_of(path) and not path.is_symlink()]
        except (OSError, ValueError) as error:
            raise SourceError(f"{folder}: {error}") from error
        return (path for path in sorted(found) if path.is_file() and not self.excludes(path))

    def excludes(self, path: Path) -> bool:
        """Whether the `exclude` setting, whose patterns start at the root, covers a file."""
        if not self.settings.exclude:
            return False
        path = path.resolve()
        patterns = _patterns(self.settings.exclude)
        return path.is_relative_to(self.root) and patterns.match_file(path.relative_to(self.root))


@cache
def _patterns(lines: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(lines)
    except ValueError as error:
        raise SettingsError(f"'exclude': {error}") from error


def find_root(path: Path) -> Path | None:
    """The nearest folder at or above `path` with `.git` or a codegloss setting."""
    path = path.absolute()
    for folder in (path, *path.parents):
        if (folder / ".git").exists() or any(_project_tables(folder)):
            return folder
    return None


def is_machine_written(data: bytes) -> bool:
    """Whether a file is generated or minified, so that nobody would keep an edit to it."""
    if (
        len(data) > 2000
        and len(data) / (data.count(b"\n") + data.count(b"\r") + 1) > _MINIFIED_LINE_BYTES
    ):
        return True
    return bool(_GENERATED.search(data[:1500]))


def _project_tables(folder: Path) -> Iterator[tuple[Path, Mapping[str, Any]]]:
    """A folder's settings, the weaker first."""
    own, shared = folder / "codegloss.toml", folder / "pyproject.toml"
    if own.is_file():
        yield own, read_toml(own)
    # Another tool's broken pyproject.toml is no reason to stop.
    if shared.is_file() and b"codegloss" in shared.read_bytes():
        tools = read_toml(shared).get("tool")
        if isinstance(tools, dict) and "codegloss" in tools:
            if not isinstance(tools["codegloss"], dict):
                raise SettingsError(f"{shared}: tool.codegloss must be a table")
            yield shared, tools["codegloss"]
