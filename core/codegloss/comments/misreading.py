"""Signs that a comment's entries were not written as its convention wants, and so were misread.

Such a comment is left alone: what looks like a stale name may be a type or a word of a sentence.
"""

import re
from collections.abc import Iterator, Sequence

from codegloss.syntax.doc_comments.structure import Entry, EntryKind, Structure, depth, outside_code
from codegloss.syntax.parameter import Parameter

_WORD = re.compile(r"[\w$]+")
# These open a description. As the first word after a tag, they show that the name is missing.
_OPENERS = re.compile("an?|the|this|if|whether|how|wh(?:at|ich|en|ere|y|o)|true|false|optional")
# And these go on with a sentence, so the word before them was its first.
_CONTINUES = re.compile(
    r"(?:of|to|for|that|in|on|at|from|with|by|as|or|and|is|are|should|must|will|used|\w+ing)\b"
)
_TYPE_NAMES = ("str", "string", "int", "float", "number", "bool", "boolean", "dict", "tuple")
_OPENS_LIST = re.compile(r"(?::|\b(?:of|either|following|follows|are|be|with))$")
_LABELS = re.compile(
    r"[A-Z][a-z]+|[A-Z]{4,}|see|notes?|examples?|defaults?|todo|warning|returns?"
    r"|results?|outputs?|raises|yields"
)
# The first word of a line, after any bullet, tag and bracketed type.
_FIRST_WORD = re.compile(
    r"\s*(?:[-*] )?(?:[@:\\]\w+:?\s+|(?i:param|arg)\w*:?\s+)?"
    r"(?:[{\[(][^\n]*?[}\])]\s+)?[`*+:\[]*([\w$]+)"
)


def is_prose_label(name: str) -> bool:
    """Whether it is a word such as "Note", which people put among entries."""
    return bool(_LABELS.fullmatch(name))


def reads_as_name(entry: Entry) -> bool:
    """Whether an entry's first word is certainly a name, and not the first of its description."""
    is_plain_word = all(re.fullmatch("[A-Za-z][a-z]*", name.text) for name in entry.names)
    first = "".join(entry.text.split()[:1])
    has_own_sentence = not first[:1].islower() or bool(_OPENERS.fullmatch(first))
    return _has_separator(entry) or not is_plain_word or has_own_sentence


def _has_separator(entry: Entry) -> bool:
    """Whether something other than a space stands between the name and the description."""
    after_name = entry.label.rpartition(entry.names[-1].text)[2].strip()
    return bool(after_name) or not entry.label.lstrip().startswith("@")


def is_misread(
    lines: Sequence[str], structure: Structure, unknown: set[str], undescribed: Sequence[Parameter]
) -> bool:
    """`unknown` has the names of entries that the signature does not explain."""
    wanted = {parameter.name for parameter in undescribed}
    under_label = False  # what follows a label, or an entry that breaks off, may be a part of it
    for entry in structure.entries:
        names = {name.text for name in entry.names}
        is_nested = depth(lines[entry.start]) > depth(lines[structure.entries[0].start]) + 1
        if names & unknown and (
            under_label or is_nested or _is_doubtful(entry, lines, undescribed)
        ):
            return True
        is_label = not structure.tagged and all(map(is_prose_label, names - unknown or {""}))
        under_label |= is_label or bool(_OPENS_LIST.search(entry.text))
    return bool(wanted) and any(
        _first_word(line) in wanted for line in _loose_lines(lines, structure)
    )


def _is_doubtful(entry: Entry, lines: Sequence[str], undescribed: Sequence[Parameter]) -> bool:
    name, wanted = entry.names[0].text, {parameter.name for parameter in undescribed}
    inner = (line for line in lines[entry.start + 1 : entry.end] if ":" in line)
    if not wanted.isdisjoint([*_WORD.findall(entry.label), *map(_first_word, inner)]):
        return True  # the real name is in its type, or on a line under it
    if re.search(r"(?<!\S)@\w", entry.text):
        return True  # another tag shares its line
    if not entry.text and entry.label.strip(" \t:") == name:
        return True  # a word on a line of its own
    if wanted and (
        name.lower() in _TYPE_NAMES or any(name in _WORD.findall(one.type) for one in undescribed)
    ):
        return True
    is_capitalised = bool(re.fullmatch("[A-Z][a-z]*", name)) and entry.kind is EntryKind.PARAM
    if _has_separator(entry):
        return is_capitalised and bool(wanted) and name.lower() not in wanted
    first, second, *_ = [*_WORD.findall(entry.text[:200]), "", ""]
    if first in wanted or (second in wanted and not _OPENERS.fullmatch(first.lower())):
        return True  # a type stands before the real name
    opens = bool(_OPENERS.fullmatch(name)) and (len(name) > 1 or not reads_as_name(entry))
    return (
        is_capitalised
        or opens
        or bool(name.isalpha() and name.islower() and _CONTINUES.match(entry.text))
    )


def _loose_lines(lines: Sequence[str], structure: Structure) -> Iterator[str]:
    """The lines among the entries that open no entry and go on with none."""
    if not (entries := structure.entries):
        return
    known = {
        block.start for block in (*structure.blocks, *entries) if block.kind is not EntryKind.OTHER
    }
    level = depth(lines[entries[0].start])
    for row, line in outside_code(lines):
        is_among = entries[0].start - 1 <= row <= entries[-1].end and row > 0
        if is_among and row not in known and depth(line) <= level:
            yield line


def _first_word(line: str) -> str:
    found = _FIRST_WORD.match(line[:300])
    return found[1] if found else ""
