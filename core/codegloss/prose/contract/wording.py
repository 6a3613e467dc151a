"""Name a value in English, or as short code. What cannot be named truly raises `Unsayable`."""

import re
import tomllib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import ParamSpec

from codegloss.prose.draft import Draft
from codegloss.prose.english import listed, with_article
from codegloss.prose.phrases import is_noun_group, words_of
from codegloss.prose.values import owner_phrase
from codegloss.syntax.contract.idioms import Idiom, idiom_of
from codegloss.syntax.facts.values import LITERALS, UNKNOWN, Expression, Shape
from codegloss.syntax.words import is_quotable, words

PHRASES = tomllib.loads(Path(__file__).with_name("phrases.toml").read_text("utf-8"))
P = ParamSpec("P")

_LONGEST_CODE, _LONGEST_FORM = 60, 72
_SHORTEST_OPENING, _LONGEST_OPENING = 6, 40
_MOST_ITEMS = 6
_ARITHMETIC = ("+", "-", "*", "/", "//", "%", "**", "&", "|", "<<", ">>")
_MAPS = re.compile(r"(?:[^s]s|map|cache|dict|table|index|registry|environ|env|config|data|by \w+)$")
_SHORT_NOUNS = [["row"], ["key"], ["tag"], ["job"], ["URL"], ["ID"]]
_GAP = re.compile(r"%(?:\(\w+\))?[-+#\d.]*[a-zA-Z]|\{[^{}]*\}")


class Unsayable(Exception):
    pass


def attempt(say: Callable[P, str], *args: P.args, **kwargs: P.kwargs) -> str:
    """What it says, or nothing."""
    try:
        return say(*args, **kwargs)
    except Unsayable:
        return ""


def item_noun(values: Iterable[Expression]) -> str:
    """What the loop that they are in calls its item, if that is a noun."""
    names = (one.name for value in values for one in value.within() if one.shape is Shape.ITEM)
    name = words_of(next(names, ""))
    return (
        " ".join(name)
        if is_noun_group(name) and (len("".join(name)) > 3 or name in _SHORT_NOUNS)
        else "item"
    )


