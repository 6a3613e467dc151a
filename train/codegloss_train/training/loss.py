"""The decoder's targets and its loss."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from codegloss.model.gloss.input import Ids
from codegloss.model.gloss.network import Decoder
from codegloss.model.gloss.tokenizer import Token

Pair = tuple[Sequence[int], Sequence[int]]  # a prompt and its answer
MAX_PACKED = 72


class Packed(NamedTuple):
    """All of a function's answers in one row, so that it is encoded once for them."""

    prefix: Ids  # (B, N) what the decoder reads
    position: Ids  # (B, N) restarts with each prompt
    scored: Ids  # (S,) the places in the flattened rows that have a next token to learn
    wanted: Ids  # (S,) that token


def pack_answers(rows: Sequence[Sequence[Pair]]) -> Packed:
    table = np.zeros((3, len(rows), MAX_PACKED), np.int64)
    longest = 1
    for row, pairs in enumerate(rows):
        end = 0
        for prompt, answer in pairs:
            if (size := len(prompt) + len(answer)) <= MAX_PACKED - end:
                following = [*[Token.PAD] * (len(prompt) - 1), *answer, Token.END]
                table[:, row, end : end + size] = [*prompt, *answer], range(size), following
                end += size
        longest = max(longest, end)
    prefix, position, wanted = np.ascontiguousarray(table[..., :longest])
    scored = np.flatnonzero(wanted)
    return Packed(prefix, position, scored, wanted.ravel()[scored])


def answer_loss(
    network: Decoder,
    memory: Tensor,
    tokens: Tensor,
    packed: Sequence[Tensor],
    smoothing: float,
    copies: bool = True,
) -> tuple[Tensor, Tensor]:
    """The label-smoothed loss and the plain one, each summed over the answers' tokens."""
    prefix, position, scored, wanted = packed
    hidden = network.decode(memory, tokens, prefix, position)
    logits = network.token.logits(hidden.flatten(0, 1).index_select(0, scored))
    log_chance, log_mean = _generated(logits, wanted)
    if copies:
        copy, gate = network.pointer(hidden, network.point_k(memory), tokens)
        copy, gate = copy.flatten(0, 1).index_select(0, scored), gate.flatten()[scored]
        copied = (copy * (tokens[scored // prefix.shape[1]] == wanted[:, None])).sum(-1)
        log_chance = (gate * log_chance.exp() + (1 - gate) * copied + 1e-20).log()
    plain = -log_chance.sum()
    return (1 - smoothing) * plain - smoothing * log_mean.sum(), plain.detach()


def _generated(logits: Tensor, wanted: Tensor) -> tuple[Tensor, Tensor]:
    """The log-probability of the wanted tokens, and its mean over the vocabulary."""
    log = logits.log_softmax(-1, dtype=torch.float32)
    return log.gather(-1, wanted[:, None])[:, 0], log.mean(-1)
