"""Read the doc comment that a function has."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from codegloss.docs.comment import Comment
from codegloss.docs.conventions import CONVENTIONS
from codegloss.docs.conventions.base import Kind, Outline, text_from
from codegloss.docs.place import place_of
from codegloss.functions import Function
from codegloss.languages import Language

_MARKUP = re.compile(
    r"\{@\w+\s+#?([^{}]*)\}|:[\w:]{1,20}:`[~.]?([^`]*)`|\[([^\[\]]*)\]\([^()]*\)"
    r"|(?<!\w)\+(\w+)\+|</?(?:p|b|i|em|tt|code|strong|br)/?>|`"
)
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!etc)\.(?=\s|$)")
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


def read_comment(function: Function) -> DocComment | None:
    """None if the function has no doc comment, or an empty one."""
    place = place_of(function)
    if not place.comment or not place.comment.lines:
        return None
    _, outline = outline_of(place.comment, function.source.language)
    params = {
        name.text: _plain(entry.text)
        for entry in outline.entries
        for name in entry.names
        if entry.kind is Kind.PARAM and entry.detail is None
    }
    results = {block.kind: block.text for block in outline.blocks[::-1] if block.detail is None}
    returns = _plain(results.get(Kind.RETURNS) or results.get(Kind.YIELDS, ""))
    return DocComment(place.start, place.end, _summary(place.comment, outline), params, returns)


def outline_of(comment: Comment, language: Language) -> tuple[str | None, Outline]:
    """The convention that a comment's entries are in, if it has any, and its outline."""
    texts = comment.texts
    text = "\n".join(texts)
    best: tuple[str | None, Outline] = None, Outline()
    for style, cue in language.table("docs")["cues"].items():
        if re.search(cue, text):
            outline = CONVENTIONS[style].outline(texts)
            if (outline.entries and not (outline.bare and best[0])) or not outline.readable:
                return style, outline
            if outline.kinds and not best[0]:
                best = style, outline
            elif not best[1].blocks:
                best = None, outline
    return best


def lacks_summary(texts: Sequence[str], outline: Outline) -> bool:
    """Whether a comment consists of tags or sections, none of which is a summary."""
    covered = {row for block in outline.blocks for row in range(block.start, block.end)}
    return not any(
        _SUMMARY_TAG.search(text) or (row not in covered and text.strip())
        for row, text in enumerate(texts)
    )


def _summary(comment: Comment, outline: Outline) -> str:
    texts = comment.texts
    end = outline.blocks[0].start if outline.blocks else len(texts)
    end = next((row for row in range(end) if not texts[row].strip()), end)
    text = text_from(texts, 0, end) if end else ""
    for block in () if text else outline.blocks:
        if found := _SUMMARY_TAG.match(texts[block.start]):
            text = text_from(texts, block.start, block.end, found.end())
            break
    text = _plain(text.partition("<p>")[0])
    return text[: stop.end()] if (stop := _SENTENCE_END.search(text)) else text


def _plain(text: str) -> str:
    return _MARKUP.sub(
        lambda found: found[found.lastindex] if found.lastindex else "", text
    ).strip()
