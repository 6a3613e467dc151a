"""The recipe of LOC-BERT, which writes summaries from code and, in training, from API calls."""

import json
import logging
import random
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor
from transformers import BertModel
from transformers.utils.hub import cached_file
from transformers.utils.logging import disable_progress_bar

from codegloss.errors import ModelError
from codegloss.model.gloss.input import collate
from codegloss.model.gloss.tokenizer import Token, Tokenizer
from codegloss.model.locbert.engine import LocBertEngine
from codegloss.model.locbert.input import VOCABULARY_FILE, LineReader
from codegloss.model.locbert.network import LocBert, LocBertConfig
from codegloss.model.questions import Task
from codegloss_train.corpus import Corpus
from codegloss_train.corpus.table import Table
from codegloss_train.recipes.base import Recipe
from codegloss_train.training.batches import Batch
from codegloss_train.training.loop import Scheduled
from codegloss_train.training.loss import Pair, answer_loss, pack_answers
from codegloss_train.training.plan import Plan

_SUMMARY_TOKENS = 50
_CODE_BYTES_PER_TOKEN = 3
_SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]


@dataclass(frozen=True)
class LocBertPlan(Plan):
    """`rate` and `warmup` are the decoders'."""

    rate: float = 0.1
    warmup: int = 10_000
    encoder_rate: float = 2e-3
    encoder_warmup: int = 20_000
    pretrained: str = "google-bert/bert-base-uncased"  # or a folder; empty for random weights
    multi_task: bool = True


class SummaryExamples:
    def __init__(self, table: Table, tokenizer: Tokenizer, reader: LineReader) -> None:
        self._table, self._tokenizer, self._reader = table, tokenizer, reader
        self._rows = np.flatnonzero(table.lengths("summary"))
        lengths = table.lengths("code")[self._rows] // _CODE_BYTES_PER_TOKEN
        self.source_lengths = lengths.clip(max=reader.max_tokens)
        self.answer_lengths = np.full_like(self._rows, 24)

    def batch(self, chosen: Sequence[int], rng: random.Random, progress: float) -> Batch:
        rows = [self._table[self._rows[number]] for number in chosen]
        answers: list[list[Pair]] = [
            [([Token.SUMMARY], self._tokenizer.prose(row["summary"])[:_SUMMARY_TOKENS])]
            for row in rows
        ]
        # A function that calls nothing has nothing to teach the second task.
        calling = [pairs * bool(row["calls"]) for row, pairs in zip(rows, answers, strict=True)]
        return {
            "source": collate([self._reader.code(row["code"]) for row in rows]),
            "answers": pack_answers(answers),
            "calls": collate([self._reader.calls(row["calls"]) for row in rows]),
            "calls_answers": pack_answers(calling),
        }


class LocBertRecipe(Recipe[LocBertConfig, LocBertPlan]):
    name, tasks = "loc-bert", frozenset([Task.SUMMARY])
    sizes: ClassVar[Mapping[str, tuple[LocBertConfig, LocBertPlan]]] = {
        "tiny": (
            LocBertConfig(
                dim=32,
                heads=2,
                encoder_layers=1,
                decoder_layers=1,
                encoder_ff=64,
                decoder_ff=64,
                dropout=0.0,
            ),
            LocBertPlan(
                steps=150,
                examples=16,
                rate=0.1,
                warmup=20,
                encoder_rate=0.02,
                encoder_warmup=20,
                pretrained="",
            ),
        ),
        "small": (
            LocBertConfig(decoder_layers=2, decoder_ff=256),
            LocBertPlan(
                steps=1500,
                examples=32,
                rate=0.04,
                warmup=100,
                encoder_rate=0.01,
                encoder_warmup=200,
                pretrained="google/bert_uncased_L-2_H-128_A-2",
            ),
        ),
        "paper": (LocBertConfig(), LocBertPlan(steps=200_000, examples=64, parts=2)),
    }
    network: LocBert

    def __init__(self, config: LocBertConfig, plan: LocBertPlan, corpus: Corpus, out: Path) -> None:
        super().__init__(config, plan, corpus, out)
        if plan.pretrained:
            self.network = _on_pretrained(self.config, plan.pretrained, out / VOCABULARY_FILE)
        else:
            _write_vocabulary(corpus.tokenizer_file, out / VOCABULARY_FILE)
            self.network = LocBert(replace(self.config, bert_vocab=self.config.vocab))
        self.config = self.network.config
        # Only its lessons for the shared encoder are kept: serving reads code.
        self.from_calls = LocBert(self.config, self.network.bert) if plan.multi_task else None

    def examples(self, split: str) -> SummaryExamples:
        return SummaryExamples(self.corpus.table(split), self.tokenizer, LineReader.of(self.folder))

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Equations 5 and 6: each task's mean cross-entropy."""
        loss, plain = self._loss(self.network, batch["source"], batch["answers"])
        if self.from_calls:
            loss = loss + self._loss(self.from_calls, batch["calls"], batch["calls_answers"])[0]
        return loss, plain

    def optimisers(self) -> list[Scheduled]:
        plan, encoder = self.plan, [*self.network.bert.parameters()]
        decoders = [weight for name, weight in self.named_parameters() if ".bert." not in name]
        schedules = (
            (encoder, _noam(plan.encoder_rate, plan.encoder_warmup)),
            (decoders, _noam(plan.rate, plan.warmup)),
        )
        return [
            Scheduled(torch.optim.Adam(weights, weight_decay=plan.weight_decay, fused=True), rate)
            for weights, rate in schedules
        ]

    def engine(self, device: str) -> LocBertEngine:
        return LocBertEngine(self.folder, self.network, device)

    def _loss(
        self, network: LocBert, source: Sequence[Tensor], answers: Sequence[Tensor]
    ) -> tuple[Tensor, Tensor]:
        memory, smoothing = network.encode(*source), self.plan.smoothing
        loss, plain = answer_loss(network, memory, source[0], answers, smoothing, copies=False)
        return loss / max(len(answers[-1]), 1), plain


def _noam(rate: float, warmup: int) -> Callable[[int], float]:
    """Equations 3 and 4."""
    return lambda step: float(rate * min(step**-0.5, step * max(warmup, 1) ** -1.5))


def _on_pretrained(config: LocBertConfig, name: str, vocabulary: Path) -> LocBert:
    """The encoder's sizes become those of the pretrained one."""
    logging.getLogger("transformers").setLevel(logging.ERROR)  # it lists the heads left out
    disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        bert = BertModel.from_pretrained(name, add_pooling_layer=False, use_safetensors=True)
        shutil.copyfile(str(cached_file(name, VOCABULARY_FILE)), vocabulary)
    except (OSError, ValueError) as error:
        raise ModelError(
            f"cannot load {name} ({str(error).splitlines()[0]}); "
            "offline, give its folder with --set pretrained=DIR"
        ) from error
    given = bert.config
    config = replace(
        config,
        bert_vocab=given.vocab_size,
        dim=given.hidden_size,
        heads=given.num_attention_heads,
        encoder_layers=given.num_hidden_layers,
        encoder_ff=given.intermediate_size,
    )
    network = LocBert(config)
    network.bert.load_state_dict(bert.state_dict())
    return network


def _write_vocabulary(tokenizer_file: Path, vocabulary: Path) -> None:
    """Our own word pieces, for a BERT that brings none."""
    ids = json.loads(tokenizer_file.read_bytes())["model"]["vocab"]
    pieces = _SPECIAL + sorted(ids, key=ids.get)[len(_SPECIAL) :]
    vocabulary.write_text("\n".join(pieces) + "\n", "utf-8")
