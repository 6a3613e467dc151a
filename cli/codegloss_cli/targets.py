"""Turn TARGET arguments into files."""

import argparse
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from codegloss.errors import SourceError
from codegloss.files import SourceFile
from codegloss.functions import Function, required_function
from codegloss.project import Project
from codegloss.settings import DEVICES

_PATH_AND_LINE = re.compile(r"(.+):([0-9]{1,9})", re.DOTALL)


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


def add_model_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", metavar="DIR", help="use this model, not the bundled one")
    parser.add_argument("--device", choices=DEVICES, help="where the model runs (default: auto)")


def split_line(argument: str) -> tuple[Path, int | None]:
    """`PATH:LINE` as its parts; anything else, or a file with just that name, is a path."""
    found = _PATH_AND_LINE.fullmatch(argument)
    if found and not _is(Path.exists, Path(argument)):
        return Path(found[1]), int(found[2])
    return Path(argument), None


def find_targets(
    args: argparse.Namespace, overrides: Mapping[str, Any], report: Callable[[SourceError], None]
) -> list[Target]:
    """The files that the arguments stand for. A bad argument is reported and left out."""
    settings = {"model": args.model, "device": args.device, **overrides}
    project_of = cache(lambda folder: Project.of(folder, args.root, settings))
    targets: dict[str, Target] = {}

    def target_for(path: Path, project: Project) -> Target:
        return targets.setdefault(os.path.realpath(path), Target(path, project))

    require_folder(args.root)
    for argument in args.targets:
        try:
            path, line = split_line(argument)
            if line is None and _is(Path.is_dir, path):
                for file in project_of(path).files(path):
                    target_for(file, project_of(path)).whole = True
                continue
            target = target_for(path, project_of(path.parent))
            target.named, target.whole = True, target.whole or line is None
            target.lines += [] if line is None else [line]
        except SourceError as error:
            report(error)
    return list(targets.values())


def require_folder(path: Path | None) -> None:
    if path and not _is(Path.is_dir, path):
        raise SourceError(f"{path}: not a folder")


def _is(test: Callable[[Path], bool], path: Path) -> bool:
    try:
        return test(path)
    except OSError as error:
        raise SourceError(f"{path}: {error.strerror}") from error
