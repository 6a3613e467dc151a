"""Facts that the syntax tree gives about a function.

What differs between languages is in each language's `facts.toml` and `facts.scm`. The keys are
explained in `languages/common/facts.toml`, and the captures in Python's query.
"""

from codegloss.facts import roles
from codegloss.facts.flow import flow_of, results_of, yielded_by
from codegloss.facts.nodes import code_of, fact_rules, matches
from codegloss.facts.raises import raises_of
from codegloss.facts.signature import (
    has_modifier,
    parameters_of,
    return_type_of,
    type_parameters_of,
)
from codegloss.facts.types import Facts, Parameter, ParameterKind, Raise
from codegloss.functions import Function

__all__ = ["Facts", "Parameter", "ParameterKind", "Raise", "facts_of"]


def facts_of(function: Function) -> Facts:
    """Everything that a doc comment may state without asking the model."""
    rules, flow = fact_rules(function), flow_of(function)
    return_type = return_type_of(function)
    is_constructor = roles.is_constructor(function)
    to_block = roles.yields_to_block(function)
    yields = bool(flow.yields) or has_modifier(function, "generator")
    is_generator = yields and not to_block
    yielded = [tuple(map(code_of, values)) for values in yielded_by(flow, rules)]
    if is_generator:
        returned = tuple(", ".join(values) for values in yielded if values)
    else:
        returned = results_of(function, flow)
    if is_generator or is_constructor or roles.is_setter(function):
        returns = False
    elif return_type:
        returns = not matches(rules, "no_result_type", return_type)
    else:
        returns = bool(returned)
    return Facts(
        parameters=parameters_of(function),
        type_parameters=type_parameters_of(function),
        returns=returns,
        return_type=return_type,
        returned=returned if returns or is_generator else (),
        yields=yields,
        block_arguments=yielded[0] if to_block and yielded else (),
        raises=raises_of(function, flow),
        is_async=has_modifier(function, "async"),
        is_constructor=is_constructor,
        is_private=roles.is_private(function),
        is_nested=roles.is_nested(function),
        is_test=roles.is_test(function),
        is_override=roles.is_override(function),
    )
