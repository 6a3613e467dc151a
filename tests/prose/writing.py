"""Ask the writers for the last function of a text, with a model whose drafts the test gives."""

from pathlib import Path

from codegloss.model.questions import Candidate
from codegloss.prose.choice import writer_for
from codegloss.prose.types import ProseRequest
from codegloss.syntax.declarations import find_functions
from codegloss.syntax.facts import facts_of
from codegloss.syntax.source import Source
from codegloss.workspace.project import Project
from codegloss.workspace.settings import Settings

WRAPPERS = {"java": "class Box {{ {} }}", "go": "package a\n{}\n"}


class Drafts:
    """A model with one draft for each task or parameter, that finds any given answer likely."""

    def __init__(self, drafts=None, log_probability=-1.0, complete=True):
        self.drafts, self.rest = drafts or {}, (log_probability, 6, complete)

    def answer(self, requests):
        return [[self.candidates(question) for question in r.questions] for r in requests]

    def candidates(self, question):
        text = question.given or self.drafts.get(question.parameter or question.task)
        return [Candidate(text, *self.rest)] if text else []


def request_for(language, text, path=None, index=-1):
    is_bare = "class " not in text and not text.startswith("package")
    whole = WRAPPERS.get(language, "{}").format(text) if is_bare else text
    function = find_functions(Source.parse(whole, language, path))[index]
    facts = facts_of(function)
    names = tuple(parameter.name for parameter in facts.parameters)
    return ProseRequest(function, facts, True, names, facts.returns or facts.yields, True)


def prose(language, text, model=None, path=None, index=-1):
    project = Project(path.parent if path else Path("/nonexistent"), Settings())
    return writer_for(project, model or Drafts())([request_for(language, text, path, index)])[0]
