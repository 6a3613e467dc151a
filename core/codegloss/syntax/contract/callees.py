"""Which function a call means, and what its parameters then hold."""

from collections.abc import Sequence

from codegloss.syntax.declarations import Function, functions_named
from codegloss.syntax.facts.roles import is_constructor, is_nested
from codegloss.syntax.facts.signature import parameters_of
from codegloss.syntax.facts.values import UNKNOWN, Expression, Shape
from codegloss.syntax.parameter import NAMED, Parameter, ParameterKind


def callee_in_file(function: Function, call: Expression) -> Function | None:
    """A method of its own type or a plain function, if just one fits the name and arguments."""
    is_implicit = not call.target and bool(function.source.language.contract.implicit_self)
    is_method = is_implicit or (call.target is not None and call.target.shape is Shape.SELF)
    if call.target and not is_method:
        return None
    name = function.name if is_constructor(function) and call.name == "this" else call.name
    owner = function.owner.partition("[")[0] if is_method else ""
    found = [
        other
        for other in functions_named(function.source, name)
        if other != function and other.owner.partition("[")[0] == owner and not is_nested(other)
        if bound_arguments(parameters_of(other), call) is not None
    ]
    return found[0] if len(found) == 1 and (owner or not is_method or is_implicit) else None


def bound_arguments(
    parameters: Sequence[Parameter], call: Expression
) -> dict[str, Expression] | None:
    """The value of each parameter; None if the call does not fit them, or spreads arguments."""
    plain = [part for part in call.parts if part.shape is not Shape.PAIR]
    named = {part.name: part.parts[0] for part in call.parts if part.shape is Shape.PAIR}
    places = [one.name for one in parameters if one.kind is ParameterKind.POSITIONAL]
    given = dict(zip(places, plain, strict=False)) | named
    fits = len(plain) <= len(places) and given.keys() <= {one.name for one in parameters}
    if not fits or any(part.shape is Shape.SPREAD for part in plain):
        return None
    if any(one.kind is ParameterKind.PATTERN for one in parameters):
        return None
    if any(one.name not in given and one.kind in NAMED and not one.optional for one in parameters):
        return None
    return {one.name: given.get(one.name, UNKNOWN) for one in parameters}
