"""Write and update comments: find what each needs, ask for the prose, lay it out, verify it."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace

from codegloss.comments.audiences import is_grammar_rule
from codegloss.comments.brevity import fitted, idle_sections
from codegloss.comments.compose import composed
from codegloss.comments.habits import Habits
from codegloss.comments.items import items_for, request_for, summary_for
from codegloss.comments.needs import Needs, needs_of
from codegloss.comments.place import slot_of
from codegloss.comments.verify import harmless, lost_words
from codegloss.prose.choice import writer_for
from codegloss.prose.english import listed
from codegloss.prose.types import Prose, ProseRequest, ProseWriter
from codegloss.syntax.declarations import Function, function_at
from codegloss.syntax.doc_comments.finding import find_comment
from codegloss.syntax.doc_comments.reading import structure_of
from codegloss.syntax.doc_comments.structure import EntryKind
from codegloss.syntax.doc_comments.text import Comment, Span
from codegloss.syntax.facts.signature import has_sound_signature
from codegloss.syntax.source import Edit, decode, encode
from codegloss.workspace.project import Project


@dataclass(frozen=True)
class Allowances:
    """What a run may do that it would otherwise leave to a person."""

    prune: bool = False  # remove entries, and accept a likely new name
    unsure: bool = False  # write a summary that may be wrong
    every_entry: bool = False  # write sections that only restate names


CAUTIOUS = Allowances()


@dataclass(frozen=True)
class Written:
    """A function's comment. With no `edit` it is right as it stands, or `problem` says why not."""

    function: Function
    edit: Edit | None = None
    comment: str = ""
    prose: Prose = field(default_factory=Prose)  # what is new, with the summary as written
    spans: tuple[Span, ...] = ()  # the sentences that need a person, as characters of `edit.text`
    problem: str = ""
    kept: tuple[str, ...] = ()  # names that are gone, whose entries a run has left in place


@dataclass(frozen=True)
class _Plan:
    function: Function
    habits: Habits
    old: Comment | None
    needs: Needs
    request: ProseRequest
    in_run: Project | None
    kept: tuple[str, ...]
    problem: str
    must_be_sure: bool


def write_comments(
    functions: Sequence[Function],
    project: Project,
    write: ProseWriter | None = None,
    *,
    unattended: Container[Function] = (),
    allowed: Allowances = CAUTIOUS,
) -> list[Written]:
    """Write, update or complete the comments of functions in one source, whatever settings skip.

    An `unattended` function gets only what is safe and worth reading, unless more is `allowed`.
    The edits can be applied together. They leave the code unchanged and lose no other word.
    """
    sound = [function for function in functions if has_sound_signature(function)]
    plans = [_plan(f, project, in_run=f in unattended, allowed=allowed) for f in sound]
    done = dict(zip(sound, _written(plans, project, write), strict=True))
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
    plans = [_plan(function, project, afresh=True) for function in functions]
    return [replace(one, edit=None) for one in _written(plans, project, write)]


def _written(plans: Sequence[_Plan], project: Project, write: ProseWriter | None) -> list[Written]:
    requests = (plan.request for plan in plans if not plan.problem)
    asked = [one for one in requests if one.summary or one.params or one.returns or one.raises]
    written = (write or writer_for(project))(asked) if asked else ()
    answers = dict(zip(map(id, asked), written, strict=True))
    return [_finished(plan, answers.get(id(plan.request), Prose())) for plan in plans]


