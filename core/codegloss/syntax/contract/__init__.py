"""What a function promises its caller, found by following its statements.

What differs between languages is in each language's `contract.toml`.
"""

from collections.abc import Iterable, Sequence

from tree_sitter import Node

from codegloss.languages import Language
from codegloss.syntax.contract import arguments, effects
from codegloss.syntax.contract.callees import bound_arguments, callee_in_file
from codegloss.syntax.contract.events import Act, Event, condition_of
from codegloss.syntax.contract.idioms import idiom_of, is_logging
from codegloss.syntax.contract.trace import trace
from codegloss.syntax.contract.types import Call, Case, Contract, Failure, Swallowed
from codegloss.syntax.declarations import Function
from codegloss.syntax.facts import Facts, facts_of
from codegloss.syntax.facts.values import (
    LITERALS,
    NOTHING,
    TRUE,
    UNKNOWN,
    Expression,
    Shape,
    joined,
)
from codegloss.syntax.nodes import parts_of
from codegloss.syntax.source import text_of

__all__ = ["Contract", "contract_of"]

_NO_RESULT = (Shape.NOTHING, Shape.SELF)
_DEEPEST = 60  # levels of the tree; following more could overflow the stack
_LONGEST_BYTES = 12_000  # a longer function has no contract that a few sentences could hold


def contract_of(function: Function, facts: Facts) -> Contract:
    language, own = (
        function.source.language,
        trace(function, facts) if _can_follow(function) else [],
    )
    is_empty = [event.value for event in own] == [NOTHING]
    if not own or (is_empty and _stands_for_other_code(function, facts)):
        return Contract(secrets=facts.secrets)
    delegate = _delegate(own, language)
    followed, their_secrets = _followed(function, facts, delegate, own)
    events = followed or own
    return Contract(
        cases=tuple(_case(e, events) for e in events if e.act is Act.RETURN and facts.returns),
        yielded=_calls(e for e in events if e.act is Act.YIELD),
        failures=tuple(
            _failure(e, events) for e in (own if facts.raises else events) if e.act is Act.RAISE
        ),
        always_fails=all(e.act not in (Act.RETURN, Act.YIELD) for e in own)
        and own[-1].act is Act.RAISE
        and not own[-1].guards,
        is_empty=is_empty,
        idle=effects.idle_test(events, language),
        effects=tuple(
            one for part in (own, followed) for one in effects.effects_in(part, language)
        ),
        swallowed=tuple(
            Swallowed(e.value, bool(e.operator)) for e in events if e.act is Act.SWALLOW
        ),
        cached_in=effects.cache_in(events, language),
        delegate=delegate,
        calls=_calls(
            e
            for e in own
            if e.is_discarded and idiom_of(e.value, language).meaning not in effects.LOCKING
        ),
        handed_to=arguments.handed_on(function, own),
        stored_in={e.value.name: e.target for e in own if _stores_argument(e)},
        filled_once=frozenset(
            e.value.name
            for e in own
            if e.act is Act.RETURN and e.value.shape is Shape.UNKNOWN and e.value.target
            if arguments.uses_of(function, e.value.name) == 3
        ),
        fallbacks=tuple(arguments.fallbacks_in(function, own)),
        required=tuple(arguments.required_in(events, language)),
        callbacks=arguments.callbacks_in(function, own),
        keys=arguments.keys_in(function, facts),
        unused=frozenset() if _is_stub(function, own) else arguments.unused_in(function, facts),
        secrets=facts.secrets | their_secrets,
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
    """Its condition, unless an earlier round of its loop could have returned something else."""
    loops = {guard for guard in event.guards if guard.shape is Shape.LOOPING}
    others = (e for e in events if e.act is Act.RETURN and e not in alike)
    return UNKNOWN if any(loops & {*e.guards} for e in others) else condition_of(event, alike)


def _delegate(events: Sequence[Event], language: Language) -> Expression | None:
    """The call that is all that it does, apart from working out arguments, locking and logging."""
    acts = [
        event
        for event in events
        if event.act not in (Act.BIND, Act.HOLD, Act.CALL) or event.is_discarded
        if idiom_of(event.value, language).meaning not in effects.LOCKING
        if not is_logging(event.value, language)
    ]
    if len(acts) == 2 and acts[1].act is Act.RETURN and acts[1].value.shape in _NO_RESULT:
        del acts[1]
    if len(acts) != 1 or acts[0].guards or acts[0].operator == "spawn":
        return None
    is_call = acts[0].value.shape is Shape.CALL and acts[0].act in (Act.CALL, Act.RETURN)
    return acts[0].value if is_call else None


def _followed(
    function: Function, facts: Facts, call: Expression | None, own: Sequence[Event]
) -> tuple[list[Event], frozenset[str]]:
    """The events and secrets of the function in the same file that it only hands on to."""
    does_more = any(e.act is Act.BIND or e.value.shape is Shape.SELF for e in own)
    callee = callee_in_file(function, call) if call and not does_more else None
    if call and callee and _can_follow(callee):
        theirs, rules = facts_of(callee), function.source.language.contract
        given = bound_arguments(theirs.parameters, call)
        is_alike = (theirs.returns, theirs.yields) == (facts.returns, False)
        if given is not None and is_alike and not rules.rewriting_head.search(callee.head):
            events = trace(callee, theirs, given)
            return ([], frozenset()) if _is_stub(callee, events) else (events, theirs.secrets)
    return [], frozenset()
