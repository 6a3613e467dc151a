"""Where a function's doc comment is, or where one would go."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import dropwhile, takewhile

from tree_sitter import Node

from codegloss.docs.comment import Comment, indent_of
from codegloss.facts.nodes import Rules, matches, parts_of
from codegloss.functions import Function
from codegloss.source import Source, decode, text_of

_BLANK = b" \t\r\n\f"
_TEXT_STRING = re.compile(rb"[rRuU]?[\"']")
_AFTER_COLON = re.compile(rb"[^\r\n]*(?:(?:\r\n?|\n)[ \t]*# type:[^\r\n]*)*")
_STUB_WITH_NOTE = re.compile(rb"(\.\.\.|pass)([ \t]*#[^\r\n]*)")
_BLANK_LINES = re.compile(rb"(?:(?:\r\n?+|\n)[ \t]*(?=[\r\n]))*")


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


def place_of(function: Function) -> Place:
    if _has_docstrings(function):
        return _docstring(function) or _under_signature(function)
    return _above(function)


def quick_place_of(function: Function) -> Place | None:
    """`place_of`, or None where it is plain that there is no comment but room for one."""
    return _docstring(function) if _has_docstrings(function) else _above(function)


def indent_unit(function: Function) -> str:
    """One level of indentation, as the function's own body has it."""
    source = function.source
    outer = _line_indent(source, function.node.start_byte)
    first = next(iter(parts_of(function.body)), None)
    inner = _line_indent(source, first.start_byte) if first else ""
    if inner.startswith(outer) and inner != outer:
        return inner[len(outer) :]
    found = re.search(rb"[:{][\r\n]+(\t| {2,8})\w", source.data)
    return found[1].decode() if found else "    "


def _has_docstrings(function: Function) -> bool:
    return bool(function.source.language.table()["doc_position"] == "inside")


def _docstring(function: Function) -> Place | None:
    source = function.source
    if not (string := function.docstring or _parenthesised(function)) or not _is_text(string):
        return None
    start, end = string.byte_range
    indent, text = _line_indent(source, start), decode(source.data[start:end])
    if not _starts_line(source, start):
        indent += indent_unit(function)
    if string.children[0].type == "string":
        return Place(start, end, indent, Comment.parse(text, indent))
    pieces = Comment.parse('"""' + text.strip("()\"' \r\n") + '"""', indent)
    return Place(start, end, indent, replace(pieces, editable=False))


def _under_signature(function: Function) -> Place:
    source, newline = function.source, function.source.newline
    colons = [child for child in function.callable.children if child.type == ":"]
    colon = colons[-1].end_byte if colons else function.callable.end_byte
    first = next(iter(parts_of(function.body)), None)
    indent = _line_indent(source, function.node.start_byte) + indent_unit(function)
    if first and re.fullmatch(rb"(?:[ \t]|\\[\r\n]+)*", source.data[colon : first.start_byte]):
        # A note after a stub, such as `# type: ignore`, is about the signature and stays with it.
        if stub := _STUB_WITH_NOTE.match(source.data, first.start_byte):
            before, after = decode(stub[2]) + newline + indent, newline + indent + decode(stub[1])
            return Place(colon, stub.end(), indent, None, before, after)
        return Place(colon, first.start_byte, indent, None, newline + indent, newline + indent)
    if first:
        indent = _line_indent(source, first.start_byte)
    start = _end_of(_AFTER_COLON, source, colon)
    # Formatters want no blank line under a docstring, except one above a definition.
    gap = newline if first and first.type.endswith("_definition") else ""
    end = _end_of(_BLANK_LINES, source, start) if first else start
    return Place(start, end, indent, None, newline + indent, gap)


def _parenthesised(function: Function) -> Node | None:
    body = function.body
    if not body or function.source.data[body.start_byte : body.start_byte + 1] != b"(":
        return None
    statement = body.children[0]
    inner = parts_of(statement.children[0]) if statement.child_count == 1 else []
    is_bare = len(inner) == 1 and statement.children[0].type == "parenthesized_expression"
    return statement if is_bare and inner[0].type.endswith("string") else None


def _is_text(string: Node) -> bool:
    """False for bytes and f-strings, which Python does not take for a docstring."""
    return bool(_TEXT_STRING.match((string.text or b"").lstrip(b"(" + _BLANK)))


def _above(function: Function) -> Place:
    source, newline = function.source, function.source.newline
    rules = source.language.table("docs")
    start = _declaration(function, rules).start_byte
    indent = _line_indent(source, start)
    comments = list(_comments_above(source, start, rules))
    if doc := _doc_among(comments, start, source, rules):
        first, last = doc[-1].start_byte, _end(doc[0], source)
        indent = _line_indent(source, first)
        return Place(first, last, indent, Comment.parse(decode(source.data[first:last]), indent))
    if not _starts_line(source, start):
        indent += indent_unit(function)
        gap = len(source.data[:start].rstrip(b" \t"))
        return Place(gap, start, indent, None, newline + indent, newline + indent, True)

    # Notes and directives speak of the line under them, so they stay next to the declaration.
    after = newline + indent
    attached = list(_adjoining(comments, start, source))
    for index, comment in enumerate(attached):
        if _is_heading(attached[index:], source, rules):
            return Place(_line_start(source, start), start, indent, None, newline + indent, after)
        start = comment.start_byte
        if not index and "line_mark" in rules:
            after += rules["line_mark"] + after
    place = Place(start, start, indent, after=after)
    return _as_gofmt_wants(function, place) if rules.get("gofmt") and function.body else place


