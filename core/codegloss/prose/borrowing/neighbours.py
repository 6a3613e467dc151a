"""What people wrote in the same file about a field, or about parameters of the same name."""

import re
from collections import Counter, defaultdict

from codegloss.prose.english import lower_first
from codegloss.prose.lexicon import stems
from codegloss.syntax.declarations import (
    Declaration,
    DeclarationKind,
    Function,
    find_declarations,
    find_functions,
)
from codegloss.syntax.doc_comments.reading import read_comment
from codegloss.syntax.facts.signature import parameters_of
from codegloss.syntax.nodes import holds
from codegloss.syntax.parameter import Parameter
from codegloss.syntax.source import Source, per_source

_OPENS_AS_A_THING = re.compile(r"(?:the|an?|whether) ")


def field_description(function: Function, name: str) -> str:
    """Of a field of the function's own type, if that reads as a thing."""
    members, fields = function.captured("members"), _fields(function.source).get(name, [])
    own = [one for one in fields if not members or holds(members, one.node)]
    comment = read_comment(own[0]) if len(own) == 1 else None
    text = lower_first(comment.summary.removeprefix(f"{name} is ")) if comment else ""
    return text if _OPENS_AS_A_THING.match(text) else ""


def agreed_description(function: Function, parameter: Parameter) -> str:
    """What several siblings all say of such a parameter, unless that gives their purpose."""
    texts = _descriptions(function.source)[function.owner, parameter.name, parameter.type]
    text = next(iter(texts)) if len(texts) == 1 and texts.total() > 1 else ""
    purposes = [verb for verb in re.findall(r"\bto (?:be )?(\w+)", text) if verb != "use"]
    return text if stems(" ".join(purposes)) <= stems(function.name) else ""


@per_source
def _fields(source: Source) -> dict[str, list[Declaration]]:
    found = defaultdict(list)
    for one in find_declarations(source):
        if one.kind is DeclarationKind.FIELD:
            found[one.name].append(one)
    return dict(found)


@per_source
def _descriptions(source: Source) -> dict[tuple[str, str, str], Counter[str]]:
    found: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    for function in find_functions(source):
        if (comment := read_comment(function)) and comment.params:
            for one in parameters_of(function):
                if text := comment.params.get(one.name):
                    found[function.owner, one.name, one.type][text] += 1
    return found
