"""What a function does with its arguments."""

from collections.abc import Iterator, Sequence
from itertools import islice

from tree_sitter import Node

from codegloss.languages import Language
from codegloss.syntax.contract.events import Act, Event, condition_of
from codegloss.syntax.contract.idioms import idiom_of, is_logging
from codegloss.syntax.contract.types import Call, Fallback
from codegloss.syntax.declarations import Function
from codegloss.syntax.facts.expressions import expression_of
from codegloss.syntax.facts.types import Facts
from codegloss.syntax.facts.values import NOTHING, TRUE, Expression, Shape, joined, negated, terms
from codegloss.syntax.nodes import ancestors, occurrences
from codegloss.syntax.parameter import ParameterKind
from codegloss.syntax.source import text_of
from codegloss.syntax.vocabulary import offsets_of

_CALLS_ITS_OBJECT = ("", "call", "accept", "apply", "run")


def uses_of(function: Function, name: str) -> int:
    return sum(1 for _ in occurrences(function.source, name, function.body))


def unused_in(function: Function, facts: Facts) -> frozenset[str]:
    """Going by the text, so a name in a string or a nested function counts as a use."""
    rules, node = function.source.language.contract, function.definition
    body, listed = function.body, function.parameters_node
    if not body or not listed or rules.uses_all_arguments.search(text_of(body)):
        return frozenset()
    cut, resume = function.docstring.byte_range if function.docstring else (node.end_byte,) * 2
    code = (
        function.source.data[listed.end_byte : cut] + function.source.data[resume : node.end_byte]
    )
    return frozenset(
        one.name
        for one in facts.parameters
        if one.kind is not ParameterKind.PATTERN
        and next(offsets_of(one.name, code), None) is None
        and len([*offsets_of(one.name, listed.text or b"")]) == 1
        and not rules.stored_parameter.search(text_of(listed))
    )


def fallbacks_in(function: Function, events: Sequence[Event]) -> Iterator[Fallback]:
    language, seen = function.source.language, set()
    for at, event in enumerate(events):
        if event.guards or event.act is Act.RAISE or is_logging(event.value, language):
            continue
        for value in event.value.within():
            if not (found := _fallback(value, language)) or found.subject in seen:
                continue
            seen.add(found.subject)
            # Otherwise some of the code may see the argument as it was given.
            is_replaced = event.act is Act.BIND and (event.target, event.value) == (
                found.subject,
                value,
            )
            is_replaced = is_replaced and not _is_seen(found, events[:at])
            uses = uses_of(function, found.subject.name)
            if is_replaced or uses <= 1 + (value.shape is Shape.CHOICE):
                yield found


def _is_seen(fallback: Fallback, events: Sequence[Event]) -> bool:
    """Whether the argument makes a difference to any of them.

    An error does not count, nor does a variable that only notes that it was left out.
    """
    argument = fallback.subject
    notes = (fallback.absent, negated(fallback.absent))
    return any(
        argument in value.within()
        for event in events
        if event.act not in (Act.RAISE, Act.REQUIRE, Act.CALL, Act.HOLD) or event.is_discarded
        if event.act is not Act.BIND or not (event.target == argument or event.value in notes)
        for value in (event.value, *event.guards)
    )


def _fallback(value: Expression, language: Language) -> Fallback | None:
    meaning, operands, _ = idiom_of(value, language)
    if meaning == "lookup_or" and operands[1].shape is Shape.STRING:
        subject = Expression(Shape.INDEX, "", operands[0], operands[1:2])
        found = Fallback(subject, operands[2], NOTHING)
    elif value.shape is Shape.LOGIC and value.name != "and" and len(value.parts) == 2:
        subject, other = value.parts
        found = Fallback(subject, other, negated(subject) if value.name == "or" else NOTHING)
    elif value.shape is Shape.CHOICE:
        test, first, second = value.parts
        options = (
            Fallback(_core(second), first, test),
            Fallback(_core(first), second, negated(test)),
        )
        fitting = (one for one in options if is_absence(one.absent, one.subject, language))
        if not (fits := next(fitting, None)):
            return None
        found = fits
    else:
        return None
    is_test = found.value.shape in (Shape.COMPARISON, Shape.NEGATION, Shape.NOTHING)
    is_two_flags = found.value.root.shape is Shape.ARGUMENT and found.subject.target is not None
    is_given = (found.subject.target or found.subject).shape is Shape.ARGUMENT
    return found if is_given and not is_test and not is_two_flags else None


