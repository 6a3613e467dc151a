"""What kind of value a function gives or takes, as far as its source shows."""

from codegloss.prose.english import base_form
from codegloss.prose.lexicon import GETTERS, PREDICATES
from codegloss.syntax.declarations import Function
from codegloss.syntax.facts.types import Facts
from codegloss.syntax.facts.values import Expression, Shape
from codegloss.syntax.parameter import Parameter, ParameterKind
from codegloss.syntax.words import words


def telling_name(function: Function) -> str:
    """The name; for an anonymous export, its file's, unless that only marks a folder's main one."""
    if function.name_node.is_named:
        return function.name
    path = function.source.path
    return path.stem if path and path.stem != "index" else ""


def has_telling_name(parameter: Parameter) -> bool:
    """Whether the source gives it a name that is made of words."""
    return parameter.kind is not ParameterKind.PATTERN and bool(words(parameter.name))


def is_predicate(function: Function, facts: Facts) -> bool:
    rules = function.source.language.facts
    if facts.return_type:
        return bool(rules.boolean_type.matches(facts.return_type))
    if rules.predicate_name.matches(function.name) or PREDICATES.intersection(
        words(function.name)[:1]
    ):
        return facts.returns or is_stub(facts)
    is_fixed = len(set(facts.returned)) == 1 and facts.returned[0].shape is Shape.BOOLEAN
    return bool(facts.returned) and not is_fixed and all(one.is_boolean for one in facts.returned)


def returns_itself(function: Function, facts: Facts) -> bool:
    each = {value.shape for value in facts.returned}
    return each == {Shape.SELF} or facts.return_type in function.source.language.rules.self_words


def is_opaque(function: Function, facts: Facts) -> bool:
    """Whether it acts, and only passes on what other code computes: nobody can tell what."""
    verb = "".join(words(function.name)[:1])
    acts = bool(base_form(verb)) and verb not in GETTERS
    return acts and not facts.return_type and any(map(_is_computed, facts.returned))


def _is_computed(value: Expression) -> bool:
    """Whether it starts with a call that makes no instance, or works on a variable."""
    works = False
    while value.parts:
        works |= value.shape in (Shape.CALL, Shape.OPERATION, Shape.LOGIC, Shape.COMPARISON)
        value = value.parts[0]
    if value.shape is Shape.CALL:
        return not (value.path and value.path[-1][0].isupper())
    return works and value.shape in (Shape.NAME, Shape.MEMBER, Shape.SELF, Shape.NUMBER)


def is_stub(facts: Facts) -> bool:
    """Whether it only raises, and so leaves open what its overrides return."""
    return not facts.return_type and any(error.always for error in facts.raises)
