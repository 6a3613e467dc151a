"""What is asked of a writer for a doc comment, and what comes back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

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


@dataclass(frozen=True)
class Prose:
    """Plain sentences with a capital and a full stop, not yet escaped for any comment syntax.

    The summary may be in either mood. In Go it lacks the leading name.
    """

    summary: str = ""
    params: Mapping[str, str] = field(default_factory=dict)
    returns: str = ""


ProseWriter = Callable[[Sequence[ProseRequest]], Sequence[Prose]]
