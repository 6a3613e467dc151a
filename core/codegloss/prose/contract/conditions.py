"""Put a test into words."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from codegloss.prose.contract.wording import PHRASES, Unsayable, Wording, attempt, item_noun
from codegloss.prose.english import is_adjective, listed, with_article
from codegloss.prose.phrases import is_verb
from codegloss.prose.values import is_boolean
from codegloss.syntax.facts.signature import is_flag
from codegloss.syntax.facts.stated_types import families_of
from codegloss.syntax.facts.values import LITERALS, Expression, Shape, joined, negated, terms
from codegloss.syntax.words import words

_MOST_SUBJECTS, _MOST_CLAUSES, _LONGEST = 3, {"and": 3, "or": 5}, 130
_ITEM = "\0"  # stands for the item of a loop as the subject of a clause
_COMPARED_WITH_ZERO = {"equals": True, "greater": False, "at_most": True}


class Clause(NamedTuple):
    subject: str
    predicate: str


def condition(test: Expression, wording: Wording) -> str:
    """As it would follow "if"."""
    if test.shape is Shape.BOOLEAN:
        raise Unsayable
    text = _Conditions(wording).text(test)
    if len(text) > _LONGEST or _ITEM in text:
        raise Unsayable
    return text


def any_of(tests: Sequence[Expression], wording: Wording) -> str:
    """As many of them as can be said in one breath. Each is enough by itself."""
    sayable = [test for test in tests if attempt(condition, test, wording)]
    texts = (
        attempt(condition, joined("or", *sayable[:n]), wording) for n in range(len(sayable), 0, -1)
    )
    return next(filter(None, texts), "")


def item_tests(tests: Sequence[Expression], wording: Wording) -> str:
    """As it would follow "an item": "that is None", or "whose `size` is 0"."""
    conditions = _Conditions(wording)
    operator, clauses = conditions.clauses(joined("and", *tests))
    phrases = []
    for subject, predicate in clauses:
        if _ITEM in predicate or not subject.startswith(_ITEM):
            raise Unsayable
        member = subject[1:]
        is_namesake = member and predicate == f"equals {member}"
        phrases.append(
            f"with that {member}"
            if is_namesake
            else f"whose {member} {predicate}"
            if member
            else f"that {predicate}"
        )
    return f" {operator} ".join(phrases).replace(f" {operator} that is ", f" {operator} ")


class _Conditions:
    def __init__(self, wording: Wording) -> None:
        self._wording = wording

    def text(self, test: Expression) -> str:
        operator, clauses = self.clauses(test)
        if len({one.predicate for one in clauses}) == 1 and operator == "or":
            return (
                f"{listed([one.subject for one in clauses], 'or')} {clauses[0].predicate}".strip()
            )
        groups = [
            f"{subject} {_merged([one.predicate for one in same], operator)}".strip()
            for subject, same in groupby(clauses, lambda one: one.subject)
        ]
        is_mixed = any(
            re.search(r" (?:and|or) (?![^`]*`(?:[^`]*`[^`]*`)*[^`]*$)", g) for g in groups
        )
        return f"{',' * is_mixed} {operator} ".join(groups)

    def clauses(self, test: Expression, is_inner: bool = False) -> tuple[str, list[Clause]]:
        holds = test.shape is not Shape.NEGATION
        inner = test if holds else test.parts[0]
        if inner.shape is not Shape.LOGIC or inner.name == "??":
            return "and", [self._clause(inner, holds)]
        operator = inner.name if holds else "or" if inner.name == "and" else "and"
        parts = terms(inner.name, joined(inner.name, *inner.parts))
        at = next((at for at, part in enumerate(parts) if part.shape is Shape.LOOPING), len(parts))
        clauses = []
        for part in _without_null_checks(parts[:at]) if inner.name == "and" else parts[:at]:
            signed = part if holds else negated(part)
            own, found = self.clauses(signed, True)
            if len(found) > 1 and own != operator and is_inner:
                raise Unsayable
            clauses += (
                found if own == operator or len(found) == 1 else [Clause("", self.text(signed))]
            )
        if over := parts[at].target if parts[at:] else None:
            clauses.append(self._some(over, parts[at + 1 :], holds))
        clauses = list(dict.fromkeys(clauses))
        if not _can_be_followed(clauses, operator):
            raise Unsayable
        return operator, clauses

    def _some(self, over: Expression, tests: Sequence[Expression], holds: bool) -> Clause:
        if not tests:
            return Clause(self._wording.operand(over), "is not empty" if holds else "is empty")
        noun = with_article(item_noun(tests)) if holds else f"no {item_noun(tests)}"
        return Clause(self._wording.operand(over), f"has {noun} {item_tests(tests, self._wording)}")

    def _subject(self, value: Expression) -> str:
        if value.shape is Shape.ITEM:
            return _ITEM
        if value.root.shape is Shape.ITEM and value.shape is Shape.MEMBER:
            return _ITEM + self._wording.code(_without_root(value))
        is_of_item = any(one.shape is Shape.ITEM for one in value.within())
        if is_of_item or value.shape in (Shape.CHOICE, Shape.LOGIC):
            raise Unsayable  # the test is not one on what was given
        return self._wording.operand(value)

    def _clause(self, test: Expression, holds: bool) -> Clause:
        wording = self._wording
        meaning, operands, is_negated = wording.idiom(test)
        holds ^= is_negated
        if meaning == "truth":
            return self._only(operands[0] if holds else negated(operands[0]))
        if meaning in ("any", "all"):
            return self._quantified(meaning == "all", operands, holds)
        if meaning == "has_block":
            return Clause("a block" if holds else "no block", "is given")
        if meaning == "equals" and self._compares_identity(test):
            meaning = "is_same"
        if meaning in PHRASES["tests"]:
            return self._comparison(meaning, operands, holds)
        if meaning in ("length", "size"):
            return Clause(self._subject(operands[0]), "is not empty" if holds else "is empty")
        if test.shape is Shape.CAUGHT and holds:
            return Clause("", caught(test, wording))
        if test.shape is Shape.LOOPING and test.target:
            return self._some(test.target, (), holds)
        if test.shape is Shape.PART and test.target and test.parts[0].name == "1":
            return self._second_result(test.target, holds)
        return self._truth(test, holds)

    def _only(self, test: Expression) -> Clause:
        _, clauses = self.clauses(test, True)
        return clauses[0] if len(clauses) == 1 else Clause("", self.text(test))

    def _quantified(self, is_all: bool, operands: Sequence[Expression], holds: bool) -> Clause:
        each = operands[-1]
        over = operands[0] if operands[1:] else each.target
        if not over or each.shape not in (Shape.EACH, Shape.FUNCTION) or not each.parts:
            raise Unsayable
        test, *filters = each.parts
        return self._some(over, [*filters, negated(test) if is_all else test], holds != is_all)

    def _second_result(self, value: Expression, holds: bool) -> Clause:
        """Go's `ok`."""
        if value.shape is Shape.INDEX and value.target:
            return self._comparison("has_key", (value.target, *value.parts), holds)
        meaning, operands, _ = self._wording.idiom(value)
        if meaning != "asserted":
            raise Unsayable
        return self._comparison("is_a", operands, holds)

    def _compares_identity(self, test: Expression) -> bool:
        wording = self._wording
        pattern, parameters = wording.language.contract.compared_by_identity, wording.parameters
        return test.shape is Shape.COMPARISON and all(
            one.shape is Shape.SELF
            or (one.shape is Shape.ARGUMENT and pattern.matches(parameters[one.name].type))
            for one in test.parts
        )

    def _comparison(self, meaning: str, operands: Sequence[Expression], holds: bool) -> Clause:
        wording, (left, *others) = self._wording, operands
        right = others[0] if others else left
        is_swappable = meaning == "equals" and right.shape not in LITERALS
        if is_swappable and (left.shape in LITERALS or right.root.shape is Shape.ITEM):
            left, right = right, left
        if meaning == "matches" and right.shape in LITERALS:
            meaning = "equals"
        inner, within, _ = wording.idiom(left)
        forms = PHRASES["tests"][meaning]
        if inner == "type_name" and meaning == "equals" and right.shape is Shape.STRING:
            kind = right.name if right.name == "undefined" else with_article(right.name)
            return Clause(self._subject(within[0]), forms[not holds].format("", kind))
        if inner in ("length", "size") and right.name == "0" and meaning in _COMPARED_WITH_ZERO:
            return self._comparison("is_empty", within, holds == _COMPARED_WITH_ZERO[meaning])
        if inner == "position" and (meaning, right.name) in (("equals", "-1"), ("less", "0")):
            return self._comparison("contains", within, not holds)
        if inner == "position" and (meaning, right.name) in (("greater", "-1"), ("at_least", "0")):
            return self._comparison("contains", within, holds)
        if meaning == "equals" and right.is_empty:
            return self._comparison("is_empty", [left], holds)
        if right.shape is Shape.NOTHING or meaning in ("absent", "is_nothing"):
            if clause := self._absence(left, holds):
                return clause
        elif right.name == "0" and right.shape is Shape.NUMBER:
            forms = PHRASES["tests_against_zero"].get(meaning, forms)
        elif meaning == "equals" and right.root.shape in (Shape.ARGUMENT, Shape.SELF):
            forms = ["equals {1}", "differs from {1}"]
        return Clause(
            self._subject(left),
            forms[not holds].format("", others and self._object(meaning, right)),
        )

    def _object(self, meaning: str, value: Expression) -> str:
        wording = self._wording
        is_listed = value.shape in (Shape.SEVERAL, Shape.LIST) and 0 < len(value.parts) < 6
        items = value.parts if is_listed or value.name == "|" else (value,)
        if meaning == "is_a":
            return with_article(listed([wording.code(one) for one in items], "or"))
        if is_listed and meaning == "is_in":
            return f"({', '.join(map(wording.operand, items))}{',' * (not items[1:])})"
        if is_listed and meaning in ("starts_with", "ends_with"):
            return listed([wording.operand(one) for one in items], "or")
        return self._subject(value)

    def _absence(self, value: Expression, holds: bool) -> Clause | None:
        """For a test against nothing, where the value is a lookup, an error or a result."""
        wording = self._wording
        meaning, operands, _ = wording.idiom(value)
        if value.shape is Shape.INDEX and value.target and len(value.parts) == 1:
            meaning, operands = "lookup", (value.target, *value.parts)
        if meaning == "lookup" and wording.is_map(operands[0]):
            entry = f"has {'no' if holds else 'a'} value for {self._subject(operands[1])}"
            return Clause(self._subject(operands[0]), entry)
        call = value.target if value.shape is Shape.PART else value
        if not call or call.shape is not Shape.CALL:
            return None
        is_error = value.shape is Shape.PART and value.name.lower().startswith("err")
        if is_error:
            return Clause(wording.callee(call), "succeeds" if holds else "fails")
        return None

    def _truth(self, test: Expression, holds: bool) -> Clause:
        wording, name = self._wording, words(test.name)
        state = name[name[:1] == ["is"] :]
        is_asked = test.shape is Shape.MEMBER or (test.shape is Shape.CALL and not test.parts)
        is_asked &= state != words(wording.function.name)[-1:]  # that would be circular
        if is_asked and test.target and len(state) == 1 and is_adjective(state[0]):
            is_own = test.target.shape is Shape.SELF
            if is_own or test.shape is Shape.CALL or state != name or test.name.endswith("?"):
                return Clause(self._subject(test.target), f"is {'not ' * (not holds)}{state[0]}")
        parameter = wording.parameters.get(test.name) if test.shape is Shape.ARGUMENT else None
        is_typed = not wording.language.contract.has_truthiness
        if (
            is_typed
            or is_boolean(test, wording.language)
            or (parameter and is_flag(parameter, wording.language))
        ):
            said = attempt(self._subject, test) or (
                test.shape is Shape.CALL and wording.callee(test)
            )
            if not said:
                raise Unsayable
            verb = "returns" if test.shape is Shape.CALL and not said.endswith(")`") else "is"
            return Clause(said, f"{verb} {'true' if holds else 'false'}")
        if found := self._absence(test, not holds):
            return found
        is_sized = parameter and families_of(parameter.type) & {"text", "list", "map"}
        if is_sized and wording.language.contract.empty_is_false:
            may_be_none = parameter and (
                "None" in parameter.type + parameter.default or "Optional" in parameter.type
            )
            return Clause(
                self._subject(test),
                "is not empty" if holds else "is empty" + " or None" * bool(may_be_none),
            )
        may_act = wording.language.contract.members_are_calls and is_verb("".join(name[:1]))
        if test.shape is Shape.MEMBER and not may_act:
            return Clause(self._subject(test), "is set" if holds else wording.word("is not set"))
        return Clause(self._subject(test), "is truthy" if holds else wording.word("is falsy"))


