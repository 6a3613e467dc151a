"""The summary that a function's name spells out. A name that does not read clearly gives none."""

from codegloss.prose.english import is_adjective, is_plural, with_article
from codegloss.prose.lexicon import (
    ACT_ON_ARGUMENT,
    ACT_ON_OBJECT,
    ALSO_NOUNS,
    CUSTOMARY,
    FUNCTION_NOUNS,
    GETTERS,
    MANNERS,
    MOSTLY_NOUNS,
    PREDICATES,
    PREPOSITIONS,
    stems,
)
from codegloss.prose.phrases import (
    is_noun_group,
    is_only_a_verb,
    is_verb,
    linked_phrase,
    noun_phrase,
)
from codegloss.prose.plain.naming import Naming
from codegloss.prose.plain.questions import question_of
from codegloss.prose.values import returns_itself
from codegloss.syntax.facts.roles import is_constructor, is_setter, is_test
from codegloss.syntax.facts.values import Shape
from codegloss.syntax.words import words

_SPELLED_OUT = {
    "init": "initialize",
    "setup": "set up",
    "lookup": "look up",
    "cleanup": "clean up",
    "new": "create",
    "eval": "evaluate",
    "exec": "execute",
    "calc": "calculate",
    "gen": "generate",
    "recv": "receive",
    "rollback": "roll back",
    "shutdown": "shut down",
    "teardown": "tear down",
}
_PARTICLES = ("up", "down", "out", "off")
_WHATEVER_THE_ARGUMENTS = ("reset", "render", "close", "start", "stop", "initialize", "destroy")
_TAKE_A_PLACE = (
    "write",
    "send",
    "add",
    "append",
    "copy",
    "move",
    "connect",
    "read",
    "wait",
    "seek",
)
# An object of such a kind does these to the records that it looks after, and not to itself.
_AGENTS = {"controller", "view", "form", "service", "repository", "manager", "handler", "command"}
_ON_RECORDS = ("destroy", "save", "update", "show", "copy", "lock", "unlock", "activate", "purge")
_TESTING = ("check", "verify", "test", "validate", "match", "compare", "ensure")
_ROLES = ("handler", "listener", "callback", "hook")
_TAKE_A_ROLE = (
    "add",
    "remove",
    "set",
    "get",
    "register",
    "create",
    "attach",
    "install",
    "call",
    "run",
)
_KEYS = ("name", "ID", "key", "index", "path", "URL", "type", "node", "class")
_VAGUE = {"data", "value", "item", "thing", "stuff", "object", "helper", "work"}


def by_custom(naming: Naming) -> str:
    """For a constructor, a setter, a test or a name that the language gives a meaning."""
    function = naming.function
    if is_constructor(function):
        return naming.itself.replace("this", "create a new", 1) or "create a new instance"
    if _builds_its_object(naming):
        return f"create a new `{naming.name}`"
    if is_setter(function) and naming.words:
        return "set " + (noun_phrase(naming.words) or f"`{function.name.rstrip('=')}`")
    if is_test(function) and naming.words[:1] == ["test"] and naming.words[1:]:
        return " ".join(naming.words)
    custom = CUSTOMARY.get(" ".join(words(function.name)), "")
    fits = naming.gives or not custom.startswith(("return", "describe"))
    return custom.format(naming.itself) if fits and naming.itself and not naming.required else ""


def _builds_its_object(naming: Naming) -> bool:
    """Whether it is a plain function that is written to be called with `new`."""
    is_named_as_type = naming.name[:1].isupper() and not naming.function.owner
    places = (effect.operands[0] for effect in naming.contract.effects if effect.meaning == "set")
    return is_named_as_type and not naming.returns and any(place.is_field for place in places)


def spelled_out(naming: Naming) -> str:
    name, docs = naming.words, naming.function.source.language.docs
    if naming.name[:1].isupper() and not docs.opens_with_name:  # a visitor's or a component's
        return f"visit {with_article(f'`{naming.name}`')} node" if naming.argument == "node" else ""
    if naming.is_predicate and (question := question_of(naming)):
        verb = "report" if docs.opens_with_name else "check"
        return f"{verb} whether {question}"
    shapes = {case.value.shape for case in naming.contract.cases}
    if shapes == {Shape.FUNCTION} and name[-1:] and name[-1] not in FUNCTION_NOUNS:
        return ""  # the name tells what its result does
    manner = next((m for m in MANNERS if name[1:] and name[-len(m.split()) :] == m.split()), "")
    text = _action(name[: len(name) - len(manner.split())], naming)
    return text and text + MANNERS.get(manner, "")


