"""Doubts about code that reaches members by a computed name, such as `getattr(x, "on_" + y)`."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from tree_sitter import Node

from codegloss.rename.analysis.classes import FEW_FILES
from codegloss.rename.analysis.outline import spelled
from codegloss.rename.analysis.patterns import pattern_for
from codegloss.rename.analysis.reflection import Reflection, is_no_name, pieces
from codegloss.rename.analysis.values import SOME_MODULE, Owner, Unsure, only, owners_in, union
from codegloss.rename.roles import Mention, Role
from codegloss.rename.subject import Subject
from codegloss.rename.types import Place
from codegloss.syntax.nodes import ancestors
from codegloss.syntax.source import text_of

_JOINED_AFTER = r"""TEXT(?<=["'`]TEXT)(?:[{%$#]|["'`]\s*\+)"""
_JOINED_BEFORE = r"""TEXT(?:(?<=[}"'`]TEXT)|(?<=%sTEXT))["'`]"""
_HTTP_VERB = re.compile(r"method\.(lower|downcase|toLowerCase)")
_HELD_WHOLE = r"attr\(\s*[\w.]*NAME|TEXT\[|TEXT as |(\* as|\w = require\().*NAME"


def computed_uses(subject: Subject, is_used: bool) -> Iterator[Place]:
    """`is_used` says whether any code names the function outright."""
    workspace, rules = subject.workspace, subject.rules
    strings = [each for each in subject.mentions if each.role is Role.STRING]
    keywords = [each for each in subject.mentions if each.role is Role.LABEL]
    # A symbol is made to name a method, and so is a string that is a function's only trace.
    anywhere = any(each.is_symbol or not is_used for each in strings)
    seen_in = {each: {each.outline.path, *_takers(subject, each)} for each in strings}
    is_reflective = pattern_for(rules.reflective).search
    paths = workspace.data if anywhere else [*_nearby(subject, strings), *union(seen_in.values())]
    for outline in workspace.outlines([p for p in paths if is_reflective(workspace.data[p])]):
        near = [each for each in strings if anywhere or outline.path in seen_in[each]]
        for site in subject.program.reflections.of(outline):
            if site.is_computed and _may_reach(subject, site, bool(strings), bool(near), is_used):
                why = "a computed name may be it"
                yield workspace.place(outline.path, site.key.start_byte, why)
                yield from (subject.place(each, "this may be that name") for each in near[:3])
            elif keywords and "fills" in site.flags and site.is_computed and _is_on(subject, site):
                yield from (subject.place(each, "this may set it by name") for each in keywords)


def _takers(subject: Subject, string: Mention) -> Iterator[Path]:
    """The files of the project's functions that a string is passed to."""
    outline, workspace = string.outline, subject.workspace
    for call in islice(ancestors(string.node), 3):
        kind, parts = outline.shape(call)
        if kind in ("call", "send"):
            name = text_of(parts[kind == "send"]).rpartition(".")[2]
            files = workspace.mentioning(name) if name.isidentifier() else []
            for each in workspace.outlines(files if len(files) <= FEW_FILES else ()):
                if any(d.is_function and d.name == name for d in each.all_definitions):
                    yield each.path


def _is_on(subject: Subject, site: Reflection) -> bool:
    receivers = subject.program.reflections.receivers(site)
    return not subject.family.isdisjoint(subject.program.members.reached(receivers, subject.key))


def _nearby(subject: Subject, strings: list[Mention]) -> list[Path]:
    """The files that spell the name or build one like it, and those that hold the function."""
    workspace, program = subject.workspace, subject.program
    kin = union(only(Owner, program.classes.kin(o)) for o in subject.owners if o.kind != "module")
    paths = [each.outline.path for each in (subject.mentions if subject.is_method else strings)]
    paths += [owner.scope.outline.path for owner in kin | subject.owners]
    if not subject.is_method:  # then only code that holds the module matters
        for word in program.modules.words_for(subject.target.outline):
            paths += workspace.matching(_HELD_WHOLE, word)
    for template, found in zip((_JOINED_AFTER, _JOINED_BEFORE), cuts_of(subject.name), strict=True):
        for piece in sorted((piece for piece in found if len(piece) > 1), key=len):
            search = pattern_for(template, piece).search
            builders = [p for p in workspace.containing(piece) if search(workspace.data[p])]
            paths += [p for p in builders if subject.is_method or subject.loads_modules(p)]
    return paths


def _may_reach(
    subject: Subject, site: Reflection, spelt: bool, spelt_near: bool, is_used: bool
) -> bool:
    program = subject.program
    if not subject.is_method and not _may_be_module(subject, site):
        return False
    origins = program.reflections.origins(site)
    literal = union(map(pieces, origins))
    built = literal & union(cuts_of(subject.name))
    if any(re.sub(r"""["'`+\s]""", "", text_of(each)) == subject.name for each in origins):
        built = literal
    if (literal and not built) or (origins and all(map(is_no_name, origins))):
        return False
    receivers = program.reflections.receivers(site)
    meaning = program.members.reached(receivers, subject.key)
    is_long = any(len(piece) > 1 for piece in built)
    if subject.family.isdisjoint(meaning):
        is_likely = is_long or (spelt_near and site.may_call)
        unsure = only(Unsure, meaning if subject.is_method else meaning & SOME_MODULE)
        return is_likely and any(map(subject.is_reachable, unsure))
    if built or spelt_near or (spelt and site.may_call):
        return True
    is_table = any(owner.kind in ("module", "object") for owner in owners_in(receivers))
    is_dispatch = site.is_invoked and _may_be_input(subject.name, origins)
    return site.fetches and (is_table or not is_used or is_dispatch)


def _may_be_input(name: str, origins: list[Node]) -> bool:
    """Input does not name a private method, and an HTTP verb is a single word."""
    is_verb = any(_HTTP_VERB.search(text_of(each)) for each in origins)
    return not name.startswith(("_", "#")) and not (is_verb and cuts_of(name)[0])


def _may_be_module(subject: Subject, site: Reflection) -> bool:
    """A test by spelling, which spares working out the type of every other receiver."""
    outline, modules = site.outline, subject.program.modules
    if not site.object:
        return False
    if outline is subject.target.outline and subject.rules.open_objects:
        return True  # there the exported object may go by any name
    words = union(modules.words_for(owner.scope.outline) for owner in subject.owners)
    word = text_of(site.object).rpartition(".")[2]
    aliases = [each.parts for each in outline.definitions.get(word, ())]
    if word in words or any(spelled(parts.get("imported")) in words for parts in aliases):
        return True
    nodes = [site.object, *(parts["value"] for parts in aliases if "value" in parts)]
    is_copy = any(n.id in outline.scope_of and outline.scope_of[n.id].bases for n in nodes)
    return is_copy or any(
        n.id in outline.module_paths or n.id in outline.marked["exports"] for n in nodes
    )


def cuts_of(name: str) -> tuple[set[str], set[str]]:
    """The beginnings and the endings of a name, cut where its words meet."""
    cuts = [found.start() for found in re.finditer(r"(?<=_)|(?=[_A-Z?!])", name)]
    cuts = [cut for cut in cuts if 0 < cut < len(name)]
    return {name[:cut] for cut in cuts}, {name[cut:] for cut in cuts}
