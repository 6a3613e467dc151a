"""The model's names for a function, spelled, with those that cannot be offered left out."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from codegloss.model.questions import Candidate, Question, Request, Task
from codegloss.names.evidence import Evidence
from codegloss.names.spelling import Speller, split_marks
from codegloss.names.taken import TakenNames
from codegloss.syntax.declarations import Function
from codegloss.syntax.doc_comments.reading import read_comment
from codegloss.syntax.words import words
from codegloss.workspace.nearby import nearby_files
from codegloss.workspace.project import Project

BEAM_WIDTH = 12


class Option(NamedTuple):
    name: str  # empty for "none of these"
    measures: dict[str, float]


def name_request(function: Function, read_its_comment: bool = True) -> Request:
    comment = read_comment(function) if read_its_comment else None
    summary = comment.summary.rstrip(".") if comment else ""
    core = re.escape(split_marks(function.name)[1])
    # A comment may quote the name, and in Go it opens with it.
    if function.source.language.docs.opens_with_name or len(words(core)) > 1:
        summary = re.sub(rf"\b_*{core}\b(\(\))? ?", "", summary)
    return Request(function, (Question(Task.NAME),), BEAM_WIDTH, summary)


def options_for(
    request: Request, found: Sequence[Candidate], project: Project | None
) -> list[Option]:
    """Each name that may be offered, then the option that the author chose another."""
    function = request.function
    nearby = nearby_files(function.source, project)
    speller, taken = Speller(function), TakenNames(function, nearby)
    chances: dict[str, float] = {}
    for candidate in found:
        if candidate.complete and (name := speller.spell(words(candidate.text))):
            chances[name] = chances.get(name, 0) + math.exp(candidate.log_probability)
    evidence, options = Evidence(function, nearby), []
    for name, chance in chances.items():
        parts = words(name)
        if len(set(parts)) == len(parts) and not taken.is_taken(name):
            measures = {"model": math.log(chance + 1e-30), **evidence.signs(parts)._asdict()}
            options.append(Option(name, measures))
    rest = math.log(max(1 - sum(chances.values()), 1e-3))
    other = {"other": 1, "other_model": rest, "other_commented": bool(request.summary)}
    return [*options, Option("", other | evidence.doubts()._asdict())]
