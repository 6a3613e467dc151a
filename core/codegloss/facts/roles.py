"""What kind of function it is. None of these reads more of the body than one search."""

import re
from collections.abc import Mapping
from pathlib import Path

from tree_sitter import Node

from codegloss.facts.nodes import Rules, arguments_of, callee_of, fact_rules, matches, parts_of
from codegloss.facts.signature import has_modifier, head_of
from codegloss.functions import Function, ancestors
from codegloss.languages import Language
from codegloss.source import text_of


def is_constructor(function: Function) -> bool:
    rules = fact_rules(function)
    by_node = function.node.type in rules["constructors"]
    return by_node or matches(rules, "constructor_name", function.name)


def is_setter(function: Function) -> bool:
    rules = fact_rules(function)
    return (
        has_modifier(function, "setter")
        or matches(rules, "setter_name", function.name)
        or matches(rules, "setter_head", head_of(function))
    )


def yields_to_block(function: Function) -> bool:
    """Whether a `yield` in it would call the caller's block, and not make it a generator."""
    return bool(fact_rules(function)["yields_to_block"])


def is_private(function: Function) -> bool:
    """Whether the name, the owner's name, a modifier or a call such as `private` hides it."""
    rules = fact_rules(function)
    if matches(rules, "private_name", function.name):
        return True
    if "visibility" in rules:
        return _is_hidden_by_call(function, rules)
    return has_modifier(function, "private") or matches(rules, "private_name", function.owner)


def is_nested(function: Function) -> bool:
    """Whether it is local to another function or to an expression such as an argument."""
    rules = fact_rules(function)
    return any(
        node.type in rules["local"] and not _wraps_module(node, rules)
        for node in ancestors(function.node)
    )


def is_test(function: Function) -> bool:
    path, language = function.source.path, function.source.language
    return (path is not None and is_test_file(path, language)) or has_test_mark(function)


def is_test_file(path: Path, language: Language) -> bool:
    return matches(language.table("facts"), "test_file", path.name)


def has_test_mark(function: Function) -> bool:
    return matches(fact_rules(function), "test_head", head_of(function))


def is_override(function: Function) -> bool:
    """Whether it says so, calls what it overrides, or fills in one of the language's protocols."""
    rules = fact_rules(function)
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


def _wraps_module(node: Node, rules: Rules) -> bool:
    """Whether this is part of a top-level `(function () { ... })()`, which holds a whole module."""
    if "module_wrapper" not in rules:
        return False
    *around, _root = node, *ancestors(node)
    is_outermost = not any(outer.type in rules["blocks"] for outer in around)
    return is_outermost and bool(re.match(rules["module_wrapper"].encode(), around[-1].text or b""))


def _is_hidden_by_call(function: Function, rules: Rules) -> bool:
    node = function.node
    if not (parent := node.parent):
        return False
    if parent.type in rules["argument_lists"] and parent.parent:
        return _visibility_set_by(parent.parent, rules) == "private"
    key = ("private", parent.id)
    if key not in function.source.memo:
        function.source.memo[key] = _private_in_body(parent, rules)
    hidden: Mapping[str | int, bool] = function.source.memo[key]
    return hidden.get(function.name, hidden.get(node.id, False))


def _private_in_body(body: Node, rules: Rules) -> dict[str | int, bool]:
    """Which definitions follow a bare `private`, by node, and which are named by one, by name."""
    hidden: dict[str | int, bool] = {}
    hiding = False
    for node in parts_of(body):
        if node.type in rules["sectioned"]:
            hidden[node.id] = hiding
        elif word := _visibility_set_by(node, rules):
            names = arguments_of(node)
            hidden.update({text_of(name).strip(":\"'"): word == "private" for name in names})
            hiding = hiding if names else word == "private"
    return hidden


def _visibility_set_by(node: Node, rules: Rules) -> str:
    is_call = not node.child_count or node.child_by_field_name("arguments")
    found = re.fullmatch(rules["visibility"], callee_of(node)) if is_call else None
    return found[1] if found else ""
