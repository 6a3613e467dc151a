"""Choose where a model runs, without importing PyTorch unless it may find a GPU."""

import platform
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from codegloss.errors import ModelError
from codegloss.model.extras import require_extra

# What the drivers of NVIDIA, AMD and WSL make.
_LINUX_GPUS = ("/dev/nvidiactl", "/dev/kfd", "/dev/dxg")


@cache
def choose_gpu(device: str) -> str | None:
    """PyTorch's name for the GPU that a `device` setting stands for, or None for the CPU."""
    if not may_use_gpu(device):
        return None
    require_extra("torch", extra="gpu", needed_by=f"device {device!r}")
    import torch

    seen = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available()}
    if device == "auto":
        return next((name for name, available in seen.items() if available), None)
    if not seen.get(device):
        raise ModelError(f"PyTorch sees no {device!r} device")
    return device


def may_use_gpu(device: str) -> bool:
    if device == "auto":
        return _may_have_gpu() and find_spec("torch") is not None
    return device != "cpu"


def _may_have_gpu() -> bool:
    if sys.platform == "linux":
        return any(Path(path).exists() for path in _LINUX_GPUS)
    return sys.platform != "darwin" or platform.machine() == "arm64"
