"""Batches in length buckets. Each is a function of its number, so any process can make any."""

import random
from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from torch.utils.data import Dataset

from codegloss_train.training.plan import Plan

Batch = dict[str, tuple[Any, ...]]  # groups of arrays; the first of "source" is the tokens

_SOURCE_BUCKETS = np.array([8, 16, 24, 32, 40, 48, 64, 80, 96, 112, 128, 160, 200, 256, 320, 512])
_ANSWER_BUCKETS = np.array([8, 24, 72])


class Examples(Protocol):
    """A recipe's view of one split of a corpus."""

    source_lengths: NDArray[np.int64]
    answer_lengths: NDArray[np.int64]  # both in tokens, and may be estimates

    def batch(self, chosen: Sequence[int], rng: random.Random, progress: float) -> Batch:
        """`progress` runs from 0 to 1 over the run."""


class Batches(Dataset[Batch]):
    def __init__(self, examples: Examples, plan: Plan) -> None:
        self._examples, self._plan = examples, plan
        source = _rounded_up(examples.source_lengths, _SOURCE_BUCKETS)
        answer = _rounded_up(examples.answer_lengths, _ANSWER_BUCKETS)
        self._bucket = answer * 1024 + source
        order = self._bucket.argsort()
        self._cuts = _cuts((source + answer)[order], plan)
        self.per_epoch = len(self._cuts) - 1
        self._epoch, self._shuffled = -1, list[NDArray[np.int64]]()

    def __getitem__(self, index: int) -> Batch:
        rng = random.Random(f"{self._plan.seed} {index}")
        progress = index // self._plan.parts / self._plan.steps
        return self._examples.batch(self.members(index), rng, progress)

    def members(self, index: int) -> list[int]:
        epoch, at = divmod(index, self.per_epoch)
        if epoch != self._epoch:
            rng = np.random.default_rng([self._plan.seed, epoch])
            order = np.lexsort([rng.random(len(self._bucket)), self._bucket])
            batches = np.split(order, self._cuts[1:-1])
            self._epoch, self._shuffled = epoch, [batches[i] for i in rng.permutation(len(batches))]
        members: list[int] = self._shuffled[at].tolist()
        return members


def _rounded_up(lengths: NDArray[np.int64], buckets: NDArray[np.int64]) -> NDArray[np.int64]:
    return buckets[np.searchsorted(buckets[:-1], lengths)]


def _cuts(sizes: NDArray[np.int64], plan: Plan) -> list[int]:
    """Where batches begin and end among examples of these padded sizes."""
    cuts, budget = [0], plan.tokens // plan.parts
    while cuts[-1] < len(sizes):
        rows = plan.examples // plan.parts
        if not plan.examples:
            longest = np.maximum.accumulate(sizes[cuts[-1] :][: budget // 8 + 1])
            rows = int((longest * np.arange(1, len(longest) + 1) <= budget).sum())
        cuts.append(min(cuts[-1] + max(rows, 1), len(sizes)))
    return cuts
