"""What a function changes, and when it changes nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from codegloss.languages import Language
from codegloss.syntax.contract.arguments import is_absence
from codegloss.syntax.contract.events import NO_RESULT, Act, Event, condition_of
from codegloss.syntax.contract.idioms import CHANGES, LOCKS, Idiom, idiom_of, is_unseen_logging
from codegloss.syntax.contract.types import Effect
from codegloss.syntax.facts.values import TRUE, Expression, Shape, joined, negated, terms
from codegloss.syntax.words import words

LOCKING = (*LOCKS, "unlock")
_ON_AN_OBJECT = (
    *CHANGES,
    *("close", "flush", "cancel", "stop", "destroy", "dispose", "stop_timer", "write"),
    *("emit", "listen", "prevent_default", "commit", "roll_back"),
)
_ON_THE_WORLD = (
    *("read_file", "write_file", "append_file", "delete_file", "delete_folder", "make_folder"),
    *("copy_file", "move_file"),
    *("print", "sleep", "spawn", "postpone", "set_timer"),
)
_ON_AN_OUTER_NAME = ("set", "store", "increase", "decrease", "append", "push", "lock", "commit")
_STEPS = {"+": "increase", "-": "decrease", "": "set"}
_MODES = {"r": "read_file", "w": "write_file", "a": "append_file"}
_ASKING = {"get", "is", "has", "can", "should", "find", "lookup", "contains", "len", "to", "make"}
_LOCK_WORDS = {"lock", "rlock", "mutex", "mu", "monitor"}


def idle_test(events: Sequence[Event], language: Language) -> Expression | None:
    """A test under which a function without a result does nothing."""
    acting = [event for event in events if _acts(event, language)]
    gives = any(e.act is Act.RETURN and e.value.shape not in NO_RESULT for e in events)
    if gives or all(event.act in (Act.RAISE, Act.REQUIRE) for event in acting):
        return None
    shared = [guard for guard in acting[0].guards if all(guard in e.guards for e in acting)]
    tests = [joined("and", *event.guards) for event in _idle_exits(events, language)]
    if not any(guard.shape is Shape.LOOPING for guard in shared):
        tests += map(negated, shared)
    # A call that can fail has most likely done something.
    follows_a_call = any(
        one.shape is Shape.PART and one.name.startswith("err") for t in tests for one in t.within()
    )
    return joined("or", *tests) if tests and not follows_a_call else None


def first_early_return(events: Sequence[Event], language: Language) -> Expression | None:
    """The test of a return that has done nothing of its own, and comes before most of the work."""
    exits = [event for event in events if event.act is Act.RETURN]
    if not exits[1:] or any(event.value.shape not in NO_RESULT for event in exits):
        return None
    at = events.index(exits[0])
    before, after = ([e for e in part if _acts(e, language)] for part in (events[:at], events[at:]))
    is_bare = not any(event.guards for event in before)
    return condition_of(exits[0]) if is_bare and len(before) < len(after) else None


def _idle_exits(events: Sequence[Event], language: Language) -> list[Event]:
    acting = [event for event in events if _acts(event, language)]
    if any(event.is_final for event in acting):
        return []
    first = events.index(acting[0]) if acting else len(events)
    busy = {guard for event in acting for guard in event.guards if guard.shape is Shape.LOOPING}
    return [e for e in events[:first] if e.act is Act.RETURN and busy.isdisjoint(e.guards)]


def _acts(event: Event, language: Language) -> bool:
    if event.act is not Act.CALL:
        return event.act in (Act.ASSIGN, Act.DELETE, Act.YIELD, Act.RAISE, Act.REQUIRE)
    meaning, name = idiom_of(event.value, language).meaning, event.value.name
    if meaning in LOCKING or is_unseen_logging(event.value, language):
        return False
    if event.is_discarded or meaning in (*_ON_AN_OBJECT, *_ON_THE_WORLD):
        return True
    return not (meaning or name.endswith("?") or _ASKING.intersection(words(name)[:1]))


def effects_in(events: Sequence[Event], language: Language) -> Iterator[Effect]:
    """Those that a caller can see: on its object, an argument, an outer variable or the world."""
    idle = idle_test(events, language)
    exits = _idle_exits(events, language) if idle else ()
    assumed = {negated(test) for test in terms("or", idle)} if idle else set()
    idioms = [idiom_of(event.value, language) for event in events]
    unlocked = {idiom.operands for idiom in idioms if idiom.meaning == "unlock"}
    for event, idiom in zip(events, idioms, strict=True):
        meaning, operands, _ = _meaning_of(event, idiom)
        operands = (*map(_as_place, operands[:1]), *operands[1:])
        is_left_locked = meaning in LOCKING and event.act is Act.CALL and operands not in unlocked
        if meaning in _ON_THE_WORLD or (
            meaning and _is_visible(operands[0], meaning) and not is_left_locked
        ):
            tests = [t for t in terms("and", condition_of(event, exits)) if t not in assumed]
            yield Effect(meaning, operands, joined("and", *tests))


def _as_place(value: Expression) -> Expression:
    """A field is the same place after it has been changed."""
    was = value.target if value.shape is Shape.UNKNOWN else None
    return (
        was
        if was and was.shape in (Shape.INDEX, Shape.MEMBER, Shape.ARGUMENT, Shape.NAME)
        else value
    )


def _meaning_of(event: Event, idiom: Idiom) -> Idiom:
    if event.act in (Act.ASSIGN, Act.DELETE):
        return _change(event, idiom)
    if event.act is Act.HOLD and event.value.shape is not Shape.CALL:
        is_lock = event.operator == "lock" or _LOCK_WORDS.intersection(words(event.value.name)[-1:])
        return Idiom("lock", (event.value,)) if is_lock else Idiom()
    if event.act is not Act.CALL:
        return Idiom()
    if event.operator == "spawn":
        return Idiom("spawn", (event.value,)) if event.is_discarded else Idiom()
    if idiom.meaning == "open_file":
        named = [part.parts[0] for part in event.value.parts if part.name == "mode" and part.parts]
        mode = (*named, *idiom.operands[1:], Expression(Shape.STRING, "r"))[0]
        is_plain = mode.shape is Shape.STRING and "+" not in mode.name
        return Idiom(_MODES.get(mode.name[:1], "") if is_plain else "", idiom.operands[:1])
    # If its result is used, `a.add(b)` may make a new value and leave `a` alone.
    is_certain = (
        event.is_discarded or event.value.name in ("pop", "shift") or idiom.meaning == "emit"
    )
    is_on_object = is_certain and idiom.meaning in (*_ON_AN_OBJECT, *LOCKS)
    return idiom if is_on_object or idiom.meaning in _ON_THE_WORLD else Idiom()


def _change(event: Event, assigned: Idiom) -> Idiom:
    place, value = event.target, event.value
    if _unchanged(place) == _unchanged(value) and not event.operator:
        return Idiom()
    if place.shape is Shape.INDEX and place.target and len(place.parts) == 1:
        if event.act is Act.DELETE:
            return Idiom("remove", (place.target, *place.parts))
        return Idiom("change" if event.operator else "store", (place.target, *place.parts, value))
    if event.act is Act.DELETE:
        return Idiom("delete", (place,))
    if assigned.meaning == "appended" and assigned.operands[0] == place:
        return Idiom("append", assigned.operands)
    is_set_up = event.operator in ("||", "??")
    return Idiom() if is_set_up else Idiom(_STEPS.get(event.operator, "change"), (place, value))


def _is_visible(place: Expression, meaning: str) -> bool:
    root = place.root
    if place.shape is Shape.SELF:  # `self.close()` is a method like any other
        return meaning in ("emit", *LOCKS)
    if root.shape is Shape.NAME:  # a module's function is no method of an object
        return meaning in _ON_AN_OUTER_NAME
    if root.shape is Shape.ITEM and root.target:
        return _is_visible(root.target, meaning)
    return root.shape in (Shape.SELF, Shape.ARGUMENT)


def cache_in(events: Sequence[Event], language: Language) -> Expression | None:
    """The field, or entry of one, that the function fills only if it is empty and then returns."""
    changes = [e for e in events if e.act is Act.ASSIGN and not (e.operator and e.value.is_empty)]
    if len(changes) != 1 or (place := changes[0].target).root.shape is not Shape.SELF:
        return None
    when = condition_of(changes[0])
    meaning, operands, is_negated = idiom_of(when, language)
    lacks_key = is_negated and meaning == "is_in" and operands == (*place.parts, place.target)
    is_if_empty = changes[0].operator in ("||", "??") and when == TRUE
    results = (_unchanged(event.value) for event in events if event.act is Act.RETURN)
    is_returned = all(value == _unchanged(place) for value in results)
    return (
        place
        if is_returned and (is_if_empty or lacks_key or is_absence(when, place, language))
        else None
    )


def _unchanged(place: Expression) -> Expression:
    place = _as_place(place)
    return replace(place, target=_unchanged(place.target)) if place.target else place
