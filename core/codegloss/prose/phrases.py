"""Read an identifier as English. Words that make no sound phrase give an empty one."""

import re
from collections.abc import Sequence

from codegloss.prose.english import base_form, is_adjective, is_plural, with_article
from codegloss.prose.lexicon import ABBREVIATIONS, MOSTLY_NOUNS, NOT_NOUNS, PREPOSITIONS
from codegloss.syntax.words import WORD

_ONLY_A_VERB = re.compile(
    r".*(?:idate|[^s]ize|ify)|get|add|create|remove|parse|make|send|find|apply|execute|handle|ensure"
    r"|compute|convert|resolve|generate|encode|decode|emit|init|inspect|unmarshal|marshal|receive"
)
_LINKS = ("to", "from", "for", "with", "by", "in", "into", "on", "at", "of", "as")
_NEVER_IN_A_NOUN = frozenset(
    ["is", "are", "has", "can", "should", "when", "no", "not", "does", "all", "each"]
)
_NOUNS_IN_ING = re.compile(
    r"(?:str|sett|mapp|encod|bind|warn|padd|head|listen|sibl|th|r|p|rout|logg)ing"
)


def words_of(identifier: str) -> list[str]:
    """Its words as prose; none if it has letters that cannot be split into words."""
    if not identifier.isascii():
        return []
    parts, is_shouting = WORD.findall(identifier), identifier.isupper()
    parts = [p if p[:2].isupper() and len(p) > 1 and not is_shouting else p.lower() for p in parts]
    return re.sub(r" (?=\d)", "", " ".join(ABBREVIATIONS.get(p, p) for p in parts)).split()


def is_only_a_verb(word: str) -> bool:
    return bool(_ONLY_A_VERB.fullmatch(word))


def is_verb(word: str) -> bool:
    return base_form(word) == word


def is_noun_group(words: Sequence[str]) -> bool:
    """As "open file handles" is, and "many", "required" or "validate sync" are not."""
    if not words or any(word in PREPOSITIONS or is_only_a_verb(word) for word in words):
        return False
    last = words[-1]
    is_activity = not words[1:] and last.endswith("ing") and not _NOUNS_IN_ING.fullmatch(last)
    is_adverb = last.endswith("ly") and not last.endswith(("ply", "mbly", "mily"))
    is_cryptic = any(word.islower() and (len(word) < 3 or not word.isalpha()) for word in words)
    if last in NOT_NOUNS or is_adjective(last) or is_activity or is_adverb or is_cryptic:
        return False
    return _NEVER_IN_A_NOUN.isdisjoint(words)


def noun_phrase(words: Sequence[str], given: str = "") -> str:
    """With articles: "the user by name". `given` is what the only argument is called."""
    at = next((at for at, word in enumerate(words) if word in (*_LINKS, "and", "or")), len(words))
    head, link, rest = list(words[:at]), "".join(words[at : at + 1]), words[at + 1 :]
    if words[1:] and words[0] == "number" and words[1] != "of" and is_plural(words[-1]):
        return (
            counted := noun_phrase(words[1:])
        ) and f"the number of {counted.removeprefix('the ')}"
    if words and words[0] == "all" and (inner := noun_phrase(words[1:])):
        return f"all {inner.removeprefix('the ')}"
    if not is_noun_group(head):
        return ""
    text = f"the {' '.join(head)}"
    if not link:
        return text
    tail = linked_phrase([link, *rest], given)
    return tail and f"{text} {tail}"


def linked_phrase(words: Sequence[str], given: str = "") -> str:
    """One that opens with a preposition: "by name", "for the given key"."""
    link, *rest = words
    if not rest:
        return f"{link} the given {given}" if given and link in _LINKS else ""
    if link not in (*_LINKS, "and", "or") or not (text := noun_phrase(rest, given)):
        return ""
    bare = text.removeprefix("the ")
    if link == "to" and is_verb(rest[0]) and rest[0] not in MOSTLY_NOUNS:
        return f"to {rest[0]}" if not rest[1:] else ""
    if link in ("by", "and", "or") or bare.isupper():
        return f"{link} {bare}"
    if bare == given:
        return f"{link} the given {bare}"
    is_kind = link in ("as", "to", "into", "from") and len(rest) == 1 and not bare.endswith("s")
    return f"{link} {with_article(bare) if is_kind else text}"
