"""The entries of a comment: the model's sentences, and those that the code itself supplies."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from codegloss.comments.compiler import with_optional_as_called
from codegloss.comments.conventions.base import Item
from codegloss.comments.habits import Habits
from codegloss.comments.needs import Needs
from codegloss.comments.quoting import quotable_facts
from codegloss.prose.english import DESCRIPTIVE, in_mood, listed, lower_first, mood_of, upper_first
from codegloss.prose.types import Part, Prose, ProseRequest
from codegloss.syntax.declarations import Function
from codegloss.syntax.doc_comments.structure import EntryKind
from codegloss.syntax.facts import Facts
from codegloss.syntax.facts.stated_types import closest_use, element_of
from codegloss.syntax.facts.values import Expression, Shape
from codegloss.syntax.parameter import Parameter, ParameterKind
from codegloss.syntax.words import is_quotable
from codegloss.workspace.project import Project

_CODE_LIMIT = 56
_TYPE_LIMIT = 200
_FETCHES = re.compile(r"^(?:Return|Get)s? (?:or \w+ )?((?:the|an?|this|whether|[Tt]rue) )?")
_HAS_SUBJECT = re.compile("`|If |Of ")
_LABEL = re.compile(r"([A-Z][a-z]+): +(?=\w)")
_TYPE_USES = {
    "itself": "The type of {}.",
    "elements": "The type of the elements of {}.",
    "keys": "The type of the keys of {}.",
    "values": "The type of the values of {}.",
    "content": "The type of the value in {}.",
    "other": "A type used by {}.",
}


def request_for(function: Function, needs: Needs, every_entry: bool) -> ProseRequest:
    parameters = [inner for _, inner in _described(function, needs)]
    known = {parameter.name for parameter in needs.facts.parameters}
    fields = tuple({one.name: one for one in parameters if one.name not in known}.values())
    facts = replace(needs.facts, parameters=needs.facts.parameters + fields)
    has_result = EntryKind.RETURNS in needs.sections or (
        EntryKind.YIELDS in needs.sections and not function.source.language.facts.yields_to_block
    )
    names = tuple(dict.fromkeys(parameter.name for parameter in parameters))
    raises = EntryKind.RAISES in needs.sections
    return ProseRequest(
        function, facts, needs.summary, names, has_result, raises, every_entry, needs.is_published
    )


def summary_for(sentence: str, facts: Facts, habits: Habits) -> str:
    function = habits.declaration
    rules = function.source.language.docs
    if label := _LABEL.match(sentence):  # it would read as the heading of a section
        rest = sentence[label.end() :]
        sentence = f"{label[1]} {lower_first(rest)}" if mood_of(label[1]) else rest
    sentence = in_mood(_with_stop(sentence), habits.mood)
    if rules.property_head.matches(function.head) and habits["properties"] == "noun":
        sentence = _FETCHES.sub(lambda found: found[1] or "the ", sentence)
    if not rules.opens_with_name:
        return upper_first(sentence)
    phrase = lower_first(sentence.removeprefix(function.name + " "))
    if re.match(r"(?:whether|true if)\b", phrase):
        phrase = "reports whether " + re.sub("^(?:whether|true if) ", "", phrase)
    elif mood_of(phrase) != DESCRIPTIVE and re.match(r"(?:the|an?) ", phrase):
        phrase = ("returns " if facts.returns and phrase.startswith("the ") else "is ") + phrase
    return f"{function.name} {phrase}"


def details_for(prose: Prose, needs: Needs, habits: Habits) -> str:
    """The paragraph under the summary."""
    sentences = [one.text for one in prose.of(Part.DETAIL)]
    if habits.declaration.source.language.docs.opens_with_name:  # its sentences have a subject
        sentences = [
            one if _HAS_SUBJECT.match(one) else f"It {lower_first(one)}" for one in sentences
        ]
        if " reports whether " in prose.summary:
            sentences = [re.sub("^It reports whether ", "That is so if ", one) for one in sentences]
    if (advice := prose.text(Part.DEPRECATED)) and not needs.convention.deprecation_tag:
        sentences.insert(0, f"It is deprecated, so {lower_first(advice)}")
    return " ".join(sentences)


def items_for(function: Function, needs: Needs, prose: Prose, project: Project) -> list[Item]:
    facts = quotable_facts(needs.facts, function.source.language)
    if needs.missing(EntryKind.PARAM):
        facts = with_optional_as_called(function, facts, needs.in_brackets, project)
    needs = replace(needs, facts=facts)
    items = [
        Item(EntryKind.TYPE_PARAM, _type_parameter_text(name, facts), name)
        for name in needs.missing(EntryKind.TYPE_PARAM)
    ]
    items += (
        Item(
            EntryKind.PARAM,
            _with_stop(prose.params[one.name]),
            label,
            _stated(one.type),
            one,
            prose.tells(Part.PARAM, one.name),
        )
        for label, one in _described(function, needs)
    )
    result = _with_stop(upper_first(re.sub(r"^(?:Return|Yield)s?:? (?=\w)", "", prose.returns)))
    for kind in needs.sections:
        if kind is EntryKind.RAISES:
            errors = dict.fromkeys(one.type for one in facts.raises)
            items += (
                Item(
                    kind,
                    prose.text(Part.RAISES, error),
                    error,
                    tells=prose.tells(Part.RAISES, error),
                )
                for error in errors
            )
        elif kind is EntryKind.YIELDS and function.source.language.facts.yields_to_block:
            items.append(_block_item(facts.block_arguments))
        else:
            stated = (
                element_of(facts.return_type, function.source.language)
                if kind is EntryKind.YIELDS
                else facts.return_type
            )
            items.append(Item(kind, result, type=_stated(stated), tells=prose.tells(Part.RETURNS)))
    return items


def _described(function: Function, needs: Needs) -> Iterator[tuple[str, Parameter]]:
    """The parameters and fields that get an entry, each with the entry's label."""
    by_name = {parameter.name: parameter for parameter in needs.facts.parameters}
    # From entries for its keys, a compiler would make a new type for the parameter.
    is_compiled = function.source.language.docs.compiler_reads_entries
    for name in needs.missing(EntryKind.PARAM):
        yield name, by_name[name]
        for inner in (
            by_name[name].fields if needs.convention.lists_fields and not is_compiled else ()
        ):
            if inner.kind is not ParameterKind.KEYWORDS:
                yield f"{name}.{inner.name}", inner


