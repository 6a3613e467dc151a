"""Features -> the arrays that the encoder reads for one task. Training and serving share this."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from codegloss.model.gloss.features import CALLEE, DEPTH, LINE_START, MAX_TOKENS, OWN_NAME, Features
from codegloss.model.gloss.tokenizer import Token, Tokenizer
from codegloss.model.questions import Task

MAX_SUMMARY_TOKENS = 32
_SUMMARY_LABEL, _CALLS_LABEL = 8190, 8191
_PARAMETER_PIECES = 6

Ids = NDArray[np.int64]
Arrays = TypeVar("Arrays", bound=tuple[Any, ...])  # a named tuple of `Ids`
View = Literal["nameless", "whole", "calls"]


class ModelInput(NamedTuple):
    """One function, or with a leading axis a batch of them, padded with zeros."""

    tokens: Ids  # (tokens,)
    line: Ids  # (tokens,) bits: starts a line, on an odd line, starts a leaf
    path: Ids  # (tokens, DEPTH) ancestors' labels, the root first
    keep: Ids  # (tokens,) ancestors shared with the token before


def build_input(
    features: Features,
    view: View,
    with_context: bool = True,
    summary: Sequence[int] = (),
    hidden: Sequence[int] = (),
) -> ModelInput:
    """Show the whole function, hide its name, or show only what it calls.

    `summary` is appended to the code; the `hidden` identifiers become `<v0>` to `<v3>`.
    """
    context, new, flags = features.context_length, features.new, features.flags.astype(np.int64)
    tokens, keep = features.tokens.astype(np.int64), features.keep.astype(np.int64)
    path = _paths(keep, new, features.labels)
    shown = np.ones(len(tokens), bool)
    if not with_context or view == "calls":
        shown[1:context] = False
    if view == "calls":
        shown[context:] = flags[context:] & CALLEE > 0
        flags, keep = flags & ~LINE_START, np.where(new > 0, 1, 2)
        path[1:, 1], path[1:, 2:] = _CALLS_LABEL, 0
    masks = [(features.identifier == which, Token.V0 + k) for k, which in enumerate(hidden)]
    if view == "nameless":
        masks.append((flags & OWN_NAME > 0, Token.SELF))
    for where, mask in masks:
        tokens[where] = mask
        shown &= ~where | (new > 0)  # one mask for all of a leaf's pieces
    starts = flags & LINE_START
    line = starts + 2 * (np.cumsum(starts) % 2) + 4 * (new > 0)
    summary = summary[:MAX_SUMMARY_TOKENS]
    chosen = np.flatnonzero(shown)[: MAX_TOKENS - len(summary)]
    code = ModelInput(tokens[chosen], line[chosen], path[chosen], keep[chosen])
    return _with_summary(code, summary) if len(summary) else code


def prompt_for(task: Task, parameter: str, tokenizer: Tokenizer) -> tuple[int, ...]:
    """The decoder's first tokens, which say what to write."""
    if task is Task.PARAM:
        return (Token.PARAM, *tokenizer.code(parameter)[:_PARAMETER_PIECES], Token.SEP)
    return (Token[task.name],)


def collate(inputs: Sequence[Arrays], length: int = 0) -> Arrays:
    """A batch, padded with zeros to the largest input, and along the first axis to `length`."""
    batch = []
    for arrays in zip(*inputs, strict=True):
        first, *rest = map(max, zip(*(array.shape for array in arrays), strict=True))
        padded = np.zeros((len(arrays), max(first, length), *rest), np.int64)
        for row, array in enumerate(arrays):
            padded[row][tuple(map(slice, array.shape))] = array
        batch.append(padded)
    return type(inputs[0])(*batch)


def _paths(keep: Ids, new: NDArray[np.uint8], labels: NDArray[np.int16]) -> Ids:
    depth, keep = np.arange(DEPTH), keep[:, None]
    own = np.zeros((len(new), DEPTH), np.int64)
    own[(depth >= keep) & (depth < keep + new[:, None])] = labels
    # A shared ancestor comes from the last token that did not share it.
    giver = np.maximum.accumulate(np.where(depth >= keep, np.arange(len(new))[:, None], 0))
    return own[giver, depth]


def _with_summary(code: ModelInput, summary: Sequence[int]) -> ModelInput:
    path, keep = np.zeros((len(summary), DEPTH), np.int64), np.full(len(summary), 2)
    path[:, 0], path[:, 1], keep[0] = code.path[0, 0], _SUMMARY_LABEL, 1
    more = np.array(summary, np.int64), np.zeros(len(summary), np.int64), path, keep
    return ModelInput(*(np.concatenate(pair) for pair in zip(code, more, strict=True)))
