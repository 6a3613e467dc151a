"""Suggested names: in hovers, code actions, completions and the picker."""

import json
from typing import Any
from urllib.parse import quote
from weakref import ref

from lsprotocol import types as lsp

from codegloss.errors import SourceError
from codegloss.model import Model
from codegloss.names.fixed import is_nameable
from codegloss.names.suggest import Advice, Suggestion, advise, suggest_names
from codegloss.syntax.declarations import Function, function_at
from codegloss.syntax.source import Edit, Source
from codegloss.workspace.project import Project
from codegloss_server.documents import Document
from codegloss_server.edits import Target
from codegloss_server.rename import RENAME
from codegloss_server.session import Session

LIST_NAMES = "codegloss.listNames"
RENAME_KIND = "refactor.rewrite.codegloss.rename"
_PLACEHOLDER = "x"


async def hover(session: Session, params: lsp.HoverParams) -> lsp.Hover | None:
    if not (document := session.documents.get(params.text_document.uri)):
        return None
    if not (function := named_at(document.source, document.offset(params.position))):
        return None
    configuration = await session.configuration(document)
    if not configuration.features.hover:
        return None
    name = function.name_node
    advice = await advice_for(session, document, function, configuration.project)
    if not (advice.fits or advice.better):
        return None
    formats = session.supports("text_document.hover.content_format") or ()
    kind = lsp.MarkupKind.Markdown if "markdown" in formats else lsp.MarkupKind.PlainText

    def shown(suggestion: Suggestion) -> str:
        label = f"`{suggestion.name}`"
        if session.options.get("commandLinks"):
            target = Target(document, name.start_byte, suggestion.name)
            arguments = quote(json.dumps([target.as_json()]), safe="")
            label = f'[{label}](command:{RENAME}?{arguments} "Rename")'
        return f"{label} {suggestion.confidence:.0%}"

    names = " · ".join(map(shown, advice.better))
    if advice.fits:
        text = "codegloss: this name fits" + (f". Also: {names}" if names else "")
    else:
        text = f"codegloss suggests {names}"
    return lsp.Hover(lsp.MarkupContent(kind, text), document.range(*name.byte_range))


async def rename_actions(
    session: Session, target: Target, function: Function, project: Project
) -> list[lsp.CodeAction]:
    """Commands, not edits: a rename reads the whole project, and VS Code may do it itself."""
    actions = []
    for suggestion in (await advice_for(session, target.document, function, project)).better:
        title = f"Rename to {suggestion.name}"
        argument = Target(target.document, target.offset, suggestion.name).as_json()
        command = lsp.Command(title=title, command=RENAME, arguments=[argument])
        actions.append(lsp.CodeAction(title, RENAME_KIND, command=command))
    return actions


async def list_names(session: Session, target: Target) -> list[dict[str, Any]]:
    """For a picker. The user has asked, so unsure names are listed too."""
    project = (await session.configuration(target.document)).project
    model = await session.worker.model(project)
    function, suggestions = await _suggestions(session, target, model, project)
    start = function.name_node.start_byte
    names = [
        {
            "name": suggestion.name,
            "confidence": suggestion.confidence,
            "target": Target(target.document, start, suggestion.name).as_json(),
        }
        for suggestion in suggestions
        if suggestion.name != function.name
    ]
    if not is_nameable(function):
        raise SourceError(f"the name {function.name} is fixed by the language or a base class")
    if not names:
        raise SourceError(f"the model has no other name for {function.name}")
    return names


async def completions(
    session: Session, document: Document, offset: int, project: Project
) -> list[lsp.CompletionItem]:
    """Names for a function that has a body, while its name is being typed."""
    typed = document
    function = named_at(document.source, offset)
    if not function and not document.data[max(offset - 1, 0) : offset].isalnum():
        # Without any name yet, the function does not parse.
        typed = document.edited(Edit(offset, offset, _PLACEHOLDER))
        function = named_at(typed.source, offset)
    if not function or not function.body:
        return []
    start, end = function.name_node.byte_range
    end -= len(typed.data) - len(document.data)
    advice = await advice_for(session, typed, function, project)
    return [
        lsp.CompletionItem(
            suggestion.name,
            kind=lsp.CompletionItemKind.Function,
            detail=f"codegloss {suggestion.confidence:.0%}",
            sort_text=f"{rank:02}",
            text_edit=document.text_edit(Edit(start, end, suggestion.name)),
        )
        for rank, suggestion in enumerate(advice.better)
    ]


def named_at(source: Source, offset: int) -> Function | None:
    """The function whose name is at `offset`, if it is free to have another."""
    function = function_at(source, offset)
    if function and function.name_node.start_byte <= offset <= function.name_node.end_byte:
        return function if is_nameable(function) else None
    return None


async def advice_for(
    session: Session, document: Document, function: Function, project: Project
) -> Advice:
    """Kept with the document, so that asking again does not wait for the worker."""
    start, model = function.name_node.start_byte, await session.worker.model(project)
    key = start, project, ref(model)
    if key not in document.advice:
        found = await _suggestions(session, Target(document, start), model, project)
        document.advice[key] = advise(*found)
    return document.advice[key]


async def _suggestions(
    session: Session, target: Target, model: Model, project: Project
) -> tuple[Function, list[Suggestion]]:
    def suggest() -> tuple[Function, list[Suggestion]]:
        function = target.function()
        if not is_nameable(function):
            return function, []
        return function, suggest_names([function], model, project=project)[0]

    return await session.worker.run(suggest)
