"""Which function answers which message, and how its errors reach the user."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcInvalidParams

from codegloss.errors import CodeglossError
from codegloss_server import actions, comments, names, rename, sync
from codegloss_server.edits import Target, apply
from codegloss_server.session import Session
from codegloss_server.settings import SECTION

Handler = Callable[[Session, Any], Awaitable[Any]]


def create_session(on_client: Callable[[int], None]) -> Session:
    """`on_client` is told the editor's process id."""
    session = Session()
    notifications: dict[str, Callable[[Session, Any], None]] = {
        lsp.INITIALIZE: partial(_initialize, on_client),
        lsp.INITIALIZED: _initialized,
        lsp.TEXT_DOCUMENT_DID_OPEN: sync.did_open,
        lsp.TEXT_DOCUMENT_DID_CHANGE: sync.did_change,
        lsp.TEXT_DOCUMENT_DID_SAVE: sync.did_save,
        lsp.TEXT_DOCUMENT_DID_CLOSE: sync.did_close,
        lsp.WORKSPACE_DID_CHANGE_CONFIGURATION: sync.did_change_settings,
        lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: sync.did_change_settings,
    }
    requests: dict[str, Handler] = {
        lsp.TEXT_DOCUMENT_HOVER: names.hover,
        lsp.TEXT_DOCUMENT_CODE_ACTION: actions.list_actions,
        lsp.CODE_ACTION_RESOLVE: actions.resolve,
        lsp.TEXT_DOCUMENT_COMPLETION: _complete,
        lsp.TEXT_DOCUMENT_INLINE_COMPLETION: _complete_inline,
    }
    options = {
        lsp.TEXT_DOCUMENT_CODE_ACTION: lsp.CodeActionOptions(actions.KINDS, resolve_provider=True),
        # No character opens the list, since the Enter that follows an opener would accept from it.
        lsp.TEXT_DOCUMENT_COMPLETION: lsp.CompletionOptions(),
        lsp.TEXT_DOCUMENT_INLINE_COMPLETION: lsp.InlineCompletionOptions(),
    }
    commands: dict[str, Handler] = {
        names.LIST_NAMES: names.list_names,
        rename.RENAME: rename.rename,
        **{name: partial(_document, make_edit) for name, make_edit in comments.EDITS.items()},
    }
    for method, follow in notifications.items():
        session.feature(method)(partial(follow, session))
    for method, answer in requests.items():
        session.feature(method, options.get(method))(partial(_request, session, answer))
    for name, run in commands.items():
        session.command(name)(partial(_command, session, run))
    session.command(comments.SELECT)(partial(_select, session))
    return session


async def _request(session: Session, answer: Handler, params: Any) -> Any:
    """Editors send requests unasked and often, so each problem is told only once."""
    try:
        return await answer(session, params)
    except CodeglossError as error:
        session.tell_once(str(error))
        return None


async def _command(session: Session, run: Handler, argument: object) -> Any:
    try:
        return await run(session, Target.read(session, argument))
    except CodeglossError as error:
        session.tell(str(error))
        return None


def _initialize(
    on_client: Callable[[int], None], session: Session, params: lsp.InitializeParams
) -> None:
    if isinstance(params.initialization_options, dict):
        session.options = params.initialization_options
        session.reconfigure(session.options)
    if params.process_id:
        on_client(params.process_id)


def _initialized(session: Session, params: lsp.InitializedParams) -> None:
    if session.supports("workspace.did_change_configuration.dynamic_registration"):
        method = lsp.WORKSPACE_DID_CHANGE_CONFIGURATION
        wanted = lsp.Registration(method, method, {"section": SECTION})
        session.client_register_capability(lsp.RegistrationParams([wanted]))


async def _complete(session: Session, params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
    document = session.documents.get(params.text_document.uri)
    if not document or (params.context and params.context.trigger_character):
        return []
    configuration = await session.configuration(document)
    features, offset = configuration.features, document.offset(params.position)
    items = []
    if features.comment_completion:
        items = await comments.completions(session, document, offset, configuration.project)
    if features.name_completion and not items:
        items = await names.completions(session, document, offset, configuration.project)
    return items


async def _complete_inline(
    session: Session, params: lsp.InlineCompletionParams
) -> list[lsp.InlineCompletionItem]:
    if not (document := session.documents.get(params.text_document.uri)):
        return []
    configuration = await session.configuration(document)
    if not configuration.features.comment_completion:
        return []
    offset = document.offset(params.position)
    return await comments.inline_completions(session, document, offset, configuration.project)


async def _document(make_edit: Handler, session: Session, target: Target) -> None:
    edit, place = await make_edit(session, target)
    await apply(session, edit, "Doc comments")
    if place:
        await comments.select(session, place)


async def _select(session: Session, argument: object) -> None:
    match argument:
        case {
            "uri": str(uri),
            "range": {
                "start": {"line": int(first), "character": int(start)},
                "end": {"line": int(last), "character": int(end)},
            },
        }:
            selected = lsp.Range(lsp.Position(first, start), lsp.Position(last, end))
            await comments.select(session, lsp.Location(uri, selected))
        case _:
            raise JsonRpcInvalidParams("expected a location")
