"""Follow a function's statements in order, and note what happens under which tests.

Whatever cannot be followed becomes an unknown value, and no sentence is made of one.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from tree_sitter import Node

from codegloss.syntax.contract.events import Act, Event
from codegloss.syntax.contract.idioms import CHANGES, idiom_of, is_error, is_logging
from codegloss.syntax.contract.statements import (
    EXITS,
    Kind,
    Statement,
    always_ends,
    may_leave,
    statements_of,
)
from codegloss.syntax.contract.variables import Variables, folded, places_in, unknown
from codegloss.syntax.declarations import Function
from codegloss.syntax.facts.expressions import expression_of
from codegloss.syntax.facts.flow import flow_of
from codegloss.syntax.facts.types import Facts
from codegloss.syntax.facts.values import (
    FALSE,
    NOTHING,
    SELF,
    TRUE,
    UNKNOWN,
    Expression,
    Shape,
    negated,
)
from codegloss.syntax.nodes import field_of, holds, occurrences, parts_of
from codegloss.syntax.parameter import ParameterKind
from codegloss.syntax.source import text_of


@dataclass
class _Point:
    """What is known at one point of the body."""

    variables: Variables
    guards: tuple[Expression, ...] = ()
    passed: tuple[Event, ...] = ()
    is_reached: bool = True

    def under(self, *tests: Expression) -> "_Point":
        return _Point(self.variables.copy(), (*self.guards, *tests), self.passed)


def trace(function: Function, facts: Facts, given: Mapping[str, Expression] = {}) -> list[Event]:
    """`given` has the values of parameters, where a call of the function is being followed."""
    return _Tracer(function, facts, given).events


def _unknown_test(node: Node) -> Expression:
    return unknown(str(node.start_byte))


class _Tracer:
    def __init__(self, function: Function, facts: Facts, given: Mapping[str, Expression]) -> None:
        self._function, self._facts, self._flow = function, facts, flow_of(function)
        self._language = language = function.source.language
        self._changes = [(node, expression_of([node], language)) for node in self._flow.changed]
        self._unstable: set[str] = set()  # variables that a closure may change at any time
        self._result_names = [
            text_of(name)
            for result in parts_of(field_of(function.definition, language.facts.result_fields))
            for name in result.children_by_field_name("name")
        ]
        self._at = _Point(Variables(function, self._first_values() | dict(given)))
        self.events: list[Event] = []
        self._run(statements_of(function, self._flow, facts.returns))
        if self._at.is_reached:
            self._exit(Act.RETURN, NOTHING)

    def _first_values(self) -> dict[str, Expression]:
        function, rules = self._function, self._language.contract
        assignments = () if rules.assignment_declares else rules.statements.get(Kind.ASSIGN, ())
        declared = (
            t for node, t in self._changes if node.parent and node.parent.type not in assignments
        )
        names = [one.name for t in declared for one in places_in(t) if one.shape is Shape.NAME]
        names += self._result_names
        values = {name: unknown(name) for name in names if not rules.outer_name.matches(name)}
        for receiver in parts_of(function.definition.child_by_field_name("receiver")):
            name = text_of(receiver.child_by_field_name("name"))
            values[name] = replace(SELF, code=name)
        for parameter in self._facts.parameters:
            for one in parameter.fields if parameter.kind is ParameterKind.PATTERN else [parameter]:
                values[one.name] = Expression(Shape.ARGUMENT, one.name)
        return values

    def _note(
        self, act: Act, value: Expression = UNKNOWN, *tests: Expression, **more: Any
    ) -> Event:
        guards = (*self._at.guards, *tests)
        self.events.append(Event(act, value, guards=guards, passed=self._at.passed, **more))
        return self.events[-1]

    def _exit(self, act: Act, value: Expression = UNKNOWN, *tests: Expression, **more: Any) -> None:
        if value.shape is Shape.CHOICE:
            self._exit(act, value.parts[1], *tests, folded(value.parts[0], self._language))
            self._exit(act, value.parts[2], *tests)
        else:
            self._at.passed += (self._note(act, value, *tests, **more),)
            self._at.is_reached = bool(tests)

    def _value(self, raw: Expression, is_discarded: bool = False, operator: str = "") -> Expression:
        """An expression in terms of the function's inputs. Each call in it is noted."""
        variables = self._at.variables
        for call, is_certain in _calls_in(raw):
            tests = [] if is_certain else [unknown(call.code)]
            if call.target and call.is_optional:
                tests.append(variables.resolved(call.target))
            called, is_whole = variables.called(call), is_discarded and call is raw
            self._note(Act.CALL, called, *tests, is_discarded=is_whole, operator=operator)
        return variables.resolved(raw)

    def _run(self, statements: Sequence[Statement]) -> None:
        for statement in statements:
            if not self._at.is_reached:
                return
            match statement.kind:
                case Kind.IF:
                    self._if(statement)
                case Kind.LOOP:
                    self._loop(statement)
                case Kind.TRY:
                    self._try(statement)
                case Kind.WITH:
                    self._note(Act.HOLD, self._value(statement.value), operator=statement.operator)
                    self._run(statement.body)
                case Kind.CONTINUE | Kind.BREAK:
                    self._note(Act.JUMP)
                    self._at.is_reached = False
                case Kind.SHARE:
                    self._at.variables.local.pop(statement.value.name, None)
                case _:
                    self._pass_hidden_exits(statement.node, statement.kind in EXITS)
                    self._simple(statement)
                    self._forget_hidden_changes(statement)

    def _simple(self, statement: Statement) -> None:
        match statement.kind:
            case Kind.DECLARE | Kind.ASSIGN:
                self._assign(statement)
            case Kind.RAISE:
                self._raise(statement.node)
            case Kind.RETURN:
                self._return(statement)
            case Kind.DELETE:
                self._change(Act.DELETE, statement.value, UNKNOWN)
            case Kind.YIELD:
                self._note(Act.YIELD, self._value(statement.value))
            case Kind.ASSERT:
                self._note(Act.REQUIRE, self._value(statement.value))
            case _:
                self._evaluate(statement)

    def _pass_hidden_exits(self, node: Node, is_exit: bool = False) -> None:
        """A return or raise inside an expression may or may not happen."""
        for inner in (*self._flow.returns, *self._flow.raises):
            if holds(node, inner) and not (is_exit and inner.start_byte == node.start_byte):
                if inner in self._flow.raises:
                    self._raise(inner, _unknown_test(inner))
                else:
                    self._exit(Act.RETURN, UNKNOWN, _unknown_test(inner))

    def _forget_hidden_changes(self, statement: Statement) -> None:
        for node, target in self._changes:
            if holds(statement.node, node) and target != statement.target:
                self._unstable.update(one.name for one in places_in(target) if not one.target)
                self._at.variables.forget(target)

    def _forget_within(self, outer: Node) -> None:
        for node, target in self._changes:
            if holds(outer, node):
                self._at.variables.forget(target)

    def _touch_all(self, statements: Sequence[Statement]) -> None:
        """What a loop works on in one round is already changed in the next."""
        variables = self._at.variables
        for one in statements:
            meaning, operands, _ = idiom_of(value := variables.resolved(one.value), self._language)
            if one.kind is Kind.EVALUATE and not is_logging(value, self._language):
                variables.touch(one.value)
            if meaning in CHANGES:
                variables.mark_changed(operands[0])
            if one.target.target:
                variables.touch(one.target.root)
            self._touch_all([*one.body, *one.otherwise])

    def _raise(self, node: Node, *tests: Expression) -> None:
        errors = tuple(one for one in self._facts.raises if one.start == node.start_byte)
        self._exit(Act.RAISE, UNKNOWN, *tests, errors=errors)

    def _return(self, statement: Statement) -> None:
        """Where failure is a result of its own, that counts as a raise."""
        error_type, raw = self._language.contract.error_type, statement.value
        value = self._at.variables.resolved(raw)
        *results, error = (value.shape is Shape.SEVERAL and value.parts) or (value,)
        may_fail = error_type.matches(self._facts.return_type)
        if may_fail and is_error(error, self._at.guards, self._language):
            self._exit(Act.RAISE, error)
        elif may_fail and "," not in self._facts.return_type:  # it has no other result
            if raw.shape is Shape.CALL:
                self._evaluate(replace(statement, kind=Kind.EVALUATE))
            self._exit(Act.RETURN, NOTHING)
        elif error_type and self._facts.returns and (value == NOTHING or self._is_overruled()):
            self._exit(Act.RETURN)  # the named results
        else:
            self._value(raw)
            shapes = [one.shape for one in (*results, error)]
            if may_fail and shapes[0] is Shape.NOTHING and shapes[-1] is not Shape.NOTHING:
                value = UNKNOWN  # most likely a failure, of which nil tells nothing
            elif may_fail and results:
                value = replace(value, parts=tuple(results)) if results[1:] else results[0]
            self._exit(Act.RETURN, value)

    def _is_overruled(self) -> bool:
        """Whether a deferred closure may change a named result other than the error."""
        return any(not name.startswith("err") for name in self._unstable & {*self._result_names})

    def _evaluate(self, statement: Statement) -> None:
        raw, variables = statement.value, self._at.variables
        meaning, operands, _ = idiom_of(value := variables.resolved(raw), self._language)
        if meaning in ("exit", "panic"):
            self._exit(Act.RAISE, value)
        elif meaning == "remove" and len(operands) == 1:
            self._change(Act.DELETE, raw.parts[0], UNKNOWN)
        elif raw.shape is not Shape.STRING:
            self._value(raw, True, statement.kind)
            if raw.shape is not Shape.CALL:
                self._note(Act.CALL, value, is_discarded=True)
            if not is_logging(value, self._language):
                variables.touch(raw)
            if meaning in CHANGES:
                variables.mark_changed(operands[0])

    def _assign(self, statement: Statement) -> None:
        target, value, variables = (
            statement.target,
            self._value(statement.value),
            self._at.variables,
        )
        places = list(places_in(target))
        if statement.kind is Kind.DECLARE:
            variables.local |= {one.name: UNKNOWN for one in places if one.shape is Shape.NAME}
        for place, given in zip(places, _shared_out(value, target, places), strict=True):
            if variables.has(place):
                self._bind(place.name, given, statement.operator)
            elif place.name != "_":
                self._change(Act.ASSIGN, place, given, statement.operator)

    def _bind(self, name: str, value: Expression, operator: str) -> None:
        old = self._at.variables.local[name]
        if operator in ("||", "??"):
            value = Expression(Shape.LOGIC, operator.replace("||", "or"), parts=(old, value))
        elif operator or name in self._unstable:
            value = UNKNOWN
        elif (
            self._language.contract.error_type
            and name.startswith("err")
            and value.shape is Shape.CALL
        ):
            value = Expression(Shape.PART, name, value, (Expression(Shape.NUMBER, "0"),))
        elif self._language.contract.members_are_calls and value.shape is Shape.MEMBER:
            value = value if value.name.startswith("@") else replace(value, shape=Shape.CALL)
        self._note(Act.BIND, value, target=old)
        uses = occurrences(self._function.source, name, self._function.body)
        may_be_filled = value.shape in (Shape.LIST, Shape.MAP) and any(islice(uses, 2, None))
        is_fallback = old.shape is Shape.ARGUMENT
        self._at.variables.bind(
            name, unknown(name, value) if may_be_filled and not is_fallback else value
        )

    def _change(self, act: Act, raw: Expression, value: Expression, operator: str = "") -> None:
        variables = self._at.variables
        place = variables.resolved(raw, is_place=True)
        if place.shape is not Shape.MEMBER or not self._is_a_copy(place.root):
            self._note(act, value, target=place, operator=operator)
        else:
            variables.forget(raw.root)
        variables.touch(raw.root)
        variables.replace_field(place)

    def _is_a_copy(self, value: Expression) -> bool:
        """Whether it is an argument or a receiver that the caller does not share."""
        types = {one.name: one.type for one in self._facts.parameters}
        owner = text_of(self._function.captured("owner"))
        stated = owner if value.shape is Shape.SELF else types.get(value.name, "")
        return bool(self._language.contract.passed_by_value.matches(stated))

    def _if(self, statement: Statement) -> None:
        if tested := statement.node.child_by_field_name("condition"):
            self._pass_hidden_exits(tested)
            self._forget_within(tested)
        test = folded(self._value(statement.value), self._language)
        body, otherwise, before = statement.body, statement.otherwise, self._at
        if test in (TRUE, FALSE):
            self._run(body if test == TRUE else otherwise)
            return
        if test == UNKNOWN:
            test = _unknown_test(statement.node)
        if always_ends(otherwise) and not always_ends(body):
            test, body, otherwise = negated(test), otherwise, body
        first = self._branch(before.under(test), body)
        if not first.is_reached:  # what follows is the other branch
            before.passed = first.passed
            before.guards += (negated(test),) * may_leave(body)
            self._branch(before, otherwise)
            return
        second, self._at = self._branch(before.under(negated(test)), otherwise), before
        before.passed = tuple(dict.fromkeys((*first.passed, *second.passed)))
        before.guards += (_unknown_test(statement.node),) * may_leave([statement])
        old = dict(before.variables.local)
        for name in before.variables.merge(test, first.variables, second.variables):
            self._note(Act.BIND, before.variables.local[name], target=old.get(name, UNKNOWN))

    def _branch(self, start: _Point, statements: Sequence[Statement]) -> _Point:
        self._at = start
        self._run(statements)
        return self._at

    def _loop(self, statement: Statement) -> None:
        over, before, node = self._value(statement.value), self._at, statement.node
        self._forget_within(node)
        self._touch_all(statement.body)
        if tested := node.child_by_field_name("condition"):
            self._value(expression_of([tested], self._language))
        is_cut_short = may_leave(statement.body, [Kind.BREAK])
        looping = Expression(Shape.LOOPING, str(node.start_byte), over)
        start = before.under(looping, *[_unknown_test(node)] * is_cut_short)
        if statement.target.shape is Shape.NAME and over != UNKNOWN:
            start.variables.local[statement.target.name] = Expression(
                Shape.ITEM, statement.target.name, over
            )
        end, self._at = self._branch(start, statement.body), before
        before.passed = end.passed
        before.variables.merge(_unknown_test(node), end.variables, before.variables.copy())
        self._forget_within(node)
        if statement.otherwise:
            self._if(Statement(Kind.IF, parts_of(node)[-1], body=statement.otherwise))
        if statement.is_endless and not is_cut_short:
            self._at.is_reached = False

    def _try(self, statement: Statement) -> None:
        before, count, node = self._at, len(self.events), statement.node
        is_overruled = may_leave(statement.finally_, EXITS)
        tried = self._branch(before.under(*[_unknown_test(node)] * is_overruled), statement.body)
        calls = [
            event.value
            for event in self.events[count:]
            if event.act is Act.CALL and not is_logging(event.value, self._language)
        ]
        is_one_call = (
            len([call for call in calls if not idiom_of(call, self._language).meaning]) <= 1
        )
        made = (one for inner in statement.body for one in inner.value.within())
        is_one_call &= not any(one.shape in (Shape.INSTANCE, Shape.INDEX) for one in made)
        is_one_call &= bool(calls) and len(statement.body) == 1 and not statement.body[0].body
        handled = [
            self._handler(one, before, node, calls[-1] if is_one_call else None)
            for one in statement.otherwise
        ]
        going_on = [end for end in (tried, *handled) if end.is_reached]
        after = (going_on or [tried])[0]
        self._at = _Point(after.variables, before.guards, before.passed)
        if going_on[1:] or not going_on:
            self._forget_within(node)
        count = len(self.events)
        self._run(statement.finally_)
        self.events[count:] = (
            replace(e, is_final=True) if e.act in (Act.CALL, Act.ASSIGN, Act.DELETE) else e
            for e in self.events[count:]
        )
        ends = (tried, *handled) if tried.is_reached else handled
        self._at.passed = tuple(dict.fromkeys(e for end in (*ends, self._at) for e in end.passed))
        self._at.is_reached &= bool(going_on)
        if going_on == [after] and after is not tried:  # only that error leads here
            self._at.guards = after.guards
        elif not tried.is_reached or may_leave([statement]):
            self._at.guards += (_unknown_test(node),)

    def _handler(
        self, handler: Statement, before: _Point, whole: Node, source: Expression | None
    ) -> _Point:
        caught, count = replace(handler.value, target=source), len(self.events)
        self._at = before.under(caught)
        self._forget_within(whole)
        self._run(handler.body)
        done = [
            e for e in self.events[count:] if e.is_discarded or e.act not in (Act.CALL, Act.JUMP)
        ]
        if all(e.act is Act.CALL and is_logging(e.value, self._language) for e in done):
            self._note(Act.SWALLOW, caught, operator="log" if done else "")
        return self._at


