"""Put effects into words. Each phrase opens with a verb's infinitive."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from codegloss.prose.contract.wording import PHRASES, Wording, attempt, item_noun
from codegloss.prose.english import listed
from codegloss.prose.lexicon import stems
from codegloss.syntax.contract.idioms import CHANGES
from codegloss.syntax.contract.types import Effect
from codegloss.syntax.facts.roles import is_constructor
from codegloss.syntax.facts.values import TRUE, Expression, Shape

STATE = (*CHANGES, "set", "increase", "decrease", "delete")
_ORDER = list(PHRASES["effects"])
_MOST_PHRASES, _MOST_PLACES, _LONGEST, _LONGEST_OPERAND = 3, 5, 150, 45


def worth_telling(wording: Wording) -> list[Effect]:
    """Without those that go without saying, and with no value for a place that changes twice."""
    effects = [effect for effect in wording.contract.effects if effect.meaning in _ORDER]
    places = [effect.operands[0] for effect in effects if effect.meaning in STATE]
    acts = Counter((effect.meaning, effect.operands[:1]) for effect in effects)
    effects = [
        replace(effect, operands=effect.operands[:1])
        if effect.meaning in ("listen", "write") and acts[effect.meaning, effect.operands[:1]] > 1
        else effect
        for effect in effects
    ]
    return [
        Effect("change", effect.operands[:1], _outside_loop(effect))
        if effect.meaning in STATE and places.count(effect.operands[0]) > 1
        else Effect(effect.meaning, effect.operands, _outside_loop(effect))
        for effect in effects
        if not _goes_without_saying(effect, wording)
    ]


def _outside_loop(effect: Effect) -> Expression:
    """What is done to "each item" needs no test that there are any."""
    loop = effect.condition
    is_for_each = any(
        one.shape is Shape.ITEM and one.target == loop.target for one in effect.operands
    )
    return TRUE if loop.shape is Shape.LOOPING and is_for_each else loop


def _goes_without_saying(effect: Effect, wording: Wording) -> bool:
    """As that a constructor fills its fields, or that `set_name` sets `name`."""
    if effect.meaning not in STATE:
        return False
    place, function = effect.operands[0], wording.function
    if is_constructor(function) and place.root.shape is Shape.SELF:
        return True
    is_named = place.is_field and stems(place.name) <= stems(function.name)
    is_given = wording.as_given(effect.operands[-1]).shape is Shape.ARGUMENT
    return effect.meaning == "set" and is_named and is_given


def effect_phrases(effects: Sequence[Effect], wording: Wording) -> list[str]:
    """Each in full if they are few. Otherwise the changes are summed up."""
    known = [effect for effect in effects if effect.meaning in _ORDER]
    ordered = sorted(known, key=lambda effect: _ORDER.index(effect.meaning))
    phrases = {effect: phrase for effect in ordered if (phrase := _phrase(effect, wording))}
    said = list(dict.fromkeys(phrases.values()))
    vague = [phrase for phrase in said if phrase.startswith("change ")]
    if len(said) <= _MOST_PHRASES and sum(map(len, said)) < _LONGEST and not vague[1:]:
        return said
    places = [
        *dict.fromkeys(_noun(e.operands[0], e, wording) for e in phrases if e.meaning in STATE)
    ]
    named = places if len(places) <= _MOST_PLACES else [*places[: _MOST_PLACES - 1], "more"]
    acts = [*dict.fromkeys(phrases[effect] for effect in phrases if effect.meaning not in STATE)]
    return [*acts[: _MOST_PHRASES - 1], *([f"change {listed(named)}"] if named else [])]


def _phrase(effect: Effect, wording: Wording) -> str:
    """The fullest one for which all operands can be named."""
    meaning, operands = effect.meaning, effect.operands
    if meaning == "add_all" and (given := wording.idiom(operands[1])).meaning == "as_list":
        operands = (operands[0], *given.operands)
    nouns = [_noun(one, effect, wording) for one in operands]
    templates = PHRASES["effects"][meaning]
    if meaning in ("increase", "decrease") and nouns[1] == "1":
        templates = [meaning[:2] + "crement {0}"]
    elif meaning == "increase" and operands[1].shape in (Shape.STRING, Shape.TEMPLATE):
        templates = ["append to {0}"]
    elif meaning == "emit" and operands[1].shape not in (Shape.STRING, Shape.MEMBER):
        templates = []
    elif meaning == "emit" and operands[0].shape is not Shape.SELF:
        templates = ["emit {1} on {0}"]
    usable = (t for t in templates if all(any(nouns[int(at) :][:1]) for at in re.findall(r"\d", t)))
    return str(next(usable, "")).format(*nouns)


def _noun(value: Expression, effect: Effect, wording: Wording) -> str:
    if value.shape is Shape.ITEM and value.target and effect.condition == TRUE:
        over = attempt(wording.operand, value.target)
        return over and f"each {item_noun([value])} in {over}"
    noun = attempt(wording.code if value.shape is Shape.INDEX else wording.operand, value)
    is_bare_call = value.shape is Shape.CALL and noun.startswith("`")
    return "" if len(noun) > _LONGEST_OPERAND or is_bare_call else noun
