"""Find the doc comment that a declaration has: inside it, or among the comments above it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import dropwhile, takewhile
from typing import Self

from tree_sitter import Node

from codegloss.languages.schema import DocRules
from codegloss.languages.tables import Pattern
from codegloss.syntax.declarations import Declaration, docstring_in
from codegloss.syntax.doc_comments.markers import is_marker
from codegloss.syntax.doc_comments.text import Comment
from codegloss.syntax.nodes import holds, line_indent, parts_of, starts_line
from codegloss.syntax.source import Source, decode, text_of

_BLANK = b" \t\r\n\f"
_NOT_BLANK = re.compile(rb"\S")
_COMMENT_MARK = re.compile(rb"[/#]")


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
    above = CommentsAbove.of(declaration)
    nodes = above.doc_comment()
    # People also put it under an annotation or a signature, and YARD reads it there.
    if not any(map(above.has_tags, nodes)) and (lower := _under_preface(declaration, above.start)):
        nodes = lower if not nodes or any(map(above.has_tags, lower)) else nodes
    if not nodes:
        return None
    start, end = nodes[-1].start_byte, _end(nodes[0], source)
    indent, text = line_indent(source, start), decode(source.data[start:end])
    return FoundComment(start, end, indent, Comment.parse(text, indent, source.language))


def preface_of(declaration: Declaration) -> str:
    """All that stands before the name: adjoining comments, decorators and type signatures."""
    source, end = declaration.source, declaration.name_node.start_byte
    if source.language.rules.docstring:
        return declaration.head
    above = CommentsAbove.of(declaration)
    return decode(
        source.data[above.adjoining[-1].start_byte if above.adjoining else above.start : end]
    )


def _under_preface(declaration: Declaration, start: int) -> list[Node]:
    """The doc comment that lies between a declaration's start and its name."""
    source, name = declaration.source, declaration.name_node
    for mark in reversed(list(_COMMENT_MARK.finditer(source.data, start, name.start_byte))):
        node = source.tree.root_node.descendant_for_byte_range(*mark.span())
        if not node or node.type not in source.language.docs.comments or not node.parent:
            continue
        is_own = (
            holds(node.parent, name) or node.parent.type in source.language.facts.modifier_lists
        )
        code = _NOT_BLANK.search(source.data, node.end_byte)
        if is_own and code and (found := CommentsAbove(source, code.start()).doc_comment()):
            return found if found[-1].start_byte > start else []
    return []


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

    def __init__(self, source: Source, start: int) -> None:
        self._source, self._rules, self.start = source, source.language.docs, start
        self.all = list(self._back_to_code())
        self.adjoining = list(self._adjoining())  # on lines of their own, with no blank one below

    @classmethod
    def of(cls, declaration: Declaration) -> Self:
        return cls(declaration.source, _first_node(declaration).start_byte)

    def doc_comment(self) -> list[Node]:
        rules = self._rules
        if rules.line_mark:
            return self._run(self.adjoining) if self.adjoining else self._run_above_blank_line()
        blocks = (n for n in self.all if fits(rules.doc, n) and not is_directive(n, rules))
        if not (block := next(blocks, None)) or fits(rules.apart, block):
            return []
        if rules.line_opening.compiled.match(text_of(block)):
            rest = dropwhile(lambda node: node != block, self.adjoining)
            return list(takewhile(lambda n: rules.line_opening.compiled.match(text_of(n)), rest))
        if self.has_tags(block):
            return [block]
        # Tools take a block for the next declaration's even across blank lines, but people do not.
        is_near = block in self.adjoining or block.end_byte + 1 >= self.start
        is_loose = not is_near and (block != self.all[0] or self.opens_file(block))
        is_header = self.opens_file(self.all[-1]) and fits(rules.preamble, block)
        return [] if is_loose or is_header else [block]

    def _run(self, comments: list[Node]) -> list[Node]:
        rules = self._rules
        own = takewhile(lambda node: not fits(rules.preamble, node), comments)
        under = dropwhile(lambda node: is_directive(node, rules), own)
        run = list(takewhile(lambda node: fits(rules.doc, node), under))
        is_aside = run and fits(rules.aside, run[-1]) and not any(map(self.has_tags, run))
        return [] if is_aside else run

    def _run_above_blank_line(self) -> list[Node]:
        if not (self._rules.spans_blank_line and self.all):
            return []
        comments = list(self._adjoining(blank_lines=1))
        run = self._run(comments)
        is_heading = any(fits(self._rules.preamble, n) or self.opens_file(n) for n in comments)
        return run if not is_heading or any(map(self.has_tags, run)) else []

    def opens_file(self, comment: Node) -> bool:
        return comment.start_byte <= self._source.tree.root_node.start_byte

    def has_tags(self, comment: Node) -> bool:
        return bool(self._rules.function_tag.search(text_of(comment)))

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

    def _adjoining(self, blank_lines: int = 0) -> Iterator[Node]:
        source, start = self._source, self.start
        for comment in self.all:
            gap = source.data[_end(comment, source) : start]
            has_blank_line = len(gap.splitlines(keepends=True)) > 1 + blank_lines + (
                gap[-1:] in b" \t"
            )
            if has_blank_line or not starts_line(source, comment.start_byte):
                return
            yield comment
            start, blank_lines = comment.start_byte, 0


def _first_node(declaration: Declaration) -> Node:
    """Of the declaration with its `export`, decorators or type signature."""
    rules, node = declaration.source.language.docs, declaration.captured("doc") or declaration.node
    while (parent := node.parent) and parent.type in rules.wrappers:
        is_later = parent.start_point.row != node.start_point.row
        if parent.type in rules.lists and (is_later or node != parts_of(parent)[0]):
            break
        node = parent
    earlier: Node | None = node
    while rules.attached and earlier and (earlier := earlier.prev_sibling):
        if earlier.type in rules.comments:
            continue
        if not is_attached(earlier, declaration.source):
            break
        node = earlier
    return node


def is_directive(comment: Node, rules: DocRules) -> bool:
    return fits(rules.directive, comment) or is_marker(text_of(comment))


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
