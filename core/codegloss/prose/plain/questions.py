"""The question that a predicate's name asks, if it is clear what is asked of what."""

from codegloss.prose.english import base_form, is_adjective, is_plural, third_person, with_article
from codegloss.prose.lexicon import PREDICATES
from codegloss.prose.phrases import is_noun_group, is_verb, noun_phrase
from codegloss.prose.plain.naming import Naming

_RELATIONS = ("contain", "include", "match", "equal", "support")


def question_of(naming: Naming) -> str:
    """`is_empty` gives "this `Stack` is empty"."""
    name, required, itself = naming.words, naming.required, naming.itself
    if not name or required[1:]:
        return ""
    if (
        name[0] not in PREDICATES
        and is_adjective(name[-1])
        and (naming.name.endswith("?") or not is_verb(name[0]))
    ):
        name = ["is", *name]
    subject = f"`{required[0].name}`" if required else itself
    verb, *rest = name
    if not rest:
        relation = base_form(verb) or verb.removesuffix("s")
        is_clear = relation in _RELATIONS and required and itself and not naming.contract.unused
        return f"{itself} {third_person(relation)} {subject}" if is_clear else ""
    if verb in ("is", "are") and rest[1:] and is_adjective(rest[-1]):
        thing = "" if required else noun_phrase(rest[:-1])
        return thing and f"{thing} {'are' if is_plural(rest[-2]) else 'is'} {rest[-1]}"
    if not subject:
        return ""
    thing = " ".join(rest) if is_plural(rest[-1]) else with_article(" ".join(rest))
    if verb == "is" and not rest[1:] and is_adjective(rest[0]):
        return f"{subject} is {rest[0]}"
    if (
        verb == "is"
        and is_noun_group(rest)
        and not is_plural(rest[-1])
        and (required or not rest[1:])
    ):
        return f"{subject} is {thing}"
    if verb == "has" and is_noun_group(rest) and not (required and itself):
        return f"{subject} has {thing}"
    if verb in ("can", "should") and not required and is_verb(rest[0]):
        done_to = noun_phrase(rest[1:])
        return f"{subject} {verb} {rest[0]} {done_to}".strip() if done_to or not rest[1:] else ""
    return ""
