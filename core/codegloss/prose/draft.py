"""The interface of all writers: each in turn fills in what a draft still lacks."""

from collections.abc import Sequence
from typing import Protocol

from codegloss.prose.checks import Checker
from codegloss.prose.english import upper_first, with_right_articles
from codegloss.prose.types import Prose, ProseRequest
from codegloss.syntax.parameter import Parameter


class Draft:
    """One comment's sentences so far, without capital or full stop."""

    def __init__(self, request: ProseRequest) -> None:
        self.request, self.function, self.facts = request, request.function, request.facts
        self.checker = Checker(request.function, request.facts)
        self.summary = self.returns = ""
        self.params: dict[str, str] = {}
        self.proposed_summary = ""  # counts only if a later writer finds it plausible
        self.summaries_around: list[str] = []  # people's, for a later writer to sound like

    @property
    def open_parameters(self) -> list[Parameter]:
        """Those that are asked for and have no sentence yet."""
        wanted = set(self.request.params) - self.params.keys()
        return [parameter for parameter in self.facts.parameters if parameter.name in wanted]


class Writer(Protocol):
    def fill(self, drafts: Sequence[Draft]) -> None:
        """Add the sentences that this writer can stand behind. It gets a whole file's at once."""


def write_in_turn(writers: Sequence[Writer], requests: Sequence[ProseRequest]) -> list[Prose]:
    drafts = [Draft(request) for request in requests]
    for writer in writers:
        writer.fill(drafts)
    return [
        Prose(
            _as_sentence(draft.summary),
            {name: _as_sentence(draft.params[name]) for name in draft.request.params},
            _as_sentence(draft.returns),
        )
        for draft in drafts
    ]


def _as_sentence(text: str) -> str:
    return text and upper_first(with_right_articles(text)) + "."
