"""Find the declarations of a source. Training and serving agree on what a function is."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from tree_sitter import Node, QueryCursor

from codegloss.errors import SourceError
from codegloss.languages import Language
from codegloss.syntax.nodes import ancestors
from codegloss.syntax.source import Source, decode, per_source, text_of

MAX_FUNCTIONS = 50_000
Captures = dict[str, list[Node]]


class DeclarationKind(StrEnum):
    """Each is also the name of the capture that finds it."""

    FUNCTION = "function"
    TYPE = "type"
    MODULE = "module"
    CONSTANT = "constant"
    FIELD = "field"


@dataclass(frozen=True)
class Declaration:
    """Anything that can carry a doc comment."""

    source: Source = field(repr=False)
    kind: DeclarationKind = field(repr=False)
    node: Node  # the whole definition, with a Python definition's decorators
    name_node: Node = field(repr=False)  # for a file's own module, the whole file
    captures: Captures = field(repr=False, compare=False)

    @cached_property
    def name(self) -> str:
        if self.name_node == self.node:
            return self.source.path.stem if self.source.path else ""
        return text_of(self.name_node)

    @property
    def line(self) -> int:
        """The 1-based line of the name."""
        return self.name_node.start_point.row + 1

    @property
    def head(self) -> str:
        """The source before the name: decorators, annotations and modifiers."""
        return decode(self.source.data[self.node.start_byte : self.name_node.start_byte])

    @property
    def definition(self) -> Node:
        """The node that has the body and any parameters: in `f = () => 1`, the arrow."""
        return self.captured("callable") or self.captures[self.kind][0]

    @property
    def body(self) -> Node | None:
        return self.definition.child_by_field_name("body")

    @cached_property
    def owner(self) -> str:
        """The name of the class, interface or module that it is a member of; else empty."""
        return text_of(self.captured("owner")).lstrip("*")

    @cached_property
    def docstring(self) -> Node | None:
        """The statement that a model must not read, in a language that has docstrings."""
        return docstring_in(self.body, self.source.language, as_trained=True)

    def captured(self, name: str) -> Node | None:
        return self.captures[name][0] if name in self.captures else None

    def code(self, limit: int) -> bytes:
        """The first `limit` bytes of the definition, not counting its docstring."""
        start, end = self.node.byte_range
        cut, resume = self.docstring.byte_range if self.docstring else (end, end)
        head = self.source.data[start : min(cut, start + limit)]
        return head + self.source.data[resume : min(end, resume + limit - len(head))]


@dataclass(frozen=True)
class Function(Declaration):
    """A named function, method or signature."""

    listed: bool = field(repr=False)  # whether the model sees it as another function's neighbour
    incidental: bool = field(repr=False)  # a value of a function type: only its comment is checked

    @property
    def parameters_node(self) -> Node | None:
        return self.captured("parameters") or self.definition.child_by_field_name("parameters")


def docstring_in(body: Node | None, language: Language, as_trained: bool = False) -> Node | None:
    """The statement that is the docstring of a body or a file."""
    rules = language.rules.docstring
    if not rules or not (first := _first_part(body)):
        return None
    if first.type != rules.statement or first.child_count != 1:
        return None
    value: Node | None = first.child(0)
    while value and value.type == rules.parentheses:
        value = _first_part(value)
    if not value or value.type not in rules.literals:
        return None
    opening = rules.trained_opening if as_trained else rules.opening
    return first if opening.compiled.match(text_of(first)) else None


def _first_part(node: Node | None) -> Node | None:
    part = node.named_child(0) if node and node.named_child_count else None
    while part and part.is_extra:
        part = part.next_named_sibling
    return part


@per_source
def find_functions(source: Source) -> tuple[Function, ...]:
    """Every function, in the order in which they start."""
    found = functions_between(source, 0, len(source.data))
    if len(found) > MAX_FUNCTIONS:
        where = source.path or "the text"
        raise SourceError(f"{where}: more functions than the limit of {MAX_FUNCTIONS:,}")
    return tuple(found)


@per_source
def named_functions(source: Source) -> tuple[Function, ...]:
    """Those that are functions in their own right, whose names say what a file's names are like."""
    return tuple(function for function in find_functions(source) if not function.incidental)


def functions_named(source: Source, name: str) -> Sequence[Function]:
    return _by_name(source).get(name, ())


@per_source
def _by_name(source: Source) -> dict[str, list[Function]]:
    found = defaultdict(list)
    for function in find_functions(source):
        found[function.name].append(function)
    return dict(found)


def find_declarations(source: Source) -> list[Declaration]:
    """Every function, type, module, constant and field, in the order in which they start."""
    others = QueryCursor(source.language.query("declarations")).matches(source.tree.root_node)
    found: list[Declaration] = [*find_functions(source)]
    for _, captures in others:
        kind = next(kind for kind in DeclarationKind if kind in captures)
        node = captures[kind][0]
        name = captures.get("name", [node])[0]
        found.append(Declaration(source, kind, _with_decorators(node, source), name, captures))
    return sorted(found, key=lambda each: (each.node.start_byte, -each.node.end_byte))


def functions_between(source: Source, start: int, end: int) -> list[Function]:
    """The functions that overlap or touch a byte range, without visiting the rest of the tree."""
    query = source.language.query("functions")
    cursor = QueryCursor(query)
    cursor.set_byte_range(max(start - 1, 0), end + 1)
    found, owners = [], []
    for pattern, captures in cursor.matches(source.tree.root_node):
        if "members" in captures:
            owners.append(captures)
            continue
        node, name = _with_decorators(captures["function"][0], source), captures["name"][0]
        if node.start_byte <= end and start <= node.end_byte and not name.is_missing:
            flags = query.pattern_settings(pattern)
            traits = "unlisted" not in flags, "incidental" in flags
            found.append(Function(source, DeclarationKind.FUNCTION, node, name, captures, *traits))
    found.sort(key=lambda function: function.node.start_byte)
    starts = [function.node.start_byte for function in found]
    for owner in sorted(owners, key=lambda owner: owner["members"][0].start_byte):  # inner last
        first, last = (bisect_left(starts, at) for at in owner["members"][0].byte_range)
        for function in found[first:last]:
            function.captures.update(owner)
    return found


def _with_decorators(node: Node, source: Source) -> Node:
    decorated = source.language.rules.decorated
    return parent if decorated and (parent := node.parent) and parent.type in decorated else node


def function_at(source: Source, offset: int) -> Function | None:
    """The innermost function around a byte offset."""
    root = source.tree.root_node
    start = end = offset
    # A decorator lies outside the node that the query matches.
    if leaf := root.descendant_for_byte_range(offset, offset):
        decorated = source.language.rules.decorated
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
