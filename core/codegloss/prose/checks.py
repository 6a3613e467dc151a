"""Check a draft against the function that it describes."""

import re
from itertools import pairwise

from codegloss.prose.english import mood_of
from codegloss.prose.lexicon import (
    CLAIMS,
    GENERAL,
    GETTERS,
    GLUE,
    KINDS,
    NEGATION,
    OPPOSITES,
    PREDICATES,
    PREPOSITIONS,
    stem,
    stems,
)
from codegloss.prose.values import is_predicate, is_stub, returns_itself
from codegloss.syntax.declarations import Function
from codegloss.syntax.doc_comments.markers import acts_on_tools
from codegloss.syntax.facts.roles import is_constructor, is_setter
from codegloss.syntax.facts.secrets import words_only_in
from codegloss.syntax.facts.signature import is_flag
from codegloss.syntax.facts.types import Facts
from codegloss.syntax.facts.values import Shape
from codegloss.syntax.parameter import Parameter
from codegloss.syntax.vocabulary import vocabulary_of
from codegloss.syntax.words import words

_PURPOSE = re.compile(r" to (?:be )?(?!use)(\w+)$")
_SAYS_BOOLEAN = re.compile(
    r"(?i)^(?:(?:returns?|reports?) )?(?:true|false|whether)\b|\btrue (?:if|when)\b"
)
_SAYS_RETURNS = re.compile(
    r"(?i)^(?:returns?|gets?|reports? whether)\b|\b(?:and|then) returns?\b|\breturning\b"
)
_SAYS_THING = re.compile(r"(?i)(?:return|get)s? (?:the|an?) ")
_SAYS_FLAG = re.compile(r"(?i)\b(?:bool\w*|flag|if|whether|true|value|state|status|setting)\b")
_SAYS_WHEN = re.compile(r"(?:is )?(?:called|invoked) (?:when|after|before|by)\b")
_HOOK = re.compile(r"(?i)_*(?:on|did|will|handle|before|after|pre|post)")
_SAYS_OBJECT = re.compile(r"^(?!.*\bstring\b).*\b(?:object|instance)\b")
_SAYS_ITSELF = re.compile(r"(?i)^(?:a reference to )?(?:this|self)\b(?!')|\bchaining\b")
_BREAKS_OFF = re.compile(
    r"(?i)\bfollowing\b|\bas follows\b|\bsee\b|\([^)]*$|^[^(]*\)"
    r"|[-/\[\]{}<>|\\@#*:\"]\B|\B[-/]"
)
_HEAD = re.compile(
    r"(?i)(?:returns? |gets? )?(?:an? |the )?(?:\w+ )??"
    r"(\w+)(?: (?:of|with|to|that|for|\w+ing)\b|,|$)"
)
_NUMBER_OR_TUPLE = re.compile(r"\b\d+\b|(?<=\()\w+(?:, \w+)+(?=\))")
# An identifier, or a word that a capital marks as the name of something.
NAMED_THING = re.compile(
    r"\b(?:\w*_\w*|\w+[A-Z]\w*|(?<!^)[A-Z]\w+|\w+(?=::|\.\w|\()|(?:(?<=::)|(?<=\w\.))\w+)\b"
)
_CODE_BYTES = 6000