def _as_gofmt_wants(function: Function, place: Place) -> Place:
    """A documented function has a blank line above it, so no longer lines up with a neighbour."""
    source, body = function.source, function.body
    above = source.data[_line_start(source, place.start - len(source.newline)) : place.start]
    place = replace(place, before=source.newline if above.strip() else "")
    head = decode(source.data[place.start : body.start_byte]) if body else ""
    if not body or not head.endswith("  "):
        return place
    return replace(place, end=body.start_byte, after=place.after + head.rstrip(" ") + " ")


def _declaration(function: Function, rules: Rules) -> Node:
    """The first node of the declaration, with its `export`, decorators or type signature."""
    node = function.node
    while (parent := node.parent) and parent.type in rules["wrappers"]:
        if parent.start_point.row != node.start_point.row and parent.type in rules["lists"]:
            break
        if parent.type in rules["lists"] and node != parts_of(parent)[0]:
            break
        node = parent
    earlier: Node | None = node
    while "attached" in rules and earlier and (earlier := earlier.prev_sibling):
        if _is_comment(earlier):
            continue
        opening = function.source.data[earlier.start_byte : earlier.start_byte + 8]
        if not matches(rules, "attached", decode(opening)):
            break
        node = earlier
    return node


def _comments_above(source: Source, start: int, rules: Rules) -> Iterator[Node]:
    """The comments before an offset, nearest first, back to the previous code."""
    data, root = source.data, source.tree.root_node
    while True:
        end = start
        while end and data[end - 1] in _BLANK:
            end -= 1
        node = root.descendant_for_byte_range(end - 1, end) if end else None
        if not node or not _is_comment(node):
            return
        is_block = data.startswith(b"/*", node.start_byte)
        if not is_block and not _starts_line(source, node.start_byte):
            return  # it trails the previous statement
        yield node
        start = node.start_byte


def _adjoining(comments: list[Node], start: int, source: Source) -> Iterator[Node]:
    """Those that have lines of their own, with no blank line down to the declaration."""
    for comment in comments:
        gap = source.data[_end(comment, source) : start]
        if len(gap.splitlines(keepends=True)) > 1 + (gap[-1:] in b" \t"):
            return
        if not _starts_line(source, comment.start_byte):
            return
        yield comment
        start = comment.start_byte


def _doc_among(comments: list[Node], start: int, source: Source, rules: Rules) -> list[Node]:
    """The nodes of the doc comment, nearest first."""
    attached = list(_adjoining(comments, start, source))
    if "line_mark" in rules:
        own = takewhile(lambda node: not _is(node, "preamble", rules), attached)
        run = list(dropwhile(lambda node: _is(node, "directive", rules), own))
        is_aside = run and _is(run[-1], "aside", rules) and not any(map(_describes_a_function, run))
        return [] if is_aside else run
    blocks = (n for n in comments if _is(n, "doc", rules) and not _is(n, "directive", rules))
    if not (block := next(blocks, None)) or _is(block, "apart", rules):
        return []
    if _describes_a_function(block):
        return [block]
    # Tools take a block for the next declaration's even across blank lines, but people do not.
    is_near = block in attached or block.end_byte + 1 >= start
    is_loose = not is_near and (block != comments[0] or not source.data[: block.start_byte].strip())
    return [] if is_loose or _is(block, "preamble", rules) else [block]


def _describes_a_function(comment: Node) -> bool:
    return any(tag in (comment.text or b"") for tag in (b"@param", b"@return"))


def _is_heading(run: list[Node], source: Source, rules: Rules) -> bool:
    """Whether the first of these comments belongs to the file or a part of it, as a banner does."""
    if _is(run[0], "directive", rules):
        return False
    opens_file = "line_mark" not in rules and not source.data[: run[-1].start_byte].strip()
    lines = run if opens_file else run[:1]
    return any(_is(node, "preamble", rules) or _is(node, "apart", rules) for node in lines)


def _is(comment: Node, kind: str, rules: Rules) -> bool:
    return matches(rules, kind, text_of(comment).rstrip())


def _is_comment(node: Node) -> bool:
    return node.type.endswith("comment") or node.type == "hash_bang_line"


def _end(comment: Node, source: Source) -> int:
    """Some grammars count the CR of a CRLF to the comment."""
    end = comment.end_byte
    while source.data[end - 1] in b"\r\n":
        end -= 1
    return end


def _end_of(pattern: re.Pattern[bytes], source: Source, start: int) -> int:
    found = pattern.match(source.data, start)
    return found.end() if found else start


def _line_start(source: Source, offset: int) -> int:
    start = source.data.rfind(b"\n", 0, offset) + 1
    return max(start, source.data.rfind(b"\r", start, offset) + 1)


def _line_indent(source: Source, offset: int) -> str:
    return indent_of(decode(source.data[_line_start(source, offset) : offset]).lstrip("\f"))


def _starts_line(source: Source, offset: int) -> bool:
    return not source.data[_line_start(source, offset) : offset].strip()
