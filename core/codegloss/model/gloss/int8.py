"""Swap a network's large matrices for ONNX Runtime's int8 product, ready for export."""

import copy

import torch
from torch import Tensor, nn

from codegloss.model.gloss.features import DEPTH
from codegloss.model.gloss.network import Network
from codegloss.model.gloss.tokenizer import FIRST_PIECE, Token
from codegloss.model.gloss.weights import is_stored_as_int8, quantise

_USUAL_SIZE = 2.5  # of the largest ordinary channels after a norm
_READ_THE_STREAM = ("token", ".qkv", ".q", ".up")


def with_int8_layers(network: Network) -> Network:
    network = copy.deepcopy(network).float().cpu().eval()
    copies = _copies_of_channels(network)
    for name, module in list(network.named_modules()):
        if isinstance(module, nn.Linear | nn.Embedding) and is_stored_as_int8(module.weight):
            layer = _Int8Table if isinstance(module, nn.Embedding) else _Int8Linear
            # One token's squared ReLU can dwarf all the others'.
            by_row = name.startswith("encoder") and name.endswith(".down")
            spread = copies if name.endswith(_READ_THE_STREAM) else None
            network.set_submodule(name, layer(module.weight, by_row, spread))
    return network


def _copies_of_channels(network: Network) -> Tensor:
    """In how many equal shares to feed each channel of the residual stream to a product.

    Training leaves a channel or two many times larger than the rest. Whole, they would set the
    scale of int8, and rounding the rest would change about one first name in twenty.
    """
    tokens = torch.arange(FIRST_PIECE, FIRST_PIECE + 32)[None]
    ones, prompt = torch.ones_like(tokens), torch.tensor([[Token.NAME]])
    with torch.no_grad():
        memory = network.encode(tokens, ones, ones[..., None].expand(-1, -1, DEPTH), ones)
        hidden = network.decode(memory, tokens, prompt, torch.zeros_like(prompt))
    return (hidden.flatten().abs() / _USUAL_SIZE).ceil().clamp(min=1).long()


class _Int8Linear(nn.Module):
    weight: Tensor
    scale: Tensor

    def __init__(self, weight: Tensor, by_row: bool, copies: Tensor | None) -> None:
        super().__init__()
        for name, tensor in zip(("weight", "scale"), quantise(weight.detach()), strict=True):
            self.register_buffer(name, tensor)
        self.by_row = by_row
        self.spread = None if copies is None or copies.max() == 1 else 1 / copies
        self.extra = torch.repeat_interleave(copies - 1) if copies is not None else None

    def forward(self, x: Tensor) -> Tensor:
        return self.logits(x)

    def logits(self, x: Tensor) -> Tensor:
        weight = self.weight.T
        if self.spread is not None and self.extra is not None:
            x = x * self.spread
            x = torch.cat([x, x.index_select(-1, self.extra)], -1)
            weight = torch.cat([weight, weight.index_select(0, self.extra)])
        largest = x.amax(-1, keepdim=True) + 1e-12 if self.by_row else None
        product = torch.onnx.ops.symbolic(
            "com.microsoft::DynamicQuantizeMatMul",
            (x if largest is None else x * (1 / largest), weight, self.scale.flatten()),
            dtype=torch.float32,
            shape=(*x.shape[:-1], len(self.weight)),
            version=1,
        )
        return product if largest is None else product * largest


class _Int8Table(_Int8Linear):
    def forward(self, x: Tensor) -> Tensor:
        rows, factors = (nn.functional.embedding(x, table) for table in (self.weight, self.scale))
        return rows.float() * factors
