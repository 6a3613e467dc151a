"""What a function can teach: its name, and the clean sentences of its doc comment."""

import re
from dataclasses import dataclass, field

from codegloss.names.fixed import has_fixed_name
from codegloss.syntax.declarations import Function
from codegloss.syntax.doc_comments.reading import read_comment
from codegloss.syntax.words import first_sentence, words

# Free to change, but a convention chose them and the code did not.
_CONVENTIONAL_NAMES = ("main", "init", "initialize", "String")
_PARAGRAPH_END = re.compile(r"\n\s*\n|<p>|\n\s*[@:]")
# Openings that say nothing, or nothing about this function.
_PADDING = re.compile(
    r"(?i)^(?:(?:public|private|internal):\s*"
    r"|(?:this is )?(?:an? )?(?:convenience|helper|utility) (?:method|function) (?:to|that|which) "
    r"|this (?:method|function) (?:will |is used to )?(?!is ))"
)
_NOISE = re.compile(
    r"(?i)inherit|todo|fixme|deprecated|https?:|nodoc|copyright|generated|eslint|rubocop|call-seq"
    r"|^(?:see |overrid|implements? |this (?:method|function) is |this is a convenience)"
    r"|[@{}|\\=<>*#$]|--"
)
_MAX_CHARACTERS = 300


@dataclass(frozen=True)
class Targets:
    """Empty where there is nothing to learn. Sentences lack a full stop, and in Go the name."""

    name: str = ""
    summary: str = ""
    params: dict[str, str] = field(default_factory=dict)
    returns: str = ""

    @property
    def has_prose(self) -> bool:
        return bool(self.summary or self.params or self.returns)


def targets_of(function: Function, description: str | None = None) -> Targets:
    """`description` comes from a data set that keeps it apart from the code."""
    name = function.name if _is_worth_naming(function) else ""
    comment = read_comment(function)
    if description is None:
        description = comment.summary if comment else ""
    if (
        function.source.language.docs.opens_with_name
    ):  # other comments are then notes, not summaries
        opening, _, rest = description.strip().partition(" ")
        description = rest if opening == function.name else ""
    if not comment:
        return Targets(name, sentence(description, 3))
    params = {
        parameter: text
        for parameter, written in comment.params.items()
        if parameter.isidentifier() and (text := sentence(written, 2))
    }
    return Targets(name, sentence(description, 3), params, sentence(comment.returns, 2))


def sentence(text: str, fewest_words: int) -> str:
    """The first sentence of a text, or nothing if that is noise."""
    text = " ".join(_PARAGRAPH_END.split(text.strip(), 1)[0].split())
    text = _PADDING.sub("", first_sentence(re.sub(r"</?\w+>|`", "", text)).strip(" .:"))
    plain = text.isascii() and text[:1].isalpha() and len(text) <= _MAX_CHARACTERS
    return text if plain and len(text.split()) >= fewest_words and not _NOISE.search(text) else ""


def is_worth_judging(function: Function) -> bool:
    """Whether a function has three lines of code: shorter ones would flatter any model."""
    end = function.node.end_byte
    left, right = function.docstring.byte_range if function.docstring else (end, end)
    data = function.source.data
    code = data[function.name_node.start_byte : left] + data[right:end]
    return _is_worth_naming(function) and sum(bool(x.strip()) for x in code.splitlines()) >= 3


def _is_worth_naming(function: Function) -> bool:
    name = function.name
    fixed = has_fixed_name(function) or name in _CONVENTIONAL_NAMES
    return bool(function.body and words(name) and name[0] not in "#$" and not fixed)
