"""The settings of a run that mean the same for every recipe."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Plan:
    steps: int
    rate: float
    examples: int = 0  # in a step, over all processes
    tokens: int = 0  # likewise, padding included; used where `examples` is 0
    parts: int = 2  # a step is made of this many batches, each of one length bucket
    warmup: int = 0
    weight_decay: float = 0.0
    smoothing: float = 0.1
    clip: float = 1.0
    seed: int = 0
