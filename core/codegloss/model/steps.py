"""The two things that a runtime runs: reading a function, and one whole step of beam search.

PyTorch calls these modules; ONNX Runtime runs the graphs exported from them.
Shapes: B functions, each with G questions, each with W beams; C cached tokens.
"""

import torch
from torch import Tensor, nn

from codegloss.model.network import Decoder, KeysValues
from codegloss.model.search import IMPOSSIBLE, LEAD
from codegloss.model.tokenizer import Token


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

    That makes all of a function's beams one attention, and lets finished questions drop out.
    """

    def __init__(self, network: Decoder) -> None:
        super().__init__()
        self.network = network

    def forward(
        self,
        history: Tensor,  # (B, G, W, LEAD + tokens so far)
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
        batch, questions, width, length = history.shape
        rows = torch.arange(questions * width, device=history.device)
        itself = (rows[:, None] == rows).expand(batch, -1, -1)
        visible = torch.cat([lineage.flatten(1, 2), itself], -1)
        last = history[..., -1]
        position = torch.full((1, 1), length - LEAD - 1, device=history.device)
        hidden, grown = self.network.advance(
            last.flatten(1), position, visible, tokens, _pairs(memory[1:]), _pairs(cache)
        )
        chance = self.network.probabilities(hidden, memory[0], tokens)
        chance = chance.reshape(batch, questions, width, self.network.config.vocab)

        # Each beam offers its W best tokens; a forced or finished one offers a single token.
        ruled_out = torch.cat(
            [banned[:, :, None].expand(-1, -1, width, -1), _repeats(history, distinct)], -1
        )
        offered, token = chance.scatter(-1, ruled_out, 0.0).topk(width)
        finished = ((last == Token.END) | (last == Token.PAD))[..., None]
        only = torch.where(finished, Token.PAD, forced[:, :, None, None])
        pinned = finished | (only != Token.PAD)
        offered = torch.where(finished, 1.0, torch.where(pinned, chance.gather(-1, only), offered))
        spare = pinned & (torch.arange(width, device=history.device) > 0)
        gain = torch.where(spare, IMPOSSIBLE, offered.clamp(min=1e-30).log())
        token = torch.where(pinned, only, token)

        total, best = (total[..., None] + gain).flatten(2).topk(width)
        parent = (best // width)[..., None]
        chosen = token.flatten(2).gather(2, best)[..., None]
        history = torch.cat([history.gather(2, parent.expand_as(history)), chosen], -1)
        lineage = visible.reshape(batch, questions, width, -1)
        return [history, total, lineage.gather(2, parent.expand_as(lineage)), *_flat(grown)]


def _repeats(history: Tensor, distinct: Tensor) -> Tensor:
    """Tokens that would repeat a trigram, or with `distinct` anything; PAD fills the rest."""
    again = (history[..., :-2] == history[..., -2:-1]) & (history[..., 1:-1] == history[..., -1:])
    return torch.where(again | distinct[:, :, None, None], history[..., 2:], Token.PAD)


def _flat(pairs: list[KeysValues]) -> list[Tensor]:
    return [tensor for pair in pairs for tensor in pair]


def _pairs(tensors: list[Tensor]) -> list[KeysValues]:
    return list(zip(tensors[::2], tensors[1::2], strict=True))