def _plan(
    function: Function,
    project: Project,
    afresh: bool = False,
    in_run: bool = False,
    allowed: Allowances = CAUTIOUS,
) -> _Plan:
    slot, run = slot_of(function), project if in_run else None
    habits, old = Habits(function, project, slot), None if afresh else slot.comment
    needs = needs_of(function, old, _style_of(old, habits), run)
    kept: tuple[str, ...] = ()
    problem = ""
    if in_run and not allowed.prune:
        guesses = [
            f"`{a}` may now be `{b}`" for d in needs.differences for a, b in d.guessed.items()
        ]
        if guesses:
            problem = (
                f"in `{function.name}`, {listed(guesses)}; point at the function to accept that"
            )
        kept = tuple(name for difference in needs.differences for name in difference.gone)
        needs = replace(needs, differences=[one.without_removals() for one in needs.differences])
    if not afresh and is_grammar_rule(function, old):
        problem = f"the docstring of `{function.name}` is a grammar rule"
    request = request_for(function, needs, not in_run or allowed.every_entry or habits.every_entry)
    must_be_sure = in_run and not allowed.unsure
    return _Plan(function, habits, old, needs, request, run, kept, problem, must_be_sure)


def _style_of(comment: Comment | None, habits: Habits) -> str:
    """A comment with entries keeps its convention, unless two are read alike."""
    language = habits.declaration.source.language
    own = structure_of(comment, language)[0] if comment else None
    return own if own and len(language.docs.cues) > 1 else habits.style


def _finished(plan: _Plan, prose: Prose) -> Written:
    function, slot, needs = plan.function, plan.habits.slot, plan.needs
    if plan.problem:
        return Written(function, problem=plan.problem)
    if plan.must_be_sure and not prose.sure:
        if not any(any(one.complaints()) for one in needs.differences):
            return Written(function, prose=prose, problem=f"not sure what `{function.name}` does")
        needs = replace(needs, summary=False)  # its entries are stale all the same
    left_out = set() if plan.request.every_entry else idle_sections(prose, needs, plan.request)
    needs = needs.without(left_out)
    prose = fitted(prose, needs)
    if needs.summary:
        first, *others = prose.sentences
        summary = summary_for(first.text, needs.facts, plan.habits)
        prose = replace(prose, sentences=(replace(first, text=summary), *others))
    items = items_for(function, needs, prose, plan.habits.project)
    comment = composed(plan.old, needs, prose, items, plan.habits)
    text, spans = comment.text(function.source.newline)
    edit = Edit(slot.start, slot.end, slot.before + text + slot.after)
    if encode(edit.text) == function.source.data[slot.start : slot.end] or (
        plan.old and not plan.old.editable
    ):
        return Written(function, comment=text, kept=plan.kept)
    if plan.old and not (
        _is_faithful(plan, plan.old, text, left_out, needs.summary)
        and _stays_attached(function, edit)
    ):
        return Written(
            function, problem=f"the comment of `{function.name}` is too irregular to edit"
        )
    shift = len(slot.before)
    return Written(
        function,
        edit,
        text,
        prose,
        tuple((a + shift, b + shift) for a, b in spans),
        kept=plan.kept,
    )


def _is_faithful(
    plan: _Plan, old: Comment, text: str, left_out: set[EntryKind], gains_summary: bool
) -> bool:
    """Whether an update keeps the old words and, read back, needs nothing more."""
    comment = Comment.parse(text, plan.habits.slot.indent, plan.function.source.language)
    if lost_words(old, " ".join(comment.texts), plan.needs.structure, plan.needs.differences):
        return False
    needs = needs_of(plan.function, comment, _style_of(comment, plan.habits), plan.in_run)
    needs = replace(needs.without(left_out), summary=needs.summary and gains_summary)
    left = (replace(d, gone=[n for n in d.gone if n not in plan.kept]) for d in needs.differences)
    return not needs.lacking and not any(any(one.complaints()) for one in left)


def _stays_attached(function: Function, edit: Edit) -> bool:
    """Whether it is still the function's comment, if only its tags had made it that."""
    source, tag = function.source, function.source.language.docs.function_tag
    if tag.search(edit.text) or not tag.search(decode(source.data[edit.start : edit.end])):
        return True
    after = source.edited(edit)
    moved = function_at(after, function.name_node.start_byte + len(after.data) - len(source.data))
    found = find_comment(moved) if moved else None
    return found is not None and found.start == edit.start
