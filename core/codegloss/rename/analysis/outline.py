"""One file's scopes and definitions, as its `scopes.scm` finds them.

The three classes refer to one another, so they share this file. docs/languages.md lists
the captures.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import chain, islice
from pathlib import Path

from tree_sitter import Node, QueryCursor

from codegloss.languages import Language
from codegloss.rename.analysis.patterns import word_pattern
from codegloss.syntax.nodes import ancestors, holds, parts_of
from codegloss.syntax.source import Source, encode, text_of

_KINDS = ("block", "function", "object", "class", "interface")  # of one node, the later wins
_MARKS = (
    *("self", "exports", "exported", "label", "spelt", "taken", "pinned"),
    *("shorthand", "longhand", "modern"),
)
_STRING = re.compile(r"""(["'`])([^"'`$]+)\1""")


Captures = dict[str, Node]
Flags = dict[str, str | None]
METHOD = "()"  # ends the key of a method where methods and variables cannot collide


def spelled(node: Node | None) -> str:
    """The name in an identifier, a symbol or a plain string."""
    return text_of(node).strip(":'\"`")


def one_each(declarations: Node | None) -> list[Node]:
    """The declarations in a list, where one such as `a, b int` stands twice."""
    return [n for n in parts_of(declarations) for _ in n.children_by_field_name("name") or [n]]


@dataclass(eq=False)
class Scope:
    outline: "Outline" = field(repr=False)
    node: Node
    kind: str  # module, block, function, object, class or interface
    flags: Flags = field(default_factory=dict)
    parent: "Scope | None" = field(default=None, repr=False)
    returns: Node | None = None  # the declared type
    results: list[Node] = field(default_factory=list)
    bases: list[Node] = field(default_factory=list)
    outer: list[Node] = field(default_factory=list)  # parts that are evaluated before entering

    @property
    def has_members(self) -> bool:
        return self.kind in ("class", "interface", "object")

    @property
    def definition(self) -> "Definition | None":
        """What names this function or class."""
        return self.outline.definition_with_value.get(self.node.id)

    @property
    def parameters(self) -> list[Node]:
        return one_each(self.node.child_by_field_name("parameters"))

    def outward(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.parent


@dataclass(eq=False)
class Definition:
    outline: "Outline" = field(repr=False)
    node: Node
    name: str
    parts: Captures = field(default_factory=dict, repr=False)
    flags: Flags = field(default_factory=dict)

    @property
    def key(self) -> str:
        return self.name + METHOD if "method" in self.flags else self.name

    @property
    def start(self) -> int:
        """Where the name begins, inside any quotes."""
        return self.node.start_byte + max((self.node.text or b"").find(encode(self.name)), 0)

    @property
    def defined(self) -> Scope | None:
        """The function, class or object written here."""
        value = self.parts.get("value")
        return self.outline.scope_of.get(value.id) if value else None

    @property
    def is_function(self) -> bool:
        return self.defined is not None and self.defined.kind == "function"

    @cached_property
    def written_in(self) -> Scope:
        scope = self.outline.scope_at(self.node)
        inside = scope is self.defined and "inner" not in self.flags
        return scope.parent if scope.parent and (inside or "outer" in self.flags) else scope

    @cached_property
    def scope(self) -> Scope:
        """Where the name lives, unless it only assigns to a variable from further out."""
        hoisted = "hoisted" in self.flags
        return next(
            scope
            for scope in self.written_in.outward()
            if "inline" not in scope.flags and not (hoisted and scope.kind == "block")
        )

    @property
    def is_lexical(self) -> bool:
        """Whether a bare name can mean it."""
        return "holder" not in self.parts and self.flags.keys().isdisjoint(("member", "export"))

    @property
    def is_exported(self) -> bool:
        """Whether other files can see it, given that it is a module's."""
        if not (self.is_lexical and self.outline.rules.explicit_exports):
            return "private" not in self.flags
        return any(holds(node, self.node) for node in self.outline.marked["exported"].values())

    def accepts(self, count: int | None) -> bool:
        """Whether a call with so many arguments can mean it."""
        if count is None or not self.defined:
            return True
        declared = [node for node in self.defined.parameters if text_of(node)[0] != "&"]
        rest = [node for node in declared if "..." in text_of(node) or text_of(node)[0] == "*"]
        optional = [n for n in declared if n.type in self.outline.rules.optional_parameters]
        enough = count >= len(declared) - len({*rest, *optional})
        return enough and (bool(rest) or count <= len(declared))


class Outline:
    def __init__(self, source: Source, path: Path) -> None:
        self.source, self.path, self.rules = source, path, source.language.rename
        self.top = Scope(self, source.tree.root_node, "module")
        self.scope_of: dict[int, Scope] = {}  # here and below, a number is a node's id
        self.marked: dict[str, dict[int, Node]] = {mark: {} for mark in _MARKS}
        self.module_paths: dict[int, str | None] = {}  # None where the path is computed
        self.definitions: dict[str, list[Definition]] = defaultdict(list)  # by key
        self.definition_with_value: dict[int, Definition] = {}
        self.stars: list[Node] = []  # what is imported wholesale
        self.mixed_in: list[tuple[Node, Node]] = []  # heir and base, joined outside the heir
        self.package = ""
        self._variables: dict[str, dict[Scope, list[Definition]]] = {}
        self._read()

    def matches(self, query_name: str) -> Iterator[tuple[Captures, Flags]]:
        query = self.source.language.query(query_name)
        flags = _flags(self.source.language, query_name)
        for pattern, captures in QueryCursor(query).matches(self.top.node):
            found = {name: nodes[0] for name, nodes in captures.items() if not nodes[0].is_extra}
            if len(found) == len(captures):  # a wildcard also matches a comment
                yield found, flags[pattern]

    def occurrences(self, word: str) -> Iterator[tuple[int, Node]]:
        """Where a whole word stands, each with the smallest node around it."""
        for found in word_pattern(word).finditer(self.source.data):
            if node := self.top.node.descendant_for_byte_range(*found.span()):
                yield found.start(), node

    def scope_at(self, node: Node, within: bool = True) -> Scope:
        """The innermost scope around a node; unless `within`, not one that is the node itself."""
        start, end = node.byte_range
        for scope in self._scopes[bisect_right(self._starts, start) - 1].outward():
            if scope.node.end_byte >= end and (within or scope.node.byte_range != (start, end)):
                return scope
        return self.top

    def scopes_around(self, node: Node) -> Iterator[Scope]:
        """The scopes that a name at `node` can see, innermost first."""
        for scope in self.scope_at(node).outward():
            if not any(holds(part, node) for part in scope.outer):
                yield scope

    def variables(self, key: str) -> Mapping[Scope, list[Definition]]:
        """The lexical definitions of a name, by the scope whose variable they set."""
        if key not in self._variables:
            found = self._variables[key] = {}
            lexical = [each for each in self.definitions.get(key, ()) if each.is_lexical]
            lifted = {each.scope: each.flags["lifts"] for each in lexical if "lifts" in each.flags}
            for each in sorted(lexical, key=lambda d: "assigns" in d.flags or d.scope in lifted):
                found.setdefault(self._home(each, found, lifted), []).append(each)
        return self._variables[key]

    def _home(
        self, each: Definition, known: Mapping[Scope, object], lifted: Mapping[Scope, str | None]
    ) -> Scope:
        if each.scope not in lifted and "assigns" not in each.flags:
            return each.scope
        for scope in () if lifted.get(each.scope) == "top" else each.scope.outward():
            if scope in known and scope not in lifted and not scope.has_members:
                return scope
            if "sealed" in each.flags and scope.kind != "block":
                return each.scope
        return self.top

    @cached_property
    def all_definitions(self) -> list[Definition]:
        return [each for found in self.definitions.values() for each in found]

    @cached_property
    def taking(self) -> Mapping[int, list[Definition]]:
        """The imports and destructurings, by the node of their source and of what they take."""
        found = defaultdict(list)
        for each in self.all_definitions:
            for part in each.parts.keys() & {"source", "imported"}:
                found[each.parts[part].id].append(each)
        return dict(found)

    def shape(self, node: Node | None) -> tuple[str, list[Node | None]]:
        """What kind of expression a node is, and its parts, by the `expressions` table."""
        if not node or not (entry := self.rules.expressions.get(node.type)):
            return "", []
        parts: list[Node | None] = []
        for part in entry[1:]:
            if isinstance(part, int):
                children = parts_of(node)
                parts.append(children[part] if -len(children) <= part < len(children) else None)
            else:
                parts += parts_of(node) if part == "*" else [node.child_by_field_name(part)]
        return str(entry[0]), parts

    def around(self, node: Node, kinds: str, position: int | None = None) -> Node | None:
        """A node's parent, if that is of one of some kinds and has the node as a (given) part."""
        kind, parts = self.shape(parent := node.parent)
        parts = parts if position is None else parts[position : position + 1]
        return parent if kind in kinds.split() and node in parts else None

    def access_named_by(self, node: Node) -> Node | None:
        return self.around(node, "member send reference", 1)

    def is_called(self, node: Node) -> bool:
        if access := self.around(node, "member", 0):
            return spelled(self.shape(access)[1][1]) in ("bind", "call", "apply")
        return self.around(node, "call", 0) is not None

    def module_around(self, node: Node) -> Node | None:
        """The import path that a node is part of."""
        nearest = islice(chain([node], ancestors(node)), 4)
        return next((each for each in nearest if each.id in self.module_paths), None)

    def shorthand_around(self, node: Node) -> Node | None:
        marked = self.marked["shorthand"]
        return marked.get(node.id) or (marked.get(node.parent.id) if node.parent else None)

    def _read(self) -> None:
        merged: dict[Hashable, Definition] = {}
        attached: list[tuple[str, Node, Node | None]] = []  # to a scope, once all are known
        for captures, flags in self.matches("scopes"):
            for name, node in captures.items():
                if name == "define":
                    self._define(node, captures, flags, merged)
                elif name.startswith("scope."):
                    scope = self.scope_of.setdefault(node.id, Scope(self, node, "block"))
                    scope.kind = max(name.removeprefix("scope."), scope.kind, key=_KINDS.index)
                    scope.flags.update(flags)
                    scope.returns = captures.get("returns", scope.returns)
                elif name in self.marked:
                    self.marked[name][node.id] = node
                elif name == "module":
                    self.module_paths[node.id] = _module_path(captures)
                elif name == "base" and "heir" in captures:
                    self.mixed_in.append((captures["heir"], node))
                elif name in ("base", "result", "outer"):
                    attached.append((name, node, captures.get("scope.class")))
                elif name == "star":
                    self.stars.append(node)
                elif name == "package":
                    self.package = text_of(node)
        self._nest_scopes()
        for name, node, heir in attached:
            scope = self.scope_of[heir.id] if heir else self.scope_at(node, within=False)
            if name == "outer":
                scope.outer.append(node)
            elif name == "base":
                next((s for s in scope.outward() if s.has_members), self.top).bases.append(node)
            elif function := next((s for s in scope.outward() if s.kind == "function"), None):
                function.results.append(node)
        for each in merged.values():
            self.definitions[each.key].append(each)
            value = None if "inner" in each.flags else each.parts.get("value")
            if value and (each.is_lexical or value.id not in self.definition_with_value):
                self.definition_with_value[value.id] = each

    def _nest_scopes(self) -> None:
        nested = sorted(self.scope_of.values(), key=lambda s: (s.node.start_byte, -s.node.end_byte))
        self._scopes = [self.top, *nested]
        self._starts = [-1, *(scope.node.start_byte for scope in nested)]
        around = [self.top]
        for scope in nested:
            while len(around) > 1 and around[-1].node.end_byte < scope.node.end_byte:
                around.pop()
            scope.parent = around[-1]
            around.append(scope)

    def _define(
        self, node: Node, captures: Captures, flags: Flags, merged: dict[Hashable, Definition]
    ) -> None:
        """Several patterns may each add parts and flags to one definition."""
        if node.type in self.rules.patterns:  # a name inside holds only some part of the value
            captures = {name: part for name, part in captures.items() if name == "after"}
        pending = [node]
        for node in pending:
            if inner := self.rules.patterns.get(node.type):
                pending += parts_of(node) if inner == "*" else node.children_by_field_name(inner)
            elif node.type in self.rules.definable or "named" in flags:
                name = flags.get("named") or (flags.get("prefix") or "") + spelled(node)
                identity = (node.id, name, "method" in flags, "apart" in flags)
                if identity not in merged:
                    merged[identity] = Definition(self, node, name)
                merged[identity].parts.update(captures)
                merged[identity].flags.update(flags)


@cache
def _flags(language: Language, query_name: str) -> list[Flags]:
    query = language.query(query_name)
    return [query.pattern_settings(index) for index in range(query.pattern_count)]


def _module_path(captures: Captures) -> str | None:
    if "path" not in captures:
        return spelled(captures["module"])
    literal = _STRING.fullmatch(text_of(captures["path"]))
    return literal[2] if literal else None
