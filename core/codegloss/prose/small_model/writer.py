"""Ask the small model for sentences, and keep those that are likely and pass the checks."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

from codegloss.model import Model
from codegloss.model.questions import Candidate, Question, Request, Task
from codegloss.prose.checks import repeats
from codegloss.prose.draft import Draft
from codegloss.prose.lexicon import stems
from codegloss.prose.small_model.tidy import tidy
from codegloss.prose.values import has_telling_name, is_opaque, returns_itself, telling_name
from codegloss.syntax.parameter import Parameter
from codegloss.syntax.vocabulary import vocabulary_of

_BEAM_WIDTH = 4
_QUESTIONS_A_SEARCH = 8  # attention among the beams grows with the square of this
# The least log-probability for a draft, after a charge for each word that the code lacks.
_FLOOR = {Task.SUMMARY: -11.0, Task.PARAM: -3.6, Task.RETURNS: -3.0}
_CHARGE = {Task.SUMMARY: 1.5, Task.PARAM: 3.3, Task.RETURNS: 3.0}
_MARGIN = {Task.SUMMARY: 2.5, Task.PARAM: 0.5, Task.RETURNS: 0.5}
_BORROWED_FLOOR_A_WORD = -2.0
# And for each word beyond a value's own name and type; less for an only parameter.
_GUESS_CHARGE, _GUESS_CHARGE_ALONE = 1.6, 1.0
_OPAQUE_FLOOR = -1.5
_ASKS = re.compile(
    r"(?i)(?:(?:check|determine|report|return|tell|test)s? (?:true )?|true )?(?:if|whether) (?!or )"
)
_TELLS_RESULT = re.compile(r"(?i)(?:(?:returns?|gets?) )?(?=(?:an?|the) )")

Found = Mapping[Question, list[Candidate]]


@dataclass(frozen=True)
class SmallModelWriter:
    model: Model

    def fill(self, drafts: Sequence[Draft]) -> None:
        choosers = [_Chooser(draft) for draft in drafts]
        searches = [
            Request(one.function, tuple(one.questions[at : at + _QUESTIONS_A_SEARCH]), _BEAM_WIDTH)
            for one in choosers
            for at in range(0, len(one.questions), _QUESTIONS_A_SEARCH)
        ]
        answers = chain.from_iterable(self.model.answer(searches))
        for chooser in choosers:
            chooser.choose({question: next(answers) for question in chooser.questions})


def _question(task: Task, parameter: str = "") -> Question:
    return Question(task, parameter, floor=_FLOOR[task], margin=_MARGIN[task])


class _Chooser:
    """Knows what to ask about one draft, and which of the answers to keep."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._request = draft, draft.request
        self.function, self._checker = draft.function, draft.checker
        self._parameters = [one for one in draft.open_parameters if has_telling_name(one)]
        floor = _BORROWED_FLOOR_A_WORD * len(_pairs(draft.proposed_summary))
        self._proposal = Question(Task.SUMMARY, given=draft.proposed_summary, floor=floor)
        self.questions = [
            *([_question(Task.SUMMARY)] if draft.request.summary else []),
            *([self._proposal] if draft.proposed_summary else []),
            *([_question(Task.RETURNS)] if draft.request.returns else []),
            *(_question(Task.PARAM, parameter.name) for parameter in self._parameters),
        ]

    def choose(self, found: Found) -> None:
        draft = self._draft
        if draft.request.summary:
            draft.summary = self._summary(found)
        if draft.request.returns:
            draft.returns = self._result(found, draft.summary)
        for parameter in self._parameters:
            if text := self._description(found, parameter):
                draft.params[parameter.name] = text

    def _summary(self, found: Found) -> str:
        if self._proposal.given and any(scored.complete for scored in found[self._proposal]):
            return self._proposal.given
        name = stems(telling_name(self.function))
        usual = {pair for text in self._draft.summaries_around for pair in _pairs(text)}

        def merit(draft: str) -> float:
            """Cover the name, add what the code has, and sound like the comments around."""
            said, pairs = stems(draft), _pairs(draft)
            covered = len(name & said) / max(len(name), 1)
            familiar = sum(pair in usual for pair in pairs) / len(pairs)
            adds = said - name - {"return", "get"}
            filler = self._checker.not_in_code(adds)
            tells = bool(adds - filler)
            return 3 * covered + 5 * familiar + 3.5 * tells - 0.3 * len(filler) - 2 * repeats(draft)

        drafts = self._drafts(found, _question(Task.SUMMARY))
        allowed = [draft for draft in drafts if self._checker.allows_summary(draft)]
        return max(allowed, key=lambda draft: drafts[draft] + merit(draft), default="")

    def _result(self, found: Found, summary: str) -> str:
        least = (
            _OPAQUE_FLOOR if is_opaque(self.function, self._request.facts) else _FLOOR[Task.RETURNS]
        )
        scored = self._drafts(found, _question(Task.RETURNS))
        drafts = [
            draft
            for draft, score in scored.items()
            if score - _GUESS_CHARGE * len(self._checker.result_guesses(draft)) > least
        ]
        told = _TELLS_RESULT.match(summary)
        if (
            told
            and not self._checker.unsupported(summary)
            and not returns_itself(self.function, self._request.facts)
        ):
            drafts.append(summary[told.end() :])
        if asks := _ASKS.match(summary):
            drafts.append(f"whether {summary[asks.end() :]}")
        allowed = (d for d in drafts if self._checker.allows_result(d) and not repeats(d))
        return next(allowed, "")

    def _description(self, found: Found, parameter: Parameter) -> str:
        checker, alone = self._checker, len(self._request.facts.parameters) == 1
        charge = _GUESS_CHARGE_ALONE if alone else _GUESS_CHARGE
        for draft, score in self._drafts(found, _question(Task.PARAM, parameter.name)).items():
            sure = score - charge * len(checker.guesses(draft, parameter)) > _FLOOR[Task.PARAM]
            sound = checker.allows_parameter(draft, parameter) and not repeats(draft)
            if sure and sound and checker.is_about(draft, parameter):
                return draft
        return ""

    def _drafts(self, found: Found, question: Question) -> dict[str, float]:
        """Those that the model is sure enough of, with their scores, the best first."""
        scores: dict[str, float] = {}
        for candidate in found[question]:
            draft = tidy(candidate.text, vocabulary_of(self.function.source))
            charge = _CHARGE[question.task] * len(self._checker.unsupported(draft))
            if (
                candidate.complete
                and (score := candidate.log_probability - charge) > question.floor
            ):
                scores[draft] = max(score, scores.get(draft, -math.inf))
        return dict(sorted(scores.items(), key=lambda item: -item[1]))


def _pairs(draft: str) -> list[tuple[str, str]]:
    return list(pairwise(["", *draft.lower().split()]))
