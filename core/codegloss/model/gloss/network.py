"""The `gloss` network: one encoder-decoder for names, summaries, parameters and results.

Shapes: B functions, T source tokens, N decoder tokens, C cached tokens, H heads of size d.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from codegloss.model.gloss.features import DEPTH, LABELS

KeysValues = tuple[Tensor, Tensor]  # each (B, H, tokens, d)
MAX_POSITIONS = 64
HIDDEN = -1e4  # an attention score that survives half precision
_PATH_DIM = _POINTER_DIM = 64


@dataclass(frozen=True)
class NetworkConfig:
    vocab: int = 12288
    dim: int = 512
    heads: int = 8
    encoder_layers: int = 6
    decoder_layers: int = 3
    encoder_ff: int = 2048
    decoder_ff: int = 1024
    dropout: float = 0.1
    paths: bool = True  # false leaves a plain Transformer


def norm(x: Tensor) -> Tensor:
    return F.rms_norm(x, x.shape[-1:], eps=1e-6)


def as_bias(visible: Tensor, like: Tensor) -> Tensor:
    return torch.where(visible, 0.0, HIDDEN).to(like.dtype)


def attend(q: Tensor, k: Tensor, v: Tensor, bias: Tensor) -> Tensor:
    """Heads (B, H, N, d) -> (B, N, dim)."""
    mixed = F.scaled_dot_product_attention(q.to(v.dtype), k.to(v.dtype), v, bias.to(v.dtype))
    return mixed.transpose(1, 2).flatten(2)


def split_heads(x: Tensor, heads: int) -> Tensor:
    """(B, N, heads * d) -> (B, heads, N, d)."""
    return torch.unflatten(x, -1, (heads, -1)).transpose(1, 2)


class Rotation:
    """Turns the first half of each head by an angle that grows with the token's position."""

    def __init__(self, length: int, head_size: int, like: Tensor) -> None:
        self.pairs = head_size // 4
        speed = 1000.0 ** -(torch.arange(self.pairs, device=like.device) / self.pairs)
        angle = torch.arange(length, device=like.device)[:, None] * speed
        self.cos, self.sin = angle.cos().to(like.dtype), angle.sin().to(like.dtype)

    def __call__(self, x: Tensor) -> Tensor:
        a, b, rest = torch.split(x, [self.pairs, self.pairs, 2 * self.pairs], -1)
        return torch.cat([a * self.cos - b * self.sin, a * self.sin + b * self.cos, rest], -1)


def shares_ancestor(keep: Tensor) -> Tensor:
    """(B, T, DEPTH, T): whether two tokens have the same ancestor at each depth.

    They do unless a token between them branches off above it. All share the root.
    """
    depths = torch.arange(DEPTH, device=keep.device)[:, None]
    branch = ((keep[:, None] <= depths) & (depths > 0)).float().cumsum(-1)  # (B, DEPTH, T)
    return branch.mT[..., None] == branch[:, None]


class TokenTable(nn.Embedding):
    """Embeds tokens, and with the same weights scores them as output."""

    def logits(self, hidden: Tensor) -> Tensor:
        return F.linear(hidden, self.weight)


class FeedForward(nn.Module):
    def __init__(self, dim: int, hidden: int) -> None:
        super().__init__()
        self.up = nn.Linear(dim, hidden, bias=False)
        self.down = nn.Linear(hidden, dim, bias=False)

    def forward(self, x: Tensor) -> Tensor:
        active = F.relu(self.up(norm(x)))
        result: Tensor = self.down(active * active)
        return result


class EncoderWeights(nn.Module):
    """What every encoder layer has; each kind attends in its own way."""

    def __init__(self, config: NetworkConfig) -> None:
        super().__init__()
        self.heads = config.heads
        self.qkv = nn.Linear(config.dim, 3 * config.dim, bias=False)
        self.out = nn.Linear(config.dim, config.dim, bias=False)
        self.ff = FeedForward(config.dim, config.encoder_ff)
        self.drop = nn.Dropout(config.dropout)


