"""Read Google and NumPy docstrings, whose entries stand under headings."""

import re
from collections.abc import Sequence
from dataclasses import replace

from codegloss.syntax.doc_comments.structure import (
    NAME,
    Entry,
    EntryKind,
    Reader,
    Structure,
    depth,
    end_of_entry,
    names_in,
    outside_code,
)

_NAMES = rf"`{{0,2}}(?P<name>{NAME}(?:`{{0,2}}, ?`{{0,2}}{NAME})*)`{{0,2}}"
_UNDERLINE = re.compile(r"\s*([-=~^])\1{2,}\s*")
_UNDERLINED = re.compile(r"\s*([A-Za-z][A-Za-z ]{2,20}):?$")
_LONGEST_TYPE = 12  # lines
_TITLES = {
    EntryKind.PARAM: "args|arguments|parameters|params|kwargs"
    "|keyword (args|arguments|parameters)"
    "|other (parameters|arguments|args)|(optional|required) (args|arguments|parameters)",
    EntryKind.RETURNS: "returns?",
    EntryKind.YIELDS: "yields?",
    EntryKind.RAISES: "raises?|throws",
    EntryKind.OTHER: "examples?|notes?|see also|warnings?|warns"
    "|references|todo|attributes|usage|tip",
}
_TITLE = re.compile("|".join(f"(?P<{kind.name}>{_TITLES[kind]})" for kind in _TITLES), re.I)


def _kind_of(title: str) -> EntryKind | None:
    found = _TITLE.fullmatch(title)
    return EntryKind[found.lastgroup or ""] if found else None


def _is_underlined(lines: Sequence[str], row: int) -> bool:
    return row + 1 < len(lines) and bool(_UNDERLINE.fullmatch(lines[row + 1]))


def _with_wrapped_type(lines: Sequence[str], row: int, limit: int) -> str:
    """A line, and those that it takes to close its brackets."""
    text = ""
    for line in lines[row : min(limit, row + _LONGEST_TYPE)]:
        text += line
        if sum(map(text.count, "([{")) <= sum(map(text.count, ")]}")):
            return text
        text += "\n"
    return lines[row]


class _SectionReader(Reader):
    _ENTRY: re.Pattern[str]

    def _read(self, lines: Sequence[str], sections: list[tuple[Entry, int]]) -> Structure:
        """The structure of sections, each given with the line on which its body starts."""
        entries, readable = [], True
        for section, body in sections:
            if section.kind is not EntryKind.PARAM:
                continue
            rows = [row for row in range(body, section.end) if lines[row].strip()]
            level = depth(lines[rows[0]]) if rows else 0
            outer = [row for row in rows if depth(lines[row]) <= level]
            heads = {
                row: found
                for row in outer
                if (found := self._ENTRY.match(_with_wrapped_type(lines, row, section.end)))
            }
            readable &= rows[0] in heads if rows else not section.text
            for row, limit in zip(heads, [*list(heads)[1:], section.end], strict=False):
                end, label = end_of_entry(lines, row, limit), heads[row][0]
                text = " ".join("\n".join(lines[row:end])[len(label) :].split())
                entries.append(
                    Entry(EntryKind.PARAM, row, end, text, names_in(heads[row]), None, label)
                )
                # A paragraph may close the section. Any other loose line may be a damaged entry.
                after = [line.strip() for line in lines[end:limit]]
                readable &= not any(after if limit < section.end else after[:1])
                readable &= depth(lines[row]) == level
            readable &= not any(
                lines[row - 1].rstrip().endswith(".") for row in outer if row not in heads
            )
        return Structure([section for section, _ in sections], entries, readable, tagged=False)


class GoogleReader(_SectionReader):
    _HEADING = re.compile(r"\s*([A-Za-z][A-Za-z ]{2,20}):(?:\s+|$)")
    _ENTRY = re.compile(
        rf"\s*(?:[-*] )?{_NAMES} ?(?:\(.*?\) ?|\[.*?\] ?)?(?::|--?)(?:\s|$)", re.DOTALL
    )
    _TYPE = re.compile(r"^[^\s,:]+(?:(?:, | or | \| | of )[^\s,:]+){0,8}: ")

    def structure(self, lines: Sequence[str]) -> Structure:
        headings: dict[int, tuple[EntryKind, int]] = {}
        level = None
        for row, line in outside_code(lines):
            found = (_UNDERLINED if _is_underlined(lines, row) else self._HEADING).match(line)
            if not found or not found[1][0].isupper() or not (kind := _kind_of(found[1])):
                continue
            is_summary = row == 0 and found.end() < len(line) and kind is EntryKind.OTHER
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
            readable &= kind is not EntryKind.PARAM or not (lines[row][column:] or apart)
        structure = self._read(lines, sections)
        return structure if readable else replace(structure, readable=False)


class NumPyReader(_SectionReader):
    _GOOGLE = re.compile(rf"\s*{NAME}(?: \(.*\))?: ")
    _ENTRY = re.compile(rf"\s*{_NAMES}(?:\s*:.*|\s+\(.*\):?|\s*)$", re.DOTALL)

    def structure(self, lines: Sequence[str]) -> Structure:
        titled = [(row, line) for row, line in outside_code(lines) if line.strip()[:1].isalpha()]
        rows = [row for row, _ in titled if _is_underlined(lines, row)]
        # Some projects underline Google's headings, and keep its indented entries.
        firsts = ((lines[row], lines[row + 2]) for row in rows if row + 2 < len(lines))
        if any(
            depth(first) > depth(title) and self._GOOGLE.match(first) for title, first in firsts
        ):
            return Structure()
        # People forget an underline, most often after the first section.
        rows += [
            row
            for row, line in titled
            if rows and row > rows[0] and depth(line) <= depth(lines[rows[0]])
            if line.strip()[0].isupper() and _kind_of(line.strip(" \t:")) and row not in rows
        ]
        rows.sort()
        sections = []
        for row, end in zip(rows, [*rows[1:], len(lines)], strict=False):
            while not lines[end - 1].strip():
                end -= 1
            kind = _kind_of(lines[row].strip(" \t:")) or EntryKind.OTHER
            start = row + 1 + _is_underlined(lines, row)
            body = lines[start:end]
            described = [line for line in body if depth(line) > depth(lines[row])] or body
            sections.append((Entry(kind, row, end, " ".join(" ".join(described).split())), start))
        return self._read(lines, sections)
