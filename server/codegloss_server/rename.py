"""Apply a name across the project.

This is a command and not `textDocument/rename`, which belongs to the language's own server.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from codegloss.errors import SourceError
from codegloss.syntax.source import Edit, encode
from codegloss.workspace.project import Project
from codegloss_server.documents import Document, path_of
from codegloss_server.edits import Changes, Target, apply, workspace_edit
from codegloss_server.session import DocumentChanged, DocumentLost, Session

if TYPE_CHECKING:
    from codegloss.rename.types import FileChange

RENAME = "codegloss.rename"


async def rename(session: Session, target: Target) -> None:
    documents = list(session.documents.values())
    project = (await session.configuration(target.document)).project
    for uri in session.lost:
        if _is_in(project, path_of(uri)):
            raise DocumentLost(uri)
    changes = await session.worker.run(lambda: _plan(target, project, documents))
    # An edit to any open document may have added a reference.
    if documents != list(session.documents.values()):
        raise DocumentChanged
    await apply(session, workspace_edit(session, changes), f"Rename to {target.new_name}")


def _plan(target: Target, project: Project, documents: Sequence[Document]) -> Changes:
    from codegloss.rename import plan_rename

    function = target.function()
    open_as = {function.source: target.document}
    for one in documents:
        if one is not target.document and _is_in(project, one.path):
            try:
                open_as[one.settled()] = one
            except SourceError:  # past a limit, which matters only if it may use the function
                if encode(function.name) in one.data:
                    raise
    unsaved = {source.path.resolve(): source for source in open_as if source.path}
    changes: dict[Document, Sequence[Edit]] = {}
    for change in plan_rename(function, target.new_name, project, unsaved).changes:
        document = open_as.get(change.source) or _unopened(change, target.document.encoding)
        changes[document] = change.edits
    return changes


def _unopened(change: "FileChange", encoding: str) -> Document:
    assert change.file
    try:
        change.file.saved.decode()
    except UnicodeError as error:
        # The editor would guess the encoding, and a wrong guess loses characters on saving.
        raise SourceError(f"{change.file.path}: not UTF-8; open it first") from error
    uri = change.file.path.absolute().as_uri()
    return Document(uri, None, change.source.language, change.source.data, encoding)


def _is_in(project: Project, path: Path | None) -> bool:
    return path is not None and path.resolve().is_relative_to(project.root)
