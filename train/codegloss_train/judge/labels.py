"""The labelled drafts, each measured on the function that it refers to.

`labels.tsv` is model-labelled. Its functions are from the pinned training packages, and have no
comment there, so the model has not learnt an answer for them.
"""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from codegloss.languages import language_of
from codegloss.model import Model
from codegloss.prose.draft import Draft
from codegloss.prose.plain.naming import Naming
from codegloss.prose.plain.summaries import by_custom, spelled_out
from codegloss.prose.small_model.judge import Measures
from codegloss.prose.small_model.writer import Option, SmallModelWriter
from codegloss.prose.types import ProseRequest
from codegloss.syntax.declarations import Function, required_function
from codegloss.syntax.facts import facts_of
from codegloss.syntax.source import Source
from codegloss_train.corpus.pinned import Downloads, bundled_pins

Row = dict[str, str]


class Example(NamedTuple):
    package: str
    question: tuple[str, ...]  # the same for the drafts that compete
    kind: str
    measures: Measures
    is_true: bool


def labelled_rows() -> list[Row]:
    with Path(__file__).with_name("labels.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def examples(downloads: Downloads, model: Model) -> Iterator[Example]:
    pins = {pin.name: pin for pin in bundled_pins() if pin.split == "train"}
    for name, rows in groupby(labelled_rows(), itemgetter("package")):
        documents = downloads.package(pins[name]).documents("train", Counter())
        files = {document.path: document.data for document in documents}
        for (path, line), own in groupby(rows, itemgetter("path", "line")):
            source = Source.parse(files[path], language_of(Path(path)) or "", Path(path))
            yield from examples_of(required_function(source, int(line)), own, model)


def options_for(function: Function, model: Model) -> list[Option]:
    """All that the judge is asked about for a function, if no other writer says anything."""
    facts = facts_of(function)
    names = tuple(parameter.name for parameter in facts.parameters)
    draft = Draft(ProseRequest(function, facts, True, names, facts.returns or facts.yields))
    naming = Naming(draft)
    is_stub = draft.contract.is_empty or draft.contract.always_fails  # the code says what it does
    draft.proposal = "" if is_stub or by_custom(naming) else spelled_out(naming)
    return next(SmallModelWriter(model).options([draft]))


def examples_of(function: Function, rows: Iterable[Row], model: Model) -> Iterator[Example]:
    """A sentence that is no longer proposed, or that is never usable, is left out."""
    measured = {one[:3]: one.measures for one in options_for(function, model)}
    for row in rows:
        if measures := measured.get((row["kind"], row["parameter"], row["draft"])):
            question = row["path"], row["line"], row["parameter"]
            yield Example(row["package"], question, row["kind"], measures, row["label"] != "false")
