"""What the code around a function says for or against a name, apart from the model."""

import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from codegloss.syntax.declarations import Function, named_functions
from codegloss.syntax.source import encode
from codegloss.syntax.vocabulary import (
    identifiers_in,
    offsets_of,
    receiving_variable,
    vocabulary_of,
)
from codegloss.syntax.words import words
from codegloss.workspace.nearby import NearbyFile

_SIBLINGS, _CALL_SITES, _BODY_BYTES = 12, 12, 2000


class Signs(NamedTuple):
    """Counts of a name's words, unless said otherwise. `weights.toml` weighs them."""

    length: float
    new_to_file: float  # in no identifier of the file
    pairs_in_file: float  # pairs that follow each other in one
    pairs_in_folder: float  # further pairs that do so in the files beside it
    usual_ending: float  # whether a function around has the same last word
    in_body: float
    in_owner: float
    in_results: float  # in a variable that a call's result goes to
    in_callers: float  # in the name of a function that calls it
    # The twin is the nearby function with the most alike body; these are scaled by how alike.
    in_twin_name: float
    not_in_twin: float  # in this body but not in the twin's
    twin_length: float
    twin_verb: float


class Doubts(NamedTuple):
    """What makes it likelier or less likely that the author chose none of the model's names."""

    other_twin: float
    other_length: float  # the mean number of words in the names around
    other_body: float  # log of the number of words in the body
    other_siblings: float  # log of the number of functions around


class Evidence:
    """The function's present name is left out of all of it."""

    def __init__(self, function: Function, nearby: Sequence[NearbyFile]) -> None:
        self._name = self._hidden = function.name
        self._file = vocabulary_of(function.source)
        self._folder = [file.vocabulary for file in nearby]
        self._owner = set(words(function.owner))
        self._body = self._words_of(function)
        if self._means_something_else(function):
            self._body.update(words(self._name))
            self._hidden = ""
        functions = named_functions(function.source)
        starts = [other.node.start_byte for other in functions]

        self._results: set[str] = set()
        for data in (function.source.data, *(file.data for file in nearby)):
            for at in self._uses(data):
                self._results.update(self._other_words(receiving_variable(data, at)))
        self._callers: set[str] = set()
        for at in self._uses(function.source.data):
            caller = functions[max(bisect(starts, at) - 1, 0)]
            if caller.node.start_byte <= at < caller.node.end_byte:
                self._callers.update(self._other_words(caller.name))

        here = bisect(starts, function.node.start_byte)
        self._likeness, self._twin_name, self._twin_body = 0.0, list[str](), set[str]()
        around = functions[max(here - 1 - _SIBLINGS, 0) : here + _SIBLINGS]
        self._siblings = [f for f in around if f.name != function.name and not _holds(f, function)]
        self._sibling_names = [words(other.name) for other in self._siblings]
        # A small file has had no occasion to use most words.
        self._familiarity = min(len(self._siblings) / _SIBLINGS, 1)
        for other in self._siblings:
            body = self._words_of(other)
            likeness = len(body & self._body) / max(len(body | self._body), 1)
            if likeness > self._likeness:
                self._likeness, self._twin_name, self._twin_body = likeness, words(other.name), body

    def signs(self, name: list[str]) -> Signs:
        own, like, twin = self._hidden, self._likeness, self._twin_name
        new = [word for word in zip(name) if not self._file.has_phrase(word, own)]
        new_pairs = [pair for pair in pairwise(name) if not self._file.has_phrase(pair, own)]
        return Signs(
            length=len(name),
            new_to_file=len(new) * self._familiarity,
            pairs_in_file=len(name) - 1 - len(new_pairs),
            pairs_in_folder=sum(map(self._in_folder, new_pairs)),
            usual_ending=any(name[-1:] == other[-1:] for other in self._sibling_names),
            in_body=len(self._body.intersection(name)),
            in_owner=len(self._owner.intersection(name)),
            in_results=len(self._results.intersection(name)),
            in_callers=len(self._callers.intersection(name)),
            in_twin_name=like * sum(word in twin for word in name),
            not_in_twin=like * len(self._body.intersection(name) - self._twin_body),
            twin_length=like * (len(name) == len(twin)),
            twin_verb=like * (name[:1] == twin[:1]),
        )

    def doubts(self) -> Doubts:
        lengths = [*map(len, self._sibling_names)] or [2]
        sizes = math.log1p(len(self._body)), math.log1p(len(self._siblings))
        return Doubts(self._likeness, sum(lengths) / len(lengths), *sizes)

    def _in_folder(self, phrase: tuple[str, ...]) -> bool:
        return any(vocabulary.has_phrase(phrase, self._hidden) for vocabulary in self._folder)

    def _words_of(self, function: Function) -> set[str]:
        memo, key = function.source.memo, (Evidence, function.node.id)
        if key not in memo:
            names = identifiers_in(function.code(_BODY_BYTES))
            memo[key] = names, set(words(" ".join(names)))
        names, found = memo[key]
        own = self._name.strip("#$?!=")
        return set(words(" ".join(names - {own})) if own in names else found)

    def _means_something_else(self, function: Function) -> bool:
        """Whether the body would keep the name after a rename, as `size` does in `items.size()`."""
        code = function.code(_BODY_BYTES)[function.name_node.end_byte - function.node.start_byte :]
        own = (*function.source.language.own_words, "super", "super()")
        on_itself = tuple(encode(word + ".") for word in own)
        return any(
            code[at - 1 : at] == b"." and not code.endswith(on_itself, 0, at)
            if code[at:].removeprefix(encode(self._name)).startswith(b"(")
            else not code.endswith((b"function ", b"function* "), 0, at)
            for at in self._uses(code)
        )

    def _other_words(self, name: str) -> list[str]:
        return [] if name == self._name else words(name)

    def _uses(self, data: bytes) -> Iterator[int]:
        return islice(offsets_of(self._name, data), _CALL_SITES)


def _holds(outer: Function, inner: Function) -> bool:
    return outer.node.start_byte <= inner.node.start_byte < outer.node.end_byte
