"""How a comment, else its file, else its project writes doc comments.

Uses are counted with the patterns of `docs.toml` on plain bytes, so no other file is parsed.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice

from codegloss.comments.place import CommentSlot
from codegloss.languages import Language
from codegloss.prose.english import mood_of
from codegloss.syntax.declarations import Declaration
from codegloss.syntax.doc_comments.finding import indent_unit
from codegloss.syntax.source import Source, per_source
from codegloss.workspace.generated import is_machine_written
from codegloss.workspace.linters import compiles_javascript, configured_line_length, lints_entries
from codegloss.workspace.project import Project
from codegloss.workspace.survey import forget_surveys, source_paths

SUMMARY_ONLY = "godoc"
_SAMPLED_FILES = 60
_SAMPLED_BYTES = 40_000
_SAMPLED_USES = 50


@dataclass(frozen=True)
class _Sample:
    language: Language
    texts: list[bytes]
    _choices: dict[str, str | None] = field(default_factory=dict)

    def choice(self, habit: str) -> str | None:
        """The value that is used most; None if there is a tie or no use."""
        if habit not in self._choices:
            uses = Counter(use for text in self.texts for use in self._uses(habit, text))
            (best, most), (_, next_most), *_ = [*uses.most_common(2), ("", 0), ("", 0)]
            self._choices[habit] = best if most > next_most else None
        return self._choices[habit]

    def _uses(self, habit: str, text: bytes) -> Iterator[str]:
        rules = self.language.docs
        text = re.sub(rb"\r\n?", b"\n", text) if b"\r" in text else text
        if habit == "mood":
            openings = islice(re.finditer(rules.openings.text.encode(), text), _SAMPLED_USES)
            yield from filter(None, (mood_of(found[1].decode()) for found in openings))
            return
        for value, pattern in rules.habits[habit].items():
            yield from (value for _ in re.finditer(pattern.text.encode(), text))


@dataclass
class Habits:
    """The choices for one declaration's comment, each made when it is first needed."""

    declaration: Declaration
    project: Project
    slot: CommentSlot

    def __getitem__(self, habit: str) -> str:
        values = list(self._language.docs.habits[habit])
        return (len(values) > 1 and self._observed(habit)) or values[0]

    @property
    def style(self) -> str:
        known = styles_of(self._language)
        chosen = next((style for style in self.project.settings.style if style in known), None)
        return chosen or (self["style"] if known[1:] else known[0])

    @property
    def mood(self) -> str:
        rules = self._language.docs
        chosen = rules.openings and (self.project.settings.mood or self._observed("mood"))
        return chosen or rules.mood

    @property
    def every_entry(self) -> bool:
        """Whether a run is to write even the entries that only restate a name."""
        source, rules = self.declaration.source, self._language.docs
        if chosen := self.project.settings.entries:
            return chosen == "all"
        if rules.wants_every_entry or lints_entries(source.path, self.project.root, self._language):
            return True
        return "entries" in rules.habits and self["entries"] == "all"

    @property
    def line_length(self) -> int:
        source = self.declaration.source
        return (
            self.project.settings.line_length
            or configured_line_length(source.path, self.project.root, source.language)
            or self._language.docs.line_length
        )

    @cached_property
    def entry_indent(self) -> str:
        """One level inside the comment: as under its own headings, else as in the code."""
        texts = self.slot.comment.texts if self.slot.comment else []
        found = re.search(r"(?m)^[A-Z][\w ]+:\n([ \t]{2,8}|\t)\S", "\n".join(texts))
        return found[1] if found else indent_unit(self.declaration)

    @property
    def _language(self) -> Language:
        return self.declaration.source.language

    def _observed(self, habit: str) -> str | None:
        source = self.declaration.source
        own = source.data[self.slot.start : self.slot.end]
        return (
            (habit not in ("mood", "entries") and _Sample(self._language, [own]).choice(habit))
            or _file_sample(source).choice(habit)
            or (
                self._is_in_project()
                and _project_sample(self.project, self._language).choice(habit)
            )
            or None
        )

    def _is_in_project(self) -> bool:
        path = self.declaration.source.path
        return path is not None and path.resolve().is_relative_to(self.project.root)


def styles_of(language: Language) -> list[str]:
    """Its conventions, the default first. A language that lists none gets a summary alone."""
    return list(language.docs.habits.get("style", [SUMMARY_ONLY]))


def forget_projects() -> None:
    """Drop what was learnt of projects, for a long-running process whose files have changed."""
    forget_surveys()
    _project_sample.cache_clear()
    configured_line_length.cache_clear()
    compiles_javascript.cache_clear()
    lints_entries.cache_clear()


@per_source
def _file_sample(source: Source) -> _Sample:
    return _Sample(source.language, [source.data])


@lru_cache(maxsize=16)
def _project_sample(project: Project, language: Language) -> _Sample:
    paths, texts = source_paths(project, language), []
    for path in paths[:: len(paths) // _SAMPLED_FILES + 1]:
        try:
            with path.open("rb") as file:
                texts.append(file.read(_SAMPLED_BYTES))
        except OSError:
            continue  # reported when it is a target; here it only goes uncounted
    return _Sample(language, [text for text in texts if not is_machine_written(text)])