def _action(name: list[str], naming: Naming) -> str:
    first, *rest = name or [""]
    if first in ("do", "try") and rest and is_verb(rest[0]):
        return (text := _action(rest, naming)) and "try to " * (first == "try") + text
    if first == "on" and rest and not returns_itself(naming.function, naming.facts):
        return f"handle the {' '.join(rest).removesuffix(' event')} event"
    if first in ("to", "as", "from") and rest and naming.gives:
        return _conversion(name, naming)
    if "to" in rest[:-1] and not is_verb(first) and naming.gives and naming.required:
        source, form = (
            noun_phrase(name[: name.index("to")]),
            linked_phrase(name[name.index("to") :]),
        )
        return source and form and f"convert {source} {form}"
    if first in (*PREDICATES, "have", "do", ""):
        return ""
    if (
        name[-1] in ("for", "of")
        and naming.returns
        and naming.only_reads
        and len(naming.required) == 1
    ):
        thing = "" if is_verb(first) else noun_phrase(name[:-1])
        return thing and f"return {thing} {name[-1]} `{naming.required[0].name}`"
    if first == "new" and (naming.contract.cached_in or is_plural(name[-1])):
        return _result(name, naming)
    if (first in _SPELLED_OUT or is_verb(first)) and not _opens_with_noun(name, naming):
        is_asking = naming.is_predicate and naming.only_reads and first not in _TESTING
        is_role = name[-1] in _ROLES and first not in _TAKE_A_ROLE
        return (
            "" if is_asking or is_role else _command(_SPELLED_OUT.get(first, first), rest, naming)
        )
    at = next((at for at, word in enumerate(name[:-1]) if is_only_a_verb(word)), 0)
    if at:  # a prefix names the part of the program, as in `mqttParseHeader`
        return _command(_SPELLED_OUT.get(name[at], name[at]), name[at + 1 :], naming)
    return _result(name, naming)


def _opens_with_noun(name: list[str], naming: Naming) -> bool:
    """Whether a first word such as `size` or `request` is part of what comes back."""
    function, first = naming.function, name[0]
    if first in GETTERS or not naming.returns or returns_itself(function, naming.facts):
        return False
    if function.source.language.docs.property_head.matches(function.head) or function.head.endswith(
        "get "
    ):
        return True
    shapes = {case.value.shape for case in naming.contract.cases}
    is_kept = shapes <= {
        Shape.MEMBER,
        Shape.STRING,
        Shape.NAME,
        Shape.TEMPLATE,
        Shape.NUMBER,
        Shape.NOTHING,
    }
    is_attribute = naming.only_reads and not naming.facts.parameters and is_kept
    is_query = (naming.only_reads or not function.body) and not (first == "list" and name[1:])
    return (first in MOSTLY_NOUNS and is_query) or (first in ALSO_NOUNS and is_attribute)


def _result(name: list[str], naming: Naming) -> str:
    """For a name that is a noun. With arguments, the code must show that it is the result's."""
    facts, thing = naming.facts, noun_phrase(name, naming.argument)
    if (
        not thing
        or (naming.required and {*name} <= _VAGUE)
        or {*name} <= {*_ROLES}
        or naming.is_predicate
        or returns_itself(naming.function, facts)
    ):
        return ""
    values = (one for case in naming.contract.cases for one in (case.value, case.value.target))
    held = (one.name for one in values if one and one.shape is not Shape.CALL)
    variables = (one.code for one in facts.returned if one.shape is Shape.NAME)
    shown = stems(" ".join([facts.return_type, *held, *variables]))
    is_made = any(case.value.shape is Shape.INSTANCE for case in naming.contract.cases)
    is_attribute = (
        not facts.parameters
        and not is_made
        and (naming.only_reads or not naming.function.body or name[1:])
    )
    if not (naming.returns or facts.yields) or not (is_attribute or stems(name[-1]) & shown):
        return ""
    return f"{'return' if naming.returns else 'yield'} {_for_argument(thing, naming)}"


