"""Read the doc comment that a declaration has."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from codegloss.languages import Language
from codegloss.syntax.declarations import Declaration
from codegloss.syntax.doc_comments.finding import find_comment
from codegloss.syntax.doc_comments.markers import is_marker
from codegloss.syntax.doc_comments.sections import GoogleReader, NumPyReader
from codegloss.syntax.doc_comments.structure import EntryKind, Reader, Structure, text_from
from codegloss.syntax.doc_comments.tags import (
    JavadocReader,
    JSDocReader,
    RDocReader,
    SphinxReader,
    YardReader,
)
from codegloss.syntax.doc_comments.text import Comment
from codegloss.syntax.words import first_sentence

READERS: Mapping[str, Reader] = {
    "google": GoogleReader(),
    "numpy": NumPyReader(),
    "sphinx": SphinxReader(),
    "jsdoc": JSDocReader(),
    "tsdoc": JSDocReader(),
    "godoc": Reader(),
    "yard": YardReader(),
    "rdoc": RDocReader(),
    "javadoc": JavadocReader(),
}
_MARKUP = re.compile(
    r"\{@\w+\s+#?([^{}]*)\}|:[\w:]{1,20}:`[~.]?([^`]*)`|\[([^\[\]]*)\]\([^()]*\)"
    r"|(?<!\w)\+(\w+)\+|</?(?:p|b|i|em|tt|code|strong|br)/?>|`"
)
_SUMMARY_TAG = re.compile(
    r"@(?:summary|description|desc|brief)\b|\{@return\b|@(?:internal|public) (?=\w)"
)


@dataclass(frozen=True)
class DocComment:
    """What a comment says, as plain text, and the bytes that it takes."""

    start: int
    end: int
    summary: str  # the first sentence; in Go, with the leading name
    params: Mapping[str, str]
    returns: str  # or what a generator yields


def read_comment(declaration: Declaration) -> DocComment | None:
    """None if it has no doc comment, or an empty one."""
    found = find_comment(declaration)
    if not found or not found.comment.lines:
        return None
    _, structure = structure_of(found.comment, declaration.source.language)
    params = {
        name.text: _plain(entry.text)
        for entry in structure.entries
        for name in entry.names
        if entry.kind is EntryKind.PARAM and entry.detail is None
    }
    results = {block.kind: block.text for block in structure.blocks[::-1] if block.detail is None}
    returns = _plain(results.get(EntryKind.RETURNS) or results.get(EntryKind.YIELDS, ""))
    return DocComment(found.start, found.end, _summary(found.comment, structure), params, returns)


def structure_of(comment: Comment, language: Language) -> tuple[str | None, Structure]:
    """The convention that a comment's entries are in, if it has any, and its structure."""
    texts = comment.texts
    text = "\n".join(texts)
    best: tuple[str | None, Structure] = None, Structure()
    for style, cue in language.docs.cues.items():
        if cue.search(text):
            structure = READERS[style].structure(texts)
            if (structure.entries and not (structure.bare and best[0])) or not structure.readable:
                return style, structure
            if structure.kinds and not best[0]:
                best = style, structure
            elif not best[1].blocks:
                best = None, structure
    return best


def lacks_summary(texts: Sequence[str], structure: Structure) -> bool:
    """Whether a comment consists of tags or sections, none of which is a summary."""
    covered = {row for block in structure.blocks for row in range(block.start, block.end)}
    return not any(
        _SUMMARY_TAG.search(text) or (row not in covered and text.strip() and not is_marker(text))
        for row, text in enumerate(texts)
    )


def _summary(comment: Comment, structure: Structure) -> str:
    texts = comment.texts
    end = structure.blocks[0].start if structure.blocks else len(texts)
    end = next((row for row in range(end) if not texts[row].strip()), end)
    text = text_from(texts, 0, end) if end else ""
    for block in () if text else structure.blocks:
        if found := _SUMMARY_TAG.match(texts[block.start]):
            text = text_from(texts, block.start, block.end, found.end())
            break
    return first_sentence(_plain(text.partition("<p>")[0]))


def _plain(text: str) -> str:
    return _MARKUP.sub(
        lambda found: found[found.lastindex] if found.lastindex else "", text
    ).strip()
