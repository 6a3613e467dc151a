"""Say when a function raises, returns an error or ends the process."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from codegloss.prose.contract.conditions import any_of, condition
from codegloss.prose.contract.wording import Wording, attempt
from codegloss.prose.english import listed
from codegloss.syntax.contract.types import Failure
from codegloss.syntax.facts.types import Raise
from codegloss.syntax.facts.values import TRUE, Shape
from codegloss.syntax.words import is_quotable

_MOST_REASONS, _LONGEST_MESSAGE, _LONGEST = 3, 140, 200
_NOT_GIVEN = (Shape.UNKNOWN, Shape.SELF, Shape.OTHER, Shape.CAUGHT)
_WITH_MESSAGE = "with the message"


def when_raised(error: str, wording: Wording) -> str:
    """Empty if the code shows no reason."""
    raises = [one for one in wording.facts.raises if one.type == error]
    types = {one.type for one in wording.facts.raises}
    if any(one.always for one in raises) or (wording.contract.always_fails and types == {error}):
        if "NotImplemented" in error and wording.function.owner:
            return "unless a subclass implements it"
        message = _quoted(raises[0].message, wording) if not raises[1:] else ""
        return f"always, {_WITH_MESSAGE} {message}" if message else "always"
    by_start = {e.start: failure for failure in wording.contract.failures for e in failure.errors}
    return _reasons([_reason(by_start.get(one.start), one, wording) for one in raises])


def _reasons(reasons: Sequence[tuple[str, str] | None]) -> str:
    distinct = list(dict.fromkeys(reasons))
    known = sorted(filter(None, distinct), key=lambda reason: reason[0] != "if")[:_MOST_REASONS]
    while sum(len(text) for _, text in known) > _LONGEST:
        known.pop()
    clauses = [
        f"{opening} " + (", or if " if opening == "if" else " or ").join(text for _, text in group)
        for opening, group in groupby(known, lambda reason: reason[0])
    ]
    return ", or ".join(clauses + ["in other cases"] * (0 < len(known) < len(distinct)))


def _reason(
    failure: Failure | None, error: Raise | None, wording: Wording
) -> tuple[str, str] | None:
    """The opening words of a clause, and the rest."""
    if error and error.type in error.handling:
        return "if", "a call that it makes fails with it"
    message = _quoted(error.message, wording) if error and " " in error.message else ""
    when = attempt(condition, failure.condition, wording) if failure else ""
    if failure and when and not (message and _is_obscure(failure, wording)):
        return "if", when
    if message:
        return _WITH_MESSAGE, message
    if failure and (when := attempt(condition, failure.last_test, wording)):
        return "in some cases where", when
    tested = [*failure.condition.within()] if failure else []
    names = {one.name for one in tested if one.shape is Shape.ARGUMENT}
    if len(names) == 1 and not any(one.shape in _NOT_GIVEN for one in tested):
        return "if", f"`{names.pop()}` is not accepted"
    if error and error.handling:
        return "after catching", listed([f"`{name}`" for name in error.handling], "or")
    return None


def _is_obscure(failure: Failure, wording: Wording) -> bool:
    """Whether it hangs on what another function does, or is only what other errors leave over."""
    calls = (one for one in failure.condition.within() if one.shape is Shape.CALL)
    is_left_over = failure.last_test == TRUE and wording.contract.failures[1:]
    return bool(is_left_over) or not all(wording.idiom(call).meaning for call in calls)


def _quoted(message: str, wording: Wording) -> str:
    text = (message if message.endswith("...") else message.removesuffix(".")).replace("`", "'")
    return f'"{text}"' if is_quotable(text, _LONGEST_MESSAGE) and wording.is_harmless(text) else ""


def other_failures(wording: Wording) -> Iterator[str]:
    """Sentences without a subject, on the failures that get no entry of their own."""
    kinds: dict[str, list[Failure]] = {}
    for failure in wording.contract.failures:
        if failure.last_test.shape is not Shape.CAUGHT and (
            verb := _way_of_failing(failure, wording)
        ):
            kinds.setdefault(verb, []).append(failure)
    for verb, failures in list(kinds.items())[:2]:
        if any(failure.condition == TRUE for failure in failures):
            if len(wording.contract.failures) == 1 and wording.contract.always_fails:
                yield f"always {verb}"
            continue
        # If a call is made and fails, it does not matter what led to the call.
        tests = [f.last_test if _is_failed_call(f) else f.condition for f in failures]
        if when := any_of(tests, wording):
            yield f"{verb} if {when}"
        elif verb != "returns an error":
            yield f"{verb} in some cases"


def _is_failed_call(failure: Failure) -> bool:
    """Whether its last test is of a call's error, and no other test lets that error pass."""
    test = failure.last_test
    if test.name != "!=" or test.parts[0].shape is not Shape.PART:
        return False
    return [*failure.condition.within()].count(test.parts[0]) <= 1


def _way_of_failing(failure: Failure, wording: Wording) -> str:
    value, verb = failure.value, wording.word("raise") + "s"
    if failure.errors:
        is_listed = {one.type for one in wording.facts.raises} >= {
            one.type for one in failure.errors
        }
        return "" if is_listed else f"{verb} `{failure.errors[0].type}`"
    meaning = wording.idiom(value).meaning
    if meaning in ("exit", "panic"):
        return "exits the process" if meaning == "exit" else "panics"
    if value.shape is Shape.UNKNOWN and not value.name:
        return ""
    is_named = value.shape in (Shape.NAME, Shape.MEMBER) and value.root.shape is Shape.NAME
    return f"returns {(is_named and attempt(wording.code, value)) or 'an error'}"
