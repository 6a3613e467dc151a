"""Scopes and definitions: what a language's `scopes.scm` finds in a file."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from tree_sitter import Node

from codegloss.source import encode, text_of

if TYPE_CHECKING:
    from codegloss.rename.analysis.outline import Outline

Captures = dict[str, Node]
Flags = dict[str, str | None]
METHOD = "()"  # ends the key of a method where methods and variables cannot collide


def spelled(node: Node | None) -> str:
    """The name in an identifier, a symbol or a plain string."""
    return text_of(node).strip(":'\"`")


def operands(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if not child.is_extra] if node else []


def one_each(declarations: Node | None) -> list[Node]:
    """The declarations in a list, where one such as `a, b int` stands twice."""
    return [n for n in operands(declarations) for _ in n.children_by_field_name("name") or [n]]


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


def holds(outer: Node, inner: Node) -> bool:
    return outer.start_byte <= inner.start_byte and inner.end_byte <= outer.end_byte
