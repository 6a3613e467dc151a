"""What is asked of a writer for a doc comment, and what comes back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from codegloss.syntax.declarations import Function
from codegloss.syntax.facts.types import Facts


@dataclass(frozen=True)
class ProseRequest:
    """The sentences that one comment lacks."""

    function: Function
    facts: Facts
    summary: bool = True
    params: tuple[str, ...] = ()  # names among `facts.parameters`
    returns: bool = False  # the result, or what a generator yields
    raises: bool = False
    every_entry: bool = True  # else an entry that says nothing new will not be written
    is_published: bool = False  # strangers read it, so it must not show how the function works


class Part(StrEnum):
    SUMMARY = "summary"
    DETAIL = "detail"  # in the paragraph under the summary
    PARAM = "param"
    RETURNS = "returns"
    RAISES = "raises"
    DEPRECATED = "deprecated"


class Origin(StrEnum):
    PERSON = "person"
    CODE = "code"
    MODEL = "model"
    NAME = "name"


@dataclass(frozen=True)
class Sentence:
    """Plain text with a capital and a full stop, not yet escaped. Backticks enclose code.

    A summary may be in either mood, and in Go it lacks the leading name.
    """

    part: Part
    text: str
    origin: Origin
    name: str = ""  # of the parameter or the error
    tells: bool = False  # it says more than the name and the type do
    alone: str = ""  # an entry's fact, for a comment that has no such entry

    @property
    def continues(self) -> bool:
        """Whether it is the rest of the sentence before it."""
        return self.text.startswith("or ")


@dataclass(frozen=True)
class Prose:
    sentences: tuple[Sentence, ...] = ()
    sure: bool = True  # whether a run may write it

    def of(self, part: Part, name: str | None = None) -> list[Sentence]:
        return [one for one in self.sentences if one.part is part and name in (None, one.name)]

    def text(self, part: Part, name: str = "") -> str:
        text = ""
        for one in self.of(part, name):
            text = f"{text[:-1]}, {one.text}" if one.continues else f"{text} {one.text}"
        return text.strip()

    def tells(self, part: Part, name: str = "") -> bool:
        return any(one.tells for one in self.of(part, name))

    @property
    def summary(self) -> str:
        return self.text(Part.SUMMARY)

    @property
    def params(self) -> dict[str, str]:
        return {one.name: self.text(Part.PARAM, one.name) for one in self.of(Part.PARAM)}

    @property
    def returns(self) -> str:
        return self.text(Part.RETURNS)


ProseWriter = Callable[[Sequence[ProseRequest]], Sequence[Prose]]
