"""The TPTrans encoder, whose attention knows the tree paths between tokens.

Equation numbers are the paper's.
Shapes: B functions, T tokens, L distinct paths, H heads of size d.
"""

from dataclasses import dataclass
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from codegloss.model.gloss.features import LABELS
from codegloss.model.gloss.network import (
    Decoder,
    EncoderWeights,
    NetworkConfig,
    TokenTable,
    as_bias,
    norm,
    split_heads,
    zero_residual_outputs,
)


@dataclass(frozen=True)
class TPTransConfig(NetworkConfig):
    """The defaults are the paper's base model. `paths=False` leaves its plain Transformer."""

    dim: int = 1024
    encoder_layers: int = 3
    decoder_layers: int = 1
    decoder_ff: int = 2048
    dropout: float = 0.2
    word_dim: int = 512
    node_dim: int = 64
    max_tokens: int = 512
    path_length: int = 32
    relative_paths: int = 512
    absolute_paths: int = 256
    relative_keys: bool = True
    relative_values: bool = True
    absolute: bool = False  # true for TPTrans-alpha
    hops: bool = False  # read all nonterminals as one, so that a path is only a distance
    normalised: bool = True


class PathTerms(NamedTuple):
    """What paths add to attention. All layers and heads share them."""

    bias: Tensor  # (B, 1, 1 or T, T) the padding mask, and the absolute paths' term
    path_of: Tensor  # (B, H, T, T) for each pair, its distinct path
    keys: Tensor | None  # (B, 1, L, d)
    values: Tensor | None  # (B, 1, L, d)


