"""Beam search: call a runtime's step until every query is settled."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from codegloss.model.gloss.input import Ids, collate
from codegloss.model.gloss.tokenizer import FIRST_PIECE, MARKERS, Token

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
    found: list[list[list[Hypothesis]]] = [[[] for _ in asked] for asked in queries]
    waiting = np.ones(shape[:2], bool)
    for step, rules in enumerate(plan.rules(), 1):
        beams, cache = runtime.step(beams, rules, memory, cache)
        written = step + 1 - plan.prompt_length
        beams.total[written == 0, 0] = 0  # the prompt's own probability does not count
        # Probabilities only fall, so these beams are lost, and the next step can skip them.
        beams.total[(written > 0)[..., None] & (beams.total <= plan.floor[..., None])] = IMPOSSIBLE
        settled = waiting & (written > 0) & plan.are_settled(beams, written)
        for row, column in np.argwhere(settled).tolist():
            answers = beams.history[row, column, :, -written[row, column] :].tolist()
            totals = beams.total[row, column].tolist()
            found[row][column] = _hypotheses(queries[row][column], answers, totals)
        waiting &= ~settled
        if not waiting.any():
            break
        beams.total[~waiting] = IMPOSSIBLE
    return found


class _Plan:
    """The queries as arrays (input, query)."""

    def __init__(self, queries: Sequence[Sequence[Query]]) -> None:
        self._queries = [query for asked in queries for query in asked]
        self._shape = len(queries), len(queries[0])
        self.first = self._of(lambda query: query.prompt[0])
        self.prompt_length = self._of(lambda query: len(query.prompt))
        self.floor = self._of(lambda query: query.floor)
        self._margin = self._of(lambda query: query.margin)
        self._max_length = self._of(lambda query: query.max_length)

    def rules(self) -> Iterator[Rules]:
        """For each step that the longest answer may take."""
        steps = (self.prompt_length + self._max_length).max()
        forced = np.zeros((steps, len(self._queries)), np.int64)
        for i, query in enumerate(self._queries):
            opening = (query.prompt[1:] + query.given)[:steps]
            forced[: len(opening), i] = opening
        never = np.tile([*_NEVER, Token.PAD], (*self._shape, 1))
        distinct = self._of(lambda query: query.distinct)
        for step, tokens in enumerate(forced, 1):
            banned = never.copy()
            banned[self.prompt_length == step, -1] = Token.END  # no empty answer
            yield Rules(tokens.reshape(self._shape), banned, distinct)

    def are_settled(self, beams: Beams, written: Ids) -> NDArray[np.bool_]:
        best_open = beams.total.max(
            -1, where=beams.history[..., -1] > Token.END, initial=IMPOSSIBLE
        )
        enough = np.maximum(beams.total[..., 0] - self._margin, IMPOSSIBLE / 2)
        settled: NDArray[np.bool_] = (best_open < enough) | (written >= self._max_length)
        return settled

    def _of(self, field: Callable[[Query], object]) -> NDArray[Any]:
        return np.array([field(query) for query in self._queries]).reshape(self._shape)


def _hypotheses(query: Query, answers: list[list[int]], total: list[float]) -> list[Hypothesis]:
    cut_off = len(answers[0]) >= query.max_length
    return [
        Hypothesis([token for token in ids if token > Token.END], score, Token.END in ids)
        for ids, score in zip(answers, total, strict=True)
        if score > IMPOSSIBLE / 2 and (cut_off or Token.END in ids)
    ]
