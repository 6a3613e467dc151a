"""A comment's place in a source, and the indentation around it."""

import re
from dataclasses import dataclass

from codegloss.docs.comment import Comment, indent_of
from codegloss.facts.nodes import parts_of
from codegloss.functions import Function
from codegloss.source import Source, decode


@dataclass(frozen=True)
class Place:
    """The comment takes the bytes from `start` to `end`, with `before` and `after` around it."""

    start: int
    end: int
    indent: str
    comment: Comment | None = None  # what is there now; it has no lines if it is empty
    before: str = ""
    after: str = ""
    splits_line: bool = False  # the declaration shares its line, and must move to a new one


def indent_unit(function: Function) -> str:
    """One level of indentation, as the function's own body has it."""
    source = function.source
    outer = line_indent(source, function.node.start_byte)
    first = next(iter(parts_of(function.body)), None)
    inner = line_indent(source, first.start_byte) if first else ""
    if inner.startswith(outer) and inner != outer:
        return inner[len(outer) :]
    # The least, since the first block in a file may be a nested one.
    indents: list[bytes] = re.findall(rb"[:{][\r\n]+(\t| {2,8})[\w@\"']", source.data)
    return min(indents, key=len, default=b"    ").decode()


def line_start(source: Source, offset: int) -> int:
    start = source.data.rfind(b"\n", 0, offset) + 1
    return max(start, source.data.rfind(b"\r", start, offset) + 1)


def line_indent(source: Source, offset: int) -> str:
    return indent_of(decode(source.data[line_start(source, offset) : offset]).lstrip("\f"))


def starts_line(source: Source, offset: int) -> bool:
    return not source.data[line_start(source, offset) : offset].strip()
