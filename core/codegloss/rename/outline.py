"""A file's scopes and definitions, as its language's `scopes.scm` captures them.

docs/rename.md lists the captures and flags.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Any

from tree_sitter import Node, QueryCursor

from codegloss.functions import ancestors
from codegloss.source import Source, encode, text_of

Captures = dict[str, Node]
Flags = Mapping[str, str | None]
METHOD = "()"  # ends the key of a method where methods and variables cannot collide
_KINDS = ("block", "function", "object", "class", "interface")  # of one node, the later wins
_MARKS = ("outer", "label", "self", "exports", "exported", "taken", "shorthand", "pinned", "spelt")


def spelled(node: Node | None) -> str:
    """The name in an identifier, a symbol or a plain string."""
    return text_of(node).strip(":'\"`")


def operands(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if not child.is_extra] if node else []


@dataclass(eq=False)
class Scope:
    outline: "Outline" = field(repr=False)
    node: Node
    kind: str
    flags: dict[str, str | None] = field(default_factory=dict)
    parent: "Scope | None" = field(default=None, repr=False)
    returns: Node | None = None  # the declared type
    results: list[Node] = field(default_factory=list)
    bases: list[Node] = field(default_factory=list)

    @property
    def has_members(self) -> bool:
        return self.kind in ("class", "interface", "object")

    @property
    def definition(self) -> "Definition | None":
        """What names this function or class."""
        return self.outline.definition_with_value.get(self.node.id)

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
    flags: dict[str, str | None] = field(default_factory=dict)

    @property
    def key(self) -> str:
        return self.name + METHOD if "method" in self.flags else self.name

    @property
    def start(self) -> int:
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
        if "export" in self.flags or not self.outline.rules.get("explicit_exports"):
            return True
        return any(
            node.start_byte <= self.start < node.end_byte
            and self.outline.scope_at(node, within=False) is self.scope
            for node in self.outline.marked["exported"].values()
        )


class Outline:
    def __init__(self, source: Source, path: Path) -> None:
        self.source, self.path = source, path
        self.rules: Mapping[str, Any] = source.language.table("rename")
        self.top = Scope(self, source.tree.root_node, "module")
        self.scope_of: dict[int, Scope] = {}
        self.marked: dict[str, dict[int, Node]] = {mark: {} for mark in _MARKS}
        self.module_paths: dict[int, str | None] = {}  # None where it is computed
        self.definitions: dict[str, list[Definition]] = defaultdict(list)
        self.definition_with_value: dict[int, Definition] = {}
        self.stars: list[Node] = []  # what is imported wholesale
        self.mixed_in: list[tuple[Node, Node]] = []  # heir and base, joined outside the heir
        self.package = ""
        self._variables: dict[str, dict[Scope, list[Definition]]] = {}
        self._read()

    def matches(self, query_name: str) -> Iterator[tuple[Captures, Flags]]:
        query = self.source.language.query(query_name)
        settings = [query.pattern_settings(index) for index in range(query.pattern_count)]
        for pattern, captures in QueryCursor(query).matches(self.top.node):
            yield {name: nodes[0] for name, nodes in captures.items()}, settings[pattern]

    def scope_at(self, node: Node, within: bool = True) -> Scope:
        """The innermost scope around a node; unless `within`, not one that is the node itself."""
        start, end = node.start_byte, node.end_byte
        for scope in self._scopes[bisect_right(self._starts, start) - 1].outward():
            if scope.node.end_byte >= end and (within or scope.node.byte_range != (start, end)):
                return scope
        return self.top

    def scopes_around(self, node: Node) -> Iterator[Scope]:
        """The scopes that a name at `node` can see, innermost first."""
        for scope in self.scope_at(node).outward():
            spans = self._outer.get(scope, ())
            if not any(start <= node.start_byte < end for start, end in spans):
                yield scope

    def variables(self, key: str) -> Mapping[Scope, list[Definition]]:
        """The lexical definitions of a name, by the scope whose variable they set."""
        if key not in self._variables:
            found: dict[Scope, list[Definition]] = {}
            lexical = [d for d in self.definitions.get(key, ()) if d.is_lexical]
            lifted = {d.scope: d.flags["lifts"] for d in lexical if "lifts" in d.flags}
            for each in sorted(lexical, key=lambda d: "assigns" in d.flags or d.scope in lifted):
                found.setdefault(self._home(each, found, lifted), []).append(each)
            self._variables[key] = found
        return self._variables[key]

    def _home(
        self, definition: Definition, known: Mapping[Scope, Any], lifted: Mapping[Scope, str | None]
    ) -> Scope:
        scope = definition.scope
        if lifted.get(scope) == "top":
            return self.top
        if scope not in lifted and "assigns" not in definition.flags:
            return scope
        for outer in scope.outward():
            if outer in known and outer not in lifted and not outer.has_members:
                return outer
            if "sealed" in definition.flags and outer.kind != "block":
                return scope
        return self.top

    def shape(self, node: Node) -> tuple[str, list[Node | None]]:
        """What kind of expression a node is, and its parts, by the `expressions` table."""
        kind, *fields = self.rules["expressions"].get(node.type) or ("",)
        parts: list[Node | None] = []
        for name in fields:
            if isinstance(name, int):
                children = operands(node)
                parts.append(children[name] if -len(children) <= name < len(children) else None)
            else:
                parts += operands(node) if name == "*" else [node.child_by_field_name(name)]
        return kind, parts

    def access_named_by(self, node: Node) -> Node | None:
        """The member access or method call whose name `node` is."""
        if parent := node.parent:
            kind, parts = self.shape(parent)
            if kind in ("member", "send", "reference") and parts[1] == node:
                return parent
        return None

    def is_called(self, node: Node) -> bool:
        kind, parts = self.shape(node.parent) if node.parent else ("", [])
        if kind == "member" and spelled(parts[1]) in ("bind", "call", "apply"):
            return True
        return kind == "call" and parts[0] == node

    def module_around(self, node: Node) -> Node | None:
        """The import path that a node is part of."""
        nearest = islice(chain([node], ancestors(node)), 4)
        return next((each for each in nearest if each.id in self.module_paths), None)

    @cached_property
    def taking(self) -> list[Definition]:
        """The imports and destructurings: definitions that take a member from some source."""
        return [d for found in self.definitions.values() for d in found if "source" in d.parts]

    @cached_property
    def import_names(self) -> Mapping[int, list[Definition]]:
        """By the node that spells what they take."""
        found = defaultdict(list)
        for definition in self.taking:
            if "imported" in definition.parts:
                found[definition.parts["imported"].id].append(definition)
        return dict(found)

    def occurrences(self, word: str) -> Iterator[tuple[int, Node]]:
        """Where a whole word stands, each with the smallest node around it."""
        for found in word_pattern(word).finditer(self.source.data):
            if node := self.top.node.descendant_for_byte_range(*found.span()):
                yield found.start(), node

    def _read(self) -> None:
        merged: dict[Hashable, Definition] = {}
        loose: list[tuple[str, Node, Node | None]] = []
        for captures, flags in self.matches("scopes"):
            for name, node in captures.items():
                if name.startswith("scope."):
                    self._add_scope(node, name[6:], captures, flags)
                elif name in self.marked:
                    self.marked[name][node.id] = node
                elif name == "module":
                    self.module_paths[node.id] = _module_path(captures, flags)
                elif name == "define":
                    self._define(node, captures, flags, merged)
                elif name == "base" and "heir" in captures:
                    self.mixed_in.append((captures["heir"], node))
                elif name in ("base", "result"):
                    loose.append((name, node, captures.get("scope.class")))
                elif name == "star":
                    self.stars.append(node)
                elif name == "package":
                    self.package = text_of(node)
        self._nest_scopes()
        for name, node, heir in loose:
            scope = self.scope_of[heir.id] if heir else self.scope_at(node, within=False)
            around = scope.outward()
            if name == "base":
                next((s for s in around if s.has_members), self.top).bases.append(node)
            else:
                next((s for s in around if s.kind == "function"), self.top).results.append(node)
        for definition in merged.values():
            self.definitions[definition.key].append(definition)
            value = definition.parts.get("value")
            if value and "inner" not in definition.flags:
                if definition.is_lexical or value.id not in self.definition_with_value:
                    self.definition_with_value[value.id] = definition

    def _add_scope(self, node: Node, kind: str, captures: Captures, flags: Flags) -> None:
        scope = self.scope_of.get(node.id)
        if not scope:
            scope = self.scope_of[node.id] = Scope(self, node, kind)
        scope.kind = max(kind, scope.kind, key=_KINDS.index)
        scope.flags.update(flags)
        scope.returns = captures.get("returns", scope.returns)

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
        self._outer: dict[Scope, list[tuple[int, int]]] = defaultdict(list)
        for node in self.marked["outer"].values():
            self._outer[self.scope_at(node, within=False)].append(node.byte_range)

    def _define(
        self, node: Node, captures: Captures, flags: Flags, merged: dict[Hashable, Definition]
    ) -> None:
        patterns = self.rules["patterns"]
        if node.type in patterns:
            # A name deep in a pattern holds only some part of the value.
            captures = {name: part for name, part in captures.items() if name == "after"}
        pending = [node]
        while pending:
            node = pending.pop()
            if (inner := patterns.get(node.type)) is not None:
                pending += operands(node) if inner == "*" else node.children_by_field_name(inner)
            elif node.type in self.rules["definable"] or "named" in flags:
                name = flags.get("named") or (flags.get("prefix") or "") + spelled(node)
                identity = (node.id, name, "method" in flags, "apart" in flags)
                if identity not in merged:
                    merged[identity] = Definition(self, node, name)
                merged[identity].parts.update(captures)
                merged[identity].flags.update(flags)


def _module_path(captures: Captures, flags: Flags) -> str | None:
    if "computed" not in flags:
        return spelled(captures["module"])
    literal = re.fullmatch(r"""(["'`])([^"'`$]+)\1""", text_of(captures["path"]))
    return literal[2] if literal else None


def word_pattern(word: str) -> re.Pattern[bytes]:
    # The word comes first, so that the search can skip ahead to it.
    spelling = re.escape(encode(word))
    return re.compile(spelling + rb"(?<!\w" + spelling + rb")(?!\w)")