class PathGRU(nn.Module):
    """A GRU over node kinds, with its two projections layer-normalised (Ba et al., 2016)."""

    def __init__(self, node_dim: int, size: int, normalised: bool) -> None:
        super().__init__()
        self.size = size
        self.from_node, self.from_state = (
            nn.Sequential(nn.Linear(n, 3 * size), _layer_norm(3 * size, normalised))
            for n in (node_dim, size)
        )

    def forward(self, paths: Tensor, nodes: nn.Embedding) -> Tensor:
        """The last state (N, size) of each path (N, nodes). Paths that start alike share steps."""
        states = [nodes.weight.new_zeros(1, self.size)]
        latest, final = paths.new_zeros(2, len(paths))  # rows of `states[-1]`, and of all states
        for kinds in paths.T:
            going = kinds.nonzero()[:, 0]
            prefixes, which = (latest[going] * LABELS + kinds[going]).unique(return_inverse=True)
            latest[going], final[going] = which, which + sum(map(len, states))
            before = states[-1].index_select(0, prefixes // LABELS)
            states.append(self._step(nodes(prefixes % LABELS), before))
        return torch.cat(states).index_select(0, final)

    def _step(self, node: Tensor, state: Tensor) -> Tensor:
        node_gates, node_new = self.from_node(node).split(2 * self.size, -1)
        state_gates, state_new = self.from_state(state).split(2 * self.size, -1)
        reset, update = (node_gates + state_gates).sigmoid().chunk(2, -1)
        return torch.lerp(state, (node_new + reset * state_new).tanh(), update)


class PathEncoder(nn.Module):
    """Equations 5 and 8: the final states of both directions, as wide as one head."""

    def __init__(self, config: TPTransConfig) -> None:
        super().__init__()
        size = config.dim // config.heads
        self.forth = PathGRU(config.node_dim, size // 2, config.normalised)
        self.back = PathGRU(config.node_dim, size // 2, config.normalised)
        self.norm = _layer_norm(size, config.normalised)

    def forward(self, paths: Tensor, nodes: nn.Embedding) -> Tensor:
        """(B, L, nodes) -> (B, L, d)."""
        flat = paths.flatten(0, 1)
        mirrored = (flat > 0).sum(1, keepdim=True) - 1 - torch.arange(flat.shape[1]).to(flat)
        backwards = flat.gather(1, mirrored.clamp(min=0)) * (flat > 0)
        with torch.autocast(paths.device.type, enabled=False):
            both = torch.cat([self.forth(flat, nodes), self.back(backwards, nodes)], -1)
        encoded: Tensor = self.norm(both).unflatten(0, paths.shape[:2])
        return encoded


class PathLayer(EncoderWeights):
    def forward(self, x: Tensor, terms: PathTerms) -> Tensor:
        x = x + self.drop(self.out(self.attend(norm(x), terms)))
        result: Tensor = x + self.drop(self.ff(x))
        return result

    def attend(self, x: Tensor, terms: PathTerms) -> Tensor:
        """Equations 10 and 7, by way of the L distinct paths instead of all T * T."""
        q, k, v = split_heads(self.qkv(x), 3 * self.heads).chunk(3, 1)
        q = q * q.shape[-1] ** -0.5
        scores = q @ k.mT + terms.bias
        if terms.keys is not None:
            scores = scores + (q @ terms.keys.mT).gather(-1, terms.path_of)
        weights = scores.float().softmax(-1)
        mixed = weights.to(v.dtype) @ v
        if terms.values is not None:
            by_path = weights.new_zeros(*weights.shape[:-1], terms.values.shape[-2])
            mixed = mixed + by_path.scatter_add(-1, terms.path_of, weights) @ terms.values
        return torch.flatten(mixed.transpose(1, 2), 2)


class ProjectedTable(TokenTable):
    """Words are embedded narrower than the model, and projected to its width."""

    def __init__(self, vocab: int, word_dim: int, dim: int) -> None:
        super().__init__(vocab, word_dim)
        self.project = nn.Linear(word_dim, dim, bias=False)
        nn.init.normal_(self.weight, std=word_dim**-0.5)
        nn.init.orthogonal_(self.project.weight)

    def forward(self, input: Tensor) -> Tensor:
        return F.linear(super().forward(input), self.project.weight)

    def logits(self, hidden: Tensor) -> Tensor:
        return super().logits(hidden @ self.project.weight)


class TPTrans(Decoder):
    config: TPTransConfig

    def __init__(self, config: TPTransConfig) -> None:
        super().__init__(config)
        head = config.dim // config.heads

        def projection(wanted: bool) -> nn.Linear | None:
            return nn.Linear(head, head, bias=False) if wanted and config.paths else None

        self.token = ProjectedTable(config.vocab, config.word_dim, config.dim)
        self.encoder = nn.ModuleList(PathLayer(config) for _ in range(config.encoder_layers))
        zero_residual_outputs(self.encoder)
        self.relative_key = projection(config.relative_keys)
        self.relative_value = projection(config.relative_values)
        self.absolute_query = projection(config.absolute)
        self.absolute_key = projection(config.absolute)
        self.relative = PathEncoder(config) if self.relative_key or self.relative_value else None
        self.absolute = PathEncoder(config) if self.absolute_key else None
        if self.relative or self.absolute:
            self.node = nn.Embedding(LABELS, config.node_dim)

    def encode(self, tokens: Tensor, *paths: Tensor) -> Tensor:
        """A batch of `PathInput` -> memory (B, T, dim)."""
        x = self.token(tokens) * self.config.dim**0.5
        x = x + _sinusoids(tokens.shape[1], self.config.dim, x.device)
        terms = self.path_terms(tokens, *paths)
        for layer in self.encoder:
            x = layer(x, terms)
        return norm(x)

    def path_terms(
        self,
        tokens: Tensor,
        relative: Tensor,
        relative_of: Tensor,
        absolute: Tensor,
        absolute_of: Tensor,
    ) -> PathTerms:
        if self.config.hops:
            relative, absolute = relative.clamp(max=1), absolute.clamp(max=1)
        bias, keys, values = as_bias(tokens != 0, self.token.weight)[:, None, None], None, None
        if self.relative:
            encoded = self.relative(relative, self.node)[:, None]
            keys = self.relative_key(encoded) if self.relative_key else None
            values = self.relative_value(encoded) if self.relative_value else None
        if self.absolute and self.absolute_query and self.absolute_key:
            encoded = self.absolute(absolute, self.node).take_along_dim(absolute_of[..., None], 1)
            product = self.absolute_query(encoded) @ self.absolute_key(encoded).mT
            bias = bias + product[:, None] * encoded.shape[-1] ** -0.5
        path_of = relative_of[:, None].expand(-1, self.config.heads, -1, -1)
        return PathTerms(bias, path_of, keys, values)


def _layer_norm(size: int, wanted: bool) -> nn.Module:
    return nn.LayerNorm(size) if wanted else nn.Identity()


def _sinusoids(length: int, dim: int, device: torch.device) -> Tensor:
    """The original Transformer's positions."""
    speed = 10_000.0 ** -(torch.arange(0, dim, 2, device=device) / dim)
    angle = torch.arange(length, device=device)[:, None] * speed
    return torch.stack([angle.sin(), angle.cos()], -1).flatten(1)
