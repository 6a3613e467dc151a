"""Search all of a project's files as bytes, for the few that matter to a comment."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from codegloss.errors import SourceError
from codegloss.languages import Language, language_of
from codegloss.syntax.source import MAX_BYTES, Source
from codegloss.workspace.files import SourceFile
from codegloss.workspace.project import Project

Search = Callable[[bytes, Language], Iterable[Hashable]]


@lru_cache(16)
def survey(project: Project, language: Language, search: Search) -> Mapping[Hashable, list[Path]]:
    """The files of a language, by each word that `search` finds in them."""
    found = defaultdict(list)
    for path in source_paths(project, language):
        with suppress(OSError):  # it is reported when it is a target
            data = path.read_bytes() if path.stat().st_size <= MAX_BYTES else b""
            for word in set(search(data, language)):
                found[word].append(path)
    return dict(found)


@lru_cache(16)
def source_paths(project: Project, language: Language) -> list[Path]:
    with suppress(SourceError):
        return [p for p in project.files() if (of := language_of(p)) and of.name == language.name]
    return []


def files_with(
    word: Hashable, search: Search, source: Source, project: Project | None
) -> list[Path]:
    """The other files of a source's project in which `search` finds a word."""
    if not project or not (own := _path_within(source.path, project.root)):
        return []
    found = survey(project, source.language, search).get(word, ())
    return [path for path in found if path != own]


@lru_cache(16)
def _path_within(path: Path | None, root: Path) -> Path | None:
    return path.resolve() if path and path.resolve().is_relative_to(root) else None


def changed_at(path: Path) -> int:
    """For the key of a cache; 0 if the file is gone."""
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return 0


def parsed(path: Path) -> Source | None:
    with suppress(SourceError):
        return SourceFile.read(path).source
    return None


def parsed_once(path: Path) -> Source | None:
    """For a file that many functions ask about."""
    return _parsed_at(path, changed_at(path))


@lru_cache(32)
def _parsed_at(path: Path, _changed_at: int) -> Source | None:
    return parsed(path)


def forget_surveys() -> None:
    survey.cache_clear()
    _path_within.cache_clear()
    source_paths.cache_clear()
