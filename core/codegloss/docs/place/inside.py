"""The place of a docstring."""

import re
from dataclasses import replace

from codegloss.docs.comment import Comment
from codegloss.docs.place.base import Place, indent_unit, line_indent, starts_line
from codegloss.facts.nodes import parts_of
from codegloss.functions import Function, docstring_in
from codegloss.source import Source, decode

_AFTER_COLON = re.compile(rb"[^\r\n]*(?:(?:\r\n?|\n)[ \t]*# type:[^\r\n]*)*")
_STUB_WITH_NOTE = re.compile(rb"(\.\.\.|pass)([ \t]*#[^\r\n]*)")
_BLANK_LINES = re.compile(rb"(?:(?:\r\n?+|\n)[ \t]*(?=[\r\n]))*")


def docstring_place(function: Function) -> Place | None:
    source = function.source
    if not (string := docstring_in(function.callable, source.language)):
        return None
    start, end = string.byte_range
    indent, text = line_indent(source, start), decode(source.data[start:end])
    if not starts_line(source, start):
        indent += indent_unit(function)
    if string.children[0].type in source.language.table()["strings"]:
        return Place(start, end, indent, Comment.parse(text, indent))
    pieces = Comment.parse('"""' + text.strip("()\"' \r\n") + '"""', indent)
    return Place(start, end, indent, replace(pieces, editable=False))


def under_signature(function: Function) -> Place:
    source, newline = function.source, function.source.newline
    rules = source.language.table("docs")
    colons = [child for child in function.callable.children if child.type == rules["signature_end"]]
    colon = colons[-1].end_byte if colons else function.callable.end_byte
    first = next(iter(parts_of(function.body)), None)
    indent = line_indent(source, function.node.start_byte) + indent_unit(function)
    if first and re.fullmatch(rb"(?:[ \t]|\\[\r\n]+)*", source.data[colon : first.start_byte]):
        # A note after a stub, such as `# type: ignore`, is about the signature and stays with it.
        if stub := _STUB_WITH_NOTE.match(source.data, first.start_byte):
            before, after = decode(stub[2]) + newline + indent, newline + indent + decode(stub[1])
            return Place(colon, stub.end(), indent, None, before, after)
        return Place(colon, first.start_byte, indent, None, newline + indent, newline + indent)
    if first:
        indent = line_indent(source, first.start_byte)
    start = _end_of(_AFTER_COLON, source, colon)
    # Formatters want no blank line under a docstring, except one above a definition.
    gap = newline if first and first.type in rules["definitions"] else ""
    end = _end_of(_BLANK_LINES, source, start) if first else start
    return Place(start, end, indent, None, newline + indent, gap)


def _end_of(pattern: re.Pattern[bytes], source: Source, start: int) -> int:
    found = pattern.match(source.data, start)
    return found.end() if found else start
