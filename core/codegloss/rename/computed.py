"""Doubts about code that reaches members by a computed name, such as `getattr(x, "on_" + y)`."""

import re
from collections.abc import Iterator
from pathlib import Path

from codegloss.rename.mentions import Role
from codegloss.rename.reflection import Reflection, name_pieces, reflections
from codegloss.rename.types import Place
from codegloss.rename.values import Owner, Unsure, only, owners_in, union
from codegloss.rename.verdicts import Subject
from codegloss.source import encode


def computed_uses(subject: Subject) -> Iterator[Place]:
    if not subject.members:
        return
    workspace = subject.workspace
    strings = [mention for mention in subject.mentions if mention.role is Role.STRING]
    reflective = re.compile(encode(subject.rules["reflective"])).search
    # A symbol is made to name a method, and may be sent from anywhere.
    symbols = any(m.node.type in subject.rules.get("symbols", ()) for m in strings)
    paths = [*workspace.data] if symbols else _nearby(subject)
    spelt_in = {mention.outline.path for mention in strings}
    for outline in workspace.outlines(path for path in paths if reflective(workspace.data[path])):
        for each in reflections(outline):
            if each.is_computed and _may_reach(
                subject, each, bool(strings), symbols or outline.path in spelt_in
            ):
                yield workspace.place(
                    outline.path, each.key.start_byte, "a computed name may be it"
                )
                for mention in strings:
                    yield workspace.place(
                        mention.outline.path, mention.start, "this may be that name"
                    )


def _nearby(subject: Subject) -> list[Path]:
    """The files that mention the name or build one like it, and those of its classes."""
    workspace, classes = subject.workspace, subject.classes
    kin = union(only(Owner, classes.kin(owner)) for owner in subject.owners)
    paths = [*workspace.mentioning(subject.name), *(owner.scope.outline.path for owner in kin)]
    if not subject.is_method and "index" in subject.rules:
        words = subject.program.modules.words_for(subject.target.outline)
        paths += [
            p for word in words for p in workspace.matching(r"attr\(\s*[\w.]*NAME|NAME\[", word)
        ]
    beginnings, endings = (
        [re.escape(p) for p in each if len(p) > 1] for each in name_pieces(subject.name)
    )
    patterns = [rf"""{p}(?<=["'`]{p})(?:[{{%$#]|["'`]\s*\+)""" for p in beginnings]
    patterns += [rf"""{p}(?:(?<=[}}"'`]{p})|(?<=%s{p}))["'`]""" for p in endings]
    for pattern in patterns:
        search = re.compile(encode(pattern)).search
        paths += [path for path, data in workspace.data.items() if search(data)]
    return paths


def _may_reach(subject: Subject, site: Reflection, spelt: bool, spelt_here: bool) -> bool:
    program, name = subject.program, subject.name
    fragments = set(site.fragments(program))
    built = fragments & union(name_pieces(name))
    if fragments and not built and name not in fragments:
        return False
    receivers = site.receivers(program)
    meaning = program.classes.member(receivers, subject.key)
    calls = "probe" not in site.flags and site.is_read
    if not subject.family.isdisjoint(meaning):
        is_table = any(owner.scope.kind in ("module", "object") for owner in owners_in(receivers))
        is_used = any(v is True for m, v in subject.verdicts.items() if m.role is Role.MEMBER)
        return bool(built) or spelt or (calls and (is_table or not is_used))
    if not any(len(piece) > 1 for piece in built) and not (spelt_here and site.may_call):
        return False
    return any(map(subject.reachable, only(Unsure, meaning)))
