"""Read the English of a comment back as a claim on a run. Words that it does not know fail."""

import operator
import re

RELATIONS = {
    "greater than": operator.gt,
    "less than": operator.lt,
    "at least": operator.ge,
    "at most": operator.le,
}
STATES = {
    "negative": lambda value: value < 0,
    "positive": lambda value: value > 0,
    "empty": lambda value: not value,
}
CONSTANTS = {"none": None, "null": None, "undefined": None, "true": True, "false": False}
SUBJECT = r"(?:`\w+`|\d+)"


def value(noun, given):
    noun = noun.removesuffix(" itself").strip("`").lower()
    return CONSTANTS[noun] if noun in CONSTANTS else int(noun) if noun.isdigit() else given[noun]


def holds(text, given):
    """Commas bind most loosely, then the word between subjects, then that between predicates."""
    for split in (", or if ", ", or ", ", and "):
        if re.search(rf"{split}{SUBJECT} (?:is|has|equals|differs|or)\b", text):
            pieces = re.split(rf"{split}(?={SUBJECT} )", text)
            return (all if "and" in split else any)(holds(piece, given) for piece in pieces)
    if found := re.fullmatch(rf"((?:{SUBJECT}(?:, | or ))+{SUBJECT}) (\w.*)", text):
        return any(holds(f"{one} {found[2]}", given) for one in re.findall(SUBJECT, found[1]))
    for word, combine in ("or", any), ("and", all):
        pieces = re.split(rf" {word} (?={SUBJECT} (?:is|has|equals|differs)\b)", text)
        if pieces[1:]:
            return combine(holds(piece, given) for piece in pieces)
    subject, _, rest = text.partition(" ")
    return _is_so(value(subject, given), rest, given)


def _is_so(subject, text, given):
    if found := re.fullmatch(r"has (an?|no) item that (.*)", text):
        return any(_is_so(item, found[2], given) for item in subject) == (found[1] != "no")
    if text.startswith("is neither "):
        return not any(_is_so(subject, f"is {one}", given) for one in text[11:].split(" nor "))
    if (pieces := re.split(r", | and | or ", text))[1:]:
        said = (
            one if re.match("(?:that )?(?:is|equals|differs|has) ", one) else f"is {one}"
            for one in pieces
        )
        combine = all if " and " in text else any
        return combine(_is_so(subject, one.removeprefix("that "), given) for one in said)
    if text.startswith(("is not ", "differs from ")):
        return not _is_so(subject, re.sub("is not |differs from ", "is ", text), given)
    said = re.sub("^(?:is|equals) ", "", text)
    if found := re.fullmatch(rf"({'|'.join(RELATIONS)}) (\S+)", said):
        return RELATIONS[found[1]](subject, value(found[2], given))
    return STATES[said](subject) if said in STATES else subject == value(said, given)


def result_is_right(text, given, outcome):
    def is_result(noun):
        if noun.startswith("the previous value of "):
            return outcome["result"] == given["size"]
        return outcome["result"] == value(noun, given | {"size": outcome["size"]})

    text = re.sub(r"^(?:always|or) |, unless it fails$", "", text)
    if text.startswith("whether "):
        return bool(outcome["result"]) == holds(text[8:], given)
    if found := re.fullmatch(
        r"the first item in `items` that (.*), or (.*) if there is none", text
    ):
        passing = [item for item in given["items"] if _is_so(item, found[1], given)]
        return outcome["result"] == passing[0] if passing else is_result(found[2])
    if found := re.fullmatch(r"(.*)[,;] otherwise (.*)", text):
        cases = (case.split(" if ", 1) for case in found[1].split("; "))
        return is_result(next((noun for noun, test in cases if holds(test, given)), found[2]))
    cases = [case.split(" if ", 1) for case in re.split(r", or (?=\S+ (?:itself )?i[fn] )", text)]
    chosen = [case[0] for case in cases if case[1:] and holds(case[1], given)]
    if chosen or cases[0][1:] or "in some cases" in text:
        return all(map(is_result, chosen))
    return is_result(cases[0][0]) or any(is_result(case[0]) for case in cases[1:])


def effects_are_right(text, given, outcome):
    """ "May" and "changes" promise no particular value."""
    if found := re.fullmatch(r"if (.*), it (?:also )?(.*)", text):
        return not holds(found[1], given) or effects_are_right(found[2], given, outcome)
    if text.startswith("may "):
        return True
    checks = {
        r"sets `size` to (.+)": lambda noun: outcome["size"] == value(noun.split()[-1], given),
        r"increments (`size`)": lambda _: outcome["size"] == given["size"] + 1,
        r"(?:appends|pushes) (\S+) (?:on)?to `log`": lambda noun: (
            outcome["log"] == [value(noun, given)]
        ),
        r"(?:appends to|pushes onto) (`log`)": lambda _: len(outcome["log"]) == 1,
        r"(?:changes )?(`size`|`log`)": lambda _: True,
    }
    return all(
        next(
            check(found[1]) for form, check in checks.items() if (found := re.fullmatch(form, one))
        )
        for one in re.split(", | and ", text)
    )
