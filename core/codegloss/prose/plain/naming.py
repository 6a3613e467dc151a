"""A function's name as words, with what its signature lets a sentence call things."""

from codegloss.prose.draft import Draft
from codegloss.prose.phrases import is_noun_group, words_of
from codegloss.prose.values import (
    gives_only_an_error,
    is_predicate,
    is_stub,
    owner_phrase,
    telling_name,
)
from codegloss.syntax.contract.idioms import LOCKS
from codegloss.syntax.facts.roles import is_nested
from codegloss.syntax.parameter import ParameterKind


class Naming:
    def __init__(self, draft: Draft) -> None:
        self.function, self.facts, self.contract = draft.function, draft.facts, draft.contract
        self.name = telling_name(draft.function)
        self.words = words_of(self.name)
        # In a closure or an anonymous class, the owner is only what lies around it.
        self.itself = "" if is_nested(draft.function) else owner_phrase(draft.function)
        self.required = [
            one
            for one in draft.facts.parameters
            if not one.optional and one.kind is ParameterKind.POSITIONAL
            if words_of(one.name) != ["context"]
        ]
        only = words_of(self.required[0].name) if len(self.required) == 1 else []
        self.argument = " ".join(only) if is_noun_group(only) else ""  # the only one, as a noun
        self.returns = draft.facts.returns and not gives_only_an_error(draft.function, draft.facts)
        self.gives = self.returns or is_stub(draft.facts)
        self.is_predicate = is_predicate(draft.function, draft.facts)

    @property
    def only_reads(self) -> bool:
        """Whether it has a body, and that does nothing but work out a result."""
        changes = any(e.meaning not in LOCKS for e in self.contract.effects)
        acts = bool(self.contract.calls)
        return (
            bool(self.contract.cases) and not acts and not (changes and not self.contract.cached_in)
        )
