"""Doubts about code that is made from the function at run time: from its name, or from its text."""

import re
from collections.abc import Iterator
from pathlib import Path

from codegloss.rename.analysis.outline import Definition
from codegloss.rename.analysis.patterns import pattern_for
from codegloss.rename.analysis.values import Outside, Unsure, only
from codegloss.rename.mentions import find_mentions
from codegloss.rename.roles import Mention, defined_by
from codegloss.rename.subject import Subject
from codegloss.rename.types import Place
from codegloss.syntax.source import decode, encode

_AFFIX = re.compile(
    rb"""(?:["'`]|def\ )(\w+)(?:[$#]?\{|%s|["'`]\s*\+)  # f"a{x}", "a%s" or "a" + x
    |(?:\}|%s|\+\s*["'`])([\w?!]+)["'`\s(;]  # the same, with x first
    |(?:fix|[wW]ith\??)\(["'](\w+)  # x.removesuffix("a")
    """,
    re.VERBOSE,
)
_STRINGS = ("string_content", "string_fragment")
_LONGEST_PREFIX = 32


def derived_names(subject: Subject) -> Iterator[Place]:
    """Uses of a name such as `queryAsync`, which nothing defines and something may derive."""
    workspace, rules = subject.workspace, subject.rules
    if not subject.members or not rules.makes_members or not (longer := _longer_names(subject)):
        return
    makers = {path for sign in rules.makes_members for path in workspace.containing(sign)}
    pieces = {
        decode(b"".join(found)) for path in makers for found in _AFFIX.findall(workspace.data[path])
    }
    is_known = pattern_for(rules.derived_names, subject.name).fullmatch
    for word, added in longer.items():
        if added <= pieces or is_known(encode(word)):
            found = find_mentions(subject.program, subject.key.replace(subject.name, word, 1))
            if all("source" in each.parts for each in defined_by(found)):
                why = f"`{word}` may be derived from its name"
                yield from (subject.place(each, why) for each in found if _is_on(subject, each))


def _longer_names(subject: Subject) -> dict[str, set[str]]:
    """The project's words that hold the name, each with what it adds before and after."""
    workspace, name, found = subject.workspace, subject.name, {}
    for spelling in {name, name[0].upper() + name[1:]}:
        before = "(?<![a-z0-9]TEXT)" if spelling[0].islower() else ""
        pattern = pattern_for(rf"TEXT{before}([_A-Z]\w*|[?!]|(?!\w))", spelling)
        for data in map(workspace.data.__getitem__, workspace.containing(spelling)):
            for each in pattern.finditer(data):
                lead = data[max(each.start() - _LONGEST_PREFIX, 0) : each.start()]
                prefix, suffix = decode(re.split(rb"\W", lead)[-1]), decode(each[1])
                if prefix or (suffix and spelling == name):
                    found[prefix + spelling + suffix] = {prefix, suffix} - {""}
    return found


def _is_on(subject: Subject, use: Mention) -> bool:
    """Whether a name is looked for on something that may have the function."""
    if not use.is_use or only(Outside, use.meaning) or use.definitions:
        return False
    meaning = subject.program.members.reached(use.receivers, subject.key)
    return not subject.family.isdisjoint(meaning) or bool(only(Unsure, meaning))


def quoted_code(subject: Subject, ours: list[Mention]) -> Iterator[Place]:
    """Strings that spell the name, and may be run together with the text of a function."""
    workspace, name = subject.workspace, subject.name
    strings = [
        (outline, start)
        for outline in workspace.outlines(workspace.mentioning(name))
        for start, node in outline.occurrences(name)
        if node.type in _STRINGS
    ]
    if not strings or not subject.rules.takes_text:
        return
    takers, runs_text = _takers_of_text(subject, ours), pattern_for(subject.rules.runs_text).search
    for outline, start in strings:
        data = outline.source.data
        is_call = data.startswith(encode(name + "("), start)
        if outline.path in takers or (is_call and (takers or runs_text(data))):
            why = "this may be run with the text of a function that has the name"
            yield workspace.place(outline.path, start, why)


def _takers_of_text(subject: Subject, ours: list[Mention]) -> set[Path]:
    """The files that take the text of the function, or of a function or class that uses it."""
    around = (scope.definition for m in ours for scope in m.outline.scopes_around(m.node))
    names = {subject.name, *(each.name for each in only(Definition, around))}
    return {
        outline.path
        for outline in subject.workspace.outlines(subject.workspace.mentioning(subject.name))
        for found in pattern_for(subject.rules.takes_text).finditer(outline.source.data)
        if decode(b"".join(found.groups(b""))) in names
    }
