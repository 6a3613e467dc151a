"""How likely a draft of the small model is to be true. `weights.toml` was fitted to labels."""

import math
import re
import tomllib
from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from pathlib import Path

from codegloss.model.questions import Candidate, Question, Task
from codegloss.prose.draft import Draft
from codegloss.prose.english import base_form, mood_of
from codegloss.prose.lexicon import (
    ALSO_NOUNS,
    GENERAL,
    GETTERS,
    GLUE,
    MOSTLY_NOUNS,
    OPPOSITES,
    PREDICATES,
    PREPOSITIONS,
    stem,
    stems,
)
from codegloss.prose.values import is_predicate, is_stub, returns_itself, telling_name
from codegloss.syntax.facts.roles import is_constructor
from codegloss.syntax.facts.signature import is_flag
from codegloss.syntax.facts.values import LITERALS, UNKNOWN
from codegloss.syntax.words import words

WEIGHTS = Path(__file__).with_name("weights.toml")
_SAYS_BOOLEAN = re.compile(r"(?i)\b(?:true|false|whether)\b|^(?:check|determine|test)s? if\b")
_PURPOSE = re.compile(r" to (?:be )?(\w+)$")
PROPOSAL = "proposal"  # a summary that is spelled out from the name
Measures = dict[str, float]


def chance_of_truth(kind: str, measures: Measures) -> float:
    """`kind` is the model's task, or `PROPOSAL`."""
    weights = _weights()[kind]
    return 1 / (1 + math.exp(-sum(weights[key] * value for key, value in measures.items())))


@cache
def _weights() -> dict[str, Measures]:
    return tomllib.loads(WEIGHTS.read_text("utf-8"))


