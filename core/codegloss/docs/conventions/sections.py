"""Google and NumPy docstrings, whose entries stand under headings."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from codegloss.docs import markup
from codegloss.docs.conventions.base import (
    NAME,
    Convention,
    Entry,
    Item,
    Kind,
    Outline,
    Paragraph,
    depth,
    end_of_entry,
    names_in,
    outside_code,
    text_from,
)

if TYPE_CHECKING:
    from codegloss.docs.habits import Habits

_NAMES = rf"`{{0,2}}(?P<name>{NAME}(?:`{{0,2}}, ?`{{0,2}}{NAME})*)`{{0,2}}"
_UNDERLINE = re.compile(r"\s*-{3,}\s*")
_UNDERLINED = re.compile(r"\s*([A-Za-z][A-Za-z ]{2,20}):?$")
_TITLES = {
    Kind.PARAM: "args|arguments|parameters|params|kwargs|keyword (args|arguments|parameters)"
    "|other (parameters|arguments|args)|(optional|required) (args|arguments|parameters)",
    Kind.RETURNS: "returns?",
    Kind.YIELDS: "yields?",
    Kind.RAISES: "raises?|throws",
    Kind.OTHER: "examples?|notes?|see also|warnings?|warns|references|todo|attributes|usage|tip",
}
_TITLE = re.compile("|".join(f"(?P<{kind.name}>{_TITLES[kind]})" for kind in _TITLES), re.I)


def _kind_of(title: str) -> Kind | None:
    found = _TITLE.fullmatch(title)
    return Kind[found.lastgroup or ""] if found else None


def _is_underlined(lines: Sequence[str], row: int) -> bool:
    return row + 1 < len(lines) and bool(_UNDERLINE.fullmatch(lines[row + 1]))


class _Sectioned(Convention):
    markup = markup.DOCSTRING
    kinds = (Kind.PARAM, Kind.RETURNS, Kind.YIELDS, Kind.RAISES)
    has_sections = True
    _ENTRY: re.Pattern[str]

    def _read(self, lines: Sequence[str], sections: list[tuple[Entry, int]]) -> Outline:
        """The outline of sections, each given with the line on which its body starts."""
        entries, readable = [], True
        for section, body in sections:
            rows = [row for row in range(body, section.end) if lines[row].strip()]
            if section.kind is not Kind.PARAM:
                continue
            level = depth(lines[rows[0]]) if rows else 0
            heads = {
                row: found
                for row in rows
                if depth(lines[row]) <= level and (found := self._ENTRY.match(lines[row]))
            }
            readable &= rows[0] in heads if rows else not section.text
            for row, limit in zip(heads, [*list(heads)[1:], section.end], strict=False):
                end = end_of_entry(lines, row, limit)
                text = text_from(lines, row, end, heads[row].end())
                entries.append(Entry(Kind.PARAM, row, end, text, names_in(heads[row])))
        return Outline([section for section, _ in sections], entries, readable, tagged=False)


class Google(_Sectioned):
    _HEADING = re.compile(r"\s*([A-Za-z][A-Za-z ]{2,20}):(?:\s+|$)")
    _ENTRY = re.compile(rf"\s*(?:[-*] )?{_NAMES} ?(?:\(.*?\) ?|\[.*?\] ?)?(?::|--?)(?: |$)")
    _TYPE = re.compile(r"^[^\s,:]+(?:(?:, | or | \| | of )[^\s,:]+){0,8}: ")

    def outline(self, lines: Sequence[str]) -> Outline:
        headings: dict[int, tuple[Kind, int]] = {}
        level = None
        for row, line in outside_code(lines):
            found = (_UNDERLINED if _is_underlined(lines, row) else self._HEADING).match(line)
            if not found or not found[1][0].isupper() or not (kind := _kind_of(found[1])):
                continue
            is_summary = row == 0 and found.end() < len(line) and kind is Kind.OTHER
            if not is_summary and (level is None or depth(line) <= level):
                headings[row], level = (kind, found.end()), depth(line)
        sections, readable = [], True
        for row, limit in zip(headings, [*list(headings)[1:], len(lines)], strict=False):
            kind, column = headings[row]
            body = row + 1 + _is_underlined(lines, row)
            end = end_of_entry(lines, body - 1, limit, flush=True)
            text = " ".join(" ".join([lines[row][column:], *lines[body:end]]).split())
            sections.append((Entry(kind, row, end, self._TYPE.sub("", text)), body))
            # Entries that start beside their heading, or stand apart from it, are not read.
            apart = end == body and any(line.strip() for line in lines[end:limit])
            readable &= kind is not Kind.PARAM or not (lines[row][column:] or apart)
        outline = self._read(lines, sections)
        return outline if readable else replace(outline, readable=False)

    def heading(self, kind: Kind, habits: "Habits") -> list[str]:
        return [habits["args"] + ":" if kind is Kind.PARAM else kind.capitalize() + ":"]

    def entry(self, item: Item, habits: "Habits") -> list[Paragraph]:
        unit = habits.entry_indent
        typed = item.type and habits["types"] == "stated"
        if item.name:
            label = item.starred + (f" ({item.type})" if typed else "")
            return [Paragraph(f"{unit}{label}: ", item.text, unit * 2)]
        return [Paragraph(unit + (f"{item.type}: " if typed else ""), item.text, unit)]


class NumPy(_Sectioned):
    _GOOGLE = re.compile(rf"\s*{NAME}(?: \(.*\))?: ")
    _ENTRY = re.compile(rf"\s*{_NAMES}(?:\s*:.*|\s+\(.*\):?|\s*)$")

    def outline(self, lines: Sequence[str]) -> Outline:
        rows = [
            row
            for row, line in outside_code(lines)
            if _is_underlined(lines, row) and line.strip()[:1].isalpha()
        ]
        # Some projects underline Google's headings, and keep its indented entries.
        firsts = ((lines[row], lines[row + 2]) for row in rows if row + 2 < len(lines))
        if any(
            depth(first) > depth(title) and self._GOOGLE.match(first) for title, first in firsts
        ):
            return Outline()
        sections = []
        for row, end in zip(rows, [*rows[1:], len(lines)], strict=False):
            while not lines[end - 1].strip():
                end -= 1
            kind = _kind_of(lines[row].strip(" \t:")) or Kind.OTHER
            body = lines[row + 2 : end]
            described = [line for line in body if depth(line) > depth(lines[row])] or body
            sections.append((Entry(kind, row, end, " ".join(" ".join(described).split())), row + 2))
        return self._read(lines, sections)

    def heading(self, kind: Kind, habits: "Habits") -> list[str]:
        title = "Parameters" if kind is Kind.PARAM else kind.capitalize()
        return [title, "-" * len(title)]

    def entry(self, item: Item, habits: "Habits") -> list[Paragraph]:
        unit = habits.entry_indent
        optional = item.parameter and item.parameter.optional
        stated = ", ".join(filter(None, [item.type, "optional" if optional else ""]))
        if label := " : ".join(filter(None, [item.starred, stated])):
            return [Paragraph(label), Paragraph(unit, item.text, unit)]
        return [Paragraph("", item.text, unit)]  # a result whose type the source does not state
