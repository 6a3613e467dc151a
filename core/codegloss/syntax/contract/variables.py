"""What a function's variables and fields hold at one point, in terms of what it was given."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from operator import ge, gt, le, lt

from codegloss.languages import Language
from codegloss.syntax.contract.idioms import idiom_of
from codegloss.syntax.declarations import Function
from codegloss.syntax.facts.values import (
    FALSE,
    LITERALS,
    SELF,
    TRUE,
    UNKNOWN,
    Expression,
    Shape,
    joined,
    negated,
)

_ORDERINGS = {"less": lt, "at_most": le, "greater": gt, "at_least": ge}
_LARGEST = 40  # parts of a value that is carried along
# A statement that works on one of these leaves it the same thing.
_LASTING = (
    *LITERALS,
    *(Shape.ARGUMENT, Shape.SELF, Shape.MEMBER, Shape.INDEX, Shape.NAME, Shape.ITEM),
    *(Shape.UNKNOWN, Shape.PART, Shape.PREVIOUS),
)


def unknown(name: str, started_as: Expression | None = None) -> Expression:
    return Expression(Shape.UNKNOWN, name, started_as)


def places_in(target: Expression) -> Iterator[Expression]:
    """What an assignment to it fills: itself, or each part of a pattern."""
    if target.shape in (Shape.SEVERAL, Shape.LIST, Shape.MAP, Shape.PAIR, Shape.SPREAD):
        for part in target.parts:
            yield from places_in(part)
    elif target.shape is Shape.OTHER and target.name.isidentifier():
        yield Expression(Shape.NAME, target.name)
    else:
        yield target


@dataclass
class Variables:
    function: Function
    local: dict[str, Expression]
    changed: set[Expression] = field(default_factory=set)  # fields, and parts of arguments

    def copy(self) -> "Variables":
        return Variables(self.function, dict(self.local), set(self.changed))

    def has(self, raw: Expression) -> bool:
        return raw.shape is Shape.NAME and raw.name in self.local

    def bind(self, name: str, value: Expression) -> None:
        is_followed = value != UNKNOWN and not any(islice(value.within(), _LARGEST, None))
        self.local[name] = value if is_followed else unknown(name)

    def touch(self, statement: Expression) -> None:
        """An object that a statement works on may no longer be what it was made as."""
        for one in filter(self.has, statement.within()):
            if (held := self.local[one.name]).shape not in _LASTING and not _may_be_given(held):
                self.local[one.name] = unknown(one.name, held)

    def mark_changed(self, place: Expression) -> None:
        place = place.target if place.shape is Shape.INDEX and place.target else place
        self.changed.add(place)
        for name, held in self.local.items():
            if held.shape is not Shape.ITEM and held != place and place in held.within():
                self.local[name] = unknown(name)

    def replace_field(self, place: Expression) -> None:
        """A variable that was read from it keeps the old value."""
        self.mark_changed(place)
        for name, held in self.local.items():
            if held == place:
                self.local[name] = Expression(Shape.PREVIOUS, name, place)

    def forget(self, target: Expression) -> None:
        for one in places_in(target):
            if self.has(one):
                self.local[one.name] = unknown(one.name)
            else:
                self.mark_changed(self.resolved(one, is_place=True))

    def merge(self, test: Expression, first: "Variables", second: "Variables") -> list[str]:
        """Take over what two branches left. Gives the names whose value the test decides."""
        self.changed, decided = first.changed | second.changed, []
        for name in first.local | second.local:
            one, other = (branch.local.get(name, unknown(name)) for branch in (first, second))
            starts = {each.target if each.shape is Shape.UNKNOWN else each for each in (one, other)}
            if one == other:
                self.local[name] = one
            elif len(starts) == 1:
                self.local[name] = unknown(name, starts.pop())
            else:
                self.bind(name, Expression(Shape.CHOICE, parts=(test, one, other)))
                decided.append(name)
        return decided

    def called(self, call: Expression) -> Expression:
        """With its object and arguments resolved. A variable that is called is its target."""
        parts, rules = tuple(map(self.resolved, call.parts)), self.function.source.language.contract
        if call.target:
            return replace(call, target=self.resolved(call.target), parts=parts)
        if call.name in self.local and not rules.implicit_self:
            return replace(call, name="", target=self.local[call.name], parts=parts)
        return replace(call, parts=parts)

    def _under_its_name(self, raw: Expression) -> Expression:
        """One of several results is known to a reader by its variable."""
        value = self.resolved(raw)
        is_plain = value.shape in (*LITERALS, Shape.SELF) or value.is_empty
        return replace(value, code=raw.name) if self.has(raw) and not is_plain else value

    def resolved(self, raw: Expression, is_place: bool = False) -> Expression:
        """An expression with each variable replaced by its value."""
        language = self.function.source.language
        is_member = self.function.owner and language.contract.implicit_self.matches(raw.name)
        if self.has(raw):
            return self.local[raw.name]
        if raw.shape is Shape.NAME and is_member:
            raw = Expression(Shape.MEMBER, raw.name, SELF)
        is_call = raw.shape is Shape.CALL
        target = self.resolved(raw.target, is_place) if raw.target and not is_call else None
        if raw.shape in (Shape.FUNCTION, Shape.EACH):
            inner = self.copy()
            inner.local[raw.name] = Expression(Shape.ITEM, raw.name)
            parts = tuple(map(inner.resolved, raw.parts)) if raw.name.isidentifier() else ()
            return replace(raw, target=target, parts=parts)
        if raw.shape is Shape.SEVERAL:
            return replace(raw, parts=tuple(map(self._under_its_name, raw.parts)))
        if raw.shape is Shape.NEGATION:
            return negated(self.resolved(raw.parts[0]))
        if is_call:
            value = self.called(raw)
        else:
            value = replace(raw, target=target, parts=tuple(map(self.resolved, raw.parts)))
        if raw.shape is Shape.CHOICE and (test := folded(value.parts[0], language)) in (
            TRUE,
            FALSE,
        ):
            return value.parts[1 if test == TRUE else 2]
        meaning, operands, _ = idiom_of(value, language)
        if meaning in ("same", "require_present"):
            return operands[0]
        return unknown(value.name, value) if value in self.changed and not is_place else value


def folded(test: Expression, language: Language) -> Expression:
    """With what is fixed worked out, which matters where a caller's literals are followed."""
    if test.shape is Shape.NEGATION:
        return negated(folded(test.parts[0], language))
    if test.shape is Shape.LOGIC and test.name != "??":
        return joined(test.name, *(folded(part, language) for part in test.parts))
    meaning, operands, is_negated = idiom_of(test, language)
    if meaning in ("equals", "absent", "is_nothing") and all(o.shape in LITERALS for o in operands):
        is_nothing = operands[0].shape is Shape.NOTHING
        is_same = operands[0] == operands[1] if meaning == "equals" else is_nothing
        return TRUE if is_same != is_negated else FALSE
    if meaning in _ORDERINGS and all(
        one.shape is Shape.NUMBER and one.name.isdecimal() for one in operands
    ):
        return TRUE if _ORDERINGS[meaning](*(int(one.name) for one in operands)) else FALSE
    return FALSE if test.shape is Shape.NOTHING else test


def _may_be_given(value: Expression) -> bool:
    """Whether it is an argument, or else its fallback."""
    is_choice = value.shape in (Shape.CHOICE, Shape.LOGIC)
    return is_choice and any(part.shape is Shape.ARGUMENT for part in value.parts)
