"""Tune the bundled model to one project, and keep the result only if it is better there."""

import math
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import torch

from codegloss.errors import ModelError, SourceError, blaming
from codegloss.model import load_model
from codegloss.model.folder import BUNDLED, ModelFolder
from codegloss.model.gloss.export import save_model
from codegloss.model.gloss.network import NetworkConfig
from codegloss.model.gloss.weights import is_stored_as_int8, load_weights, quantise
from codegloss.model.questions import Task
from codegloss.model.tuned import tuned_folder
from codegloss_train.corpus import Corpus
from codegloss_train.corpus.build import build_corpus
from codegloss_train.corpus.packages import Package
from codegloss_train.evaluation.measures import name_scores, prose_scores
from codegloss_train.evaluation.on_corpus import Chunk, ask_model, sample_corpus
from codegloss_train.recipes.gloss import Gloss, GlossPlan
from codegloss_train.training.loop import Loop, Scheduled, Speed
from codegloss_train.training.processes import TrainingProcesses

FEWEST_HELD_OUT = 20  # with fewer, "better" would be chance
_PLAN = GlossPlan(steps=1, examples=16, rate=3e-4, warmup=10, masking=0.0, clip=1.0)
_EPOCHS, _MOST_STEPS, _MOST_SCORED = 2, 600, 600
_SHARE_KEPT = 0.7  # of the change in each weight: the rest mostly memorises the files seen

# Wraps a stage's work to show its progress: the items, how many, and what is being done.
Track = Callable[[Iterable[Any], int, str], Iterable[Any]]


class Quality(NamedTuple):
    names: int
    f1: float
    summaries: int
    bleu: float  # 0 without summaries

    def beats(self, other: "Quality") -> bool:
        """Better names, at no greater cost to summaries."""
        gain, loss = self.f1 - other.f1, other.bleu - self.bleu
        return gain > max(0, loss * min(1, self.summaries / self.names))


class Tuning(NamedTuple):
    trained_on: int
    before: Quality
    after: Quality
    kept_in: Path | None


class _Tuned(Gloss):
    def optimisers(self) -> list[Scheduled]:
        """On batches this small, Muon's own work would take longer than the network's."""
        adam = torch.optim.AdamW(self.parameters(), betas=(0.9, 0.98), weight_decay=0, fused=True)
        return [Scheduled(adam, self.plan.rate_at)]


def finetune(
    folder: Path, root: Path, processes: TrainingProcesses, track: Track, steps: int = 0
) -> Tuning:
    """Learn from the code in `folder`, for the project at `root`."""
    home, bundled = tuned_folder(root), ModelFolder.open(BUNDLED)
    with blaming(home, ModelError):
        home.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".tuning-", dir=home.parent) as name:
            scratch, candidate = Path(name), Path(name, "model")
            corpus = build_corpus([Package.at(folder)], scratch / "corpus")
            held_out = sample_corpus(corpus, "dev", (Task.NAME, Task.SUMMARY), _MOST_SCORED)
            names = sum(len(chunk.rows) for chunk in held_out if chunk.task is Task.NAME)
            if names < FEWEST_HELD_OUT or not corpus.languages("train"):
                raise SourceError(
                    f"{folder}: too small to tell whether tuning helps: the held-out files have "
                    f"{names} functions to score, and {FEWEST_HELD_OUT} are needed"
                )
            recipe = _Tuned(NetworkConfig(**bundled.network), _PLAN, corpus, scratch)
            load_weights(recipe.network, bundled)
            _train(recipe, processes, track, steps)
            round_at_random(recipe.network)
            save_model(recipe.network, candidate, bundled)
            before, after = (
                _quality(path, processes, corpus, track(held_out, len(held_out), f"scoring {when}"))
                for when, path in (("before", BUNDLED), ("after", candidate))
            )
            if after.beats(before):
                if home.exists():
                    home.replace(scratch / "earlier")
                candidate.replace(home)
    trained_on = sum(corpus.languages("train").values())
    return Tuning(trained_on, before, after, home if after.beats(before) else None)


def _train(recipe: Gloss, processes: TrainingProcesses, track: Track, steps: int) -> None:
    examples = recipe.examples("train")
    wanted = math.ceil(_EPOCHS * len(examples.source_lengths) / recipe.plan.examples)
    recipe.plan = plan = replace(recipe.plan, steps=steps or min(wanted, _MOST_STEPS))
    loop = Loop(recipe, recipe.optimisers, plan, processes, Speed(compile=False))
    start = [weight.detach().clone() for weight in recipe.parameters()]
    for _ in track(loop.run(examples), plan.steps, "tuning"):
        pass
    for weight, before in zip(recipe.parameters(), start, strict=True):
        weight.data = before.lerp(weight.data, _SHARE_KEPT)


@torch.no_grad()
def round_at_random(network: torch.nn.Module) -> None:
    """Put weights on the int8 grid, so that on average each keeps its value.

    They started on it, so rounding to the nearest would undo every update below half a step.
    """
    for weight in filter(is_stored_as_int8, network.parameters()):
        _, step = quantise(weight)
        weight.copy_((weight / step + torch.rand_like(weight)).floor().clamp(-127, 127) * step)


def _quality(
    path: Path, processes: TrainingProcesses, corpus: Corpus, chunks: Iterable[Chunk]
) -> Quality:
    """Of the model as it is saved and served."""
    model = load_model(path, processes.device.type)
    outcomes = [outcome for chunk in chunks for outcome in ask_model(model, corpus, chunk)]
    names, said = ([o for o in outcomes if o.task is task] for task in (Task.NAME, Task.SUMMARY))
    f1 = name_scores([o.truth for o in names], [o.answers for o in names])["f1"]
    texts = [next(iter(o.answers), "") for o in said]
    bleu = prose_scores([o.truth for o in said], texts)["bleu"] if said else 0.0
    return Quality(len(names), f1, len(said), bleu)