class EncoderLayer(EncoderWeights):
    def forward(self, x: Tensor, bias: Tensor, rotate: Rotation) -> Tensor:
        qk, v = torch.split(split_heads(self.qkv(norm(x)), 3 * self.heads), 2 * self.heads, 1)
        q, k = rotate(norm(qk)).chunk(2, 1)
        x = x + self.drop(self.out(attend(q, k, v, bias)))
        result: Tensor = x + self.drop(self.ff(x))
        return result


class DecoderLayer(nn.Module):
    def __init__(self, config: NetworkConfig) -> None:
        super().__init__()
        self.heads = config.heads
        self.qkv = nn.Linear(config.dim, 3 * config.dim, bias=False)
        self.out = nn.Linear(config.dim, config.dim, bias=False)
        self.q = nn.Linear(config.dim, config.dim, bias=False)
        self.kv = nn.Linear(config.dim, 2 * config.dim, bias=False)
        self.cross_out = nn.Linear(config.dim, config.dim, bias=False)
        self.ff = FeedForward(config.dim, config.decoder_ff)
        self.drop = nn.Dropout(config.dropout)

    def read(self, memory: Tensor) -> KeysValues:
        """What this layer needs of the encoder's output, the same at every step."""
        k, v = split_heads(self.kv(memory), 2 * self.heads).chunk(2, 1)
        return norm(k), v

    def forward(
        self,
        y: Tensor,
        own_bias: Tensor,
        source: KeysValues,
        source_bias: Tensor,
        cache: KeysValues | None = None,
    ) -> tuple[Tensor, KeysValues]:
        """The new states (B, N, dim), and the cache with these N tokens added."""
        q, k, v = split_heads(self.qkv(norm(y)), 3 * self.heads).chunk(3, 1)
        k = norm(k)
        if cache is not None:
            k, v = torch.cat([cache[0], k], 2), torch.cat([cache[1], v], 2)
        y = y + self.drop(self.out(attend(norm(q), k, v, own_bias)))
        q = split_heads(self.q(norm(y)), self.heads)
        y = y + self.drop(self.cross_out(attend(norm(q), *source, source_bias)))
        return y + self.drop(self.ff(y)), (k, v)


def zero_residual_outputs(layers: nn.Module) -> None:
    """Start each layer as the identity."""
    for name, weight in layers.named_parameters():
        if name.endswith(("out.weight", "down.weight")):
            nn.init.zeros_(weight)


