"""Certain users of the function in a wider folder, of which the project is evidently a part.

Nothing there is edited. What is unreadable, too large or merely of the same name is passed over.
"""

import os
import shlex
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from codegloss.rename.analysis import disk
from codegloss.rename.analysis.patterns import word_pattern
from codegloss.rename.analysis.program import Program
from codegloss.rename.analysis.values import union
from codegloss.rename.analysis.workspace import Workspace, stem
from codegloss.rename.mentions import find_mentions
from codegloss.rename.roles import Mention, Role
from codegloss.rename.subject import Subject
from codegloss.rename.types import Place, RenameRefused
from codegloss.workspace.git import is_repository

MAX_ENTRIES, MAX_BYTES, MAX_PARSED = 20_000, 100_000_000, 32
_MANIFESTS = (
    "go.mod",
    "go.work",
    "package.json",
    "pyproject.toml",
    "setup.py",
    "Gemfile",
    "pom.xml",
)


def refuse_if_used_around(subject: Subject) -> None:
    is_local = not subject.members and subject.target.scope.kind != "module"
    if is_local or not (wider := _widest(subject)):
        return
    places: list[Place] = []
    with suppress(RenameRefused):  # a file there cannot be read
        places += _users(subject, wider)
    if places:
        raise RenameRefused(
            f"`{subject.name}` is also used outside the project at {subject.workspace.root};"
            f" `--root {shlex.quote(str(wider.root))}` takes in those places",
            places,
        )


def _widest(subject: Subject) -> Workspace | None:
    workspace, found = subject.workspace, None
    for folder in _enclosing(subject):
        try:
            listing = disk.Listing(folder, subject.rules, MAX_ENTRIES)
            if sum(map(os.path.getsize, listing.sources)) > MAX_BYTES:
                break
        except (RenameRefused, OSError):
            break
        found = listing
    return workspace.widened(found) if found else None


def _enclosing(subject: Subject) -> Iterator[Path]:
    """The folders above the project, up to its repository, that show a sign of including it."""
    root = subject.workspace.root
    if is_repository(root):
        return
    packages = [*takewhile(lambda f: os.path.isfile(f / "__init__.py"), (root, *root.parents))]
    for folder in root.parents:
        if is_repository(folder):
            yield folder
            return
        if (
            any(os.path.isfile(folder / name) for name in _MANIFESTS)
            or (packages and folder == packages[-1].parent)
            or (folder == root.parent and _names_project(subject, folder))
        ):
            yield folder


def _names_project(subject: Subject, folder: Path) -> bool:
    """Whether a source file directly in a folder spells both the project and the function."""
    words = [word_pattern(word) for word in (subject.workspace.root.name, subject.name)]
    suffixes = disk.suffixes_of(subject.rules)
    with suppress(OSError, RenameRefused):
        files = (path for path in folder.iterdir() if path.name.endswith(suffixes))
        texts = (disk.read(folder, path) for path in files if path.is_file())
        return any(all(word.search(text) for word in words) for text in texts)
    return False


def _users(subject: Subject, wider: Workspace) -> Iterator[Place]:
    root = subject.workspace.root
    paths = [path for path in wider.mentioning(subject.name) if not path.is_relative_to(root)]
    program = Program(wider)
    for mention in find_mentions(program, subject.key, _likeliest(subject, wider, paths)):
        if _is_use(subject, mention) or _overrides(subject, program, mention):
            place = wider.place(mention.outline.path, mention.start, "this depends on its name")
            yield replace(place, path=Path(os.path.relpath(mention.outline.path, root)))


def _likeliest(subject: Subject, wider: Workspace, paths: list[Path]) -> list[Path]:
    """A common name is in too many files to parse, and a user mostly says where it comes from."""
    if len(paths) <= MAX_PARSED:
        return paths
    home = subject.target.outline.path.relative_to(subject.workspace.root.parent)
    clues = {stem(home), *home.parent.parts, *(owner.name for owner in subject.owners)} - {""}
    counts = Counter(
        p for c in sorted(clues) for p in paths if word_pattern(c).search(wider.data[p])
    )
    return [path for path, _ in counts.most_common(MAX_PARSED)]


def _is_use(subject: Subject, mention: Mention) -> bool:
    meant = mention.definitions if mention.is_use else ()
    return bool(meant) and subject.family.issuperset(meant)


def _overrides(subject: Subject, program: Program, mention: Mention) -> bool:
    if mention.role is not Role.DEFINITION or subject.rules.embeds or subject.is_unshared:
        return False
    members = program.members
    owners = members.owners(mention.definitions[0])
    above = union(map(program.classes.ancestry, owners)) - owners
    return not members.is_private(subject.name) and any(
        members.owners(each) & above for each in subject.members
    )
