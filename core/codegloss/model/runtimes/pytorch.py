"""Run the search's modules in PyTorch: on a GPU in half precision, many functions at once."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Self

import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from codegloss.model.folder import ModelFolder
from codegloss.model.gloss.input import Ids
from codegloss.model.gloss.network import Decoder
from codegloss.model.gloss.search import Beams, Rules
from codegloss.model.gloss.steps import Read, Step
from codegloss.model.gloss.weights import load_network

Memory = tuple[Tensor, list[Tensor]]  # the source's tokens, and what `Read` made of them


class TorchRuntime:
    threads = 1

    def __init__(self, network: Decoder, device: str, half: bool = False) -> None:
        self.device, self.batch_size, self._half = device, 8 if device == "cpu" else 128, half
        self._read, self._step = Read(network).to(device), Step(network)

    @classmethod
    def load(cls, folder: ModelFolder, device: str, half: bool | None = None) -> Self:
        if half is None:
            half = device == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
        network = load_network(folder)
        for module in network.modules():
            if half and isinstance(module, nn.Linear):
                module.bfloat16()  # once, and not at every step
        return cls(network, device, half)

    def read(self, batch: tuple[Ids, ...]) -> Memory:
        tensors = self._on_device(batch)
        with self._running():
            return tensors[0], self._read(*tensors)

    def step(
        self, beams: Beams, rules: Rules, memory: Memory, cache: list[Tensor] | None
    ) -> tuple[Beams, list[Tensor]]:
        tokens, source = memory
        with self._running():
            cache = cache or [tensor[:, :, :0] for tensor in source[1:]]
            state = self._on_device([*beams, *rules])
            return self._fetched(self._step(*state, tokens, source, cache))

    @contextmanager
    def _running(self) -> Iterator[None]:
        kind = torch.device(self.device).type
        # bfloat16 has the range for the squared activations, which overflow float16.
        # A CUDA graph would keep reading a cached cast after it is freed.
        precision = torch.autocast(kind, torch.bfloat16, self._half, cache_enabled=False)
        with torch.inference_mode(), precision:
            yield

    def _on_device(self, arrays: Iterable[NDArray[Any]]) -> list[Tensor]:
        return [torch.from_numpy(array).to(self.device) for array in arrays]

    def _fetched(self, result: list[Tensor]) -> tuple[Beams, list[Tensor]]:
        """The search reads the beams; the cache stays on the device."""
        return Beams(*(tensor.cpu().numpy() for tensor in result[:3])), result[3:]
