"""The checks that hold for every writer's sentences."""

import re
from functools import cached_property

from codegloss.prose.lexicon import GENERAL, GLUE, stems
from codegloss.syntax.declarations import Function
from codegloss.syntax.doc_comments.markers import acts_on_tools
from codegloss.syntax.facts.secrets import words_only_in
from codegloss.syntax.facts.types import Facts
from codegloss.syntax.vocabulary import vocabulary_of
from codegloss.syntax.words import words

# An identifier, or a word that a capital marks as the name of something.
NAMED_THING = re.compile(
    r"\b(?:\w*_\w*|\w+[A-Z]\w*|(?<!^)[A-Z]\w+|\w+(?=::|\.\w|\()|(?:(?<=::)|(?<=\w\.))\w+)\b"
)
_CODE_BYTES = 6000


class Checker:
    def __init__(self, function: Function, facts: Facts, secrets: frozenset[str]) -> None:
        self._function, self._facts, self._secrets = function, facts, secrets

    @cached_property
    def code(self) -> str:
        return self._function.code(_CODE_BYTES).decode(errors="replace")

    @cached_property
    def signature_stems(self) -> set[str]:
        function, facts = self._function, self._facts
        parameters = " ".join(f"{one.name} {one.type}" for one in facts.parameters)
        return stems(f"{function.name} {function.owner} {parameters} {facts.return_type}")

    def is_harmless(self, text: str) -> bool:
        """Whether it quotes no secret, and no tool would take it for a tag or a pragma."""
        quoted = " ".join(re.findall(r"""[`"'].*[`"']|\d+""", text)) if " " in text else text
        is_secret = any(secret in quoted for secret in self._secrets)
        return not is_secret and not acts_on_tools(text, self._function.source.language)

    def hints_at_secret(self, text: str) -> bool:
        """Whether it has a word that the function has only inside a secret."""
        return bool((words_only_in(self._secrets, self.code) - GLUE).intersection(words(text)))

    def invents_name(self, text: str) -> bool:
        """Whether it names an identifier that the file lacks."""
        return not all(map(self._is_in_file, NAMED_THING.findall(text)))

    def adds_something(self, text: str) -> bool:
        """Whether it says more than the signature does."""
        return len(stems(text) - self.signature_stems - GENERAL) > 1

    def _is_in_file(self, name: str) -> bool:
        vocabulary = vocabulary_of(self._function.source)
        if name in vocabulary.identifiers or name in ("True", "False", "None"):
            return True
        one_word = re.fullmatch("([A-Z]+)s?|([A-Z][a-z]+)", name)
        word = (one_word[1] or one_word[2]).lower() if one_word else ""
        return bool(word) and vocabulary.has_phrase((word,))
