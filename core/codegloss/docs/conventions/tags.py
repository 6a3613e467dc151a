"""Conventions whose entries each open with a tag: JSDoc, TSDoc, Javadoc, YARD, Sphinx, RDoc."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from codegloss.docs import markup
from codegloss.docs.conventions.base import (
    NAME,
    Convention,
    Entry,
    Item,
    Kind,
    Outline,
    Paragraph,
    depth,
    end_of_entry,
    names_in,
    outside_code,
    text_from,
)
from codegloss.english import lower_first
from codegloss.facts.types import ParameterKind

if TYPE_CHECKING:
    from codegloss.docs.habits import Habits

_NAME = rf"(?P<name>{NAME})"
_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*\}"
_BRACKETS = r"\[(?:[^\[\]]|\[[^\[\]]*\])*\]"
_CLOSING_TAG = re.compile(r"\s*@(?:(?:api|see|since)\b|(?:internal|public|private|beta|alpha)\s*$)")


def _patterns(**by_kind: str | tuple[str, ...]) -> list[tuple[Kind, re.Pattern[str]]]:
    return [
        (Kind[kind], re.compile(rf"\s*(?:{pattern})"))
        for kind, patterns in by_kind.items()
        for pattern in ([patterns] if isinstance(patterns, str) else patterns)
    ]


class _Tagged(Convention):
    """Read by patterns that run up to the description, with groups `name`, `detail` and `rest`."""

    _TAG: re.Pattern[str]  # the start of any tag
    _ENTRIES: list[tuple[Kind, re.Pattern[str]]]
    _PARAM: re.Pattern[str]  # each of these in a comment must have been read as an entry
    _FLUSH = False  # further lines of an entry need not be indented

    def outline(self, lines: Sequence[str]) -> Outline:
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
        return Outline(blocks, entries, read == written)

    def _continues(self, lines: Sequence[str], tag: int, row: int) -> bool:
        """Whether what looks like a tag is part of the tag above it."""
        return not self._FLUSH and depth(lines[row]) > depth(lines[tag]) + 1

    def _read(self, lines: Sequence[str], row: int, end: int) -> Entry:
        for kind, pattern in self._ENTRIES:
            if found := pattern.match(lines[row]):
                groups = found.groupdict()
                names = names_in(found) if groups.get("name") else ()
                if groups.get("rest"):
                    names = (replace(names[0], kind=ParameterKind.VARIADIC),)
                text = text_from(lines, row, end, found.end()).removeprefix("- ")
                return Entry(kind, row, end, text, names, groups.get("detail"))
        return Entry(Kind.OTHER, row, end)


class JSDoc(_Tagged):
    markup = markup.JSDOC
    kinds: tuple[Kind, ...] = (Kind.TYPE_PARAM, Kind.PARAM, Kind.RETURNS, Kind.YIELDS, Kind.RAISES)
    lists_fields = True
    goes_last = _CLOSING_TAG
    _FLUSH = True
    _TAG = re.compile(r"\s*@\w")
    _PARAM = re.compile(r"(?<![`\w\\])@(?:param|arg|argument)\b")
    _ENTRIES = _patterns(
        PARAM=rf"@(?:param|arg|argument)\b\s*(?:(?=(?P<rest>\{{\.\.\.))?{_BRACES}\s*)?(?P<open>\[\s*)?{_NAME}"
        r"(?:(?:\[\])?\.(?P<detail>[\w$.\[\]'\"*-]*[\w$*]))?"
        rf"(?(open)(?:[^\[\]]|{_BRACKETS})*\]|(?:\[\]|\.\.\.|[?:,.]|=\S*)?)(?:\s+{_BRACES})?(?!\S)",
        TYPE_PARAM=rf"@(?:typeParam|template)\s+(?:{_BRACES}\s*)?\[?(?P<name>{NAME}(?:, *{NAME})*)",
        RETURNS=rf"@returns?\b\s*(?:(?!\{{@){_BRACES})?",
        YIELDS=rf"@yields?\b\s*(?:{_BRACES})?",
        RAISES=r"@(?:throws?|exception)\b",
    )

    def entry(self, item: Item, habits: "Habits") -> list[Paragraph]:
        stated = item.type and habits["types"] == "stated"
        braced = f" {{{item.type}}}" if stated else ""
        dash = "" if habits["dash"] == "none" else " -"
        name, default = item.name, item.parameter.default if item.parameter else ""
        if item.parameter and item.parameter.optional and (stated or not item.type):
            plain = markup.is_quotable(default, 30) and not re.search(r"[@\s]|.[\[\]{}].", default)
            name = f"[{name}={default}]" if plain else f"[{name}]"
        head = {
            Kind.TYPE_PARAM: f"@template {name}{dash}",
            Kind.PARAM: f"@param{braced} {name}{dash}",
            Kind.YIELDS: f"@yields{braced}",
            Kind.RAISES: f"@throws {{{name}}}",
        }.get(item.kind) or f"@{habits['returns']}{braced}"
        return [Paragraph(head + " ", item.text, "  ")]


class TSDoc(JSDoc):
    markup = markup.TSDOC
    kinds = (Kind.TYPE_PARAM, Kind.PARAM, Kind.RETURNS, Kind.RAISES)
    lists_fields = False

    def entry(self, item: Item, habits: "Habits") -> list[Paragraph]:
        if item.kind is Kind.RAISES:
            return [Paragraph(f"@throws {{@link {item.name}}} ", lower_first(item.text), "  ")]
        heads = {
            Kind.TYPE_PARAM: f"@typeParam {item.name} - ",
            Kind.PARAM: f"@param {item.name} - ",
        }
        return [Paragraph(heads.get(item.kind, "@returns "), item.text, "  ")]


class Javadoc(_Tagged):
    markup = markup.JAVADOC
    kinds = (Kind.TYPE_PARAM, Kind.PARAM, Kind.RETURNS, Kind.RAISES)
    _FLUSH = True
    _TAG = re.compile(r"\s*@\w|\{@return\b")
    _PARAM = re.compile(r"@param\b")
    _ENTRIES = _patterns(
        TYPE_PARAM=rf"@param\s+<{_NAME}>",
        PARAM=rf"@param\s+{_NAME}(?:\.\.\.|[:,])?(?!\S)",
        RETURNS=r"\{?@returns?\b",
        RAISES=r"@(?:throws|exception)\b",
    )

    def entry(self, item: Item, habits: "Habits") -> list[Paragraph]:
        head = {
            Kind.TYPE_PARAM: f"@param <{item.name}> ",
            Kind.PARAM: f"@param {item.name} ",
            Kind.RAISES: f"@throws {item.name} ",
        }.get(item.kind, "@return ")
        return [Paragraph(head, _phrase(item.text), "    ")]


class Yard(_Tagged):
    markup = markup.YARD
    goes_last = _CLOSING_TAG
    kinds = (Kind.PARAM, Kind.YIELDS, Kind.RETURNS, Kind.RAISES)
    _TAG = re.compile(r"\s*@!?\w")
    _PARAM = re.compile(r"(?<![`\w\\])@param\b")
    _ENTRIES = _patterns(
        PARAM=(
            rf"@param\b\s*(?:{_BRACKETS}\s*)?:?{_NAME}[:,]?(?:\s*{_BRACKETS})?(?!\S)",
            rf"@option\s+(?:{_BRACKETS}\s*)?{_NAME}\s*(?:{_BRACKETS}\s*)?:?(?P<detail>\w+)",
        ),
        RETURNS=rf"@returns?\b\s*(?:{_BRACKETS})?",
        YIELDS=r"@yield(?:param|return)?\b",
        RAISES=r"@raises?\b",
    )

    def entry(self, item: Item, habits: "Habits") -> list[Paragraph]:
        head = {
            Kind.PARAM: f"@param {item.name} ",
            Kind.YIELDS: f"@yield [{item.name}] " if item.name else "@yield ",
            Kind.RAISES: f"@raise [{item.name}] ",
        }.get(item.kind, "@return ")
        return [Paragraph(head, _phrase(item.text), "  ")]


class Sphinx(_Tagged):
    markup = markup.REST
    kinds = (Kind.PARAM, Kind.RETURNS, Kind.YIELDS, Kind.RAISES)
    _FIELD = r":(?:param|parameter|arg|argument|key|keyword|kwarg)"
    _TAG = re.compile(rf"\s*(?::[a-z]+(?: [^`]*?)?:(?!`)|{_FIELD} )")
    _PARAM = re.compile(rf"{_FIELD}[ :](?!`)")
    _ENTRIES = _patterns(
        PARAM=(
            rf"{_FIELD} ++(?:(?:[^:`]|:\w+:|`[^`]*`){{1,200}}? )?{_NAME} ?:(?!\w+:)",
            rf":(?:type|paramtype|kwtype) +{_NAME} ?:(?P<detail>)",
        ),
        RETURNS=(r":returns?\b[^:]*:", r":rtype:(?P<detail>)"),
        YIELDS=(r":yields?\b[^:]*:", r":ytype:(?P<detail>)"),
        RAISES=r":(?:raises?|except|exception)\b",
    )

    def entry(self, item: Item, habits: "Habits") -> list[Paragraph]:
        fields: Mapping[Kind, tuple[str, str]] = {
            Kind.PARAM: (f"param {item.name}", f"type {item.name}"),
            Kind.YIELDS: ("yields", "ytype"),
            Kind.RAISES: (f"raises {item.name}", ""),
        }
        field, type_field = fields.get(item.kind) or (habits["returns"], "rtype")
        described = Paragraph(f":{field}: ", item.text, habits.entry_indent)
        if item.type and habits["types"] == "stated":
            return [described, Paragraph(f":{type_field}: {item.type}")]
        return [described]


class RDoc(_Tagged):
    """A labelled list of parameters, then sentences. TomDoc differs only in its labels."""

    markup = markup.RDOC
    kinds = (Kind.PARAM, Kind.YIELDS, Kind.RETURNS, Kind.RAISES)
    parts = (Kind.YIELDS, Kind.RETURNS, Kind.RAISES)
    _LABEL = rf"(?:[*-] )?(?:\+|<tt>|_)?{_NAME}(?:\+|</tt>|(?<=_))?(?:::| +-)(?: +|$)"
    _TAG = re.compile(rf" ?(?:{_LABEL}|(?:Returns?|Yields?|Raises?)\b)")
    _PARAM = re.compile(r"@param\b")
    _ENTRIES = _patterns(
        PARAM=_LABEL, RETURNS=r"Returns?\b:?", YIELDS=r"Yields?\b", RAISES=r"Raises?\b"
    )

    def outline(self, lines: Sequence[str]) -> Outline:
        # The summary may well open with "Returns".
        found = super().outline(["", *lines[1:]] if lines and lines[0][:1].isupper() else lines)
        # A list under "Returns" describes the result.
        end = next((block.start for block in found.blocks if not block.names), len(lines))
        entries = [entry for entry in found.entries if entry.start < end]
        blocks = [block for block in found.blocks if block in entries or not block.names]
        return Outline(blocks, entries, found.readable, tagged=False, bare=True)

    def entry(self, item: Item, habits: "Habits") -> list[Paragraph]:
        if item.kind is Kind.PARAM:
            label = f"{item.name} - " if habits["label"] == "dash" else f"+{item.name}+:: "
            return [Paragraph(label, item.text, "  ")]
        text = lower_first(item.text)
        if item.kind is Kind.YIELDS:
            return [Paragraph("Yields ", text.removeprefix("gives ").removeprefix("control "))]
        return [Paragraph(f"Raises {item.name} " if item.kind is Kind.RAISES else "Returns ", text)]


def _phrase(sentence: str) -> str:
    """Javadoc and YARD describe with a phrase, which has no capital and no full stop."""
    return lower_first(sentence) if ". " in sentence else lower_first(sentence).removesuffix(".")
