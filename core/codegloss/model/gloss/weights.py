"""Move weights between PyTorch modules and model folders, where large matrices are int8."""

import torch
from safetensors.torch import save_file
from torch import Tensor, nn

from codegloss.errors import ModelError
from codegloss.model.folder import SCALE, ModelFolder
from codegloss.model.gloss.network import Network, NetworkConfig

_SMALLEST_INT8 = 100_000


def is_stored_as_int8(weight: Tensor) -> bool:
    return weight.ndim == 2 and weight.numel() > _SMALLEST_INT8


def quantise(weight: Tensor) -> tuple[Tensor, Tensor]:
    """A matrix as int8, and the factor (rows, 1) that restores each row."""
    scale = weight.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
    return (weight / scale).round().to(torch.int8), scale


def save_weights(module: nn.Module, folder: ModelFolder) -> None:
    tensors = {}
    for name, weight in module.state_dict().items():
        tensors[name] = weight.detach().float().cpu().contiguous()
        if is_stored_as_int8(weight):
            tensors[name], tensors[name + SCALE] = quantise(tensors[name])
    save_file(tensors, folder.weights_file)


def load_weights(module: nn.Module, folder: ModelFolder) -> None:
    stored = {name: torch.from_numpy(array) for name, array in folder.read_weights().items()}
    try:
        module.load_state_dict(
            {
                name: stored[name].float() * stored.get(name + SCALE, 1)
                for name in module.state_dict()
            }
        )
    except (KeyError, RuntimeError) as error:
        raise ModelError(f"{folder.weights_file}: does not match config.json") from error


def load_network(folder: ModelFolder) -> Network:
    """A `gloss` model in float32, ready to run."""
    try:
        network = Network(NetworkConfig(**folder.network))
    except (TypeError, ValueError) as error:
        raise ModelError(f"{folder.path}: bad network in config.json ({error})") from error
    load_weights(network, folder)
    return network.eval()
