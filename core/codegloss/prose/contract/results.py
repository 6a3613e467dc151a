"""Say what comes back, and when."""

from collections.abc import Sequence
from typing import NamedTuple

from codegloss.prose.contract.conditions import any_of, condition
from codegloss.prose.contract.values import (
    RESULT_OF,
    collected,
    described_value,
    first_item,
    fixes_an_argument,
)
from codegloss.prose.contract.wording import Unsayable, Wording, attempt
from codegloss.prose.lexicon import stems
from codegloss.prose.values import gives_only_an_error, is_abstract, is_pending, is_predicate
from codegloss.syntax.contract.types import Case
from codegloss.syntax.facts.values import (
    FALSE,
    LITERALS,
    TRUE,
    UNKNOWN,
    Expression,
    Shape,
    joined,
    negated,
    terms,
)
from codegloss.syntax.words import words

_MOST_CASES, _LONGEST = 4, 230


class Result(NamedTuple):
    whole: str = ""  # all that there is to say
    exceptions: str = ""  # or else what comes back at times, as in "None if `a` is empty"
    tells: bool = True


def result_of(wording: Wording) -> Result:
    cases, facts = wording.contract.cases, wording.facts
    if facts.yields and not facts.returns:
        return Result(attempt(_yielded, wording))
    values = list(dict.fromkeys(case.value for case in cases))
    if wording.contract.always_fails and facts.returns and not is_abstract(facts):
        return Result("nothing, since it always fails", tells=False)
    if not cases or gives_only_an_error(wording.function, facts):
        return Result()
    if is_predicate(wording.function, facts) and (values[1:] or values[0].shape not in LITERALS):
        return _answer(cases, wording)
    if not values[1:]:
        return _only(values[0], wording)
    for say in _search, _or_on_error, _all_alike, _in_order:
        if 0 < len(text := attempt(say, cases, wording)) <= _LONGEST:
            return Result(text)
    special = [value for value in values if _is_special(value)]
    usual = [value for value in values if value not in special]
    exceptions = _exceptions(special if usual else special[:-1], cases, wording)
    main = _only(usual[0], wording) if len(usual) == len(special) == 1 else Result()
    if main.whole and main.tells and exceptions:
        return Result(f"{main.whole}, or {exceptions}")
    return Result(exceptions=exceptions)


def _only(value: Expression, wording: Wording) -> Result:
    contract, facts = wording.contract, wording.facts
    if value.shape is Shape.SELF:
        return Result(
            wording.noun(value) + ", for chaining" * bool(contract.calls or contract.effects)
        )
    if value.shape in LITERALS or value.is_empty:
        may_be_replaced = wording.language.contract.rewriting_head.search(wording.function.head)
        text = "" if may_be_replaced else attempt(wording.noun, value)
        return Result(
            text and (f"{text}, unless it fails" if contract.failures else f"always {text}")
        )
    if is_pending(value, wording.language):
        return Result(wording.word("a pending result"), tells=not facts.return_type)
    text = attempt(described_value, value, wording)
    if (
        not text
        or value.is_field
        or (value.shape is Shape.UNKNOWN and (value.target or value).is_field)
    ):
        return Result()
    if text.startswith(RESULT_OF):
        return Result(text, tells=fixes_an_argument(value)) if text.endswith(")`") else Result()
    if contract.cached_in:
        return Result()  # it is not new after the first call
    if value.shape is Shape.ARGUMENT:
        return Result(f"{text} itself")
    known = stems(f"{wording.function.name} {wording.function.owner} {facts.return_type} new")
    adds_words = any(len(word) > 1 for word in stems(text) - known)
    return Result(text, tells=adds_words or value.shape is Shape.OPERATION)


def _yielded(wording: Wording) -> str:
    if len(wording.contract.yielded) != 1:
        raise Unsayable
    (only,) = wording.contract.yielded
    loop, *tests = terms("and", only.condition) or [TRUE]
    if only.value.shape is Shape.SEVERAL:
        return described_value(only.value, wording)
    if loop.shape is not Shape.LOOPING or not loop.target:
        raise Unsayable
    return collected(loop.target, only.value, tests, wording)


def _search(cases: Sequence[Case], wording: Wording) -> str:
    """A loop that returns the item that it looks for."""
    found, *rest = cases
    loop, *tests = terms("and", found.condition) or [TRUE]
    if found.value.shape is not Shape.ITEM or not loop.target or not tests or rest[1:]:
        raise Unsayable
    first = first_item(loop.target, tests, wording)
    return f"{first}, or {wording.noun(rest[0].value)} if there is none"


