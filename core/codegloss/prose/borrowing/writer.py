"""Take over a relative's sentences where they hold for this function too."""

from collections.abc import Sequence
from dataclasses import dataclass

from codegloss.prose.borrowing.neighbourhood import Neighbourhood
from codegloss.prose.checks import repeats
from codegloss.prose.draft import Draft
from codegloss.prose.values import has_telling_name
from codegloss.workspace.nearby import nearby_files
from codegloss.workspace.project import Project


@dataclass(frozen=True)
class BorrowingWriter:
    project: Project

    def fill(self, drafts: Sequence[Draft]) -> None:
        for draft in drafts:
            around = Neighbourhood(
                draft.function, nearby_files(draft.function.source, self.project)
            )
            checker = draft.checker
            for parameter in filter(has_telling_name, draft.open_parameters):
                for one in around.descriptions(parameter):
                    holds = one.from_namesake or checker.is_grounded(one.draft, parameter)
                    if holds and checker.allows_parameter(one.draft, parameter):
                        draft.params[parameter.name] = one.draft
                        break
            if not draft.request.summary:
                continue
            draft.summaries_around, text = around.summaries(), around.analogy()
            is_supported = text and not checker.unsupported(text) and not repeats(text)
            if text and is_supported and checker.allows_summary(text):
                draft.proposed_summary = text
