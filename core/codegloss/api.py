"""The Python API. `line`, 1-based, picks one function; `settings` are as in codegloss.toml."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from codegloss.comments.check import Finding, check_comment, check_file
from codegloss.comments.write import Allowances, write_comments
from codegloss.errors import SettingsError, SourceError
from codegloss.model import model_for
from codegloss.names.suggest import Suggestion, suggest_names
from codegloss.rename import Rename, plan_rename
from codegloss.rename.saving import write_rename as write_rename
from codegloss.syntax.conflicts import refuse_conflict
from codegloss.syntax.declarations import Function, find_functions, required_function
from codegloss.syntax.source import Source, apply_edits, decode
from codegloss.workspace.files import SourceFile
from codegloss.workspace.project import Project
from codegloss.workspace.survey import forget_surveys

Table = Mapping[str, Any]


def read(path: str | PathLike[str]) -> Source:
    """A file, whose project then gives the settings and informs the answers."""
    return SourceFile.read(Path(path)).source


def parse(text: str, language: str) -> Source:
    """A text on its own, in `python`, `javascript`, `typescript`, `tsx`, `go`, `ruby` or `java`."""
    source = Source.parse(text.removeprefix("\ufeff"), language)
    refuse_conflict(source)
    return source


def suggest(
    source: Source, line: int | None = None, *, top: int = 5, settings: Table | None = None
) -> dict[Function, list[Suggestion]]:
    """The best names for each function, however unsure."""
    if not isinstance(top, int) or top < 1:
        raise SettingsError(f"'top' must be a whole number from 1, not {top!r}")
    project = _project(source, settings)
    functions = find_functions(source) if line is None else [required_function(source, line)]
    found = suggest_names(functions, model_for(project), top, project)
    return dict(zip(functions, found, strict=True))


def check(
    source: Source, line: int | None = None, *, settings: Table | None = None
) -> list[Finding]:
    """The doc comments that are missing or stale. Loads no model."""
    project = _project(source, settings)
    if line is None:
        findings = check_file(source, project)
    else:
        findings = iter([check_comment(required_function(source, line))])
    return [finding for finding in findings if finding.message]


def document(
    source: Source,
    line: int | None = None,
    *,
    prune: bool = False,
    unsure: bool = False,
    settings: Table | None = None,
) -> str:
    """The text with those comments written or updated. Nothing on disk changes.

    Without a `line`, an entry is removed only if `prune` allows it, and a doubtful summary is
    written only if `unsure` does.
    """
    project = _project(source, settings)
    if line is None:
        forget_surveys()  # what the other files do decides what is safe
    due = [found.function for found in check(source, line, settings=settings) if found.is_due]
    unattended, allowed = {*due} if line is None else (), Allowances(prune, unsure)
    results = write_comments(due, project, unattended=unattended, allowed=allowed)
    if line is not None and results and results[0].problem:
        raise SourceError(results[0].problem)
    return decode(apply_edits(source.data, (one.edit for one in results if one.edit)))


def rename_function(
    source: Source, line: int, new_name: str, *, settings: Table | None = None
) -> Rename:
    """The edits of a rename across the project, or `RenameRefused`. Nothing on disk changes."""
    return plan_rename(required_function(source, line), new_name, _project(source, settings))


def _project(source: Source, settings: Table | None) -> Project:
    return Project.of(source.path or Path(), overrides=settings)