def _calls_in(raw: Expression, is_certain: bool = True) -> Iterator[tuple[Expression, bool]]:
    """In the order in which they run, each with whether it always does."""
    if raw.target:
        yield from _calls_in(raw.target, is_certain)
    for at, part in enumerate(() if raw.shape is Shape.FUNCTION else raw.parts):
        may_be_skipped = raw.shape is Shape.EACH or (
            at and raw.shape in (Shape.LOGIC, Shape.CHOICE)
        )
        yield from _calls_in(part, is_certain and not may_be_skipped)
    if raw.shape is Shape.CALL:
        yield raw, is_certain


def _shared_out(
    value: Expression, target: Expression, places: list[Expression]
) -> list[Expression]:
    """The part of a value that each place of a pattern gets."""
    if target.shape not in (Shape.SEVERAL, Shape.LIST, Shape.MAP):
        return [value] * len(places)
    if len(target.parts) != len(places) or any(p.shape is Shape.SPREAD for p in target.parts):
        return [UNKNOWN] * len(places)
    if target.shape is Shape.MAP:
        return [
            Expression(Shape.MEMBER, key.name, value) if key.parts == (place,) else UNKNOWN
            for key, place in zip(target.parts, places, strict=True)
        ]
    if value.shape is Shape.SEVERAL and len(value.parts) == len(places):
        return list(value.parts)
    return [
        Expression(Shape.PART, place.name, value, (Expression(Shape.NUMBER, str(at)),))
        for at, place in enumerate(places)
    ]
