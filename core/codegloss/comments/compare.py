"""How the parameter entries of a comment differ from the signature.

An entry is called gone only when nothing in the function could be what it describes, because an
update deletes it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from typing import Self

from codegloss.comments.indirect_entries import place_indirect_entries
from codegloss.comments.misreading import is_misread
from codegloss.comments.renames import Orphan, bare, committed_parameters, pair_up
from codegloss.prose.english import listed
from codegloss.syntax.declarations import Function
from codegloss.syntax.doc_comments.structure import Entry, EntryKind, Name, Structure, type_in
from codegloss.syntax.facts.signature import parameters_of, type_parameters_of
from codegloss.syntax.parameter import NAMED, Parameter, ParameterKind

_FREE_ENTRY = re.compile(
    r"(?m)^[ \t]*(?:@\w+ |[-*] )?[`*+:]{0,3}([\w$]+)[`*+]{0,3}(?: \(.*\))?"
    r"(?: +[-\u2013\u2014]| *:|  )"
)


@dataclass
class Difference:
    """For one kind of entry. `positions` places each documented name in the signature."""

    kind: EntryKind
    documented: list[str]  # in the comment's order
    positions: dict[str, int] = field(default_factory=dict)
    gone: list[str] = field(default_factory=list)
    renamed: dict[str, str] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)  # what an update adds
    overdue: list[str] = field(default_factory=list)  # those of `missing` that make it stale
    misordered: bool = False
    guessed: dict[str, str] = field(default_factory=dict)  # those of `renamed` that are not sure

    def without_removals(self) -> Self:
        """What is left to do if every entry stays. One that is gone moves with the one above."""
        positions, last = dict(self.positions), -1
        for name in self.documented:
            last = positions.setdefault(name, last)
        return replace(self, gone=[], positions=positions)

    def complaints(self) -> Iterator[str]:
        for old, new in self.renamed.items():
            yield f"`{old}` {'may now be' if old in self.guessed else 'is now'} `{new}`"
        if self.gone:
            yield _said_of(self.gone, f"is not a {self.kind}", f"are not {self.kind}s")
        if self.overdue:
            yield _said_of(self.overdue, "is not described", "are not described")
        if self.misordered:
            yield f"the {self.kind}s are in another order"


def differences(function: Function, lines: Sequence[str], structure: Structure) -> list[Difference]:
    """Of type parameters and of parameters; none for a comment that cannot be safely edited."""
    rules, text = function.source.language.docs, "\n".join(lines)
    is_template = rules.placeholder.search(text) and not rules.plain_head.matches(function.head)
    if not structure.readable or is_template or rules.opaque.search(text):
        return []
    if not (of_parameters := _of_parameters(function, lines, structure)):
        return []
    found = [of_parameters]
    if function.definition.child_by_field_name("type_parameters"):
        found.insert(0, _of_type_parameters(function, structure))
    if rules.delegates.search(text):
        for difference in found:
            difference.missing, difference.overdue = [], []
    return found


def _of_type_parameters(function: Function, structure: Structure) -> Difference:
    declared = [Parameter(name) for name in type_parameters_of(function)]
    documented = _documented(structure, EntryKind.TYPE_PARAM)
    difference = Difference(EntryKind.TYPE_PARAM, [name.text for name in documented])
    extra = _match_by_name(documented, declared, difference)
    _settle(function, extra, declared, structure, difference)
    return difference


def _of_parameters(
    function: Function, lines: Sequence[str], structure: Structure
) -> Difference | None:
    """None if the entries were misread."""
    parameters = parameters_of(function)
    documented = _documented(structure, EntryKind.PARAM)
    difference = Difference(EntryKind.PARAM, [name.text for name in documented])
    extra = _match_by_name(documented, parameters, difference, function.source.language.own_words)
    if extra:
        place_indirect_entries(function, documented, parameters, structure, difference.positions)
        extra = [name for name in extra if name.text not in difference.positions]
    # A name that only differs in its case may be the type, as in `@param Path path`.
    unknown = {*(name.text for name in extra), *difference.renamed}
    described = {at for name, at in difference.positions.items() if name not in unknown}
    undescribed = [one for at, one in enumerate(parameters) if at not in described]
    misread = partial(is_misread, lines, structure, undescribed=undescribed)
    # Git is asked only when there is a doubt, which a name that was a parameter clears.
    if (
        (unknown or undescribed)
        and misread(unknown)
        and misread(unknown and unknown - committed_parameters(function))
    ):
        return None
    _settle(function, extra, parameters, structure, difference)
    if not difference.missing:
        return difference

    # An entry in a form of the author's own is still an entry.
    covered = {
        *_FREE_ENTRY.findall("\n".join(lines)),
        *(entry.detail for entry in structure.entries),
    }
    difference.missing = [name for name in difference.missing if name not in covered]
    by_name = {parameter.name: parameter for parameter in parameters}
    if EntryKind.YIELDS in structure.kinds:
        difference.missing = [
            name for name in difference.missing if by_name[name].kind is not ParameterKind.BLOCK
        ]
    # Without an entry for any parameter, the author has chosen not to list them.
    if difference.gone or difference.renamed or any(name.text in by_name for name in documented):
        named = (name for name in difference.missing if by_name[name].kind in NAMED)
        difference.overdue = [name for name in named if not name.startswith("_")]
    return difference


def _documented(structure: Structure, kind: EntryKind) -> list[Name]:
    names: dict[str, Name] = {}
    for entry in structure.entries:
        for name in entry.names if entry.kind is kind else ():
            names.setdefault(name.text, name)
    return list(names.values())


def _match_by_name(
    documented: list[Name],
    parameters: Sequence[Parameter],
    difference: Difference,
    receivers: Sequence[str] = (),
) -> list[Name]:
    """CommentSlot the names that the signature has, and return the others."""
    exact = {parameter.name: index for index, parameter in enumerate(parameters)}
    written = {name.text for name in documented}
    loose = {bare(name): name for name in exact if name not in written}
    extra = []
    for name in documented:
        if name.text in exact:
            difference.positions[name.text] = exact[name.text]
        elif new := loose.pop(bare(name.text), None):
            difference.positions[name.text] = exact[new]
            if not new.startswith("_"):  # which only says that it is unused
                difference.renamed[name.text] = new
        elif name.text in receivers and name is documented[0]:
            difference.positions[name.text] = -1
        else:
            extra.append(name)
    return extra


def _settle(
    function: Function,
    extra: list[Name],
    parameters: Sequence[Parameter],
    structure: Structure,
    difference: Difference,
) -> None:
    """Decide what is renamed, gone, missing and out of order."""
    positions, index_of = difference.positions, {p.name: at for at, p in enumerate(parameters)}
    taken = {parameters[i].name for i in positions.values() if 0 <= i < len(parameters)}
    if extra:
        fresh = [(one, _last_of(taken, list(index_of)[:at])) for at, one in enumerate(parameters)]
        orphans = [_orphan(name, parameters, structure, difference) for name in extra]
        sure, guessed = pair_up(function, orphans, [f for f in fresh if f[0].name not in taken])
        difference.renamed |= sure | guessed
        difference.guessed = guessed
        positions.update((old, index_of[new]) for old, new in (sure | guessed).items())
        difference.gone = [name.text for name in extra if name.text not in positions]
    taken.update(difference.renamed.values())
    difference.missing = [name for name in index_of if name not in taken]
    for run in runs_of(structure, difference.kind):
        firsts = dict.fromkeys(entry.names[0].text for entry in run if entry.detail is None)
        order = [
            positions[name] for name in firsts if difference.renamed.get(name, name) in index_of
        ]
        difference.misordered |= any(a > b for a, b in pairwise(order))


def _orphan(
    name: Name, parameters: Sequence[Parameter], structure: Structure, difference: Difference
) -> Orphan:
    earlier = difference.documented[: difference.documented.index(name.text)]
    places = (difference.positions.get(each, -1) for each in reversed(earlier))
    after = next((parameters[at].name for at in places if 0 <= at < len(parameters)), "")
    own = [e for e in structure.entries if any(one.text == name.text for one in e.names)]
    return Orphan(
        name, own[0], " ".join(type_in(entry) for entry in own if not entry.detail), after
    )


def _last_of(wanted: set[str], names: list[str]) -> str:
    return next((name for name in reversed(names) if name in wanted), "")


def runs_of(structure: Structure, kind: EntryKind) -> list[list[Entry]]:
    """The entries of a kind, apart by section."""
    entries = [entry for entry in structure.entries if entry.kind is kind]
    sections = [block for block in structure.blocks if block.kind is kind and not block.names]
    runs = [[e for e in entries if block.start < e.start < block.end] for block in sections]
    return runs or [entries]


def _said_of(names: list[str], one: str, several: str) -> str:
    return f"{listed([f'`{name}`' for name in names])} {several if names[1:] else one}"
