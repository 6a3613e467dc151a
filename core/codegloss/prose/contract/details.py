"""The sentences under a summary. Most lack a subject, as in "Does nothing if it is closed"."""

from collections.abc import Iterator, Sequence

from codegloss.prose.contract.conditions import any_of, condition, errors_caught
from codegloss.prose.contract.effects import STATE, effect_phrases, worth_telling
from codegloss.prose.contract.failures import other_failures
from codegloss.prose.contract.values import fixes_an_argument
from codegloss.prose.contract.wording import Unsayable, Wording, attempt
from codegloss.prose.english import described, listed
from codegloss.syntax.contract.idioms import LOCKS, is_logging
from codegloss.syntax.contract.types import Effect
from codegloss.syntax.facts.roles import is_constructor
from codegloss.syntax.facts.values import TRUE, Expression, Shape, joined, terms

_LONGEST = 150


def details_of(wording: Wording, told: set[Expression]) -> Iterator[str]:
    """The most important first. What happens under the tests in `told` has been said."""
    contract = wording.contract
    if contract.idle and not is_constructor(wording.function):
        yield (when := any_of(terms("or", contract.idle), wording)) and f"does nothing if {when}"
    elif contract.early:
        yield (when := attempt(condition, contract.early, wording)) and f"returns early if {when}"
    yield from other_failures(wording)
    for swallowed in contract.swallowed[:2]:
        call = swallowed.caught.target
        verb = "catches and logs" if swallowed.is_logged else "ignores"
        source = attempt(wording.callee, call) if call else ""
        errors = errors_caught(swallowed.caught, wording).replace("an error", "errors")
        yield f"{verb} {errors} from {source or 'some of its steps'}"
    if contract.cached_in:
        for_each = bool(wording.facts.parameters)
        yield (
            "caches each result"
            if for_each
            else "computes the result on first use and then reuses it"
        )
        return
    effects = [effect for effect in worth_telling(wording) if effect.condition not in told]
    certain = [e for e in effects if e.condition == TRUE and _is_idleness_told(wording)]
    yield _as_sentence(effect_phrases(certain, wording))
    yield _at_times([effect for effect in effects if effect not in certain], certain, wording)
    yield _lock(wording)
    yield _warning(wording)
    if not contract.cases:
        yield attempt(shorthand_for, wording)


def main_action(wording: Wording) -> str:
    """Its effects, if they are exact, and they and a call or two are all that it does."""
    effects, contract = worth_telling(wording), wording.contract
    told = {effect.meaning for effect in effects} | {"require", "require_present"}
    told |= {"write"} if any(meaning.endswith("_file") for meaning in told) else set()
    calls = [call for call in contract.calls if not is_logging(call.value, wording.language)]
    if contract.calls and not (calls or effects or contract.cases or contract.failures):
        return (
            "writes to the log"
            if all(c.condition == TRUE for c in contract.calls)
            else "may write to the log"
        )
    others = [call for call in calls if wording.idiom(call.value).meaning not in told]
    tests = {*(one.condition for one in effects), *(call.condition for call in others)}
    is_certain = tests == {TRUE} and _is_idleness_told(wording)
    phrases = effect_phrases(effects, wording)
    if not is_certain or not phrases or phrases[0].startswith("change ") or wording.facts.yields:
        raise Unsayable
    hands_on = any(case.value.shape is Shape.CALL for case in contract.cases)
    if hands_on or (contract.cases and told & {"print", "sleep"}):
        raise Unsayable  # beside its result, an effect is only a detail
    if not others:
        return _as_sentence(phrases if _share_a_verb(phrases) else phrases[:1])
    if others[2:] or phrases[1:] or effects[0].meaning == "spawn":
        raise Unsayable
    return f"{described(phrases[0])} and calls {listed([wording.callee(c.value) for c in others])}"


def shorthand_for(wording: Wording, always: bool = False) -> str:
    """The call that it stands for, if that fixes an argument."""
    call = wording.contract.delegate
    if not call or wording.idiom(call).meaning or call.name in ("super", ""):
        raise Unsayable
    if call.name == "this":
        call = Expression(Shape.CALL, wording.function.name, None, call.parts)
    if not (always or fixes_an_argument(call)):
        raise Unsayable
    return f"calls {wording.code(call)}"


def _is_idleness_told(wording: Wording) -> bool:
    """Effects are certain only apart from the cases in which nothing is done."""
    idle = wording.contract.idle
    return not idle or bool(
        attempt(condition, idle, wording) and not is_constructor(wording.function)
    )


def _as_sentence(phrases: Sequence[str]) -> str:
    if phrases[1:] and _share_a_verb(phrases):
        return listed([described(phrases[0]), *(one.partition(" ")[2] for one in phrases[1:])])
    return listed([described(phrase) for phrase in phrases]) if phrases else ""


def _share_a_verb(phrases: Sequence[str]) -> bool:
    return len({phrase.partition(" ")[0] for phrase in phrases}) == 1


def _warning(wording: Wording) -> str:
    """That it only logs a problem, which a caller might expect it to raise."""
    logs = [call for call in wording.contract.calls if is_logging(call.value, wording.language)]
    for level, said in ("warn", "a warning"), ("error", "an error"):
        tests = [
            call.condition for call in logs if call.value.name.lower().removesuffix("ing") == level
        ]
        if (
            not wording.contract.swallowed
            and joined("or", *tests) != TRUE
            and (when := any_of(tests, wording))
        ):
            return f"logs {said} if {when}"
    return ""


def _at_times(effects: Sequence[Effect], certain: Sequence[Effect], wording: Wording) -> str:
    """With the test, if they share one."""
    changed = {effect.operands[0] for effect in certain if effect.meaning in STATE}
    done = {(effect.meaning, effect.operands) for effect in certain}
    effects = [e for e in effects if (e.meaning, e.operands) not in done]
    effects = [e for e in effects if e.meaning not in STATE or e.operands[0] not in changed]
    if not (phrases := effect_phrases(effects, wording)):
        return ""
    (test, *others), also = {effect.condition for effect in effects}, "also " * bool(certain)
    is_looping = any(one.shape is Shape.LOOPING for one in terms("and", test))
    is_exact = not others and not is_looping and _is_idleness_told(wording)
    when, text = attempt(condition, test, wording) if is_exact else "", _as_sentence(phrases)
    if when and len(text + when) < _LONGEST:
        return f"if {when}, it {also}{text}"
    return f"may {also}{listed(phrases, 'or' if others else 'and')}"


def _lock(wording: Wording) -> str:
    locks = [e for e in wording.contract.effects if e.meaning in LOCKS]
    if len({(e.meaning, e.operands) for e in locks}) != 1 or locks[0].condition != TRUE:
        return ""
    kind = "lock" if locks[0].meaning == "lock" else "read lock"
    name = attempt(wording.operand, locks[0].operands[0])
    return name and f"takes and releases a {kind} on {name}"
