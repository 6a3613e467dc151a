"""Give a draft the sentences that follow from the code."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from codegloss.prose.contract.details import details_of, main_action, shorthand_for
from codegloss.prose.contract.effects import worth_telling
from codegloss.prose.contract.failures import when_raised
from codegloss.prose.contract.parameters import remarks_on
from codegloss.prose.contract.results import result_of
from codegloss.prose.contract.wording import Wording, attempt
from codegloss.prose.draft import Draft
from codegloss.prose.types import Origin, Part, Sentence
from codegloss.prose.values import is_predicate, is_promised
from codegloss.syntax.contract.marks import deprecation_of, route_of
from codegloss.syntax.facts.roles import is_constructor
from codegloss.syntax.facts.values import Expression, Shape, negated

_MOST_DETAILS, _MOST_REMARKS, _LONGEST_SUMMARY = 3, 3, 110


class ContractWriter:
    def fill(self, drafts: Sequence[Draft]) -> None:
        for draft in drafts:
            wording = Wording(draft)
            switches = _parameters(draft, wording)
            if draft.facts.returns or draft.facts.yields:
                _result(draft, wording)
            if draft.request.raises:
                _errors(draft, wording)
            if draft.request.summary:
                _summary(draft, wording)
                _details(draft, wording, switches)


def _fact(part: Part, text: str, name: str = "", alone: str = "", tells: bool = True) -> Sentence:
    return Sentence(part, text, Origin.CODE, name, tells, alone)


def _parameters(draft: Draft, wording: Wording) -> set[Expression]:
    """Gives the tests of the flags whose effects it has told."""
    switches = set()
    for parameter in draft.facts.parameters:
        if not draft.request.summary and parameter.name not in draft.request.params:
            continue
        for remark in islice(remarks_on(parameter, wording), _MOST_REMARKS):
            sentence = _fact(
                Part.PARAM, remark.in_entry, parameter.name, remark.alone, bool(remark.alone)
            )
            is_first = remark.is_whole and not draft.opening(Part.PARAM, parameter.name)
            (draft.open if is_first else draft.note)(sentence)
            if remark.in_entry.startswith(("if true", "if false")):
                flag = Expression(Shape.ARGUMENT, parameter.name)
                switches.add(flag if remark.in_entry.startswith("if true") else negated(flag))
    return switches


def _result(draft: Draft, wording: Wording) -> None:
    if not (draft.request.returns or draft.request.summary):
        return
    whole, exceptions, tells = result_of(wording)
    verb = "returns" if draft.facts.returns else "yields"
    is_later = is_promised(draft.function) and draft.facts.returns
    if is_later and whole and whole != wording.word("a pending result"):
        whole = f"a promise that resolves to {whole.removeprefix('always ')}"
    if whole:
        is_reported = whole.startswith("whether ") and wording.language.docs.opens_with_name
        alone = f"{'reports' if is_reported else verb} {whole}".replace(
            "returns always", "always returns"
        )
        if tells and not draft.contract.calls and len(whole) <= _LONGEST_SUMMARY:
            draft.stand_in = "" if worth_telling(wording) else alone
        sentence = _fact(Part.RETURNS, whole, "", alone * tells, tells)
        written = draft.opening(Part.RETURNS)
        if written and tells and re.search(r"\bif\b", whole):
            draft.note(replace(sentence, text=f"that is {whole}"))
        draft.open(sentence)
    elif exceptions and not (
        draft.opening(Part.RETURNS) and is_predicate(draft.function, draft.facts)
    ):
        alone = f"{'resolves to' if is_later else verb} {exceptions}"
        is_apart = draft.opening(Part.RETURNS) or exceptions.lower().startswith(("true", "false"))
        text = alone if is_later else exceptions if is_apart else f"or {exceptions}"
        draft.note(_fact(Part.RETURNS, text, "", alone))


def _errors(draft: Draft, wording: Wording) -> None:
    usual = draft.function.source.language.docs.errors
    for error in dict.fromkeys(one.type for one in draft.facts.raises):
        draft.open(_fact(Part.RAISES, when_raised(error, wording), error))
        guess = usual.get(error.rpartition(".")[2], "if the operation fails")
        draft.open(Sentence(Part.RAISES, guess, Origin.NAME, error))


def _summary(draft: Draft, wording: Wording) -> None:
    """Where what the name says is not what the function does."""
    contract, function = draft.contract, draft.function
    if route := route_of(function):
        if draft.opening(Part.SUMMARY):
            draft.note(_fact(Part.DETAIL, f"serves `{route}`"))
        draft.open(_fact(Part.SUMMARY, f"serve `{route}`"))
    if contract.is_empty and not is_constructor(function):
        draft.stand_in = "does nothing here"
        draft.note(_fact(Part.DETAIL, draft.stand_in))
    errors = [*{one.type for one in draft.facts.raises}]
    if contract.always_fails and len(errors) == 1 and not is_constructor(function):
        always = f"always {wording.word('raise')} `{errors[0]}`"
        if "Unsupported" in errors[0] or "NotSupported" in errors[0]:
            draft.open(_fact(Part.SUMMARY, always))
        elif "NotImplemented" not in errors[0]:
            draft.stand_in = always
    if (successor := deprecation_of(function, contract)) is not None:
        advice = f"use `{successor}` instead" if successor else "avoid it in new code"
        draft.note(_fact(Part.DEPRECATED, advice))


def _details(draft: Draft, wording: Wording, switches: set[Expression]) -> None:
    for text in islice(filter(None, details_of(wording, switches)), _MOST_DETAILS):
        draft.note(_fact(Part.DETAIL, text))
    draft.stand_in = (
        draft.stand_in or attempt(main_action, wording) or attempt(shorthand_for, wording, True)
    )
