"""Run the doc comment API on a text with a `$0` cursor, with fixed prose in place of the model."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from codegloss.comments.check import check_comment
from codegloss.comments.write import write_comments
from codegloss.prose.contract.writer import ContractWriter
from codegloss.prose.draft import write_in_turn
from codegloss.prose.types import Origin, Part, Prose, Sentence
from codegloss.syntax.declarations import function_at
from codegloss.syntax.source import Source, apply_edits, decode, encode
from codegloss.workspace.project import Project
from codegloss.workspace.settings import Settings

CASES = Path(__file__).with_name("cases")


def prose_of(request, summary, params, returns=""):
    """These sentences, which a run finds worth writing, and the code's own on the errors."""
    texts = [(Part.SUMMARY, "", summary)] * request.summary
    texts += ((Part.PARAM, name, params[name]) for name in request.params)
    texts += [(Part.RETURNS, "", returns)] * request.returns
    given = (
        Sentence(part, text, Origin.MODEL, name, not request.every_entry)
        for part, name, text in texts
    )
    (facts,) = write_in_turn([ContractWriter()], [request])
    return Prose((*given, *facts.of(Part.RAISES)))


def fixed_prose(requests):
    return [
        prose_of(one, "Do the work.", {name: f"The {name}." for name in one.params}, "The outcome.")
        for one in requests
    ]


def project_with(root=Path("/nonexistent"), **settings):
    return Project(root, Settings(**settings))


def pointed(language, text, path=None):
    """The function at `$0`."""
    before, _, after = text.partition("$0")
    function = function_at(Source.parse(before + after, language, path), len(encode(before)))
    assert function
    return function


def rewritten(functions, project=None, write=fixed_prose):
    results = write_comments(functions, project or project_with(), write)
    assert not [result.problem for result in results if result.problem]
    edits = [result.edit for result in results if result.edit]
    return decode(apply_edits(functions[0].source.data, edits))


def words_in(data):
    return Counter(re.findall(r"\w+", decode(data).lower()))


def lost_in_run(source, functions, results):
    """The words that the edits lose, apart from the names that a check says were changed."""
    after = apply_edits(source.data, [one.edit for one in results if one.edit])
    messages = " ".join(check_comment(function).message for function in functions)
    renamed = re.findall(r"`([^`]+)` is now", messages)
    return set(words_in(source.data) - words_in(after)) - set(
        re.findall(r"\w+", " ".join(renamed).lower())
    )


@dataclass
class Case:
    """From `cases/<language>.<topic>.txt`: a `=== title [style]` line, then a diff with `$0`."""

    language: str
    title: str
    style: tuple[str, ...]
    before: str
    after: str


def cases(topic):
    found = []
    for path in sorted(CASES.glob(f"*.{topic}.txt")):
        for block in ("\n" + path.read_text("utf-8")).split("\n=== ")[1:]:
            head, *lines = block.rstrip("\n").split("\n")
            title, _, style = head.rstrip("]").partition(" [")
            before, after = (
                "".join(line[1:] + "\n" for line in lines if not line.startswith(other))
                for other in "+-"
            )
            language = path.name.partition(".")[0]
            found.append(Case(language, title, tuple(style.split()), before, after))
    return found
