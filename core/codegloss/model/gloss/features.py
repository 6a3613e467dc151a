"""A function as tokens with their places in the syntax tree. Corpora store this form."""

import zlib
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray
from tree_sitter import Node

from codegloss.model.context import context_of
from codegloss.model.gloss.tokenizer import Token, Tokenizer
from codegloss.syntax.declarations import Function

LABELS = 8192  # node kinds are hashed into this many; 0 is padding
DEPTH = 16  # of a path; a deeper one loses its middle
MAX_TOKENS = 320
LINE_START, CALLEE, OWN_NAME = 1, 2, 4  # bits of `flags`

_CONTEXT_PIECES, _LEAF_PIECES, _LEAF_BYTES = 6, 10, 200
_DROPPED = frozenset([*b"( ) [ ] { } , . ; : end".split(), b"\n", b""])
# Part of the trained input, so the same in every language whatever its tables say.
_SELVES = frozenset([b"self", b"this", b"super", b"cls"])
_UNBRANCHED = 1 << 30


class Features(NamedTuple):
    """Token i shares `keep[i]` ancestors with token i - 1 and has the next `new[i]` of `labels`.

    `new` is 0 for the later pieces of one leaf.
    """

    context_length: int  # tokens before the code: language, file, owner and neighbours
    tokens: NDArray[np.int16]
    keep: NDArray[np.uint8]
    new: NDArray[np.uint8]
    flags: NDArray[np.uint8]
    identifier: NDArray[np.uint8]  # equal for the occurrences of one identifier, else 0
    labels: NDArray[np.int16]


def featurise(function: Function, tokenizer: Tokenizer) -> Features:
    stream = _Stream()
    _add_context(stream, function, tokenizer)
    context_length = len(stream.tokens)
    _add_code(stream, function, tokenizer)
    small = (stream.keep, stream.new, stream.flags, stream.identifier)
    keep, new, flags, identifier = np.array(small, np.uint8)
    tokens, labels = np.array(stream.tokens, np.int16), np.array(stream.labels, np.int16)
    return Features(context_length, tokens, keep, new, flags, identifier, labels)


class _Stream:
    def __init__(self) -> None:
        self.tokens: list[int] = []
        self.keep: list[int] = []
        self.new: list[int] = []
        self.flags: list[int] = []
        self.identifier: list[int] = []
        self.labels: list[int] = []

    def add(
        self, ids: Sequence[int], path: list[int], keep: int, flags: int = 0, identifier: int = 0
    ) -> None:
        if len(path) > DEPTH:
            path, keep = path[: DEPTH - 2] + path[-2:], min(keep, DEPTH - 2)
        self.tokens += ids
        self.labels += path[keep:]
        self.keep.append(keep)
        self.new.append(len(path) - keep)
        self.flags.append(flags)
        self.identifier += [identifier] * len(ids)
        if more := len(ids) - 1:
            self.keep += [len(path)] * more
            self.new += [0] * more
            self.flags += [flags & ~LINE_START] * more


@cache
def label_of(text: str) -> int:
    return 1 + zlib.crc32(text.encode()) % (LABELS - 1)


def _add_context(stream: _Stream, function: Function, tokenizer: Tokenizer) -> None:
    root = label_of("root")
    language = tokenizer.id_of(f"<{function.source.language.name}>")
    stream.add([language], [root, label_of("language")], 0)
    for kind, name in context_of(function):
        if ids := tokenizer.code(normalize("NFC", name))[:_CONTEXT_PIECES]:
            stream.add(ids, [root, label_of(kind)], 1)


def _add_code(stream: _Stream, function: Function, tokenizer: Tokenizer) -> None:
    """The leaves, less brackets and separators, with calls and the function's own name flagged."""
    strings = frozenset(function.source.language.rules.strings)
    own, (name_start, name_end) = function.name_node.text, function.name_node.byte_range
    identifiers: dict[tuple[bytes, bool], int] = {}
    first = latest = len(stream.tokens)
    keep, row, recent = 1, -1, (b"", b"", b"", b"")
    for node, kind, path, branch in _leaves(function, strings):
        keep, text, before = min(keep, branch), node.text or b"", recent
        recent = (*recent[1:], text)
        if text == b"(" and before[3] not in _DROPPED and stream.identifier[-1]:
            on_self = before[2] != b"." or before[1] in _SELVES or before[:2] == (b"(", b")")
            call = OWN_NAME if before[3] == own and on_self else CALLEE
            stream.flags[latest:] = [f if f & OWN_NAME else f | call for f in stream.flags[latest:]]
        if text in _DROPPED and not (text and node.is_named):
            continue
        if len(stream.tokens) - first >= MAX_TOKENS:
            break
        shown = text[: 2 * _LEAF_BYTES].replace(b"\r", b"")[:_LEAF_BYTES].decode(errors="replace")
        shown = normalize("NFC", shown)  # macOS may save a letter and its accent apart
        ids, identifier = tokenizer.code(shown)[:_LEAF_PIECES], 0
        if kind in strings or kind.endswith("comment"):
            ids = ids or (Token.STR,)
        else:
            ids = ids or tokenizer.pieces(shown[:4]) or (Token.UNK,)
            if kind.endswith("identifier") and text not in _SELVES:
                number = min(len(identifiers) + 1, 255)
                identifier = identifiers.setdefault((text, before[3] == b"."), number)
        flags = OWN_NAME if name_start <= node.start_byte < name_end else 0
        if node.start_point[0] != row:
            row, flags = node.start_point[0], flags | LINE_START
        latest = len(stream.tokens)
        stream.add(ids, path, min(keep, len(path) - 1), flags, identifier)
        keep = _UNBRANCHED


def _leaves(
    function: Function, strings: frozenset[str]
) -> Iterator[tuple[Node, str, list[int], int]]:
    """Each leaf outside the docstring: its kind, its path, and the depth it branched off at."""
    cursor, path, branch = function.node.walk(), [label_of("root")], 1
    skipped = function.docstring.id if function.docstring else None
    while node := cursor.node:
        kind = node.type
        path.append(label_of(f"{cursor.field_name or ''}:{kind}"))
        if node.id != skipped:
            if kind not in strings and cursor.goto_first_child():
                continue
            yield node, kind, path, branch
            branch = _UNBRANCHED
        path.pop()
        while not cursor.goto_next_sibling():
            if not cursor.goto_parent():
                return
            path.pop()
        branch = min(branch, len(path))
