"""Analyse the renamed project, to see that every name still means what it did."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from codegloss.rename.analysis.outline import Definition, Outline
from codegloss.rename.analysis.program import Program
from codegloss.rename.analysis.values import Unsure, only, owners_in, union
from codegloss.rename.edits import Replacement
from codegloss.rename.family import family_of
from codegloss.rename.mentions import find_mentions
from codegloss.rename.roles import Mention, Role, defined_by
from codegloss.rename.subject import Subject
from codegloss.rename.types import Place
from codegloss.syntax.source import Source, apply_edits, encode

Plan = Mapping[Outline, list[Replacement]]
Position = tuple[Path, int]


def clashes(subject: Subject, plan: Plan, new: str) -> Iterator[Place]:
    """Where the new name is out of reach, taken, hidden, or hides something else."""
    yield from _out_of_reach(subject, plan, new)
    texts = {outline.path: _edited(outline.source, plan[outline]) for outline in plan}
    workspace = subject.workspace.with_texts(texts, (subject.name, new))
    program, moved = Program(workspace), _moved(plan)
    key = program.names.new_key = subject.key.replace(subject.name, new, 1)
    mentions = find_mentions(program, key)
    renamed = {
        now: before
        for now in defined_by(mentions)
        for before in defined_by(moved.get((now.outline.path, now.start), []))
        if before.is_lexical == now.is_lexical
    }
    target = next((now for now, before in renamed.items() if before is subject.target), None)
    family = family_of(program, target, mentions, renamed) if target else frozenset()
    for each in renamed:
        if why := _why_rebound(program, each, family):
            yield workspace.place(each.outline.path, each.start, why)
    found_at: dict[Position, list[Mention]] = {}
    for mention in mentions:
        position = mention.outline.path, mention.start
        found_at.setdefault(position, []).append(mention)
        if family.isdisjoint(mention.meaning):
            continue
        if mention.role is Role.DEFINITION and mention.definitions[0] not in renamed:
            yield workspace.place(*position, f"`{new}` is already defined here")
        elif mention.is_use and position not in moved:
            yield workspace.place(*position, f"this `{new}` would come to mean the function")
    for position, before in moved.items():
        uses = [each for each in before if each.role is not Role.COMMENT]
        if sum(_still_means(now, family, uses) for now in found_at.get(position, ())) < len(uses):
            yield workspace.place(*position, f"`{new}` would mean something else here")
    for path in workspace.unreadable.keys() & workspace.mentioning(new):
        if path.parent == subject.target.outline.path.parent and subject.members:
            yield workspace.place(path, 0, workspace.unreadable[path])


def _out_of_reach(subject: Subject, plan: Plan, new: str) -> Iterator[Place]:
    """Uses from which the mere spelling of the new name would hide the function."""
    program, home = subject.program, subject.target.outline
    is_mangled = program.members.is_private(new) and not subject.is_method
    for outline, replacements in plan.items():
        is_abroad = program.modules.identity(outline) != program.modules.identity(home)
        for mention in (each.mentions[0] for each in replacements):
            in_class = is_mangled and any(
                s.kind == "class" for s in outline.scopes_around(mention.node)
            )
            if in_class or (is_abroad and not subject.is_public(new)):
                yield subject.place(
                    mention, f"a function named `{new}` cannot be reached from here"
                )


def _why_rebound(program: Program, each: Definition, family: frozenset[Definition]) -> str | None:
    """How an import that does not spell a module's variable may yet set it."""
    outline, name = each.outline, each.name
    if not program.rules.stars_rebind or each not in outline.variables(name).get(outline.top, ()):
        return None
    child = program.modules.child(program.classes.owner(outline.top), name)
    # `from .name import name` is safe: the submodule is loaded first, and only once.
    homes = owners_in(union(program.modules.exports(d.outline) for d in family if d.is_function))
    if child and homes.isdisjoint(owners_in(child)):
        return f"the package has a submodule named `{name}`"
    later = program.names.starred(outline, name, each.start) - family
    if only(Definition, later) or (later and not name.startswith("_")):
        return f"a later star import may bring another `{name}`"
    return None


def _edited(source: Source, replacements: list[Replacement]) -> Source:
    data = apply_edits(source.data, (each.edit for each in replacements))
    return Source.parse(data, source.language, source.path)


def _moved(plan: Plan) -> dict[Position, list[Mention]]:
    """The renamed mentions, by where each stands afterwards."""
    moved = {}
    for outline, replacements in plan.items():
        shift = 0
        for each in replacements:
            moved[outline.path, each.edit.start + shift + each.name_at] = each.mentions
            shift += len(encode(each.edit.text)) - (each.edit.end - each.edit.start)
    return moved


def _still_means(now: Mention, family: frozenset[Definition], before: list[Mention]) -> bool:
    if any(only(Unsure, each.meaning) for each in before):  # only the old name made it certain
        return bool(only(Unsure, now.meaning)) or not family.isdisjoint(now.meaning)
    return bool(now.meaning) and family.issuperset(now.meaning)
