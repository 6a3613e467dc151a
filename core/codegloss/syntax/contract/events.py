"""What happens in a function's body, and the tests that decide whether it does."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from codegloss.syntax.facts.types import Raise
from codegloss.syntax.facts.values import UNKNOWN, Expression, Shape, joined, negated

NO_RESULT = (Shape.NOTHING, Shape.SELF)


class Act(StrEnum):
    RETURN = "return"
    RAISE = "raise"  # or return an error, or end the process
    YIELD = "yield"
    JUMP = "jump"  # `break` or `continue`
    CALL = "call"
    BIND = "bind"  # give a local variable a value
    ASSIGN = "assign"  # give anything else one
    DELETE = "delete"
    HOLD = "hold"  # enter a `with`
    REQUIRE = "require"
    SWALLOW = "swallow"  # catch an error and do no more than log it


@dataclass(frozen=True, eq=False)
class Event:
    """Its expressions are in terms of what the function was given, and not of its variables."""

    act: Act
    value: Expression = UNKNOWN
    target: Expression = UNKNOWN
    operator: str = ""
    guards: tuple[Expression, ...] = ()  # the tests around it, the outermost first
    passed: tuple["Event", ...] = ()  # the returns and raises that could have come before it
    errors: tuple[Raise, ...] = ()
    is_discarded: bool = False  # a call that is a statement of its own
    is_final: bool = False  # in a `finally`, so an earlier return does not prevent it


def condition_of(event: Event, apart_from: Sequence[Event] = ()) -> Expression:
    """The test under which an event happens, unless an unrelated error is raised first."""
    earlier = [
        tuple(guard for guard in one.guards if guard not in event.guards)
        for one in event.passed
        if one not in apart_from and _competes(one, event) and not _excludes(one, event)
    ]
    widest = (one for one in earlier if not any({*other} < {*one} for other in earlier))
    return joined("and", *(negated(joined("and", *tests)) for tests in widest), *event.guards)


def _competes(earlier: Event, event: Event) -> bool:
    """A raise counts only for another one that has no test of its own after it."""
    if any(guard.shape is Shape.CAUGHT for guard in {*earlier.guards} - {*event.guards}):
        return False
    is_last_resort = event.act is Act.RAISE and {*event.guards} < {*earlier.guards}
    return earlier.act is Act.RETURN or is_last_resort


def _excludes(one: Event, other: Event) -> bool:
    """Whether both cannot happen, as with `x == 1` and `x == 2`."""
    ours, theirs = _equalities(one), _equalities(other)
    return any(ours[subject].isdisjoint(theirs[subject]) for subject in ours.keys() & theirs)


def _equalities(event: Event) -> dict[Expression, set[Expression]]:
    found = {}
    for guard in event.guards:
        tests = guard.parts if guard.shape is Shape.LOGIC and guard.name == "or" else (guard,)
        if all(map(_is_fixing, tests)) and len({test.parts[0] for test in tests}) == 1:
            found[tests[0].parts[0]] = {test.parts[1] for test in tests}
    return found


def _is_fixing(test: Expression) -> bool:
    is_equality = test.shape is Shape.COMPARISON and test.name in ("==", "===", "when")
    return is_equality and test.parts[1].shape in (Shape.STRING, Shape.NUMBER)
