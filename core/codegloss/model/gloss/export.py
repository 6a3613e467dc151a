"""Save a `gloss` network as a model folder, with the graphs that ONNX Runtime runs.

The graphs hold no weights, only their names, so networks of one size can share them.
"""

import logging
import shutil
import warnings
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import onnx
import onnx.parser
import torch
from onnxscript import ir, opset23, optimizer
from torch import Tensor, nn

from codegloss.model.folder import SCALE, ModelFolder
from codegloss.model.gloss.features import DEPTH
from codegloss.model.gloss.int8 import with_int8_layers
from codegloss.model.gloss.network import Network
from codegloss.model.gloss.steps import Read, Step
from codegloss.model.gloss.weights import save_weights
from codegloss.model.questions import Task

_OPSET = 23
# Whether this processor's int8 products saturate: the sum of two passes 16 bits.
_PROBE = """
<ir_version: 10, opset_import: ["": 23]>
probe (uint8[2, 4] x) => (int32[2, 2] product)
<int8[4, 2] weight = {127, 127, 127, 127, 127, 127, 127, 127}> {
    product = MatMulInteger(x, weight)
}
"""


def save_model(network: Network, path: Path, like: ModelFolder) -> ModelFolder:
    """Write a folder with the tokenizer of `like`, and its graphs if they fit."""
    path.mkdir(parents=True, exist_ok=True)
    folder = ModelFolder(path, "gloss", frozenset(Task), asdict(network.config))
    save_weights(network, folder)
    shutil.copyfile(like.tokenizer_file, folder.tokenizer_file)
    if {**like.network, "dropout": 0} == {**folder.network, "dropout": 0}:
        for name in ("read", "step", "probe"):
            shutil.copyfile(like.graph_file(name), folder.graph_file(name))
    else:
        export_graphs(network, folder)
    folder.write_config()  # last, since it makes the folder a model
    return folder


def export_graphs(network: Network, folder: ModelFolder) -> None:
    network = with_int8_layers(network)
    config, free = network.config, torch.export.Dim.DYNAMIC
    length, questions, width, written, cached = 11, 3, 5, 7, 13  # all unlike, so none is tied

    def ids(*shape: int) -> Tensor:
        return torch.ones(shape, dtype=torch.int64)

    def keys_and_values(tokens: int) -> list[Tensor]:
        shape = (1, config.heads, tokens, config.dim // config.heads)
        return [torch.ones(shape) for _ in range(2 * config.decoder_layers)]

    batch = (ids(1, length), ids(1, length), ids(1, length, DEPTH), ids(1, length))
    _export(Read(network), batch, [({1: free},) * 4], folder.graph_file("read"))

    beams = (1, questions, width)
    memory = [torch.ones(1, length, network.point_k.out_features), *keys_and_values(length)]
    axes = {2: free}
    arguments: list[tuple[Any, Any]] = [
        (ids(*beams, written), {1: free, 2: free, 3: free}),
        (torch.zeros(beams), {1: free, 2: free}),
        (ids(*beams, cached).bool(), {1: free, 2: free, 3: free}),
        (ids(1, questions), {1: free}),
        (ids(1, questions, 17), {1: free, 2: free}),
        (ids(1, questions).bool(), {1: free}),
        (ids(1, length), {1: free}),
        (memory, [{1: free}] + [axes] * (len(memory) - 1)),
        (keys_and_values(cached), [axes] * (len(memory) - 1)),
    ]
    examples, shapes = zip(*arguments, strict=True)
    _export(Step(network), examples, shapes, folder.graph_file("step"))
    onnx.save(onnx.parser.parse_model(_PROBE), folder.graph_file("probe"))


def _rms_norm(x: Any, shape: Sequence[int], weight: Any = None, eps: float = 0.0) -> Any:
    """The stock translation builds a scale of ones as large as `x` at every run."""
    ones: Any = opset23.Constant(value_floats=[1.0] * shape[0])
    return opset23.RMSNormalization(x, ones, epsilon=eps)


def _export(module: nn.Module, examples: Sequence[Any], shapes: Sequence[Any], file: Path) -> None:
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            module.eval(),
            tuple(examples),
            dynamic_shapes=tuple(shapes),
            opset_version=_OPSET,
            custom_translation_table={torch.ops.aten.rms_norm.default: _rms_norm},
            optimize=False,
            verbose=False,
        )
    assert program is not None
    graph = program.model.graph
    # While they are inputs, the optimiser cannot fold weights into constants of the graph.
    stored = module.state_dict()
    weights = [graph.initializers.pop(name) for name in list(graph.initializers) if name in stored]
    for weight in weights:
        weight.const_value = None
        graph.inputs.append(weight)
    optimizer.optimize(program.model)
    for node in graph:
        node.metadata_props.clear()  # stack traces, with this machine's paths
    model = ir.to_proto(program.model)
    del model.graph.input[-len(weights) :], model.graph.value_info[:]
    del model.graph.metadata_props[:]
    _name_weights(model, {w.name: stored[w.name] for w in weights if w.name and w.uses()})
    onnx.save(model, file)


def _name_weights(model: onnx.ModelProto, weights: dict[str, Tensor]) -> None:
    """Declare each weight under its name in the safetensors file, without its data."""
    names = {}
    for name, tensor in weights.items():
        names[name] = name.removeprefix("network.").replace(".scale", ".weight" + SCALE)
        kind = onnx.helper.np_dtype_to_tensor_dtype(tensor.numpy().dtype)
        declared = model.graph.initializer.add(name=names[name], dims=tensor.shape, data_type=kind)
        declared.data_location = onnx.TensorProto.EXTERNAL
        declared.external_data.add(key="location", value="weights")
    for node in model.graph.node:
        node.input[:] = [names.get(name, name) for name in node.input]
