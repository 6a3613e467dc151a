"""Do a job on each target, with all cores."""

import argparse
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Generic, TypeVar

from codegloss.errors import CodeglossError, SourceError
from codegloss.syntax.declarations import required_function
from codegloss.workspace.files import SourceFile
from codegloss.workspace.generated import is_machine_written
from codegloss.workspace.parallel import map_in_order
from codegloss_cli.output import complain, with_progress
from codegloss_cli.targets import Target, find_targets

T = TypeVar("T")


@dataclass
class _Outcome(Generic[T]):
    results: list[T] = field(default_factory=list)
    errors: list[SourceError] = field(default_factory=list)
    warning: str = ""


class Run(Generic[T]):
    """A file that fails is reported, and the others are still done."""

    def __init__(self, args: argparse.Namespace, overrides: Mapping[str, Any]) -> None:
        self._reported: set[str] = set()
        self.targets = find_targets(args, overrides, self.report)

    def results(
        self, job: Callable[[Target, SourceFile], T], label: str, chunk: int = 4, workers: int = 0
    ) -> Iterator[T]:
        """What `job` gives for each file, in order. It may run in another process."""
        outcomes = map_in_order(partial(_attempt, job), self.targets, chunk, workers)
        for outcome in with_progress(outcomes, len(self.targets), label):
            if outcome.warning:
                complain(outcome.warning)
            for error in outcome.errors:
                self.report(error)
            yield from outcome.results

    def model_results(self, job: Callable[[Target, SourceFile], T], label: str) -> Iterator[T]:
        """`results` for a job that runs the model. A GPU is driven by this process alone."""
        from codegloss.model import model_folder_for
        from codegloss.model.devices import choose_gpu

        projects = dict.fromkeys(target.project for target in self.targets)
        for project in projects:
            if not project.settings.model and (tuned := model_folder_for(project)):
                complain(f"using the model tuned to {project.root}, in {tuned}")
        on_gpu = any(choose_gpu(project.settings.device) for project in projects)
        return self.results(job, label, chunk=2, workers=int(on_gpu))

    def report(self, error: CodeglossError) -> None:
        if str(error) not in self._reported:
            self._reported.add(str(error))
            complain(str(error))

    @property
    def failed(self) -> bool:
        return bool(self._reported)


def _attempt(job: Callable[[Target, SourceFile], T], target: Target) -> _Outcome[T]:
    outcome: _Outcome[T] = _Outcome()
    try:
        file = SourceFile.read(target.path)
        if not target.named and is_machine_written(file.saved):
            return outcome
        # Only a warning, since the grammar may be older than the code.
        if target.whole and (error_line := file.source.first_error_line()):
            place = f"{target.path}:{error_line}"
            outcome.warning = f"{place}: cannot parse this, so a function may be missed"
        lines = []
        for line in target.lines:
            try:
                required_function(file.source, line)
                lines.append(line)
            except SourceError as error:
                outcome.errors.append(error)
        outcome.results.append(job(replace(target, lines=lines), file))
    except SourceError as error:
        outcome.errors.append(error)
    return outcome
