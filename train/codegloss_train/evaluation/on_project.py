"""Ask the whole product about a project's functions, in a copy that lacks the answers."""

import os
import random
import re
import tempfile
import time
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from codegloss.errors import SourceError
from codegloss.model import Model
from codegloss.model.questions import Task
from codegloss.names.fixed import is_nameable
from codegloss.names.suggest import suggest_names
from codegloss.prose.choice import writer_for
from codegloss.prose.types import ProseRequest
from codegloss.syntax.declarations import Function, find_functions
from codegloss.syntax.doc_comments.reading import read_comment
from codegloss.syntax.facts import facts_of
from codegloss.syntax.source import Source, encode
from codegloss.workspace.files import SourceFile
from codegloss.workspace.generated import is_machine_written
from codegloss.workspace.project import Project
from codegloss_train.corpus.packages import is_own_code
from codegloss_train.corpus.targets import Targets, is_worth_judging, targets_of
from codegloss_train.evaluation.on_corpus import truths_of
from codegloss_train.evaluation.scores import Outcome

_MASK = "xq"
_ON_ANOTHER = re.compile(rb"(?<!\bself)(?<!\bthis)(?<!\bcls)(?<!\bsuper)(?<!\bsuper\(\))\.\Z")


class Case(NamedTuple):
    naming: bool
    path: Path  # from the project's root
    function: Function
    targets: Targets


class BlindProject:
    """One function's answer is hidden at a time, so the others inform it as they would in use."""

    def __init__(self, project: Project, folder: Path) -> None:
        self._project, self._sources = project, dict[Path, Source]()
        for file in project.files(folder):
            try:
                self._sources[file.relative_to(folder)] = SourceFile.read(file).source
            except SourceError:
                continue  # the product would not read it either

    def sample(self, tasks: Collection[Task], count: int) -> list[Case]:
        """Up to `count` functions of each language to name, and as many to describe."""
        pools: dict[tuple[bool, str], list[Case]] = defaultdict(list)
        for path, source in self._sources.items():
            if not is_own_code(path.as_posix()) or is_machine_written(source.data):
                continue
            for function in filter(is_worth_judging, find_functions(source)):
                targets, language = targets_of(function), source.language.name
                if Task.NAME in tasks and is_nameable(function):
                    pools[True, language].append(Case(True, path, function, targets))
                if any(truths_of(task, function, targets) for task in set(tasks) - {Task.NAME}):
                    pools[False, language].append(Case(False, path, function, targets))
        drawn = (random.Random(0).sample(pool, min(count, len(pool))) for pool in pools.values())
        return [case for cases in drawn for case in cases]

    def ask(self, model: Model, cases: Collection[Case]) -> Iterator[list[Outcome]]:
        with tempfile.TemporaryDirectory() as scratch:
            project = replace(self._project, root=Path(scratch).resolve())
            _write(project.root, {path: source.data for path, source in self._sources.items()})
            for case in cases:
                hidden = self.without_answer(case)
                _write(project.root, hidden)
                source = case.function.source
                blind = Source.parse(hidden[case.path], source.language, project.root / case.path)
                same = find_functions(blind)[find_functions(source).index(case.function)]
                yield list(_outcomes(case, same, model, project))
                _write(project.root, {path: self._sources[path].data for path in hidden})

    def without_answer(self, case: Case) -> dict[Path, bytes]:
        """The files that change: the comment goes, and a name goes wherever the project has it."""
        function, data = case.function, case.function.source.data
        if comment := read_comment(function):
            blank = re.sub(rb"[^\r\n]", b" ", data[comment.start : comment.end])
            data = data[: comment.start] + blank + data[comment.end :]
        if not case.naming:
            return {case.path: data}
        name = function.name.strip("#?!=")
        core = name.strip("_$")
        mask = encode(name.replace(core, _MASK.capitalize() if core[0].isupper() else _MASK))
        uses = re.compile(rb"(?<![\w$])" + re.escape(encode(name)) + rb"(?![\w$])")

        def hide(use: re.Match[bytes]) -> bytes:
            """Its own body keeps the word, unless it calls itself: that is the code as written."""
            inside = function.name_node.end_byte <= use.start() < function.node.end_byte
            on_another = _ON_ANOTHER.search(data, max(use.start() - 10, 0), use.start())
            recursion = data.startswith(b"(", use.end()) and not on_another
            return use[0] if inside and not recursion else mask

        others = ((path, source.data) for path, source in self._sources.items())
        changed = {
            path: uses.sub(lambda _: mask, text) for path, text in others if encode(name) in text
        }
        return changed | {case.path: uses.sub(hide, data)}


def _write(root: Path, files: Mapping[Path, bytes]) -> None:
    for path, data in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(data)
        now = time.time_ns()  # caches go by this, and a file system's own clock is coarse
        os.utime(root / path, ns=(now, now))


def _outcomes(case: Case, blind: Function, model: Model, project: Project) -> Iterator[Outcome]:
    language, name, targets = blind.source.language.name, case.function.name, case.targets
    if case.naming:
        (found,) = suggest_names([blind], model, project=project)
        yield Outcome(Task.NAME, language, name, name, [suggestion.name for suggestion in found])
        return
    facts = facts_of(blind)
    params = tuple(p.name for p in facts.parameters if p.name in targets.params)
    returns = bool(targets.returns and (facts.returns or facts.yields))
    request = ProseRequest(blind, facts, bool(targets.summary), params, returns)
    (prose,) = writer_for(project, model)([request])
    if targets.summary:
        yield Outcome(Task.SUMMARY, language, name, targets.summary, [prose.summary])
    for param in params:
        yield Outcome(Task.PARAM, language, param, targets.params[param], [prose.params[param]])
    if returns:
        yield Outcome(Task.RETURNS, language, name, targets.returns, [prose.returns])
