"""Give a plain sentence to everything that is still without one."""

from collections.abc import Sequence

from codegloss.prose.draft import Draft
from codegloss.prose.plain.entries import UNTOLD_ANSWER, plain_parameter, plain_result
from codegloss.prose.plain.naming import Naming
from codegloss.prose.plain.summaries import by_custom, spelled_out
from codegloss.prose.types import Origin, Part, Sentence


class NameWriter:
    """Spells out the name. Another writer has to judge whether that reads well."""

    def fill(self, drafts: Sequence[Draft]) -> None:
        for draft in (draft for draft in drafts if draft.lacks(Part.SUMMARY)):
            naming = Naming(draft)
            _offer(draft, Part.SUMMARY, "", by_custom(naming))
            draft.proposal = spelled_out(naming)


class PlainWriter:
    def fill(self, drafts: Sequence[Draft]) -> None:
        for draft in drafts:
            naming = Naming(draft)
            draft.use_stand_in()
            if draft.lacks(Part.SUMMARY):
                draft.sure = False
                if draft.guess:
                    draft.open(draft.guess)
                _offer(draft, Part.SUMMARY, "", _placeholder(naming), "perform this operation")
            if draft.lacks(Part.RETURNS):
                summary = draft.opening(Part.SUMMARY)
                text = plain_result(
                    naming, summary.text if summary and summary.origin is Origin.NAME else ""
                )
                is_needless = text == UNTOLD_ANSWER and draft.has_note(Part.RETURNS)
                _offer(draft, Part.RETURNS, "", *([] if is_needless else [text, "the result"]))
            for one in draft.open_parameters:
                _offer(
                    draft,
                    Part.PARAM,
                    one.name,
                    plain_parameter(draft.function, one),
                    "the argument",
                )


def _offer(draft: Draft, part: Part, name: str, *texts: str) -> None:
    """The first that does no harm is taken."""
    for text in texts:
        if draft.lacks(part, name):
            draft.open(Sentence(part, text, Origin.NAME, name))


def _placeholder(naming: Naming) -> str:
    """For a person to replace."""
    if not naming.name:
        return "run this module"
    is_question = naming.is_predicate and (naming.only_reads or not naming.function.body)
    kind = "check the `{}` condition" if is_question else "perform the `{}` operation"
    return kind.format(naming.name)
