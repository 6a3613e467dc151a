"""What people wrote on a function's relatives, as far as it holds for the function too."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from codegloss.prose.borrowing.neighbours import agreed_description, field_description
from codegloss.prose.draft import Draft
from codegloss.prose.lexicon import stems
from codegloss.syntax.contract import contract_of
from codegloss.syntax.contract.callees import bound_arguments
from codegloss.syntax.declarations import Function, functions_named
from codegloss.syntax.doc_comments.reading import DocComment, read_comment
from codegloss.syntax.facts import facts_of
from codegloss.syntax.facts.roles import is_nested
from codegloss.syntax.facts.signature import parameters_of, return_type_of
from codegloss.syntax.facts.values import Expression, Shape
from codegloss.syntax.overloads import overloads_of
from codegloss.syntax.parameter import Parameter, ParameterKind
from codegloss.syntax.source import text_of
from codegloss.workspace.project import Project
from codegloss.workspace.relatives import callee_of, contracts_of, implementations_of

_ABOUT_DEFAULTS = re.compile(r"(?i)\bdefault")
_GIVEN = re.compile(r"\b(?:specified|given|provided|supplied) (\w+(?: \w+)?)")
_TYPE_VARIABLE = re.compile(r"\b[EKTUV]\b")
Documented = tuple[Function, DocComment]


class Relatives:
    """Each method gives texts, the closest relative's first, and searches only as far as asked."""

    def __init__(self, draft: Draft, project: Project) -> None:
        self._function, self._contract = draft.function, draft.contract
        self._parameters, self._project = draft.facts.parameters, project

    def summaries(self) -> Iterator[str]:
        yield from self._summaries_of(self._twins)
        count, call = len(self._parameters), self._contract.delegate
        for other, comment in self._overloads:
            is_alike = len(parameters_of(other)) == count or (call and call.name == other.name)
            if (is_alike or not self._function.body) and not _ABOUT_DEFAULTS.search(
                comment.summary
            ):
                yield from self._summaries_of([(other, comment)])
        if self._hands_on_everything():
            yield from self._summaries_of(self._callee(self._contract.delegate))
        if thing := self._returned_field():
            yield f"return {thing}"

    def descriptions(self, parameter: Parameter) -> Iterator[str]:
        at = self._parameters.index(parameter)
        for other, comment in self._twins:
            for theirs in parameters_of(other)[at : at + 1]:
                yield self._fitting(comment.params.get(theirs.name, ""), other)
        for other, comment in self._overloads:
            if (parameter.name, parameter.type) in [(p.name, p.type) for p in parameters_of(other)]:
                yield self._fitting(comment.params.get(parameter.name, ""), other)
        if place := self._contract.stored_in.get(parameter.name):
            yield field_description(self._function, place.name)
        call = self._contract.handed_to.get(parameter.name)
        for other, comment in self._callee(call):
            given = bound_arguments(parameters_of(other), call) if call else None
            for name, value in (given or {}).items():
                if value == Expression(Shape.ARGUMENT, parameter.name):
                    yield self._fitting(comment.params.get(name, ""), other)
        yield agreed_description(self._function, parameter)

    def results(self) -> Iterator[str]:
        for other, comment in self._twins:
            yield self._fitting(comment.returns, other)
        if any(case.value.shape is not Shape.SELF for case in self._contract.cases):
            for other, comment in self._callee(self._contract.delegate):
                yield self._fitting(comment.returns, other)
        yield self._returned_field()

    @cached_property
    def _twins(self) -> list[Documented]:
        """What it implements; or, if it has no body, the one comment of its implementations."""
        if not self._function.body:
            implementations = implementations_of(self._function, self._project)
            found = _documented(implementations)
            if len({c.summary for _, c in found}) == 1 and 2 * len(found) > len(implementations):
                return found[:1]
        found = _documented(contracts_of(self._function, self._project))[:1]
        return [] if self._departs_from(found) else found

    def _departs_from(self, bases: Sequence[Documented]) -> bool:
        """Whether it refuses the work, or replaces a base's own way of doing it."""
        function, own = self._function, self._contract
        if own.always_fails or own.is_empty:
            return True
        extends = not function.body or "super" in text_of(function.body)
        return not extends and any(contract_of(base, facts_of(base)).calls for base, _ in bases)

    @cached_property
    def _overloads(self) -> list[Documented]:
        function = self._function
        rules = function.source.language.docs
        if rules.has_overloads:  # signatures of one function
            return _documented(other for other in overloads_of(function) if other != function)
        if not rules.overloads_by_parameters or is_nested(function):
            return []
        namesakes = functions_named(function.source, function.name)
        members = function.captured("members")
        return _documented(
            other
            for other in namesakes
            if other != function and other.captured("members") == members and not is_nested(other)
            if return_type_of(other) == return_type_of(function)
            if _kinds(parameters_of(other)) == _kinds(self._parameters)
        )

    def _callee(self, call: Expression | None) -> list[Documented]:
        callee = callee_of(self._function, call, self._project) if call else None
        return _documented([callee] if callee else [])

    def _hands_on_everything(self) -> bool:
        """Whether it is its callee under the same name, or on the same object."""
        if not (call := self._contract.delegate):
            return False
        is_own = not call.target or call.target.shape is Shape.SELF
        given = tuple(Expression(Shape.ARGUMENT, one.name) for one in self._parameters)
        return call.parts == given and (is_own or call.name == self._function.name)

    def _returned_field(self) -> str:
        values = {case.value for case in self._contract.cases}
        is_getter = len(values) == 1 and not self._parameters and (value := values.pop()).is_field
        return field_description(self._function, value.name) if is_getter else ""

    def _summaries_of(self, relatives: Iterable[Documented]) -> Iterator[str]:
        for other, comment in relatives:
            text = comment.summary.removeprefix(other.name + " ")
            if text != comment.summary or not other.source.language.docs.opens_with_name:
                yield self._fitting(text, other)

    def _fitting(self, text: str, other: Function) -> str:
        """Empty if it names something that only the other function has."""
        ours = self._function
        own, foreign = (
            stems(" ".join(f"{p.name} {p.type.replace('[]', ' array')}" for p in parameters_of(f)))
            for f in (ours, other)
        )
        if not ours.body and other.body:
            foreign |= stems(other.owner) - stems(ours.owner)
        if not {*_TYPE_VARIABLE.findall(text)} <= {
            *_TYPE_VARIABLE.findall(ours.head + text_of(ours.parameters_node))
        }:
            return ""
        takes_more = len(parameters_of(other)) > len(self._parameters)
        lacks_one = takes_more and any(own.isdisjoint(stems(one)) for one in _GIVEN.findall(text))
        return "" if lacks_one or stems(text) & (foreign - own - stems(ours.name)) else text


def _kinds(parameters: Iterable[Parameter]) -> set[ParameterKind]:
    return {one.kind for one in parameters}


def _documented(functions: Iterable[Function]) -> list[Documented]:
    return [(one, comment) for one in functions if (comment := read_comment(one))]
