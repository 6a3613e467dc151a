"""Beam search: call a runtime's step until every query is settled."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from codegloss.model.input import Ids, collate
from codegloss.model.tokenizer import FIRST_PIECE, MARKERS, Token

IMPOSSIBLE = -1e9
LEAD = 2  # PADs before the prompt, so that there is always a trigram to look at
_NEVER = [token for token in range(FIRST_PIECE) if token != Token.END and token not in MARKERS]


@dataclass(frozen=True)
class Query:
    """A `Question` in tokens."""

    prompt: tuple[int, ...]
    max_length: int
    given: tuple[int, ...] = ()  # the answer's first tokens
    distinct: bool = False
    floor: float = -math.inf
    margin: float = math.inf


class Hypothesis(NamedTuple):
    ids: list[int]
    log_probability: float
    complete: bool


class Beams(NamedTuple):
    """The state between steps; `Step.forward` gives the shapes."""

    history: Ids
    total: NDArray[np.float32]
    lineage: NDArray[np.bool_]


class Rules(NamedTuple):
    forced: Ids
    banned: Ids
    distinct: NDArray[np.bool_]


class Runtime(Protocol):
    """Runs `Read` and `Step`. Memory and cache stay on its device, in its own types."""

    device: str
    batch_size: int
    threads: int  # how many searches to run at once

    def read(self, batch: tuple[Ids, ...]) -> Any: ...

    def step(self, beams: Beams, rules: Rules, memory: Any, cache: Any) -> tuple[Beams, Any]:
        """`cache` is None at the first step."""


def search(
    runtime: Runtime,
    inputs: Sequence[tuple[Ids, ...]],
    queries: Sequence[Sequence[Query]],
    width: int,
) -> list[list[list[Hypothesis]]]:
    """For each input and each of its equally many queries, the hypotheses, likeliest first."""
    memory, cache = runtime.read(collate(inputs)), None
    plan = _Plan(queries)
    shape = (*plan.first.shape, width)
    beams = Beams(
        np.zeros((*shape, LEAD + 1), np.int64),
        np.full(shape, IMPOSSIBLE, np.float32),
        np.zeros((*shape, 0), bool),
    )
    beams.history[..., LEAD], beams.total[..., 0] = plan.first[..., None], 0
    found: dict[tuple[int, int], list[Hypothesis]] = {}
    columns = list(range(shape[1]))  # the queries that some input still has open
    step = 0
    while columns:
        beams, cache = runtime.step(beams, plan.rules(step, columns), memory, cache)
        step += 1
        last, total = beams.history[..., -1].tolist(), beams.total.tolist()
        still_open = set()
        for row, asked in enumerate(queries):
            for at, column in enumerate(columns):
                query = asked[column]
                written = step + 1 - len(query.prompt)
                if (row, column) in found:
                    continue
                if written == 0:
                    beams.total[row, at, 0] = 0  # the prompt's own probability does not count
                if written > 0 and _settled(query, written, last[row][at], total[row][at]):
                    answers = beams.history[row, at, :, -written:].tolist()
                    found[row, column] = _hypotheses(query, answers, total[row][at])
                else:
                    still_open.add(at)
        if len(still_open) < len(columns):
            kept = sorted(still_open)
            columns = [columns[at] for at in kept]
            beams = Beams(beams.history[:, kept], beams.total[:, kept], beams.lineage[:, kept])
    return [[found[row, column] for column in range(shape[1])] for row in range(shape[0])]


class _Plan:
    """The rules of every step, laid out as (step, input, query)."""

    def __init__(self, queries: Sequence[Sequence[Query]]) -> None:
        flat = [query for asked in queries for query in asked]
        shape = (len(queries), len(queries[0]))
        steps = max(len(query.prompt) + query.max_length for query in flat)
        forced = np.zeros((steps, len(flat)), np.int64)
        banned = np.tile([*_NEVER, Token.PAD], (steps, len(flat), 1))
        for i, query in enumerate(flat):
            opening = (query.prompt[1:] + query.given)[:steps]
            forced[: len(opening), i] = opening
            banned[len(query.prompt) - 1, i, -1] = Token.END  # no empty answer
        self.first = np.reshape([query.prompt[0] for query in flat], shape)
        self._forced = forced.reshape(steps, *shape)
        self._banned = banned.reshape(steps, *shape, -1)
        self._distinct = np.reshape([query.distinct for query in flat], shape)

    def rules(self, step: int, columns: list[int]) -> Rules:
        return Rules(
            self._forced[step].take(columns, 1),
            self._banned[step].take(columns, 1),
            self._distinct.take(columns, 1),
        )


def _settled(query: Query, written: int, last: list[int], total: list[float]) -> bool:
    best_open = max(
        (t for t, end in zip(total, last, strict=True) if end > Token.END), default=None
    )
    if best_open is None or written >= query.max_length:
        return True
    # Probabilities only fall, so an open beam can at best stay where it is.
    return best_open < max(query.floor, total[0] - query.margin, IMPOSSIBLE / 2)


def _hypotheses(query: Query, answers: list[list[int]], total: list[float]) -> list[Hypothesis]:
    cut_off = len(answers[0]) >= query.max_length
    return [
        Hypothesis([token for token in ids if token > Token.END], score, Token.END in ids)
        for ids, score in zip(answers, total, strict=True)
        if score > max(query.floor, IMPOSSIBLE / 2) and (cut_off or Token.END in ids)
    ]
