"""Decide what of a function's source may be copied into its comment."""

from dataclasses import replace

from codegloss.languages import Language
from codegloss.syntax.doc_comments.markers import acts_on_tools
from codegloss.syntax.facts.types import Facts
from codegloss.syntax.parameter import Parameter


def quotable_facts(facts: Facts, language: Language) -> Facts:
    """The facts with every piece of source blanked that holds a secret or would act on a tool."""

    def safe(text: str) -> str:
        is_secret = any(secret in text for secret in facts.secrets)
        return "" if is_secret or acts_on_tools(text, language) else text

    def safe_parameter(one: Parameter) -> Parameter:
        fields = tuple(map(safe_parameter, one.fields))
        return replace(one, type=safe(one.type), default=safe(one.default), fields=fields)

    return replace(
        facts,
        parameters=tuple(map(safe_parameter, facts.parameters)),
        return_type=safe(facts.return_type),
        block_arguments=tuple(replace(one, code=safe(one.code)) for one in facts.block_arguments),
    )
