"""Places where a program reads doc comments or hands them to a framework.

A whole project is searched, so these go by bytes and indentation, and may find too much.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import chain, islice

from codegloss.languages import Language
from codegloss.syntax.declarations import Function
from codegloss.syntax.nodes import ancestors, callee_of, line_start, occurrences
from codegloss.syntax.source import Source, decode, encode, per_source
from codegloss.syntax.vocabulary import offsets_of

_NAME = re.compile(rb"[A-Za-z_]\w*")
_BEFORE_READ = re.compile(rb"""(?:(?<!\w)(\w+)|[)\]])(?:\.__func__|\.fget)?(?:\.|, *["'])$""")
_AFTER_READ = re.compile(rb"\s*(?:[\w.]*\.)?(\w*)\s*\)|")
_COPIES = re.compile(rb"\s*[\w.]+\.__doc__ = [\w.]+\.__doc__\s*")
_ARGUMENTS = re.compile(rb"\s*\[[^\]]{0,2000}|[^)\]\n]{0,300}(?:\n[^)\]]{0,600})?")
_IMPORTED = re.compile(rb"import +(\([^)]*|.*)")
_DEFINITION = re.compile(rb"\s*(?:async +)?(def|class) +(\w+)")
_LOOKS_UP = re.compile(rb"\b(?:getattr\((?!\w+, *.__)|(?:getmembers|globals|vars|dir)\()")


class DocUse(Enum):
    """What a name has to do with a place that reads a comment."""

    READ = auto()  # its comment is read, as in `name.__doc__`
    READER = auto()  # it reads the comment of whatever it is given; "" stands for the whole file
    LOOKED_INTO = auto()  # the comments of this class's methods, or with "" the file's, are read
    IMPORTED = auto()  # a file that reads comments imports it
    HELD = auto()  # and passes it around, while reading the comment of whatever it is given


def doc_uses(data: bytes, language: Language) -> set[tuple[DocUse, str]]:
    uses: set[tuple[DocUse, str]] = set()
    if not (reads := list(_reads(data, language))):
        return uses
    imported = {name for found in _IMPORTED.findall(data) for name in _NAME.findall(found)}
    for at, subject in reads:
        uses.add((DocUse.READ, decode(subject)))
        is_defined = subject and re.search(rb"(?:def|class) %b\b" % subject, data)
        if is_defined or subject in imported or decode(subject) in language.own_words:
            continue
        around = list(_definitions_around(data, at))
        uses.update((DocUse.READER, name) for name in ("", *(name for _, _, name in around)))
        if _LOOKS_UP.search(data, around[0][0] if around else max(at - 200, 0), at):
            owners = (name for _, is_class, name in around if is_class)
            uses.add((DocUse.LOOKED_INTO, next(owners, "")))
    uses.update((DocUse.IMPORTED, decode(name)) for name in imported)
    if (DocUse.READER, "") in uses:
        items = re.findall(rb"[\[(,:=] *(\w+) *[,\])}\r\n]|\n +(\w+),", _IMPORTED.sub(b"", data))
        uses.update((DocUse.HELD, decode(name)) for name in imported.intersection(chain(*items)))
    return uses


def _reads(data: bytes, language: Language) -> Iterator[tuple[int, bytes]]:
    """Where a comment is read, and of which name; of none if that is computed."""
    for text in language.docs.doc_reads:
        for found in re.finditer(re.escape(encode(text)), data):
            start, end = data.rfind(b"\n", 0, found.start()) + 1, data.find(b"\n", found.end())
            line = data[start:end] if end > 0 else data[start:]
            if text.endswith("("):
                subject = _AFTER_READ.match(data, found.end())
            else:
                subject = _BEFORE_READ.search(data, max(start, found.start() - 60), found.start())
            is_set = re.match(rb" *=[^=]", data[found.end() : found.end() + 4])
            if subject and not is_set and not _COPIES.fullmatch(line):
                yield found.start(), subject[1] or b""


def _definitions_around(data: bytes, offset: int) -> Iterator[tuple[int, bool, str]]:
    """The start of each, whether it is a class, and its name; the innermost first."""
    start, depth = data.rfind(b"\n", 0, offset) + 1, len(data)
    while depth:
        line = data[start : start + 200].partition(b"\n")[0]
        indent = len(line) - len(line.lstrip())
        if line.strip()[:1] not in b"#)" and indent < depth:
            depth = indent
            if found := _DEFINITION.match(line):
                yield start, found[1] == b"class", decode(found[2])
        if not start:
            return
        start = data.rfind(b"\n", 0, start - 1) + 1


def published_names(data: bytes, language: Language) -> Iterator[str]:
    """The names that are handed to a call which makes routes, commands or tools of them."""
    for text in language.docs.publishing_calls:
        for found in re.finditer(re.escape(encode(text)), data):
            arguments = _ARGUMENTS.match(data, found.end())
            code = re.sub(rb"""["'].*?["']|\w+ *[=(.]""", b" ", arguments[0] if arguments else b"")
            yield from map(decode, _NAME.findall(code))


def is_passed_around(name: str, source: Source) -> bool:
    """Whether a source uses a name other than to define, import or call it."""
    for node in occurrences(source, name):
        line = source.data[line_start(source, node.start_byte) : node.start_byte]
        is_declared = re.search(rb"(?:def|import)\b", line) or any(
            "import" in n.type for n in islice(ancestors(node), 2)
        )
        if not is_declared and not re.match(rb"\s*(?:\(|=[^=])", source.data[node.end_byte :][:20]):
            return True
    return False


def callers_given(function: Function) -> set[str]:
    """The last names of its decorators, and of the calls in its file that get it as an argument."""
    names = set(re.findall(r"@(?:\w+\.)*(\w+)", function.head))
    source, lists = function.source, function.source.language.facts.argument_lists
    name = encode(function.name)
    is_given = name in _last_in_arguments(source)
    offsets = (at + len(name) for at in offsets_of(function.name, source.data)) if is_given else ()
    for end in (end for end in offsets if not source.data.startswith((b"(", b"."), end)):
        node = source.tree.root_node.descendant_for_byte_range(end - len(name), end)
        listed = (
            next((n for n in islice(ancestors(node), 2) if n.type in lists), None) if node else None
        )
        if listed and listed.parent:
            names.add(callee_of(listed.parent).rpartition(".")[2])
    return names - {""}


@per_source
def _last_in_arguments(source: Source) -> set[bytes]:
    """The names that may end an argument. One pass spares a search for each function."""
    return set(re.findall(rb"(?<!\w)\w++(?=[,)]|\s+[,)#])", source.data))
