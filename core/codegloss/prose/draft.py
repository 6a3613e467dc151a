"""The interface of all writers: each in turn fills in what a draft still lacks."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Protocol

from codegloss.prose.checks import Checker
from codegloss.prose.english import upper_first, with_right_articles
from codegloss.prose.types import Origin, Part, Prose, ProseRequest, Sentence
from codegloss.prose.values import has_unmeant_result
from codegloss.syntax.contract import Contract, contract_of
from codegloss.syntax.parameter import Parameter
from codegloss.workspace.project import Project
from codegloss.workspace.relatives import callee_of


class Draft:
    """One comment's sentences so far. Writers give them without capital or full stop.

    The summary and each entry have one opening sentence, which notes may follow.
    """

    def __init__(self, request: ProseRequest, project: Project | None = None) -> None:
        self._project = project
        self.request, self.function, self.facts = request, request.function, request.facts
        self.sure = True
        self.proposal = ""  # a summary that counts only if a later writer trusts it
        self.guess: Sentence | None = None  # a doubted summary, for when there is no other
        self.stand_in = ""  # a fact that can be the summary, if the name gives none
        self._openings: dict[tuple[Part, str], Sentence] = {}
        self._notes: list[Sentence] = []

    @cached_property
    def contract(self) -> Contract:
        if self.request.is_published:
            return Contract(secrets=self.facts.secrets)
        is_unmeant = has_unmeant_result(self.function, self.facts)
        facts = replace(self.facts, returns=False) if is_unmeant else self.facts
        return contract_of(self.function, facts, partial(callee_of, project=self._project))

    @cached_property
    def checker(self) -> Checker:
        return Checker(self.function, self.facts, self.contract.secrets)

    def lacks(self, part: Part, name: str = "") -> bool:
        """Whether an opening sentence is asked for, and nobody has written it yet."""
        request = self.request
        asked = {
            Part.SUMMARY: request.summary,
            Part.RETURNS: request.returns,
            Part.RAISES: request.raises,
        }
        return asked.get(part, name in request.params) and (part, name) not in self._openings

    @property
    def open_parameters(self) -> list[Parameter]:
        return [one for one in self.facts.parameters if self.lacks(Part.PARAM, one.name)]

    def opening(self, part: Part, name: str = "") -> Sentence | None:
        return self._openings.get((part, name))

    def has_note(self, part: Part) -> bool:
        """Whether it has one that is a sentence of its own."""
        return any(one.part is part and not one.continues for one in self._notes)

    def open(self, sentence: Sentence) -> None:
        """Let it be its part's first sentence, unless there is one or it would do harm."""
        if sentence.text and self.checker.is_harmless(f"{sentence.text} {sentence.alone}"):
            self._openings.setdefault((sentence.part, sentence.name), sentence)

    def note(self, sentence: Sentence) -> None:
        if sentence.text and self.checker.is_harmless(f"{sentence.text} {sentence.alone}"):
            self._notes.append(sentence)

    def use_stand_in(self) -> None:
        """What it says is then taken out of the details."""
        fits = 0 < len(self.stand_in) <= self.function.source.language.docs.longest_summary
        if not self.lacks(Part.SUMMARY) or not fits:
            return
        self.open(Sentence(Part.SUMMARY, self.stand_in, Origin.CODE, tells=True))
        said = re.compile(rf"^{re.escape(self.stand_in)}(?:, | and )")
        self._notes = [
            replace(one, text=said.sub("also ", one.text))
            for one in self._notes
            if one.part is not Part.DETAIL or not self.stand_in.startswith(one.text)
        ]

    def finished(self) -> Prose:
        places = {one.name: at for at, one in enumerate(self.facts.parameters)}
        sentences = sorted(
            (*self._openings.values(), *self._notes),
            key=lambda one: (list(Part).index(one.part), places.get(one.name, 0)),
        )
        return Prose(tuple(map(_punctuated, sentences)), self.sure)


class Writer(Protocol):
    def fill(self, drafts: Sequence[Draft]) -> None:
        """Add the sentences that this writer can stand behind. It gets a whole file's at once."""


def write_in_turn(
    writers: Sequence[Writer], requests: Sequence[ProseRequest], project: Project | None = None
) -> list[Prose]:
    drafts = [Draft(request, project) for request in requests]
    for writer in writers:
        writer.fill(drafts)
    return [draft.finished() for draft in drafts]


def _punctuated(one: Sentence) -> Sentence:
    is_verbatim = one.origin is Origin.PERSON or "`" in one.text or '"' in one.text
    text = one.text if is_verbatim else with_right_articles(one.text)
    text = text if one.continues else upper_first(text)
    stop = "" if text.endswith(("?", "!")) else "."
    return replace(one, text=text + stop, alone=one.alone and upper_first(one.alone) + ".")
