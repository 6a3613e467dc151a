"""Turn mentions into edits. A shorthand property keeps the half that is not renamed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from tree_sitter import Node

from codegloss.rename.mentions import Mention, shorthand_around
from codegloss.rename.outline import operands
from codegloss.source import Edit, encode, text_of


@dataclass(frozen=True)
class Replacement:
    edit: Edit
    name_at: int  # where the new name stands in the edit's text, in bytes
    mentions: tuple[Mention, ...]


def replacements(mentions: Iterable[Mention], old: str, new: str) -> list[Replacement]:
    """For the mentions of one file, in order."""
    by_start = groupby(sorted(mentions, key=lambda m: m.start), key=lambda m: m.start)
    return [_replacement(tuple(group), old, new) for _, group in by_start]


def _replacement(mentions: tuple[Mention, ...], old: str, new: str) -> Replacement:
    first, halves = mentions[0], {mention.half for mention in mentions}
    if len(halves) == 1 and (whole := shorthand_around(first.outline, first.node)):
        if halves == {"key"}:
            return Replacement(Edit(*whole.byte_range, f"{new}: {old}"), 0, mentions)
        return Replacement(Edit(*whole.byte_range, f"{old}: {new}"), len(encode(old)) + 2, mentions)
    if span := _as_shorthand(first, old, new):
        return Replacement(Edit(*span, new), 0, mentions)
    return Replacement(Edit(first.start, first.start + len(encode(old)), new), 0, mentions)


def _as_shorthand(mention: Mention, old: str, new: str) -> tuple[int, int] | None:
    """The span of a pair that would become `new: new`, unless its neighbours are spelt so too."""
    pairs, node = mention.outline.rules.get("pairs", ()), mention.node
    pair = node.parent
    if pair and pair.type not in pairs and pair.child_by_field_name("left") == node:
        pair = pair.parent  # `key: name = default`
    if not pair or pair.type not in pairs or not (halves := _halves(pair)):
        return None
    if sorted(halves) != sorted([old, new]):
        return None
    if any(len(set(_halves(each))) == 1 for each in operands(pair.parent) if each.type in pairs):
        return None
    return pair.start_byte, pair.start_byte + len(encode(": ".join(halves)))


def _halves(pair: Node) -> tuple[str, ...]:
    default = r"(?: ?= .*)?" if "pattern" in pair.type else ""
    found = re.fullmatch(rf"([\w$]+): ([\w$]+){default}", text_of(pair), re.DOTALL)
    return found.groups() if found else ()
