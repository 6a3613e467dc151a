"""The recipes of TPTrans, which names functions."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor

from codegloss.model.gloss.input import collate
from codegloss.model.gloss.tokenizer import Token, Tokenizer
from codegloss.model.questions import Task
from codegloss.model.tptrans.engine import TPTransEngine
from codegloss.model.tptrans.input import Limits, build_input
from codegloss.model.tptrans.network import TPTrans, TPTransConfig
from codegloss_train.corpus import Corpus
from codegloss_train.corpus.records import tree_in
from codegloss_train.corpus.table import Table
from codegloss_train.recipes.base import Recipe
from codegloss_train.training.batches import Batch
from codegloss_train.training.loop import Scheduled
from codegloss_train.training.loss import answer_loss, pack_answers
from codegloss_train.training.plan import Plan

_NAME_PIECES = 7
_Sizes = Mapping[str, tuple[TPTransConfig, Plan]]
_PAPER = Plan(steps=100_000, examples=128, parts=4, rate=1e-4, weight_decay=1e-4)


class NameExamples:
    def __init__(self, table: Table, tokenizer: Tokenizer, limits: Limits) -> None:
        self._table, self._tokenizer, self._limits = table, tokenizer, limits
        self._rows = np.flatnonzero(table.lengths("name"))
        self.source_lengths = table.lengths("tree_tokens")[self._rows].clip(max=limits.max_tokens)
        self.answer_lengths = np.zeros_like(self._rows)

    def batch(self, chosen: Sequence[int], rng: random.Random, progress: float) -> Batch:
        rows = [self._table[self._rows[number]] for number in chosen]
        names = [self._tokenizer.code(row["name"])[:_NAME_PIECES] for row in rows]
        return {
            "source": collate([build_input(tree_in(row), self._limits) for row in rows]),
            "answers": pack_answers([[([Token.NAME], name)] for name in names]),
        }


class TPTransRecipe(Recipe[TPTransConfig, Plan]):
    name, tasks = "tptrans", frozenset([Task.NAME])
    sizes: ClassVar[_Sizes] = {
        "tiny": (
            TPTransConfig(
                dim=32,
                heads=2,
                encoder_layers=1,
                encoder_ff=64,
                decoder_ff=64,
                dropout=0.0,
                word_dim=32,
                node_dim=8,
            ),
            Plan(steps=100, examples=16, rate=1e-2),
        ),
        "small": (
            TPTransConfig(
                dim=128,
                heads=4,
                encoder_layers=2,
                encoder_ff=512,
                decoder_ff=256,
                dropout=0.1,
                word_dim=128,
                node_dim=32,
            ),
            Plan(steps=1500, examples=32, rate=2e-3, warmup=50),
        ),
        "paper": (TPTransConfig(), _PAPER),
        "large": (TPTransConfig(decoder_layers=3, encoder_ff=4096, decoder_ff=4096), _PAPER),
    }

    def __init__(self, config: TPTransConfig, plan: Plan, corpus: Corpus, out: Path) -> None:
        super().__init__(config, plan, corpus, out)
        self.network = TPTrans(self.config)

    def examples(self, split: str) -> NameExamples:
        limits = Limits.of(asdict(self.config))
        return NameExamples(self.corpus.table(split), self.tokenizer, limits)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        source, answers = batch["source"], batch["answers"]
        memory = self.network.encode(*source)
        loss, plain = answer_loss(self.network, memory, source[0], answers, self.plan.smoothing)
        return loss / len(answers[-1]), plain

    def optimisers(self) -> list[Scheduled]:
        plan = self.plan
        adam = torch.optim.Adam(self.parameters(), weight_decay=plan.weight_decay, fused=True)
        return [Scheduled(adam, lambda step: plan.rate * min(1, step / max(plan.warmup, 1)))]

    def engine(self, device: str) -> TPTransEngine:
        return TPTransEngine(self.folder, self.network, device)


class TPTransAlphaRecipe(TPTransRecipe):
    name = "tptrans-alpha"
    sizes: ClassVar[_Sizes] = {
        size: (replace(config, absolute=True), plan)
        for size, (config, plan) in TPTransRecipe.sizes.items()
    }