class Evidence:
    """Measures the drafts for one function."""

    def __init__(self, draft: Draft) -> None:
        self._function, self._facts, self._checker = draft.function, draft.facts, draft.checker
        path = draft.function.source.path
        self._name = words(telling_name(draft.function))
        self._in_code = stems(
            f"{draft.checker.code} {draft.function.owner} {path.stem if path else ''}"
        )
        self._proposed = stems(draft.proposal)
        self._is_predicate = is_predicate(draft.function, draft.facts)

    def measures(self, question: Question, text: str, rivals: Mapping[str, float]) -> Measures:
        """`rivals` has the log-probability of each draft for this question, with this one."""
        said, spoken = stems(text), text.lower().split()
        signature = self._checker.signature_stems
        own = self._subject_of(question)
        content = [stem(word) for word in spoken if word not in GLUE]
        others = [stems(other) for other in rivals if other != text]
        common = {
            "constant": 1,
            "log_probability": rivals[text],
            "behind_best": max(rivals.values()) - rivals[text],
            "length": len(spoken),
            "from_nowhere": min(len(said - self._in_code - GENERAL), 3),
            "general": min(len(said & GENERAL - self._in_code), 3),
            "from_body": min(len(said & self._in_code - signature), 3),
            "from_signature": min(len(said & signature - own), 3),
            "only_restates": not said - own - {"return", "get"},
            "only_signature": not said - signature - {"return", "get"},
            "left_out": len(own - said) / max(len(own), 1),
            "disputed": min(
                sum(all(word not in other for other in others) for word in said - own), 3
            )
            if others
            else 0,
            "repeats": min(len(content) - len(set(content)), 2),
            "prepositions": sum(word in PREPOSITIONS for word in spoken),
            "opposite": any(len(p & own) == 1 and p & said == p - own for p in OPPOSITES),
            "no_body": not self._function.body,
            "code_size": math.log(len(self._checker.code) + 1) - 5,
            "name_words": min(len(self._name), 4),
        }
        particular = {Task.SUMMARY: self._of_summary, Task.RETURNS: self._of_result}.get(
            question.task, self._of_parameter
        )
        return {key: float(value) for key, value in (common | particular(question, text)).items()}

    def of_proposal(self, text: str, scored: Candidate, drafts: Mapping[str, float]) -> Measures:
        """The model knows what reads well, and its own `drafts` show what it takes the code for."""
        said = [word for word in words(text) if word not in GLUE]
        verb, pairs = base_form(said[0]), set(pairwise(map(stem, said[1:])))
        theirs = [[stem(word) for word in words(draft) if word not in GLUE] for draft in drafts]
        shared = [len({*map(stem, said[1:])} & {*one}) / max(len(said) - 1, 1) for one in theirs]
        last, count = "".join(self._name[-1:]), len(words(text))
        is_bare = len(self._name) == 1 and verb == base_form(last)
        measures = {
            "constant": 1,
            "log_probability": max(scored.log_probability, -30) / 10,
            "per_token": max(scored.log_probability / scored.length, -5),
            "tokens_a_word": min(scored.length / (count + 1), 2) - 1,
            "length": count / 5,
            "best_draft": max(drafts.values(), default=-10) / 5,
            "words_shared": max(shared, default=0),
            "pairs_unshared": min(len(pairs - {p for one in theirs for p in pairwise(one)}), 3),
            "verb_shared": any(one[:1] == [stem(said[0])] for one in theirs),
            "returns": verb in ("return", "yield"),
            "getter": "".join(self._name[:1]) == "get",
            "setter": verb == "set",
            "question": " whether " in text,
            "event": text.endswith(" event"),
            "bare": is_bare,
            "gives_a_constant": all(v.shape in LITERALS for v in self._facts.returned or [UNKNOWN]),
            "ends_with_verb": len(self._name) > 1
            and base_form(last) == last
            and last not in MOSTLY_NOUNS,
            "inner_verb": any(
                base_form(w) == w and w not in MOSTLY_NOUNS for w in self._name[1:-1]
            ),
            "may_be_noun": verb in MOSTLY_NOUNS or verb in ALSO_NOUNS,
            "for_the_given": " for the given " in text,
            "preposition": bool(PREPOSITIONS.intersection(self._name)),
            "names_argument": any(
                stems(last) & stems(p.name + " " + p.type) for p in self._facts.parameters
            ),
            "command_with_result": self._facts.returns
            and verb not in ("return", "check", "report", "create"),
            "no_body": not self._function.body,
        }
        return {key: float(value) for key, value in measures.items()}

    def _subject_of(self, question: Question) -> set[str]:
        if question.task is Task.PARAM:
            return stems(question.parameter)
        asked = [word for word in self._name if word not in PREDICATES | GETTERS]
        return stems(" ".join(asked))

    def _of_summary(self, _: Question, text: str) -> Measures:
        facts, said = self._facts, words(text)
        verb, named = (
            base_form(said[0]) if mood_of(text) else None,
            base_form("".join(self._name[:1])),
        )
        gives = facts.returns or facts.yields or is_stub(facts) or is_constructor(self._function)
        in_order = [stem(word) for word in said if stem(word) in map(stem, self._name)]
        kept_pairs = set(pairwise(map(stem, self._name[1:]))) - set(pairwise(map(stem, said)))
        is_faithful = in_order == [
            stem(w) for w in self._name if w not in GETTERS or stem(w) in in_order
        ]
        is_faithful &= bool(verb) and not stems(text) - self._checker.signature_stems - {
            "return",
            "get",
        }
        return {
            "has_proposal": bool(self._proposed),
            "as_proposed": self._proposed == stems(text),
            "covers_proposal": bool(self._proposed) and self._proposed - {"return"} <= stems(text),
            "faithful": is_faithful,
            "faithful_verb": is_faithful and (verb == named or "".join(self._name[:1]) in GETTERS),
            "same_verb": bool(verb) and verb == named,
            "other_verb": bool(verb and named) and verb not in (named, "return", "get"),
            "getter": verb in ("return", "get") and "".join(self._name[:1]) in GETTERS,
            "no_verb": not verb,
            "name_is_noun": not named,
            "constructor": is_constructor(self._function),
            "promises_result": bool(re.search(r"\b(?:returns?|gets?)\b", text)) and not gives,
            "wrongly_boolean": bool(_SAYS_BOOLEAN.search(text)) != self._is_predicate,
            "reordered": in_order != [stem(word) for word in self._name if stem(word) in in_order],
            "split_name": min(len(kept_pairs), 2),
            "is_bare_name": said == self._name,
            "no_article": not {"a", "an", "the", "this"} & {*said},
        }

    def _of_result(self, _: Question, text: str) -> Measures:
        returned = stems(
            " ".join([self._facts.return_type, *(v.code for v in self._facts.returned)])
        )
        says_itself = bool(re.search(r"(?i)^(?:this|self)\b|\bchaining\b", text))
        return {
            "wrongly_boolean": bool(_SAYS_BOOLEAN.search(text)) != self._is_predicate,
            "boolean": self._is_predicate,
            "wrongly_itself": says_itself != returns_itself(self._function, self._facts),
            "as_returned": bool(stems(text) & returned),
            "typed": bool(self._facts.return_type),
            "getter": "".join(self._name[:1]) in GETTERS,
        }

    def _of_parameter(self, question: Question, text: str) -> Measures:
        parameters = self._facts.parameters
        own = next(one for one in parameters if one.name == question.parameter)
        rest = stems(" ".join(f"{one.name} {one.type}" for one in parameters if one != own))
        purpose, mine = _PURPOSE.search(text), stems(f"{own.name} {own.type}")
        is_its_verb = (
            bool(purpose)
            and purpose is not None
            and [stem(purpose[1])] == [stem(word) for word in self._name[:1]]
        )
        return {
            "wrongly_boolean": bool(_SAYS_BOOLEAN.search(text))
            != is_flag(own, self._function.source.language),
            "of_another": bool(stems(text) & rest - mine),
            "only_name_and_type": not stems(text) - mine,
            "acted_on": is_its_verb and own == parameters[0],
            "not_acted_on": is_its_verb and own != parameters[0],
            "other_purpose": bool(purpose) and not is_its_verb,
            "alone": len(parameters) == 1,
        }
