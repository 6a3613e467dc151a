"""Leave out the sections that would say nothing, and keep the facts that they would have held."""

from dataclasses import replace

from codegloss.comments.needs import Needs
from codegloss.prose.lexicon import stems
from codegloss.prose.types import Part, Prose, ProseRequest, Sentence
from codegloss.syntax.doc_comments.structure import EntryKind

_TELLING_SHARE = 2 / 3
_MOST_DETAILS = 4


def idle_sections(prose: Prose, needs: Needs, request: ProseRequest) -> set[EntryKind]:
    """A list of parameters must be whole, so one fact does not make up for several fillers."""
    kinds = set()
    told = sum(prose.tells(Part.PARAM, name) for name in request.params)
    if not needs.structure.entries and told < max(_TELLING_SHARE * len(request.params), 1):
        kinds |= {EntryKind.PARAM, EntryKind.TYPE_PARAM}
    if not any(_adds_to_summary(one, prose) for one in prose.of(Part.RETURNS)):
        kinds.add(EntryKind.RETURNS)
        if not request.function.source.language.facts.yields_to_block:
            kinds.add(EntryKind.YIELDS)
    return kinds


def fitted(prose: Prose, needs: Needs) -> Prose:
    """In a new comment, a fact that has no entry to stand in becomes a sentence of its own."""
    has_entry = {
        Part.PARAM: bool(needs.missing(EntryKind.PARAM)),
        Part.RETURNS: bool({EntryKind.RETURNS, EntryKind.YIELDS}.intersection(needs.sections)),
    }
    kept = [one for one in prose.sentences if has_entry.get(one.part, True)]
    homeless = [one for one in prose.sentences if one not in kept and one.alone and needs.summary]
    homeless.sort(key=lambda one: one.part is not Part.RETURNS)
    moved = [
        Sentence(Part.DETAIL, one.alone, one.origin, tells=True)
        for one in homeless
        if _adds_to_summary(one, prose)
    ]
    details = [*moved, *prose.of(Part.DETAIL)][:_MOST_DETAILS]
    details.sort(key=lambda one: "does nothing if" not in one.text.lower())  # it limits the rest
    summary = prose.of(Part.SUMMARY)
    others = [one for one in kept if one.part not in (Part.SUMMARY, Part.DETAIL)]
    return replace(prose, sentences=(*summary, *details, *others))


def _adds_to_summary(sentence: Sentence, prose: Prose) -> bool:
    return sentence.tells and not stems(sentence.text) <= stems(prose.summary)
