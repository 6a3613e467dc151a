"""Forms of verbs, and a summary's mood: imperative ("Return it") or descriptive ("Returns it")."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

IMPERATIVE, DESCRIPTIVE = "imperative", "descriptive"

_DOUBLES_ITS_END = re.compile(
    r"(?:re(?!nd|ck)|un)?[^aeiou]+[aeiou][bdglmnprt]|.*(?:[^i]mit|mat|fer|gin|put)"
)
_ADJECTIVE = re.compile(
    r"\w{2,}[^e]ed|\w{2,}(?<!t)[ai]ble|(?:in)?(?:valid|active)|open|empty|ready|alive|done|full|idle"
    r"|blank|dirty|busy|hidden|frozen|present|optional|absolute|relative|stale|unique|secure|public"
    r"|(?:runn|clos|pend|load|wait|connect|stopp|start|miss|listen|block)ing|private|static|abstract"
    r"|\w{3,}(?:ous|ive|ful|less)(?<!directive)(?<!primitive)(?<!archive)|(?:in|ex)ternal|initial|final|equal|found"
)
_PREFIX = re.compile(r"(?:re|un|de|pre|post|auto|over|mis)-?(.{2,})")
_OPENING = re.compile(
    r"((?:(?:[A-Za-z]{3,}(?<!p)ly|[Ss]imply|[Jj]ust|[Aa]lways|[Oo]nly) )?)"
    r"([A-Za-z][a-z-]+)(?=[ ,/]|\.?$)"
)
# After these, the first word was a noun: "List of names", "Test case for ...".
_AFTER_A_NOUN = re.compile(
    r" (?:of|is|are|used|called|that|which"
    r"|(?:function|method|case|helper|wrapper)s? (?:for|to|that|which))\b"
)
_TAKES_THAT = re.compile(
    r"(?:check|test|assert|ensure|verif|validate|indicate|signal|confirm|specif|notif"
    r"|declare|require|report|record)\w* that\b|disposes? of\b",
    re.IGNORECASE,
)
_NEXT_VERB = re.compile(r"(/|,? and then |,? (?:and|or|then|but|otherwise) |, )([a-z]+)\b")
_OBJECT = re.compile(
    r" (?:the|an?|it|its|them|their|all|any|each|this|true|false|none|null|nil|whether)\b",
    re.IGNORECASE,
)
_OTHER_SUBJECT = re.compile(
    r"\b(?:to|that|which|who|if|when|whether|until|can|will|should|must|may)\b"
)


def mood_of(sentence: str) -> str | None:
    """The mood of the verb that opens a sentence; None if it opens with something else."""
    found = _opening(sentence)
    if not found or not (base := base_form(word := found[2].lower())):
        return None
    return IMPERATIVE if base == word else DESCRIPTIVE


def in_mood(sentence: str, mood: str) -> str:
    """The sentence with its opening verb, and the verbs joined to that, in a mood."""
    was, found = mood_of(sentence), _opening(sentence)
    if was in (None, mood) or not found:
        return sentence

    def convert_next(later: re.Match[str]) -> str:
        follows = later.start() == found.end() or _OBJECT.match(sentence, later.end())
        same_subject = not _OTHER_SUBJECT.search(sentence, found.end(), later.start())
        is_after_code = sentence[later.start() - 1] == "`" or sentence.startswith(" `", later.end())
        if (is_after_code or (follows and same_subject)) and mood_of(later[2]) == was:
            return later[1] + _conjugated(later[2], mood)
        return later[0]

    parts, done = [found[1], _conjugated(found[2], mood)], found.end()
    for later in _NEXT_VERB.finditer(sentence, done):
        parts += [sentence[done : later.start()], convert_next(later)]
        done = later.end()
    return "".join([*parts, sentence[done:]])


def base_form(word: str) -> str | None:
    """The infinitive of a lower-case verb in either mood; None for any other word."""
    stems = [word, word[:-1], word[:-2], word[:-3] + "y", *(["have"] if word == "has" else [])]
    return next((s for s in stems if _is_verb(s) and word in (s, third_person(s))), None)


def third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if re.search("(?:[sxz]|[cs]h|do|^go|^echo|^zero)$", verb):
        return verb + "es"
    return verb[:-1] + "ies" if re.search("[^aeiou]y$", verb) else verb + "s"


def described(phrase: str) -> str:
    """A phrase that opens with an infinitive, as it follows "it"."""
    verb, space, rest = phrase.partition(" ")
    return third_person(verb) + space + rest


def is_adjective(word: str) -> bool:
    """Whether it can follow "is" on its own. Those that are not known as such count as nouns."""
    return bool(_ADJECTIVE.fullmatch(word))


def is_plural(noun: str) -> bool:
    return noun.endswith("s") and not noun.endswith(("ss", "us", "is"))


def with_article(noun: str) -> str:
    starts_with_vowel = re.match(
        r"(?i)`?(?:[aeio]|u(?![a-z][aeiou]|rl|int|dp|tf)|(?-i:[FHLMNRSX][A-Z]))", noun
    )
    return f"{'an' if starts_with_vowel else 'a'} {noun}"


def gerund(verb: str) -> str:
    if _DOUBLES_ITS_END.fullmatch(verb):
        return verb + verb[-1] + "ing"
    return re.sub("(?<![eo])e$", "", verb) + "ing"


def base_of_gerund(word: str) -> str | None:
    stems = (word[:-3] + "e", word[:-3], word[:-4])
    return next((stem for stem in stems if _is_verb(stem) and gerund(stem) == word), None)


def participle(verb: str) -> str:
    """Of a regular verb."""
    return re.sub("(?<=[^aeiou])y$", "i", gerund(verb)[:-3]) + "ed"


def with_right_articles(text: str) -> str:
    """Choose "a" or "an" wherever the next word's spelling leaves no doubt."""
    text = re.sub(r"\ba(?= (?!one|once|eu|and\b|or\b|i[nsf]\b|a[st]\b)[aeioAEIO][a-z])", "an", text)
    return re.sub(r"\ban(?= (?:[bcdgjkpqtvwyz]|[flmnrs][aeiou])[a-z])", "a", text)


def listed(parts: Sequence[str], word: str = "and") -> str:
    return f"{', '.join(parts[:-1])} {word} {parts[-1]}" if parts[1:] else parts[0]


def lower_first(sentence: str) -> str:
    """The sentence as a phrase. An acronym or an identifier such as `HttpClient` keeps its case."""
    return (
        sentence[0].lower() + sentence[1:]
        if re.match(r"[A-Z][a-z]*(?![\w/])", sentence)
        else sentence
    )


def upper_first(phrase: str) -> str:
    return phrase[0].upper() + phrase[1:] if re.match(r"[a-z]+(?![\w(])", phrase) else phrase


def _opening(sentence: str) -> re.Match[str] | None:
    found = _OPENING.match(sentence)
    if found and _AFTER_A_NOUN.match(sentence, found.end()):
        return found if _TAKES_THAT.match(sentence, found.start(2)) else None
    return found


def _conjugated(word: str, mood: str) -> str:
    base = base_form(word.lower()) or word
    verb = base if mood == IMPERATIVE else third_person(base)
    return verb.capitalize() if word[0].isupper() else verb


def _is_verb(word: str) -> bool:
    if word in _verbs() or (len(word) > 5 and word.endswith(("ize", "ify"))):
        return True
    found = _PREFIX.fullmatch(word)
    return bool(found and found[1] in _verbs())


@cache
def _verbs() -> frozenset[str]:
    return frozenset(Path(__file__).with_name("verbs.txt").read_text("ascii").split())
