"""Write and update comments: find what each needs, ask for the prose, lay it out, verify it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from codegloss.comments.compose import composed
from codegloss.comments.habits import Habits
from codegloss.comments.items import items_for, request_for, summary_for
from codegloss.comments.needs import Needs, needs_of
from codegloss.comments.place import slot_of
from codegloss.comments.verify import harmless
from codegloss.prose.choice import writer_for
from codegloss.prose.types import Prose, ProseRequest, ProseWriter
from codegloss.syntax.declarations import Function
from codegloss.syntax.doc_comments.reading import structure_of
from codegloss.syntax.doc_comments.text import Comment, Span
from codegloss.syntax.facts.signature import has_sound_signature
from codegloss.syntax.source import Edit, encode
from codegloss.workspace.project import Project


@dataclass(frozen=True)
class Written:
    """A function's comment. With no `edit` it is right as it stands, or `problem` says why not."""

    function: Function
    edit: Edit | None = None
    comment: str = ""
    prose: Prose = field(default_factory=Prose)  # what is new, with the summary as written
    spans: tuple[Span, ...] = ()  # where they lie in `edit.text`, in characters
    problem: str = ""


@dataclass(frozen=True)
class _Draft:
    function: Function
    habits: Habits
    old: Comment | None
    needs: Needs
    request: ProseRequest


def write_comments(
    functions: Sequence[Function], project: Project, write: ProseWriter | None = None
) -> list[Written]:
    """Write, update or complete the comments of functions in one source, whatever settings skip.

    The edits can be applied together, and a reparse has shown that they leave the code unchanged.
    """
    sound = [function for function in functions if has_sound_signature(function)]
    done = dict(zip(sound, _written(sound, project, write, afresh=False), strict=True))
    edits = [written.edit for written in done.values() if written.edit]
    safe = set(harmless(sound[0].source, edits)) if edits else set()
    results = []
    for function in functions:
        if not (written := done.get(function)):
            written = Written(function, problem=f"`{function.name}` has a syntax error")
        elif written.edit and written.edit not in safe:
            problem = f"a comment on `{function.name}` would change how the code is read"
            written = Written(function, problem=problem)
        results.append(written)
    return results


def describe(
    functions: Sequence[Function], project: Project, write: ProseWriter | None = None
) -> list[Written]:
    """The comments that the functions would get if they had none. There are no edits."""
    return [replace(one, edit=None) for one in _written(functions, project, write, afresh=True)]


def _written(
    functions: Sequence[Function], project: Project, write: ProseWriter | None, afresh: bool
) -> list[Written]:
    drafts = [_draft(function, project, afresh) for function in functions]
    asked = [
        d.request for d in drafts if d.request.summary or d.request.params or d.request.returns
    ]
    written = (write or writer_for(project))(asked) if asked else ()
    answers = dict(zip(map(id, asked), written, strict=True))
    return [_finished(draft, answers.get(id(draft.request), Prose())) for draft in drafts]


def _draft(function: Function, project: Project, afresh: bool) -> _Draft:
    slot = slot_of(function)
    habits, old = Habits(function, project, slot), None if afresh else slot.comment
    needs = needs_of(function, old, _style_of(old, habits))
    return _Draft(function, habits, old, needs, request_for(function, needs))


def _style_of(comment: Comment | None, habits: Habits) -> str:
    """A comment with entries keeps its convention, unless two are read alike."""
    language = habits.declaration.source.language
    own = structure_of(comment, language)[0] if comment else None
    return own if own and len(language.docs.cues) > 1 else habits.style


def _finished(draft: _Draft, prose: Prose) -> Written:
    function, slot, needs = draft.function, draft.habits.slot, draft.needs
    if needs.summary:
        summary = summary_for(prose.summary, needs.facts, draft.habits)
        prose = replace(prose, summary=summary)
    items = items_for(function, needs, prose)
    comment = composed(draft.old, needs, prose.summary, items, draft.habits)
    text, spans = comment.text(function.source.newline)
    edit = Edit(slot.start, slot.end, slot.before + text + slot.after)
    if encode(edit.text) == function.source.data[slot.start : slot.end] or not comment.editable:
        return Written(function, comment=text)
    if draft.old and not _is_settled(draft, text):
        return Written(
            function, problem=f"the comment of `{function.name}` is too irregular to edit"
        )
    shift = len(slot.before)
    return Written(function, edit, text, prose, tuple((a + shift, b + shift) for a, b in spans))


def _is_settled(draft: _Draft, text: str) -> bool:
    """Whether the updated comment, read back, needs nothing more. If not, it was misread."""
    comment = Comment.parse(text, draft.habits.slot.indent, draft.function.source.language)
    needs = needs_of(draft.function, comment, _style_of(comment, draft.habits))
    return not needs.lacking and not any(any(one.complaints()) for one in needs.differences)
