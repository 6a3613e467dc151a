"""Conventions whose entries each open with a tag: JSDoc, TSDoc, Javadoc, YARD, Sphinx, RDoc."""

import re
from collections.abc import Mapping

from codegloss.comments import markup
from codegloss.comments.conventions.base import Convention, Item, Paragraph
from codegloss.comments.habits import Habits
from codegloss.prose.english import lower_first
from codegloss.syntax.doc_comments.structure import EntryKind
from codegloss.syntax.words import is_quotable

_CLOSING_TAG = re.compile(r"\s*@(?:(?:api|see|since)\b|(?:internal|public|private|beta|alpha)\s*$)")


class JSDoc(Convention):
    markup = markup.JSDOC
    kinds: tuple[EntryKind, ...] = (
        EntryKind.TYPE_PARAM,
        EntryKind.PARAM,
        EntryKind.RETURNS,
        EntryKind.YIELDS,
        EntryKind.RAISES,
    )
    lists_fields = True
    deprecation_tag = "@deprecated"
    goes_last = _CLOSING_TAG

    def entry(self, item: Item, habits: Habits) -> list[Paragraph]:
        stated = item.type and habits["types"] == "stated"
        braced = f" {{{item.type}}}" if stated else ""
        dash = "" if habits["dash"] == "none" else " -"
        name, default = item.name, item.parameter.default if item.parameter else ""
        if item.parameter and item.parameter.optional and (stated or not item.type):
            plain = is_quotable(default, 30) and not re.search(r"[@\s]|.[\[\]{}].", default)
            name = f"[{name}={default}]" if plain else f"[{name}]"
        head = {
            EntryKind.TYPE_PARAM: f"@template {name}{dash}",
            EntryKind.PARAM: f"@param{braced} {name}{dash}",
            EntryKind.YIELDS: f"@yields{braced}",
            EntryKind.RAISES: f"@throws {{{name}}}",
        }.get(item.kind) or f"@{habits['returns']}{braced}"
        return [Paragraph(head + " ", item.text, "  ")]


class TSDoc(JSDoc):
    markup = markup.TSDOC
    kinds = (EntryKind.TYPE_PARAM, EntryKind.PARAM, EntryKind.RETURNS, EntryKind.RAISES)
    lists_fields = False

    def entry(self, item: Item, habits: Habits) -> list[Paragraph]:
        if item.kind is EntryKind.RAISES:
            return [Paragraph(f"@throws {{@link {item.name}}} ", lower_first(item.text), "  ")]
        heads = {
            EntryKind.TYPE_PARAM: f"@typeParam {item.name} - ",
            EntryKind.PARAM: f"@param {item.name} - ",
        }
        return [Paragraph(heads.get(item.kind, "@returns "), item.text, "  ")]


class Javadoc(Convention):
    line_markup = markup.MARKDOWN_JAVADOC
    markup = markup.JAVADOC
    deprecation_tag = "@deprecated"
    kinds = (EntryKind.TYPE_PARAM, EntryKind.PARAM, EntryKind.RETURNS, EntryKind.RAISES)

    def entry(self, item: Item, habits: Habits) -> list[Paragraph]:
        head = {
            EntryKind.TYPE_PARAM: f"@param <{item.name}> ",
            EntryKind.PARAM: f"@param {item.name} ",
            EntryKind.RAISES: f"@throws {item.name} ",
        }.get(item.kind, "@return ")
        return [Paragraph(head, _phrase(item.text), "    ")]


class Yard(Convention):
    markup = markup.YARD
    deprecation_tag = "@deprecated"
    goes_last = _CLOSING_TAG
    kinds = (EntryKind.PARAM, EntryKind.YIELDS, EntryKind.RETURNS, EntryKind.RAISES)

    def entry(self, item: Item, habits: Habits) -> list[Paragraph]:
        head = {
            EntryKind.PARAM: f"@param {item.name} ",
            EntryKind.YIELDS: f"@yield [{item.name}] " if item.name else "@yield ",
            EntryKind.RAISES: f"@raise [{item.name}] ",
        }.get(item.kind, "@return ")
        return [Paragraph(head, _phrase(item.text), "  ")]


class Sphinx(Convention):
    markup = markup.REST
    kinds = (EntryKind.PARAM, EntryKind.RETURNS, EntryKind.YIELDS, EntryKind.RAISES)

    def entry(self, item: Item, habits: Habits) -> list[Paragraph]:
        fields: Mapping[EntryKind, tuple[str, str]] = {
            EntryKind.PARAM: (f"param {item.name}", f"type {item.name}"),
            EntryKind.YIELDS: ("yields", "ytype"),
            EntryKind.RAISES: (f"raises {item.name}", ""),
        }
        field, type_field = fields.get(item.kind) or (habits["returns"], "rtype")
        described = Paragraph(f":{field}: ", item.text, habits.entry_indent)
        if item.type and habits["types"] == "stated":
            return [described, Paragraph(f":{type_field}: {item.type}")]
        return [described]


class RDoc(Convention):
    """A labelled list of parameters, then sentences. TomDoc differs only in its labels."""

    markup = markup.RDOC
    kinds = (EntryKind.PARAM, EntryKind.YIELDS, EntryKind.RETURNS, EntryKind.RAISES)
    parts = (EntryKind.YIELDS, EntryKind.RETURNS, EntryKind.RAISES)

    def entry(self, item: Item, habits: Habits) -> list[Paragraph]:
        if item.kind is EntryKind.PARAM:
            label = f"{item.name} - " if habits["label"] == "dash" else f"+{item.name}+:: "
            return [Paragraph(label, item.text, "  ")]
        text = lower_first(item.text)
        if item.kind is EntryKind.YIELDS:
            return [Paragraph("Yields ", text.removeprefix("gives ").removeprefix("control "))]
        return [
            Paragraph(f"Raises {item.name} " if item.kind is EntryKind.RAISES else "Returns ", text)
        ]


def _phrase(sentence: str) -> str:
    """Javadoc and YARD describe with a phrase, which has no capital and no full stop."""
    return lower_first(sentence) if ". " in sentence else lower_first(sentence).removesuffix(".")
