"""Google and NumPy docstrings, whose entries stand under headings."""

from codegloss.comments import markup
from codegloss.comments.conventions.base import Convention, Item, Paragraph
from codegloss.comments.habits import Habits
from codegloss.syntax.doc_comments.structure import EntryKind


class _Sectioned(Convention):
    markup = markup.DOCSTRING
    kinds = (EntryKind.PARAM, EntryKind.RETURNS, EntryKind.YIELDS, EntryKind.RAISES)
    has_sections = True


class Google(_Sectioned):
    def heading(self, kind: EntryKind, habits: Habits) -> list[str]:
        return [habits["args"] + ":" if kind is EntryKind.PARAM else kind.capitalize() + ":"]

    def entry(self, item: Item, habits: Habits) -> list[Paragraph]:
        unit = habits.entry_indent
        typed = item.type and habits["types"] == "stated"
        if item.name:
            label = item.starred + (f" ({item.type})" if typed else "")
            return [Paragraph(f"{unit}{label}: ", item.text, unit * 2)]
        return [Paragraph(unit + (f"{item.type}: " if typed else ""), item.text, unit)]


class NumPy(_Sectioned):
    def heading(self, kind: EntryKind, habits: Habits) -> list[str]:
        title = "Parameters" if kind is EntryKind.PARAM else kind.capitalize()
        return [title, "-" * len(title)]

    def entry(self, item: Item, habits: Habits) -> list[Paragraph]:
        unit = habits.entry_indent
        optional = item.parameter and item.parameter.optional
        stated = ", ".join(filter(None, [item.type, "optional" if optional else ""]))
        # A result's first line is read as its type, so it needs one where the source states none.
        label = " : ".join(filter(None, [item.starred, stated])) or "object"
        return [Paragraph(label), Paragraph(unit, item.text, unit)]