class Checker:
    def __init__(self, function: Function, facts: Facts) -> None:
        self._function, self._facts = function, facts
        self._vocabulary = vocabulary_of(function.source)
        self._code = function.code(_CODE_BYTES).decode(errors="replace")
        path = function.source.path
        self._stems = stems(f"{self._code} {function.owner} {path.stem if path else ''}")
        self._secret_words = words_only_in(facts.secrets, self._code) - GLUE
        self._is_predicate = is_predicate(function, facts)
        self._result = " ".join([facts.return_type, *(value.code for value in facts.returned)])

    def unsupported(self, draft: str) -> list[str]:
        """The draft's words that neither the function's code nor its owner's name has."""
        return [
            word
            for word in words(draft)
            if word not in GLUE and len(word) > 1 and not self._supports(stem(word))
        ]

    def not_in_code(self, roots: set[str]) -> set[str]:
        return roots - self._stems

    def allows_summary(self, draft: str) -> bool:
        facts = self._facts
        gives = facts.returns or facts.yields or is_constructor(self._function)
        if _SAYS_RETURNS.search(draft) and not (gives or is_stub(facts)):
            return False
        if _SAYS_RETURNS.match(draft) and not self._is_kind(draft, self._result_signs()):
            return False
        only_answers = self._is_predicate and "," not in facts.return_type
        if only_answers and _SAYS_THING.match(draft) and not _SAYS_FLAG.search(draft):
            return False
        if _SAYS_WHEN.match(draft) and not _is_hook_for(draft, self._function.name):
            return False
        if is_setter(self._function) and not mood_of(draft):
            return False
        if " or set" in draft and not facts.parameters:
            return False
        if "not" in words(self._function.name) and not NEGATION.search(draft):
            return False
        if _inverts(draft, self._function.name):
            return False
        if not gives and not mood_of(draft) and words(draft) == words(self._function.name):
            return False  # "sender on error"
        return self._is_sound(draft) and (self._is_predicate or not _SAYS_BOOLEAN.search(draft))

    def allows_result(self, draft: str) -> bool:
        if bool(_SAYS_BOOLEAN.search(draft)) != self._is_predicate:
            return False
        if _inverts(draft, re.sub("^get", "", self._function.name)):
            return False
        if _SAYS_OBJECT.search(draft) and any(
            value.shape is Shape.STRING for value in self._facts.returned
        ):
            return False
        if _SAYS_BOOLEAN.search(draft) and not self._asks_all(draft):
            return False
        if _SAYS_ITSELF.search(draft) and not returns_itself(self._function, self._facts):
            return False
        return self._is_sound(draft) and self._is_kind(draft, self._result_signs())

    def allows_parameter(self, draft: str, parameter: Parameter) -> bool:
        if _SAYS_BOOLEAN.search(draft) and not is_flag(parameter, self._function.source.language):
            return False
        if _inverts(draft, parameter.name):
            return False
        called = "call" if f"{parameter.name}(" in self._code else ""
        signs = f"{parameter.name} {parameter.type} {parameter.default} {called}"
        return self._is_sound(draft) and self._is_kind(draft, signs)

    def result_guesses(self, draft: str) -> set[str]:
        """What a draft says beyond the signature and the returned expressions."""
        if self._is_predicate or returns_itself(self._function, self._facts):
            return set()
        function, names = self._function, " ".join(p.name for p in self._facts.parameters)
        return stems(draft) - stems(f"{function.name} {function.owner} {names} {self._result} new")

    def is_about(self, draft: str, parameter: Parameter) -> bool:
        """Whether a draft keeps to its parameter. The model tends to mix them up."""
        parameters, name = self._facts.parameters, words(self._function.name)
        others = " ".join(f"{p.name} {p.type}" for p in parameters if p != parameter)
        if self.guesses(draft, parameter) & stems(others):
            return False
        if not (purpose := _PURPOSE.search(draft)):
            return True
        # What a function acts on comes first; but not "the parent to append" for `append_to`.
        acted_on = parameter == parameters[0] and not PREPOSITIONS.intersection(name[1:])
        verbs = {*map(stem, name[:1]), *(["check", "match", "test"] if self._is_predicate else [])}
        return acted_on and stem(purpose[1]) in verbs

    def is_grounded(self, draft: str, parameter: Parameter) -> bool:
        """Whether every word about a parameter, even a common one, is also in the code."""
        guesses = self.guesses(draft, parameter)
        return not self.not_in_code(guesses) and self.is_about(draft, parameter)

    def guesses(self, draft: str, parameter: Parameter) -> set[str]:
        """What a draft says beyond the parameter's own name and type."""
        return stems(_PURPOSE.sub("", draft)) - stems(f"{parameter.name} {parameter.type} use")

    def _asks_all(self, draft: str) -> bool:
        """Whether it leaves out no part of a predicate's name, as "is null" for `isNullSet`."""
        asked = [word for word in words(self._function.name) if word not in PREDICATES | GETTERS]
        said = stems(draft)
        parts = [stems(word) for word in asked if word not in GLUE]
        return len(parts) < 2 or all(part & said for part in parts)

    def _is_sound(self, draft: str) -> bool:
        """Whether it is whole, and names and claims nothing that the source lacks."""
        said = draft.lower().split()
        if len(said) < 2 or said[-1] in GLUE or _BREAKS_OFF.search(draft):
            return False
        if any(one == other for one, other in pairwise(said)):
            return False
        if self._secret_words.intersection(words(draft)):
            return False
        if acts_on_tools(draft, self._function.source.language):
            return False
        if not all(map(self._is_in_file, NAMED_THING.findall(draft))):
            return False
        if not all(literal in self._code for literal in _NUMBER_OR_TUPLE.findall(draft)):
            return False
        return all(
            re.search(sign, self._code, re.IGNORECASE)
            for claim, sign in CLAIMS.items()
            if re.search(rf"\b(?:{claim})\b", draft, re.IGNORECASE)
        )

    def _is_in_file(self, name: str) -> bool:
        if name in self._vocabulary.identifiers or name in ("True", "False", "None"):
            return True
        one_word = re.fullmatch("([A-Z]+)s?|([A-Z][a-z]+)", name)
        word = (one_word[1] or one_word[2]).lower() if one_word else ""
        return bool(word) and self._vocabulary.has_phrase((word,))

    def _is_kind(self, draft: str, signs: str) -> bool:
        """Whether a value that the draft calls a list, a string and so on looks like one."""
        head = _HEAD.match(draft)
        return not head or all(
            re.search(sign, signs, re.IGNORECASE)
            for kind, sign in KINDS.items()
            if re.fullmatch(kind, head[1], re.IGNORECASE)
        )

    def _result_signs(self) -> str:
        """The stated type; else what is returned, what that starts as, and the name."""
        literals = (Shape.LIST, Shape.MAP, Shape.STRING, Shape.NUMBER)
        starts = [value.code[0] for value in self._facts.assigned if value.shape in literals]
        return self._facts.return_type or " ".join([self._result, *starts, self._function.name])

    def _supports(self, root: str) -> bool:
        return root in GENERAL or root in self._stems


def _is_hook_for(draft: str, name: str) -> bool:
    """`onClose` may be called when anything happens; `socketOnError` when there is an error."""
    _, on, event = " ".join(words(name)).partition(" on ")
    return bool(_HOOK.match(name) or (on and stems(event) <= stems(draft)))


def _inverts(draft: str, name: str) -> bool:
    said, named = stems(draft), stems(name)
    return any(len(pair & named) == 1 and pair & said == pair - named for pair in OPPOSITES)


def repeats(draft: str) -> int:
    """How many of its words it has said before."""
    content = [stem(word) for word in draft.lower().split() if word not in GLUE]
    return len(content) - len(set(content))
