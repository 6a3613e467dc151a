"""Plain sentences that the name, the types and the signature support, for when the model's fail."""

import re

from codegloss.prose.english import base_form, gerund, listed, participle
from codegloss.prose.lexicon import (
    ABBREVIATIONS,
    GETTERS,
    PREDICATES,
    PREPOSITIONS,
    TRANSFORMS,
    TRIVIAL_CALLS,
    stems,
)
from codegloss.prose.values import is_opaque, is_predicate, returns_itself, telling_name
from codegloss.syntax.declarations import Function
from codegloss.syntax.facts.roles import is_constructor, is_setter
from codegloss.syntax.facts.signature import is_flag
from codegloss.syntax.facts.stated_types import SimpleType, simple_type
from codegloss.syntax.facts.types import Facts
from codegloss.syntax.facts.usage import passed_to
from codegloss.syntax.facts.values import Expression, Shape
from codegloss.syntax.nodes import parts_of
from codegloss.syntax.parameter import Parameter, ParameterKind
from codegloss.syntax.words import WORD

_TAKE_AN_OBJECT = ("contains", "includes", "include", "matches", "equals")
_AMOUNTS = frozenset(["one", "many", "each", "any"])
_MAKERS = ("new", "make", "create", "build")
_OPENINGS = {
    "to": "convert to",
    "as": "convert to",
    "on": "handle the",
    "new": "create a new",
    "init": "initialize the",
}
_VAGUE_VARIABLES = re.compile(
    r"(?i)res(ult)?s?|ret(val)?|out(put)?|true|false|none|null|nil|undefined|yield|self|this|\w{1,2}"
)
_ONLY_A_VERB = re.compile(r"(?:idate|[^s]ize|ify)$")


def plain_summary(function: Function, facts: Facts) -> str:
    name, owner = _phrase(telling_name(function)), " ".join(_phrase(function.owner))
    if is_constructor(function):
        return f"create a new {function.owner or 'object'} instance"
    if not name and not function.name_node.is_named:
        return "implement this module"
    if not name:
        return f"implement `{function.name}`" + (" for this object" if owner else "")
    first, rest = name[0], name[1:]
    if is_predicate(function, facts):
        if question := _question(function, facts):
            return f"check whether {question}"
        if first in PREDICATES:
            return f"check the `{function.name}` condition"
    if is_setter(function):
        return f"set {_with_article(name)}"
    if first in _OPENINGS and rest:
        return " ".join([_OPENINGS[first], *rest])
    if first == "from" and rest:
        return f"create an instance from {_with_article(rest)}"
    if "on" in rest[:-1] and not facts.returns and not base_form(first):
        at = name.index("on")
        return f"handle {_with_article(name[at + 1 :])} event of {_with_article(name[:at])}"
    if base_form(first) and not _is_attribute(function, facts):
        if not rest:
            return f"{first} {_subject(function, facts)}"
        return f"{first} {_completed(rest, function, facts, first in GETTERS and facts.returns)}"
    if returns_itself(function, facts):
        return f"apply `{function.name}` to this {function.owner or 'object'}"
    if callee := _delegate(function, facts):
        return f"delegate to `{callee}`"
    if first == "with" and rest:
        verb = "return" if _is_attribute(function, facts) else "apply"
        return f"{verb} {_with_article(rest)} setting"
    if not rest and first.endswith("ed") and facts.returns:
        name.append("form")
    if first in PREPOSITIONS and facts.returns:
        name.insert(0, "value")
    verb = "return" if facts.returns else "yield" if facts.yields else "handle"
    return f"{verb} {_completed(name, function, facts, verb != 'handle')}"


def _completed(phrase: list[str], function: Function, facts: Facts, is_result: bool) -> str:
    """A name's words, and the argument that they leave open or that a result depends on."""
    named = [
        one for one in facts.parameters if not one.optional and one.kind is ParameterKind.POSITIONAL
    ]
    first = " ".join(_phrase(named[0].name)) if named else ""
    text = _with_article(phrase)
    if len(first) < 3 or first in text or not _named(function, named[0]).endswith(first):
        return text
    if phrase[-1] in PREPOSITIONS:
        return f"{text} the given {first}" if len(named) == 1 else text
    is_bare = is_result and len(named) == 1 and PREPOSITIONS.isdisjoint(phrase)
    return f"{text} for the given {first}" if is_bare else text


