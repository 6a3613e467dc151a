"""Turn mentions into edits. A shorthand property keeps the half that is not renamed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from tree_sitter import Node

from codegloss.rename.analysis.outline import Outline
from codegloss.rename.analysis.scopes import operands
from codegloss.rename.roles import Mention
from codegloss.source import Edit, encode, text_of


@dataclass(frozen=True)
class Replacement:
    mentions: list[Mention]
    edit: Edit
    name_at: int = 0  # where the new name stands in the edit's text, in bytes


def replacements(mentions: Iterable[Mention], new: str) -> list[Replacement]:
    """For the mentions of one file, which come in order."""
    return [_replacement(list(group), new) for _, group in groupby(mentions, lambda m: m.start)]


def _replacement(mentions: list[Mention], new: str) -> Replacement:
    first, halves = mentions[0], {mention.half for mention in mentions}
    old, length = first.name, len(encode(first.name))
    if len(halves) == 1 and (whole := first.outline.shorthand_around(first.node)):
        if halves == {"key"}:
            return Replacement(mentions, Edit(*whole.byte_range, f"{new}: {old}"))
        return Replacement(mentions, Edit(*whole.byte_range, f"{old}: {new}"), length + 2)
    span = _collapsing(first, new) or (first.start, first.start + length)
    return Replacement(mentions, Edit(*span, new))


def _collapsing(mention: Mention, new: str) -> tuple[int, int] | None:
    """The span of a pair that would become `new: new`, unless that is how others are spelt."""
    pairs, pair = mention.outline.rules.pairs, mention.node.parent
    if pair and pair.type not in pairs and pair.child_by_field_name("left") == mention.node:
        pair = pair.parent  # `key: name = default`
    if not pair or pair.type not in pairs or {*_halves(pair)} != {mention.name, new}:
        return None
    if _spells_pairs_out(mention.outline, pair):
        return None
    return pair.start_byte, pair.start_byte + len(encode(": ".join(_halves(pair))))


def _spells_pairs_out(outline: Outline, pair: Node) -> bool:
    """Whether a pair's neighbours, or else its file, prefer `name: name` to the shorthand."""
    keys = (each.node for each in outline.all_definitions if each.scope.kind == "object")
    in_file = [key if key.id in outline.marked["shorthand"] else key.parent for key in keys]
    for nodes in (operands(pair.parent), in_file):
        short = sum(node.id in outline.marked["shorthand"] for node in nodes if node)
        long = sum(len({*_halves(node)}) == 1 for node in nodes if node)
        if short != long:
            return long > short
    return False


def _halves(pair: Node) -> tuple[str, ...]:
    default = r"(?: ?= .*)?" if "pattern" in pair.type else ""
    found = re.fullmatch(rf"([\w$]+): ([\w$]+){default}", text_of(pair), re.DOTALL)
    return found.groups() if found else ()
