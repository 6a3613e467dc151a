"""The part of a project that informs a suggestion: the files beside the function's own."""

from bisect import bisect
from collections.abc import Iterable
from functools import cached_property, lru_cache
from pathlib import Path

from codegloss.errors import SourceError
from codegloss.syntax.source import Source
from codegloss.syntax.vocabulary import Vocabulary, declares_type
from codegloss.workspace.project import Project
from codegloss.workspace.survey import parsed

_MOST_FILES, _LARGEST_BYTES = 16, 200_000


class NearbyFile:
    """Parsed only when its bytes show that it matters."""

    def __init__(self, path: Path) -> None:
        self.path, self.data = path, path.read_bytes()

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.data)

    def may_declare_type(self, names: Iterable[str]) -> bool:
        return any(declares_type(name, self.data) for name in names)

    def parse(self) -> Source | None:
        return parsed(self.path)


def nearby_files(source: Source, project: Project | None) -> list[NearbyFile]:
    """Up to 16 files of the same language and folder, the nearest by name."""
    if not project or not source.path:
        return []
    if (key := (nearby_files, project)) not in source.memo:
        source.memo[key] = _find(source.path.resolve(), project)
    found: list[NearbyFile] = source.memo[key]
    return found


def _find(own: Path, project: Project) -> list[NearbyFile]:
    if not own.is_relative_to(project.root):
        return []
    try:
        listed = _listing(project, own.parent, own.parent.stat().st_mtime_ns)
        paths = [path for path in listed if path.suffix == own.suffix and path != own]
        first = max(min(bisect(paths, own) - _MOST_FILES // 2, len(paths) - _MOST_FILES), 0)
        chosen = [(path, path.stat()) for path in paths[first : first + _MOST_FILES]]
        return [_read(p, s.st_mtime_ns) for p, s in chosen if s.st_size <= _LARGEST_BYTES]
    except (OSError, SourceError):  # the function's own file is enough to go on
        return []


@lru_cache(8)
def _listing(project: Project, folder: Path, _changed_at: int) -> list[Path]:
    return list(project.files(folder, depth=1))


@lru_cache(2 * _MOST_FILES)
def _read(path: Path, _changed_at: int) -> NearbyFile:
    return NearbyFile(path)
