"""Write a name's words as the language and the file would, keeping what carries meaning."""

import re
from collections import Counter

from codegloss.syntax.declarations import Function, named_functions
from codegloss.syntax.source import Source, per_source
from codegloss.syntax.vocabulary import vocabulary_of

_PARTS = re.compile(r"([_#$]*)(.*?)([_$]*[?!=]?)", re.DOTALL)


class Speller:
    """Spells new names for one function."""

    def __init__(self, function: Function) -> None:
        self._rules = rules = function.source.language.names
        self._vocabulary = vocabulary_of(function.source)
        self._lead, core, self._mark = split_marks(function.name)
        self._capital = core[:1].isupper()  # exported in Go; a component or class in JavaScript
        kept = rules.kept_word.compiled.match(core)
        self._kept = kept[0].lower() if kept else None
        self._implied = rules.implied_by_mark.get(self._mark)
        self._initialisms = rules.initialisms.split()
        habits = _cases(function.source) - Counter([_case_of(core)])
        unusual = "camel" if rules.case == "snake" else "snake"
        switch = habits[unusual] > max(habits[rules.case], 1) and not rules.only_case
        self._snake = (unusual if switch else rules.case) == "snake" and not self._capital

    def spell(self, words: list[str]) -> str | None:
        """None if the words make no identifier, or a single letter."""
        if self._implied and words[:1] == [self._implied]:
            words = words[1:]
        if self._kept and words[:1] != [self._kept]:
            words = [self._kept, *words]
        if len("".join(words)) < 2 or words[0].isdigit():
            return None
        if self._snake:
            core = re.sub(r"_(?=\d)", "", "_".join(words))
        else:
            first = self._capitalised(words[0]) if self._capital else words[0]
            core = first + "".join(map(self._capitalised, words[1:]))
        return self._lead + core + self._mark

    def _capitalised(self, word: str) -> str:
        usual = word.upper() if word in self._initialisms else word.capitalize()
        return self._vocabulary.spelling(word) or usual


def split_marks(name: str) -> tuple[str, str, str]:
    """`_save!` gives `_`, `save` and `!`."""
    found = _PARTS.fullmatch(name)
    assert found
    return found[1], found[2], found[3]


@per_source
def _cases(source: Source) -> Counter[str]:
    return Counter(_case_of(split_marks(function.name)[1]) for function in named_functions(source))


def _case_of(core: str) -> str:
    if re.search("[a-z][A-Z]", core):
        return "" if core[0].isupper() else "camel"
    return "snake" if "_" in core else ""
