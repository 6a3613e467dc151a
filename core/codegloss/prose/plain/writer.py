"""Give a plain sentence to everything that is still without one."""

from collections.abc import Sequence

from codegloss.prose.draft import Draft
from codegloss.prose.plain.sentences import plain_parameter, plain_result, plain_summary


class PlainWriter:
    def fill(self, drafts: Sequence[Draft]) -> None:
        for draft in drafts:
            if draft.request.summary and not draft.summary:
                draft.summary = plain_summary(draft.function, draft.facts)
            if draft.request.returns and not draft.returns:
                draft.returns = plain_result(draft.function, draft.facts)
            for parameter in draft.open_parameters:
                draft.params[parameter.name] = plain_parameter(draft.function, parameter)
