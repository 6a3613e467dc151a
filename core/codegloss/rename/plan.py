"""Plan a rename, then analyse the renamed project to see that every name means what it did."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from codegloss.functions import Function
from codegloss.project import Project
from codegloss.rename.computed import computed_uses
from codegloss.rename.edits import Replacement, replacements
from codegloss.rename.family import Families
from codegloss.rename.mentions import Mention, Mentions, Role
from codegloss.rename.outline import Definition, Outline
from codegloss.rename.outside import conversions, unread_uses, why_fixed, why_reserved
from codegloss.rename.program import Program
from codegloss.rename.types import FileChange, Place, Rename, RenameRefused
from codegloss.rename.values import Unsure, only
from codegloss.rename.verdicts import Subject
from codegloss.rename.workspace import Workspace
from codegloss.source import Source, apply_edits, encode

Plan = Mapping[Outline, list[Replacement]]


def plan(function: Function, new: str, project: Project, unsaved: Mapping[Path, Source]) -> Rename:
    old, source = function.name, function.source
    if old.startswith("#") and not new.startswith("#"):
        new = "#" + new
    _check_spelling(function, new)
    workspace, path = _workspace(source, project.root, unsaved)
    (outline,) = workspace.outlines([path])
    target = _definition_at(outline, function.name_node.start_byte, old)
    if not target:
        raise RenameRefused(f"`{old}` takes its name from its class, or is not a plain name")
    subject = Subject(Program(workspace), target)
    if why := why_reserved(subject, old) or why_reserved(subject, new) or why_fixed(subject, new):
        raise RenameRefused(why)
    doubts = [*subject.doubts(), *computed_uses(subject), *conversions(subject)]
    if doubts := [*doubts, *unread_uses(subject)]:
        raise RenameRefused(f"cannot be certain of every use of `{old}`", doubts)
    ours: dict[Outline, list[Mention]] = {}
    for mention, verdict in subject.verdicts.items():
        if verdict is True:
            ours.setdefault(mention.outline, []).append(mention)
    edits = {outline: replacements(found, old, new) for outline, found in ours.items()}
    if fixed := [
        workspace.place(each.path, found[0].start, why)
        for each, found in ours.items()
        if each is not outline and (why := workspace.why_fixed(each.path))
    ]:
        raise RenameRefused(f"`{old}` is used in files that must not be edited", fixed)
    if clashes := [*_out_of_reach(subject, ours, new), *_clashes(subject, edits, new)]:
        raise RenameRefused(f"`{new}` conflicts with other code", clashes)
    changes = (
        FileChange(each.source, tuple(r.edit for r in edits[each]), workspace.files.get(each.path))
        for each in sorted(edits, key=lambda each: each.path)
    )
    return Rename(project.root, old, new, tuple(changes))


def _check_spelling(function: Function, new: str) -> None:
    language, old = function.source.language, function.name
    identifier = language.table("rename")["identifier"]
    if not re.fullmatch(identifier, old):
        raise RenameRefused(f"`{old}` is called by special syntax, not by its name")
    if new in language.keywords:
        raise RenameRefused(f"`{new}` is a keyword")
    letters = re.sub(r"[#$?!]", "_", new)
    if not re.fullmatch(identifier, new) or not letters.isidentifier() or new[0] == "#" != old[0]:
        raise RenameRefused(f"{new!r} is not a valid name")
    if new == old:
        raise RenameRefused(f"the function is already named `{new}`")


def _workspace(
    source: Source, root: Path, unsaved: Mapping[Path, Source]
) -> tuple[Workspace, Path]:
    if not source.path:
        path = root / f"untitled{source.language.extensions[0]}"
        return Workspace(root, source.language, {path: source}, alone=True), path
    path = source.path.resolve()
    if not path.is_relative_to(root):
        raise RenameRefused(f"{source.path} is not in the project at {root}")
    texts = {each.resolve(): text for each, text in unsaved.items()} | {path: source}
    workspace = Workspace(root, source.language, texts)
    if path not in workspace.texts:
        raise RenameRefused(f"{source.path} is ignored or installed, so its users cannot be found")
    return workspace, path


def _definition_at(outline: Outline, start: int, name: str) -> Definition | None:
    found = (each for named in outline.definitions.values() for each in named)
    return next((each for each in found if each.name == name and each.start == start), None)


def _out_of_reach(
    subject: Subject, ours: Mapping[Outline, list[Mention]], new: str
) -> Iterator[Place]:
    """Uses from which the spelling of the new name would hide the function."""
    identity, home = subject.program.modules.identity, subject.target.outline
    for outline, mentions in ours.items():
        for mention in mentions:
            in_class = any(scope.kind == "class" for scope in outline.scopes_around(mention.node))
            mangled = subject.classes.is_private(new) and in_class and not subject.is_method
            if mangled or not (subject.is_public(new) or identity(outline) == identity(home)):
                why = f"a function named `{new}` cannot be reached from here"
                yield subject.workspace.place(outline.path, mention.start, why)


def _clashes(subject: Subject, edits: Plan, new: str) -> Iterator[Place]:
    """Where the renamed project captures, shadows or joins something that it did not before."""
    texts: dict[Path, Source] = {}
    moved: dict[tuple[Path, int], tuple[Mention, ...]] = {}
    for outline, found in edits.items():
        source, shift = outline.source, 0
        data = apply_edits(source.data, (each.edit for each in found))
        texts[outline.path] = Source.parse(data, source.language, source.path)
        for each in found:
            moved[outline.path, each.edit.start + shift + each.name_at] = each.mentions
            shift += len(encode(each.edit.text)) - (each.edit.end - each.edit.start)
    workspace = subject.workspace.with_texts(texts)
    program, key = Program(workspace), subject.key.replace(subject.name, new, 1)
    after: dict[tuple[Path, int], list[Mention]] = {}
    for mention in (mentions := Mentions(program).of(key)):
        after.setdefault((mention.outline.path, mention.start), []).append(mention)

    def was(definition: Definition) -> list[Definition]:
        before = moved.get((definition.outline.path, definition.start), ())
        found = (d for m in before if m.role is Role.DEFINITION for d in m.definitions)
        return [each for each in found if each.is_lexical == definition.is_lexical]

    defined = [m.definitions[0] for m in mentions if m.role is Role.DEFINITION]
    target = next((each for each in defined if subject.target in was(each)), None)
    family = (
        Families(program).of(target, mentions, lambda d: bool(was(d))) if target else frozenset()
    )
    for place, found_here in after.items():
        for mention in found_here:
            if mention.role is Role.DEFINITION and mention.definitions[0] in family:
                if not was(mention.definitions[0]):
                    yield workspace.place(*place, f"`{new}` is already defined here")
            elif place not in moved and mention.role in (Role.NAME, Role.MEMBER):
                if not family.isdisjoint(mention.meaning):
                    yield workspace.place(*place, f"this `{new}` would come to mean the function")
    for place, before in moved.items():
        uses = [m for m in before if m.role is not Role.COMMENT]
        now = [m for m in after.get(place, ()) if _still_means(m, family, uses)]
        if len(now) < len(uses):
            yield workspace.place(*place, f"`{new}` would mean something else here")
    for path, why in workspace.unreadable.items():
        if path.parent == subject.target.outline.path.parent and path in workspace.mentioning(new):
            yield workspace.place(path, 0, why)


def _still_means(mention: Mention, family: frozenset[Definition], before: list[Mention]) -> bool:
    if any(only(Unsure, each.meaning) for each in before):  # only the old name made it certain
        return bool(only(Unsure, mention.meaning)) or not family.isdisjoint(mention.meaning)
    return bool(mention.meaning) and family.issuperset(mention.meaning)
