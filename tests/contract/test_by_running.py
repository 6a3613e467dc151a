"""Generate methods, run them on many inputs, and hold each sentence to what happened."""

import random
from collections import Counter

import pytest

from codegloss.prose.contract.writer import ContractWriter
from codegloss.prose.draft import write_in_turn
from codegloss.prose.english import lower_first
from codegloss.prose.types import Origin, Part, ProseRequest
from codegloss.syntax.declarations import find_functions
from codegloss.syntax.facts import facts_of
from codegloss.syntax.source import Source
from contract.programs import INPUTS, PARAMETERS, outcomes, program
from contract.reader import effects_are_right, holds, result_is_right

WITH_FALLBACK = [given | {"limit": 9} for given in INPUTS]


def sentences_on(text, language):
    (function,) = find_functions(Source.parse(text, language))
    facts = facts_of(function)
    request = ProseRequest(function, facts, True, tuple(PARAMETERS), facts.returns, True)
    (prose,) = write_in_turn([ContractWriter()], [request])
    return [one for one in prose.sentences if one.origin is Origin.CODE]


def confirmed(sentence, runs, idle, with_fallback):
    """The kind of fact that it is, if every run bears it out."""
    text = lower_first(sentence.text[:-1])
    ended = [(given, outcome) for given, outcome in runs if not outcome["raised"]]
    acted = [(given, outcome) for given, outcome in ended if not (idle and holds(idle, given))]
    if sentence.part is Part.RETURNS:
        return all(result_is_right(text, *run) for run in ended) and "result"
    if sentence.part is Part.RAISES:
        tests = text.partition(", or in ")[0]
        if tests.startswith("if ") and "accepted" not in tests:
            return not any(holds(tests[3:], given) for given, _ in ended) and "raise"
        return not (text == "always" and ended) and "other raise"
    if text.startswith("do") and " nothing" in text:
        idling = (run for run in runs if " if " not in text or holds(idle, run[0]))
        untouched = {"result": None, "raised": False, "log": []}
        same = (o == o | untouched | {"size": g["size"]} for g, o in idling)
        return all(same) and "idle"
    if text.startswith("returns early if "):
        return not any(o["ended"] for g, o in ended if holds(text[17:], g)) and "early"
    if text == "unused":
        seen = {}
        others = (({**g, sentence.name: 0}, outcome) for g, outcome in runs)
        return all(seen.setdefault(repr(g), o) == o for g, o in others) and "unused"
    if text == "defaults to 9":
        pairs = zip(runs, with_fallback, strict=True)
        omitted = ((o, other) for (g, o), other in pairs if g["limit"] is None)
        return (
            all(o == other or o["raised"] or other["raised"] for o, other in omitted) and "fallback"
        )
    if sentence.part is Part.PARAM:
        text = lower_first(sentence.alone[:-1])
    return all(effects_are_right(text, *run) for run in acted) and "effect"


@pytest.mark.parametrize("language", ["python", "javascript"])
def test_every_stated_fact_holds_when_the_code_runs(language, seed=0, count=600):
    rng, kinds = random.Random(seed), Counter()
    programs = [program(rng, language) for _ in range(count)]
    results = (outcomes(programs, language, inputs) for inputs in (INPUTS, WITH_FALLBACK))
    for (_, text), own, with_fallback in zip(programs, *results, strict=True):
        sentences, runs = sentences_on(text, language), list(zip(INPUTS, own, strict=True))
        idle = next((s.text[16:-1] for s in sentences if s.text.startswith("Does nothing if")), "")
        for sentence in sentences:
            try:
                kind = confirmed(sentence, runs, idle, with_fallback)
            except (KeyError, RuntimeError, TypeError) as error:
                pytest.fail(f"cannot read {sentence.text!r} ({error!r}) of\n{text}")
            assert kind, f"{sentence.text}\n{text}"
            kinds[kind] += 1
    assert min(kinds[k] for k in ("result", "raise", "idle", "unused", "fallback", "effect")) > 10
