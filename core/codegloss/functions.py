"""Find the functions of a source. Training and serving both use this definition of a function."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from tree_sitter import Node, QueryCursor

from codegloss.errors import SourceError
from codegloss.languages import Language
from codegloss.source import Source, encode, per_source, text_of
from codegloss.vocabulary import offsets_of

MAX_FUNCTIONS = 50_000


@dataclass(frozen=True)
class Function:
    """A named function, method or signature."""

    source: Source = field(repr=False)
    node: Node  # the whole definition, with a Python function's decorators
    name_node: Node = field(repr=False)
    callable: Node = field(repr=False)  # has the parameters and body: in `f = () => 1`, the arrow
    listed: bool = field(repr=False)  # whether the model sees it as another function's neighbour

    @cached_property
    def name(self) -> str:
        return text_of(self.name_node)

    @property
    def line(self) -> int:
        """The 1-based line of the name."""
        return self.name_node.start_point.row + 1

    @property
    def body(self) -> Node | None:
        return self.callable.child_by_field_name("body")

    @cached_property
    def owner_node(self) -> Node | None:
        """The nearest named class, interface or module around the function."""
        owners = self.source.language.table()["owners"]
        return next(
            (n for n in ancestors(self.node) if n.type in owners and n.child_by_field_name("name")),
            None,
        )

    @cached_property
    def owner(self) -> str:
        """The name of `owner_node`, or a Go method's receiver type as written; else empty."""
        if receiver := self.node.child_by_field_name("receiver"):
            return text_of(receiver).split()[-1].strip("()*")
        return text_of(self.owner_node.child_by_field_name("name")) if self.owner_node else ""

    @cached_property
    def docstring(self) -> Node | None:
        """The statement that a model must not read, in a language that has docstrings."""
        return docstring_in(self.callable, self.source.language, as_trained=True)

    def code(self, limit: int) -> bytes:
        """The first `limit` bytes of the definition, not counting its docstring."""
        start, end = self.node.byte_range
        cut, resume = self.docstring.byte_range if self.docstring else (end, end)
        head = self.source.data[start : min(cut, start + limit)]
        return head + self.source.data[resume : min(end, resume + limit - len(head))]


def docstring_in(definition: Node, language: Language, as_trained: bool = False) -> Node | None:
    """The statement that is a function's or a class's docstring."""
    rules = language.table().get("docstring")
    if not rules or not (first := _first_part(definition.child_by_field_name("body"))):
        return None
    if first.type != rules["statement"] or first.child_count != 1:
        return None
    value: Node | None = first.child(0)
    while value and value.type == rules["parentheses"]:
        value = _first_part(value)
    if not value or value.type not in rules["literals"]:
        return None
    opening = rules["trained_opening" if as_trained else "opening"]
    return first if re.match(opening, text_of(first)) else None


def _first_part(node: Node | None) -> Node | None:
    part = node.named_child(0) if node and node.named_child_count else None
    while part and part.is_extra:
        part = part.next_named_sibling
    return part


def ancestors(node: Node) -> Iterator[Node]:
    """The nodes around `node`, innermost first."""
    parent = node.parent
    while parent:
        yield parent
        parent = parent.parent


def occurrences(source: Source, name: str, within: Node | None = None) -> Iterator[Node]:
    """The nodes that are just this name, or Ruby's symbol for it."""
    text, within = encode(name), within or source.tree.root_node
    for at in offsets_of(name, source.data, *within.byte_range):
        node = within.descendant_for_byte_range(at, at + len(text))
        if node and node.text in (text, b":" + text) and node.parent:
            yield node


@per_source
def find_functions(source: Source) -> tuple[Function, ...]:
    """Every function, in the order in which they start."""
    found = functions_between(source, 0, len(source.data))
    if len(found) > MAX_FUNCTIONS:
        where = source.path or "the text"
        raise SourceError(f"{where}: more functions than the limit of {MAX_FUNCTIONS:,}")
    return tuple(found)


def functions_between(source: Source, start: int, end: int) -> list[Function]:
    """The functions that overlap or touch a byte range, without visiting the rest of the tree."""
    query = source.language.query("functions")
    decorated = source.language.table()["decorated"]
    cursor = QueryCursor(query)
    cursor.set_byte_range(max(start - 1, 0), end + 1)
    found = []
    for pattern, captures in cursor.matches(source.tree.root_node):
        node, name = captures["function"][0], captures["name"][0]
        inner = captures.get("callable", [node])[0]
        if decorated and (parent := node.parent) and parent.type in decorated:
            node = parent
        if node.start_byte <= end and start <= node.end_byte and not name.is_missing:
            listed = "unlisted" not in query.pattern_settings(pattern)
            found.append(Function(source, node, name, inner, listed))
    return sorted(found, key=lambda function: function.node.start_byte)


def function_at(source: Source, offset: int) -> Function | None:
    """The innermost function around a byte offset."""
    root = source.tree.root_node
    start = end = offset
    # A decorator lies outside the node that the query matches.
    if leaf := root.descendant_for_byte_range(offset, offset):
        decorated = source.language.table()["decorated"]
        end = next((n.end_byte for n in (leaf, *ancestors(leaf)) if n.type in decorated), end)
    around = [f for f in functions_between(source, start, end) if f.node.start_byte <= offset]
    return around[-1] if around else None


def function_on_line(source: Source, line: int) -> Function | None:
    """The function named on a 1-based line, else the innermost one that spans it."""
    spanning = [
        function
        for function in find_functions(source)
        if function.node.start_point.row < line <= function.node.end_point.row + 1
    ]
    named = [function for function in spanning if function.line == line]
    return named[0] if named else spanning[-1] if spanning else None


def required_function(source: Source, line: int) -> Function:
    if function := function_on_line(source, line):
        return function
    raise SourceError(f"{source.path or 'the text'}:{line}: no function at this line")
