"""Give a draft the sentences that follow from the code."""

import re
from collections.abc import Sequence
from itertools import islice

from codegloss.prose.contract.details import details_of, main_action, shorthand_for
from codegloss.prose.contract.effects import worth_telling
from codegloss.prose.contract.failures import when_raised
from codegloss.prose.contract.parameters import remarks_on
from codegloss.prose.contract.results import result_of
from codegloss.prose.contract.wording import Wording, attempt
from codegloss.prose.draft import Draft
from codegloss.prose.types import Origin, Part, Sentence
from codegloss.prose.values import is_abstract, is_predicate, is_promised
from codegloss.syntax.contract.marks import deprecation_of, route_of
from codegloss.syntax.facts.roles import is_constructor
from codegloss.syntax.facts.values import Expression

_MOST_DETAILS, _MOST_REMARKS = 3, 3
_HAS_CASES = re.compile(r"(?i)\b(?:if|when|otherwise|null|none|nil|undefined)\b")


class ContractWriter:
    def fill(self, drafts: Sequence[Draft]) -> None:
        for draft in drafts:
            wording = Wording(draft)
            switches = _parameters(draft, wording)
            if draft.request.returns or (
                draft.request.summary and (draft.facts.returns or draft.facts.yields)
            ):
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
    switches: set[Expression] = set()
    for parameter in draft.facts.parameters:
        if not draft.request.summary and parameter.name not in draft.request.params:
            continue
        for remark in islice(remarks_on(parameter, wording), _MOST_REMARKS):
            sentence = _fact(
                Part.PARAM, remark.in_entry, parameter.name, remark.alone, bool(remark.alone)
            )
            is_first = remark.is_whole and not draft.opening(Part.PARAM, parameter.name)
            (draft.open if is_first else draft.note)(sentence)
            switches.update([remark.switch] if remark.switch else [])
    return switches


def _result(draft: Draft, wording: Wording) -> None:
    whole, exceptions, tells = result_of(wording)
    verb = "returns" if draft.facts.returns else "yields"
    is_later = is_promised(draft.function) and draft.facts.returns
    borrowed = draft.opening(Part.RETURNS)
    is_covered = borrowed and (
        _HAS_CASES.search(borrowed.text) or is_predicate(draft.function, draft.facts)
    )
    if whole:
        if is_later and whole != wording.word("a pending result"):
            whole = f"a promise that resolves to {whole.removeprefix('always ')}"
        if whole.startswith("whether ") and wording.language.docs.opens_with_name:
            verb = "reports"
        alone = f"{verb} {whole}".replace(f"{verb} always", f"always {verb}")
        is_all = not draft.contract.calls and not worth_telling(wording)
        if (tells or whole.startswith("a new `")) and is_all:
            draft.stand_in = alone
        if borrowed and not is_covered and " if " in whole:
            draft.note(_fact(Part.RETURNS, f"that is {whole}", "", alone))
        draft.open(_fact(Part.RETURNS, whole, "", alone * tells, tells))
    elif exceptions and not is_covered:
        alone = f"{'resolves to' if is_later else verb} {exceptions}"
        is_apart = borrowed or exceptions.lower().startswith(("true", "false"))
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
    if contract.always_fails and not is_constructor(function) and not is_abstract(draft.facts):
        errors = [*{f"`{one.type}`" for one in draft.facts.raises}]
        always = f"always {wording.word('raise')} {errors[0] if len(errors) == 1 else 'an error'}"
        ends_process = any(wording.idiom(one.value).meaning for one in contract.failures)
        if (
            contract.calls
            or contract.effects
            or ends_process
            or wording.language.contract.error_type
        ):
            draft.stand_in = always if errors else ""
        else:
            draft.open(_fact(Part.SUMMARY, always))
    if (successor := deprecation_of(function, contract)) is not None:
        advice = f"use `{successor}` instead" if successor else "avoid it in new code"
        draft.note(_fact(Part.DEPRECATED, advice))


def _details(draft: Draft, wording: Wording, switches: set[Expression]) -> None:
    for text in islice(filter(None, details_of(wording, switches)), _MOST_DETAILS):
        draft.note(_fact(Part.DETAIL, text))
    draft.stand_in = (
        draft.stand_in or attempt(main_action, wording) or attempt(shorthand_for, wording, True)
    )
