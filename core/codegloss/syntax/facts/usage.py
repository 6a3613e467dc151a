"""What a function's body does with a parameter."""

import re

from codegloss.syntax.declarations import Function
from codegloss.syntax.nodes import callee_of, occurrences

_CALLEE = re.compile(r"(?:new )?(?:(?:self|this)\.)?([A-Za-z_@][\w.]{2,30})")


def passed_to(function: Function, name: str) -> str | None:
    """The function that a parameter is handed to, if that is its only use."""
    if not (body := function.body):
        return None
    uses = [
        node
        for node in occurrences(function.source, name, body)
        if node.parent and node != node.parent.child_by_field_name("name")  # of `name=name`
    ]
    rules = function.source.language.facts
    holder = uses[0].parent if len(uses) == 1 else None
    if holder and holder.type in rules.argument_wrappers:
        holder = holder.parent
    if not holder or holder.type not in rules.argument_lists or not holder.parent:
        return None
    found = _CALLEE.fullmatch(callee_of(holder.parent))
    return found[1] if found else None


def is_read_from(holder: str, key: str, code: str) -> bool:
    """Whether code takes a key or field out of a variable."""
    holder, key = re.escape(holder), re.escape(key)
    access = rf"{holder}\??(?:\.|(?:\[|\.\w+\() ?[:\"']){key}\b"
    return bool(re.search(rf"{access}|\b{key}\b[^{{}};]*\}} = {holder}\b", code))
