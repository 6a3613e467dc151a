"""Change the lines of a comment. A line that is not removed or renamed keeps its bytes."""

from collections.abc import Sequence
from dataclasses import dataclass

from codegloss.comments.compare import Difference, runs_of
from codegloss.comments.conventions.base import Convention, Item, Paragraph
from codegloss.comments.habits import Habits
from codegloss.comments.markup import Markup
from codegloss.syntax.doc_comments.structure import (
    Entry,
    EntryKind,
    Reader,
    Structure,
    end_of_own_text,
)
from codegloss.syntax.doc_comments.text import Line
from codegloss.syntax.nodes import indent_of

_BLANK = Line("")
_NARROWEST = 24  # room for text, however deep the indentation


@dataclass
class Revision:
    """Each step reads the structure afresh, so none depends on the line numbers of another."""

    lines: list[Line]
    convention: Convention
    reader: Reader
    markup: Markup
    habits: Habits
    width: int  # left of a line after the margin
    doubles_backslashes: bool

    @property
    def structure(self) -> Structure:
        return self.reader.structure(self.texts)

    @property
    def texts(self) -> list[str]:
        return [line.text for line in self.lines]

    def add_summary(self, sentence: str, details: str, taken: int, tells: bool) -> None:
        """Put a summary first, on a line of which the opener has `taken` columns."""
        wrapped = self._wrapped(Paragraph("", sentence), taken, tells)
        if details:
            wrapped += [_BLANK] * bool(
                self.convention.kinds
            )  # without entries, it is one paragraph
            wrapped += self._wrapped(Paragraph("", details), tells=True)
        self.lines[:0] = [*wrapped, _BLANK] if self.lines else wrapped

    def add_deprecation(self, advice: str) -> None:
        tag = Paragraph(self.convention.deprecation_tag + " ", advice, "  ")
        self.lines += [_BLANK] * (not self.structure.blocks) + self._wrapped(tag, tells=True)

    def follow(self, difference: Difference) -> None:
        """Remove, reorder and rename entries."""
        structure = self.structure
        for run in reversed(runs_of(structure, difference.kind)):
            kept = [e for e in run if any(n.text not in difference.gone for n in e.names)]
            for entry in reversed(run):
                if entry in kept:
                    self._relabel(entry, difference)
                elif (end := end_of_own_text(self.texts, entry)) == entry.end:
                    self._remove(entry.start, end)
                else:  # what stays is set apart, so as not to read as part of the entry above
                    self.lines[entry.start : end] = [_BLANK] * self._has_text(entry.start - 1)
        for block in reversed(self.structure.blocks if difference.gone else ()):
            under = self.lines[block.start + len(self._heading(block.kind)) : block.end]
            if self.convention.has_sections and block.kind is difference.kind and not under:
                self._remove(block.start, block.end)
        if difference.misordered:
            positions = _positions_now(difference)
            for run in reversed(runs_of(self.structure, difference.kind)):
                ordered = sorted(run, key=lambda entry: positions.get(entry.names[0].text, 0))
                moved = [self.lines[entry.start : entry.end] for entry in ordered]
                for slot, lines in reversed(list(zip(run, moved, strict=True))):
                    self.lines[slot.start : slot.end] = lines

    def add(
        self,
        kind: EntryKind,
        items: Sequence[Item],
        declared: Sequence[str],
        positions: dict[str, int],
    ) -> None:
        """Add entries among those of their kind by `positions`, or else as a new section."""
        if not any(entry.kind is kind for entry in self.structure.entries):
            self._add_section(kind, items)
            return
        positions = positions | {name: at for at, name in enumerate(declared)}
        for item in items:
            entries = [entry for entry in self.structure.entries if entry.kind is kind]
            previous = _last_before(positions[item.name.partition(".")[0]], entries, positions)
            row = previous.end if previous else entries[0].start
            indent = indent_of(self.lines[(previous or entries[0]).start].text)
            # A note among the entries stands apart, but shows no habit of spacing them.
            later = [entry for entry in entries[1:] if entry.names[0].text in declared]
            spaced = later and not any(self._has_text(entry.start - 1) for entry in later)
            new = self._laid_out(item, indent, aligned=True)
            gap = [_BLANK] if spaced else []
            self.lines[row:row] = [*gap, *new] if previous else [*new, *gap]

    def _add_section(self, kind: EntryKind, items: Sequence[Item]) -> None:
        blocks, order = self.structure.blocks, self.convention.kinds
        earlier = [
            b for b in blocks if b.kind in order and order.index(b.kind) <= order.index(kind)
        ]
        last = self.convention.goes_last
        later = [b for b in blocks if b.kind in order or last.match(self.lines[b.start].text)]
        row = earlier[-1].end if earlier else later[0].start if later else len(self.lines)
        indent = indent_of(self.lines[blocks[0].start].text) if blocks else ""
        new = [line for item in items for line in self._laid_out(item, indent)]
        if not earlier or earlier[-1].kind is not kind:
            new[:0] = (Line(indent + text) for text in self._heading(kind))
        elif self.convention.has_sections:  # a heading with nothing under it
            self.lines[row:row] = new
            return
        apart = self.convention.has_sections or kind in self.convention.parts
        if self._has_text(row) and (
            apart or self.convention.parts or all(b.start != row for b in blocks)
        ):
            new.append(_BLANK)
        if self._has_text(row - 1) and (
            apart or all(b.end != row or b.kind is EntryKind.OTHER for b in blocks)
        ):
            new.insert(0, _BLANK)
        self.lines[row:row] = new

    def _heading(self, kind: EntryKind) -> list[str]:
        return self.convention.heading(kind, self.habits)

    def _relabel(self, entry: Entry, difference: Difference) -> None:
        for index, name in reversed(list(enumerate(entry.names))):
            line = self.lines[entry.start + name.line]
            before, after = line.text[: name.start], line.text[name.end :]
            if name.text in difference.renamed:
                text = before + difference.renamed[name.text] + after
            elif name.text not in difference.gone:
                continue
            elif any(other.text not in difference.gone for other in entry.names[:index]):
                text = before.rstrip("*\\").rstrip(", ") + after
            else:
                text = before.rstrip("*\\") + after.lstrip(", ")
            self.lines[entry.start + name.line] = line._replace(text=text)

    def _remove(self, start: int, end: int) -> None:
        del self.lines[start:end]
        if not self._has_text(start) and not self._has_text(start - 1) and self.lines:
            del self.lines[max(start - 1, 0)]
        elif start < len(self.lines) and not self._has_text(start):
            sections = (block for block in self.structure.blocks if block.end > start)
            if any(b.start + len(self._heading(b.kind)) == start > b.start for b in sections):
                del self.lines[start]  # it parted the first entry from the second

    def _has_text(self, row: int) -> bool:
        return 0 <= row < len(self.lines) and bool(self.lines[row].text.strip())

    def _laid_out(self, item: Item, indent: str, aligned: bool = False) -> list[Line]:
        """An entry's lines after `indent`, which if `aligned` replaces the entry's own."""
        paragraphs = self.convention.entry(item, self.habits)
        own = len(indent_of(paragraphs[0].head)) if aligned else 0
        return [
            line
            for one in paragraphs
            for line in self._wrapped(
                Paragraph(indent + one.head[own:], one.text, indent + one.hang[own:]),
                tells=item.tells,
            )
        ]

    def _wrapped(self, paragraph: Paragraph, taken: int = 0, tells: bool = False) -> list[Line]:
        """Unless it `tells`, the text is marked as one that a person may want to replace."""
        words = self.markup.words(paragraph.text)
        if not words:
            return [Line(paragraph.head.rstrip())]
        if self.doubles_backslashes:
            words = [word.replace("\\", "\\\\") for word in words]
        width = max(self.width, len(paragraph.hang) + _NARROWEST)
        rows, first = [paragraph.head + words[0]], 0
        if paragraph.head.strip() and columns(rows[0]) > width:
            rows, first = [paragraph.head.rstrip(), paragraph.hang + words[0]], 1
        for word in words[1:]:
            if columns(f"{rows[-1]} {word}") + (taken if len(rows) == 1 else 0) <= width:
                rows[-1] += " " + word
            else:
                rows.append(paragraph.hang + word)
        lines = [Line(row) for row in rows]
        if tells:
            return lines
        lines[first] = lines[first]._replace(opens=len(paragraph.hang if first else paragraph.head))
        lines[-1] = lines[-1]._replace(closes=True)
        return lines


def _last_before(position: int, entries: list[Entry], positions: dict[str, int]) -> Entry | None:
    """The entry that a new one follows. Types, keys and repeats count only beside their own."""
    last, seen = None, set()
    for index, entry in enumerate(entries):
        name = entry.names[0].text
        leads = entry.detail != "" and name not in seen
        trails = index > 0 and last is entries[index - 1]
        if positions.get(name, 0) <= position and (leads or trails):
            last = entry
        if leads:
            seen.add(name)
    return last


def columns(text: str) -> int:
    return len(text.expandtabs(4))


def _positions_now(difference: Difference) -> dict[str, int]:
    return {difference.renamed.get(name, name): at for name, at in difference.positions.items()}