class Decoder(nn.Module, ABC):
    """Writes tokens, generated or copied, from the memory that a subclass encodes."""

    def __init__(self, config: NetworkConfig) -> None:
        super().__init__()
        self.config, dim = config, config.dim
        self.token = TokenTable(config.vocab, dim)
        self.position = nn.Embedding(MAX_POSITIONS, dim)
        self.decoder = nn.ModuleList(DecoderLayer(config) for _ in range(config.decoder_layers))
        self.point_q = nn.Linear(dim, _POINTER_DIM, bias=False)
        self.point_k = nn.Linear(dim, _POINTER_DIM, bias=False)
        self.gate = nn.Linear(dim, 1)
        nn.init.normal_(self.token.weight, std=dim**-0.5)
        nn.init.normal_(self.position.weight, std=0.5)
        zero_residual_outputs(self.decoder)

    @abstractmethod
    def encode(self, *arrays: Any, **named: Any) -> Tensor:
        """A batch of inputs, the tokens first -> memory (B, T, dim)."""

    def read(self, memory: Tensor) -> list[KeysValues]:
        return [layer.read(memory) for layer in self.decoder if isinstance(layer, DecoderLayer)]

    def decode(self, memory: Tensor, tokens: Tensor, prefix: Tensor, position: Tensor) -> Tensor:
        """Hidden states (B, N, dim) of packed targets, whose `position` restarts at 0 with each."""
        index = torch.arange(prefix.shape[1], device=prefix.device)
        earlier = (index <= index[:, None]) & (index >= (index - position)[..., None])
        return self.advance(prefix, position, earlier, tokens, self.read(memory))[0]

    def advance(
        self,
        prefix: Tensor,
        position: Tensor,
        visible: Tensor,
        tokens: Tensor,
        sources: list[KeysValues],
        caches: list[KeysValues] | None = None,
    ) -> tuple[Tensor, list[KeysValues]]:
        """Decode N more tokens; `visible` (B, N, C + N) says which others each one sees."""
        y = self.token(prefix) * self.config.dim**0.5 + self.position(position)
        own_bias = as_bias(visible, y)[:, None]
        source_bias = as_bias(tokens != 0, y)[:, None, None].expand(-1, -1, prefix.shape[1], -1)
        grown = []
        for i, layer in enumerate(self.decoder):
            y, cache = layer(y, own_bias, sources[i], source_bias, caches[i] if caches else None)
            grown.append(cache)
        return norm(y), grown

    def pointer(self, hidden: Tensor, keys: Tensor, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """Attention (B, N, T) over the source for copying, and the share that generating gets.

        `keys` is `point_k(memory)`.
        """
        scores = (self.point_q(hidden) @ keys.mT).float() * _POINTER_DIM**-0.5
        scores = scores + as_bias(tokens != 0, scores)[:, None]
        return scores.softmax(-1), self.gate(hidden).float().sigmoid()

    def probabilities(self, hidden: Tensor, keys: Tensor, tokens: Tensor) -> Tensor:
        """(B, N, vocab): the next token, generated or copied."""
        copy, gate = self.pointer(hidden, keys, tokens)
        generated = gate * self.token.logits(hidden).float().softmax(-1)
        return generated.scatter_add(-1, tokens[:, None].expand_as(copy), (1 - gate) * copy)


class Network(Decoder):
    def __init__(self, config: NetworkConfig) -> None:
        super().__init__(config)
        self.line = nn.Embedding(8, config.dim)
        self.label = nn.Embedding(LABELS, _PATH_DIM, padding_idx=0)
        self.gru = nn.GRU(_PATH_DIM, _PATH_DIM, batch_first=True)
        self.absolute = nn.Linear(_PATH_DIM, config.dim, bias=False)
        self.relative = nn.Linear(_PATH_DIM, 2 * config.heads, bias=False)
        self.encoder = nn.ModuleList(EncoderLayer(config) for _ in range(config.encoder_layers))
        nn.init.normal_(self.line.weight, std=0.3)
        zero_residual_outputs(self.encoder)

    def encode(self, tokens: Tensor, line: Tensor, path: Tensor, keep: Tensor) -> Tensor:
        """A batch of `ModelInput` -> memory (B, T, dim)."""
        x = self.token(tokens) * self.config.dim**0.5 + self.line(line)
        bias = as_bias(tokens != 0, x)[:, None, None]
        if self.config.paths:
            upward = self._encode_paths(path)
            x = x + self.absolute(upward[:, :, 0])
            bias = (bias + self._path_bias(upward, keep)).contiguous()
        rotate = Rotation(tokens.shape[1], self.config.dim // self.config.heads, x)
        for layer in self.encoder:
            x = layer(x, bias, rotate)
        return norm(x)

    def _encode_paths(self, path: Tensor) -> Tensor:
        """(B, T, DEPTH, 64): the way from each leaf up to its ancestor at each depth."""
        leaf_first = self.label(path.flatten(0, 1).flip(1))
        # cuDNN's GRU is slow on so many short sequences, above all in its backward pass.
        with (
            torch.autocast(path.device.type, enabled=False),
            torch.backends.cudnn.flags(enabled=False),
        ):
            states = self.gru(leaf_first)[0]
        return norm(states.flip(1)).reshape(*path.shape, _PATH_DIM)

    def _path_bias(self, upward: Tensor, keep: Tensor) -> Tensor:
        """(B, H, T, T). The path between two tokens is their two ways up to a common ancestor.

        So T * DEPTH encodings serve all T * T pairs.
        """
        halves = self.relative(upward)  # (B, T, DEPTH, 2 * H)
        # Summed over the shared depths, these differences leave the half at the lowest.
        changes = halves - F.pad(halves[:, :, :-1], (0, 0, 1, 0))
        leaving, arriving = (changes.mT @ shares_ancestor(keep).to(halves.dtype)).chunk(2, 2)
        bias: Tensor = leaving.transpose(1, 2) + arriving.permute(0, 2, 3, 1)
        return bias
