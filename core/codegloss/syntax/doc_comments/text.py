"""A doc comment as lines of text that can be rearranged and still give back their own bytes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from codegloss.languages import Language
from codegloss.languages.schema import Block
from codegloss.syntax.nodes import indent_of

_NEWLINE = re.compile(r"(\r\n?|\n)")

Span = tuple[int, int]


class Line(NamedTuple):
    text: str  # with its indentation inside the comment
    lead: str | None = None  # the line break and margin that it had in the file
    opens: int | None = None  # the column at which a sentence that we wrote starts
    closes: bool = False  # such a sentence ends with this line


@dataclass(frozen=True)
class Comment:
    """`opener`, the lines and `closer` make up the text; each end has its blank space with it."""

    opener: str
    lines: tuple[Line, ...]
    closer: str
    margin: str  # what a further line would start with
    editable: bool = True  # false for forms such as `=begin`, which are only read

    @classmethod
    def parse(cls, text: str, indent: str, language: Language) -> Self:
        """Read a docstring, a block or a run of line comments that starts at `indent`."""
        docstring, block, marks = (
            language.rules.docstring,
            language.docs.block,
            language.docs.line_opening,
        )
        if docstring and (quotes := docstring.quotes.compiled.match(text)):
            return cls._docstring(text, quotes, indent)
        if block and (opener := block.opening.compiled.match(text)):
            return cls._block(text, opener[0], block, indent)
        if mark := marks.compiled.match(text):
            margin = re.compile(rf"[ \t]*(?:{marks.text}) ?")
            usual = f"{indent}{language.docs.line_mark or mark[0]} "
            return cls._split(mark[0], text[mark.end() :], "", margin, usual)
        return cls("", tuple(map(Line, _NEWLINE.split(text)[2:-2:2])), "", indent, editable=False)

    @classmethod
    def _block(cls, text: str, opener: str, block: Block, indent: str) -> Self:
        star = block.margin.strip()
        body = text[len(opener) :].removesuffix(block.closer.lstrip(star)).rstrip(star)
        margin = re.compile(rf"[ \t]*(?:{re.escape(star)} ?)?")
        closer = text[len(opener) + len(body) :]
        comment = cls._split(opener, body, closer, margin, indent + block.margin)
        # A further line gets the margin of the last one.
        last = comment.lines[-1].lead or comment.opener[len(opener) :] if comment.lines else ""
        if not _NEWLINE.search(last):
            return comment
        usual = _NEWLINE.split(last)[-1]
        return replace(comment, margin=usual + " " * usual.endswith(star))

    @classmethod
    def _docstring(cls, text: str, quotes: re.Match[str], indent: str) -> Self:
        body = text[quotes.end() : -len(quotes[1])]
        first, *others = _NEWLINE.split(body)[::2]
        if indents := [indent_of(row) for row in others if row.strip()]:
            shared = min(indents, key=len)
            # Under a heading on the first line, what the other lines share is not margin.
            heads = first.rstrip().endswith(":") or first.lstrip().startswith(":")
            indent = indent if heads and shared.startswith(indent) else shared
        margin = re.compile(rf"[ \t]{{0,{len(indent)}}}")
        return cls._split(quotes[0], body, quotes[1], margin, indent)

    @classmethod
    def _split(
        cls, opener: str, body: str, closer: str, margin: re.Pattern[str], usual: str
    ) -> Self:
        first, *rest = _NEWLINE.split(body)
        lines = [Line(first.lstrip(" \t"), indent_of(first))]
        for newline, row in zip(rest[::2], rest[1::2], strict=True):
            size = found.end() if (found := margin.match(row)) else 0
            lines.append(Line(row[size:], newline + row[:size]))
        filled = [index for index, line in enumerate(lines) if line.text.strip()]
        if not filled:
            return cls(opener, (), body + closer, usual)
        before, lines, after = (
            lines[: filled[0]],
            lines[filled[0] : filled[-1] + 1],
            lines[filled[-1] + 1 :],
        )
        opener += _joined(before) + (lines[0].lead or "")
        lines[0] = Line(lines[0].text)
        if closer and not after:
            last = lines[-1].text.rstrip(" \t")
            closer, lines[-1] = lines[-1].text[len(last) :] + closer, Line(last, lines[-1].lead)
        return cls(opener, tuple(lines), _joined(after) + closer, usual)

    @property
    def texts(self) -> list[str]:
        return [line.text for line in self.lines]

    def text(self, newline: str) -> tuple[str, list[Span]]:
        """The comment's source, and where in it the sentences that we wrote lie."""
        text, starts, ends = self.opener, [], []
        for index, line in enumerate(self.lines):
            if index and line.lead is not None:
                text += line.lead
            elif index:
                text += newline + (self.margin if line.text else self.margin.rstrip())
            if line.opens is not None:
                starts.append(len(text) + line.opens)
            text += line.text
            if line.closes:
                ends.append(len(text))
        return text + self.closer, list(zip(starts, ends, strict=True))


def _joined(lines: Sequence[Line]) -> str:
    return "".join((line.lead or "") + line.text for line in lines)
