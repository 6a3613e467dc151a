"""`codegloss doc`: print, write or check doc comments."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from codegloss.comments.check import (
    Finding,
    Status,
    check_comment,
    check_file,
    skips_file,
    wanted_functions,
)
from codegloss.comments.habits import styles_of
from codegloss.comments.write import Allowances, describe, write_comments
from codegloss.errors import SourceError
from codegloss.languages import language_of
from codegloss.prose.english import listed
from codegloss.syntax.declarations import find_functions
from codegloss.workspace.files import SourceFile, replace_file
from codegloss.workspace.settings import ENTRIES, MOODS, STYLES
from codegloss_cli.output import (
    DONE,
    FAILED,
    FOUND_WORK,
    complain,
    counted,
    diff_folder,
    unified_diff,
)
from codegloss_cli.runs import Run
from codegloss_cli.targets import Target, add_target_arguments

_KINDS = ("private", "nested", "tests", "overrides")
_HELD_BYTES = 8 << 20  # changes beyond this wait in a temporary file


@dataclass
class _Report:
    """What one file adds to the output."""

    output: bytes = b""
    counts: Counter[str] = field(default_factory=Counter)
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    change: tuple[Path, bytes, bytes] | None = None  # a file to write, with its old and new bytes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_target_arguments(parser)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--write", action="store_true", help="change the files, not print a diff")
    mode.add_argument("--check", action="store_true", help="list missing and stale comments")
    mode.add_argument("--json", action="store_true", help="print one object for each function")
    parser.add_argument("--style", choices=STYLES, action="append", help="the convention to write")
    parser.add_argument("--mood", choices=MOODS, help="'Return ...' or 'Returns ...'")
    parser.add_argument("--line-length", type=int, metavar="N", help="wrap at this column")
    parser.add_argument(
        "--complete", action="store_true", help="also add what summary-only comments lack"
    )
    parser.add_argument(
        "--entries", choices=ENTRIES, help="whether to write sections that only restate names"
    )
    parser.add_argument(
        "--all", action="store_true", help="also write the comments that may be wrong"
    )
    parser.add_argument(
        "--prune", action="store_true", help="also remove the entries of parameters that are gone"
    )
    parser.add_argument(
        "--include",
        choices=_KINDS,
        action="append",
        default=[],
        help="also document these functions, which files and folders skip",
    )
    parser.add_argument(
        "--force-exclude",
        action="store_true",
        help="skip named files too, if a run over their project would",
    )


def run(args: argparse.Namespace) -> int:
    settings = {"style": args.style, "mood": args.mood, "line-length": args.line_length}
    settings["entries"] = args.entries
    files: Run[_Report] = Run(args, settings | {f"document-{kind}": True for kind in args.include})
    _note_unused_styles(args.style or [], files.targets)
    if args.force_exclude:
        files.targets = _not_excluded(files.targets)
    files.targets = [t for t in files.targets if t.named or not skips_file(t.path, t.project)]
    if args.check:
        reports = files.results(partial(_check, args.complete), "Checking", chunk=16)
    elif args.json:
        reports = files.model_results(_describe, "Describing")
    else:
        folder = None if args.write else diff_folder(target.path for target in files.targets)
        allowed = Allowances(args.prune, args.all, args.complete)
        reports = files.model_results(partial(_document, allowed, folder), "Documenting")
        reports = _saved(reports, files.report) if args.write else reports
    counts: Counter[str] = Counter()
    for report in reports:
        counts += report.counts
        if report.output:
            sys.stdout.flush()
            sys.stdout.buffer.write(report.output)
        for warning in report.warnings:
            complain(warning)
        for error in report.errors:
            files.report(SourceError(error))
    sys.stdout.flush()
    if not args.json and (counts or not files.failed):
        print(_coverage(counts) if args.check else _totals(counts, args.write), file=sys.stderr)
    if files.failed:
        return FAILED
    return FOUND_WORK if args.check and counts.total() > counts[Status.FINE] else DONE


def _note_unused_styles(styles: list[str], targets: list[Target]) -> None:
    """Not an error, since a hook may pass one style and files of any language."""
    languages = {language_of(target.path) for target in targets} if styles else set()
    usable = sorted({s for one in languages if one for s in styles_of(one)})
    for style in styles:
        if usable and style not in usable:
            complain(f"--style {style} has no effect: these files take {', '.join(usable)}")


def _saved(reports: Iterable[_Report], fail: Callable[[SourceError], None]) -> Iterator[_Report]:
    """Write files only once all are read, since a comment follows those in other files."""
    from tempfile import SpooledTemporaryFile

    waiting: list[tuple[Path, int, int, _Report]] = []
    try:
        with SpooledTemporaryFile(_HELD_BYTES) as held:
            for report in reports:
                if report.change:
                    path, old, new = report.change
                    sizes = held.write(old), held.write(new)
                    waiting.append((path, *sizes, replace(report, change=None)))
                else:
                    yield report
            held.seek(0)
            for path, old_size, new_size, report in waiting:
                try:
                    replace_file(path, held.read(old_size), held.read(new_size))
                    yield report
                except SourceError as error:
                    fail(error)
    except OSError as error:
        raise SourceError(
            f"cannot hold the changes until all are made: {error.strerror}"
        ) from error


def _not_excluded(targets: list[Target]) -> list[Target]:
    return [
        target if target.lines else replace(target, named=False)
        for target in targets
        if target.lines or not target.project.skips(target.path)
    ]


def _findings(target: Target, file: SourceFile, complete: bool) -> list[Finding]:
    pointed = target.pointed_at(file)
    if target.whole:
        return list(check_file(file.source, target.project, complete, pointed))
    return [check_comment(function) for function in sorted(pointed, key=lambda f: f.line)]


def _check(complete: bool, target: Target, file: SourceFile) -> _Report:
    findings = _findings(target, file, complete)
    lines = [f"{target.path}:{f.function.line}: {f.message}\n" for f in findings if f.message]
    output = "".join(lines).encode(errors="surrogateescape")
    return _Report(output, Counter(f.status for f in findings if f.message or not f.left_alone))


def _document(
    allowed: Allowances, diff_in: Path | None, target: Target, file: SourceFile
) -> _Report:
    """The file's change, as a diff if there is a folder for one to start at."""
    findings, report, edits = _findings(target, file, allowed.every_entry), _Report(), []
    due = [finding for finding in findings if finding.is_due]
    functions = [finding.function for finding in due]
    unattended = set(functions).difference(target.pointed_at(file))
    results = write_comments(functions, target.project, unattended=unattended, allowed=allowed)
    report.warnings += (
        f"{target.path}:{finding.function.line}: left alone: {finding.left_alone}"
        for finding in findings
        if finding.left_alone
    )
    for finding, written in zip(due, results, strict=True):
        place = f"{target.path}:{finding.function.line}"
        if written.edit:
            edits.append(written.edit)
            report.counts["new" if finding.status is Status.MISSING else "updated"] += 1
            if finding.status is Status.STALE:  # a person's text was moved or removed
                report.warnings.append(f"{place}: {finding.message}")
        elif written.problem:
            # One odd function does not fail a whole project, but fails a request for it alone.
            told = report.warnings if target.whole else report.errors
            told.append(f"{place}: left alone: {written.problem}")
            report.counts["unsure"] += not written.prose.sure
        if written.kept:
            names = listed([f"`{name}`" for name in written.kept])
            report.warnings.append(
                f"{place}: kept what `{finding.function.name}` says of {names}; --prune removes it"
            )
    if edits:
        after = file.bytes_after(edits)
        report.counts["files"] = 1
        if diff_in:
            report.output = unified_diff(diff_in, target.path, file.saved, after)
        else:
            report.change = target.path, file.saved, after
    return report


