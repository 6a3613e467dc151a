"""An expression as a typed value that looks the same in every language."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum


class Shape(StrEnum):
    """The comments say what an expression's `name`, `target` and `parts` hold."""

    NAME = "name"
    SELF = "self"
    NOTHING = "nothing"  # None, null, nil or undefined
    STRING = "string"  # name: its text
    TEMPLATE = "template"  # parts: strings, and what is filled in between them
    NUMBER = "number"
    BOOLEAN = "boolean"  # name: "true" or "false"
    LIST = "list"
    MAP = "map"
    SEVERAL = "several"  # a tuple, or several results at once
    PAIR = "pair"  # name: the key or keyword; parts: the value
    SPREAD = "spread"
    EACH = "each"  # a comprehension. name: its variable; parts: the element, then any tests
    MEMBER = "member"  # target.name
    INDEX = "index"  # target[parts]
    CALL = "call"  # target.name(parts)
    INSTANCE = "instance"  # name: the class; parts: the arguments
    FUNCTION = "function"  # name: its only parameter; parts: its only expression
    NEGATION = "negation"
    COMPARISON = "comparison"  # name: the operator
    LOGIC = "logic"  # name: "and", "or" or "??"
    OPERATION = "operation"  # name: any other operator
    CHOICE = "choice"  # parts: the test, the value if it holds, and the other value
    WRAPPER = "wrapper"  # brackets, a cast or `await`, which are read as what they hold
    OTHER = "other"

    # Following a function's statements tells what its names stand for.
    ARGUMENT = "argument"  # what the caller passed
    UNKNOWN = "unknown"  # a variable's value that was not followed. target: what it started as
    PREVIOUS = "previous"  # target: a field that has been changed since it was read
    ITEM = "item"  # the one at hand in a loop over target
    PART = "part"  # one of target's several results. parts: the number of its place
    LOOPING = "looping"  # the test that a loop over target makes a round
    CAUGHT = "caught"  # the test that the call in target raised one of the errors in parts


LITERALS = (Shape.NOTHING, Shape.STRING, Shape.NUMBER, Shape.BOOLEAN)


@dataclass(frozen=True, slots=True)
class Expression:
    shape: Shape
    name: str = ""
    target: "Expression | None" = None
    parts: tuple["Expression", ...] = ()
    code: str = field(default="", compare=False)  # its source, on one line

    def within(self) -> Iterator["Expression"]:
        """Itself and everything that it is made of."""
        yield self
        for part in (self.target, *self.parts) if self.target else self.parts:
            yield from part.within()

    @property
    def root(self) -> "Expression":
        """The `a` of `a.b[c].d`."""
        is_path = self.shape in (Shape.MEMBER, Shape.INDEX)
        return self.target.root if self.target and is_path else self

    @property
    def is_field(self) -> bool:
        """Whether it is a member of the function's own object."""
        return self.shape is Shape.MEMBER and self.target == SELF

    @property
    def is_optional(self) -> bool:
        """Whether it is skipped if its target is absent, as `a?.b()` is."""
        after = self.code.removeprefix(self.target.code) if self.target else ""
        return after.startswith(("?.", "&."))

    @property
    def is_empty(self) -> bool:
        return self.shape in (Shape.STRING, Shape.LIST, Shape.MAP) and not (self.name or self.parts)


SELF = Expression(Shape.SELF)
NOTHING = Expression(Shape.NOTHING)
UNKNOWN = Expression(Shape.UNKNOWN)
TRUE, FALSE = Expression(Shape.BOOLEAN, "true"), Expression(Shape.BOOLEAN, "false")


def negated(test: Expression) -> Expression:
    if test.shape is Shape.BOOLEAN:
        return FALSE if test == TRUE else TRUE
    return (
        test.parts[0] if test.shape is Shape.NEGATION else Expression(Shape.NEGATION, parts=(test,))
    )


def terms(operator: str, test: Expression) -> tuple[Expression, ...]:
    """The tests that `joined` would make this one of."""
    if test.shape is Shape.LOGIC and test.name == operator:
        return test.parts
    return () if test == (TRUE if operator == "and" else FALSE) else (test,)


def joined(operator: str, *tests: Expression) -> Expression:
    """Tests under "and" or "or", without those that make no difference."""
    neutral = TRUE if operator == "and" else FALSE
    parts = tuple(dict.fromkeys(term for test in tests for term in terms(operator, test)))
    if negated(neutral) in parts or any(negated(part) in parts for part in parts):
        return negated(neutral)
    if len(parts) < 2:
        return parts[0] if parts else neutral
    return Expression(Shape.LOGIC, operator, parts=parts)
