"""Say what the code shows of a parameter."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codegloss.prose.contract.conditions import condition
from codegloss.prose.contract.effects import effect_phrases, worth_telling
from codegloss.prose.contract.wording import Unsayable, Wording, attempt, item_noun
from codegloss.prose.english import described, listed
from codegloss.prose.lexicon import stems
from codegloss.syntax.contract.arguments import uses_of
from codegloss.syntax.contract.idioms import is_logging
from codegloss.syntax.contract.types import Call, Fallback
from codegloss.syntax.facts.roles import is_constructor
from codegloss.syntax.facts.signature import is_flag
from codegloss.syntax.facts.values import Expression, Shape, negated, terms
from codegloss.syntax.parameter import Parameter, ParameterKind

_MOST_KEYS = 6


class Remark(NamedTuple):
    in_entry: str
    alone: str  # as a sentence that names the parameter
    is_whole: bool = False  # the entry needs no other sentence
    switch: Expression | None = None  # the test of a flag whose effects it tells


def remarks_on(parameter: Parameter, wording: Wording) -> Iterator[Remark]:
    """The most important first."""
    contract, name = wording.contract, f"`{parameter.name}`"
    if parameter.name in contract.unused:
        yield Remark("unused", "" if parameter.name.startswith("_") else f"{name} is unused", True)
        return
    argument = Expression(Shape.ARGUMENT, parameter.name)
    fallbacks = [one for one in contract.fallbacks if one.subject.root == argument]
    for fallback in fallbacks[:3]:
        if value := attempt(_fallback_value, fallback, wording):
            yield _fallback(fallback, value, parameter, wording)
    demands = [attempt(_demand, test, name, wording) for test in contract.required]
    if must := listed([*filter(None, demands)] or [""]):
        yield Remark(must, f"{name} {must}")
    if called := attempt(_called, contract.callbacks.get(parameter.name, ()), argument, wording):
        yield Remark(called, f"{name} is {called}", True)
    is_typed_flag = is_flag(parameter, wording.language)
    if is_typed_flag or (not parameter.type and uses_of(wording.function, parameter.name) == 1):
        for test, state in (argument, "true"), (negated(argument), "false"):
            if does := _switched_on(test, wording):
                yield Remark(f"if {state}, {does}", f"if {name} is {state}, it {does}", True, test)
                break
    if place := _kept_as(parameter, wording):
        yield Remark(f"kept as {place}", f"{name} is kept as {place}")
    keys = [key for key in contract.keys.get(parameter.name, ()) if key.isidentifier()]
    is_record = parameter.kind is ParameterKind.KEYWORDS or not parameter.type
    if is_record and len(fallbacks) < len(keys) <= _MOST_KEYS:
        read = f"{listed([f'`{key}`' for key in keys])} {'are' if keys[1:] else 'is'} read"
        is_options = re.search(r"(?i)opt|conf|param|settings|kw|props", parameter.name)
        yield Remark(f"only its {read}", f"of {name}, only {read}" if is_options else "")


def _kept_as(parameter: Parameter, wording: Wording) -> str:
    """The public attribute of another name in which a constructor stores it."""
    place = wording.contract.stored_in.get(parameter.name)
    is_open = place and place.name[0].isalpha() and wording.language.contract.has_truthiness
    if not place or not is_open or not is_constructor(wording.function):
        return ""
    return "" if stems(place.name) == stems(parameter.name) else f"`{place.name}`"


def _fallback_value(fallback: Fallback, wording: Wording) -> str:
    value = fallback.value
    if value.shape is Shape.CHOICE:
        test, first, second = value.parts
        when = condition(test, wording)
        return f"{wording.operand(first)} if {when}, else {wording.operand(second)}"
    if value.shape is Shape.CALL:
        return attempt(wording.operand, value) or f"the result of {wording.callee(value)}"
    return wording.operand(value)


def _fallback(fallback: Fallback, value: str, parameter: Parameter, wording: Wording) -> Remark:
    subject = attempt(wording.code, fallback.subject)
    if fallback.subject.target:
        key = fallback.subject.name or fallback.subject.parts[0].name
        return Remark(
            f"its `{key}` defaults to {value}", subject and f"{subject} defaults to {value}"
        )
    may_be_omitted = parameter.optional or wording.language.contract.has_records
    is_other_default = parameter.default not in ("", wording.word("nothing"), "null", "''", '""')
    when = attempt(condition, fallback.absent, wording)
    if (may_be_omitted and not is_other_default) or not when:
        return Remark(f"defaults to {value}", f"{subject} defaults to {value}")
    return Remark(
        f"if {when.replace(subject, 'it', 1)}, {value} is used", f"if {when}, {value} is used"
    )


def _demand(test: Expression, name: str, wording: Wording) -> str:
    text = condition(test, wording)
    if not text.startswith(f"{name} is ") or " is " in text[len(name) + 4 :]:
        raise Unsayable
    rest = text[len(name) + 4 :]
    return f"must not be {rest[4:]}" if rest.startswith("not ") else f"must be {rest}"


def _called(calls: tuple[Call, ...], argument: Expression, wording: Wording) -> str:
    if len(calls) != 1:
        raise Unsayable
    (call,) = calls
    tests = [t for t in terms("and", call.condition) if argument not in (t, *t.parts)]
    if len(tests) == 1 and tests[0].shape is Shape.LOOPING and (over := tests[0].target):
        if [part.shape for part in call.value.parts] == [Shape.ITEM]:
            return f"called with each {item_noun(call.value.parts)} in {wording.operand(over)}"
        return f"called for each item in {wording.operand(over)}"
    given = attempt(
        lambda: listed([wording.operand(one) for one in call.value.parts] or ["no arguments"])
    )
    when = f" if {condition(tests[0], wording)}" if len(tests) == 1 else ""
    if not given or tests[1:]:
        raise Unsayable
    return f"called with {given}{when}"


def _switched_on(test: Expression, wording: Wording) -> str:
    contract = wording.contract
    effects = [effect for effect in worth_telling(wording) if effect.condition == test]
    calls = [
        c.value
        for c in contract.calls
        if c.condition == test and not is_logging(c.value, wording.language)
    ]
    names = [*dict.fromkeys(filter(None, (attempt(wording.callee, call) for call in calls)))]
    phrases = effect_phrases(effects, wording) or ([f"call {listed(names[:3])}"] if names else [])
    return listed([described(phrase) for phrase in phrases[:2]] or [""])