def _delegate(function: Function, facts: Facts) -> str:
    """What it calls, if returning the result of that is all that it does."""
    does_only_that = facts.returned and facts.parameters and len(parts_of(function.body)) == 1
    return _callee(facts.returned[0]) if does_only_that else ""


def _callee(value: Expression) -> str:
    """What is called, if the value is one plain call."""
    call = value.awaited
    is_plain = call.call_depth == 1 and all(name.isidentifier() for name in call.path)
    return ".".join(call.path) if is_plain else ""


def plain_parameter(function: Function, parameter: Parameter) -> str:
    keys = [f"`{key.name}`" for key in parameter.fields if key.kind is ParameterKind.KEYWORD]
    named = _named(function, parameter)
    if keys:
        return f"{named}, with {listed(keys)}"
    callee = passed_to(function, parameter.name)
    return f"{named}, passed to `{callee}`" if callee and callee not in TRIVIAL_CALLS else named


def _named(function: Function, parameter: Parameter) -> str:
    name = _phrase(parameter.name)
    if parameter.kind is ParameterKind.BLOCK:
        return "the block"
    if parameter.kind is ParameterKind.KEYWORDS and name[-1:] != ["options"]:
        return "additional keyword arguments"
    if parameter.kind is ParameterKind.VARIADIC and name in (["arguments"], ["rest"], []):
        return "additional arguments"
    if len("".join(name)) < 3 and name != ["ID"]:
        vague = _is_vague(parameter.type)
        return f"the value of `{parameter.name}`" if vague else _of_type(parameter.type)
    if is_flag(parameter, function.source.language):
        if len(name) > 1 and base_form(name[0]) == name[0]:
            return "whether to " + " ".join(name)
        return (
            f"the {' '.join(name)} flag"
            if name[0] not in PREPOSITIONS | PREDICATES
            else f"the `{parameter.name}` flag"
        )
    if (
        name[0] in PREPOSITIONS | PREDICATES
        or name[-1] in PREPOSITIONS
        or _ONLY_A_VERB.search(name[-1])
    ):
        return f"the `{parameter.name}` value"
    return _with_article(name)


def plain_result(function: Function, facts: Facts) -> str:
    name, returned = _phrase(telling_name(function)), set(facts.returned)
    only = returned.pop() if len(returned) == 1 else Expression("")
    variable = "" if _VAGUE_VARIABLES.fullmatch(only.variable) else only.variable
    if returns_itself(function, facts):
        return "this instance"
    if is_predicate(function, facts):
        question = _question(function, facts)
        if not question and variable:
            return f"the `{variable}` flag"
        return f"whether {question}" if question else "the outcome, true or false"
    if only.class_name and only.call_depth in (1, 2):
        return f"a new `{only.class_name}`"
    items = only.parts if only.shape is Shape.SEVERAL else ()
    if 1 < len(items) < 6 and all(_is_short_word(item) for item in items):
        return "the values " + listed([f"`{item.code}`" for item in items])
    tells = name[:1] and (
        name[0] in GETTERS or (name[0] in _MAKERS and not is_opaque(function, facts))
    )
    # The arguments finish the name, or it has two verbs.
    cut_short = bool(name) and (name[-1] in PREPOSITIONS or "or" in name or "and" in name)
    if len(name) > 1 and tells and name[1] not in PREPOSITIONS and not cut_short:
        return _with_article(name[1:])
    if variable and (held := _phrase(variable)):
        if held[0] in PREDICATES or (held[2:] and base_form(held[0]) == held[0]):
            return f"the value of `{variable}`"
        return _with_article(held) if facts.returns else " ".join(["each", *held])
    if facts.yields and not facts.returns:
        return "each value in turn" if facts.returned else "control, without a value"
    taken = stems(" ".join(parameter.name for parameter in facts.parameters))
    if name and name[0] in TRANSFORMS and taken and stems(" ".join(name[1:])) <= taken:
        return " ".join(["the", participle(name[0]), *(name[1:] or ["value"])])
    if stated := _stated_result(simple_type(facts.return_type, function.source.language)):
        return stated
    if callee := _callee(only):
        return f"the result of `{callee}`"
    reads_well = not cut_short and PREPOSITIONS.isdisjoint(name) and _AMOUNTS.isdisjoint(name)
    if len(name) > 1 and reads_well and (verb := base_form(name[0])):
        return f"the result of {gerund(verb)} {_with_article(name[1:])}"
    return "the result"


