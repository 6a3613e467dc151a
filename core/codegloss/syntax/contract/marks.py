"""What a function's decorators and opening lines say of it."""

import re

from codegloss.syntax.contract.idioms import idiom_of, is_logging
from codegloss.syntax.contract.types import Contract
from codegloss.syntax.declarations import Function
from codegloss.syntax.doc_comments.finding import preface_of
from codegloss.syntax.facts.values import TRUE, Shape
from codegloss.syntax.nodes import parts_of
from codegloss.syntax.source import text_of
from codegloss.syntax.words import words

_SUCCESSOR = re.compile(
    r"(?i)\b(?:use|call|prefer|favou?r of|replaced (?:by|with)|renamed to) (?:the )?"
    r"(?:[`'\"]#?([\w.#:]+[?!]?)"  # in quotes
    r"|#?([\w.#:]*(?:\w[_.#]\w|(?-i:[a-z][A-Z]))[\w.#:]*[?!]?)"  # spelled like an identifier
    r"|(\w+)(?:\(\))? instead)"
)


def deprecation_of(function: Function, contract: Contract) -> str | None:
    """None if it is not deprecated; else what to use instead, if the code says."""
    language, preface = function.source.language, preface_of(function)
    rules = language.contract
    notices = [preface] if rules.deprecated_head.search(preface) else []
    for call in () if rules.declares_deprecation else contract.calls:
        warns = idiom_of(call.value, language).meaning == "warn" or is_logging(call.value, language)
        text = " ".join(
            p.name for p in call.value.within() if p.shape in (Shape.STRING, Shape.NAME, Shape.CALL)
        )
        is_notice = "deprecat" in (text if warns else call.value.name).lower()
        if is_notice and call.condition == TRUE and not re.search("(?i)argument|parameter", text):
            notices.append(text)
    found = next(filter(None, map(_SUCCESSOR.search, notices)), None)
    return (found[found.lastindex or 0].rstrip(".:") if found else "") if notices else None


def route_of(function: Function) -> str:
    """As in `GET /users/{id}`. A router may put a prefix before the path."""
    if not (
        found := function.source.language.contract.route.search(preface := preface_of(function))
    ):
        return ""
    listed = re.search(r"methods\s*=\s*[\[(]([^\])]*)", preface)
    methods = words(listed[1]) if listed else words(found["method"].replace("route", "get"))
    return f"{'/'.join(methods).upper()} {found['path']}"


def help_text_of(function: Function) -> str:
    """A decorator's description of the function, and not of one of its options."""
    decorators = re.split(r"(?m)^\s*(?=@)", preface_of(function))
    own = (one for one in decorators if not re.match(r"(?i)@[\w.]*(?:option|arg|param|resp)", one))
    found = next(filter(None, map(function.source.language.contract.help_text.search, own)), None)
    return found[1] if found else ""


def opening_comment_of(function: Function) -> tuple[str, bool]:
    """The comment at the top of the body, and whether its place says that it is about all of it."""
    if not (body := function.body):
        return "", False
    inside = [n for n in function.definition.children if n.is_extra] + body.named_children
    steps = [part for part in parts_of(body) if part != function.docstring]
    if len(steps) == 1 and steps[0].type in function.source.language.contract.statements.get(
        "block", ()
    ):
        steps = parts_of(steps[0]) or steps
    nodes = [
        node
        for node in inside
        if node.is_extra and steps and node.end_byte <= steps[0].start_byte
        if node.start_point.row > function.name_node.start_point.row
    ]
    if not nodes:
        return "", False
    lines = (line.strip().strip("/*# ") for node in nodes for line in text_of(node).splitlines())
    is_apart = steps[0].start_point.row > nodes[-1].end_point.row + 1
    return " ".join(filter(None, lines)), is_apart or len(steps) == 1
