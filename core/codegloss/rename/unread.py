"""Mentions that no scope can explain: in templates, other languages and unreadable files."""

from collections.abc import Iterator
from fnmatch import fnmatch

from codegloss.rename.analysis.rules import pattern_for
from codegloss.rename.subject import Subject
from codegloss.rename.types import Place
from codegloss.source import encode


def unread_uses(subject: Subject) -> Iterator[Place]:
    workspace, spelling = subject.workspace, encode(subject.name)
    if not subject.members and subject.target.scope.kind != "module":
        return
    for path in workspace.unreadable.keys() & workspace.mentioning(subject.name):
        offset = max(workspace.data[path].find(spelling), 0)
        yield workspace.place(path, offset, workspace.unreadable[path])
    sources = {path: data for path, data in workspace.data.items() if spelling in data}
    for rule in subject.rules.unread:
        if rule.get("only") == ("functions" if subject.is_method else "methods"):
            continue
        names, search = rule["files"].split(), pattern_for(rule["pattern"], subject.name).search
        texts = {p: data for p, data in sources.items() if any(fnmatch(p.name, n) for n in names)}
        texts |= {path: workspace.read(path) for path in workspace.others_named(*names)}
        for path, data in texts.items():
            if spelling in data and (found := search(data)):
                yield workspace.place(path, found.end() - 1, rule["why"], data)