def caught(test: Expression, wording: Wording) -> str:
    names = [error.name for error in test.parts]
    if len(names) == 1 and names[0] in PHRASES["errors"]:
        return str(PHRASES["errors"][names[0]])
    verb = wording.word("raise")
    source = attempt(wording.callee, test.target) if test.target else ""
    errors = errors_caught(test, wording)
    if not source and errors == "an error":
        return "one of the steps that it guards fails"
    return f"{source} {verb}s {errors}" if source else f"{errors} is {wording.word('raised')}"


def errors_caught(test: Expression, wording: Wording) -> str:
    names = [error.name for error in test.parts]
    if not names or {*names} & {"Exception", "BaseException", "Throwable", "StandardError"}:
        return "an error"
    return listed([f"`{name}`" for name in names], "or")


def _can_be_followed(clauses: Sequence[Clause], operator: str) -> bool:
    """Whether they are few, and leave no doubt of what each "and" and "or" joins."""
    subjects = [one.subject for one in clauses]
    is_few = len({*subjects}) <= _MOST_SUBJECTS and 0 < len(clauses) <= _MOST_CLAUSES[operator]
    searches = (one for one in clauses if re.match("has .* (?:that|whose|with) ", one.predicate))
    groups = [re.sub("`.*?`", "", one.predicate) for one in clauses if not one.subject]
    is_nested = groups[1:] or (clauses[1:] and ", " in "".join(groups))
    return is_few and not is_nested and all(subjects.count(one.subject) == 1 for one in searches)


def _merged(predicates: list[str], operator: str) -> str:
    """ "is 1 or is 2" becomes "is 1 or 2", and "is not 1 and is not 2" "is neither 1 nor 2"."""
    if not predicates[1:] or not all(one.startswith("is ") for one in predicates):
        return listed(predicates, operator)
    denied = [one.startswith("is not ") for one in predicates]
    if all(denied) and operator == "and":
        return "is neither " + " nor ".join(one[7:] for one in predicates)
    if denied[0] and not all(denied):
        return listed(predicates, operator)
    return "is " + listed([one[3:] for one in predicates], operator)


def _without_null_checks(tests: Sequence[Expression]) -> list[Expression]:
    """In `a && a.b`, the test of `a` only guards the other."""
    return [
        t
        for t in tests
        if not any(other.target == t and other.shape is Shape.MEMBER for other in tests)
    ]


def _without_root(value: Expression) -> Expression:
    if not value.target or value.target.shape is Shape.ITEM:
        return Expression(Shape.NAME, value.name)
    return Expression(value.shape, value.name, _without_root(value.target), value.parts)
