"""Turn TARGET arguments into files."""

import argparse
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, groupby
from pathlib import Path
from stat import S_ISDIR
from typing import Any

from codegloss.errors import CodeglossError, SettingsError, SourceError, blaming
from codegloss.syntax.declarations import Function, required_function
from codegloss.workspace.files import SourceFile
from codegloss.workspace.project import Project, is_root
from codegloss_cli.arguments import add_model_arguments

# Compilers add a column to the line, and often a last colon.
_PLACE = re.compile(r"(.+?):([0-9]{1,9})(?::[0-9]+)?:?", re.DOTALL)
_SHELL_EXPANDS = os.name != "nt"  # cmd and PowerShell pass `*.py` on as it is

Report = Callable[[CodeglossError], None]


@dataclass
class Target:
    """One file, however often the arguments name it."""

    path: Path
    project: Project
    lines: list[int] = field(default_factory=list)  # from PATH:LINE
    whole: bool = False  # the file was named, or lies in a named folder
    named: bool = False

    def pointed_at(self, file: SourceFile) -> list[Function]:
        """The functions at `lines`."""
        return list(dict.fromkeys(required_function(file.source, line) for line in self.lines))


def add_target_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("targets", nargs="+", metavar="TARGET", help="a file, folder or PATH:LINE")
    parser.add_argument("--root", type=Path, metavar="DIR", help="the project's folder")
    add_model_arguments(parser)


def split_line(argument: str) -> tuple[Path, int | None]:
    """`PATH:LINE` as its parts; anything else, or a file with just that name, is a path."""
    found = _PLACE.fullmatch(argument)
    if found and not os.path.exists(argument):
        return Path(found[1]), int(found[2])
    return Path(argument), None


def find_targets(
    args: argparse.Namespace, overrides: Mapping[str, Any], report: Report
) -> list[Target]:
    """The files that the arguments stand for. A bad argument is reported and left out."""
    settings = {"model": args.model, "device": args.device, **overrides}
    project_of = cache(lambda folder: Project.of(folder, args.root, settings))
    starts_project = cache(lambda folder: not args.root and is_root(folder))
    targets: dict[str, Target] = {}

    def target_for(path: Path, project: Project) -> Target:
        return targets.setdefault(os.path.realpath(path), Target(path, project))

    def add_folder(folder: Path, outer: Project) -> None:
        """A file belongs to the nearest project, and each one on the way there may exclude it."""
        for parent, files in groupby(outer.files(folder, report=report), lambda file: file.parent):
            below = (parent, *parent.parents)[: len(parent.parts) - len(folder.parts)]
            try:
                inner = [project_of(up) for up in below if starts_project(up)]
            except SettingsError as error:
                report(error)
                continue
            for file in files:
                if not any(project.excludes(file) for project in inner):
                    target_for(file, inner[0] if inner else outer).whole = True

    require_folder(args.root)
    for argument in chain.from_iterable(map(_expanded, args.targets)):
        path, line = split_line(argument)
        try:
            with blaming(path):
                is_folder, real = S_ISDIR(path.stat().st_mode), Path(os.path.realpath(path))
        except SourceError as error:
            report(error)
            continue
        if is_folder and line is None:
            add_folder(path, project_of(real))
        else:
            target = target_for(path, project_of(real.parent))
            target.named, target.whole = True, target.whole or line is None
            target.lines += [] if line is None else [line]
    return list(targets.values())


def require_folder(path: Path | None) -> None:
    with blaming(path):
        if path and not path.is_dir():
            raise SourceError(f"{path}: not a folder")


def _expanded(argument: str) -> list[str]:
    if _SHELL_EXPANDS or not {"*", "?"} & set(argument):
        return [argument]
    from glob import glob

    return sorted(glob(argument.replace("[", "[[]"), recursive=True)) or [argument]  # noqa: PTH207
