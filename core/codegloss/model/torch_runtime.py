"""Run the search's modules in PyTorch: on a GPU in half precision, many functions at once."""

from collections.abc import Iterable
from functools import partial
from typing import Any, Self

import torch
from numpy.typing import NDArray
from torch import Tensor

from codegloss.model.folder import ModelFolder
from codegloss.model.input import Ids
from codegloss.model.network import Decoder
from codegloss.model.search import Beams, Rules
from codegloss.model.steps import Read, Step
from codegloss.model.weights import load_network


class TorchRuntime:
    threads = 1

    def __init__(self, network: Decoder, device: str, half: bool = False) -> None:
        self.device, self.batch_size = device, 8 if device == "cpu" else 128
        self._read, self._step = Read(network).to(device), Step(network)
        # bfloat16 has the range for the squared activations, which overflow float16.
        self._precision = partial(torch.autocast, torch.device(device).type, torch.bfloat16, half)

    @classmethod
    def load(cls, folder: ModelFolder, device: str) -> Self:
        half = device == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
        return cls(load_network(folder), device, half)

    def read(self, batch: tuple[Ids, ...]) -> tuple[Tensor, list[Tensor]]:
        tensors = self._on_device(batch)
        with torch.inference_mode(), self._precision():
            return tensors[0], self._read(*tensors)

    def step(
        self,
        beams: Beams,
        rules: Rules,
        memory: tuple[Tensor, list[Tensor]],
        cache: list[Tensor] | None,
    ) -> tuple[Beams, list[Tensor]]:
        tokens, source = memory
        with torch.inference_mode(), self._precision():
            cache = cache or [tensor[:, :, :0] for tensor in source[1:]]
            result = self._step(*self._on_device([*beams, *rules]), tokens, source, cache)
            return Beams(*(tensor.cpu().numpy() for tensor in result[:3])), result[3:]

    def _on_device(self, arrays: Iterable[NDArray[Any]]) -> list[Tensor]:
        return [torch.from_numpy(array).to(self.device) for array in arrays]
