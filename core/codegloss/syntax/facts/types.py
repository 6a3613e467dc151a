"""What the syntax tree says of a function."""

from dataclasses import dataclass, field

from codegloss.syntax.facts.values import Expression
from codegloss.syntax.parameter import Parameter


@dataclass(frozen=True)
class Raise:
    type: str
    message: str = ""  # its literal text, with "..." for what is filled in
    handling: tuple[str, ...] = ()  # the errors whose handler raises it
    always: bool = False  # nothing in the function can get past it
    start: int = field(default=-1, compare=False)  # of its statement, unless it is only declared


@dataclass(frozen=True)
class Facts:
    """What a nested function returns, yields or raises is not counted for its parent."""

    parameters: tuple[Parameter, ...] = ()  # without self, cls and this
    type_parameters: tuple[str, ...] = ()
    returns: bool = False  # false for generators, constructors and setters
    return_type: str = ""
    returned: tuple[Expression, ...] = ()  # each expression that is returned or yielded
    assigned: tuple[Expression, ...] = ()  # what the variables among those are set to
    yields: bool = False  # as a generator, or in Ruby to a block
    block_arguments: tuple[Expression, ...] = ()  # what Ruby's first `yield` passes
    raises: tuple[Raise, ...] = ()
    secrets: frozenset[str] = frozenset()  # literals that no comment may quote
