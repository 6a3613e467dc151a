"""Run the exported graphs on the CPU, with the folder's int8 weights."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from codegloss.errors import ModelError
from codegloss.model.folder import ModelFolder
from codegloss.model.gloss.input import Ids
from codegloss.model.gloss.search import Beams, Rules
from codegloss.workspace.parallel import MAX_WORKERS, cores

Arrays = list[NDArray[Any]]


class OnnxRuntime:
    device = "cpu"
    # Activations share one int8 scale, which would tie an answer to the rest of its batch.
    batch_size = 1

    def __init__(self, folder: ModelFolder) -> None:
        self.threads = min(cores(), MAX_WORKERS)
        onnxruntime.disable_telemetry_events()  # for an API user who has imported it first
        weights = folder.read_weights()
        # x86 without VNNI adds int8 products in 16 bits. Unsigned weights avoid it, but slowly.
        (product,) = _Graph(folder.graph_file("probe"), {}).run([np.full((2, 4), 255, np.uint8)])
        unsigned = bool((product != 4 * 255 * 127).any())
        with ThreadPoolExecutor(self.threads) as pool:
            self._read, self._step = pool.map(
                lambda name: _Graph(folder.graph_file(name), weights, unsigned), ("read", "step")
            )

    def read(self, batch: tuple[Ids, ...]) -> Arrays:
        return [batch[0], *self._read.run(list(batch))]

    def step(
        self, beams: Beams, rules: Rules, memory: Arrays, cache: Arrays | None
    ) -> tuple[Beams, Arrays]:
        cache = cache or [array[:, :, :0] for array in memory[2:]]
        result = self._step.run([*beams, *rules, *memory, *cache])
        return Beams(*result[:3]), result[3:]


class _Graph:
    def __init__(
        self, file: Path, weights: dict[str, NDArray[Any]], unsigned: bool = False
    ) -> None:
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4  # failures come as exceptions
        # The matrices are small: a core for each function beats all cores for one.
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # shapes seldom repeat
        options.add_session_config_entry("session.x64quantprecision", str(int(unsigned)))
        try:
            graph = file.read_bytes()
            used = [key for key in weights if key.encode() in graph]
            values = [onnxruntime.OrtValue.ortvalue_from_numpy(weights[key]) for key in used]
            options.add_external_initializers(used, values)
            self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            cause = str(error).split("\n")[0]
            raise ModelError(f"{file}: damaged, or not made for these weights ({cause})") from error
        self._file, self._inputs = file, [value.name for value in self._session.get_inputs()]

    def run(self, arrays: Arrays) -> Arrays:
        if len(arrays) != len(self._inputs):
            raise ModelError(f"{self._file}: is another graph than its name says")
        result: Arrays = self._session.run(None, dict(zip(self._inputs, arrays, strict=True)))
        return result
