"""The place of a comment above a declaration, among the other comments there."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile, takewhile

from tree_sitter import Node

from codegloss.docs.comment import Comment
from codegloss.docs.place.base import Place, indent_unit, line_indent, line_start, starts_line
from codegloss.facts.nodes import Rules, matches, parts_of
from codegloss.functions import Function
from codegloss.source import Source, decode, text_of

_BLANK = b" \t\r\n\f"


def place_above(function: Function) -> Place:
    source, newline = function.source, function.source.newline
    rules = source.language.table("docs")
    start = _declaration(function, rules).start_byte
    indent = line_indent(source, start)
    comments = list(_comments_above(source, start, rules))
    if doc := _doc_among(comments, start, source, rules):
        first, last = doc[-1].start_byte, _end(doc[0], source)
        indent = line_indent(source, first)
        return Place(first, last, indent, Comment.parse(decode(source.data[first:last]), indent))
    if not starts_line(source, start):
        indent += indent_unit(function)
        line = line_start(source, start)
        gap = line + len(source.data[line:start].rstrip(b" \t"))
        return Place(gap, start, indent, None, newline + indent, newline + indent, True)

    # Notes and directives speak of the line under them, so they stay next to the declaration.
    after = newline + indent
    attached = list(_adjoining(comments, start, source))
    is_header = _is_file_header(attached, source, rules)
    for comment in attached:
        is_heading = is_header or _is(comment, "preamble", rules) or _is(comment, "apart", rules)
        if is_heading and not _is(comment, "directive", rules):
            return Place(line_start(source, start), start, indent, None, newline + indent, after)
        start = comment.start_byte
        if "line_mark" in rules:
            is_blank = text_of(comment).strip() == rules["line_mark"]
            after = newline + indent + ("" if is_blank else rules["line_mark"] + newline + indent)
    place = Place(start, start, indent, after=after)
    return _as_gofmt_wants(function, place) if rules.get("gofmt") and function.body else place


def _as_gofmt_wants(function: Function, place: Place) -> Place:
    """A documented function has a blank line above it, so no longer lines up with a neighbour."""
    source, body = function.source, function.body
    above = source.data[line_start(source, place.start - len(source.newline)) : place.start]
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
        if earlier.type in rules["comments"]:
            continue
        if not is_attached(earlier, function.source):
            break
        node = earlier
    return node


def is_attached(node: Node, source: Source) -> bool:
    """Whether it is part of the declaration after it, as a decorator is."""
    opening = source.data[node.start_byte : node.start_byte + 8]
    return matches(source.language.table("docs"), "attached", decode(opening))


def _comments_above(source: Source, start: int, rules: Rules) -> Iterator[Node]:
    """The comments before an offset, nearest first, back to the previous code."""
    data, root = source.data, source.tree.root_node
    while True:
        end = start
        while end and data[end - 1] in _BLANK:
            end -= 1
        node = root.descendant_for_byte_range(end - 1, end) if end else None
        if not node or node.type not in rules["comments"]:
            return
        is_block = data.startswith(b"/*", node.start_byte)
        if not is_block and not starts_line(source, node.start_byte):
            return  # it trails the previous statement
        yield node
        start = node.start_byte


def _adjoining(comments: list[Node], start: int, source: Source) -> Iterator[Node]:
    """Those that have lines of their own, with no blank line down to the declaration."""
    for comment in comments:
        gap = source.data[_end(comment, source) : start]
        if len(gap.splitlines(keepends=True)) > 1 + (gap[-1:] in b" \t"):
            return
        if not starts_line(source, comment.start_byte):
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
    is_loose = not is_near and (block != comments[0] or _opens_file(block, source))
    is_header = _opens_file(comments[-1], source) and _is(block, "preamble", rules)
    return [] if is_loose or is_header else [block]


def _describes_a_function(comment: Node) -> bool:
    return any(tag in (comment.text or b"") for tag in (b"@param", b"@return"))


def _is_file_header(comments: list[Node], source: Source, rules: Rules) -> bool:
    """Whether these comments, nearest first, open the file with something like a licence."""
    if "line_mark" in rules or not comments or not _opens_file(comments[-1], source):
        return False
    return any(_is(comment, "preamble", rules) for comment in comments)


def _opens_file(comment: Node, source: Source) -> bool:
    return comment.start_byte <= source.tree.root_node.start_byte


def _is(comment: Node, kind: str, rules: Rules) -> bool:
    return matches(rules, kind, text_of(comment).rstrip())


def _end(comment: Node, source: Source) -> int:
    """Some grammars count the CR of a CRLF to the comment."""
    end = comment.end_byte
    while source.data[end - 1] in b"\r\n":
        end -= 1
    return end
