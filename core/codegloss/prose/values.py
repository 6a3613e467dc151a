"""What kind of value a function gives or takes, as far as its source shows."""

import re

from codegloss.english import base_form
from codegloss.facts.types import Facts, Parameter
from codegloss.functions import Function
from codegloss.prose.lexicon import GETTERS, PREDICATES
from codegloss.words import words

_BOOLEAN_TYPE = re.compile(r"(?i)\bbool|TypeGuard|TypeIs|\bis\b")
_HOLDS_OTHERS = re.compile(
    r"(?i)^(?!TypeGuard|TypeIs|\w+ is ).*"
    r"(?:(?:tuple|list|dict|map|set|array|record|callable|iter\w*)[\[<]|\[\]|=>|\{|\bchan\b)"
)
# Of an expression with its brackets emptied.
_BOOLEAN_VALUE = re.compile(
    r"^(?i:true|false)$|^!|^not |[=!]==?| [<>]=? |\?(?:\(\))?$| (?:in|is|instanceof) "
    r"|\b(?:(?:is|has)[A-Z_]\w*|isinstance|hasattr|all|any|bool|(?:starts|ends)[wW]ith"
    r"|contains|includes|some|every|test)\(\)$"
)
_CHOICE = re.compile(r" \? |\b(?:if|lambda|do)\b|=>")
_INNERMOST_BRACKETS = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]")
_OPAQUE_CALL = re.compile(
    r"(?:await )?(?!new )(?![\w.:]*(?:\.new|\b[A-Z]\w*)\()[\w.@:]+[( ].*", re.DOTALL
)


def telling_name(function: Function) -> str:
    """The name; for an anonymous export, its file's, unless that only marks a folder's main one."""
    if function.name_node.is_named:
        return function.name
    path = function.source.path
    return path.stem if path and path.stem != "index" else ""


def is_predicate(function: Function, facts: Facts) -> bool:
    if facts.return_type:
        stated = facts.return_type
        return bool(_BOOLEAN_TYPE.search(stated) and not _HOLDS_OTHERS.search(stated))
    if function.name.endswith("?") or PREDICATES.intersection(words(function.name)[:1]):
        return facts.returns or is_stub(facts)
    varies = {value.lower() for value in facts.returned} not in (set(), {"true"}, {"false"})
    return varies and all(map(_is_boolean, facts.returned))


def returns_itself(facts: Facts) -> bool:
    each = [re.fullmatch(r"(\(\w+\) ?)?(this|self)", value) for value in facts.returned]
    return facts.return_type == "this" or (bool(each) and all(each))


def is_opaque(function: Function, facts: Facts) -> bool:
    """Whether it acts, and only passes on what another call gives: nobody can tell what."""
    verb = "".join(words(function.name)[:1])
    acts = bool(base_form(verb)) and verb not in GETTERS
    return acts and not facts.return_type and any(map(_OPAQUE_CALL.fullmatch, facts.returned))


def is_stub(facts: Facts) -> bool:
    """Whether it only raises, and so leaves open what its overrides return."""
    return not facts.return_type and any(error.always for error in facts.raises)


def is_flag(parameter: Parameter) -> bool:
    if parameter.type:
        return bool(re.match(r"(?i)(optional\[)?bool", parameter.type))
    return parameter.default.lower() in ("true", "false")


def _is_boolean(expression: str) -> bool:
    for _ in range(8):
        expression = _INNERMOST_BRACKETS.sub("\0", expression)
    outline = expression.replace("\0", "()")
    return bool(_BOOLEAN_VALUE.search(outline)) and not _CHOICE.search(outline)
