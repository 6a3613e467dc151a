"""The recipe of the bundled model."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

import torch
import torch.nn.functional as F
from torch import Tensor

from codegloss.model.engine import GlossEngine
from codegloss.model.folder import ModelFolder
from codegloss.model.gloss.export import save_model
from codegloss.model.gloss.network import Network, NetworkConfig
from codegloss.model.questions import Task
from codegloss.model.runtimes.pytorch import TorchRuntime
from codegloss_train.corpus import Corpus
from codegloss_train.recipes.base import Recipe
from codegloss_train.recipes.gloss_examples import GlossExamples
from codegloss_train.training.batches import Batch
from codegloss_train.training.loop import Scheduled
from codegloss_train.training.loss import answer_loss
from codegloss_train.training.plan import Plan

_FILLING_WEIGHT = 0.3
_HASH_FACTOR = 0x5851F42D4C957F2D


@dataclass(frozen=True)
class GlossPlan(Plan):
    rate: float = 2.5e-3
    warmup: int = 100
    weight_decay: float = 0.15
    smoothing: float = 0.02
    clip: float = 4 / 3
    masking: float = 0.15

    def rate_at(self, step: int) -> float:
        """Up, level, and down to a hundredth over the last three fifths."""
        left = 1 - (step - 1) / self.steps
        return self.rate * min(1, step / max(self.warmup, 1), max(0.01, left / 0.6))


class SharedPaths(Network):
    """Encodes a batch's distinct paths once: a few in ten, and the GRU is slow for its size."""

    def _encode_paths(self, path: Tensor) -> Tensor:
        if not self.training:
            return super()._encode_paths(path)
        flat = path.flatten(0, 1)
        # Sorting 64-bit hashes is many times faster than sorting rows.
        factors = torch.full_like(flat[0], _HASH_FACTOR).cumprod(0)
        hashes, which = torch.unique((flat * factors).sum(1), return_inverse=True)
        distinct = flat.new_zeros(len(hashes), flat.shape[1]).index_copy_(0, which, flat)
        encoded = super()._encode_paths(distinct[None])[0]
        return encoded.index_select(0, which).view(*path.shape, -1)


class Gloss(Recipe[NetworkConfig, GlossPlan]):
    name, tasks = "gloss", frozenset(Task)
    sizes: ClassVar[Mapping[str, tuple[NetworkConfig, GlossPlan]]] = {
        "tiny": (
            NetworkConfig(
                dim=32,
                heads=2,
                encoder_layers=1,
                decoder_layers=1,
                encoder_ff=64,
                decoder_ff=64,
                dropout=0.0,
            ),
            GlossPlan(steps=150, examples=16, rate=1e-2, warmup=5, weight_decay=0.0, masking=0.0),
        ),
        "small": (
            NetworkConfig(
                dim=128, heads=4, encoder_layers=2, decoder_layers=1, encoder_ff=512, decoder_ff=256
            ),
            GlossPlan(steps=1500, examples=32, warmup=50),
        ),
        "paper": (NetworkConfig(), GlossPlan(steps=13_000, tokens=3 * 40_960, parts=3)),
    }
    network: Network

    def __init__(self, config: NetworkConfig, plan: GlossPlan, corpus: Corpus, out: Path) -> None:
        super().__init__(config, plan, corpus, out)
        self.network = network = SharedPaths(self.config)
        for layer in (network.label, network.gru, network.absolute, network.relative):
            layer.requires_grad_(config.paths)  # DDP waits for every weight that learns

    def examples(self, split: str) -> GlossExamples:
        return GlossExamples(
            self.corpus, split, self.tokenizer, self.plan.masking * (split == "train")
        )

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        tokens, answers, (at, hidden) = batch["source"][0], batch["answers"], batch["masked"]
        memory = self.network.encode(*batch["source"])
        loss, plain = answer_loss(self.network, memory, tokens, answers, self.plan.smoothing)
        filled = self.network.token.logits(memory.flatten(0, 1).index_select(0, at))
        loss = loss + _FILLING_WEIGHT * F.cross_entropy(filled.float(), hidden, reduction="sum")
        # Between a mean over tokens and one over functions, so that prose does not drown names.
        return loss / max(len(answers[-1]) * len(tokens), 1) ** 0.5, plain

    def optimisers(self) -> list[Scheduled]:
        """Muon for the layers' matrices, AdamW for the embeddings and the rest."""
        matrices = [*self.network.encoder.parameters(), *self.network.decoder.parameters()]
        others = [w for w in self.parameters() if all(w is not matrix for matrix in matrices)]
        muon = torch.optim.Muon(
            matrices, weight_decay=self.plan.weight_decay, adjust_lr_fn="match_rms_adamw"
        )
        adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
        faster = replace(self.plan, rate=1.5 * self.plan.rate)
        return [Scheduled(muon, self.plan.rate_at), Scheduled(adam, faster.rate_at)]

    def engine(self, device: str) -> GlossEngine:
        return GlossEngine(self.folder, TorchRuntime(self.network, device))

    def save(self) -> None:
        save_model(self.network, self.out, ModelFolder(self.corpus.path, self.name, self.tasks, {}))
