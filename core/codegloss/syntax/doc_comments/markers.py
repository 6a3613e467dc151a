"""Notes that are meant for a tool, such as a linter. They look alike in every language."""

import re

from codegloss.languages import Language

_TOOLS = "nosec|noqa|nolint|nosonar|nosemgrep|nopmd|noinspection|nocov|skipcq|lgtm|codeql|noinline"
_SWITCHES = "disable|enable|ignore|skip|suppress|expect|off|on|nocheck|nolint"
_MARKER = (
    rf"(?i:[#@$]?(?:{_TOOLS}))\b|@suppress\b"
    rf"|@?[a-z][\w-]*(?:[:-]|: (?=\S+(?:[,=]\s*\S+)*$))(?:{_SWITCHES})(?:-[\w-]+)?(?:$|[\s=:\[(])"
    r"|[A-Z]+:(?:OFF|ON)\b|(?:istanbul|[cv]8) ignore\b|[#@]__[A-Z_]+__|\+[a-z][\w:.-]+(?:=|$)"
)
_OPENS_WITH_MARKER = re.compile(rf"\s*(?:/[/*]+|#+(?=\s))?\s*(?:{_MARKER})")
_HAS_MARKER = re.compile(rf"(?<![\w-])(?:{_MARKER})")


def is_marker(text: str) -> bool:
    """Whether a comment, or a line of one, holds a tool's marker and nothing else to read."""
    lines = [line for line in text.splitlines() if any(map(str.isalnum, line))]
    return len(lines) == 1 and bool(_OPENS_WITH_MARKER.match(lines[0].rstrip("*/ ").lstrip(" *")))


def acts_on_tools(text: str, language: Language) -> bool:
    """Whether text that is copied into a comment could be taken for a tag or a pragma."""
    return bool(language.docs.pragma.search(text) or _HAS_MARKER.search(text))
