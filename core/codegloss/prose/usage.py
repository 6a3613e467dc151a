"""What a function's body does with a parameter."""

import re

from codegloss.functions import Function, occurrences
from codegloss.prose.lexicon import TRIVIAL_CALLS
from codegloss.source import decode

_WRAPS_AN_ARGUMENT = re.compile(r"keyword_argument|pair|.*splat.*|spread_element|block_argument")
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
    holder = uses[0].parent if len(uses) == 1 else None
    if holder and _WRAPS_AN_ARGUMENT.fullmatch(holder.type):
        holder = holder.parent
    if not holder or holder.type not in ("argument_list", "arguments") or not holder.parent:
        return None
    callee = decode(function.source.data[holder.parent.start_byte : holder.start_byte])
    found = _CALLEE.fullmatch(callee.strip())
    return found[1] if found and found[1] not in TRIVIAL_CALLS else None
