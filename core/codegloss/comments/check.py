"""Whether a function needs a comment, and whether the one that it has is right. No model runs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from pathlib import Path

from codegloss.comments.audiences import is_grammar_rule, is_read_by_program
from codegloss.comments.compare import differences
from codegloss.comments.needs import needs_of
from codegloss.comments.place import shares_its_line
from codegloss.syntax.declarations import Function, docstring_in, find_functions
from codegloss.syntax.doc_comments.finding import find_comment
from codegloss.syntax.doc_comments.markers import is_marker
from codegloss.syntax.doc_comments.reading import structure_of
from codegloss.syntax.doc_comments.text import Comment
from codegloss.syntax.facts import roles
from codegloss.syntax.facts.signature import has_sound_signature
from codegloss.syntax.overloads import overloads_of
from codegloss.syntax.source import Source, text_of
from codegloss.workspace.inherited import inherits_comment
from codegloss.workspace.project import Project
from codegloss.workspace.walk import holds_tests


class Status(StrEnum):
    MISSING = "missing"
    STALE = "stale"  # its entries are not the signature's
    INCOMPLETE = "incomplete"  # a summary alone, or right but without some section
    FINE = "fine"


@dataclass(frozen=True)
class Finding:
    function: Function
    status: Status
    message: str = ""
    left_alone: str = ""  # why a run does not touch it, although something is missing or stale
    removals: tuple[str, ...] = ()  # the names whose entries an update would remove

    @property
    def is_due(self) -> bool:
        return bool(self.message) and not self.left_alone


def check_comment(function: Function, complete: bool = True) -> Finding:
    """One function's status, from its own part of the tree.

    Without `complete` the body is not read, and an incomplete comment counts as fine.
    """
    found = find_comment(function)
    return _finding(function, found.comment if found else None, complete)


def check_file(
    source: Source, project: Project, complete: bool = False, pointed: Sequence[Function] = ()
) -> Iterator[Finding]:
    """Settings skip functions, but never a stale comment or one that the user `pointed` at."""
    project = _for_chosen_file(source, project)
    for function in find_functions(source):
        if function in pointed:
            yield check_comment(function)
            continue
        comment = found.comment if (found := find_comment(function)) else None
        wanted = _is_wanted(function, project)
        finding = _finding(function, comment, complete and wanted, project)
        if finding.status is Status.MISSING:
            wanted = wanted and _needs_its_own(function, project)
        if wanted or finding.status is Status.STALE:
            yield _with_restraint(finding, comment, project) if finding.message else finding


def _needs_its_own(function: Function, project: Project) -> bool:
    if shares_its_line(function) or _is_documented_elsewhere(function):
        return False
    return project.settings.document_overrides or not inherits_comment(function, project)


def _with_restraint(finding: Finding, comment: Comment | None, project: Project) -> Finding:
    """A comment that the program uses is not a run's to change. It is still reported if stale."""
    function = finding.function
    if not (is_grammar_rule(function, comment) or is_read_by_program(function, project)):
        return finding
    why = f"the program reads the docstring of `{function.name}`"
    message = finding.message if finding.status is Status.STALE else ""
    return replace(finding, message=message, left_alone=why)


def skips_file(path: Path, project: Project) -> bool:
    """Whether a folder run leaves a file alone, because it holds tests."""
    return not project.settings.document_tests and _holds_tests(path, project.root)


def wanted_functions(source: Source, project: Project) -> list[Function]:
    """Those on which the `document-*` settings ask for a comment."""
    project = _for_chosen_file(source, project)
    return [function for function in find_functions(source) if _is_wanted(function, project)]


def _for_chosen_file(source: Source, project: Project) -> Project:
    """Folder runs leave out test files, so whoever asks for one wants its tests."""
    if source.path and skips_file(source.path, project):
        return replace(project, settings=replace(project.settings, document_tests=True))
    return project


def _is_wanted(function: Function, project: Project) -> bool:
    settings = project.settings
    return not (
        (not settings.document_tests and roles.has_test_mark(function))
        or (not settings.document_private and roles.is_private(function))
        or (not settings.document_overrides and roles.is_override(function))
        or (not settings.document_nested and roles.is_nested(function))
        or function.incidental
        or roles.is_hidden_from_docs(function)
    )


def _finding(
    function: Function, comment: Comment | None, complete: bool, in_run: Project | None = None
) -> Finding:
    if comment and not comment.editable:
        return Finding(function, Status.FINE)
    if not comment or all(not text.strip() or is_marker(text) for text in comment.texts):
        return Finding(function, Status.MISSING, f"`{function.name}` has no doc comment")
    if not has_sound_signature(function):
        return Finding(function, Status.FINE)
    style, structure = structure_of(comment, function.source.language)
    found = differences(function, comment.texts, structure) if style else []
    if complaints := [text for difference in found for text in difference.complaints()]:
        message = f"`{function.name}` has a stale doc comment: {'; '.join(complaints)}"
        return Finding(
            function,
            Status.STALE,
            message,
            removals=tuple(name for one in found for name in one.gone),
        )
    if complete and (lacking := needs_of(function, comment, style, in_run).lacking):
        message = f"`{function.name}` has a doc comment that lacks {lacking}"
        return Finding(function, Status.INCOMPLETE, message)
    return Finding(function, Status.FINE)


def _is_documented_elsewhere(function: Function) -> bool:
    """As with overloads, a property's setter, or a constructor that its class describes."""
    source = function.source
    rules = source.language.docs
    if rules.undocumented_head:
        if rules.undocumented_head.matches(function.head):
            return True
        if not (roles.is_constructor(function) and (owner := function.captured("members"))):
            return False
        docstring = docstring_in(owner.child_by_field_name("body"), source.language)
        return bool(rules.lists_parameters.search(text_of(docstring)))
    overloads = overloads_of(function)
    return len(overloads) > 1 and function.body is not None


@lru_cache(maxsize=64)
def _holds_tests(path: Path, root: Path) -> bool:
    real = path.resolve()
    folder = real.parent.relative_to(root) if real.is_relative_to(root) else Path()
    return holds_tests(folder / path.name)
