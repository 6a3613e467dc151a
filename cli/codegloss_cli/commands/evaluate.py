"""`codegloss evaluate`: score a model on a corpus, or the whole product on source folders."""

import argparse
import json
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from codegloss.errors import SourceError
from codegloss.model import load_model
from codegloss.model.extras import require_extra
from codegloss.model.folder import ModelFolder
from codegloss.model.questions import Task
from codegloss.workspace.project import Project
from codegloss_cli.arguments import add_model_arguments, positive
from codegloss_cli.output import DONE, complain, with_progress
from codegloss_cli.targets import require_folder

if TYPE_CHECKING:
    from codegloss_train.evaluation.scores import Outcome, Score


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, what = parser.add_argument, parser.add_mutually_exclusive_group(required=True)
    what.add_argument("--corpus", type=Path, metavar="DIR", help="score the bare model on this")
    what.add_argument(
        "--project", nargs="+", type=Path, metavar="DIR", help="score the product on these, blind"
    )
    add("--tasks", nargs="+", type=Task, choices=[*Task], help="default: those that the model has")
    add("--count", type=positive, default=500, metavar="N", help="functions a task and language")
    add("--split", choices=("test", "dev", "train"), help="default: test, or else dev")
    add("--beam", type=positive, metavar="N", help="default: 5 for names and 4 for prose")
    add("--alone", action="store_true", help="hide the file's, owner's and neighbours' names")
    add("--json", action="store_true", help="print one object a line")
    add_model_arguments(parser)


def run(args: argparse.Namespace) -> int:
    require_extra("nltk")
    from codegloss_train.evaluation.scores import score

    if args.project and (args.split or args.beam or args.alone):
        raise SourceError("--split, --beam and --alone go with --corpus")
    tasks = (
        args.tasks or ModelFolder.open(load_model(args.model, args.device or "auto").folder).tasks
    )
    outcomes = (_on_corpus if args.corpus else _on_projects)(args, tasks)
    scores = score(outcome for outcome in outcomes if outcome.task in tasks)
    if not scores:
        raise SourceError("found no function to score")
    if args.json:
        for row in scores:
            known = {"task": row.task, "language": row.language, "count": row.size}
            measures = row.measures | {f"echo_{key}": value for key, value in row.echo.items()}
            print(json.dumps(known | {key: round(value, 2) for key, value in measures.items()}))
    else:
        _print_tables(scores)
    return DONE


def _on_corpus(args: argparse.Namespace, tasks: Collection[Task]) -> Iterator["Outcome"]:
    from codegloss_train.corpus import Corpus
    from codegloss_train.evaluation.on_corpus import ask_model, sample_corpus

    corpus, model = Corpus(args.corpus), load_model(args.model, args.device or "auto")
    split = args.split or next((s for s in ("test", "dev") if corpus.languages(s)), None)
    if not split:
        raise SourceError(
            f"{args.corpus}: holds nothing out; --split train scores what was learned"
        )
    complain(f"scoring the {split} split")
    chunks = sample_corpus(corpus, split, tasks, args.count)
    for chunk in with_progress(chunks, len(chunks), "scoring"):
        yield from ask_model(model, corpus, chunk, args.beam, not args.alone)


def _on_projects(args: argparse.Namespace, tasks: Collection[Task]) -> Iterator["Outcome"]:
    """Never with a project's tuned model, which has seen most of the answers."""
    from codegloss_train.evaluation.on_project import BlindProject

    model = load_model(args.model, args.device or "auto")
    for folder in args.project:
        require_folder(folder)
        project = BlindProject(Project.of(folder, folder), folder)
        cases = project.sample(tasks, args.count)
        for outcomes in with_progress(project.ask(model, cases), len(cases), folder.name):
            yield from outcomes


def _print_tables(scores: Sequence["Score"]) -> None:
    for task, group in groupby(scores, lambda row: row.task):
        rows = list(group)
        print(f"{task:<14}{'count':>6}", *(f"{key:>12}" for key in rows[0].measures))
        for row in rows:
            print(
                f"  {row.language:<12}{row.size:>6}", *(f"{v:12.1f}" for v in row.measures.values())
            )
            if row.echo:
                print(f"{'    name echo':<20}", *(f"{v:12.1f}" for v in row.echo.values()))
