"""Find the doc comment that a declaration has: inside it, or among the comments above it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import dropwhile, takewhile

from tree_sitter import Node

from codegloss.languages.tables import Pattern
from codegloss.syntax.declarations import Declaration, docstring_in
from codegloss.syntax.doc_comments.text import Comment
from codegloss.syntax.nodes import line_indent, parts_of, starts_line
from codegloss.syntax.source import Source, decode, text_of

_BLANK = b" \t\r\n\f"


@dataclass(frozen=True)
class FoundComment:
    start: int
    end: int
    indent: str
    comment: Comment  # it has no lines if it is empty


def find_comment(declaration: Declaration) -> FoundComment | None:
    source = declaration.source
    if source.language.rules.docstring:
        return _docstring(declaration)
    above = CommentsAbove(declaration)
    if not (nodes := above.doc_comment()):
        return None
    start, end = nodes[-1].start_byte, _end(nodes[0], source)
    indent, text = line_indent(source, start), decode(source.data[start:end])
    return FoundComment(start, end, indent, Comment.parse(text, indent, source.language))


def _docstring(declaration: Declaration) -> FoundComment | None:
    source, language = declaration.source, declaration.source.language
    if not (string := docstring_in(declaration.captured("doc") or declaration.body, language)):
        return None
    start, end = string.byte_range
    indent, text = line_indent(source, start), decode(source.data[start:end])
    if not starts_line(source, start):
        indent += indent_unit(declaration)
    if string.children[0].type in language.rules.strings:
        return FoundComment(start, end, indent, Comment.parse(text, indent, language))
    pieces = Comment.parse('"""' + text.strip("()\"' \r\n") + '"""', indent, language)
    return FoundComment(start, end, indent, replace(pieces, editable=False))


def indent_unit(declaration: Declaration) -> str:
    """One level of indentation, as the declaration's own body has it."""
    source = declaration.source
    outer = line_indent(source, declaration.node.start_byte)
    first = next(iter(parts_of(declaration.body)), None)
    inner = line_indent(source, first.start_byte) if first else ""
    if inner.startswith(outer) and inner != outer:
        return inner[len(outer) :]
    # The least, since the first block in a file may be a nested one.
    indents: list[bytes] = re.findall(rb"[:{][\r\n]+(\t| {2,8})[\w@\"']", source.data)
    return min(indents, key=len, default=b"    ").decode()


class CommentsAbove:
    """The comments between a declaration and the code before it, the nearest first."""

    def __init__(self, declaration: Declaration) -> None:
        self._source, self._rules = declaration.source, declaration.source.language.docs
        self.start = self._first_node(declaration).start_byte
        self.all = list(self._back_to_code())
        self.adjoining = list(self._adjoining())  # on lines of their own, with no blank one below

    def doc_comment(self) -> list[Node]:
        rules = self._rules
        if rules.line_mark:
            own = takewhile(lambda node: not fits(rules.preamble, node), self.adjoining)
            under = dropwhile(lambda node: fits(rules.directive, node), own)
            run = list(takewhile(lambda node: fits(rules.doc, node), under))
            is_aside = run and fits(rules.aside, run[-1]) and not any(map(self._has_tags, run))
            return [] if is_aside else run
        blocks = (n for n in self.all if fits(rules.doc, n) and not fits(rules.directive, n))
        if not (block := next(blocks, None)) or fits(rules.apart, block):
            return []
        if self._has_tags(block):
            return [block]
        # Tools take a block for the next declaration's even across blank lines, but people do not.
        is_near = block in self.adjoining or block.end_byte + 1 >= self.start
        is_loose = not is_near and (block != self.all[0] or self.opens_file(block))
        is_header = self.opens_file(self.all[-1]) and fits(rules.preamble, block)
        return [] if is_loose or is_header else [block]

    def opens_file(self, comment: Node) -> bool:
        return comment.start_byte <= self._source.tree.root_node.start_byte

    def _has_tags(self, comment: Node) -> bool:
        return bool(self._rules.function_tag.search(text_of(comment)))

    def _first_node(self, declaration: Declaration) -> Node:
        """Of the declaration with its `export`, decorators or type signature."""
        rules, node = self._rules, declaration.captured("doc") or declaration.node
        while (parent := node.parent) and parent.type in rules.wrappers:
            is_later = parent.start_point.row != node.start_point.row
            if parent.type in rules.lists and (is_later or node != parts_of(parent)[0]):
                break
            node = parent
        earlier: Node | None = node
        while rules.attached and earlier and (earlier := earlier.prev_sibling):
            if earlier.type in rules.comments:
                continue
            if not is_attached(earlier, self._source):
                break
            node = earlier
        return node

    def _back_to_code(self) -> Iterator[Node]:
        source, rules, end = self._source, self._rules, self.start
        while True:
            while end and source.data[end - 1] in _BLANK:
                end -= 1
            node = source.tree.root_node.descendant_for_byte_range(end - 1, end) if end else None
            if node and node.type not in rules.comments and node.end_byte <= self.start:
                node = node.parent  # some grammars split a comment into its mark and its text
            if not node or node.type not in rules.comments:
                return
            is_block = rules.block and rules.block.opening.compiled.match(text_of(node))
            if not is_block and not starts_line(source, node.start_byte):
                return  # it trails the previous statement
            yield node
            end = node.start_byte

    def _adjoining(self) -> Iterator[Node]:
        source, start = self._source, self.start
        for comment in self.all:
            gap = source.data[_end(comment, source) : start]
            has_blank_line = len(gap.splitlines(keepends=True)) > 1 + (gap[-1:] in b" \t")
            if has_blank_line or not starts_line(source, comment.start_byte):
                return
            yield comment
            start = comment.start_byte


def fits(pattern: Pattern, comment: Node) -> bool:
    return bool(pattern and pattern.matches(text_of(comment).rstrip()))


def is_attached(node: Node, source: Source) -> bool:
    """Whether it is part of the declaration after it, as a decorator is."""
    opening = source.data[node.start_byte : node.start_byte + 8]
    return bool(source.language.docs.attached.matches(decode(opening)))


def _end(comment: Node, source: Source) -> int:
    """Some grammars count the CR of a CRLF to the comment."""
    end = comment.end_byte
    while source.data[end - 1] in b"\r\n":
        end -= 1
    return end
