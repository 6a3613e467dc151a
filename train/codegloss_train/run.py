"""A training run: a recipe, a corpus and the loop, leaving a model in a folder."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

import torch

from codegloss.errors import ModelError, SourceError, blaming
from codegloss.model.questions import Question, Request, Task
from codegloss_train.corpus import Corpus
from codegloss_train.plots import plot_losses
from codegloss_train.recipes.base import Recipe
from codegloss_train.training.checkpoint import Checkpoint
from codegloss_train.training.loop import Loop, Report, Speed
from codegloss_train.training.processes import TrainingProcesses

CHECKPOINT_FILE, PLOT_FILE = "checkpoint.safetensors", "loss.png"
_SAMPLES = 2


class Sample(NamedTuple):
    written: str  # by the function's author
    suggested: str


class Run:
    """Goes on from the checkpoint in `out`, if there is one."""

    def __init__(
        self,
        recipe: Recipe[Any, Any],
        processes: TrainingProcesses,
        speed: Speed,
        checkpoint: Checkpoint,
    ) -> None:
        self.recipe, self._processes = recipe, processes
        self._train, self._dev = recipe.examples("train"), recipe.examples("dev")
        if not len(self._train.source_lengths):
            what = " or ".join(sorted(recipe.tasks))
            raise SourceError(f"{recipe.corpus.path}: no function to train on has a {what}")
        self.loop = Loop(recipe, recipe.optimisers, recipe.plan, processes, speed, checkpoint)

    def steps(self) -> Iterator[tuple[Report, list[Sample]] | None]:
        """Train and save, yielding after each step."""
        has_dev = len(self._dev.source_lengths) > 0
        for report in self.loop.run(self._train, self._dev if has_dev else None):
            if report and self._processes.leads:
                plot_losses(self.loop.reports, self.recipe.name, self.recipe.out / PLOT_FILE)
                yield report, self._samples("dev" if has_dev else "train")
            else:
                yield None
        if self._processes.leads:
            self.recipe.save()

    def _samples(self, split: str) -> list[Sample]:
        corpus, engine = self.recipe.corpus, self.recipe.engine(str(self._processes.device))
        table, samples = corpus.table(split), []
        for task in sorted(self.recipe.tasks & {Task.NAME, Task.SUMMARY}):
            having = table.lengths(task).nonzero()[0]
            rows = [table[n] for n in having[:: len(having) // _SAMPLES + 1]]
            requests = [Request(f, (Question(task),), width=1) for f in corpus.functions(rows)]
            for row, (found,) in zip(rows, engine.answer(requests), strict=True):
                samples.append(Sample(row[task], found[0].text if found else ""))
        return samples


@contextmanager
def start_run(
    kind: type[Recipe[Any, Any]],
    size: str,
    options: Mapping[str, str],
    corpus: Corpus,
    out: Path,
    processes: TrainingProcesses,
    speed: Speed,
    checkpoint_seconds: float = 120,
) -> Iterator[Run]:
    config, plan = kind.configured(size, options)
    identity = {"recipe": kind.name, "corpus": corpus.digest, **asdict(config), **asdict(plan)}
    del identity["steps"]  # a run may be extended
    checkpoint = Checkpoint(out / CHECKPOINT_FILE, identity, checkpoint_seconds)
    try:
        # Each process but the leader has a folder of its own, so that only one writes to `out`.
        with blaming(out, ModelError), tempfile.TemporaryDirectory() as own:
            if not checkpoint.progress() and (out / "config.json").exists():
                raise ModelError(f"{out}: holds a model already; choose another folder")
            out.mkdir(parents=True, exist_ok=True)
            if out.samefile(corpus.path):
                raise ModelError(f"{out}: is the corpus; choose another folder")
            torch.manual_seed(plan.seed)
            recipe = kind(config, plan, corpus, out if processes.leads else Path(own))
            yield Run(recipe, processes, speed, checkpoint)
    except torch.OutOfMemoryError as error:
        more = f"--set parts={2 * plan.parts}"
        raise ModelError(f"out of memory: split each step further with {more}") from error
