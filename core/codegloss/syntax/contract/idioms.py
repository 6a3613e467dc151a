"""Recognise code with a known meaning, such as `len(x)` or `x.isEmpty()`."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from codegloss.languages import Language
from codegloss.syntax.facts.values import Expression, Shape

_OPERAND = re.compile(r"\b[xyz]\b")
# The meanings that change their first operand.
CHANGES = ("append", "push", "add", "add_all", "store", "update", "change", "remove", "clear")
LOCKS = ("lock", "read_lock")
_CHANGING = re.compile(
    "(?i:set|add|append|remove|clear|put|push|insert|delete|reset|register)(?![a-z])"
)
_OPERATORS = (Shape.COMPARISON, Shape.OPERATION)


class Idiom(NamedTuple):
    meaning: str = ""
    operands: tuple[Expression, ...] = ()
    negated: bool = False


def idiom_of(value: Expression, language: Language) -> Idiom:
    """Its meaning is empty if the language's table has none."""
    known = _table(language)
    for form, operands in _forms(value, language):
        if form in known:
            meaning, letters = known[form]
            ordered = (operand for _, operand in sorted(zip(letters, operands, strict=False)))
            return Idiom(meaning.removeprefix("not "), tuple(ordered), meaning.startswith("not "))
    if value.shape is Shape.CALL and value.target and _CHANGING.match(value.name):
        is_module = value.target.shape in (Shape.SELF, Shape.NAME)
        return Idiom() if is_module else Idiom("change", (value.target,))
    return Idiom()


def path_of(value: Expression | None) -> str:
    """`a.b.c` for a name, a member or what is called; "" if it is more than names and dots."""
    if not value or value.shape not in (Shape.NAME, Shape.MEMBER, Shape.CALL):
        return ""
    if not value.target or value.target.shape is Shape.SELF:
        return value.name
    before = path_of(value.target) if value.target.shape is not Shape.CALL else ""
    return before and f"{before}.{value.name}"


def _forms(value: Expression, language: Language) -> list[tuple[str, tuple[Expression, ...]]]:
    """The ways in which a table may spell it, the most exact first, with `_` for each operand."""
    parts, name = value.parts, value.name
    if value.shape in _OPERATORS:
        if len(parts) == 1:
            return [(f"{name} _", parts)]
        exact = [(f"_ {name} {parts[1].name}", parts)] * (parts[1].shape is Shape.NOTHING)
        return [*exact, (f"_ {name} _", parts)]
    if value.shape not in (Shape.MEMBER, Shape.CALL, Shape.INSTANCE):
        return []
    plain = tuple(part for part in parts if part.shape is not Shape.PAIR)
    if any(part.shape is Shape.SPREAD for part in parts):
        lists = []
    else:
        lists = ["" if value.shape is Shape.MEMBER else f"({', '.join('_' * len(plain))})"]
        lists += [""] * (language.contract.members_are_calls and not parts)
    lists += (f"({'_, ' * count}...)" for count in range(min(len(plain), 2), -1, -1))
    path = name if value.shape is Shape.INSTANCE else path_of(value)
    forms = [(path + arguments, plain) for arguments in lists if path]
    is_own_field = value.is_field and name in ("size", "length", "count")
    if value.target and not is_own_field:
        forms += ((f"_.{name}{arguments}", (value.target, *plain)) for arguments in lists)
    return forms


@cache
def _table(language: Language) -> dict[str, tuple[str, list[str]]]:
    tables = language.contract.operators, language.contract.idioms
    return {
        _OPERAND.sub("_", code): (meaning, _OPERAND.findall(code))
        for table in tables
        for meaning, codes in table.items()
        for code in codes
    }


def is_error(value: Expression, guards: Sequence[Expression], language: Language) -> bool:
    """Whether a value of an error type is certain not to be nil."""
    is_tested = any(
        guard.name == "!=" and guard.parts[0] == value and guard.parts[1].shape is Shape.NOTHING
        for guard in guards
    )
    is_named = "Err" in value.name or value.name.startswith(("err", "EOF"))
    is_exported = value.shape is Shape.MEMBER and value.name.isupper()  # as `syscall.EPERM` is
    is_constant = (is_named or is_exported) and value.root.shape is Shape.NAME
    is_new = is_named and value.shape is Shape.CALL and value.name.startswith(("New", "new"))
    is_made = value.shape is Shape.INSTANCE or idiom_of(value, language).meaning == "error"
    return is_tested or is_constant or is_new or is_made


def is_logging(call: Expression, language: Language) -> bool:
    return bool(language.contract.logging.matches(_dotted(call)))


def is_unseen_logging(call: Expression, language: Language) -> bool:
    return bool(language.contract.unseen_logging.matches(_dotted(call)))


def _dotted(call: Expression) -> str:
    return f"{call.target.name}.{call.name}" if call.target and call.target.name else call.name
