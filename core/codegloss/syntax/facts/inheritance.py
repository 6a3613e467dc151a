"""Which types a type extends, as far as its header says."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from codegloss.syntax.declarations import Function
from codegloss.syntax.nodes import occurrences
from codegloss.syntax.source import Source, decode, encode
from codegloss.syntax.vocabulary import declares_type, offsets_of

_ARGUMENTS = re.compile(r"<[^<>]*>|\[[^\[\]]*\]|\w+ *=[^,)]*|#.*")
_CLASS_NAME = re.compile(r"\b_*[A-Z]\w*")


def bases_of(function: Function) -> set[str]:
    """The names of the types that its owner extends or implements."""
    owner = function.captured("members")
    return bases_of_type(owner, function.source) if owner else set()


def bases_of_type(definition: Node, source: Source) -> set[str]:
    name, body = definition.child_by_field_name("name"), definition.child_by_field_name("body")
    if not name:
        return set()
    header = decode(source.data[name.end_byte : body.start_byte if body else definition.end_byte])
    while (shorter := _ARGUMENTS.sub("", header)) != header:
        header = shorter
    return set(_CLASS_NAME.findall(header))


def types_named(name: str, source: Source) -> Iterator[Node]:
    """The definitions of a type in a source, found without a search of the whole tree."""
    for node in occurrences(source, name) if declares_type(name, source.data) else ():
        if node.parent and node == node.parent.child_by_field_name("name"):
            yield node.parent


def original_names(alias: str, source: Source) -> set[str]:
    """The names that a source imports under another, as in `import Base as Alias`."""
    if encode(f" as {alias}") not in source.data:
        return set()
    ends = (at - 4 for at in offsets_of(alias, source.data) if source.data.endswith(b" as ", 0, at))
    return {
        decode(name)
        for at in ends
        for name in re.findall(rb"\w+$", source.data[max(at - 99, 0) : at])
    }
