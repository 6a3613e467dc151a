"""Describe one result."""

from collections.abc import Sequence

from codegloss.prose.contract.conditions import item_tests
from codegloss.prose.contract.wording import Unsayable, Wording, attempt, item_noun
from codegloss.prose.english import listed, with_article
from codegloss.syntax.facts.values import LITERALS, Expression, Shape, terms
from codegloss.syntax.words import words

RESULT_OF = "the result of"
_MOST_KEYS = 6
_SAME_THING = ("lower", "upper", "trimmed", "as_integer", "as_text", "as_float")


def described_value(value: Expression, wording: Wording) -> str:
    meaning, operands, _ = wording.idiom(value)
    each = value.parts[0] if value.shape is Shape.LIST and value.parts else value
    if each.shape is Shape.EACH and each.target and each.parts:
        text = collected(each.target, each.parts[0], each.parts[1:], wording)
        return text if each is value else f"{_a_list(wording)} with {text}"
    if meaning in ("mapped", "filtered", "first_match") and operands[1].shape is Shape.FUNCTION:
        return _by_callback(meaning, operands[0], operands[1], wording)
    match value.shape:
        case Shape.UNKNOWN if value.target:
            return _built_up(value, value.target, wording)
        case Shape.SEVERAL if value.parts:
            kind, names = wording.word("several"), [_part_name(p, wording) for p in value.parts]
            return (
                listed(names) if kind == "several" else f"{with_article(kind)} of {listed(names)}"
            )
        case Shape.INSTANCE if value.name.endswith(("Error", "Exception")) and value.parts:
            is_text = value.parts[0].shape is not Shape.ARGUMENT
            message = (
                attempt(wording.noun, value.parts[0]).removeprefix("a string ") if is_text else ""
            )
            has_message = message.startswith(("of the form", "that starts", "`'", '`"'))
            return (
                wording.noun(value)
                + f" with a message {message}".replace("a message `", "the message `") * has_message
            )
        case Shape.FUNCTION:
            return "a function"
        case Shape.LOGIC if value.name != "and" and len(value.parts) == 2:
            first, second = (described_value(part, wording) for part in value.parts)
            absent = "is null or undefined" if value.name == "??" else wording.word("is falsy")
            return f"{first}, or {second} if that {absent}"
        case Shape.CALL if (text := attempt(wording.noun, value)) == attempt(wording.code, value):
            return f"{RESULT_OF} {text or wording.callee(value)}"
    return wording.noun(wording.as_given(value))


def _a_list(wording: Wording) -> str:
    return with_article(wording.word("list"))


def _built_up(variable: Expression, start: Expression, wording: Wording) -> str:
    """A variable or field that the body has worked on since it was given `start`."""
    if start.shape is Shape.MEMBER:
        return wording.code(start)
    filling = [call for call in wording.contract.calls if variable in call.value.within()]
    is_empty = start.is_empty or (start.name.startswith("ArrayList") and not start.parts)
    if is_empty and len(filling) == 1 and variable.name in wording.contract.filled_once:
        meaning, operands, _ = wording.idiom(filling[0].value)
        loop, *tests = terms("and", filling[0].condition) or [start]
        over = (
            loop.target
            if meaning in ("append", "push", "add") and loop.shape is Shape.LOOPING
            else None
        )
        if over and (text := attempt(collected, over, operands[1], tests, wording)):
            return f"{_a_list(wording)} with {text}"
    if start.shape is Shape.INSTANCE and words(start.name)[-1:] != ["builder"]:
        return described_value(start, wording)
    keys = [f"`{part.name}`" for part in start.parts if part.shape is Shape.PAIR and part.name]
    if start.shape is Shape.MAP and 0 < len(keys) <= _MOST_KEYS:
        return f"{with_article(wording.word('map'))} whose keys include {listed(keys)}"
    if start.shape in (Shape.LIST, Shape.MAP):
        return f"a new {wording.word(start.shape)}"
    raise Unsayable


def _by_callback(meaning: str, over: Expression, callback: Expression, wording: Wording) -> str:
    if not callback.parts:
        raise Unsayable
    if meaning == "first_match":
        found = first_item(over, callback.parts, wording)
        return f"{found}, or {wording.word('nothing')} if there is none"
    if meaning == "mapped":
        return f"{_a_list(wording)} with {collected(over, callback.parts[0], (), wording)}"
    item = Expression(Shape.ITEM, callback.name)
    return f"{_a_list(wording)} with {collected(over, item, callback.parts, wording)}"


def _part_name(value: Expression, wording: Wording) -> str:
    """One of several results goes by the variable that it comes from."""
    if value.shape in LITERALS or value.is_empty:
        return wording.noun(value)
    if value.code.isidentifier():
        is_replaced = value.code in wording.parameters and value.shape is not Shape.ARGUMENT
        return "a new value of " * is_replaced + f"`{value.code}`"
    if value.shape in (Shape.PART, Shape.UNKNOWN, Shape.ARGUMENT) and len(value.name) > 1:
        return f"`{value.name}`"
    meaning, operands, _ = wording.idiom(value)
    return _part_name(operands[0], wording) if meaning in _SAME_THING else wording.operand(value)


def collected(
    over: Expression, element: Expression, tests: Sequence[Expression], wording: Wording
) -> str:
    """What a loop gives for each of its items that passes the tests."""
    chosen = f"each {item_noun([element, *tests])} in {wording.operand(over)}"
    chosen += f" {item_tests(tests, wording)}" if tests else ""
    is_of_item = element.target is not None and element.target.shape is Shape.ITEM
    if element.shape is Shape.ITEM:
        return chosen
    if element.shape is Shape.MEMBER and is_of_item:
        return f"the `{element.name}` of {chosen}"
    if element.shape is Shape.INSTANCE:
        return f"{wording.noun(element)} for {chosen}"
    if element.shape is Shape.CALL and (callee := attempt(wording.callee, element)):
        return f"{RESULT_OF} {callee} for {chosen}"
    return f"one value for {chosen}"


def first_item(over: Expression, tests: Sequence[Expression], wording: Wording) -> str:
    return f"the first {item_noun(tests)} in {wording.operand(over)} {item_tests(tests, wording)}"


def fixes_an_argument(call: Expression) -> bool:
    values = (part.parts[0] if part.shape is Shape.PAIR else part for part in call.parts)
    return any(
        v.shape in LITERALS or v.is_empty or (v.root.shape is Shape.NAME and v.name != "arguments")
        for v in values
    )
