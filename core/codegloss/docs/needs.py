"""What a new or updated comment must gain."""

import re
from dataclasses import dataclass

from codegloss.docs.comment import Comment
from codegloss.docs.compare import Difference, differences
from codegloss.docs.conventions import CONVENTIONS
from codegloss.docs.conventions.base import Convention, Kind, Outline
from codegloss.docs.reading import lacks_summary
from codegloss.facts import Facts, facts_of
from codegloss.facts.nodes import matches
from codegloss.facts.roles import yields_to_block
from codegloss.facts.signature import head_of
from codegloss.functions import Function


@dataclass(frozen=True)
class Needs:
    facts: Facts
    convention: Convention
    summary: bool
    differences: list[Difference]
    sections: list[Kind]  # among returns, yields and raises

    def missing(self, kind: Kind) -> list[str]:
        return [name for one in self.differences if one.kind is kind for name in one.missing]

    @property
    def lacking(self) -> str:
        """In words; empty if there is nothing to add."""
        names = [f"`{name}`" for one in self.differences for name in one.missing]
        sections = [f"what it {kind}" for kind in self.sections]
        return ", ".join([*(["a summary"] if self.summary else []), *names, *sections])


def needs_of(function: Function, comment: Comment | None, style: str | None) -> Needs:
    """What a comment lacks in a style; with no style, in the language's first."""
    rules = function.source.language.table("docs")
    convention = CONVENTIONS[style or next(iter(rules["habits"]["style"]))]
    facts = facts_of(function)
    texts = comment.texts if comment else []
    text = "\n".join(texts)
    outline = convention.outline(texts) if texts else Outline()
    found = differences(function, text, outline)
    # A command's docstring is its help text, where nobody wants entries unless it has some.
    if not outline.kinds and matches(rules, "help_head", head_of(function)):
        found = []
    defers = not found or ("delegates" in rules and re.search(rules["delegates"], text))

    # A comment may mix conventions, and a section in any of them counts.
    present = {kind for name in rules["cues"] for kind in CONVENTIONS[name].outline(texts).kinds}
    if Kind.RETURNS in present and not yields_to_block(function):
        present.add(Kind.YIELDS)  # a generator's result is described already
    if Kind.YIELDS in present and Kind.YIELDS not in convention.kinds:
        present.add(Kind.RETURNS)
    yields = Kind.YIELDS if Kind.YIELDS in convention.kinds else Kind.RETURNS
    holds = {Kind.RETURNS: facts.returns, Kind.RAISES: bool(facts.raises)}
    holds[yields] = holds.get(yields, False) or facts.yields
    return Needs(
        facts,
        convention,
        not texts or (not defers and lacks_summary(texts, outline)),
        [one for one in found if one.kind in convention.kinds],
        [k for k in convention.kinds if holds.get(k) and k not in present and not defers],
    )
