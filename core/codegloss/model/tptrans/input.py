"""A function as TPTrans reads it: subtokens, and the distinct tree paths that join them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from codegloss.model.gloss.features import label_of
from codegloss.model.gloss.input import Ids
from codegloss.model.gloss.tokenizer import Token, Tokenizer
from codegloss.syntax.declarations import Function
from codegloss.syntax.source import text_of

MAX_TOKENS = 512
_LEAF_PIECES = 10
_DEEPEST = 128  # nodes below this depth are read as one leaf
# Powers of an odd number modulo 2 ** 64; a negative index gives a negative power.
_POWERS = np.array(
    [pow(0x5851F42D4C957F2D, n, 1 << 64) for n in (*range(256), *range(-256, 0))], np.uint64
).view(np.int64)


class Tree(NamedTuple):
    """A function's subtokens under its nonterminals, less punctuation. Corpora store this form."""

    tokens: NDArray[np.int16]  # with the function's own name hidden
    holder: NDArray[np.int32]  # for each token, the nonterminal just above it
    kind: NDArray[np.int16]  # for each nonterminal, in preorder
    parent: NDArray[np.int32]  # for each nonterminal; -1 for the root


class Limits(NamedTuple):
    max_tokens: int
    path_length: int
    relative_paths: int
    absolute_paths: int

    @classmethod
    def of(cls, config: Mapping[str, Any]) -> "Limits":
        return cls(*(config[name] for name in cls._fields))


class PathInput(NamedTuple):
    """Path 0 of either table is empty. It stands for padding and for paths beyond the limit."""

    tokens: Ids  # (T,)
    relative: Ids  # (paths, nodes) kinds from one token to another, then zeros
    relative_of: Ids  # (T, T) the paper's M: the row of `relative` for each pair
    absolute: Ids  # (paths, nodes) kinds from a token up to the root
    absolute_of: Ids  # (T,)


def tree_of(function: Function, tokenizer: Tokenizer) -> Tree:
    strings = function.source.language.rules.strings
    tokens: list[int] = []
    holder: list[int] = []
    kind: list[int] = []
    parent: list[int] = []
    waiting = [(function.node, -1, 0)]
    while waiting and len(tokens) < MAX_TOKENS:
        node, above, depth = waiting.pop()
        if node.is_extra or node == function.docstring:
            continue
        if node.is_named:
            kind.append(label_of(node.type))
            parent.append(above)
            above = len(kind) - 1
        if node.child_count and node.type not in strings and depth < _DEEPEST:
            waiting += [(child, above, depth + 1) for child in reversed(node.children)]
            continue
        text = text_of(node)
        ids = (Token.SELF,) if text == function.name else tokenizer.code(text[:200])[:_LEAF_PIECES]
        tokens += ids
        holder += [above] * len(ids)
    return Tree(
        np.array(tokens[:MAX_TOKENS], np.int16),
        np.array(holder[:MAX_TOKENS], np.int32),
        np.array(kind, np.int16),
        np.array(parent, np.int32),
    )


def build_input(tree: Tree, limits: Limits) -> PathInput:
    holders, which = np.unique(tree.holder[: limits.max_tokens], return_inverse=True)
    nodes = _ancestors(tree.parent, holders)
    kinds, depth = np.where(nodes < 0, 0, tree.kind[nodes]), (nodes >= 0).sum(1)
    shared = ((nodes[:, None] == nodes) & (nodes >= 0)).sum(2)
    pairs, to_root = _hashes(kinds, depth, shared)
    first, pair_of = _commonest(pairs.ravel(), limits.relative_paths)
    start, end = np.divmod(first, len(holders))
    leaf, leaf_of = _commonest(to_root, limits.absolute_paths)
    root = np.ones_like(leaf)
    return PathInput(
        tree.tokens[: limits.max_tokens].astype(np.int64),
        _spell(kinds, start, depth[start], shared[start, end], end, depth[end], limits.path_length),
        pair_of.reshape(pairs.shape)[which][:, which],
        _spell(kinds, leaf, depth[leaf], root, leaf, root, limits.path_length),
        leaf_of[which],
    )


def _ancestors(parent: NDArray[np.int32], holders: NDArray[np.int32]) -> Ids:
    """(holders, depth): the nonterminals from the root down to each holder, then -1."""
    upward = [holders.astype(np.int64)]
    while (upward[-1] > 0).any():
        upward.append(np.where(upward[-1] < 0, -1, parent[upward[-1]]))
    nodes = np.stack(upward, 1)
    last = np.iinfo(np.int64).max
    nodes = np.sort(np.where(nodes < 0, last, nodes))  # preorder puts ancestors first
    return np.where(nodes == last, -1, nodes)


def _hashes(kinds: Ids, depth: Ids, shared: Ids) -> tuple[Ids, Ids]:
    """A 64-bit hash of the path between each two holders, and from each to the root.

    It is a polynomial, so the two halves of a path add up and none need be spelled out.
    """
    level, rows = np.arange(kinds.shape[1] + 1), np.arange(len(kinds))
    kinds = np.pad(kinds, ((0, 0), (0, 1)))
    up, down = (
        (kinds * _POWERS[place])[:, ::-1].cumsum(1)[:, ::-1]  # over the levels from each one down
        for place in (depth[:, None] - 1 - level, level)
    )
    shift = _POWERS[depth[:, None] + 1 - 2 * shared]
    return up[rows[:, None], shared - 1] + shift * down[rows, shared], up[:, 0]


def _commonest(keys: Ids, limit: int) -> tuple[Ids, Ids]:
    """Where each of the commonest keys first occurs, and every key's rank from 1, else 0."""
    _, first, which, counts = np.unique(keys, True, True, True)
    kept = np.argsort(-counts, kind="stable")[:limit]
    rank = np.zeros(len(first), np.int64)
    rank[kept] = np.arange(1, len(kept) + 1)
    return first[kept], rank[which]


def _spell(
    kinds: Ids, start: Ids, start_depth: Ids, turn: Ids, end: Ids, end_depth: Ids, longest: int
) -> Ids:
    """The empty path, then each one up from `start` to depth `turn` and down to `end`.

    A path that is too long is sampled at equal intervals, so that both its ends stay.
    """
    up = (start_depth - turn)[:, None]
    length = up + (end_depth - turn)[:, None] + 1
    place = np.arange(min(length.max(), longest))
    step = np.where(length > longest, place * (length - 1) // (longest - 1), place)
    level = (turn[:, None] - 1 + np.abs(step - up)).clip(max=kinds.shape[1] - 1)
    spelled = kinds[np.where(step <= up, start[:, None], end[:, None]), level]
    return np.pad(np.where(place < length, spelled, 0), ((1, 0), (0, 0))).astype(np.int64)
