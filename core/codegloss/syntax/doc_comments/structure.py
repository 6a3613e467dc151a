"""The entries and sections of a comment, and what the readers of all conventions share."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from codegloss.syntax.parameter import ParameterKind

_NAME_TEXT = r"(?:[\w$]|\\{1,2}_)"  # Sphinx wants an underscore escaped
_NAME_MARKS = r"(?:\\{0,2}[*&]|\.\.\.){0,2}"
NAME = rf"{_NAME_MARKS}(?!\d){_NAME_TEXT}+"
_NAME = re.compile(rf"({_NAME_MARKS})({_NAME_TEXT}+)")
_UNFINISHED = re.compile(
    r"(?:[,;:(-]|\b(?:e\.g\.|i\.e\.|an?|the|of|to|for|from|in|by|with|as|and|or|if|is|be))$"
)
_LIST_ITEM = re.compile(r"[-*] |\d+[.)] |</?(?:ul|ol|li)>")
PARAMETER_MARKS = {
    ParameterKind.VARIADIC: "*",
    ParameterKind.KEYWORDS: "**",
    ParameterKind.BLOCK: "&",
}


class EntryKind(StrEnum):
    """In the order in which a comment usually has them."""

    TYPE_PARAM = "type parameter"
    PARAM = "parameter"
    YIELDS = "yields"
    RETURNS = "returns"
    RAISES = "raises"
    OTHER = "other"


@dataclass(frozen=True)
class Name:
    """A parameter's name in an entry."""

    text: str
    line: int  # counted from the entry's first
    start: int
    end: int
    kind: ParameterKind = ParameterKind.POSITIONAL  # as marks such as `*` show it


@dataclass(frozen=True)
class Entry:
    """A tag, a section or one item of a section, on the lines from `start` up to `end`."""

    kind: EntryKind
    start: int
    end: int
    text: str = ""
    names: tuple[Name, ...] = ()
    detail: str | None = None  # it adds to another entry: "" for its type, else one of its keys
    label: str = ""  # all that stands before the description: the tag, the names and the type


@dataclass(frozen=True)
class Structure:
    blocks: list[Entry] = field(default_factory=list)  # the tags or sections
    entries: list[Entry] = field(default_factory=list)  # of parameters and type parameters
    readable: bool = True  # false if an edit could damage something that was not understood
    tagged: bool = True  # false where a line of prose such as "Note: ..." looks like an entry
    bare: bool = False  # no tag or heading says that its lists are of parameters

    @property
    def kinds(self) -> set[EntryKind]:
        return {block.kind for block in self.blocks} - {EntryKind.OTHER}


def names_in(found: re.Match[str]) -> tuple[Name, ...]:
    """The names in the group `name` of a match on an entry's lines."""
    names, text = [], found.string
    for name in _NAME.finditer(text, *found.span("name")):
        line, margin = text.count("\n", 0, name.start(2)), text.rfind("\n", 0, name.start(2)) + 1
        start, end = name.start(2) - margin, name.end(2) - margin
        names.append(Name(name[2].replace("\\", ""), line, start, end, _kind_of(name[1])))
    return tuple(names)


def _kind_of(marks: str) -> ParameterKind:
    marks = marks.replace("\\", "").replace("...", "*")
    return next(
        (kind for kind in PARAMETER_MARKS if PARAMETER_MARKS[kind] == marks),
        ParameterKind.POSITIONAL,
    )


def type_in(entry: Entry) -> str:
    """What an entry says of its parameter's type."""
    if entry.detail == "":
        return entry.text
    names = "|".join(re.escape(name.text) for name in entry.names)
    return re.sub(rf"^\s*[@:]\w+|\[(?:{names})\b.*\]|\b(?:{names})\b", " ", entry.label)


def is_marked_optional(entry: Entry) -> bool:
    """As JSDoc does it, with `[name]` or `{type=}`."""
    return entry.detail is None and (
        f"[{entry.names[0].text}" in entry.label or "=}" in entry.label
    )


def depth(line: str) -> int:
    return len(line) - len(line.lstrip())


def end_of_entry(lines: Sequence[str], start: int, limit: int, flush: bool = False) -> int:
    """Where an entry's text stops. With `flush`, its first paragraph need not be indented."""
    end = start + 1
    for index in range(end, limit):
        if not (line := lines[index]).strip():
            continue
        new_paragraph = line.lstrip().startswith("<p>")
        runs_on = index == end and not new_paragraph and (flush or line.lstrip()[0].islower())
        if not runs_on and depth(line) <= depth(lines[start]):
            break
        end = index + 1
    return end


def end_of_own_text(lines: Sequence[str], entry: Entry) -> int:
    """Where an entry stops for certain: an unindented sentence may be about anything."""
    own = re.compile(rf"(?:{'|'.join(re.escape(name.text) for name in entry.names)})\b")
    for row in range(entry.start + 1, entry.end):
        line, above = lines[row].strip(), lines[row - 1].strip()
        if not line or depth(lines[row]) > depth(lines[entry.start]):
            continue
        is_first = entry.text == text_from(lines, row, entry.end)
        if is_first or own.match(line) or _LIST_ITEM.match(line) or _UNFINISHED.search(above):
            continue
        if above.endswith((".", "!", "?")) or re.match(r"[A-Z](?:[a-z]*|[A-Z]+)\b", line):
            return row
    return entry.end


def text_from(lines: Sequence[str], start: int, end: int, column: int = 0) -> str:
    return " ".join(" ".join([lines[start][column:], *lines[start + 1 : end]]).split())


def outside_code(lines: Sequence[str]) -> list[tuple[int, str]]:
    """The numbered lines, less fenced code, `<pre>` blocks and reST literal blocks."""
    found: list[tuple[int, str]] = []
    opened, closer, literal_under = 0, "", None
    for index, line in enumerate(lines):
        bare = line.strip()
        if closer and closer in bare:
            del found[opened:]  # only now, since a block that never closes is no block
            closer = ""
        elif literal_under is None or (bare and depth(line) <= literal_under):
            found.append((index, line))
            literal_under = depth(line) if bare.endswith("::") or ".. code" in bare else None
            if not closer and "<pre>" in bare and "</pre>" not in bare:
                opened, closer = len(found), "</pre>"
            elif not closer and bare.startswith("```") and bare.count("```") == 1:
                opened, closer = len(found), "```"
    return found


class Reader:
    """Finds no entries, which is right for a convention that has only prose."""

    def structure(self, lines: Sequence[str]) -> Structure:
        return Structure()
