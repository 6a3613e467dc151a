"""The parts of a function's contract. Each test in them is one on what the function was given."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from codegloss.syntax.facts.types import Raise
from codegloss.syntax.facts.values import Expression


@dataclass(frozen=True)
class Case:
    """One result. The cases of a function are in order: the first whose `test` holds decides."""

    value: Expression
    test: Expression
    condition: Expression  # its test, and that no earlier case with another value holds


@dataclass(frozen=True)
class Failure:
    errors: tuple[Raise, ...]  # none for an error that is returned, or of an unknown type
    value: Expression  # the error that is returned, or the call that ends the process
    condition: Expression
    last_test: Expression


@dataclass(frozen=True)
class Effect:
    meaning: str  # a key of the idioms, or "set", "increase", "decrease" or "delete"
    operands: tuple[Expression, ...]  # first what it acts on
    condition: Expression  # for a function that does anything at all


@dataclass(frozen=True)
class Fallback:
    subject: Expression  # an argument, or a key of one
    value: Expression
    absent: Expression  # the test under which the value is used


@dataclass(frozen=True)
class Call:
    value: Expression
    condition: Expression


@dataclass(frozen=True)
class Swallowed:
    caught: Expression
    is_logged: bool


@dataclass(frozen=True)
class Contract:
    cases: tuple[Case, ...] = ()
    yielded: tuple[Call, ...] = ()
    failures: tuple[Failure, ...] = ()
    always_fails: bool = False
    is_empty: bool = False  # it does nothing at all
    idle: Expression | None = None  # the test under which it does nothing
    early: Expression | None = None  # else one under which it returns before its work is done
    effects: tuple[Effect, ...] = ()
    swallowed: tuple[Swallowed, ...] = ()
    cached_in: Expression | None = None  # the field that keeps its result, or else the function
    delegate: Expression | None = None  # the call that is all that it does
    calls: tuple[Call, ...] = ()  # those that are statements of their own, other than locking
    handed_to: Mapping[str, Expression] = field(default_factory=dict)  # an argument's only use
    stored_in: Mapping[str, Expression] = field(default_factory=dict)  # the field that gets one
    filled_once: frozenset[str] = frozenset()  # variables with one use before they are returned
    fallbacks: tuple[Fallback, ...] = ()
    required: tuple[Expression, ...] = ()  # what it asserts of its arguments
    callbacks: Mapping[str, tuple[Call, ...]] = field(default_factory=dict)  # all uses of each
    keys: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # those read of an argument
    unused: frozenset[str] = frozenset()
    secrets: frozenset[str] = frozenset()  # its own, and those of a function that was followed
