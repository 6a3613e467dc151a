"""Recognise files that a program wrote, so that nobody would keep an edit to them."""

import codecs
import re

_HEAD_BYTES = 4000
_MINIFIED_LINE_BYTES = 500

# One part of what comes before the first code. The head's end may cut the last one short.
_HEADER_PART = re.compile(
    rb"""\s*(?:
        (?P<doc> /\*\*.*?(?:\*/|\Z) | [rRuU]?(?P<quotes>"{3}|'{3}).*?(?:(?P=quotes)|\Z) )
      | (?P<remark> /\*.*?(?:\*/|\Z) | =begin.*?(?:\n=end|\Z) | (?://|\#)[^\r\n]* )
      | ["']use\ strict["'];? | package\ [\w.]+;?
    )""",
    re.DOTALL | re.VERBOSE,
)
_KEEP_OUT = rb"\bdo not (?:edit|modify)\b(?! (?:the|them)\b| it\.)"
_SAYS_SO = re.compile(
    rb"(?im)@generated\b|generated\b(?s:.{0,200})%b|%b(?s:.{0,200})generated\b"
    rb"|^\W*(?:note: )?(?:code|this (?:file|code|module) (?:is|was|has been)) "
    rb"(?:auto(?:matically)?[- ]?)?generated\b"
    rb"|^\W*auto(?:matically)?[- ]?generated (?:by|file|code|data)\b" % (_KEEP_OUT, _KEEP_OUT)
)
# In a doc comment, these words may well be about a value.
_HINTS = re.compile(
    rb"(?im)^\W*(?:auto(?:matically)?[- ]?generated\b|(?:\w+ code )?generated (?:by|from)\b)"
)
_BUNDLE = re.compile(
    rb"(?m)^/\*{6}/.*\bwebpackBootstrap"
    rb"|^\W*typeof exports === .object. && typeof module !== .undefined. \? module"
)


def is_machine_written(data: bytes) -> bool:
    """Whether a file is minified or bundled, or the comments at its top call it generated."""
    lines = data.count(b"\n") + data.count(b"\r") + 1
    if len(data) > 2000 and len(data) / lines > _MINIFIED_LINE_BYTES:
        return True
    head = data[:_HEAD_BYTES].removeprefix(codecs.BOM_UTF8)
    if b"generated" in head.lower():
        docs, remarks = _header_comments(head)
        if _SAYS_SO.search(docs + remarks) or _HINTS.search(remarks):
            return True
    return (b"webpack" in head or b"typeof exports" in head) and bool(_BUNDLE.search(head))


def _header_comments(head: bytes) -> tuple[bytes, bytes]:
    """The doc comments before the first code, and the other comments there."""
    docs, remarks, at = [], [], 0
    while part := _HEADER_PART.match(head, at):
        docs.append(part["doc"] or b"")
        remarks.append(part["remark"] or b"")
        at = part.end()
    return b"\n".join(docs), b"\n".join(remarks)
