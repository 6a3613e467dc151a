"""Collect answers beside what the authors wrote, and score them for each task and language."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from codegloss.model.questions import Task
from codegloss.syntax.words import words
from codegloss_train.evaluation.measures import name_scores, prose_scores

MEAN = "mean"


class Outcome(NamedTuple):
    task: Task
    language: str
    subject: str  # the name of the function, or of the parameter
    truth: str
    answers: Sequence[str]  # the best first


class Score(NamedTuple):
    task: Task
    language: str  # or MEAN, in which each language counts equally
    size: int
    measures: dict[str, float]
    echo: dict[str, float]  # of writing just the subject's words; empty for names


def score(outcomes: Iterable[Outcome]) -> list[Score]:
    groups: dict[Task, dict[str, list[Outcome]]] = {task: defaultdict(list) for task in Task}
    for outcome in outcomes:
        groups[outcome.task][outcome.language].append(outcome)
    scores = []
    for task, languages in groups.items():
        rows = [_score(task, language, languages[language]) for language in sorted(languages)]
        scores += rows
        if len(rows) > 1:
            measures, echo = _mean([r.measures for r in rows]), _mean([r.echo for r in rows])
            scores.append(Score(task, MEAN, sum(row.size for row in rows), measures, echo))
    return scores


def _score(task: Task, language: str, outcomes: list[Outcome]) -> Score:
    truths = [outcome.truth for outcome in outcomes]
    if task is Task.NAME:
        measures = name_scores(truths, [outcome.answers for outcome in outcomes])
        return Score(task, language, len(truths), measures, {})
    measures = prose_scores(truths, [next(iter(outcome.answers), "") for outcome in outcomes])
    echo = prose_scores(truths, [" ".join(words(outcome.subject)) for outcome in outcomes])
    return Score(task, language, len(truths), measures, echo)


def _mean(rows: list[dict[str, float]]) -> dict[str, float]:
    return {key: fmean(row[key] for row in rows) for key in rows[0]}
