"""What the syntax tree says of a function."""

from dataclasses import dataclass
from enum import StrEnum


class ParameterKind(StrEnum):
    POSITIONAL = "positional"
    KEYWORD = "keyword"  # keyword-only
    VARIADIC = "variadic"  # *args, ...rest, String...
    KEYWORDS = "keywords"  # **kwargs
    BLOCK = "block"  # Ruby's &block
    PATTERN = "pattern"  # destructured, so its name is ours and not the source's


@dataclass(frozen=True)
class Parameter:
    name: str  # without *, ** or &
    kind: ParameterKind = ParameterKind.POSITIONAL
    type: str = ""  # as the source states it, on one line
    default: str = ""
    optional: bool = False
    fields: tuple["Parameter", ...] = ()  # the keys that an object pattern takes apart


@dataclass(frozen=True)
class Raise:
    type: str
    message: str = ""  # its literal text, with "..." for what is filled in
    condition: str = ""  # the source of the test that guards it
    negated: bool = False  # raised when `condition` does not hold
    partial: bool = False  # `condition` is the innermost of several tests
    handling: tuple[str, ...] = ()  # the errors whose handler raises it
    always: bool = False  # nothing in the function can get past it


@dataclass(frozen=True)
class Facts:
    """What a nested function returns, yields or raises is not counted for its parent."""

    parameters: tuple[Parameter, ...] = ()  # without self, cls and this
    type_parameters: tuple[str, ...] = ()
    returns: bool = False  # false for generators, constructors and setters
    return_type: str = ""
    returned: tuple[str, ...] = ()  # the source of each expression that is returned or yielded
    yields: bool = False  # as a generator, or in Ruby to a block
    block_arguments: tuple[str, ...] = ()  # the source of what Ruby's first `yield` passes
    raises: tuple[Raise, ...] = ()
    is_async: bool = False
    is_constructor: bool = False
    is_private: bool = False
    is_nested: bool = False
    is_test: bool = False
    is_override: bool = False
