"""What kind of function it is. None of these reads more of the body than one search."""

import re
from collections.abc import Mapping

from tree_sitter import Node

from codegloss.languages.schema import FactRules
from codegloss.syntax.declarations import Function
from codegloss.syntax.facts.signature import has_modifier
from codegloss.syntax.nodes import ancestors, arguments_of, callee_of, parts_of
from codegloss.syntax.source import Source, decode, per_source, text_of


def is_constructor(function: Function) -> bool:
    rules = function.source.language.facts
    by_node = function.node.type in rules.constructors
    return by_node or bool(rules.constructor_name.matches(function.name))


def is_setter(function: Function) -> bool:
    rules = function.source.language.facts
    return bool(
        has_modifier(function, "setter")
        or rules.setter_name.matches(function.name)
        or rules.setter_head.matches(function.head)
    )


def is_private(function: Function) -> bool:
    """Whether the name, the owner's name, a modifier or a call such as `private` hides it."""
    rules = function.source.language.facts
    if rules.private_name.matches(function.name):
        return True
    if rules.visibility:
        return _is_hidden_by_call(function, rules)
    return has_modifier(function, "private") or bool(rules.private_name.matches(function.owner))


def is_nested(function: Function) -> bool:
    """Whether it is local to another function or to an expression such as an argument."""
    rules = function.source.language.facts
    return any(
        node.type in rules.local and not _wraps_module(node, rules)
        for node in ancestors(function.node)
    )


def is_test(function: Function) -> bool:
    path, rules = function.source.path, function.source.language.facts
    return bool(path and rules.test_file.matches(path.name)) or has_test_mark(function)


def has_test_mark(function: Function) -> bool:
    return bool(function.source.language.facts.test_head.matches(function.head))


def is_override(function: Function) -> bool:
    """Whether it says so, calls what it overrides, or fills in one of the language's protocols."""
    rules = function.source.language.facts
    if is_constructor(function):
        return False
    if rules.override_name.matches(function.name):
        return True
    if rules.override_head.matches(function.head):
        return True
    if not rules.super_call or b"super" not in (body := function.definition.text or b""):
        return False
    calls = rules.super_call.compiled.findall(body.decode(errors="replace"))
    return any(name in ("", function.name) for name in calls)


def _wraps_module(node: Node, rules: FactRules) -> bool:
    """Whether this is part of a top-level `(function () { ... })()`, which holds a whole module."""
    if not rules.module_wrapper:
        return False
    *around, _root = node, *ancestors(node)
    is_outermost = not any(outer.type in rules.blocks for outer in around)
    return is_outermost and bool(
        re.match(rules.module_wrapper.text.encode(), around[-1].text or b"")
    )


def _is_hidden_by_call(function: Function, rules: FactRules) -> bool:
    node = function.node
    if not (parent := node.parent):
        return False
    if parent.type in rules.argument_lists and parent.parent:
        return _visibility_set_by(parent.parent, rules) == "private"
    key = ("private", parent.id)
    if key not in function.source.memo:
        function.source.memo[key] = _private_in_body(parent, rules)
    hidden: Mapping[str | int, bool] = function.source.memo[key]
    return hidden.get(function.name, hidden.get(node.id, False))


def _private_in_body(body: Node, rules: FactRules) -> dict[str | int, bool]:
    """Which definitions follow a bare `private`, by node, and which are named by one, by name."""
    hidden: dict[str | int, bool] = {}
    hiding = False
    for node in parts_of(body):
        if node.type in rules.sectioned:
            hidden[node.id] = hiding
        elif word := _visibility_set_by(node, rules):
            names = arguments_of(node)
            hidden.update({text_of(name).strip(":\"'"): word == "private" for name in names})
            hiding = hiding if names else word == "private"
    return hidden


def _visibility_set_by(node: Node, rules: FactRules) -> str:
    is_call = not node.child_count or node.child_by_field_name("arguments")
    found = rules.visibility.matches(callee_of(node)) if is_call else None
    return found[1] if found else ""


def is_hidden_from_docs(function: Function) -> bool:
    """Whether a note on its own or its owner's first line, or a region, hides it."""
    source, rules = function.source, function.source.language.docs
    if not rules.hidden_by_note:
        return False
    owners = (node for node in ancestors(function.node) if node.child_by_field_name("name"))
    ends = [
        function.parameters_node or function.name_node,
        *(n.child_by_field_name("name") for n in owners),
    ]
    for distance, end in enumerate(filter(None, ends)):
        rest = decode(b"".join(source.data[end.end_byte : end.end_byte + 300].splitlines()[:1]))
        if (note := rules.hidden_by_note.search(rest)) and (
            distance < 2 or "all" in rest[note.end() :]
        ):
            return True
    before = [hides for at, hides in _region_notes(source) if at < function.node.start_byte]
    return any(before[-1:])


@per_source
def _region_notes(source: Source) -> list[tuple[int, bool]]:
    notes = re.finditer(source.language.docs.hidden_regions.text.encode(), source.data)
    return [(note.start(), bool(note[1])) for note in notes]