class Wording:
    def __init__(self, draft: Draft) -> None:
        self.function, self.facts, self.contract = draft.function, draft.facts, draft.contract
        self.language = draft.function.source.language
        self.parameters = {one.name: one for p in draft.facts.parameters for one in (p, *p.fields)}
        self.is_harmless = draft.checker.is_harmless

    def word(self, key: str) -> str:
        """What the language calls a list, true and so on."""
        return self.language.contract.words.get(key, key)

    def idiom(self, value: Expression) -> Idiom:
        return idiom_of(value, self.language)

    @property
    def itself(self) -> str:
        return owner_phrase(self.function) or "this object"

    def code(self, value: Expression) -> str:
        return f"`{self._quotable(self._spelled(value))}`"

    def noun(self, value: Expression) -> str:
        meaning, operands, _ = self.idiom(value)
        if meaning == "format":
            if value.shape is Shape.CALL:
                return self._form(
                    self._format(operands[0], value.parts[value.target != operands[0] :])
                )
            if operands[0].shape is Shape.STRING:
                is_several = operands[1].shape is Shape.SEVERAL
                return self._form(
                    self._format(operands[0], operands[1].parts if is_several else operands[1:])
                )
        if meaning in PHRASES["values"] and (meaning[:6] != "lookup" or self.is_map(operands[0])):
            nouns = [self.operand(one) for one in operands]
            return str(PHRASES["values"][meaning]).format(*nouns)
        match value.shape:
            case Shape.NOTHING:
                return value.name or self.word("nothing")
            case Shape.BOOLEAN:
                return self.word(value.name)
            case _ if value.is_empty:
                return f"an empty {self.word(value.shape)}"
            case Shape.NUMBER:
                return self._quotable(value.name)
            case Shape.SELF:
                return f"`{value.code}`" if self._names_its_object(value) else self.itself
            case Shape.INSTANCE if value.name.replace(".", "").replace(":", "").isidentifier():
                return f"a new `{value.name}`"
            case Shape.PREVIOUS if value.target:
                return f"the previous value of {self.code(value.target)}"
            case Shape.TEMPLATE:
                return self._form(value.parts)
            case Shape.OPERATION if value.name == "+" and _has_text(pieces := _summands(value)):
                return self._form(pieces)
            case Shape.MAP if keys := self._keys(value):
                kind = with_article(self.word("map"))
                return f"{kind} with the key{'s' * (len(keys) > 1)} {listed(keys)}"
            case Shape.LIST | Shape.SEVERAL if 0 < len(value.parts) <= _MOST_ITEMS:
                items = [self.operand(part) for part in value.parts]
                return f"{with_article(self.word(value.shape))} of {listed(items)}"
            case Shape.INDEX if (
                value.target
                and value.parts[0].shape is Shape.ARGUMENT
                and self.is_map(value.target)
            ):
                return f"the entry for {self.code(value.parts[0])} in {self.code(value.target)}"
        return self.code(value)

    def operand(self, value: Expression) -> str:
        """A noun that is short and plain enough to stand inside another phrase."""
        value = self.as_given(value)
        if "," in re.sub("`.*?`", "", text := self.noun(value)) or " with " in text:
            return self.code(value)
        return text

    def as_given(self, value: Expression) -> Expression:
        """The argument, for a value that is the argument or the fallback that its entry states."""
        for fallback in self.contract.fallbacks:
            if value.shape in (Shape.CHOICE, Shape.LOGIC) and {*value.parts[-2:]} == {
                fallback.subject,
                fallback.value,
            }:
                return fallback.subject
        return value

    def is_map(self, value: Expression) -> bool:
        """Whether its name says that it holds entries. A `get` of anything else may do anything."""
        return bool(_MAPS.search(" ".join(words(value.name))))

    def callee(self, call: Expression) -> str:
        """What is called, without the arguments."""
        if not call.name and call.target:
            if call.target.shape is Shape.CALL:
                raise Unsayable  # it would read as that call's own result
            return self.code(call.target)
        if call.target and call.target.shape in (Shape.UNKNOWN, Shape.PART):
            return self.code(Expression(Shape.NAME, f"{call.target.name}.{call.name}".strip(".")))
        shape = Shape.MEMBER if call.target else Shape.NAME
        return self.code(Expression(shape, call.name, call.target))

    def _keys(self, value: Expression) -> list[str]:
        is_fixed = all(part.shape is Shape.PAIR and part.name for part in value.parts)
        is_short = len(value.parts) <= _MOST_ITEMS + 2
        return [f"`{self._quotable(part.name)}`" for part in value.parts if is_fixed and is_short]

    def _format(self, template: Expression, values: tuple[Expression, ...]) -> list[Expression]:
        texts = _GAP.split(template.name)
        is_in_order = all(
            gap == "{}" or (gap[0] == "%" and "(" not in gap) for gap in _GAP.findall(template.name)
        )
        if template.shape is not Shape.STRING or len(texts) != len(values) + 1 or not is_in_order:
            raise Unsayable
        pieces = [Expression(Shape.STRING, texts[0])]
        for value, text in zip(values, texts[1:], strict=True):
            pieces += value, Expression(Shape.STRING, text)
        return pieces

    def _form(self, pieces: Sequence[Expression]) -> str:
        if not _has_text(pieces):
            raise Unsayable
        if whole := attempt(self._whole_form, pieces):
            return f"a string of the form `{whole}`"
        opening = pieces[0].name if pieces[0].shape is Shape.STRING else ""
        if (
            len(opening := opening[:_LONGEST_OPENING].rpartition(" ")[0].rstrip())
            < _SHORTEST_OPENING
            or opening[0] == " "
        ):
            raise Unsayable
        return f"a string that starts with `{self._quotable(opening)}`"

    def _whole_form(self, pieces: Sequence[Expression]) -> str:
        texts = (p.name if p.shape is Shape.STRING else f"{{{self._label(p)}}}" for p in pieces)
        text = "".join(texts)
        return self._quotable(text if text == text.strip() else f'"{text}"', _LONGEST_FORM)

    def _label(self, value: Expression) -> str:
        """A name for what is filled into a text."""
        value = self.as_given(value)
        meaning, operands, _ = self.idiom(value)
        if meaning == "as_text" or value.name in ("inspect", "repr"):
            return self._label((*operands, *value.parts, value.target or UNKNOWN)[0])
        if value.shape is Shape.CALL and len(value.parts) == 1:
            return f"{value.name}({self._label(value.parts[0])})"
        name = value.name.lstrip("@#")
        if (
            not name.isidentifier()
            or meaning in PHRASES["values"].keys() - {"length", "size"}
            or value.shape in LITERALS
            or (value.parts and value.shape is not Shape.PART)
        ):
            raise Unsayable
        return name

    def _names_its_object(self, value: Expression) -> bool:
        return bool(value.code) and value.code not in self.language.rules.self_words

    def _spelled(self, value: Expression) -> str:
        name, target = value.name, value.target and self.as_given(value.target)
        match value.shape:
            case Shape.ARGUMENT | Shape.NAME | Shape.NUMBER:
                return name
            case Shape.NOTHING | Shape.BOOLEAN:
                return self.noun(value)
            case Shape.STRING | Shape.SELF if value.code:
                return value.code
            case Shape.OTHER if re.fullmatch(
                r"[A-Z\[*][\w.:<>*\[\]]*|[a-z]+(\.[A-Z]\w*)?|/.+/\w*", name
            ):
                return name  # a type or a pattern
            case Shape.LIST | Shape.MAP if value.is_empty:
                return value.code
            case Shape.MEMBER if target and target.shape is Shape.SELF:
                bare = name.lstrip("@")
                if self._names_its_object(target) or bare in self.parameters:
                    return name if name != bare else f"{target.code or self.word('self')}.{name}"
                return bare
            case Shape.MEMBER if target:
                return f"{self._enclosed(target)}.{name}"
            case Shape.INDEX if target:
                return f"{self._enclosed(target)}[{self._all(value)}]"
            case Shape.CALL if not value.parts and self.language.contract.members_are_calls:
                return self.callee(value)[1:-1]
            case Shape.CALL if not target or target.shape not in (Shape.UNKNOWN, Shape.PART):
                return f"{self.callee(value)[1:-1]}({self._all(value)})"
            case Shape.PAIR if name and (mark := re.match(r"\w+( ?= ?|: )", value.code)):
                return name + mark[1] + self._spelled(value.parts[0])
            case Shape.OPERATION if name in _ARITHMETIC and len(value.parts) == 2:
                left, right = value.parts
                is_chain = left.name == name or {left.name, name} == {"+", "-"}
                return f"{self._grouped(left, is_chain)} {name} {self._grouped(right)}"
        raise Unsayable

    def _grouped(self, value: Expression, is_clear: bool = False) -> str:
        text = self._spelled(value)
        return f"({text})" if value.shape is Shape.OPERATION and not is_clear else text

    def _all(self, value: Expression) -> str:
        return ", ".join(self._spelled(self.as_given(part)) for part in value.parts)

    def _enclosed(self, value: Expression) -> str:
        if value.shape is Shape.CALL and value.parts:
            raise Unsayable  # a reader would have to run it in their head
        return self._grouped(value)

    def _quotable(self, text: str, limit: int = _LONGEST_CODE) -> str:
        if not is_quotable(text, limit) or not self.is_harmless(text):
            raise Unsayable
        return text


def _summands(value: Expression) -> list[Expression]:
    if value.shape is Shape.OPERATION and value.name == "+" and len(value.parts) == 2:
        return [*_summands(value.parts[0]), value.parts[1]]
    return [value]


def _has_text(pieces: Sequence[Expression]) -> bool:
    return any(piece.shape is Shape.STRING and piece.name for piece in pieces)
