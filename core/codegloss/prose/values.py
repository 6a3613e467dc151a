"""What kind of value a function gives or takes, as far as its source shows."""

import re
from itertools import islice

from codegloss.languages import Language
from codegloss.prose.lexicon import COMMANDS, PREDICATES
from codegloss.syntax.contract.idioms import idiom_of
from codegloss.syntax.declarations import Function
from codegloss.syntax.facts.flow import flow_of
from codegloss.syntax.facts.signature import has_modifier
from codegloss.syntax.facts.types import Facts
from codegloss.syntax.facts.values import Expression, Shape
from codegloss.syntax.nodes import ancestors, parts_of
from codegloss.syntax.parameter import Parameter, ParameterKind
from codegloss.syntax.source import text_of
from codegloss.syntax.words import words

_THINGS = (Shape.STRING, Shape.TEMPLATE, Shape.LIST, Shape.MAP, Shape.INSTANCE, Shape.FUNCTION)


def telling_name(function: Function) -> str:
    """The name; for an anonymous export, its file's, unless that only marks a folder's main one."""
    if function.name_node.is_named and function.name != "exports":
        return function.name
    if own := text_of(function.definition.child_by_field_name("name")):
        return own
    path = function.source.path
    return path.stem if path and path.stem != "index" else ""


def has_telling_name(parameter: Parameter) -> bool:
    """Whether the source gives it a name that is made of words."""
    return parameter.kind is not ParameterKind.PATTERN and bool(words(parameter.name))


def is_predicate(function: Function, facts: Facts) -> bool:
    language, name = function.source.language, words(function.name)
    rules = language.facts
    if facts.return_type:
        is_several = language.contract.error_type and "," in facts.return_type
        return not is_several and bool(rules.boolean_type.matches(facts.return_type))
    values = (*facts.returned, *facts.assigned)
    if name[-1:] == ["async"] or any(v.shape in _THINGS or is_pending(v, language) for v in values):
        return False
    if rules.predicate_name.matches(function.name) or PREDICATES.intersection(name[:1]):
        return facts.returns or is_stub(facts)
    is_fixed = len(set(facts.returned)) == 1 and facts.returned[0].shape is Shape.BOOLEAN
    return bool(values) and not is_fixed and all(is_boolean(v, language) for v in facts.returned)


def is_boolean(value: Expression, language: Language) -> bool:
    if value.shape is Shape.LOGIC:
        first, last = value.parts[0], value.parts[-1]
        return is_boolean(last, language) and (value.name == "and" or is_boolean(first, language))
    if value.shape in (Shape.CALL, Shape.MEMBER, Shape.ARGUMENT):
        return bool(language.facts.boolean_call.matches(value.name.lstrip("_")))
    return value.shape in (Shape.BOOLEAN, Shape.NEGATION, Shape.COMPARISON)


def is_pending(value: Expression, language: Language) -> bool:
    """Whether it is a promise or a future, and so not yet the answer."""
    value = value.target if value.shape is Shape.UNKNOWN and value.target else value
    return idiom_of(value, language).meaning == "pending"


def is_promised(function: Function) -> bool:
    """Whether what its body returns reaches the caller inside a promise."""
    return has_modifier(function, "promise")


def gives_only_an_error(function: Function, facts: Facts) -> bool:
    is_error = function.source.language.contract.error_type.matches(facts.return_type)
    return bool(is_error) and "," not in facts.return_type


def has_unmeant_result(function: Function, facts: Facts) -> bool:
    """Whether it is a command in a language where the last call's result comes back anyway."""
    is_command = function.name.endswith("!") or COMMANDS.intersection(words(function.name)[:1])
    if function.source.language.facts.blocks or not is_command:
        return False
    only_calls = all(
        v.shape in (Shape.CALL, Shape.MEMBER, Shape.NAME, Shape.NOTHING) for v in facts.returned
    )
    return only_calls and not any(map(parts_of, flow_of(function).returns))


def owner_phrase(function: Function) -> str:
    """What a sentence calls a method's object."""
    around = (node.child_by_field_name("name") for node in islice(ancestors(function.node), 2))
    owner = function.owner or ("" if function.body else text_of(next(filter(None, around), None)))
    name = owner.partition("[")[0].rpartition("::")[2]
    return name and f"this `{name}`"


def returns_itself(function: Function, facts: Facts) -> bool:
    each = {value.shape for value in facts.returned}
    return each == {Shape.SELF} or facts.return_type in function.source.language.rules.self_words


def is_stub(facts: Facts) -> bool:
    """Whether it only raises, and so leaves open what its overrides return."""
    return not facts.return_type and any(error.always for error in facts.raises)


def is_abstract(facts: Facts) -> bool:
    """Whether what it raises asks a subclass to implement it."""
    return any(
        error.always and re.search("(?i)implement|abstract|overrid", error.type + error.message)
        for error in facts.raises
    )
