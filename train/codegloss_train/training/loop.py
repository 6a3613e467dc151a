"""One loop for every recipe. Its result does not depend on interruptions or on the processes."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.parallel import DistributedDataParallel
from torch.optim import Optimizer
from torch.utils.data import DataLoader

from codegloss.errors import ModelError
from codegloss.workspace.parallel import cores
from codegloss_train.training.batches import Batch, Batches, Examples
from codegloss_train.training.checkpoint import Checkpoint
from codegloss_train.training.plan import Plan
from codegloss_train.training.processes import TrainingProcesses

_REPORTS, _REPORT_STEPS = 20, (50, 1000)  # how many, and how far apart at least and at most
_DEV_BATCHES = 12
_MAX_LOADERS = 12


class Objective(nn.Module):
    """A network with what it is taught.

    `forward(batch)` gives the loss to descend, and the plain loss summed over `batch["answers"]`.
    """

    def repeated_layers(self) -> list[nn.Module]:
        """Compiling these, not the whole, takes seconds and serves every shape of batch."""
        stacks = [module for module in self.modules() if isinstance(module, nn.ModuleList)]
        return [layer for stack in stacks for layer in stack]


class Scheduled(NamedTuple):
    optimiser: Optimizer
    rate: Callable[[int], float]  # of the step, counted from 1


class Report(NamedTuple):
    """Losses are in nats for each token of an answer."""

    step: int
    train_loss: float
    dev_loss: float | None
    tokens_per_second: float


@dataclass(frozen=True)
class Speed:
    """None leaves the choice to the hardware."""

    mixed_precision: bool | None = None
    compile: bool | None = None


class Loop:
    def __init__(
        self,
        objective: Objective,
        optimisers: Callable[[], Sequence[Scheduled]],
        plan: Plan,
        processes: TrainingProcesses,
        speed: Speed,
        checkpoint: Checkpoint | None = None,
    ) -> None:
        self._objective = objective.to(processes.device)
        self._scheduled = optimisers()  # only now, with the weights on their device
        self._optimisers = [optimiser for optimiser, _ in self._scheduled]
        self._processes, self._checkpoint = processes, checkpoint
        self._plan = replace(plan, parts=math.ceil(plan.parts / processes.size) * processes.size)
        self._on_gpu = processes.device.type == "cuda"
        mixed = processes.has_bfloat16 if speed.mixed_precision is None else speed.mixed_precision
        self._precision = partial(torch.autocast, processes.device.type, torch.bfloat16, mixed)
        self.step, self.reports = 0, list[Report]()
        if checkpoint:
            self._resume(checkpoint)
        if self._on_gpu if speed.compile is None else speed.compile:
            _compile(objective)
        self._shared = DistributedDataParallel(objective) if processes.size > 1 else None

    def run(self, train: Examples, dev: Examples | None = None) -> Iterator[Report | None]:
        """Yield after each step, now and then a report, with the network in eval mode."""
        plan, processes = self._plan, self._processes
        numbers = range(
            self.step * plan.parts + processes.rank, plan.steps * plan.parts, processes.size
        )
        batches = zip(numbers, self._loader(Batches(train, plan), numbers), strict=True)
        totals = torch.zeros(3, device=processes.device)  # loss, answer tokens, source tokens
        every = min(max(plan.steps // _REPORTS, _REPORT_STEPS[0]), _REPORT_STEPS[1])
        reported = saved = time.monotonic()
        while self.step < plan.steps:
            self._objective.train()
            for left in reversed(range(plan.parts // processes.size)):
                totals += self._learn(*next(batches), synchronise=not left)
            self._update()
            report = None
            if self.step % every == 0 or self.step == plan.steps:
                report = self._report(totals, time.monotonic() - reported, dev)
                totals, reported = torch.zeros_like(totals), time.monotonic()
            if self._checkpoint and processes.leads:
                due = time.monotonic() - saved >= self._checkpoint.every_seconds
                if due or self.step == plan.steps:
                    self._save(self._checkpoint)
                    saved = time.monotonic()
            with torch.compiler.set_stance("force_eager") if report else nullcontext():
                yield report

    def _learn(self, number: int, batch: Batch, synchronise: bool) -> Tensor:
        torch.manual_seed(self._plan.seed << 32 | number)  # dropout, whichever process draws it
        batch = self._on_device(batch)
        with nullcontext() if synchronise or not self._shared else self._shared.no_sync():
            with self._precision():
                loss, plain = (self._shared or self._objective)(batch)
            (loss * (self._processes.size / self._plan.parts)).backward()
        counted = (batch["answers"][-1], batch["source"][0])
        return torch.stack([plain, *(tokens.count_nonzero() for tokens in counted)])

    def _update(self) -> None:
        self.step += 1
        nn.utils.clip_grad_norm_(self._objective.parameters(), self._plan.clip)
        for optimiser, rate in self._scheduled:
            for group in optimiser.param_groups:
                group["lr"] = rate(self.step)
            optimiser.step()
        self._objective.zero_grad()

    def _report(self, totals: Tensor, seconds: float, dev: Examples | None) -> Report:
        began = time.monotonic()
        loss, answers, tokens = self._processes.sum(totals).tolist()  # waits for the device
        seconds += time.monotonic() - began
        self._check_finite(loss)
        self._objective.eval()
        dev_loss = self._loss_on(dev) if dev and self._processes.leads else None
        self.reports.append(Report(self.step, loss / max(answers, 1), dev_loss, tokens / seconds))
        return self.reports[-1]

    def _loss_on(self, examples: Examples) -> float:
        batches, loss, answers = Batches(examples, self._plan), 0.0, 0
        with torch.no_grad(), torch.compiler.set_stance("force_eager"), self._precision():
            for number in range(min(batches.per_epoch, _DEV_BATCHES)):
                batch = self._on_device(batches[number])
                loss += float(self._objective(batch)[1])
                answers += len(batch["answers"][-1])
        return loss / max(answers, 1)

    def _check_finite(self, value: float) -> None:
        if not math.isfinite(value):
            raise ModelError(f"training diverged by step {self.step}: try a lower rate")

    def _save(self, checkpoint: Checkpoint) -> None:
        self._check_finite(float(nn.utils.get_total_norm(self._objective.state_dict().values())))
        progress = {"step": self.step, "reports": self.reports}
        checkpoint.save(self._objective, self._optimisers, progress)

    def _resume(self, checkpoint: Checkpoint) -> None:
        if progress := checkpoint.progress():
            checkpoint.restore(self._objective, self._optimisers)
            self.step, self.reports = progress["step"], [Report(*r) for r in progress["reports"]]
        steps = self._processes.sum(torch.tensor(self.step, device=self._processes.device))
        if int(steps) != self.step * self._processes.size:
            raise ModelError(f"{checkpoint.file}: every machine must see this file to resume")

    def _loader(self, batches: Batches, numbers: range) -> DataLoader[Batch]:
        # A CPU has no core to spare, but a GPU must never wait for its batches.
        local = min(self._processes.size, torch.cuda.device_count())
        workers = min(cores() // local - 1, _MAX_LOADERS) if self._on_gpu else 0
        return DataLoader(
            batches, None, sampler=numbers, num_workers=max(workers, 0), pin_memory=self._on_gpu
        )

    def _on_device(self, batch: Batch) -> Batch:
        return {
            name: tuple(
                torch.as_tensor(a).to(self._processes.device, non_blocking=True) for a in arrays
            )
            for name, arrays in batch.items()
        }


def _compile(objective: Objective) -> None:
    from torch.fx.experimental import _config as shapes

    shapes.use_duck_shape = False  # sizes that are equal by chance must not be tied
    for layer in objective.repeated_layers():
        layer.compile(dynamic=True)