def _describe(target: Target, file: SourceFile) -> _Report:
    functions = target.pointed_at(file)
    if target.whole:
        chosen = {*functions, *wanted_functions(file.source, target.project)}
        functions = [function for function in find_functions(file.source) if function in chosen]
    objects = [
        {
            "path": str(target.path),
            "line": written.function.line,
            "name": written.function.name,
            "summary": written.prose.summary,
            "sure": written.prose.sure,
            "params": written.prose.params,
            "returns": written.prose.returns,
            "comment": written.comment,
            "sentences": [
                {"part": one.part, "name": one.name, "text": one.text, "source": one.origin}
                for one in written.prose.sentences
            ],
        }
        for written in describe(functions, target.project)
    ]
    return _Report("".join(json.dumps(one) + "\n" for one in objects).encode())


def _coverage(counts: Counter[str]) -> str:
    if not (total := counts.total()):
        return "No function needs a comment."
    documented = total - counts[Status.MISSING]
    due = (status for status in Status if status is not Status.FINE and counts[status])
    # Rounded down, so that 100% means all.
    share = f"{1000 * documented // total / 10:g}%"
    parts = [f"{documented} of {total} functions documented ({share})"]
    return ", ".join([*parts, *(f"{counts[status]} {status}" for status in due)]) + "."


def _totals(counts: Counter[str], write: bool) -> str:
    files, unsure = counted(counts["files"], "file"), counted(counts["unsure"], "function")
    left = f" Left for a person: {unsure}; --all writes a guess." if counts["unsure"] else ""
    if not counts["files"]:
        return "Nothing to change." + (
            left or " --include and --complete widen what is documented."
        )
    done = f"{counts['new']} new and {counts['updated']} updated in {files}"
    return (
        f"Comments written: {done}." if write else f"Comments: {done}; --write applies them."
    ) + left
