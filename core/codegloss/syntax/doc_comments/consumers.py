"""Places where a program reads doc comments or hands them to a framework.

The searches of bytes only pick the files that are worth a look, and may find too much.
"""

import re
from collections.abc import Iterator
from itertools import islice

from codegloss.languages import Language
from codegloss.syntax.declarations import Function, find_functions
from codegloss.syntax.nodes import ancestors, callee_of, line_start, occurrences
from codegloss.syntax.source import Source, decode, encode, per_source

_NAME = re.compile(rb"[A-Za-z_]\w*")
_BEFORE_READ = re.compile(rb"""(?:(\w+)|[)\]])(?:\.__func__|\.fget)?(?:\.|, *["'])$""")
_AFTER_READ = re.compile(rb"\s*(?:[\w.]*\.)?(\w*)\s*\)|")
_COPIES = re.compile(rb"\s*[\w.]+\.__doc__ = [\w.]+\.__doc__\s*")
_ARGUMENTS = re.compile(rb"\s*\[[^\]]{0,2000}|[^)\]\n]{0,300}(?:\n[^)\]]{0,600})?")
_DEFINES_OR_IMPORTS = re.compile(rb"(?:def|class) (\w+)|import +(\([^)]*|.*)")
_LOOKS_UP = re.compile(rb"\b(?:getattr\((?!\w+, *.__)|getmembers|globals|vars|dir)\b")
ANY_NAME = "*"
EVERY_FUNCTION = "all of "  # before the name of the class whose methods are looked up, if any


def read_names(data: bytes, language: Language) -> Iterator[str]:
    """The names whose comment is read, as in `name.__doc__`; `ANY_NAME` for a computed one."""
    for text in language.docs.doc_reads:
        for found in re.finditer(re.escape(encode(text)), data):
            start, end = data.rfind(b"\n", 0, found.start()) + 1, data.find(b"\n", found.end())
            line = data[start:end] if end > 0 else data[start:]
            if text.endswith("("):
                subject = _AFTER_READ.match(data, found.end())
            else:
                subject = _BEFORE_READ.search(data, max(start, found.start() - 100), found.start())
            is_set = re.match(rb" *=[^=]", data[found.end() : found.end() + 4])
            if subject and not is_set and not _COPIES.fullmatch(line):
                yield decode(subject[1] or b"") or ANY_NAME


def names_near_reads(data: bytes, language: Language) -> Iterator[str]:
    """What a text defines and imports, if it reads any comment."""
    for found in _DEFINES_OR_IMPORTS.finditer(data) if any(read_names(data, language)) else ():
        yield from map(decode, _NAME.findall(found[1] or found[2]))


def published_names(data: bytes, language: Language) -> Iterator[str]:
    """The names that are handed to a call which makes routes, commands or tools of them."""
    for text in language.docs.publishing_calls:
        for found in re.finditer(re.escape(encode(text)), data):
            arguments = _ARGUMENTS.match(data, found.end())
            code = re.sub(rb"""["'].*?["']|\w+ *[=(.]""", b" ", arguments[0] if arguments else b"")
            yield from map(decode, _NAME.findall(code))


@per_source
def indirect_readers(source: Source) -> set[str]:
    """The functions and classes that read the comment of something whose name they do not spell.

    `ANY_NAME` is among them if any code here does, and `EVERY_FUNCTION` if it looks functions up.
    """
    found: set[str] = set()
    if not (subjects := set(read_names(source.data, source.language))):
        return found
    defined = {decode(each[1]) for each in _DEFINES_OR_IMPORTS.finditer(source.data) if each[1]}
    if subjects - defined - {*source.language.own_words}:
        found.add(ANY_NAME)
    for function in find_functions(source):
        code = function.node.text or b""
        if set(read_names(code, source.language)) - defined - {*source.language.own_words}:
            found.update([function.name, function.owner])
            if _LOOKS_UP.search(code):
                found.add(EVERY_FUNCTION + function.owner)
    return found - {""}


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
    lists = function.source.language.facts.argument_lists
    for node in occurrences(function.source, function.name):
        listed = next((n for n in islice(ancestors(node), 2) if n.type in lists), None)
        if listed and listed.parent and not function.source.data.startswith(b"(", node.end_byte):
            names.add(callee_of(listed.parent).rpartition(".")[2])
    return names
