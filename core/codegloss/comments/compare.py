"""How the parameter entries of a comment differ from the signature.

An entry is called gone only when nothing in the function could be what it describes, because an
update deletes it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from codegloss.comments.indirect_entries import NAMED, OPTIONS, place_indirect_entries
from codegloss.syntax.declarations import Function
from codegloss.syntax.doc_comments.structure import Entry, EntryKind, Name, Structure
from codegloss.syntax.facts.signature import parameters_of, type_parameters_of
from codegloss.syntax.facts.types import Parameter, ParameterKind

_FREE_ENTRY = re.compile(
    r"(?m)^[ \t]*(?:@\w+ |[-*] )?[`*+:]{0,3}([\w$]+)[`*+]{0,3}(?: \(.*\))?"
    r"(?: +[-\u2013\u2014]| *:|  )"
)


@dataclass
class Difference:
    """For one kind of entry. `positions` places each documented name in the signature."""

    kind: EntryKind
    positions: dict[str, int] = field(default_factory=dict)
    gone: list[str] = field(default_factory=list)
    renamed: dict[str, str] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)  # what an update adds
    overdue: list[str] = field(default_factory=list)  # those of `missing` that make it stale
    misordered: bool = False

    def complaints(self) -> Iterator[str]:
        for old, new in self.renamed.items():
            yield f"`{old}` is now `{new}`"
        if self.gone:
            yield _listed(self.gone, f"is not a {self.kind}", f"are not {self.kind}s")
        if self.overdue:
            yield _listed(self.overdue, "is not described", "are not described")
        if self.misordered:
            yield f"the {self.kind}s are in another order"


def differences(function: Function, text: str, structure: Structure) -> list[Difference]:
    """Of type parameters and of parameters; none for a comment that cannot be safely edited."""
    rules = function.source.language.docs
    if not structure.readable or (rules.opaque.search(text)):
        return []
    found = [_of_parameters(function, text, structure)]
    if function.definition.child_by_field_name("type_parameters"):
        found.insert(0, _of_type_parameters(function, structure))
    if rules.delegates.search(text):
        for difference in found:
            difference.missing, difference.overdue = [], []
    return found


def _of_type_parameters(function: Function, structure: Structure) -> Difference:
    declared = [Parameter(name) for name in type_parameters_of(function)]
    difference = Difference(EntryKind.TYPE_PARAM)
    extra = _match_by_name(_documented(structure, EntryKind.TYPE_PARAM), declared, difference)
    _settle(extra, declared, structure, difference)
    return difference


def _of_parameters(function: Function, text: str, structure: Structure) -> Difference:
    parameters = parameters_of(function)
    difference = Difference(EntryKind.PARAM)
    documented = _documented(structure, EntryKind.PARAM)
    extra = _match_by_name(documented, parameters, difference, function.source.language.own_words)
    if extra:
        place_indirect_entries(function, documented, parameters, structure, difference.positions)
        extra = [name for name in extra if name.text not in difference.positions]
    _settle(extra, parameters, structure, difference)
    if not difference.missing:
        return difference

    # An entry in a form of the author's own is still an entry.
    covered = {*_FREE_ENTRY.findall(text), *(entry.detail for entry in structure.entries)}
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
    loose = {_bare(name): name for name in exact if name not in written}
    extra = []
    for name in documented:
        if name.text in exact:
            difference.positions[name.text] = exact[name.text]
        elif new := loose.pop(_bare(name.text), None):
            difference.positions[name.text] = exact[new]
            if not new.startswith("_"):  # which only says that it is unused
                difference.renamed[name.text] = new
        elif name.text in receivers and name is documented[0]:
            difference.positions[name.text] = -1
        else:
            extra.append(name)
    return extra


def _settle(
    extra: list[Name], parameters: Sequence[Parameter], structure: Structure, difference: Difference
) -> None:
    """Decide what is renamed, gone, missing and out of order."""
    positions = difference.positions
    taken = {parameters[i].name for i in positions.values() if 0 <= i < len(parameters)}
    new = {one.name: index for index, one in enumerate(parameters) if one.name not in taken}
    order = [n.text for n in _documented(structure, difference.kind) if positions.get(n.text) != -1]
    for old in extra:
        alike = [name for name in new if _is_same_kind(old, parameters[new[name]])]
        in_place = [name for name in alike if new[name] == order.index(old.text)]
        if len(extra) > 1 or len(alike) > 1:
            in_place = [name for name in in_place if _resembles(old.text, name)]
        moved = [name for name in alike if {name, old.text} == {"opts", "options"}]
        if found := in_place or moved:
            difference.renamed[old.text], positions[old.text] = found[0], new.pop(found[0])
        else:
            difference.gone.append(old.text)
    difference.missing = list(new)
    names = {parameter.name for parameter in parameters}
    for run in runs_of(structure, difference.kind):
        firsts = dict.fromkeys(entry.names[0].text for entry in run if entry.detail is None)
        listed = [positions[name] for name in firsts if difference.renamed.get(name, name) in names]
        difference.misordered |= any(a > b for a, b in pairwise(listed))


def runs_of(structure: Structure, kind: EntryKind) -> list[list[Entry]]:
    """The entries of a kind, apart by section."""
    entries = [entry for entry in structure.entries if entry.kind is kind]
    sections = [block for block in structure.blocks if block.kind is kind and not block.names]
    runs = [[e for e in entries if block.start < e.start < block.end] for block in sections]
    return runs or [entries]


def _is_same_kind(old: Name, new: Parameter) -> bool:
    if old.text in ("callback", "cb") and OPTIONS.fullmatch(new.name):
        return False
    return old.kind is new.kind or (old.kind in NAMED and new.kind in NAMED)


def _resembles(old: str, new: str) -> bool:
    """Whether one name abbreviates the other, or is its last word."""
    short, long = sorted((_bare(old), _bare(new)), key=len)
    letters = iter(long)
    is_abbreviation = short[:1] == long[:1] and all(letter in letters for letter in short)
    return is_abbreviation or (len(short) > 2 and long.endswith(short))


def _bare(name: str) -> str:
    return name.replace("_", "").lower()


def _listed(names: list[str], one: str, several: str) -> str:
    *others, last = (f"`{name}`" for name in names)
    return f"{', '.join(others)} and {last} {several}" if others else f"{last} {one}"
