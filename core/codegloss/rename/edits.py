"""Turn mentions into edits. A shorthand property keeps the half that is not renamed."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from tree_sitter import Node

from codegloss.rename.analysis.classes import FEW_FILES
from codegloss.rename.analysis.outline import Outline
from codegloss.rename.analysis.patterns import pattern_for
from codegloss.rename.analysis.workspace import Workspace
from codegloss.rename.roles import Mention
from codegloss.syntax.source import Edit, encode, text_of


@dataclass(frozen=True)
class Replacement:
    mentions: list[Mention]
    edit: Edit
    name_at: int = 0  # where the new name stands in the edit's text, in bytes


def replacements(workspace: Workspace, mentions: Iterable[Mention], new: str) -> list[Replacement]:
    """For the mentions of one file, which come in order."""
    groups = groupby(mentions, lambda each: each.start)
    return [_replacement(workspace, list(group), new) for _, group in groups]


def _replacement(workspace: Workspace, mentions: list[Mention], new: str) -> Replacement:
    first, halves = mentions[0], {mention.half for mention in mentions}
    outline, old, length = first.outline, first.name, len(encode(first.name))
    if len(halves) == 1 and (whole := outline.shorthand_around(first.node)):
        if halves == {"key"}:
            return Replacement(mentions, Edit(*whole.byte_range, f"{new}: {old}"))
        return Replacement(mentions, Edit(*whole.byte_range, f"{old}: {new}"), length + 2)
    if (pair := _pair_of(first, new)) and _prefers_shorthand(workspace, outline, pair):
        end = pair.start_byte + len(encode(f"{old}: {new}"))
        return Replacement(mentions, Edit(pair.start_byte, end, new + outline.rules.shorthand_end))
    return Replacement(mentions, Edit(first.start, first.start + length, new))


def _pair_of(mention: Mention, new: str) -> Node | None:
    """The pair that would become `new: new`, if the shorthand could stand in its place."""
    pairs, pair = mention.outline.rules.pairs, mention.node.parent
    if pair and pair.type not in pairs and pair.child_by_field_name("left") == mention.node:
        pair = pair.parent  # `key: name = default`
    # With no comma or bracket after it, Ruby's `name:` would take the next line as its value.
    if not pair or pair.type not in pairs or not pair.next_sibling:
        return None
    default = r"(?: ?= .*)?" if _is_pattern(pair) else ""
    found = re.fullmatch(rf"([\w$]+): ([\w$]+){default}", text_of(pair), re.DOTALL)
    return pair if found and {*found.groups()} == {mention.name, new} else None


def _prefers_shorthand(workspace: Workspace, outline: Outline, pair: Node) -> bool:
    """By the nearest habit. With none, only where the code shows that its version has the form."""
    if lean := _lean([outline], pair, within=pair.parent) or _lean([outline], pair):
        return lean > 0
    lean = _lean(_nearest_with_pairs(workspace, outline), pair)
    return lean >= 0 if outline.marked["modern"] else lean > 0 and outline.rules.one_version


def _lean(outlines: Iterable[Outline], pair: Node, within: Node | None = None) -> int:
    """How many more pairs of this kind are written as shorthand than as `name: name`."""
    return sum(
        vote
        for outline in outlines
        for mark, vote in (("shorthand", 1), ("longhand", -1))
        for node in outline.marked[mark].values()
        if _is_pattern(node) == _is_pattern(pair) and within in (None, node.parent)
    )


def _nearest_with_pairs(workspace: Workspace, outline: Outline) -> Iterable[Outline]:
    search = pattern_for(workspace.rules.shows_habit).search
    paths = sorted(
        (path for path, data in workspace.data.items() if search(data)),
        key=lambda path: (-len(os.path.commonpath([path, outline.path])), path),
    )
    return workspace.outlines(paths[:FEW_FILES])


def _is_pattern(node: Node) -> bool:
    return "pattern" in node.type
