"""Ask a model about a corpus's functions, with nothing between it and the score."""

import random
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from codegloss.model import Model
from codegloss.model.questions import Candidate, Question, Request, Task
from codegloss.syntax.declarations import Function
from codegloss_train.corpus import Corpus
from codegloss_train.corpus.records import Row, targets_in
from codegloss_train.corpus.targets import Targets
from codegloss_train.evaluation.scores import Outcome

_COLUMNS = {
    Task.NAME: "name",
    Task.SUMMARY: "summary",
    Task.PARAM: "params",
    Task.RETURNS: "returns",
}
_NAME_WIDTH, _PROSE_WIDTH, _NAME_LENGTH_PENALTY = 5, 4, 0.6
_AT_ONCE = 128


class Chunk(NamedTuple):
    task: Task
    language: str
    rows: Sequence[Row]


def sample_corpus(corpus: Corpus, split: str, tasks: Collection[Task], count: int) -> list[Chunk]:
    """Up to `count` functions for each task and language, always the same ones."""
    chunks = []
    for language in corpus.languages(split):
        table = corpus.table(split, language)
        for task in filter(tasks.__contains__, Task):
            fit = (table.lengths(_COLUMNS[task]) * table.lengths("judged")).nonzero()[0].tolist()
            rows = [table[n] for n in sorted(random.Random(0).sample(fit, min(count, len(fit))))]
            starts = range(0, len(rows), _AT_ONCE)
            chunks += [Chunk(task, language, rows[start : start + _AT_ONCE]) for start in starts]
    return chunks


def ask_model(
    model: Model, corpus: Corpus, chunk: Chunk, width: int = 0, with_context: bool = True
) -> list[Outcome]:
    task, functions = chunk.task, corpus.functions(chunk.rows)
    width = width or (_NAME_WIDTH if task is Task.NAME else _PROSE_WIDTH)
    truths = [truths_of(task, f, targets_in(r)) for f, r in zip(functions, chunk.rows, strict=True)]
    requests = [
        Request(function, tuple(_questions(task, [*truth])), width, with_context=with_context)
        for function, truth in zip(functions, truths, strict=True)
    ]
    return [
        Outcome(task, chunk.language, subject, text, _ranked(task, candidates))
        for truth, answers in zip(truths, model.answer(requests), strict=True)
        for (subject, text), candidates in zip(truth.items(), answers, strict=True)
    ]


def truths_of(task: Task, function: Function, targets: Targets) -> dict[str, str]:
    """What the author wrote, by the name of the function or parameter that it is about."""
    if task is Task.PARAM:
        return targets.params
    text: str = getattr(targets, _COLUMNS[task])
    return {function.name: text} if text else {}


def _questions(task: Task, subjects: Sequence[str]) -> Iterator[Question]:
    if task is Task.NAME:
        return iter([Question(task)])
    return (Question(task, name if task is Task.PARAM else "", margin=0) for name in subjects)


def _ranked(task: Task, candidates: list[Candidate]) -> list[str]:
    penalty = _NAME_LENGTH_PENALTY if task is Task.NAME else 0
    best = sorted(candidates, key=lambda c: -c.log_probability / (c.length + 1) ** penalty)
    return [candidate.text for candidate in best]
