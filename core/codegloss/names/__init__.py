"""Suggest names for functions, and find the names that mislead."""

from codegloss.names.fixed import is_nameable
from codegloss.names.suggest import Advice, Suggestion, advise, suggest_names
from codegloss.names.suspicious import Suspicion, find_suspicious

__all__ = [
    "Advice",
    "Suggestion",
    "Suspicion",
    "advise",
    "find_suspicious",
    "is_nameable",
    "suggest_names",
]
