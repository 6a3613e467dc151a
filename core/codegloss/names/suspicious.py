"""Find functions whose present name the model thinks very unlikely."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from codegloss.facts.roles import is_test
from codegloss.functions import Function, find_functions
from codegloss.model import Model
from codegloss.model.questions import Answers, Candidate, Question, Request, Task
from codegloss.names.candidates import name_request, options_for
from codegloss.names.evidence import Evidence
from codegloss.names.fixed import is_nameable
from codegloss.names.suggest import Suggestion, rank, weigh
from codegloss.project import Project
from codegloss.source import Source, per_source
from codegloss.words import words

_LEAST_LIKELY, _ALONE_WIDTH = -25.0, 3


@dataclass(frozen=True)
class Suspicion:
    function: Function
    score: float  # above 0; higher is more suspicious
    suggestions: list[Suggestion]


def find_suspicious(
    functions: Sequence[Function], model: Model, project: Project | None = None
) -> list[Suspicion]:
    """The functions whose name misleads, the most suspicious first."""
    found = []
    for request, names, measures in measure_names(functions, model):
        if (score := weigh("suspicion", measures)) > 0:
            suggestions = rank(options_for(request, names, project))
            found.append(Suspicion(request.function, score, suggestions))
    return sorted(found, key=lambda suspicion: -suspicion.score)


def measure_names(
    functions: Sequence[Function], model: Model
) -> list[tuple[Request, list[Candidate], dict[str, float]]]:
    """For each function that can be judged: the model's names, and measures of the present one."""
    requests = [
        replace(request, questions=(*request.questions, Question(Task.NAME, given=function.name)))
        for function in functions
        if function.body
        and words(function.name)
        and is_nameable(function)
        and not is_test(function)
        for request in [name_request(function)]
    ]
    # Among neighbours that are misnamed in the same way, a wrong name looks right.
    alone = [replace(request, with_context=False, width=_ALONE_WIDTH) for request in requests]
    return [
        (request, answers[0], _measures(request, answers, answers_alone))
        for request, answers, answers_alone in zip(
            requests, model.answer(requests), model.answer(alone), strict=True
        )
        if all(answers + answers_alone)
    ]


def _measures(request: Request, answers: Answers, alone: Answers) -> dict[str, float]:
    (names, (present, *_)), (names_alone, (present_alone, *_)) = answers, alone
    function = request.function
    own = words(function.name)
    signs = Evidence(function, ()).signs(own)
    offered = {word for name in names for word in words(name.text)}
    others = _names_in(function.source) - {tuple(own)}
    elsewhere = [name.log_probability for name in names if tuple(words(name.text)) in others]
    return {
        "constant": 1,
        "present": max(present.log_probability, _LEAST_LIKELY),
        "tokens": present.length,
        "best": names[0].log_probability,
        "present_alone": max(present_alone.log_probability, _LEAST_LIKELY),
        "best_alone": names_alone[0].log_probability,
        "best_of_another": max([*elsewhere, -8]),  # a name that another function has fits better
        "offered": len(offered.intersection(own)) / len(own),
        "in_body": signs.in_body / len(own),
        "in_summary": len(set(words(request.summary)).intersection(own)) / len(own),
        "commented": bool(request.summary),
        "new_to_file": signs.new_to_file / len(own),
    }


@per_source
def _names_in(source: Source) -> set[tuple[str, ...]]:
    return {tuple(words(function.name)) for function in find_functions(source)}
