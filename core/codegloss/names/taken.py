"""Whether a name already means something where a function lives.

Only the places where the name occurs are looked at, so the cost does not grow with the tree.
"""

import re
from collections.abc import Hashable, Sequence
from itertools import chain

from tree_sitter import Node

from codegloss.syntax.declarations import Function, function_at
from codegloss.syntax.nodes import ancestors, field_of, occurrences
from codegloss.syntax.source import Source, encode, text_of
from codegloss.workspace.nearby import NearbyFile


class TakenNames:
    """The names that a function shares a namespace with."""

    def __init__(self, function: Function, nearby: Sequence[NearbyFile] = ()) -> None:
        self._function = function
        self._rules = function.source.language.names
        self._package = nearby if self._rules.package_wide else ()
        self._own = self._namespace(function.name_node, function.source)
        scope = self._enclosing(function.name_node.parent, self._rules.scopes)
        in_class = scope is None or scope.type in self._rules.classes
        self._is_free = not in_class and self._own == _key(scope)

    def is_taken(self, name: str) -> bool:
        function = self._function
        if name in function.source.language.keywords:
            return True
        if name == function.name:
            return False
        others = (file.parse() for file in self._package if self._may_declare(file, name))
        sources = chain([function.source], filter(None, others))
        return any(
            self._clashes(node, source) for source in sources for node in occurrences(source, name)
        )

    def _may_declare(self, file: NearbyFile, name: str) -> bool:
        if name not in file.vocabulary.identifiers:
            return False
        return bool(re.search(encode(rf"(?m)^{self._rules.package_wide}{name}\b"), file.data))

    def _clashes(self, node: Node, source: Source) -> bool:
        place, function = _place(node), self._function
        if place in self._rules.calls and not self._object_of(node):
            # The function would capture its own call of something else.
            inside = (
                source is function.source
                and function.node.start_byte <= node.start_byte < function.node.end_byte
            )
            return inside and (self._is_free or self._rules.implicit_self)
        declares = place in self._rules.declarations or self._is_declared_by_call(node)
        return (declares or place in self._rules.members) and self._namespace(
            node, source
        ) == self._own

    def _namespace(self, name: Node, source: Source) -> Hashable:
        """Equal for a class's members, a type's, an object's, or a scope's variables."""
        declaration = name.parent
        assert declaration
        if owner := self._object_of(name):
            if owner in source.language.own_words:
                scope = self._enclosing(declaration, self._rules.classes)
                return _key(scope)
            return owner
        if declaration.type in self._rules.detached_methods:
            method = function_at(source, name.start_byte)
            return "type " + (method.owner.partition("[")[0] if method else "")
        scope = self._enclosing(declaration, self._rules.scopes)
        if scope and scope.type in self._rules.named_scopes:
            return "type " + text_of(scope.child_by_field_name("name"))
        return (
            (_key(scope), "class") if declaration.type in self._rules.class_methods else _key(scope)
        )

    def _object_of(self, name: Node) -> str:
        field = self._rules.members.get(_place(name))
        return text_of(name.parent.child_by_field_name(field)) if field and name.parent else ""

    def _enclosing(self, node: Node | None, kinds: Sequence[str]) -> Node | None:
        return node and next((n for n in ancestors(node) if n.type in kinds), None)

    def _is_declared_by_call(self, node: Node) -> bool:
        call = node.parent and node.parent.parent
        if not call or node.type not in self._rules.declaring_arguments:
            return False
        called = text_of(field_of(call, self._function.source.language.facts.called_fields))
        return bool(self._rules.declaring_call.matches(called))


def _key(scope: Node | None) -> int | None:
    """The same for the top levels of all files."""
    return scope.id if scope and scope.parent else None


def _place(node: Node) -> str:
    parent = node.parent
    assert parent
    cursor = parent.walk()
    cursor.goto_first_child_for_byte(node.start_byte)
    while cursor.node != node and cursor.goto_next_sibling():
        pass
    return f"{parent.type}:{cursor.field_name or ''}"
