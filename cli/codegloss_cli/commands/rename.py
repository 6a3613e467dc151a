"""`codegloss rename`: print a rename as a diff, or write it."""

import argparse
import gc
import sys
from pathlib import Path

from codegloss.errors import SourceError
from codegloss.rename import RenameRefused, plan_rename
from codegloss.rename.saving import write_rename, writes_of
from codegloss.syntax.declarations import required_function
from codegloss.workspace.files import SourceFile
from codegloss.workspace.project import Project
from codegloss_cli.output import DONE, REFUSED, complain, counted, diff_folder, unified_diff
from codegloss_cli.recovery import recover
from codegloss_cli.targets import require_folder, split_line

PLACES_SHOWN = 20
_RECOVERIES = {
    "finish": "analyse the project again, and rename the rest",
    "undo": "put back the files that it had changed",
    "forget": "leave the files as they are, and stop reporting it",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "target", nargs="?", metavar="PATH:LINE", help="the innermost function at that line"
    )
    parser.add_argument("new_name", nargs="?", metavar="NEW_NAME")
    parser.add_argument("--write", action="store_true", help="change the files, all or none")
    parser.add_argument("--root", type=Path, metavar="DIR", help="the project's folder")
    choices = parser.add_argument_group(
        "after a rename that was cut short"
    ).add_mutually_exclusive_group()
    for action, text in _RECOVERIES.items():
        choices.add_argument(
            f"--{action}", dest="recovery", action="store_const", const=action, help=text
        )


def run(args: argparse.Namespace) -> int:
    if args.target if args.recovery else args.new_name is None:
        raise SourceError("give either PATH:LINE and NEW_NAME, or --finish, --undo or --forget")
    try:
        if args.recovery:
            recover(args.recovery, args.root or Path())
        else:
            _rename(args)
    except RenameRefused as refusal:
        _explain(refusal)
        return REFUSED
    return DONE


def _rename(args: argparse.Namespace) -> None:
    path, line = split_line(args.target)
    if line is None:
        raise SourceError(f"{args.target}: give the function as PATH:LINE")
    require_folder(args.root)
    function = required_function(SourceFile.read(path).source, line)
    project = Project.of(path.parent, args.root)
    gc.disable()  # the analysis keeps all that it makes, so collecting would only take time
    try:
        rename = plan_rename(function, args.new_name, project, root_is_chosen=bool(args.root))
    finally:
        gc.enable()
    if args.write:
        write_rename(rename)
        places = counted(sum(len(change.edits) for change in rename.changes), "place")
        complain(
            f"renamed to {rename.new_name}: {places} in {counted(len(rename.changes), 'file')}"
        )
    else:
        writes = writes_of(rename)
        folder = diff_folder(write.path for write in writes)
        sys.stdout.buffer.writelines(unified_diff(folder, *write) for write in writes)


def _explain(refusal: RenameRefused) -> None:
    complain(f"not renamed: {refusal.reason}")
    for place in refusal.places[:PLACES_SHOWN]:
        print(f"  {place}", file=sys.stderr)
    if len(refusal.places) > PLACES_SHOWN:
        print(f"  and {len(refusal.places) - PLACES_SHOWN} more", file=sys.stderr)
