"""What kind of function it is. None of these reads more of the body than one search."""

import re
from collections.abc import Mapping
from pathlib import Path

from tree_sitter import Node

from codegloss.facts.nodes import matches, parts_of, rules_of
from codegloss.facts.signature import has_modifier, head_of
from codegloss.functions import Function, ancestors
from codegloss.languages import Language
from codegloss.source import text_of

_VISIBILITY = re.compile(r"(private|protected|public)(?:_class_method)?")


def is_constructor(function: Function) -> bool:
    rules = rules_of(function)
    by_node = function.node.type == "constructor_declaration"
    return by_node or matches(rules, "constructor_name", function.name)


def is_setter(function: Function) -> bool:
    rules = rules_of(function)
    return (
        has_modifier(function, "set")
        or matches(rules, "setter_name", function.name)
        or matches(rules, "setter_head", head_of(function))
    )


def yields_to_block(function: Function) -> bool:
    """Whether a `yield` in it would call the caller's block, and not make it a generator."""
    return bool(rules_of(function).get("yields_to_block"))


def is_private(function: Function) -> bool:
    """Whether the name, the owner's name, a modifier or Ruby's `private` hides it."""
    rules = rules_of(function)
    if matches(rules, "private_name", function.name):
        return True
    if rules.get("private_sections"):
        return _is_private_in_ruby(function)
    if rules.get("private_modifier") and has_modifier(function, "private"):
        return True
    return matches(rules, "private_name", function.owner)


def is_nested(function: Function) -> bool:
    """Whether it is local to another function or to an expression such as an argument."""
    rules = rules_of(function)
    return any(
        node.type in rules["local"] and not _wraps_module(node) for node in ancestors(function.node)
    )


def is_test(function: Function) -> bool:
    path, language = function.source.path, function.source.language
    return (path is not None and is_test_file(path, language)) or has_test_mark(function)


def is_test_file(path: Path, language: Language) -> bool:
    return matches(language.table("facts"), "test_file", path.name)


def has_test_mark(function: Function) -> bool:
    return matches(rules_of(function), "test_head", head_of(function))


def is_override(function: Function) -> bool:
    """Whether it says so, calls what it overrides, or fills in one of the language's protocols."""
    rules = rules_of(function)
    if is_constructor(function):
        return False
    if matches(rules, "override_name", function.name):
        return True
    if matches(rules, "override_head", head_of(function)):
        return True
    if "super_call" not in rules or b"super" not in (body := function.callable.text or b""):
        return False
    calls = re.findall(rules["super_call"], body.decode(errors="replace"))
    return any(name in ("", function.name) for name in calls)


def _wraps_module(node: Node) -> bool:
    """Whether this is part of a top-level `(function () { ... })()`, which holds a whole module."""
    for outer in ancestors(node):
        if outer.type == "program":
            return bool(re.match(rb"[(!]\s*(?:function\b|\()", node.text or b""))
        if outer.type == "statement_block":
            return False
        node = outer
    return False


def _is_private_in_ruby(function: Function) -> bool:
    node = function.node
    if not (parent := node.parent):
        return False
    if parent.type == "argument_list" and parent.parent:
        return text_of(parent.parent.child_by_field_name("method")).startswith("private")
    key = ("private", parent.id)
    if key not in function.source.memo:
        function.source.memo[key] = _private_in_body(parent)
    hidden: Mapping[str | int, bool] = function.source.memo[key]
    return hidden.get(function.name, hidden.get(node.id, False))


def _private_in_body(body: Node) -> dict[str | int, bool]:
    """Which definitions follow a bare `private`, by node, and which are named by one, by name."""
    hidden: dict[str | int, bool] = {}
    hiding = False
    for node in parts_of(body):
        if node.type == "method":
            hidden[node.id] = hiding
        elif word := _VISIBILITY.fullmatch(text_of(node.child_by_field_name("method") or node)):
            names = parts_of(node.child_by_field_name("arguments"))
            hidden.update({text_of(name).strip(":\"'"): word[1] == "private" for name in names})
            hiding = hiding if names else word[1] == "private"
    return hidden
