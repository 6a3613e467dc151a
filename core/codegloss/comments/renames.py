"""Which entry of a name that is gone belongs to which new parameter, and how sure that is."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from operator import ne
from pathlib import Path
from typing import Self

from codegloss.comments.misreading import reads_as_name
from codegloss.errors import SourceError
from codegloss.syntax.declarations import Function, find_functions
from codegloss.syntax.doc_comments.structure import Entry, Name
from codegloss.syntax.facts.signature import parameters_of
from codegloss.syntax.facts.stated_types import FAMILIES, families_of
from codegloss.syntax.facts.usage import (
    families_allowed,
    families_of_default,
    stated_type_of,
    surroundings_of,
)
from codegloss.syntax.parameter import NAMED, Parameter
from codegloss.syntax.source import Source, per_source
from codegloss.syntax.words import words
from codegloss.workspace.files import SourceFile
from codegloss.workspace.git import last_committed

OPTIONS = re.compile(r"(?i).*(?:opts|options|config|settings|params|props|args|attrs)")


@dataclass(frozen=True)
class Orphan:
    """A name in a comment that the signature lacks."""

    name: Name
    entry: Entry
    stated_type: str
    after: str  # the nearest name before it that the signature has
    committed: Parameter | None = None  # as the last commit has it

    @property
    def families(self) -> set[str]:
        """The sorts of value that it stood for."""
        was = self.committed or Parameter("")
        return families_of(self.stated_type) or families_of(was.type) or families_of_default(was)


def pair_up(
    function: Function, orphans: Sequence[Orphan], fresh: Sequence[tuple[Parameter, str]]
) -> tuple[dict[str, str], dict[str, str]]:
    """The new names that are beyond doubt, and those that are guesses, by their old ones.

    `fresh` has each parameter without an entry, and the nearest one before it that has one.
    """
    history = _History.of(function) if orphans and fresh else None
    if history:
        orphans = [replace(o, committed=history.parameters.get(o.name.text)) for o in orphans]
    after = {new.name: previous for new, previous in fresh}
    pairs = [
        (old, new) for old in orphans for new, _ in fresh if _may_pair(function, old, new, history)
    ]
    sure: dict[str, str] = {}
    guessed: dict[str, str] = {}

    def in_place(old: Orphan, new: Parameter) -> bool:
        return old.after == after[new.name]

    def take(found: dict[str, str], fits: Callable[[Orphan, Parameter], object]) -> None:
        """Accept the pairs that fit, where neither side fits another."""
        fitting = [(old.name.text, new.name) for old, new in pairs if fits(old, new)]
        olds, news = Counter(old for old, _ in fitting), Counter(new for _, new in fitting)
        found.update((old, new) for old, new in fitting if olds[old] == news[new] == 1)
        pairs[:] = [
            (o, n) for o, n in pairs if o.name.text not in found and n.name not in found.values()
        ]

    if history:
        take(sure, lambda o, n: history.likeness(o.name.text, n.name) > 0.5)
        take(sure, lambda o, n: history.likeness(o.name.text, n.name) and in_place(o, n))
        take(guessed, lambda o, n: history.likeness(o.name.text, n.name))
    take(sure, lambda o, n: _is_respelling(o.name.text, n.name))
    take(sure, lambda o, n: in_place(o, n) and _abbreviates(o.name.text, n.name))
    # If the old body used them, a rename would have shown above.
    likely = guessed if history and history.knows(orphans) else sure
    take(
        likely,
        lambda o, n: in_place(o, n) and _has_same_type(o, n) and not _is_still_used(function, o),
    )
    take(likely, lambda o, n: in_place(o, n) and _fits_any_name(function, o, history))
    take(guessed, lambda o, n: in_place(o, n) and not n.optional)
    while first := next((pair for pair in pairs if in_place(*pair)), None):
        take(guessed, lambda o, n: (o, n) == first)
    types = {new.name: new.type for new, _ in fresh}
    for old in (old for old in orphans if old.name.text in sure):
        if _changes_type(function, old, types[sure[old.name.text]]):
            guessed[old.name.text] = sure.pop(old.name.text)
    return sure, guessed


def committed_parameters(function: Function) -> set[str]:
    """The names that its parameters have in the last commit."""
    return set(history.parameters) if (history := _History.of(function)) else set()


@dataclass(frozen=True)
class _History:
    """The function as it is, and as the last commit has it."""

    now: Function
    then: Function
    parameters: Mapping[str, Parameter]

    @classmethod
    def of(cls, function: Function) -> Self | None:
        source = _committed(function.source)

        def namesakes(within: Source) -> list[Function]:
            key = function.name, function.owner
            return [each for each in find_functions(within) if (each.name, each.owner) == key]

        olds, news = (namesakes(source), namesakes(function.source)) if source else ([], [])
        if len(olds) != len(news) or function not in news:
            return None
        then = olds[news.index(function)]
        return cls(function, then, {one.name: one for one in parameters_of(then)})

    def likeness(self, old: str, new: str) -> float:
        """How alike the body's uses are, from 0 to 1."""
        if old not in self.parameters:
            return 0
        before, now = surroundings_of(self.then, old), surroundings_of(self.now, new)
        return len(before & now) / max(len(before | now), 1)

    def knows(self, orphans: Sequence[Orphan]) -> bool:
        """Whether the old body used any of them."""
        names = (old.name.text for old in orphans if old.name.text in self.parameters)
        return any(surroundings_of(self.then, name) for name in names)


