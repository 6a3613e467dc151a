"""What people already wrote about the functions around, which may hold for this one too."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from codegloss.prose.english import lower_first
from codegloss.prose.lexicon import stems
from codegloss.syntax.declarations import Function, find_functions
from codegloss.syntax.doc_comments.reading import DocComment, read_comment
from codegloss.syntax.facts.inheritance import bases_of
from codegloss.syntax.facts.signature import parameters_of, return_type_of
from codegloss.syntax.parameter import Parameter
from codegloss.syntax.words import first_sentence, words
from codegloss.workspace.nearby import NearbyFile

_SIBLINGS, _OTHER_FILES = 8, 2


@dataclass(frozen=True)
class Borrowed:
    draft: str
    from_namesake: bool  # an overload, or what the function overrides


class Neighbourhood:
    """The function's namesakes and nearest siblings that have a doc comment."""

    def __init__(self, function: Function, nearby: Sequence[NearbyFile]) -> None:
        self._function, self._bases = function, bases_of(function)
        start = function.node.start_byte
        others = sorted(
            (other for other in find_functions(function.source) if other != function),
            key=lambda other: (other.name != function.name, abs(other.node.start_byte - start)),
        )
        related = [*self._overridden(nearby), *others[:_SIBLINGS]]
        self._documented: list[tuple[Function, DocComment]] = [
            (other, comment) for other in related if (comment := read_comment(other))
        ]

    def descriptions(self, parameter: Parameter) -> Iterator[Borrowed]:
        """Of a parameter with the same name and type, the closest relative's first."""
        for other, comment in self._documented:
            text = comment.params.get(parameter.name)
            if text and (parameter.name, parameter.type) in {
                (p.name, p.type) for p in parameters_of(other)
            }:
                yield Borrowed(_draft(text), self._is_namesake(other))

    def summaries(self) -> list[str]:
        """Without the name that opens a Go comment."""
        return [_summary(other, comment) for other, comment in self._documented if comment.summary]

    def analogy(self) -> str | None:
        """A namesake's summary; or `get_width`'s, with "height" for "width", for `get_height`."""
        own = words(self._function.name)
        for other, comment in self._documented:
            theirs, summary = words(other.name), _summary(other, comment)
            if self._is_namesake(other) and summary and _holds_for(summary, other, self._function):
                return summary
            gone, new = [w for w in theirs if w not in own], [w for w in own if w not in theirs]
            if gone and new and len(gone) < len(theirs) and theirs[0] == own[0]:
                old = re.compile(rf"\b{' '.join(gone)}(?=s?\b)", re.IGNORECASE)
                if old.search(summary):
                    article = "an" if new[0][0] in "aeio" else "a"
                    summary = re.sub(rf"(?i)\ban? (?={old.pattern})", article + " ", summary)
                    return old.sub(" ".join(new), summary)
        return None

    def _is_namesake(self, other: Function) -> bool:
        function = self._function
        return other.name == function.name and other.owner in {function.owner, *self._bases}

    def _overridden(self, nearby: Sequence[NearbyFile]) -> Iterator[Function]:
        """Namesakes in other files whose owner this function's owner names as a base."""
        function, bases = self._function, self._bases
        files = (file for file in nearby if file.may_declare_type(bases))
        for source in filter(None, (file.parse() for file in islice(files, _OTHER_FILES))):
            yield from (
                f for f in find_functions(source) if f.name == function.name and f.owner in bases
            )


def _holds_for(summary: str, overload: Function, function: Function) -> bool:
    """`size()` and `size(int)` do different things, and a summary may name what differs."""
    theirs, ours = (
        stems(" ".join(f"{p.name} {p.type}" for p in parameters_of(f)))
        for f in (overload, function)
    )
    alike = bool(theirs) == bool(ours) and return_type_of(overload) == return_type_of(function)
    return alike and not stems(summary) & (theirs - ours)


def _summary(function: Function, comment: DocComment) -> str:
    return _draft(comment.summary.removeprefix(function.name + " "))


def _draft(text: str) -> str:
    return lower_first(first_sentence(" ".join(text.split())).removesuffix(".").strip(" -:"))
