"""Find functions whose present name the model thinks very unlikely."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from codegloss.model import Model
from codegloss.model.questions import Candidate, Question, Request, Task
from codegloss.names.candidates import name_request, options_for
from codegloss.names.evidence import Evidence
from codegloss.names.fixed import is_nameable
from codegloss.names.suggest import Suggestion, rank, weigh
from codegloss.prose.values import is_predicate
from codegloss.syntax.declarations import Function, find_functions
from codegloss.syntax.facts import facts_of
from codegloss.syntax.facts.roles import is_test
from codegloss.syntax.source import Source, per_source
from codegloss.syntax.words import words
from codegloss.workspace.project import Project

_LEAST_LIKELY = -25.0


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
    return [
        (request, names, _measures(request, names, present[0]))
        for request, (names, present) in zip(requests, model.answer(requests), strict=True)
        if names and present
    ]


def _measures(request: Request, names: list[Candidate], scored: Candidate) -> dict[str, float]:
    function = request.function
    own = words(function.name)
    signs = Evidence(function, ()).signs(own)
    offered = len({word for name in names for word in words(name.text)}.intersection(own))
    others = _names_in(function.source) - {tuple(own)}
    present, best = max(scored.log_probability, _LEAST_LIKELY), names[0].log_probability
    # How well a name that another function has would fit this one.
    elsewhere = max([-8, *(n.log_probability for n in names if tuple(words(n.text)) in others)])
    return {
        "constant": 1,
        "present": present,
        "present_a_token": present / (scored.length + 1),
        "present_flattened": math.log(1 - present),
        "tokens": scored.length,
        "best": best,
        "best_chance": math.exp(best),
        "sure_of_gap": math.exp(best) * min(best - present, 15),
        "elsewhere": elsewhere,
        "elsewhere_chance": math.exp(elsewhere),
        "offered": offered / len(own),
        "none_offered": not offered,
        "in_body": signs.in_body / len(own),
        "none_in_body": not signs.in_body,
        "in_summary": len(set(words(request.summary)).intersection(own)) / len(own),
        "commented": bool(request.summary),
        "new_to_file": signs.new_to_file / len(own),
        "contradicted": _is_contradicted(function, own[0]),
    }


def _is_contradicted(function: Function, verb: str) -> bool:
    """Whether a getter gives nothing back, a question gets no yes or no, or a setter no value."""
    facts = facts_of(function)
    if verb == "set":
        return not facts.parameters and bool(facts.returned)
    if verb in ("is", "has", "can") and facts.return_type:
        return not is_predicate(function, facts)
    return verb in ("get", "is", "has", "to") and not (
        facts.returns or facts.yields or facts.raises
    )


@per_source
def _names_in(source: Source) -> set[tuple[str, ...]]:
    return {tuple(words(function.name)) for function in find_functions(source)}
