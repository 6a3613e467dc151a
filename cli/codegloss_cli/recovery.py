"""Tell of a rename that was cut short, and finish, undo or forget it when asked to."""

import shlex
from pathlib import Path

from codegloss.errors import SourceError
from codegloss.workspace.journal import unfinished
from codegloss_cli.output import complain, counted

_DONE = {"finish": "finished", "undo": "undid", "forget": "forgot"}


def report_unfinished() -> None:
    journals, problems = unfinished()
    for problem in problems:
        complain(problem)
    for journal in journals:
        state = f"{len(journal.done())} of its {counted(len(journal.writes), 'file')} done"
        complain(
            f"{journal.title} was cut short, with {state}. To decide, run `codegloss rename --root "
            f"{shlex.quote(str(journal.root))}` with --finish, --undo or --forget"
        )


def recover(action: str, folder: Path) -> None:
    """Act on the oldest journal of the project that a folder is, is part of or holds."""
    from codegloss.rename.saving import finish_rename

    folder = folder.resolve()
    journals = [
        journal
        for journal in unfinished()[0]
        if journal.root.is_relative_to(folder) or folder.is_relative_to(journal.root)
    ]
    if not journals:
        raise SourceError(f"no rename was cut short in {folder}")
    # A recovery that was itself cut short left a journal too, which the first one covers.
    first, *later = sorted(journals, key=lambda journal: journal.file.stat().st_mtime_ns)
    if action == "finish":
        finish_rename(first)
    elif action == "undo":
        for path in first.undo():
            complain(f"{path}: changed since, so left as it is")
    else:
        first.discard()
    for journal in later:
        if journal.title.endswith(first.title):
            journal.discard()
    complain(f"{_DONE[action]} {first.title}")
