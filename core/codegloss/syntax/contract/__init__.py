"""What a function promises its caller, found by following its statements.

What differs between languages is in each language's `contract.toml`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

from tree_sitter import Node

from codegloss.languages import Language
from codegloss.syntax.contract import arguments, effects
from codegloss.syntax.contract.callees import bound_arguments, callee_in_file
from codegloss.syntax.contract.events import NO_RESULT, Act, Event, condition_of
from codegloss.syntax.contract.idioms import idiom_of, is_logging
from codegloss.syntax.contract.trace import trace
from codegloss.syntax.contract.types import Call, Case, Contract, Failure, Swallowed
from codegloss.syntax.declarations import Function
from codegloss.syntax.facts import Facts, facts_of
from codegloss.syntax.facts.values import (
    LITERALS,
    NOTHING,
    SELF,
    TRUE,
    UNKNOWN,
    Expression,
    Shape,
    joined,
)
from codegloss.syntax.nodes import parts_of
from codegloss.syntax.source import text_of

__all__ = ["Contract", "contract_of"]

_DEEPEST = 60  # levels of the tree; following more could overflow the stack
_LONGEST_BYTES = 12_000  # a longer function has no contract that a few sentences could hold


FindCallee = Callable[[Function, Expression], Function | None]


def contract_of(
    function: Function, facts: Facts, find_callee: FindCallee = callee_in_file
) -> Contract:
    language = function.source.language
    own = trace(function, facts) if _can_follow(function) else []
    is_empty = [event.value for event in own] == [NOTHING]
    if not own or (is_empty and _stands_for_other_code(function, facts)):
        return Contract(secrets=facts.secrets)
    delegate = _delegate(own, language)
    callee = find_callee(function, delegate) if delegate and _only_hands_on(own, delegate) else None
    followed, their_secrets = _followed(callee, delegate, facts)
    events = followed or own
    checks, check_secrets = ([], frozenset()) if followed else _opening_checks(function, own)
    is_cached = language.contract.caching_head.search(function.head)
    failing = own if facts.raises else events
    return Contract(
        cases=tuple(_case(e, events) for e in events if e.act is Act.RETURN and facts.returns),
        yielded=_calls(e for e in events if e.act is Act.YIELD),
        failures=(*checks, *(_failure(e, failing) for e in failing if e.act is Act.RAISE)),
        always_fails=_always_fails(own),
        is_empty=is_empty,
        idle=effects.idle_test(events, language),
        early=effects.first_early_return(events, language),
        effects=(*effects.effects_in(own, language), *effects.effects_in(followed, language)),
        swallowed=tuple(_swallowed(events)),
        cached_in=effects.cache_in(events, language) or (SELF if is_cached else None),
        delegate=delegate,
        calls=_calls(e for e in events if e.is_discarded and not _locks(e, language)),
        handed_to=arguments.handed_on(function, own),
        stored_in={e.value.name: e.target for e in own if _stores_argument(e)},
        filled_once=frozenset(e.value.name for e in own if _is_filled_once(e, function)),
        fallbacks=tuple(arguments.fallbacks_in(function, own)),
        required=tuple(arguments.required_in(events, language)),
        callbacks=arguments.callbacks_in(function, own),
        keys=arguments.keys_in(function, facts),
        unused=frozenset() if _is_stub(function, own) else arguments.unused_in(function, facts),
        secrets=facts.secrets | their_secrets | check_secrets,
    )


def _swallowed(events: Sequence[Event]) -> Iterator[Swallowed]:
    """A later raise may be how the function reports the same trouble."""
    for at, event in enumerate(events):
        if event.act is Act.SWALLOW and not any(e.act is Act.RAISE for e in events[at:]):
            yield Swallowed(event.value, bool(event.operator))


def _opening_checks(
    function: Function, events: Sequence[Event]
) -> tuple[list[Failure], frozenset[str]]:
    """What a first statement raises, if it calls a function that does nothing else."""
    first = next(
        (event for event in events if event.is_discarded or event.act is not Act.CALL), None
    )
    is_call = first and first.is_discarded and not first.guards and first.value.shape is Shape.CALL
    callee = callee_in_file(function, first.value) if first and is_call else None
    theirs, secrets = _followed(callee, first.value if first else None, Facts())
    only_checks = not any(e.is_discarded or e.act in (Act.ASSIGN, Act.DELETE) for e in theirs)
    is_caught = any(guard.shape is Shape.CAUGHT for event in events for guard in event.guards)
    failures = [
        _failure(e, theirs) for e in theirs if e.act is Act.RAISE and only_checks and not is_caught
    ]
    return failures, secrets


def _always_fails(events: Sequence[Event]) -> bool:
    gives = any(event.act in (Act.RETURN, Act.YIELD) for event in events)
    return not gives and events[-1].act is Act.RAISE and not events[-1].guards


def _locks(event: Event, language: Language) -> bool:
    return idiom_of(event.value, language).meaning in effects.LOCKING


def _is_filled_once(event: Event, function: Function) -> bool:
    """Whether it returns a variable that is spelled once between its making and this."""
    is_variable = event.act is Act.RETURN and event.value.shape is Shape.UNKNOWN
    return (
        bool(is_variable and event.value.target)
        and arguments.uses_of(function, event.value.name) == 3
    )


def _calls(events: Iterable[Event]) -> tuple[Call, ...]:
    return tuple(Call(event.value, condition_of(event)) for event in events)


def _stores_argument(event: Event) -> bool:
    is_plain = event.act is Act.ASSIGN and not event.operator and not event.guards
    return is_plain and event.target.is_field and event.value.shape is Shape.ARGUMENT


def _can_follow(function: Function) -> bool:
    body, rules = function.body, function.source.language.contract
    is_whole = body and not body.has_error and body.end_byte - body.start_byte <= _LONGEST_BYTES
    return bool(body and is_whole and rules.statements and _is_shallow(body))


def _is_shallow(body: Node) -> bool:
    level = [body]
    for _ in range(_DEEPEST):
        level = [child for node in level if node.descendant_count > 20 for child in node.children]
    return not level


def _stands_for_other_code(function: Function, facts: Facts) -> bool:
    """Of an empty body: whether it is a signature, and does not mean that nothing is done."""
    rules = function.source.language.contract
    is_marked = "..." in text_of(function.body) or "abstract" in function.head.lower()
    is_promising = facts.returns and not rules.error_type.matches(facts.return_type)
    is_unwritten = function.docstring and parts_of(function.body) == [function.docstring]
    return (
        is_marked
        or is_promising
        or bool(is_unwritten)
        or bool(rules.rewriting_head.search(function.head))
    )


def _is_stub(function: Function, events: Sequence[Event]) -> bool:
    """Whether it is empty, only raises, or is a method that only gives a constant."""
    (only, *others) = events or [Event(Act.RAISE)]
    is_fixed = only.act is Act.RAISE or only.value.shape in LITERALS or only.value.is_empty
    return (
        is_fixed
        and not others
        and (bool(function.owner) or only.act is Act.RAISE or only.value == NOTHING)
    )


def _case(event: Event, events: Sequence[Event]) -> Case:
    alike = [one for one in events if one.act is Act.RETURN and one.value == event.value]
    return Case(event.value, joined("and", *event.guards), _certain(event, events, alike))


def _failure(event: Event, events: Sequence[Event]) -> Failure:
    condition = _certain(event, events, ())
    return Failure(event.errors, event.value, condition, (TRUE, *event.guards)[-1])


def _certain(event: Event, events: Sequence[Event], alike: Sequence[Event]) -> Expression:
    """Its condition, unless a round of its loop could have returned something else, or failed."""
    loops = {guard for guard in event.guards if guard.shape is Shape.LOOPING}
    others = (
        e
        for e in events
        if (e.act is Act.RETURN and e not in alike)
        or (event.act is Act.RETURN and any(guard.shape is Shape.CAUGHT for guard in e.guards))
    )
    return UNKNOWN if any(loops & {*e.guards} for e in others) else condition_of(event, alike)


def _delegate(events: Sequence[Event], language: Language) -> Expression | None:
    """The call that is all that it does, apart from working out arguments, locking and logging."""
    acts = [
        event
        for event in events
        if event.act not in (Act.BIND, Act.HOLD, Act.CALL) or event.is_discarded
        if not _locks(event, language) and not is_logging(event.value, language)
    ]
    if len(acts) == 2 and acts[1].act is Act.RETURN and acts[1].value.shape in NO_RESULT:
        del acts[1]
    if len(acts) != 1 or acts[0].guards or acts[0].operator == "spawn":
        return None
    is_call = acts[0].value.shape is Shape.CALL and acts[0].act in (Act.CALL, Act.RETURN)
    return acts[0].value if is_call else None


def _only_hands_on(events: Sequence[Event], call: Expression) -> bool:
    """Whether what holds for its callee holds for it: it does nothing else, and on one object."""
    on_another = call.target and call.target.shape is not Shape.SELF and call.target.name != "super"
    does_more = any(
        event.act is Act.BIND
        or event.value.shape is Shape.SELF
        or (event.is_discarded and event.value != call and "lock" not in event.value.name.lower())
        for event in events
    )
    return not on_another and not does_more


def _followed(
    callee: Function | None, call: Expression | None, facts: Facts
) -> tuple[list[Event], frozenset[str]]:
    """A callee's events for the arguments of a call, and its secrets."""
    if call and callee and _can_follow(callee):
        theirs, rules = facts_of(callee), callee.source.language.contract
        given = bound_arguments(theirs.parameters, call)
        is_alike = (theirs.returns, theirs.yields) == (facts.returns, False)
        if given is not None and is_alike and not rules.rewriting_head.search(callee.head):
            events = trace(callee, theirs, given)
            return ([], frozenset()) if _is_stub(callee, events) else (events, theirs.secrets)
    return [], frozenset()
