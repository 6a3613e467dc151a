"""The whole state of a run in one safetensors file, replaced atomically."""

import json
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.optim import Optimizer

from codegloss.errors import ModelError

FORMAT = 1


@dataclass(frozen=True)
class Checkpoint:
    """Batches and random numbers follow from the step, so neither needs saving."""

    file: Path
    run: Mapping[str, Any]  # what must be the same for a run to go on
    every_seconds: float = 120

    def save(self, module: nn.Module, optimisers: Sequence[Optimizer], progress: Any) -> None:
        tensors = {name: weight.data for name, weight in module.named_parameters()}
        for number, optimiser in enumerate(optimisers):
            for index, state in optimiser.state_dict()["state"].items():
                tensors |= {f"{number}/{index}/{key}": value for key, value in state.items()}
        about = json.dumps({"format": FORMAT, "run": self.run, "progress": progress})
        partial = self.file.with_suffix(".partial")
        try:
            save_file({k: v.contiguous() for k, v in tensors.items()}, partial, {"about": about})
            with partial.open("rb+") as written:
                os.fsync(written.fileno())
            partial.replace(self.file)
        except (OSError, SafetensorError) as error:
            raise ModelError(f"{self.file}: cannot be written ({error})") from error

    def progress(self) -> Any:
        """What `save` was given, or None if there is no checkpoint. Refuses another run's."""
        if not self.file.exists():
            return None
        try:
            with safe_open(self.file, "pt") as file:
                about = json.loads(file.metadata()["about"])
            if about["format"] > FORMAT:
                raise ModelError(f"{self.file}: this format needs a newer codegloss")
            for key, value in about["run"].items():
                if self.run.get(key) != value:
                    raise ModelError(
                        f"{self.file} is of a run with {key} {value}, not {self.run.get(key)}: "
                        "remove it or choose another folder"
                    )
            return about["progress"]
        except (OSError, SafetensorError, KeyError, TypeError, ValueError) as error:
            raise ModelError(f"{self.file}: damaged ({error})") from error

    def restore(self, module: nn.Module, optimisers: Sequence[Optimizer]) -> None:
        states: list[dict[int, dict[str, Tensor]]] = [defaultdict(dict) for _ in optimisers]
        with safe_open(self.file, "pt") as file, torch.no_grad():
            for name, weight in module.named_parameters():
                weight.copy_(file.get_tensor(name))
            for name in filter(lambda name: "/" in name, file.keys()):
                number, index, key = name.split("/")
                states[int(number)][int(index)][key] = file.get_tensor(name).clone()
        for optimiser, state in zip(optimisers, states, strict=True):
            optimiser.load_state_dict({**optimiser.state_dict(), "state": dict(state)})
