"""Doc comments: for a function, for a file, and for an opener that has just been typed."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from lsprotocol import types as lsp

from codegloss.comments.check import check_file
from codegloss.comments.completion import complete_comment, opened_comment
from codegloss.comments.write import Written, write_comments
from codegloss.errors import SourceError
from codegloss.syntax.conflicts import refuse_conflict
from codegloss.syntax.declarations import Function
from codegloss.syntax.nodes import line_start
from codegloss.syntax.source import Edit, decode, encode
from codegloss.workspace.project import Project
from codegloss.workspace.survey import forget_surveys
from codegloss_server.documents import Document
from codegloss_server.edits import Target, workspace_edit
from codegloss_server.session import Session

DOCUMENT_FUNCTION = "codegloss.documentFunction"
DOCUMENT_FILE = "codegloss.documentFile"
SELECT = "codegloss.selectSentence"
_SLICE = 8
_SNIPPET_SYNTAX = re.compile(r"[\\$}]")


class CommentEdit(NamedTuple):
    edit: lsp.WorkspaceEdit
    to_select: lsp.Location | None  # afterwards, the first sentence that needs a person


async def function_edit(session: Session, target: Target) -> CommentEdit:
    """Write, update or complete the comment of the function that the user points at."""
    return await _edit(session, target.document, lambda _: [target.function()], unattended=False)


async def file_edit(session: Session, target: Target) -> CommentEdit:
    """What `codegloss doc` would do to the file."""

    def in_need(project: Project) -> list[Function]:
        forget_surveys()  # what the other files do decides what is safe
        findings = check_file(target.document.settled(), project)
        return [found.function for found in findings if found.is_due]

    return await _edit(session, target.document, in_need, unattended=True)


EDITS = {DOCUMENT_FUNCTION: function_edit, DOCUMENT_FILE: file_edit}


async def _edit(
    session: Session,
    document: Document,
    choose: Callable[[Project], Sequence[Function]],
    unattended: bool,
) -> CommentEdit:
    refuse_conflict(document.source)
    project = (await session.configuration(document)).project
    await session.worker.model(project)  # so that the editor hears of its loading
    functions = await session.worker.run(lambda: choose(project))
    write = partial(write_comments, project=project, unattended={*functions} if unattended else ())
    written = await session.in_slices(document, write, functions, _SLICE)
    edits = [one.edit for one in written if one.edit]
    problems = [one.problem for one in written if one.problem]
    problems += (
        f"`{one.function.name}` describes `{one.kept[0]}`, which is gone; its action removes that"
        for one in written
        if one.kept
    )
    if not edits:
        raise SourceError(problems[0] if problems else "nothing to write or update")
    if problems:
        session.tell(f"left work in {len(problems)} of {len(written)} functions: {problems[0]}")
    edit = workspace_edit(session, {document: edits})
    return CommentEdit(edit, None if unattended else _first_to_improve(document, written[0]))


def _first_to_improve(document: Document, written: Written) -> lsp.Location | None:
    if not (edit := written.edit) or not written.spans:
        return None
    start, end = (edit.start + len(encode(edit.text[:at])) for at in min(written.spans))
    return lsp.Location(document.uri, document.edited(edit, reparse=False).range(start, end))


def can_select(session: Session) -> bool:
    return bool(session.supports("window.show_document.support"))


async def select(session: Session, place: lsp.Location) -> None:
    """So that typing replaces it."""
    if place.uri in session.documents and can_select(session):
        shown = lsp.ShowDocumentParams(place.uri, take_focus=True, selection=place.range)
        await session.window_show_document_async(shown)


async def completions(
    session: Session, document: Document, offset: int, project: Project
) -> list[lsp.CompletionItem]:
    """The comment in the list of completions, for a user who has asked for that list."""
    written = await _opened(session, document, offset, project)
    if not written or not (edit := written.edit):
        return []
    data, text = document.data, edit.text
    form, mode = lsp.InsertTextFormat.PlainText, lsp.InsertTextMode.AsIs
    if session.supports("text_document.completion.completion_item.snippet_support"):
        text, form = _snippet(text, written.spans), lsp.InsertTextFormat.Snippet
        # Most snippet engines add the line's indentation themselves, whatever they are told.
        if not session.options.get("verbatimSnippets"):
            text = text.replace(document.source.newline, "\n")
            text = text.replace("\n" + document.indentation(offset), "\n")
            mode = lsp.InsertTextMode.AdjustIndentation

    # A completion's own edit must keep to one line, and the editor may have put a closer below.
    split = offset + len(data[offset : edit.end].splitlines()[0]) if edit.end > offset else offset
    below = [document.text_edit(Edit(split, edit.end, ""))] if split < edit.end else None
    typed = decode(data[edit.start : offset])
    item = lsp.CompletionItem(
        f"{typed} doc comment (codegloss)",
        kind=lsp.CompletionItemKind.Snippet,
        documentation=written.comment,
        filter_text=typed,
        sort_text="\0",
        insert_text_format=form,
        insert_text_mode=mode,
        text_edit=document.text_edit(Edit(edit.start, split, text)),
        additional_text_edits=below,
    )
    return [item]


async def inline_completions(
    session: Session, document: Document, offset: int, project: Project
) -> list[lsp.InlineCompletionItem]:
    """The comment as grey text, which Tab accepts and Enter never does."""
    written = await _opened(session, document, offset, project)
    if not written or not (edit := written.edit):
        return []
    # Editors indent each line of a snippet, blank ones too, by what stands before its start.
    start = line_start(document.source, edit.start)
    snippet = _snippet(decode(document.data[start : edit.start]), ()) + _snippet(
        edit.text, written.spans
    )
    place = document.range(start, edit.end)
    item = lsp.InlineCompletionItem(lsp.StringValue(snippet), range=place)
    return [item] if place.start.line == place.end.line else []


async def _opened(
    session: Session, document: Document, offset: int, project: Project
) -> Written | None:
    if not (opened := opened_comment(document.source, offset)):
        return None
    await session.worker.model(project)
    return await session.worker.run(lambda: complete_comment(opened, project))


def _snippet(text: str, sentences: Sequence[tuple[int, int]]) -> str:
    """The text as it stands, with a tab stop on each sentence that needs a person."""
    escaped = partial(_SNIPPET_SYNTAX.sub, r"\\\g<0>")
    parts, done = [], 0
    for stop, (start, end) in enumerate(sorted(sentences), 1):
        parts += [escaped(text[done:start]), f"${{{stop}:{escaped(text[start:end])}}}"]
        done = end
    return "".join([*parts, escaped(text[done:])])
