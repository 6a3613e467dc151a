"""The line length that a project has told its formatter, linter or editor."""

import re
from functools import lru_cache
from pathlib import Path

from codegloss.languages import Language

_SETTING = re.compile(
    r"(?m)^[^#;\n]*?(?:line[-_]length|max-doc-length|printWidth|lineWidth"
    r"|LineLength:(?:\s+\w+: .*)*?\s+Max)"
    r"[\"']?\s*[=:]\s*(\d{2,3})\b"
)
_EDITORCONFIG_SECTION = re.compile(r"(?m)^\[(.*)\]\s*$")
_SHORTEST = 40


@lru_cache(maxsize=256)
def configured_line_length(path: Path | None, root: Path, language: Language) -> int | None:
    """From the nearest folder that says, between a file and its project's root."""
    for folder in path.resolve().parents if path else [root]:
        if not folder.is_relative_to(root):
            break
        for name in (*language.table("docs")["line_length_files"], ".editorconfig"):
            text = _read(folder / name)
            if name == ".editorconfig":
                text = _sections_for(text, path.suffix if path else language.extensions[0])
            if lengths := [n for n in map(int, _SETTING.findall(text)) if n >= _SHORTEST]:
                return min(lengths)
    return None


def _read(path: Path) -> str:
    try:
        return path.read_text("utf-8", "replace") if path.is_file() else ""
    except OSError:
        return ""


def _sections_for(editorconfig: str, suffix: str) -> str:
    """The last section that sets a length for files with this suffix."""
    _, *parts = _EDITORCONFIG_SECTION.split(editorconfig)
    fitting = [
        body
        for glob, body in zip(parts[::2], parts[1::2], strict=True)
        if "max_line_length" in body
        and (glob in ("*", "**") or suffix[1:] in re.findall(r"\w+", glob))
    ]
    return fitting[-1] if fitting else ""
