"""What a command points at, and how its edits reach the editor."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcInvalidParams

from codegloss.errors import SourceError
from codegloss.syntax.conflicts import refuse_conflict
from codegloss.syntax.declarations import Function, function_at
from codegloss.syntax.source import Edit
from codegloss_server.documents import Document
from codegloss_server.session import Session

Changes = Mapping[Document, Sequence[Edit]]


@dataclass(frozen=True)
class Target:
    """The one argument of every command: a place in one version of a document."""

    document: Document
    offset: int
    new_name: str = ""

    @classmethod
    def read(cls, session: Session, argument: object) -> Self:
        match argument:
            case {
                "uri": str(uri),
                "version": int(version),
                "position": {"line": int(line), "character": int(character)},
                **rest,
            } if all(0 <= number < 2**31 for number in (line, character)):
                document = session.current(uri, version)
                offset = document.offset(lsp.Position(line, character))
                return cls(document, offset, str(rest.get("newName", "")))
        raise JsonRpcInvalidParams("expected an object with uri, version and position")

    def as_json(self) -> dict[str, Any]:
        position = self.document.position(self.offset)
        return {
            "uri": self.document.uri,
            "version": self.document.version,
            "position": {"line": position.line, "character": position.character},
            **({"newName": self.new_name} if self.new_name else {}),
        }

    def function(self) -> Function:
        """Call this on the worker: it may parse the whole document."""
        if function := function_at(self.document.settled(), self.offset):
            return function
        raise SourceError("the cursor is not in a function")


def workspace_edit(session: Session, changes: Changes) -> lsp.WorkspaceEdit:
    """Refused if a document has changed since; tagged with versions, in case one is about to."""
    for document in changes:
        if document.version is not None:
            session.current(document.uri, document.version)
            refuse_conflict(document.source)
    edits = {document: list(map(document.text_edit, changes[document])) for document in changes}
    if not session.supports("workspace.workspace_edit.document_changes"):
        return lsp.WorkspaceEdit(changes={document.uri: edits[document] for document in edits})
    identifier = lsp.OptionalVersionedTextDocumentIdentifier
    return lsp.WorkspaceEdit(
        document_changes=[
            lsp.TextDocumentEdit(identifier(document.uri, document.version), edits[document])
            for document in edits
        ]
    )


async def apply(session: Session, edit: lsp.WorkspaceEdit, label: str) -> None:
    answer = await session.workspace_apply_edit_async(lsp.ApplyWorkspaceEditParams(edit, label))
    if not answer.applied:
        raise SourceError(answer.failure_reason or "the editor did not apply the edit")