def _is_short_word(value: Expression) -> bool:
    return value.shape in (Shape.NAME, Shape.BOOLEAN, Shape.SELF) and 2 < len(value.code) <= 20


def _stated_result(stated: SimpleType | None) -> str:
    if not stated or _is_vague(stated.name):
        return ""
    text = _of_type(stated.name).replace("the", "the resulting", 1)
    text += f", or {stated.absent}" if stated.absent else ""
    return f"a promise of {text}" if stated.promised else text


def _is_vague(stated: str) -> bool:
    """Whether a type is too general, too short or too involved to describe a value by."""
    is_name = stated.replace(".", "").isidentifier()
    return not is_name or len(stated) < 3 or stated.lower() in ("any", "object", "unknown")


def _phrase(identifier: str) -> list[str]:
    """Its words as prose; none if it has letters that cannot be split into words."""
    if not identifier.isascii():
        return []
    parts = WORD.findall(identifier)
    shouting = identifier.isupper()
    parts = [p if p[:2].isupper() and len(p) > 1 and not shouting else p.lower() for p in parts]
    return re.sub(r" (?=\d)", "", " ".join(ABBREVIATIONS.get(p, p) for p in parts)).split()


def _with_article(phrase: list[str]) -> str:
    return " ".join(phrase if phrase[0] in PREPOSITIONS else ["the", *phrase])


def _of_type(stated: str) -> str:
    name = stated.rpartition(".")[2]
    return f"the `{name}`" + (" value" if name.islower() else "")


def _subject(function: Function, facts: Facts) -> str:
    """What a bare verb or a question is about, when the signature leaves no doubt."""
    if len(facts.parameters) == 1 and len("".join(only := _phrase(facts.parameters[0].name))) > 2:
        return " ".join(["the", *only])
    if facts.parameters:
        return "the given input"
    return f"this {function.owner}" if function.owner else "it"


def _question(function: Function, facts: Facts) -> str:
    """`is_empty` gives "this Stack is empty". Empty unless it is clear what is asked of what."""
    name, subject = _phrase(function.name), _subject(function, facts)
    if not name or name[-1] in PREPOSITIONS:
        return ""
    if name[0] == "is" and len(name) > 2 and name[-1].endswith("ed"):
        return " ".join([*name[1:-1], "are" if name[-2].endswith("s") else "is", name[-1]])
    if {"matches", "exists", "contains", "is", "has"}.intersection(name[1:]):
        return _with_article(name)
    if len(name) == 1 and name[0] in _TAKE_AN_OBJECT and len(facts.parameters) == 1:
        return f"this {function.owner or 'object'} {name[0].removesuffix('s')}s {subject}"
    # A method with a parameter may ask about either.
    if len(facts.parameters) + bool(function.owner) > 1 or re.search("[^s]s$", subject):
        return ""
    if name[0] in PREDICATES and 1 < len(name) < 4:
        return " ".join([subject, *name])
    if function.source.language.facts.predicate_name.matches(function.name) and len(name) == 1:
        says_it_does = base_form(name[0]) not in (None, name[0])
        return " ".join([subject, *([] if says_it_does else ["is"]), *name])
    return ""


def _is_attribute(function: Function, facts: Facts) -> bool:
    """Whether a name such as `size` or `state` is a noun here: it only hands out a field."""
    first = "".join(_phrase(function.name)[:1])
    fields = all(value.shape is Shape.MEMBER and value.path for value in facts.returned)
    return bool(facts.returned) and fields and not facts.parameters and first not in GETTERS
