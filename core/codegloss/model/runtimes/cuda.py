"""On CUDA, replay a lone function's search from recorded graphs.

Launching a step's kernels one by one takes far longer than running them. A graph's shapes are
fixed, so the source is padded, and the history and cache slide through windows of one size.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from cachetools import LRUCache
from numpy.typing import NDArray
from torch import Tensor

from codegloss.model.gloss.input import Ids
from codegloss.model.gloss.network import MAX_POSITIONS, Decoder
from codegloss.model.gloss.search import LEAD, Beams, Rules
from codegloss.model.gloss.steps import Step
from codegloss.model.runtimes.pytorch import Memory, TorchRuntime

_SOURCE_MULTIPLE = 128
_BYTES_A_FUNCTION, _LARGEST_BATCH = 64 << 20, 512  # a few times what the longest one needs
_KEPT_GRAPHS = 16  # each holds its own working memory

Work = Callable[..., list[Tensor]]


class CudaRuntime(TorchRuntime):
    def __init__(self, network: Decoder, device: str, half: bool = False) -> None:
        super().__init__(network, device, half)
        if device == "cuda":
            room = torch.cuda.get_device_properties(device).total_memory // _BYTES_A_FUNCTION
            self.batch_size = min(room, _LARGEST_BATCH)
        step, sources = Step(network, fixed_shapes=True), 2 * network.config.decoder_layers

        def flat_step(*tensors: Tensor) -> list[Tensor]:
            memory, cache = tensors[-2 * sources - 1 : -sources], tensors[-sources:]
            result: list[Tensor] = step(*tensors[: -2 * sources - 1], memory, cache)
            return result

        self._replay_read = _Replayed(self._read, device)
        self._replay_step = _Replayed(flat_step, device)

    def read(self, batch: tuple[Ids, ...]) -> Memory:
        if len(batch[0]) > 1:
            return super().read(batch)
        room = -batch[0].shape[1] % _SOURCE_MULTIPLE
        padded = [F.pad(torch.from_numpy(a), (0, 0) * (a.ndim - 2) + (0, room)) for a in batch]
        with self._running():
            return padded[0].to(self.device), self._replay_read(padded)

    def step(
        self, beams: Beams, rules: Rules, memory: Memory, cache: list[Tensor] | None
    ) -> tuple[Beams, list[Tensor]]:
        if len(beams.total) > 1:
            return super().step(beams, rules, memory, cache)
        (tokens, source), window = memory, beams.total.size * MAX_POSITIONS
        history, lineage = _last(beams.history, LEAD + MAX_POSITIONS), _last(beams.lineage, window)
        state = map(torch.from_numpy, (history, beams.total, lineage, *rules))
        with self._running():
            cache = cache or [t.new_zeros(*t.shape[:2], window, t.shape[3]) for t in source[1:]]
            cache = [tensor[:, :, -window:] for tensor in cache]
            return self._fetched(self._replay_step([*state, tokens, *source, *cache]))


def _last(array: NDArray[Any], count: int) -> NDArray[Any]:
    """The end of the last axis, after as many zeros as it lacks."""
    window = np.zeros((*array.shape[:-1], count), array.dtype)
    window[..., -array.shape[-1] or count :] = array[..., -count:]
    return window


class Recording(NamedTuple):
    replay: Callable[[], None]
    inputs: list[Tensor]
    outputs: list[Tensor]  # overwritten by each replay


class _Replayed:
    """Work that is recorded once for each set of shapes."""

    def __init__(self, work: Work, device: str) -> None:
        self._work, self._device = work, device
        self._recordings: LRUCache[tuple[torch.Size, ...], Recording] = LRUCache(_KEPT_GRAPHS)

    def __call__(self, tensors: Sequence[Tensor]) -> list[Tensor]:
        shapes = tuple(tensor.shape for tensor in tensors)
        if shapes not in self._recordings:
            inputs = [tensor.to(self._device, copy=True) for tensor in tensors]
            self._recordings[shapes] = record(self._work, inputs)
        replay, inputs, outputs = self._recordings[shapes]
        for recorded, tensor in zip(inputs, tensors, strict=True):
            recorded.copy_(tensor)
        replay()
        return outputs


def record(work: Work, inputs: list[Tensor]) -> Recording:
    stream, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()  # type: ignore[no-untyped-call]
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        work(*inputs)  # libraries set themselves up on first use, which cannot be recorded
    with torch.cuda.graph(graph, stream=stream):
        outputs = work(*inputs)
    return Recording(graph.replay, inputs, outputs)
