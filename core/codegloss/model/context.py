"""The names around a function that the model reads before its code."""

from bisect import bisect_left, bisect_right
from collections import defaultdict

from codegloss.syntax.declarations import Function, find_functions
from codegloss.syntax.source import Source, per_source, text_of

_NEIGHBOURS = 5  # on either side


def context_of(function: Function) -> tuple[tuple[str, str], ...]:
    """The file's stem, the owner and the owner's nearest other functions, each with its kind."""
    path, start = function.source.path, function.node.start_byte
    starts, names = _groups(function.source).get(_group_of(function), ([], []))
    first, last = bisect_left(starts, start), bisect_right(starts, start)
    before, after = names[max(first - _NEIGHBOURS, 0) : first], names[last : last + _NEIGHBOURS]
    return (
        ("file", path.stem if path else ""),
        ("owner", function.owner),
        *(("before", name) for name in dict.fromkeys(before) if name != function.name),
        *(("after", name) for name in dict.fromkeys(after) if name != function.name),
    )


@per_source
def _groups(source: Source) -> dict[str, tuple[list[int], list[str]]]:
    groups: dict[str, tuple[list[int], list[str]]] = defaultdict(lambda: ([], []))
    for function in find_functions(source):
        if function.listed:
            starts, names = groups[_group_of(function)]
            starts.append(function.node.start_byte)
            names.append(function.name)
    return groups


def _group_of(function: Function) -> str:
    # The model learned Go's methods grouped by the receiver as written, so `*T` apart from `T`.
    receiver = function.node.child_by_field_name("receiver")
    return text_of(receiver).split()[-1] if receiver else function.owner
