"""Ruby has one namespace for all files, whatever they require."""

from collections.abc import Hashable

from codegloss.rename.analysis.modules.base import Modules
from codegloss.rename.analysis.outline import Outline
from codegloss.rename.analysis.values import UNKNOWN, Meaning, Outside


class RubyModules(Modules):
    def identity(self, outline: Outline) -> Hashable:
        return ""

    def unbound(self, outline: Outline, name: str) -> Meaning:
        return UNKNOWN if self.defined_anywhere(name) else frozenset({Outside(name)})