def _core(value: Expression) -> Expression:
    """The argument of a call that only puts it into another form."""
    return value.parts[0] if value.shape is Shape.CALL and len(value.parts) == 1 else value


def is_absence(test: Expression, subject: Expression, language: Language) -> bool:
    """Whether a test asks if a value was left out."""
    if test == negated(subject):
        return True
    is_inverted = test.shape is Shape.NEGATION
    meaning, operands, is_negated = idiom_of(test.parts[0] if is_inverted else test, language)
    if is_negated != is_inverted or operands[:1] != (subject,):
        return False
    if meaning == "equals":
        other = operands[1]
        return other.shape is Shape.NOTHING or bool(
            language.contract.zero_values.matches(other.code)
        )
    return meaning in ("absent", "is_nothing")


def handed_on(function: Function, events: Sequence[Event]) -> dict[str, Expression]:
    calls = (event.value for event in events if event.act is Act.CALL)
    return {
        one.name: call
        for call in calls
        for part in call.parts
        for one in (part.parts if part.shape is Shape.PAIR else [part])
        if one.shape is Shape.ARGUMENT
        and uses_of(function, one.name) <= 1 + (part.name == one.name and part is not one)
    }


def required_in(events: Sequence[Event], language: Language) -> Iterator[Expression]:
    for event in events:
        meaning, operands, _ = idiom_of(event.value, language)
        if event.act not in (Act.REQUIRE, Act.CALL) or condition_of(event) != TRUE:
            continue
        if event.act is Act.REQUIRE or meaning == "require":
            yield from terms(
                "and", joined("and", event.value if event.act is Act.REQUIRE else operands[0])
            )
        elif meaning == "require_present":
            yield Expression(Shape.COMPARISON, "!=", parts=(operands[0], NOTHING))
        elif meaning == "require_filled":
            yield negated(Expression(Shape.CALL, "isEmpty", operands[0]))


def callbacks_in(function: Function, events: Sequence[Event]) -> dict[str, tuple[Call, ...]]:
    """The arguments of which every use is a call, or a test of whether there is one to make."""
    calls: dict[str, list[Call]] = {}
    for event in events:
        called = event.value.target
        is_call = event.act is Act.CALL and event.value.name in _CALLS_ITS_OBJECT
        binds_this = event.value.name and not function.source.language.contract.implicit_self
        if is_call and called and called.shape is Shape.ARGUMENT and not binds_this:
            calls.setdefault(called.name, []).append(Call(event.value, condition_of(event)))
    return {
        name: tuple(found)
        for name, found in calls.items()
        if uses_of(function, name) <= len(found) + _is_tested(name, found)
    }


def _is_tested(name: str, calls: Sequence[Call]) -> bool:
    return any(Expression(Shape.ARGUMENT, name) in one.condition.within() for one in calls)


def keys_in(function: Function, facts: Facts) -> dict[str, tuple[str, ...]]:
    """The fixed keys that are read of each untyped argument, if the body does no more with it."""
    found = {}
    for parameter in facts.parameters:
        uses = occurrences(function.source, parameter.name, function.body)
        keys = [_key_read_at(node, function) for node in uses]
        if keys and None not in keys and any(keys):
            found[parameter.name] = tuple(dict.fromkeys(filter(None, keys)))
    return found


def _key_read_at(name: Node, function: Function) -> str | None:
    """The key of a use such as `a.b`, `a["b"]` or `a.get("b")`; "" for a test of `a` itself."""
    language, (holder, outer) = function.source.language, islice(ancestors(name), 2)
    value, around = (expression_of([node], language) for node in (holder, outer))
    is_callee = holder == outer.child_by_field_name("function")
    if holder == outer.child_by_field_name("left") and around.shape is Shape.OTHER:
        return None
    meaning, operands, _ = idiom_of(around if is_callee else value, language)
    if meaning in ("lookup", "lookup_or") or value.shape is Shape.INDEX:
        key = operands[1] if meaning else value.parts[0] if value.parts else NOTHING
        return key.name if key.shape is Shape.STRING else None
    if value.shape is Shape.MEMBER and not (is_callee or meaning) and language.contract.has_records:
        return value.name if value.target and value.target.code == text_of(name) else None
    is_fallback = holder.child_by_field_name("left") == name and value.shape is Shape.OTHER
    return "" if value.shape in (Shape.LOGIC, Shape.NEGATION) or is_fallback else None