def _all_alike(cases: Sequence[Case], wording: Wording) -> str:
    """As when each path builds a record with the same keys."""
    texts = {described_value(case.value, wording) for case in cases}
    is_made = all(case.value.shape in (Shape.MAP, Shape.INSTANCE, Shape.SEVERAL) for case in cases)
    return texts.pop() if len(texts) == 1 and is_made else ""


def _or_on_error(cases: Sequence[Case], wording: Wording) -> str:
    usual, fallback = sorted(cases, key=lambda case: case.test != TRUE)[:2]
    if cases[2:] or fallback.test.shape is not Shape.CAUGHT or usual.test != TRUE:
        raise Unsayable
    first, second = (described_value(case.value, wording) for case in (usual, fallback))
    return f"{first}, or {second} if {condition(fallback.test, wording)}"


def _in_order(cases: Sequence[Case], wording: Wording) -> str:
    """Every case, so that each needs only its own test."""
    *firsts, last = cases
    is_open = any(c.condition == UNKNOWN or c.test == TRUE for c in firsts) or last.test != TRUE
    # After an error that it ignores, a later case may take an earlier one's place.
    if len(cases) > _MOST_CASES or is_open or wording.contract.swallowed:
        raise Unsayable
    texts = {case.value: described_value(case.value, wording) for case in cases}
    if all(t.startswith(RESULT_OF) for t in texts.values()) or " if " in " ".join(texts.values()):
        raise Unsayable
    if len({*texts.values()}) < len(texts):
        raise Unsayable
    groups: list[tuple[Expression, Expression]] = []
    for case in firsts:
        earlier = groups.pop()[1] if groups and groups[-1][0] == case.value else FALSE
        groups.append((case.value, joined("or", earlier, case.test)))
    said = [f"{texts[value]} if {condition(test, wording)}" for value, test in groups]
    if not said[1:] and _is_special(groups[0][0]) and not _is_special(last.value):
        return f"{texts[last.value]}, or {said[0]}"
    return ("; " if said[1:] else ", ").join([*said, f"otherwise {texts[last.value]}"])


def _is_special(value: Expression) -> bool:
    """Whether a caller may have to check for it."""
    if value.shape is Shape.SEVERAL:
        return all(map(_is_special, value.parts))
    is_constant = value.root.shape is Shape.NAME and value.name.isupper()
    return value.shape in (*LITERALS, Shape.ARGUMENT) or value.is_empty or is_constant


def _exceptions(values: Sequence[Expression], cases: Sequence[Case], wording: Wording) -> str:
    said = []
    for value in values:
        noun = attempt(described_value, value, wording) + " itself" * (
            value.shape is Shape.ARGUMENT
        )
        when = any_of([case.condition for case in cases if case.value == value], wording)
        if noun and when:
            said.append(f"{noun} if {when}")
        elif value.shape is Shape.NOTHING and not _is_stated_optional(wording):
            said.append(f"{noun} in some cases")
    said = list(dict.fromkeys(said))
    is_clear = sum(map(len, said[:2])) < _LONGEST and ", " not in "".join(said[:2])
    return ", or ".join(said[:2]) if is_clear else said[0]


def _is_stated_optional(wording: Wording) -> bool:
    return bool({"none", "optional", "null", "undefined"} & {*words(wording.facts.return_type)})


def _answer(cases: Sequence[Case], wording: Wording) -> Result:
    """Of a predicate: the one test that it comes down to, or else what decides it early."""
    answers = [FALSE if case.value.shape is Shape.NOTHING else case.value for case in cases]
    answer = answers[-1] if cases[-1].test == TRUE else UNKNOWN
    for case, early in zip(cases[-2::-1], answers[-2::-1], strict=True):
        if case.condition == UNKNOWN or early not in (TRUE, FALSE) or case.test == TRUE:
            answer = UNKNOWN
        elif early == TRUE:
            answer = joined("or", case.test, answer)
        else:
            answer = joined("and", negated(case.test), answer)
    if answer.shape in (Shape.MEMBER, Shape.CALL) and not wording.idiom(answer).meaning:
        return Result()
    if text := attempt(condition, answer, wording):
        return Result(f"whether {text}")
    first = [case.value for case in cases[:1] if case.value.shape is Shape.BOOLEAN]
    return Result(exceptions=_exceptions(first, cases, wording))
