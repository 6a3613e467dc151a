"""What a new or updated comment must gain."""

from collections.abc import Container
from dataclasses import dataclass, replace

from codegloss.comments.audiences import is_published
from codegloss.comments.compare import Difference, differences
from codegloss.comments.compiler import entries_would_break
from codegloss.comments.conventions import CONVENTIONS
from codegloss.comments.conventions.base import Convention
from codegloss.comments.habits import styles_of
from codegloss.syntax.declarations import Function
from codegloss.syntax.doc_comments.reading import READERS, lacks_summary
from codegloss.syntax.doc_comments.structure import EntryKind, Structure, is_marked_optional
from codegloss.syntax.doc_comments.text import Comment
from codegloss.syntax.facts import Facts, facts_of
from codegloss.workspace.project import Project


@dataclass(frozen=True)
class Needs:
    facts: Facts
    style: str
    structure: Structure  # of the comment as it is
    summary: bool
    differences: list[Difference]
    sections: list[EntryKind]  # among returns, yields and raises
    is_published: bool

    @property
    def convention(self) -> Convention:
        return CONVENTIONS[self.style]

    @property
    def in_brackets(self) -> set[str] | None:
        """The parameters whose entries mark them as optional; None if there are no entries."""
        renamed = {old: new for one in self.differences for old, new in one.renamed.items()}
        names = (
            entry.names[0].text for entry in self.structure.entries if is_marked_optional(entry)
        )
        return {renamed.get(name, name) for name in names} if self.structure.entries else None

    def missing(self, kind: EntryKind) -> list[str]:
        return [name for one in self.differences if one.kind is kind for name in one.missing]

    def without(self, kinds: Container[EntryKind]) -> "Needs":
        """As if it could do without whole sections of these kinds."""
        return replace(
            self,
            differences=[one for one in self.differences if one.kind not in kinds],
            sections=[kind for kind in self.sections if kind not in kinds],
        )

    @property
    def lacking(self) -> str:
        """In words; empty if there is nothing to add."""
        names = [f"`{name}`" for one in self.differences for name in one.missing]
        sections = [f"what it {kind}" for kind in self.sections]
        return ", ".join([*(["a summary"] if self.summary else []), *names, *sections])


def needs_of(
    function: Function, comment: Comment | None, style: str | None, in_run: Project | None = None
) -> Needs:
    """What a comment lacks in a style; with no style, in the language's first.

    A run gives its project, whose other files may publish the function.
    """
    rules = function.source.language.docs
    style = style or styles_of(function.source.language)[0]
    convention = CONVENTIONS[style]
    facts = facts_of(function)
    texts = comment.texts if comment else []
    text = "\n".join(texts)
    structure = READERS[style].structure(texts) if texts else Structure()
    found = differences(function, texts, structure)
    # The users of a command, a route or a tool see its comment, so that gets only a summary.
    is_public = is_published(function, in_run)
    defers = not found or rules.delegates.search(text)
    if (is_public and not structure.kinds) or (
        not structure.entries and entries_would_break(function, in_run)
    ):
        found = []

    # A comment may mix conventions, and a section in any of them counts.
    present = {kind for name in rules.cues for kind in READERS[name].structure(texts).kinds}
    if EntryKind.RETURNS in present and not function.source.language.facts.yields_to_block:
        present.add(EntryKind.YIELDS)  # a generator's result is described already
    if EntryKind.YIELDS in present and not function.source.language.facts.yields_to_block:
        present.add(EntryKind.RETURNS)
    yields = EntryKind.YIELDS if EntryKind.YIELDS in convention.kinds else EntryKind.RETURNS
    holds = {EntryKind.RETURNS: facts.returns, EntryKind.RAISES: bool(facts.raises)}
    holds[yields] = holds.get(yields, False) or facts.yields
    return Needs(
        facts,
        style,
        structure,
        not texts or (not defers and lacks_summary(texts, structure)),
        [one for one in found if one.kind in convention.kinds],
        [
            k
            for k in convention.kinds
            if holds.get(k) and k not in present and not (defers or is_public)
        ],
        is_public,
    )
