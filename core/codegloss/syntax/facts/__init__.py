"""Facts that the syntax tree gives about a function.

What differs between languages is in each language's `facts.toml` and `facts.scm`.
"""

from codegloss.syntax.declarations import Function
from codegloss.syntax.doc_comments.finding import preface_of
from codegloss.syntax.facts import roles
from codegloss.syntax.facts.expressions import expression_of
from codegloss.syntax.facts.flow import assigned_to, flow_of, results_of, yielded_by
from codegloss.syntax.facts.raises import raises_of
from codegloss.syntax.facts.secrets import secrets_of
from codegloss.syntax.facts.signature import (
    has_modifier,
    parameters_of,
    return_type_of,
    type_parameters_of,
)
from codegloss.syntax.facts.types import Facts
from codegloss.syntax.source import text_of

__all__ = ["Facts", "facts_of"]


def facts_of(function: Function) -> Facts:
    """Everything that a doc comment may state without asking the model."""
    language, flow = function.source.language, flow_of(function)
    rules = language.facts
    return_type = return_type_of(function)
    to_block = rules.yields_to_block
    yields = bool(flow.yields) or has_modifier(function, "generator")
    is_generator = yields and not to_block
    yielded = yielded_by(flow, rules)
    if is_generator:
        returned = tuple(expression_of(values, language) for values in yielded if values)
    else:
        returned = results_of(function, flow)
    if (
        is_generator
        or roles.is_constructor(function)
        or roles.is_setter(function)
        or (
            rules.no_result_preface
            and rules.no_result_preface.search(
                preface_of(function) + text_of(function.node).splitlines()[0] + "\n"
            )
        )
    ):
        returns = False
    elif return_type:
        returns = not rules.no_result_type.matches(return_type)
    else:
        returns = bool(returned)
    parameters, raises = parameters_of(function), raises_of(function, flow)
    return Facts(
        parameters=parameters,
        type_parameters=type_parameters_of(function),
        returns=returns,
        return_type=return_type,
        returned=returned if returns or is_generator else (),
        assigned=assigned_to({value.code for value in returned}, flow, language),
        yields=yields,
        block_arguments=tuple(expression_of([one], language) for one in yielded[0])
        if to_block and yielded
        else (),
        raises=raises,
        secrets=secrets_of(function, flow, parameters),
    )
