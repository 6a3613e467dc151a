"""Quiet hints on stale comments and suspicious names, published once typing has paused."""

from collections.abc import Iterator, Sequence
from functools import partial

from lsprotocol import types as lsp

from codegloss.comments.check import Status, check_comment
from codegloss.model import Model
from codegloss.names.suspicious import find_suspicious
from codegloss.syntax.declarations import Function, find_functions
from codegloss.workspace.generated import is_machine_written
from codegloss.workspace.project import Project
from codegloss_server.documents import Document
from codegloss_server.session import Session
from codegloss_server.settings import Configuration

_SOURCE, _STALE, _SUSPICIOUS = "codegloss", "stale-comment", "suspicious-name"


def refresh(session: Session, uri: str) -> None:
    if document := session.documents.get(uri):
        session.background.start(uri, partial(_publish, session, document))
    else:
        session.background.cancel(uri)
        session.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, []))


def stale_among(diagnostics: Sequence[lsp.Diagnostic], name: lsp.Range) -> list[lsp.Diagnostic]:
    return [d for d in diagnostics if (d.source, d.code, d.range) == (_SOURCE, _STALE, name)]


async def _publish(session: Session, document: Document) -> None:
    configuration = await session.configuration(document)
    path, hints = document.path, []
    if not (is_machine_written(document.data) or (path and configuration.project.excludes(path))):
        async with session.checking:
            hints = await _hints(session, document, configuration)
    session.text_document_publish_diagnostics(
        lsp.PublishDiagnosticsParams(document.uri, hints, document.version)
    )


async def _hints(
    session: Session, document: Document, configuration: Configuration
) -> list[lsp.Diagnostic]:
    features, project = configuration.features, configuration.project
    if not (features.stale_comments or features.suspicious_names):
        return []
    functions = await session.worker.run(lambda: find_functions(document.settled()))
    hints = []
    if features.stale_comments:
        hints += await session.in_slices(document, partial(_stale, document), functions, 32)
    if features.suspicious_names:
        suspicious = partial(_suspicious, document, await session.worker.model(project), project)
        hints += await session.in_slices(document, suspicious, functions, 4)
    return hints


def _stale(document: Document, functions: Sequence[Function]) -> Iterator[lsp.Diagnostic]:
    for function in functions:
        if (finding := check_comment(function, complete=False)).status is Status.STALE:
            yield _hint(document, function, _STALE, finding.message)


def _suspicious(
    document: Document, model: Model, project: Project, functions: Sequence[Function]
) -> Iterator[lsp.Diagnostic]:
    for found in find_suspicious(functions, model, project):
        better = "".join(f"; perhaps `{best.name}`" for best in found.suggestions[:1])
        message = f"`{found.function.name}` is an unlikely name for this function{better}"
        yield _hint(document, found.function, _SUSPICIOUS, message)


def _hint(document: Document, function: Function, code: str, message: str) -> lsp.Diagnostic:
    name = document.range(*function.name_node.byte_range)
    return lsp.Diagnostic(name, message, lsp.DiagnosticSeverity.Hint, code, source=_SOURCE)
