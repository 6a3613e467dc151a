"""Turn a planned rename into the bytes of files, and save them."""

from collections.abc import Mapping
from pathlib import Path

from codegloss.errors import SourceError
from codegloss.rename import plan_rename
from codegloss.rename.types import Rename, RenameRefused
from codegloss.syntax.declarations import find_functions
from codegloss.workspace.files import SourceFile
from codegloss.workspace.journal import Journal, Write, write_all
from codegloss.workspace.project import Project


def writes_of(rename: Rename, files: Mapping[Path, SourceFile] | None = None) -> list[Write]:
    """`files` stand in for those on disk."""
    writes = []
    for change in rename.changes:
        if not change.source.path:
            raise SourceError("the text has no file to write")
        file = (
            change.file
            or (files or {}).get(change.source.path.resolve())
            or SourceFile.read(change.source.path)
        )
        if file.source.data != change.source.data:
            raise SourceError(f"{file.path}: changed since it was read, so nothing was renamed")
        writes.append(Write(file.path, file.saved, file.bytes_after(change.edits)))
    return writes


def write_rename(rename: Rename) -> None:
    """Save a rename's edits, in all of its files or none."""
    _write(rename, writes_of(rename))


def finish_rename(journal: Journal) -> None:
    """Plan a rename that was cut short afresh, on the project as it is now, and save the rest."""
    request = journal.request
    if not request:
        raise SourceError(f"{journal.title} cannot be planned again; undo it, then rename anew")
    # The analysis sees the files that are already renamed as they were before.
    done = journal.done()
    before = {write.path.resolve(): SourceFile.of(write.path, write.old) for write in done}
    on_disk = {write.path.resolve(): write.new for write in done}
    path, old_name = Path(request["path"]), request["old_name"]
    source = (before.get(path) or SourceFile.read(path)).source
    named = [f for f in find_functions(source) if (f.name, f.owner) == (old_name, request["owner"])]
    named = [function for function in named if function.line == request["line"]] or named
    if len(named) != 1:
        raise RenameRefused(f"{path} has changed, and it is not clear where `{old_name}` is now")
    texts = {path: file.source for path, file in before.items()}
    project, is_chosen = Project.of(path.parent, journal.root), request["root_is_chosen"]
    rename = plan_rename(named[0], request["new_name"], project, texts, root_is_chosen=is_chosen)

    wanted = {path: Write(path, on_disk[path], file.saved) for path, file in before.items()}
    for write in writes_of(rename, before):
        path = write.path.resolve()
        wanted[path] = Write(path, on_disk.get(path, write.old), write.new)
    _write(rename, [write for write in wanted.values() if write.old != write.new])
    journal.discard()


def _write(rename: Rename, writes: list[Write]) -> None:
    function = rename.function
    request = {
        "root": str(rename.root),
        "root_is_chosen": rename.root_is_chosen,
        "path": str((function.source.path or Path()).resolve()),
        "line": function.line,
        "owner": function.owner,
        "old_name": rename.old_name,
        "new_name": rename.new_name,
    }
    write_all(
        f"the rename of {rename.old_name} to {rename.new_name} in {rename.root}", writes, request
    )
