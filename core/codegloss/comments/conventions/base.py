"""What every convention can do: lay out new entries."""

import re
from dataclasses import dataclass

from codegloss.comments.habits import Habits
from codegloss.comments.markup import PLAIN, Markup
from codegloss.syntax.doc_comments.structure import PARAMETER_MARKS, EntryKind
from codegloss.syntax.parameter import Parameter


@dataclass(frozen=True)
class Item:
    """An entry to write. In `text`, backticks enclose code."""

    kind: EntryKind
    text: str
    name: str = ""
    type: str = ""
    parameter: Parameter | None = None
    tells: bool = False  # else a person may want to write a better text

    @property
    def starred(self) -> str:
        return (PARAMETER_MARKS.get(self.parameter.kind, "") if self.parameter else "") + self.name


@dataclass(frozen=True)
class Paragraph:
    """`head` stays as it is; `text` is escaped and wrapped, with `hang` on further lines."""

    head: str
    text: str = ""
    hang: str = ""


class Convention:
    """A summary and nothing else, which is Go's convention. The others add entries to it."""

    markup: Markup = PLAIN
    line_markup: Markup | None = None  # in a run of line comments, if that differs
    kinds: tuple[EntryKind, ...] = ()  # what it has entries for, in order
    has_sections = False  # entries stand under headings, with a blank line between sections
    goes_last = re.compile("")  # the other tags or sections that new entries go above
    deprecation_tag = ""
    lists_fields = False  # the keys of a destructured parameter get entries
    parts: tuple[EntryKind, ...] = ()  # without sections, a blank line goes above these too

    def heading(self, kind: EntryKind, habits: Habits) -> list[str]:
        return []

    def entry(self, item: Item, habits: Habits) -> list[Paragraph]:
        raise NotImplementedError
