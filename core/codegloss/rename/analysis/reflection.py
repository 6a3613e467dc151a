"""Places where text stands for a member's name, as a language's `reflection.scm` finds them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tree_sitter import Node

from codegloss.rename.analysis.outline import Definition, Flags, Outline
from codegloss.rename.analysis.part import Part, remembered
from codegloss.rename.analysis.patterns import pattern_for
from codegloss.rename.analysis.values import UNKNOWN, Inside, Values, only
from codegloss.syntax.nodes import ancestors, holds
from codegloss.syntax.source import text_of

_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[sdr]|\{[^{}]*\}")
_LITERAL = re.compile(r""":?(["'`])(?:(?!\1)[^{%])*\1|:[^"']+|\d+""")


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
    def subscript(self) -> Node | None:
        return self.key.parent if self.outline.shape(self.key.parent)[0] == "item" else None

    @property
    def may_call(self) -> bool:
        """Most subscripts read data, so of them only those that are called count."""
        return not self.subscript or self.outline.is_called(self.subscript)

    @property
    def is_invoked(self) -> bool:
        """Whether what is fetched is called, at once or through a variable."""
        outline = self.outline
        fetch = self.subscript or (self.key.parent and self.key.parent.parent)
        if not fetch or outline.is_called(fetch) or outline.rules.implicit_self:
            return True
        variable = outline.definition_with_value.get(fetch.id)
        uses = outline.occurrences(variable.name) if variable else ()
        home = outline.scope_at(fetch).node
        return any(holds(home, node) and outline.is_called(node) for _, node in uses)

    @property
    def fetches(self) -> bool:
        """False where the member is only tested for, or set."""
        use = self.subscript
        is_set = use and use.parent and use.parent.child_by_field_name("left") == use
        return not is_set and "probe" not in self.flags

    @property
    def is_computed(self) -> bool:
        """A proxy does not count: the name that it forwards is spelt out at the call."""
        if self.role != "member" or self.key.id in self.outline.marked["spelt"]:
            return False
        around = (scope.definition for scope in self.outline.scopes_around(self.key))
        is_forwarded = self.key.type == "identifier" and any(
            each and each.name in self.outline.rules.catch_alls for each in around
        )
        return not is_forwarded and not _LITERAL.fullmatch(text_of(self.key))


class Reflections(Part):
    @remembered(())
    def of(self, outline: Outline) -> Sequence[Reflection]:
        return [
            Reflection(outline, captures["key"], captures.get("object"), flags)
            for captures, flags in outline.matches("reflection")
        ]

    def find(self, role: str, sign: str, paths: Iterable[Path]) -> Iterator[Reflection]:
        """The sites with a role, in those of some files that match a pattern."""
        data, has_sign = self.workspace.data, pattern_for(sign).search
        for outline in self.workspace.outlines([path for path in paths if has_sign(data[path])]):
            yield from (site for site in self.of(outline) if site.role == role)

    def around(self, outline: Outline, node: Node) -> list[Reflection]:
        """The sites whose key holds a node. A doubt extends to what its variable was set to."""
        above = set(ancestors(node))
        return [
            site
            for site in self.of(outline)
            if holds(site.key, node)
            or (site.role == "doubt" and not above.isdisjoint(self.origins(site)))
        ]

    def receivers(self, site: Reflection) -> Values:
        found = UNKNOWN
        if site.object:
            found = self.program.infer.values(site.outline, site.object)
        elif "on_self" in site.flags:
            found = self.program.members.self_at(site.outline, site.key)
        if "instance" not in site.flags:
            return found
        return frozenset(
            replace(v, static=False) if isinstance(v, Inside) and v.static else v for v in found
        )

    def origins(self, site: Reflection) -> list[Node]:
        """The expressions that a key is set to, through a variable and an import."""
        if site.outline.shape(site.key)[0] not in ("name", "bare"):
            return [site.key]
        names = self.program.names
        found = only(Definition, names.meaning(site.outline, site.key))
        found += [
            d for f in found if "source" in f.parts for d in only(Definition, names.source_of(f))
        ]
        return [each.parts.get("value", each.node) for each in found if "source" not in each.parts]


def is_no_name(origin: Node) -> bool:
    return bool(re.match(r"\d|Symbol\b", text_of(origin)))


def pieces(origin: Node) -> Iterator[str]:
    """The literal text that is joined to something else to build a name."""
    pending = [origin]
    for node in pending:
        pending += node.named_children
        if node.type in ("string_content", "string_fragment") and (string := node.parent):
            text, around = text_of(node), string.parent.type if string.parent else ""
            is_template = any("{" in text_of(child) for child in string.named_children)
            if is_template or around.startswith("binary"):
                yield from filter(None, _PLACEHOLDER.split(text))
