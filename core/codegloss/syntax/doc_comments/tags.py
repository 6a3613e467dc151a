"""Read the conventions whose entries each open with a tag: JSDoc, Javadoc, YARD, Sphinx, RDoc."""

import re
from collections.abc import Sequence
from dataclasses import replace

from codegloss.syntax.doc_comments.structure import (
    NAME,
    Entry,
    EntryKind,
    Reader,
    Structure,
    depth,
    end_of_entry,
    names_in,
    outside_code,
)
from codegloss.syntax.parameter import ParameterKind

_NAME = rf"(?P<name>{NAME})"
_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*\}"
_BRACKETS = r"\[(?:[^\[\]]|\[[^\[\]]*\])*\]"
_MISSPELT_PARAM = r"(?i:params?|parameters?|parms?|parma|pram|paran|args?|arguments?)"
_ANY_PARAM_TAG = re.compile(rf"(?<![`\w\\])@ ?{_MISSPELT_PARAM}\b")


def _patterns(**by_kind: str | tuple[str, ...]) -> list[tuple[EntryKind, re.Pattern[str]]]:
    return [
        (EntryKind[kind], re.compile(rf"\s*(?:{pattern})", re.MULTILINE))
        for kind, patterns in by_kind.items()
        for pattern in ([patterns] if isinstance(patterns, str) else patterns)
    ]


class _TagReader(Reader):
    """Read by patterns that run up to the description, with groups `name`, `detail` and `rest`."""

    _TAG: re.Pattern[str]  # the start of any tag
    _ENTRIES: list[tuple[EntryKind, re.Pattern[str]]]
    _PARAM: re.Pattern[str]  # each of these in a comment must have been read as an entry
    _FLUSH = False  # further lines of an entry need not be indented

    def structure(self, lines: Sequence[str]) -> Structure:
        rows: list[int] = []
        for row, line in outside_code(lines):
            if self._TAG.match(line) and not (rows and self._continues(lines, rows[-1], row)):
                rows.append(row)
        blocks = [
            self._read(lines, row, end_of_entry(lines, row, limit, self._FLUSH))
            for row, limit in zip(rows, [*rows[1:], len(lines)], strict=False)
        ]
        entries = [block for block in blocks if block.names]
        read = sum(bool(self._PARAM.search(lines[entry.start])) for entry in entries)
        written = sum(len(self._PARAM.findall(line)) for _, line in outside_code(lines))
        return Structure(blocks, entries, read == written)

    def _continues(self, lines: Sequence[str], tag: int, row: int) -> bool:
        """Whether what looks like a tag is part of the tag above it."""
        return not self._FLUSH and depth(lines[row]) > depth(lines[tag]) + 1

    def _read(self, lines: Sequence[str], row: int, end: int) -> Entry:
        whole = "\n".join(lines[row:end])  # a type may wrap
        for kind, pattern in self._ENTRIES:
            if found := pattern.match(whole):
                groups = found.groupdict()
                names = names_in(found) if groups.get("name") else ()
                if groups.get("rest"):
                    names = (replace(names[0], kind=ParameterKind.VARIADIC),)
                text = " ".join(whole[found.end() :].split())
                label = found[0] + " -" * text.startswith("- ")
                return Entry(
                    kind, row, end, text.removeprefix("- "), names, groups.get("detail"), label
                )
        return Entry(EntryKind.OTHER, row, end)


class JSDocReader(_TagReader):
    _FLUSH = True
    _TAG = re.compile(r"\s*@\w")
    _PARAM = _ANY_PARAM_TAG
    _ENTRIES = _patterns(
        PARAM=rf"@(?:param|arg|argument)\b\s*(?:(?=(?P<rest>\{{\.\.\.))?{_BRACES}\s*)?(?P<open>\[\s*)?{_NAME}"
        r"(?:(?:\[\])?\.(?P<detail>[\w$.\[\]'\"*-]*[\w$*]))?"
        rf"(?(open)(?:[^\[\]]|{_BRACKETS})*\]|(?:\[\]|\.\.\.|[?:,.]|=\S*)?)(?:\s+{_BRACES})?(?!\S)",
        TYPE_PARAM=rf"@(?:typeParam|template)\s+(?:{_BRACES}\s*)?\[?(?P<name>{NAME}(?:, *{NAME})*)",
        RETURNS=rf"@returns?\b\s*(?:(?!\{{@){_BRACES})?",
        YIELDS=rf"@yields?\b\s*(?:{_BRACES})?",
        RAISES=r"@(?:throws?|exception)\b",
    )


