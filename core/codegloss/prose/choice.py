"""The one place that decides who writes a project's sentences."""

from functools import partial
from typing import TYPE_CHECKING

from codegloss.prose.types import ProseWriter
from codegloss.workspace.project import Project

if TYPE_CHECKING:
    from codegloss.model import Model


def writer_for(project: Project, model: "Model | None" = None) -> ProseWriter:
    """People's words where they fit, else the model's, else plain ones. This loads the model."""
    # A check, or a run with nothing to write, should not wait for these.
    from codegloss.model import model_for
    from codegloss.prose.borrowing.writer import BorrowingWriter
    from codegloss.prose.draft import write_in_turn
    from codegloss.prose.plain.writer import PlainWriter
    from codegloss.prose.small_model.writer import SmallModelWriter

    writers = BorrowingWriter(project), SmallModelWriter(model or model_for(project)), PlainWriter()
    return partial(write_in_turn, writers)
