"""Turn TARGET arguments into files, and do a job on each with all cores."""

import argparse
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from codegloss.errors import SourceError
from codegloss.files import SourceFile
from codegloss.functions import Function, required_function
from codegloss.model import model_folder_for
from codegloss.model.devices import choose_gpu
from codegloss.parallel import map_in_order
from codegloss.project import Project, is_machine_written
from codegloss.settings import DEVICES
from codegloss_cli.output import complain, with_progress

T = TypeVar("T")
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


class Run(Generic[T]):
    """A job over the targets. A file that fails is reported, and the others are still done."""

    def __init__(self, args: argparse.Namespace, overrides: Mapping[str, Any]) -> None:
        self.failed = False
        if args.root and not _is(Path.is_dir, args.root):
            raise SourceError(f"{args.root}: not a folder")
        settings = {"model": args.model, "device": args.device, **overrides}
        self._project_of = cache(lambda folder: Project.of(folder, args.root, settings))
        self._targets: dict[Path, Target] = {}
        for argument in args.targets:
            try:
                self._add(*split_line(argument))
            except SourceError as error:
                self.report(error)
        self.targets = list(self._targets.values())

    def results(
        self, job: Callable[[Target, SourceFile], T], label: str, chunk: int = 4, workers: int = 0
    ) -> Iterator[T]:
        """What `job` gives for each file, in order. It may run in another process."""
        outcomes = map_in_order(partial(_attempt, job), self.targets, chunk, workers)
        for results, errors in with_progress(outcomes, len(self.targets), label):
            for error in errors:
                self.report(error)
            yield from results

    def model_results(self, job: Callable[[Target, SourceFile], T], label: str) -> Iterator[T]:
        """`results` for a job that runs the model. A GPU is driven by this process alone."""
        projects = dict.fromkeys(target.project for target in self.targets)
        for project in projects:
            if not project.settings.model and (tuned := model_folder_for(project)):
                complain(f"using the model tuned to {project.root}, in {tuned}")
        on_gpu = any(choose_gpu(project.settings.device) for project in projects)
        return self.results(job, label, chunk=2, workers=int(on_gpu))

    def report(self, error: SourceError) -> None:
        self.failed = True
        complain(str(error))

    def _add(self, path: Path, line: int | None) -> None:
        if line is None and _is(Path.is_dir, path):
            project = self._project_of(path)
            for file in project.files(path):
                self._target(file, project).whole = True
            return
        target = self._target(path, self._project_of(path.parent))
        target.named = True
        if line is None:
            target.whole = True
        else:
            target.lines.append(line)

    def _target(self, path: Path, project: Project) -> Target:
        return self._targets.setdefault(path.absolute(), Target(path, project))


def _is(test: Callable[[Path], bool], path: Path) -> bool:
    try:
        return test(path)
    except OSError as error:
        raise SourceError(f"{path}: {error.strerror}") from error


def _attempt(
    job: Callable[[Target, SourceFile], T], target: Target
) -> tuple[list[T], list[SourceError]]:
    errors = []
    try:
        file = SourceFile.read(target.path)
        if not target.named and is_machine_written(file.saved):
            return [], []
        lines = []
        for line in target.lines:
            try:
                required_function(file.source, line)
                lines.append(line)
            except SourceError as error:
                errors.append(error)
        return [job(replace(target, lines=lines), file)], errors
    except SourceError as error:
        return [], [*errors, error]
