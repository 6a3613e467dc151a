"""Read the cases in `cases/`, and run a rename on files in a folder.

A case opens with `=== title`, then optionally `-> new_name` and `! words of the refusal`. Each
file opens with `--- path`. `$0` stands before the function's name. `«old»` must be renamed, and
`«old|text»` must become that text; everything else must stay.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from codegloss.rename import plan_rename
from codegloss.syntax.declarations import find_functions
from codegloss.workspace.files import SourceFile
from codegloss.workspace.project import Project
from codegloss.workspace.settings import Settings

MARK = re.compile(r"«([^|»]*)(?:\|([^»]*))?»")


@dataclass
class Case:
    title: str
    new_name: str
    refusal: str | None
    files: dict[str, str]

    def before(self):
        return {path: MARK.sub(r"\1", text) for path, text in self.files.items()}

    def after(self):
        def renamed(mark):
            return "$0" * ("$0" in mark[1]) + (mark[2] or self.new_name)

        return {path: MARK.sub(renamed, text) for path, text in self.files.items()}


def read_cases():
    for file in sorted((Path(__file__).parent / "cases").glob("*.txt")):
        for text in re.split(r"(?m)^=== ", file.read_text("utf-8"))[1:]:
            head, *parts = re.split(r"(?m)^--- (\S+)\n", text)
            title, new_name, refusal = re.fullmatch(
                r"(.*)\n(?:-> (.*)\n)?(?:! (.*)\n)?", head
            ).groups()
            default = "Fresh" if file.stem == "go" and re.search(r"\$0[A-Z]", text) else "fresh"
            files = dict(zip(parts[::2], parts[1::2], strict=True))
            yield Case(f"{file.stem}: {title}", new_name or default, refusal, files)


def as_bytes(files):
    return {path: text.replace("$0", "").encode() for path, text in files.items()}


def write_files(root, files):
    """Write the files, and give the function at `$0`."""
    for path, data in as_bytes(files).items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(data)
    path, text = next((path, text) for path, text in files.items() if "$0" in text)
    offset = len(text[: text.index("$0")].lstrip("\ufeff").encode())
    functions = find_functions(SourceFile.read(root / path).source)
    return next(each for each in functions if each.name_node.start_byte == offset)


def renamed_files(root, function, new_name, settings=None):
    """What each file under `root` would hold after the rename."""
    files = {p: p.read_bytes() for p in root.rglob("*") if p.is_file()}
    for change in plan_rename(function, new_name, Project(root, settings or Settings())).changes:
        file = change.file or SourceFile.read(change.source.path)
        files[file.path] = file.bytes_after(change.edits)
    return {path.relative_to(root).as_posix(): data for path, data in files.items()}
