"""Mentions that no scope can explain: in settings, templates and other kinds of file."""

import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatch

from codegloss.languages.rename_schema import NEVER
from codegloss.rename.analysis.patterns import pattern_for
from codegloss.rename.analysis.values import union
from codegloss.rename.roles import Role
from codegloss.rename.subject import Subject
from codegloss.rename.types import Place
from codegloss.syntax.source import encode

# These files serve any language.
_KINDS = {
    "<settings>": "*.json *.yaml *.yml *.toml *.ini *.cfg *.conf *.properties *.xml *.env *.tf"
    " *.sh *.bat *.ps1 *.service *.mk Makefile Dockerfile* Procfile crontab",
    "<templates>": "*.html *.htm *.xhtml *.txt *.tmpl *.tpl *.template *.yaml *.yml *.xml *.sql",
}
_BY_PATH = {
    "files": "<settings>",
    "pattern": r"""OWNER((\.\w+)?['"]\))?(\.|#|::?| import [\w, ]*)NAME""",
    "why": "a setting or script may name it",
}


def unread_uses(subject: Subject) -> Iterator[Place]:
    workspace, name = subject.workspace, subject.name
    if not subject.members and subject.target.scope.kind != "module":
        return
    for path in workspace.unreadable.keys() & workspace.mentioning(name):
        offset = max(workspace.data[path].find(encode(name)), 0)
        yield workspace.place(path, offset, workspace.unreadable[path])
    accessor = re.fullmatch(subject.rules.accessor, name)
    for rule in (*subject.rules.unread, _BY_PATH):
        if rule.get("only") == "properties":
            yield from _matches(subject, rule, _uncapitalised(accessor[1])) if accessor else ()
        elif rule.get("only") != ("functions" if subject.is_method else "methods"):
            yield from _matches(subject, rule, name)


def strings_taken_as_names(subject: Subject) -> Iterator[Place]:
    """Strings that spell the name, where some code shows that strings may mean functions."""
    workspace = subject.workspace
    strings = [each for each in subject.mentions if each.role in (Role.STRING, Role.DATA)]
    for sign in subject.rules.takes_names if strings else ():
        search = _pattern(subject, sign, subject.name).search
        is_anywhere = "OWNER" in sign and any(map(search, workspace.data.values()))
        for each in strings:
            if is_anywhere or search(each.outline.source.data):
                yield subject.place(each, "this string may name it")


def _matches(subject: Subject, rule: Mapping[str, str], word: str) -> Iterator[Place]:
    workspace, search = subject.workspace, _pattern(subject, rule["pattern"], word).search
    names = [name for each in rule["files"].split() for name in _KINDS.get(each, each).split()]
    sources = [p for p in workspace.containing(word) if any(fnmatch(p.name, n) for n in names)]
    for path in (*sources, *workspace.others_named(*names)):
        data = workspace.data.get(path) or workspace.read(path)
        if encode(word) in data and (found := search(data)):
            yield workspace.place(path, found.end() - 1, rule["why"], data)


def _pattern(subject: Subject, template: str, word: str) -> re.Pattern[bytes]:
    owners = {owner.name for owner in subject.types}
    if not subject.is_method:
        owners |= union(subject.program.modules.words_for(o.scope.outline) for o in subject.types)
    names = "|".join(re.escape(each) for each in sorted(owners) if re.match(r"\w", each))
    return pattern_for(template, word, names or NEVER)


def _uncapitalised(word: str) -> str:
    return word[0].lower() + word[1:]
