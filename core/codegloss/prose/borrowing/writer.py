"""Take over what people wrote elsewhere, where it holds for this function too."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from codegloss.prose.borrowing.relatives import Relatives
from codegloss.prose.draft import Draft
from codegloss.prose.english import base_form, lower_first, mood_of
from codegloss.prose.lexicon import stems
from codegloss.prose.types import Origin, Part, Sentence
from codegloss.prose.values import is_predicate, is_stub
from codegloss.syntax.contract.marks import help_text_of, opening_comment_of
from codegloss.syntax.words import first_sentence, words
from codegloss.workspace.project import Project

_LONGEST = 200
# It speaks of its own place, of something beside it, or to whoever maintains the code.
_NOT_PORTABLE = re.compile(
    r"(?i)\b(?:overrid\w*|sub-?class\w*|implement\w*|abstract|by default|default behavi\w*"
    r"|no-?op|nothing|inherit\w*|see|above|below|following|same as|like|alias|deprecated"
    r"|ignored|unused|not used|internal|todo|fixme|xxx"
    r"|hack|note|we|our|i(?!\.e))\b|[{}<>@#;=\[\]]|https?:|[:,(]$|^[^(]*\)|\([^)]*$"
)


@dataclass(frozen=True)
class BorrowingWriter:
    project: Project

    def fill(self, drafts: Sequence[Draft]) -> None:
        for draft in drafts:
            relatives = Relatives(draft, self.project)
            if draft.lacks(Part.SUMMARY):
                _borrow(draft, Part.SUMMARY, "", _own_summaries(draft))
                _borrow(
                    draft, Part.SUMMARY, "", filter(mood_of, map(_as_phrase, relatives.summaries()))
                )
            for parameter in draft.open_parameters:
                if parameter.name not in draft.contract.unused:
                    _borrow(draft, Part.PARAM, parameter.name, relatives.descriptions(parameter))
            if draft.lacks(Part.RETURNS):
                _borrow(draft, Part.RETURNS, "", relatives.results())


def _borrow(draft: Draft, part: Part, name: str, texts: Iterable[str]) -> None:
    for text in map(_as_phrase, texts) if draft.lacks(part, name) else ():
        is_portable = " " in text and len(text) <= _LONGEST and not _NOT_PORTABLE.search(text)
        if is_portable and not _mistakes_result(draft, part, text):
            draft.open(
                Sentence(part, text, Origin.PERSON, name, draft.checker.adds_something(text))
            )
            return


def _mistakes_result(draft: Draft, part: Part, text: str) -> bool:
    """People's comments go stale too."""
    facts = draft.facts
    if part is Part.SUMMARY:
        gives = facts.returns or facts.yields or is_stub(facts) or draft.contract.is_empty
        return bool(re.search(r"\breturns? (?:the|an?)\b", text)) and not gives
    says_boolean = part is Part.RETURNS and re.match(r"`?(?i:true|false)\b", text)
    return bool(says_boolean and facts.return_type) and not is_predicate(draft.function, facts)


def _own_summaries(draft: Draft) -> Iterator[str]:
    """A decorator's help, and an opening comment that is about the whole body."""
    function = draft.function
    yield help_text_of(function)
    comment, is_about_all = opening_comment_of(function)
    phrase = _as_phrase(comment)
    if mood_of(phrase) and not draft.request.is_published:
        verb, name = base_form(words(phrase)[0]), stems(function.name)
        repeats_name = verb in words(function.name)[:1] and len(name & stems(phrase)) > 1
        if is_about_all or repeats_name:
            yield phrase


def _as_phrase(text: str) -> str:
    return lower_first(first_sentence(" ".join(text.split())).removesuffix(".").strip(" -"))