@per_source
def _committed(source: Source) -> Source | None:
    saved = last_committed(source.path) if source.path else None
    return _parsed(source.path, saved) if source.path and saved else None


@lru_cache(2)  # an editor asks again after each keystroke
def _parsed(path: Path, saved: bytes) -> Source | None:
    with suppress(SourceError):
        return SourceFile.of(path, saved).source
    return None


def _may_pair(function: Function, old: Orphan, new: Parameter, history: _History | None) -> bool:
    name, kind = old.name.text, old.name.kind
    if kind is not new.kind and not (kind in NAMED and new.kind in NAMED):
        return False
    if name in ("callback", "cb") and OPTIONS.fullmatch(new.name):
        return False
    if history and old.committed and new.name in history.parameters:
        return False  # both were there
    was, now = old.families, families_of(stated_type_of(function, new))
    if now:
        return not was or bool(was & now)
    # A default or a use says nothing against a class, which may stand for anything.
    allowed = families_allowed(function, new)
    return not (was and was <= FAMILIES.keys() and allowed) or bool(was & allowed)


def _has_same_type(old: Orphan, new: Parameter) -> bool:
    if old.committed and old.committed.type:
        return old.committed.type == new.type
    return bool(old.families & families_of(new.type))


def _changes_type(function: Function, old: Orphan, new_type: str) -> bool:
    """Whether the parameter has another type now, or would get one that was never in force."""
    if not old.committed:
        return function.source.language.docs.compiler_reads_entries and "{" in old.entry.label
    return bool(old.committed.type) and new_type not in ("", old.committed.type)


def _fits_any_name(function: Function, old: Orphan, history: _History | None) -> bool:
    """Whether nothing speaks against giving an entry to whichever parameter now has its place."""
    if history and not old.committed:
        return False  # it was stale already, for a reason that nobody knows
    said = set(words(old.entry.text))
    is_about_name = not said or not said.isdisjoint(words(old.name.text))
    return reads_as_name(old.entry) and not is_about_name and not _is_still_used(function, old)


def _is_still_used(function: Function, old: Orphan) -> bool:
    return bool(surroundings_of(function, old.name.text))


def _is_respelling(old: str, new: str) -> bool:
    """Whether two names differ by two swapped letters, or are known to be the same."""
    one, other = bare(old), bare(new)
    is_slip = len(one) > 4 and sorted(one) == sorted(other) and sum(map(ne, one, other)) == 2
    return one == other or is_slip or {old, new} == {"opts", "options"}


def _abbreviates(old: str, new: str) -> bool:
    """Whether one name abbreviates the other, or is its last word. A plural is neither."""
    short, long = sorted((bare(old), bare(new)), key=len)
    letters = iter(long)
    is_abbreviation = short[:1] == long[:1] and all(letter in letters for letter in short)
    return long != short + "s" and (is_abbreviation or (len(short) > 2 and long.endswith(short)))


def bare(name: str) -> str:
    return name.replace("_", "").lower()
