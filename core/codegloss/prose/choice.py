"""The one place that decides who writes a project's sentences."""

from functools import partial
from typing import TYPE_CHECKING

from codegloss.prose.types import ProseWriter
from codegloss.workspace.project import Project

if TYPE_CHECKING:
    from codegloss.model import Model


def writer_for(project: Project, model: "Model | None" = None) -> ProseWriter:
    """People's words, the code's facts, then the name's or the model's. This loads the model."""
    # A check, or a run with nothing to write, should not wait for these.
    from codegloss.model import model_for
    from codegloss.prose.borrowing.writer import BorrowingWriter
    from codegloss.prose.contract.writer import ContractWriter
    from codegloss.prose.draft import write_in_turn
    from codegloss.prose.plain.writer import NameWriter, PlainWriter
    from codegloss.prose.small_model.writer import SmallModelWriter

    small_model = SmallModelWriter(model or model_for(project))
    writers = BorrowingWriter(project), ContractWriter(), NameWriter(), small_model, PlainWriter()
    return partial(write_in_turn, writers, project=project)
