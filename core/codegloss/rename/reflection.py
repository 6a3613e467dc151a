"""Places where text stands for a member's name, as a language's `reflection.scm` captures them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from tree_sitter import Node

from codegloss.rename.outline import Definition, Flags, Outline
from codegloss.rename.values import UNKNOWN, Inside, Values, only
from codegloss.source import text_of

if TYPE_CHECKING:
    from codegloss.rename.program import Program

_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[sdr]|\{[^{}]*\}")
_PLAIN = re.compile(r""":?(["'`]?)[\w?!#$]*\1""")


@dataclass(frozen=True)
class Reflection:
    outline: Outline
    key: Node
    object: Node | None
    flags: Flags

    @property
    def role(self) -> str:
        return self.flags.get("role") or "member"

    @property
    def is_computed(self) -> bool:
        kind = self.outline.shape(self.key)[0]
        is_literal = kind == "builtin" and _PLAIN.fullmatch(text_of(self.key))
        return (
            self.role == "member"
            and not is_literal
            and self.key.id not in self.outline.marked["spelt"]
        )

    @property
    def is_read(self) -> bool:
        """False for `thing[key] = value`."""
        use = self.key.parent
        return not (use and use.parent and use.parent.child_by_field_name("left") == use)

    @property
    def may_call(self) -> bool:
        """Most subscripts read data, so of them only those that are called count."""
        use = self.key.parent
        return not use or self.outline.shape(use)[0] != "item" or self.outline.is_called(use)

    def receivers(self, program: "Program") -> Values:
        found: Values = UNKNOWN
        if self.object:
            found = program.infer.values(self.outline, self.object)
        elif "on" in self.flags:
            found = program.classes.self_at(self.outline, self.key)
        if "instance" not in self.flags:
            return found
        return frozenset(
            replace(v, static=False) if isinstance(v, Inside) and v.static else v for v in found
        )

    def fragments(self, program: "Program") -> Iterator[str]:
        """The literal text that a computed key is built from, also through one variable."""
        outline, pending = self.outline, [self.key]
        if outline.shape(self.key)[0] in ("name", "bare"):
            found = only(Definition, program.names.meaning(outline, self.key))
            pending = [
                d.parts["value"] for d in found if "value" in d.parts and d.outline is outline
            ]
        for node in pending:
            if node.type in ("string_content", "string_fragment"):
                yield from filter(None, _PLACEHOLDER.split(text_of(node)))
            elif node.id not in outline.scope_of:
                pending += node.named_children


def reflections(outline: Outline) -> list[Reflection]:
    memo = outline.source.memo
    if (reflections, outline) not in memo:
        memo[reflections, outline] = [
            Reflection(outline, captures["key"], captures.get("object"), flags)
            for captures, flags in outline.matches("reflection")
        ]
    found: list[Reflection] = memo[reflections, outline]
    return found


def name_pieces(name: str) -> tuple[set[str], set[str]]:
    """The beginnings and the endings of a name, cut where its words meet."""
    cuts = [found.start() for found in re.finditer(r"(?<=_)|(?=[_A-Z?!])", name)]
    cuts = [cut for cut in cuts if 0 < cut < len(name)]
    return {name[:cut] for cut in cuts}, {name[cut:] for cut in cuts}
