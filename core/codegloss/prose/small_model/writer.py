"""Ask the small model for sentences, and keep those that the judge trusts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from codegloss.model import Model
from codegloss.model.questions import Candidate, Question, Request, Task
from codegloss.prose.draft import Draft
from codegloss.prose.english import in_mood
from codegloss.prose.lexicon import GLUE
from codegloss.prose.small_model.judge import PROPOSAL, Evidence, Measures, chance_of_truth
from codegloss.prose.small_model.tidy import tidy
from codegloss.prose.types import Origin, Part, Sentence
from codegloss.prose.values import has_telling_name
from codegloss.syntax.vocabulary import vocabulary_of

_BEAM_WIDTH = 4
_QUESTIONS_A_SEARCH = 8  # attention among the beams grows with the square of this
# A search gives up below this log-probability, and this far behind its best draft.
_LIMITS = {Task.SUMMARY: (-9.0, 2.5), Task.PARAM: (-4.0, 0.5), Task.RETURNS: (-4.0, 0.5)}
# One false sentence spoils a comment, and a comment has several.
TRUSTED, TRUSTED_PROPOSAL, PLAUSIBLE = 0.95, 0.9, 0.7
_BREAKS_OFF = re.compile(
    r"(?i)\bfollowing\b|\bas follows\b|\bsee\b|\([^)]*$|^[^(]*\)|[-/\[\]{}<>|\\@#*:\"]\B|\B[-/]"
)


class Option(NamedTuple):
    """A sentence that could be written, with the judge's evidence on it."""

    kind: str  # a task, or `PROPOSAL`
    parameter: str
    text: str
    measures: Measures


@dataclass(frozen=True)
class SmallModelWriter:
    model: Model

    def fill(self, drafts: Sequence[Draft]) -> None:
        for draft, options in zip(drafts, self.options(drafts), strict=True):
            judged = [(chance_of_truth(one.kind, one.measures), one) for one in options]
            for chance, one in sorted(judged, key=lambda pair: -pair[0]):
                is_name = one.kind == PROPOSAL
                part, origin = (
                    (Part.SUMMARY, Origin.NAME) if is_name else (Part(one.kind), Origin.MODEL)
                )
                tells = not is_name and draft.checker.adds_something(one.text)
                sentence = Sentence(part, one.text, origin, one.parameter, tells)
                if chance >= (TRUSTED_PROPOSAL if is_name else TRUSTED):
                    draft.open(sentence)
                elif part is Part.SUMMARY and chance >= PLAUSIBLE:
                    draft.guess = draft.guess or sentence

    def options(self, drafts: Sequence[Draft]) -> Iterator[list[Option]]:
        """For each comment, the sentences that it could get for what it lacks."""
        asked = [_questions(draft) for draft in drafts]
        searches = [
            Request(draft.function, tuple(questions[at : at + _QUESTIONS_A_SEARCH]), _BEAM_WIDTH)
            for draft, questions in zip(drafts, asked, strict=True)
            for at in range(0, len(questions), _QUESTIONS_A_SEARCH)
        ]
        answers = chain.from_iterable(self.model.answer(searches))
        for draft, questions in zip(drafts, asked, strict=True):
            yield list(_options(draft, {question: next(answers) for question in questions}))


def _questions(draft: Draft) -> list[Question]:
    wanted = [(Task.SUMMARY, "")] * draft.lacks(Part.SUMMARY)
    if draft.request.every_entry:
        wanted += [(Task.RETURNS, "")] * draft.lacks(Part.RETURNS)
        wanted += ((Task.PARAM, p.name) for p in filter(has_telling_name, draft.open_parameters))
    questions = [Question(task, name, "", *_LIMITS[task]) for task, name in wanted]
    if draft.proposal and draft.lacks(Part.SUMMARY):
        as_usual = in_mood(
            draft.proposal.replace("`", ""), draft.function.source.language.docs.mood
        )
        questions.append(Question(Task.SUMMARY, given=as_usual))
    return questions


def _options(draft: Draft, found: Mapping[Question, list[Candidate]]) -> Iterator[Option]:
    evidence = Evidence(draft)
    summaries: dict[str, float] = {}
    for question, candidates in found.items():
        if question.given:
            measures = (
                evidence.of_proposal(draft.proposal, one, summaries) for one in candidates[:1]
            )
            yield from (Option(PROPOSAL, "", draft.proposal, one) for one in measures)
            continue
        texts = _usable(candidates, question, draft)
        summaries = texts if question.task is Task.SUMMARY else summaries
        for text in texts:
            yield Option(
                question.task, question.parameter, text, evidence.measures(question, text, texts)
            )


def _usable(found: Sequence[Candidate], question: Question, draft: Draft) -> dict[str, float]:
    """The texts that are whole and can do no harm, each with its log-probability."""
    texts: dict[str, float] = {}
    for candidate in found:
        text = tidy(candidate.text, vocabulary_of(draft.function.source))
        is_whole = candidate.complete and " " in text and text.split()[-1] not in GLUE
        if not is_whole or _BREAKS_OFF.search(text) or candidate.log_probability <= question.floor:
            continue
        if not draft.checker.invents_name(text) and not draft.checker.hints_at_secret(text):
            texts.setdefault(text, candidate.log_probability)
    return texts
