"""Follow the editor's documents and settings."""

from lsprotocol import types as lsp

from codegloss.comments.habits import forget_projects
from codegloss_server import actions, diagnostics
from codegloss_server.documents import Document
from codegloss_server.session import Session


def did_open(session: Session, params: lsp.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    session.close(item.uri)
    if not (document := Document.open(item, session.encoding)):
        return
    session.documents[item.uri] = document

    async def load_model() -> None:
        await session.worker.model((await session.configuration(document)).project)

    session.background.start("loading the model", load_model, pause=0)
    diagnostics.refresh(session, item.uri)


def did_change(session: Session, params: lsp.DidChangeTextDocumentParams) -> None:
    uri, version = params.text_document.uri, params.text_document.version
    if document := session.documents.get(uri):
        session.documents[uri] = document.changed(params.content_changes, version)
        session.background.cancel(actions.AHEAD)
        diagnostics.refresh(session, uri)


def did_save(session: Session, params: lsp.DidSaveTextDocumentParams) -> None:
    forget_projects()


def did_close(session: Session, params: lsp.DidCloseTextDocumentParams) -> None:
    session.close(params.text_document.uri)
    diagnostics.refresh(session, params.text_document.uri)


def did_change_settings(
    session: Session, params: lsp.DidChangeConfigurationParams | lsp.DidChangeWorkspaceFoldersParams
) -> None:
    session.reconfigure(getattr(params, "settings", None))
    forget_projects()
    for uri in session.documents:
        diagnostics.refresh(session, uri)
