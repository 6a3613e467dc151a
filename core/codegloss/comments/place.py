"""Where a declaration's doc comment is, or where one would go."""

import re
from dataclasses import dataclass, replace

from tree_sitter import Node

from codegloss.languages.schema import Docstring
from codegloss.syntax.declarations import Declaration
from codegloss.syntax.doc_comments.finding import (
    CommentsAbove,
    find_comment,
    fits,
    indent_unit,
    is_directive,
)
from codegloss.syntax.doc_comments.text import Comment
from codegloss.syntax.nodes import line_indent, line_start, parts_of, starts_line
from codegloss.syntax.source import Source, decode, text_of

_AFTER_COLON = re.compile(rb"[^\r\n]*(?:(?:\r\n?|\n)[ \t]*# type:[^\r\n]*)*")
_STUB_WITH_NOTE = re.compile(rb"(\.\.\.|pass)([ \t]*#[^\r\n]*)")
_BLANK_LINES = re.compile(rb"(?:(?:\r\n?+|\n)[ \t]*(?=[\r\n]))*")


@dataclass(frozen=True)
class CommentSlot:
    """The comment takes the bytes from `start` to `end`, with `before` and `after` around it."""

    start: int
    end: int
    indent: str
    comment: Comment | None = None  # what is there now
    before: str = ""
    after: str = ""


def slot_of(declaration: Declaration) -> CommentSlot:
    if found := find_comment(declaration):
        return CommentSlot(found.start, found.end, found.indent, found.comment)
    source = declaration.source
    if not (docstring := source.language.rules.docstring):
        return _above(declaration)
    if declaration.node != source.tree.root_node:
        return _under_signature(declaration, docstring)
    start = next((node.start_byte for node in parts_of(declaration.node)), len(source.data))
    before = "" if starts_line(source, start) else source.newline
    return CommentSlot(start, start, "", None, before, source.newline * 2)


def shares_its_line(declaration: Declaration) -> bool:
    """Whether it would have to move to a line of its own to make room for a comment."""
    source = declaration.source
    return not (
        source.language.rules.docstring or starts_line(source, CommentsAbove.of(declaration).start)
    )


def _above(declaration: Declaration) -> CommentSlot:
    source, above = declaration.source, CommentsAbove.of(declaration)
    rules, start = source.language.docs, above.start
    indent = line_indent(source, start)
    if not starts_line(source, start):
        indent += indent_unit(declaration)
        line, new_line = line_start(source, start), source.newline + indent
        gap = line + len(source.data[line:start].rstrip(b" \t"))
        return CommentSlot(gap, start, indent, None, new_line, new_line)

    # Notes and directives speak of the line under them, so they stay next to the declaration.
    new_line = after = source.newline + indent
    notes = above.adjoining
    opens_file = notes and not rules.line_mark and above.opens_file(notes[-1])
    is_header = opens_file and any(fits(rules.preamble, note) for note in notes)
    for note in notes:
        is_heading = is_header or fits(rules.preamble, note) or fits(rules.apart, note)
        if is_heading and not is_directive(note, rules):
            return CommentSlot(line_start(source, start), start, indent, None, new_line, after)
        start = note.start_byte
        would_join = rules.line_mark and fits(rules.doc, note)
        is_blank = text_of(note).strip() == rules.line_mark
        after = new_line + (rules.line_mark + new_line if would_join and not is_blank else "")
    slot = CommentSlot(start, start, indent, after=after)
    return (
        _set_apart(slot, source, declaration.body)
        if rules.sets_apart and declaration.body
        else slot
    )


def _set_apart(slot: CommentSlot, source: Source, body: Node) -> CommentSlot:
    """With a blank line above it, a function no longer lines its body up with a neighbour's."""
    above = source.data[line_start(source, slot.start - len(source.newline)) : slot.start]
    slot = replace(slot, before=source.newline if above.strip() else "")
    head = decode(source.data[slot.start : body.start_byte])
    if not head.endswith("  "):
        return slot
    return replace(slot, end=body.start_byte, after=slot.after + head.rstrip(" ") + " ")


def _under_signature(declaration: Declaration, rules: Docstring) -> CommentSlot:
    source, newline = declaration.source, declaration.source.newline
    colons = [
        child for child in declaration.definition.children if child.type == rules.signature_end
    ]
    colon = colons[-1].end_byte if colons else declaration.definition.end_byte
    first = next(iter(parts_of(declaration.body)), None)
    indent = line_indent(source, declaration.node.start_byte) + indent_unit(declaration)
    if first and re.fullmatch(rb"(?:[ \t]|\\[\r\n]+)*", source.data[colon : first.start_byte]):
        # A note after a stub, such as `# type: ignore`, is about the signature and stays with it.
        if stub := _STUB_WITH_NOTE.match(source.data, first.start_byte):
            before, after = decode(stub[2]) + newline + indent, newline + indent + decode(stub[1])
            return CommentSlot(colon, stub.end(), indent, None, before, after)
        return CommentSlot(
            colon, first.start_byte, indent, None, newline + indent, newline + indent
        )
    if first:
        indent = line_indent(source, first.start_byte)
    start = _end_of(_AFTER_COLON, source, colon)
    # Formatters want no blank line under a docstring, except one above a definition.
    gap = newline if first and first.type in rules.definitions else ""
    end = _end_of(_BLANK_LINES, source, start) if first else start
    return CommentSlot(start, end, indent, None, newline + indent, gap)


def _end_of(pattern: re.Pattern[bytes], source: Source, start: int) -> int:
    found = pattern.match(source.data, start)
    return found.end() if found else start
