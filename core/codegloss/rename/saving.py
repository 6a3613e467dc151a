"""Turn a planned rename into the bytes of files, and save them."""

from codegloss.errors import SourceError
from codegloss.rename.types import Rename
from codegloss.workspace.files import SourceFile
from codegloss.workspace.journal import Write, write_all


def writes_of(rename: Rename) -> list[Write]:
    writes = []
    for change in rename.changes:
        if not change.source.path:
            raise SourceError("the text has no file to write")
        file = change.file or SourceFile.read(change.source.path)
        if file.source.data != change.source.data:
            raise SourceError(f"{file.path}: changed since it was read, so nothing was renamed")
        writes.append(Write(file.path, file.saved, file.bytes_after(change.edits)))
    return writes


def write_rename(rename: Rename) -> None:
    """Save a rename's edits, in all of its files or none."""
    title = f"the rename of {rename.old_name} to {rename.new_name} in {rename.root}"
    write_all(title, writes_of(rename))
