"""Rank a function's possible names, and decide which are worth showing."""

import math
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from codegloss.model import Model
from codegloss.names.candidates import Option, name_request, options_for
from codegloss.names.fixed import has_fixed_name
from codegloss.syntax.declarations import Function
from codegloss.syntax.words import words
from codegloss.workspace.project import Project

WORTH_SHOWING = 0.1
_MOST_SHOWN = 3


@dataclass(frozen=True)
class Suggestion:
    name: str
    confidence: float  # the chance that the author would have chosen exactly this name


@dataclass(frozen=True)
class Advice:
    fits: bool  # the present name is the first choice, or close to it
    better: list[Suggestion]  # other names that are worth showing


def suggest_names(
    functions: Sequence[Function], model: Model, top: int = 5, project: Project | None = None
) -> list[list[Suggestion]]:
    """Each function's best names, found without looking at its present one.

    There are none where the language fixes the name. With a `project`, the files beside the
    function's own count too.
    """
    requests = [name_request(function) for function in functions if not has_fixed_name(function)]
    ranked = {
        request.function: rank(options_for(request, found, project))[:top]
        for request, (found,) in zip(requests, model.answer(requests), strict=True)
    }
    return [ranked.get(function, []) for function in functions]


def advise(function: Function, suggestions: Sequence[Suggestion]) -> Advice:
    own = words(function.name)
    present = max((s.confidence for s in suggestions if words(s.name) == own), default=0)
    fits = present > 0 and present >= suggestions[0].confidence / 2
    least = max(WORTH_SHOWING, present / 2)
    better = [s for s in suggestions if s.confidence >= least and words(s.name) != own]
    return Advice(fits, better[:_MOST_SHOWN])


def rank(options: Sequence[Option]) -> list[Suggestion]:
    odds = [math.exp(weigh("ranking", option.measures)) for option in options]
    total = sum(odds)
    found = [Suggestion(o.name, x / total) for o, x in zip(options, odds, strict=True) if o.name]
    return sorted(found, key=lambda suggestion: -suggestion.confidence)


def weigh(table: str, measures: Mapping[str, float]) -> float:
    weights = _weights()[table]
    return sum(weights[key] * value for key, value in measures.items())


@cache
def _weights() -> dict[str, dict[str, float]]:
    return tomllib.loads(Path(__file__).with_name("weights.toml").read_text("utf-8"))
