"""`codegloss name`: suggestions for each function, or the names that mislead."""

import argparse
import json
from dataclasses import dataclass
from functools import partial

from codegloss.model import model_for
from codegloss.names.candidates import BEAM_WIDTH
from codegloss.names.fixed import has_fixed_name, is_nameable
from codegloss.names.suggest import Suggestion, advise, suggest_names
from codegloss.names.suspicious import find_suspicious
from codegloss.syntax.declarations import Function, named_functions
from codegloss.workspace.files import SourceFile
from codegloss_cli.output import DONE, FAILED, complain
from codegloss_cli.runs import Run
from codegloss_cli.targets import Target, add_target_arguments


@dataclass(frozen=True)
class _Row:
    text: str
    suspicion: float = 0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_target_arguments(parser)
    parser.add_argument("--json", action="store_true", help="one object a line, however unsure")
    parser.add_argument(
        "--top",
        type=int,
        choices=range(1, BEAM_WIDTH + 1),
        metavar="N",
        help=f"the N best names, however unsure (1 to {BEAM_WIDTH})",
    )
    parser.add_argument(
        "--suspicious", action="store_true", help="list only misleading names, the worst first"
    )


def run(args: argparse.Namespace) -> int:
    work: Run[list[_Row]] = Run(args, {})
    job = partial(_rows, args.suspicious, args.json, args.top)
    rows = (row for rows in work.model_results(job, "Naming") for row in rows)
    shown = False
    for row in sorted(rows, key=lambda row: -row.suspicion) if args.suspicious else rows:
        print(row.text)
        shown = True
    if not (shown or work.failed):
        complain(_why_nothing(args) if work.targets else "found no source files")
    return FAILED if work.failed else DONE


def _why_nothing(args: argparse.Namespace) -> str:
    if args.suspicious:
        return "no name looks misleading"
    if args.json or args.top:
        return "found no function to name"
    return "no suggestion is worth showing; --top N lists them however unsure"


def _rows(
    suspicious: bool, as_json: bool, top: int | None, target: Target, file: SourceFile
) -> list[_Row]:
    pointed = target.pointed_at(file)
    functions = pointed
    if target.whole:
        functions = [
            f for f in named_functions(file.source) if as_json or f in pointed or is_nameable(f)
        ]
    if not functions:
        return []
    model, project = model_for(target.project), target.project
    if suspicious:
        flagged = find_suspicious(functions, model, project)
        answers = [(s.function, s.suggestions[: top or 5], s.score) for s in flagged]
    else:
        found = suggest_names(functions, model, top or 5, project)
        answers = [(function, names, 0) for function, names in zip(functions, found, strict=True)]
    rows = []
    for function, names, score in answers:
        if as_json:
            rows.append(_Row(_as_json(target, function, names, score), score))
        elif said := _verdict(function, names, bool(top or suspicious), function in pointed):
            rows.append(_Row(f"{target.path}:{function.line}: {function.name}: {said}", score))
    return rows


def _as_json(target: Target, function: Function, names: list[Suggestion], score: float) -> str:
    suggestions = [{"name": s.name, "confidence": round(s.confidence, 4)} for s in names]
    answer = {"path": str(target.path), "line": function.line, "name": function.name}
    extra = {"suspicion": round(score, 2)} if score else {}
    return json.dumps({**answer, "suggestions": suggestions, **extra})


def _verdict(function: Function, names: list[Suggestion], list_all: bool, pointed: bool) -> str:
    """Empty when there is nothing worth saying, unless the user pointed at the function."""
    advice = advise(function, names)
    if list_all and names:
        return _listed(names)
    if advice.fits:
        return "fits" + (f"; also {_listed(advice.better)}" if advice.better else "")
    if advice.better or not pointed:
        return _listed(advice.better)
    if names:
        return f"unsure; perhaps {_listed(names[:3])}"
    return "the language fixes this name" if has_fixed_name(function) else "found no usable name"


def _listed(names: list[Suggestion]) -> str:
    return ", ".join(f"{s.name} {s.confidence:.0%}" for s in names)