def _block_item(arguments: Sequence[Expression]) -> Item:
    codes = [argument.code for argument in arguments]
    if not codes:
        return Item(EntryKind.YIELDS, "Gives control to the block.")
    if not all(is_quotable(code, _CODE_LIMIT // 2) for code in codes):
        return Item(EntryKind.YIELDS, f"Gives {'values' if codes[1:] else 'a value'} to the block.")
    named = all(one.shape in (Shape.NAME, Shape.BOOLEAN) for one in arguments)
    text = f"Gives {listed([f'`{code}`' for code in codes])} to the block."
    return Item(EntryKind.YIELDS, text, ", ".join(codes) if named else "")


def _type_parameter_text(name: str, facts: Facts) -> str:
    users = [*(f"`{one.name}`" for one in facts.parameters), "the result"]
    found = closest_use(name, [*(one.type for one in facts.parameters), facts.return_type])
    return (
        _TYPE_USES[found[1]].format(users[found[0]]) if found else "A type that the caller chooses."
    )


def _stated(type_text: str) -> str:
    return type_text if is_quotable(type_text, _TYPE_LIMIT) else ""


def _with_stop(sentence: str) -> str:
    sentence = sentence.strip()
    return sentence if sentence.endswith((".", "?", "!")) else sentence + "."
