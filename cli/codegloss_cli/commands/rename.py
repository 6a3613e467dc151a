"""`codegloss rename`: print a rename as a diff, or write it."""

import argparse
import gc
import sys
from pathlib import Path

from codegloss.errors import SourceError
from codegloss.files import SourceFile
from codegloss.functions import function_on_line
from codegloss.journal import Write, write_all
from codegloss.project import Project
from codegloss.rename import RenameRefused, plan_rename
from codegloss_cli.output import DONE, FOUND_WORK, complain, unified_diff
from codegloss_cli.targets import split_line

PLACES_SHOWN = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("target", metavar="PATH:LINE", help="the innermost function at that line")
    parser.add_argument("new_name", metavar="NEW_NAME")
    parser.add_argument("--write", action="store_true", help="change the files, all or none")
    parser.add_argument("--root", type=Path, metavar="DIR", help="the project's folder")


def run(args: argparse.Namespace) -> int:
    path, line = split_line(args.target)
    if line is None:
        raise SourceError(f"{args.target}: give the function as PATH:LINE")
    if args.root and not args.root.is_dir():
        raise SourceError(f"{args.root}: not a folder")
    file = SourceFile.read(path)
    if not (function := function_on_line(file.source, line)):
        raise SourceError(f"{args.target}: no function at this line")
    gc.disable()  # the analysis keeps all that it makes, so collecting would only take time
    try:
        rename = plan_rename(function, args.new_name, Project.of(path.parent, args.root))
    except RenameRefused as refusal:
        _explain(refusal)
        return FOUND_WORK
    finally:
        gc.enable()
    writes = []
    for change in rename.changes:
        changed = change.file or file
        writes.append(Write(changed.path, changed.saved, changed.bytes_after(change.edits)))
    if args.write:
        write_all(f"the rename of {rename.old_name} to {rename.new_name} in {rename.root}", writes)
        places = _count(sum(len(change.edits) for change in rename.changes), "place")
        complain(f"renamed to {rename.new_name}: {places} in {_count(len(writes), 'file')}")
    else:
        sys.stdout.buffer.writelines(unified_diff(*write) for write in writes)
    return DONE


def _explain(refusal: RenameRefused) -> None:
    complain(f"not renamed: {refusal.reason}")
    for place in refusal.places[:PLACES_SHOWN]:
        print(f"  {place}", file=sys.stderr)
    if len(refusal.places) > PLACES_SHOWN:
        print(f"  and {len(refusal.places) - PLACES_SHOWN} more", file=sys.stderr)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