class JavadocReader(_TagReader):
    _FLUSH = True
    _TAG = re.compile(r"\s*@\w|\{@return\b")
    _PARAM = _ANY_PARAM_TAG
    _ENTRIES = _patterns(
        TYPE_PARAM=rf"@param\s+<{_NAME}>",
        PARAM=rf"@param\s+{_NAME}(?:\.\.\.|[:,])?(?!\S)",
        RETURNS=r"\{?@returns?\b",
        RAISES=r"@(?:throws|exception)\b",
    )


class YardReader(_TagReader):
    _TAG = re.compile(r"\s*@!?\w")
    _PARAM = _ANY_PARAM_TAG
    _ENTRIES = _patterns(
        PARAM=(
            rf"@param\b\s*(?:{_BRACKETS}\s*)?:?{_NAME}[:,]?(?:\s*{_BRACKETS})?(?!\S)",
            rf"@option\s+(?:{_BRACKETS}\s*)?{_NAME}\s*(?:{_BRACKETS}\s*)?:?(?P<detail>\w+)",
        ),
        RETURNS=rf"@returns?\b\s*(?:{_BRACKETS})?",
        YIELDS=r"@yield(?:param|return)?\b",
        RAISES=r"@raises?\b",
    )


class SphinxReader(_TagReader):
    _FIELD = r":(?:param|parameter|arg|argument|key|keyword|kwarg)"
    _TAG = re.compile(
        rf"\s*(?::[a-z]+(?: [^`]*?)?:(?!`)|(?:{_FIELD}|:returns?|:raises?|:yields?) )"
    )
    _PARAM = re.compile(rf"(?:{_FIELD}|(?<!\S): ?{_MISSPELT_PARAM})[ :](?!`)")
    # A type has no two plain words in a row, so prose that lacks its colon is not taken for one.
    _TYPE = r"(?:(?!\b(?!o[rf] )[a-z]+ (?!o[rf] )[a-z]+ )(?:[^:`]|:\w+:|`[^`]*`)){1,200}?"
    _ENTRIES = _patterns(
        PARAM=(
            rf"{_FIELD} ++(?:{_TYPE}\s)?{_NAME} ?:(?!\w+:)",
            rf":(?:type|paramtype|kwtype) +{_NAME} ?:(?P<detail>)",
        ),
        RETURNS=(r":returns?\b(?:[^:\n]*:)?", r":rtype:(?P<detail>)"),
        YIELDS=(r":yields?\b(?:[^:\n]*:)?", r":ytype:(?P<detail>)"),
        RAISES=r":(?:raises?|except|exception)\b",
    )


class RDocReader(_TagReader):
    _LABEL = rf"(?:[*-] )?(?:\+|<tt>|_)?{_NAME}(?:\+|</tt>|(?<=_))?(?:::| +-)(?: +|$)"
    _TAG = re.compile(rf" ?(?:{_LABEL}|(?:Returns?|Yields?|Raises?)\b)")
    _PARAM = re.compile(r"@param\b")
    _ENTRIES = _patterns(
        PARAM=_LABEL, RETURNS=r"Returns?\b:?", YIELDS=r"Yields?\b", RAISES=r"Raises?\b"
    )

    def structure(self, lines: Sequence[str]) -> Structure:
        # The summary may well open with "Returns".
        found = super().structure(["", *lines[1:]] if lines and lines[0][:1].isupper() else lines)
        # A list under "Returns" describes the result.
        end = next((block.start for block in found.blocks if not block.names), len(lines))
        entries = [entry for entry in found.entries if entry.start < end]
        blocks = [block for block in found.blocks if block in entries or not block.names]
        return Structure(blocks, entries, found.readable, tagged=False, bare=True)
