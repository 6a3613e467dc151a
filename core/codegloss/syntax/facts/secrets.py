"""The literals of a function that may be secrets. In doubt, one counts as a secret."""

import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from codegloss.languages import Language
from codegloss.syntax.declarations import Function
from codegloss.syntax.facts.expressions import shape_of
from codegloss.syntax.facts.flow import Flow
from codegloss.syntax.facts.values import Shape
from codegloss.syntax.nodes import ancestors, holds
from codegloss.syntax.parameter import Parameter
from codegloss.syntax.source import decode, text_of
from codegloss.syntax.words import words

# In an identifier's words, with a space between them.
_SECRET_NAME = re.compile(
    r"\b(?:pass(?:word|wd|phrase|code)?|pwd?|secret|token|cred(?:ential)?|auth\w*|bearer|cookie|pin|otp"
    r"|salt|signature|hmac|digest|jwt|dsn|licen[cs]e|apikey|(?:api|access|priv(?:ate)?|enc|master|admin"
    r"|signing|encryption|session|shared) (?:key|code|id))s?\b"
)
_DENIAL = re.compile(r"Permission|Auth|Forbidden|Denied|Security|Credential|Login|Access")
_LOOKS_LIKE_KEY = re.compile(
    r"://[^/\s]+:[^/\s]+@|PRIVATE KEY|(?<![\w-])(?=[\w+/=-]*\d)[\w+/=-]{16}"
)
# A word with digits or signs in it, as people make passwords, unless it names a standard.
_LOOKS_LIKE_PASSWORD = re.compile(
    r"(?!(?i:utf|sha|md|base|u?int|float|latin|ipv|http|tls|ssl|aes|cp|iso|win|python|[ehrp]s)v?\d)"
    r"(?=.*[a-zA-Z]{3})(?=.*[\d!@#$])[a-zA-Z\d][a-zA-Z\d!@#$]{5,}"
)
_AFTER_ACCOUNT = re.compile(rb"""["'](?:admin|administrator|root|postgres|sa)["'][^"'\n]*$""")
_TYPE_NAMES = ("string", "number", "boolean", "object", "function", "undefined", "symbol", "bigint")
_CONTEXT_BYTES = 200
_SHORTEST = 4


def secrets_of(function: Function, flow: Flow, parameters: Sequence[Parameter]) -> frozenset[str]:
    """Without their quotes."""
    language, keys = function.source.language, (key for p in parameters for key in p.fields)
    found = {
        literal[1] or literal[0]
        for one in (*parameters, *keys)
        if _is_secret_name(one.name)
        or "key" in words(one.name)
        or _LOOKS_LIKE_KEY.search(one.default)
        for literal in re.finditer(r"""["'`]([^"'`]+)["'`]|\d{4,}""", f"{one.type} {one.default}")
    }
    is_about_secrets = _is_secret_name(function.name) or _DENIAL.search(function.name.title())
    for node in flow.literals:
        code = text_of(node)
        text = code if code.isdigit() else re.sub(r"""^\w*["'`]+|["'`]+$""", "", code)
        if len(text) < _SHORTEST - (not code.isdigit()) or text in _TYPE_NAMES:
            continue
        if " " in text and _is_secret_name(text):  # a message may spell it out
            found.update(re.findall(r"\b(?=\w*\d)\w{4,}", text))
        before = function.source.data[max(node.start_byte - _CONTEXT_BYTES, 0) : node.start_byte]
        if _LOOKS_LIKE_PASSWORD.fullmatch(text) or (
            " " not in text and _AFTER_ACCOUNT.search(before)
        ):
            found.add(text)
        is_guard = len(text) >= _SHORTEST and _guards(node, flow, language)
        is_key = " " not in text and (is_about_secrets or _LOOKS_LIKE_KEY.search(text))
        if is_guard or is_key or any(map(_is_secret_name, _context(node, " " in text, language))):
            found.add(text)
    return frozenset(found)


def _is_secret_name(code: str) -> bool:
    return bool(_SECRET_NAME.search(" ".join(words(code))))


def _guards(literal: Node, flow: Flow, language: Language) -> bool:
    """Whether its test denies access, or turns away every value but this one."""
    guards = language.facts.guards
    choice = next((node for node in ancestors(literal) if node.type in guards), None)
    if not choice or not (test := choice.child_by_field_name("condition")):
        return False
    own, code = re.escape(text_of(literal)), text_of(test) if holds(test, literal) else ""
    compares = re.search(
        rf"[!=]= ?{own}|{own} ?[!=]=|(?i:eq|compare)\w*\??\(.*{own}|{own}\.eq", code
    )
    is_inverted = bool(re.search(r"!|\bnot\b", code)) != guards[choice.type]
    others = choice.children_by_field_name("alternative")
    return bool(code) and any(
        _DENIAL.search(text_of(node).partition("(")[0])
        or (compares and is_inverted != any(holds(other, node) for other in others))
        for node in (*flow.raises, *flow.returns)
        if holds(choice, node)
    )


def _context(literal: Node, is_phrase: bool, language: Language) -> Iterator[str]:
    """The code on both sides, in the comparison, assignment or call that a literal is part of."""
    rules = language.facts
    for node in ancestors(literal):
        if node.type in rules.argument_lists and is_phrase:
            return  # a message
        shape = shape_of(node, language)
        only_groups = shape in (
            Shape.LIST,
            Shape.MAP,
            Shape.SEVERAL,
            Shape.LOGIC,
            Shape.STRING,
            Shape.CHOICE,
            Shape.WRAPPER,
        )
        if not only_groups and node.type not in (*rules.argument_lists, *rules.parentheses):
            code, at = node.text or b"", literal.start_byte - node.start_byte
            yield decode(code[max(at - _CONTEXT_BYTES, 0) : at])
            if shape in (Shape.COMPARISON, Shape.CALL, Shape.INSTANCE):
                yield decode(code[literal.end_byte - node.start_byte :][:_CONTEXT_BYTES])
            return


def words_only_in(secrets: frozenset[str], code: str) -> set[str]:
    """The words that would give a secret away: those that the rest of the code lacks."""
    for secret in secrets:
        own = re.escape(secret)
        code = re.sub(rf"\b{own}\b" if secret.isdigit() else rf"""["'`]{own}["'`]""", " ", code)
    return set(words(" ".join(secrets))).difference(words(code)) if secrets else set()
