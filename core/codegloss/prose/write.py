"""Choose each sentence of a comment: a person's if it fits, else the model's, else a plain one."""

import math
import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from codegloss.facts.types import Parameter, ParameterKind
from codegloss.model import Model
from codegloss.model.questions import Candidate, Question, Request, Task
from codegloss.nearby import nearby_files
from codegloss.project import Project
from codegloss.prose.borrowed import Neighbourhood
from codegloss.prose.checks import Checker
from codegloss.prose.lexicon import GLUE, stem, stems
from codegloss.prose.plain import plain_parameter, plain_result, plain_summary
from codegloss.prose.tidy import as_sentence, tidy
from codegloss.prose.types import Prose, ProseRequest
from codegloss.prose.values import is_opaque, returns_itself, telling_name
from codegloss.vocabulary import vocabulary_of
from codegloss.words import words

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


def write_prose(
    requests: Sequence[ProseRequest], model: Model, project: Project | None = None
) -> list[Prose]:
    """Every sentence asked for. With a `project`, comments in the files beside each count too."""
    writers = [_Writer(request, project) for request in requests]
    searches = [
        Request(
            writer.function, tuple(writer.questions[at : at + _QUESTIONS_A_SEARCH]), _BEAM_WIDTH
        )
        for writer in writers
        for at in range(0, len(writer.questions), _QUESTIONS_A_SEARCH)
    ]
    answers = (candidates for answer in model.answer(searches) for candidates in answer)
    return [writer.prose({q: next(answers) for q in writer.questions}) for writer in writers]


def _question(task: Task, parameter: str = "") -> Question:
    return Question(task, parameter, floor=_FLOOR[task], margin=_MARGIN[task])


class _Writer:
    def __init__(self, request: ProseRequest, project: Project | None) -> None:
        self._request, self.function = request, request.function
        self._checker = Checker(request.function, request.facts)
        self._around = Neighbourhood(self.function, nearby_files(self.function.source, project))
        self._parameters = {p.name: p for p in request.facts.parameters if p.name in request.params}
        self._settled = {
            name: draft for name, p in self._parameters.items() if (draft := self._without_model(p))
        }
        self._analogy = self._borrowed_summary() if request.summary else None
        self.questions = [
            *([_question(Task.SUMMARY)] if request.summary else []),
            *([self._analogy] if self._analogy else []),
            *([_question(Task.RETURNS)] if request.returns else []),
            *(
                _question(Task.PARAM, name)
                for name in self._parameters
                if name not in self._settled
            ),
        ]

    def prose(self, found: Found) -> Prose:
        request = self._request
        drafted = self._summary(found) if request.summary else ""
        summary = drafted or plain_summary(self.function, request.facts)
        return Prose(
            as_sentence(summary) if request.summary else "",
            {
                name: as_sentence(self._settled.get(name) or self._description(found, parameter))
                for name, parameter in self._parameters.items()
            },
            as_sentence(self._result(found, drafted)) if request.returns else "",
        )

    def _summary(self, found: Found) -> str:
        if self._analogy and any(scored.complete for scored in found[self._analogy]):
            return self._analogy.given
        name = stems(telling_name(self.function))
        usual = {pair for text in self._around.summaries() for pair in _pairs(text)}

        def merit(draft: str) -> float:
            """Cover the name, add what the code has, and sound like the comments around."""
            said, pairs = stems(draft), _pairs(draft)
            covered = len(name & said) / max(len(name), 1)
            familiar = sum(pair in usual for pair in pairs) / len(pairs)
            adds = said - name - {"return", "get"}
            filler = self._checker.not_in_code(adds)
            tells = bool(adds - filler)
            return (
                3 * covered + 5 * familiar + 3.5 * tells - 0.3 * len(filler) - 2 * _repeats(draft)
            )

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
            and not returns_itself(self._request.facts)
        ):
            drafts.append(summary[told.end() :])
        if asks := _ASKS.match(summary):
            drafts.append(f"whether {summary[asks.end() :]}")
        allowed = (d for d in drafts if self._checker.allows_result(d) and not _repeats(d))
        return next(allowed, "") or plain_result(self.function, self._request.facts)

    def _description(self, found: Found, parameter: Parameter) -> str:
        checker, alone = self._checker, len(self._request.facts.parameters) == 1
        charge = _GUESS_CHARGE_ALONE if alone else _GUESS_CHARGE
        for draft, score in self._drafts(found, _question(Task.PARAM, parameter.name)).items():
            sure = score - charge * len(checker.guesses(draft, parameter)) > _FLOOR[Task.PARAM]
            sound = checker.allows_parameter(draft, parameter) and not _repeats(draft)
            if sure and sound and checker.is_about(draft, parameter):
                return draft
        return plain_parameter(self.function, parameter)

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

    def _without_model(self, parameter: Parameter) -> str | None:
        if parameter.kind is ParameterKind.PATTERN or not words(parameter.name):
            return plain_parameter(self.function, parameter)
        for borrowed in self._around.descriptions(parameter):
            fits = borrowed.from_namesake or self._checker.is_grounded(borrowed.draft, parameter)
            if fits and self._checker.allows_parameter(borrowed.draft, parameter):
                return borrowed.draft
        return None

    def _borrowed_summary(self) -> Question | None:
        """Ask the model whether a sibling's summary, adapted, is plausible for this code."""
        checker, draft = self._checker, self._around.analogy()
        if (
            not draft
            or checker.unsupported(draft)
            or _repeats(draft)
            or not checker.allows_summary(draft)
        ):
            return None
        return Question(
            Task.SUMMARY, given=draft, floor=_BORROWED_FLOOR_A_WORD * len(_pairs(draft))
        )


def _pairs(draft: str) -> list[tuple[str, str]]:
    return list(pairwise(["", *draft.lower().split()]))


def _repeats(draft: str) -> int:
    content = [stem(word) for word in draft.lower().split() if word not in GLUE]
    return len(content) - len(set(content))
