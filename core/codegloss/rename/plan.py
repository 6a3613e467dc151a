"""The steps of a rename. Any of them may refuse."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from codegloss.rename.analysis.outline import Outline
from codegloss.rename.analysis.program import Program
from codegloss.rename.analysis.workspace import Workspace
from codegloss.rename.borrowing import borrowings
from codegloss.rename.computed import computed_uses
from codegloss.rename.conversions import conversions
from codegloss.rename.derived import derived_names, quoted_code
from codegloss.rename.duck_typing import interchangeable_types
from codegloss.rename.edits import replacements
from codegloss.rename.listings import listings
from codegloss.rename.name_tables import name_tables
from codegloss.rename.outside import why_fixed, why_needed, why_reserved
from codegloss.rename.recheck import clashes
from codegloss.rename.roles import Mention
from codegloss.rename.subject import Subject
from codegloss.rename.surroundings import refuse_if_used_around
from codegloss.rename.types import FileChange, Place, Rename, RenameRefused
from codegloss.rename.unread import strings_taken_as_names, unread_uses
from codegloss.rename.verdicts import verdict
from codegloss.syntax.declarations import Function
from codegloss.syntax.source import Source


def plan(
    function: Function, new: str, root: Path, unsaved: Mapping[Path, Source], root_is_chosen: bool
) -> Rename:
    old = function.name
    if old.startswith("#") and not new.startswith("#"):
        new = "#" + new
    _check_spelling(function, new)
    subject = _subject(function, root, unsaved)
    workspace = subject.workspace
    ours = _certain_mentions(subject, new)
    fixed = (
        subject.place(found[0], why)
        for outline, found in ours.items()
        if outline is not subject.target.outline and (why := workspace.why_fixed(outline.path))
    )
    _refuse_at(fixed, f"`{old}` is used in files that must not be edited")
    edits = {outline: replacements(workspace, found, new) for outline, found in ours.items()}
    _refuse_at(clashes(subject, edits, new), f"`{new}` conflicts with other code")
    if function.source.path and not root_is_chosen:
        refuse_if_used_around(subject)
    changes = (
        FileChange(each.source, tuple(r.edit for r in edits[each]), workspace.files.get(each.path))
        for each in sorted(edits, key=lambda each: each.path)
    )
    return Rename(root, old, new, tuple(changes), function, root_is_chosen)


def _check_spelling(function: Function, new: str) -> None:
    language, old = function.source.language, function.name
    identifier = language.rename.identifier
    if function.name_node.type == "default":
        raise RenameRefused("this default export has no name: each importer chooses its own")
    if function.incidental:
        raise RenameRefused(f"`{old}` is a value of a function type, which cannot be renamed")
    if not re.fullmatch(identifier, old):
        raise RenameRefused(f"`{old}` is called by special syntax, not by its name")
    if new in language.keywords:
        raise RenameRefused(f"`{new}` is a keyword")
    is_valid = re.fullmatch(identifier, new) and re.sub(r"[#$?!]", "_", new).isidentifier()
    if not is_valid or new.startswith("#") != old.startswith("#"):
        raise RenameRefused(f"{new!r} is not a valid name")
    if new == old:
        raise RenameRefused(f"the function is already named `{new}`")


def _subject(function: Function, root: Path, unsaved: Mapping[Path, Source]) -> Subject:
    source = function.source
    path = source.path.resolve() if source.path else root / "untitled"
    if not path.is_relative_to(root):
        raise RenameRefused(
            f"{source.path} is not in the project at {root}; `--root` chooses another"
        )
    if source.path:
        texts = {each.resolve(): text for each, text in unsaved.items()} | {path: source}
        workspace = Workspace.on_disk(root, source.language, texts)
    else:
        workspace = Workspace(root, source.language, {}, {path: source})
    if path not in workspace.texts:
        raise RenameRefused(f"{source.path} is ignored or installed, so its users cannot be found")
    (outline,) = workspace.outlines([path])
    for each in outline.all_definitions:
        if each.name == function.name and each.node == function.name_node:
            return Subject(Program(workspace), each)
    raise RenameRefused(f"`{function.name}` takes its name from its class, or is not a plain name")


def _certain_mentions(subject: Subject, new: str) -> dict[Outline, list[Mention]]:
    if why := why_reserved(subject, subject.name) or why_reserved(subject, new):
        raise RenameRefused(why)
    ours: dict[Outline, list[Mention]] = {}
    doubts = []
    for mention in subject.mentions:
        if isinstance(found := verdict(subject, mention), str):
            doubts.append(subject.place(mention, found))
        elif found:
            ours.setdefault(mention.outline, []).append(mention)
    is_used = any(each.is_use for found in ours.values() for each in found)
    if why := why_fixed(subject, new, is_used):
        raise RenameRefused(why)
    doubts += [*unread_uses(subject), *strings_taken_as_names(subject)]
    if subject.members and not doubts:
        doubts += [*computed_uses(subject, is_used), *conversions(subject)]
    if not doubts:
        doubts += [*interchangeable_types(subject), *listings(subject, new)]
        mentions = [each for found in ours.values() for each in found]
        doubts += [*name_tables(subject, mentions), *quoted_code(subject, mentions)]
        doubts += [*borrowings(subject), *derived_names(subject)]
    _refuse_at(doubts, f"cannot be certain of every use of `{subject.name}`")
    if not is_used and (why := why_needed(subject)):
        raise RenameRefused(why)
    return ours


def _refuse_at(places: Iterable[Place], reason: str) -> None:
    if found := list(places):
        raise RenameRefused(reason, found)