def _command(verb: str, rest: list[str], naming: Naming) -> str:
    if rest[:1] and rest[0] in _PARTICLES:
        verb, rest = f"{verb} {rest[0]}", rest[1:]
    if not rest:
        return _bare(verb, naming)
    if rest[0] in ("and", "or") and rest[1:] and is_verb(rest[1]):
        return (text := _command(rest[1], rest[2:], naming)) and f"{verb} {rest[0]} {text}"
    if verb in ("start", "stop") and rest[0].endswith("ing"):
        thing = noun_phrase(rest[1:])
        return f"{verb} {rest[0]} {thing}".strip() if thing or not rest[1:] else ""
    if (
        verb in ("handle", "process", "run", "get", "set")
        and {*rest} <= _VAGUE
        and not naming.itself
    ):
        return ""
    if verb in _TESTING and rest[0] in ("valid", "invalid", "no", "not", "same", "equal"):
        return ""  # it says what must hold, and not what is looked at
    if verb in ("mark", "ensure") and is_adjective(rest[-1]):
        return _into_state(verb, rest, naming)
    thing = noun_phrase(rest, naming.argument)
    if verb in ("get", "set"):
        return _accessor(verb, thing, naming)
    if verb in ("create", "make", "build") and thing.startswith("the ") and not is_plural(rest[-1]):
        thing = with_article(thing.removeprefix("the "))
    if not thing and (rest[1:] or verb in _TAKE_A_PLACE):
        thing = linked_phrase(rest, naming.argument)
    return thing and f"{verb} {thing}"


def _into_state(verb: str, rest: list[str], naming: Naming) -> str:
    """As in `mark_read` or `ensure_file_open`."""
    thing = noun_phrase(rest[:-1]) if rest[1:] else "" if naming.required else naming.itself
    if not thing or rest[-2:-1] == ["as"]:
        return ""
    return (
        f"mark {thing} as {rest[-1]}"
        if verb == "mark"
        else f"ensure that {thing} {'are' if is_plural(thing) else 'is'} {rest[-1]}"
    )


def _bare(verb: str, naming: Naming) -> str:
    """A verb alone may act on the only argument, or else on the method's object."""
    is_own = naming.itself and (verb in ACT_ON_OBJECT or verb.endswith((" up", " down", " back")))
    if verb in _ON_RECORDS and _AGENTS.intersection(words(naming.function.owner)[-1:]):
        return ""
    if is_own and (not naming.required or verb in _WHATEVER_THE_ARGUMENTS):
        return f"{verb} {naming.itself}"
    is_key = naming.argument.rpartition(" ")[2] in (
        "index",
        "ID",
        "size",
        "count",
        "options",
        "environment",
        "scope",
        "state",
        "builder",
    )
    is_given = verb in ACT_ON_ARGUMENT and naming.argument and not is_own and not is_key
    return f"{verb} the given {naming.argument}" if is_given else ""


def _accessor(verb: str, thing: str, naming: Naming) -> str:
    """Where the rest of the name is no noun, it is still the name of a property."""
    name, facts = naming.name.lstrip("_"), naming.facts
    is_plain = len(facts.parameters) == (verb == "set") and naming.itself
    if not thing and is_plain and name[:3].lower() == verb and naming.words[1] not in PREPOSITIONS:
        held = name[3:].lstrip("_")
        thing = f"`{held[0].lower()}{held[1:]}`"
    if verb == "set" or not thing:
        return thing and f"set {thing}"
    last = stems(naming.words[-1])
    is_given = any(stems("".join(words(one.name)[-1:])) == last for one in facts.parameters)
    if is_given and facts.parameters[1:] and not last <= stems(facts.return_type):
        return ""  # it gets something out of that argument
    if facts.yields:
        return f"yield {_for_argument(thing, naming)}"
    return f"return {_for_argument(thing, naming)}" if naming.gives else ""


def _for_argument(thing: str, naming: Naming) -> str:
    is_key = naming.argument.rpartition(" ")[2] in _KEYS and naming.argument not in thing
    is_bare = is_key and is_noun_group(thing.split()[1:])
    return f"{thing} for the given {naming.argument}" if is_bare else thing


def _conversion(name: list[str], naming: Naming) -> str:
    form = linked_phrase(name, naming.argument)
    if name[0] == "from":
        return form and naming.itself and f"create an instance {form}"
    subject = (
        naming.argument and f"the given {naming.argument}" if naming.required else naming.itself
    )
    return form and subject and f"convert {subject} to {form.partition(' ')[2]}"
