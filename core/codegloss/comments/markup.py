"""Turn a sentence into comment text that can neither close the comment nor act as a tag."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

_CODE = re.compile(r"`([^`]+)`")
_WORD = re.compile(r"(?:`[^`]+`|[^ ])+")
_DROPPED = re.compile(r"</?pre>|[\x00-\x1f\x7f-\x9f\u200b-\u200f\u2028-\u202e\u2066-\u2069\ufeff]")
# At the start of a line these would open a tag, a list, a heading or an entry.
_OPENS_SOMETHING = re.compile(r"[-*+@:#>=|/\[!]|\.\.|\d+[.)]$|.*:$")


@dataclass(frozen=True)
class Markup:
    """Substitutions are regular expressions, applied in order."""

    code: Callable[[str], str] = "`{}`".format
    in_prose: Mapping[str, str] = field(default_factory=dict)
    everywhere: Mapping[str, str] = field(default_factory=dict)

    def words(self, sentence: str) -> list[str]:
        """The escaped pieces between which a line may break."""
        words: list[str] = []
        for word in _WORD.findall(" ".join(_DROPPED.sub(" ", sentence).split())):
            parts = _CODE.split(word)
            parts[::2] = (
                _substituted(part.replace("`", "'"), self.in_prose) for part in parts[::2]
            )
            parts[1::2] = map(self.code, parts[1::2])
            escaped = _substituted("".join(parts), self.everywhere)
            if words and _OPENS_SOMETHING.match(word):
                words[-1] += " " + escaped
            else:
                words.append(escaped)
        return words


def _substituted(text: str, table: Mapping[str, str]) -> str:
    for pattern, replacement in table.items():
        text = re.sub(pattern, replacement, text)
    return text


_HTML = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "&#64;", r"\{": "&#123;", r"\}": "&#125;"}


def _java_code(code: str) -> str:
    if re.search(r"[{}@\\]|\*/", code):
        return f"<code>{_substituted(code, _HTML)}</code>"
    return f"{{@code {code}}}"


def _rdoc_code(code: str) -> str:
    return f"+{code}+" if code.isidentifier() else f"<tt>{code}</tt>"


# A backslash is doubled later, where the docstring is known not to be raw.
_IN_DOCSTRING = {r"([\"'])\1{2,}": r"\1\1", "::+$": ":"}
_NO_BLOCK_END = {r"\*/": r"*\\/", "^/": r"\\/"}
_NO_TAG = {"@": "&#64;"}  # a backslash would not do: compilers search the text for `@internal`
_NO_MAGIC = {"(?i)(coding|_literal)[:=]": r"\1"}

PLAIN = Markup(str, everywhere={"''+": "'"})  # gofmt turns two quotes into a curly one
DOCSTRING = Markup(everywhere=_IN_DOCSTRING)
REST = Markup("``{}``".format, everywhere=_IN_DOCSTRING)
JSDOC = Markup(everywhere=_NO_BLOCK_END | _NO_TAG)
TSDOC = Markup(in_prose={r"[\\{}<>]": r"\\\g<0>"}, everywhere=_NO_BLOCK_END | _NO_TAG)
MARKDOWN_JAVADOC = Markup(in_prose={"<": "&lt;"}, everywhere=_NO_TAG | {r"\\": "&#92;"})
JAVADOC = Markup(_java_code, _HTML, {r"\\": "&#92;", r"\*/": "*&#47;"})
YARD = Markup(in_prose={r"\{|^[@\[]": r"\\\g<0>"}, everywhere=_NO_MAGIC)
RDOC = Markup(_rdoc_code, {r"^[@\[:]": r"\\\g<0>", "^-$": "--", "::+$": ":"}, _NO_MAGIC)
