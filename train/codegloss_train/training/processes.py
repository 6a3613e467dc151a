"""This process's device, and its place among those that `torchrun` started."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import torch
from torch import Tensor, distributed

from codegloss.model.devices import choose_gpu


@dataclass(frozen=True)
class TrainingProcesses:
    device: torch.device
    rank: int = 0
    size: int = 1

    @property
    def leads(self) -> bool:
        """Whether this is the one process that reports and writes."""
        return self.rank == 0

    @property
    def has_bfloat16(self) -> bool:
        """Emulated, it is slower than float32. float16 would overflow in the squared ReLU."""
        if self.device.type == "cuda":
            return bool(torch.cuda.is_bf16_supported(including_emulation=False))
        features = torch.cpu.get_capabilities()
        return self.device.type == "cpu" and any(map(features.get, ("avx512_bf16", "amx_bf16")))

    def sum(self, values: Tensor) -> Tensor:
        if self.size > 1:
            distributed.all_reduce(values)
        return values


@contextmanager
def join_processes(device: str = "auto") -> Iterator[TrainingProcesses]:
    chosen = torch.device(choose_gpu(device) or "cpu")
    if chosen.type == "cuda":
        chosen = torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0)))
        torch.cuda.set_device(chosen)
        torch.set_float32_matmul_precision("high")
        torch.backends.cuda.enable_cudnn_sdp(False)  # it plans anew for every shape
    if int(os.environ.get("WORLD_SIZE", 1)) == 1:
        yield TrainingProcesses(chosen)
        return
    distributed.init_process_group("nccl" if chosen.type == "cuda" else "gloo")
    try:
        yield TrainingProcesses(chosen, distributed.get_rank(), distributed.get_world_size())
    finally:
        distributed.destroy_process_group()
