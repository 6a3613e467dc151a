"""Code actions. Listing a comment's actions needs only the tree; the model runs on resolve."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcContentModified, JsonRpcInvalidParams

from codegloss.comments.check import Finding, Status, check_comment
from codegloss.errors import CodeglossError
from codegloss.names.fixed import is_nameable
from codegloss.prose.english import listed
from codegloss.syntax.declarations import Function, function_at
from codegloss_server import comments, diagnostics, names
from codegloss_server.edits import Target
from codegloss_server.session import DocumentChanged, Session
from codegloss_server.settings import Configuration, Features

AHEAD = "computing ahead"
_COMMENT_KIND = "refactor.rewrite.codegloss.comment"
_FILE_KIND = "source.codegloss.documentFile"
KINDS = ["quickfix", _COMMENT_KIND, names.RENAME_KIND, _FILE_KIND]
_COMMENT_ACTIONS = {
    Status.MISSING: ("Write doc comment", _COMMENT_KIND),
    Status.INCOMPLETE: ("Complete doc comment", _COMMENT_KIND),
    Status.STALE: ("Update doc comment", "quickfix"),
}


async def list_actions(
    session: Session, params: lsp.CodeActionParams
) -> list[lsp.CodeAction | lsp.Command] | None:
    if not (document := session.documents.get(params.text_document.uri)):
        return None
    configuration = await session.configuration(document)
    features, only = configuration.features, params.context.only
    target = Target(document, document.offset(params.range.start))

    def is_asked_for(kind: str | None) -> bool:
        return not only or any(f"{kind}.".startswith(f"{prefix}.") for prefix in only)

    actions = []
    if function := function_at(document.source, target.offset):
        if finding := _offered(function, features, params.context):
            title, kind = _COMMENT_ACTIONS[finding.status]
            if finding.removals:
                title += f" and remove {listed([repr(name) for name in finding.removals])}"
            action = _deferred(session, title, kind, comments.DOCUMENT_FUNCTION, target)
            if finding.status is Status.STALE:
                name = document.range(*function.name_node.byte_range)
                action.diagnostics = diagnostics.stale_among(params.context.diagnostics, name)
            actions.append(action)
        # Editors list actions whenever the cursor moves, which is how the server learns of it.
        ahead = partial(_compute_ahead, session, target, function, configuration, bool(finding))
        session.background.start(AHEAD, ahead)
    # Offered everywhere, this would keep the light bulb on in every file.
    if features.document_file and (actions or only):
        actions.append(
            _deferred(session, "Document this file", _FILE_KIND, comments.DOCUMENT_FILE, target)
        )
    named = names.named_at(document.source, target.offset) if features.rename_actions else None
    if named and is_asked_for(names.RENAME_KIND):
        actions[:0] = await names.rename_actions(session, target, named, configuration.project)

    literals = session.supports("text_document.code_action.code_action_literal_support")
    return [
        action if literals or not action.command else action.command
        for action in actions
        if is_asked_for(action.kind)
    ]


async def resolve(session: Session, action: lsp.CodeAction) -> lsp.CodeAction:
    if action.command:
        return action
    match action.data:
        case {"command": str(command), "target": argument} if command in comments.EDITS:
            try:
                target = Target.read(session, argument)
                action.edit, place = await comments.EDITS[command](session, target)
                if place and comments.can_select(session) and "command" in _resolvable(session):
                    action.command = lsp.Command(
                        title=action.title, command=comments.SELECT, arguments=[place]
                    )
            except DocumentChanged as error:
                raise JsonRpcContentModified(str(error)) from error
            except CodeglossError as error:
                session.tell(str(error))
            return action
    raise JsonRpcInvalidParams("not an action of this server")


def _offered(
    function: Function, features: Features, context: lsp.CodeActionContext
) -> Finding | None:
    # A summary alone is often what the author wants, so it turns on no light bulb.
    asked = context.trigger_kind != lsp.CodeActionTriggerKind.Automatic
    finding = check_comment(function, complete=asked)
    allowed = (
        features.write_comment if finding.status is Status.MISSING else features.update_comment
    )
    is_unasked_extra = function.incidental and not asked and finding.status is Status.MISSING
    return finding if allowed and finding.message and not is_unasked_extra else None


def _resolvable(session: Session) -> Sequence[str]:
    return session.supports("text_document.code_action.resolve_support.properties") or ()


def _deferred(
    session: Session, title: str, kind: str, command: str, target: Target
) -> lsp.CodeAction:
    """An action whose edit comes on resolve, or from a command for a client that cannot resolve."""
    if "edit" in _resolvable(session):
        return lsp.CodeAction(title, kind, data={"command": command, "target": target.as_json()})
    run = lsp.Command(title=title, command=command, arguments=[target.as_json()])
    return lsp.CodeAction(title, kind, command=run)


async def _compute_ahead(
    session: Session, target: Target, function: Function, settings: Configuration, comment: bool
) -> None:
    """Ask now what the user may ask next. The model remembers its answers by content."""
    with suppress(CodeglossError):
        if (settings.features.hover or settings.features.rename_actions) and is_nameable(function):
            await names.advice_for(session, target.document, function, settings.project)
        if comment:
            await comments.function_edit(session, target)
