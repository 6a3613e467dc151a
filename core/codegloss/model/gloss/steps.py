"""The two things that a runtime runs: reading a function, and one whole step of beam search.

PyTorch calls these modules; ONNX Runtime runs the graphs exported from them.
Shapes: B functions, each with G questions, each with W beams; C cached tokens.
"""

import torch
from torch import Tensor, nn

from codegloss.model.gloss.network import Decoder, KeysValues
from codegloss.model.gloss.search import IMPOSSIBLE
from codegloss.model.gloss.tokenizer import Token


class Read(nn.Module):
    def __init__(self, network: Decoder) -> None:
        super().__init__()
        self.network = network

    def forward(self, *batch: Tensor) -> list[Tensor]:
        """The pointer's keys, then each decoder layer's keys and values of the source."""
        memory = self.network.encode(*batch)
        return [self.network.point_k(memory), *_flat(self.network.read(memory))]


class Step(nn.Module):
    """The cache only grows: instead of reordering it, each beam marks its own tokens in it.

    That makes all of a function's beams one attention, and lets a step skip the finished and
    the lost, which are half of them. With `fixed_shapes`, for a CUDA graph, it skips none.
    """

    def __init__(self, network: Decoder, fixed_shapes: bool = False) -> None:
        super().__init__()
        self.network, self.fixed_shapes = network, fixed_shapes

    def forward(
        self,
        history: Tensor,  # (B, G, W, any) the tokens so far, after two or more PADs
        total: Tensor,  # (B, G, W) log-probability
        lineage: Tensor,  # (B, G, W, C) which cached tokens are this beam's
        forced: Tensor,  # (B, G) the next token, or PAD to search
        banned: Tensor,  # (B, G, any) tokens that may not come next
        distinct: Tensor,  # (B, G) whether no token may come twice
        tokens: Tensor,  # (B, T)
        memory: list[Tensor],
        cache: list[Tensor],
    ) -> list[Tensor]:
        """The next `history`, `total` and `lineage`, then the grown cache."""
        batch, questions, width, _ = history.shape
        last = history[..., -1:]
        finished = (last == Token.END) | (last == Token.PAD)
        every = torch.arange(questions * width, device=history.device)
        rows = place = every  # the beams to decode, and where each beam lies among them
        if not self.fixed_shapes:
            is_open = (~finished[..., 0] & (total > IMPOSSIBLE / 2)).flatten(1).any(0)
            rows, place = is_open.nonzero()[:, 0], (is_open.long().cumsum(0) - 1).clamp(min=0)
            torch._check(rows.shape[0] > 0)  # type: ignore[no-untyped-call]

        def decoded(of_beams: Tensor) -> Tensor:
            return of_beams.flatten(1, 2).index_select(1, rows)

        itself = (every[:, None] == rows).reshape(1, questions, width, rows.shape[0])
        lineage = torch.cat([lineage, itself.expand(batch, -1, -1, -1)], -1)
        position = (decoded(history) != Token.PAD).sum(-1) - 1
        hidden, grown = self.network.advance(
            decoded(last)[..., 0],
            position,
            decoded(lineage),
            tokens,
            _pairs(memory[1:]),
            _pairs(cache),
        )
        chance = self.network.probabilities(hidden, memory[0], tokens)

        # Each beam offers its W best tokens; a forced or finished one offers a single token.
        only = torch.where(finished, Token.PAD, forced[:, :, None, None])
        ruled_out = torch.cat(
            [banned[:, :, None].expand(-1, -1, width, -1), _repeats(history, distinct)], -1
        )
        offered, token, of_only = (
            of_rows.index_select(1, place).reshape(batch, questions, width, -1)
            for of_rows in (
                *chance.scatter(-1, decoded(ruled_out), 0.0).topk(width),
                chance.gather(-1, decoded(only)),
            )
        )
        pinned = finished | (only != Token.PAD)
        offered = torch.where(finished, 1.0, torch.where(pinned, of_only, offered))
        spare = pinned & (torch.arange(width, device=history.device) > 0)
        gain = torch.where(spare, IMPOSSIBLE, offered.clamp(min=1e-30).log())
        token = torch.where(pinned, only, token)

        total, best = (total[..., None] + gain).flatten(2).topk(width)
        parent = (best // width)[..., None]
        chosen = token.flatten(2).gather(2, best)[..., None]
        history = torch.cat([history.gather(2, parent.expand_as(history)), chosen], -1)
        return [history, total, lineage.gather(2, parent.expand_as(lineage)), *_flat(grown)]


def _repeats(history: Tensor, distinct: Tensor) -> Tensor:
    """Tokens that would repeat a trigram, or with `distinct` anything; PAD fills the rest."""
    again = (history[..., :-2] == history[..., -2:-1]) & (history[..., 1:-1] == history[..., -1:])
    return torch.where(again | distinct[:, :, None, None], history[..., 2:], Token.PAD)


def _flat(pairs: list[KeysValues]) -> list[Tensor]:
    return [tensor for pair in pairs for tensor in pair]


def _pairs(tensors: list[Tensor]) -> list[KeysValues]:
    return list(zip(tensors[::2], tensors[1::2], strict=True))
