"""Entries that only put a name or a type into words, and so cannot be wrong."""

import re

from codegloss.prose.english import listed, participle
from codegloss.prose.lexicon import FUNCTION_NOUNS, GETTERS, MOSTLY_NOUNS, TRANSFORMS, stems
from codegloss.prose.phrases import is_noun_group, is_verb, noun_phrase, words_of
from codegloss.prose.plain.naming import Naming
from codegloss.prose.plain.questions import question_of
from codegloss.prose.values import is_promised, returns_itself
from codegloss.syntax.declarations import Function
from codegloss.syntax.facts.signature import is_flag
from codegloss.syntax.facts.stated_types import simple_type
from codegloss.syntax.parameter import Parameter, ParameterKind

UNTOLD_ANSWER = "true or false"


def plain_parameter(function: Function, parameter: Parameter) -> str:
    keys = [f"`{key.name}`" for key in parameter.fields if key.kind is ParameterKind.KEYWORD]
    named = _named(function, parameter)
    return f"{named}, with {listed(keys)}" if keys else named


def _named(function: Function, parameter: Parameter) -> str:
    name = words_of(parameter.name)
    if parameter.kind is ParameterKind.BLOCK:
        return "the block"
    if parameter.kind is ParameterKind.KEYWORDS and name[-1:] != ["options"]:
        return "additional keyword arguments"
    if parameter.kind is ParameterKind.VARIADIC and name in (["arguments"], ["rest"], []):
        return "additional arguments"
    if is_flag(parameter, function.source.language):
        is_order = (
            name[1:]
            and is_verb(name[0])
            and name[0] not in MOSTLY_NOUNS
            and is_noun_group(name[1:])
        )
        return (
            f"whether to {name[0]} the {' '.join(name[1:])}"
            if is_order
            else f"the `{parameter.name}` flag"
        )
    if re.match(
        r"\(.*\) ?=>|func\(|(\w+\.)?Callable\b", parameter.type
    ) and not FUNCTION_NOUNS.intersection(name[-1:]):
        return f"the `{parameter.name}` function"
    if name[-1:] in (["ms"], ["millis"]) and is_noun_group(name[:-1]):
        return f"the {' '.join(name[:-1])} in milliseconds"
    if is_noun_group(name):
        return noun_phrase(name)
    return (
        f"the `{parameter.name}` argument"
        if _is_vague(parameter.type)
        else _of_type(parameter.type)
    )


def plain_result(naming: Naming, summary: str) -> str:
    function, facts = naming.function, naming.facts
    name, stated = naming.words, simple_type(facts.return_type, function.source.language)
    is_later = bool(stated and stated.promised) or is_promised(function)
    if returns_itself(function, facts) and not is_later:
        return "this instance"
    if facts.yields and not facts.returns:
        return "each value in turn" if facts.returned else "control, without a value"
    text, verb = "", summary.partition(" ")[0]
    gives_back = stated and any(one.type == stated.name for one in facts.parameters)
    if facts.yields:
        text = ""  # it may be whatever the block gives
    elif naming.is_predicate:
        text = f"whether {question}" if (question := question_of(naming)) else UNTOLD_ANSWER
    elif verb in ("return", "returns") and summary.split()[1] in ("the", "a", "an"):
        text = summary.partition(" ")[2]
    elif name[1:] and name[0] in GETTERS and is_noun_group(name[1:]) and not gives_back:
        text = " ".join(["the", *name[1:]])
    elif (
        name
        and name[0] in TRANSFORMS
        and stems(" ".join(name[1:])) <= stems(" ".join(p.name for p in facts.parameters))
        and facts.parameters
    ):
        text = " ".join(["the", participle(name[0]), *(name[1:] or ["value"])])
    elif stated and not _is_vague(stated.name):
        text = _of_type(stated.name)
    return f"a promise of {text or 'the result'}" if is_later else text or "the result"


def _is_vague(stated: str) -> bool:
    """Whether a type is too general, too short or too involved to describe a value by."""
    is_name = stated.replace(".", "").isidentifier()
    return not is_name or len(stated) < 3 or stated.lower() in ("any", "object", "unknown", "self")


def _of_type(stated: str) -> str:
    name = stated.rpartition(".")[2]
    return f"the `{name}`" + (" value" if name.islower() else "")
