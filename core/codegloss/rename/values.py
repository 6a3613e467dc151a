"""What an expression may hold. A set of these covers every possibility."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from enum import Enum
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from codegloss.rename.outline import Definition, Scope

T = TypeVar("T")
Self = TypeVar("Self")
Arguments = ParamSpec("Arguments")
_MAX_DEPTH = 80


class Unsure(Enum):
    UNKNOWN = "anything"
    FOREIGN = "anything, but more likely from outside the project"
    MODULE = "a module that could not be found, or something in it"


@dataclass(frozen=True)
class Owner:
    """A module, class, function or object of the project. It may be written in several parts."""

    identity: Hashable
    scope: Scope = field(compare=False)


@dataclass(frozen=True)
class Inside:
    """An owner itself if `static`, else an instance of it; None where it could be either."""

    owner: Owner
    static: bool | None


@dataclass(frozen=True)
class Outside:
    """Something of the standard library or a dependency, such as `json.JSONEncoder`."""

    path: str
    instance: bool = False
    arguments: "tuple[Values, ...]" = ()

    @property
    def name(self) -> str:
        return self.path.rpartition(".")[2]


@dataclass(frozen=True)
class Package:
    """A name that only leads to modules or classes: a folder, or a Java package."""

    name: str


Value = Inside | Outside | Package | Unsure
Values = frozenset[Value]
Meaning = frozenset[Definition | Value]  # what a name stands for; empty where nothing defines it
UNKNOWN = frozenset({Unsure.UNKNOWN})
FOREIGN = frozenset({Unsure.FOREIGN})
SOME_MODULE = frozenset({Unsure.MODULE})


def union(sets: Iterable[Iterable[T]]) -> frozenset[T]:
    return frozenset(item for items in sets for item in items)


def only(kind: type[T], items: Iterable[object]) -> list[T]:
    return [item for item in items if isinstance(item, kind)]


def owners_in(values: Iterable[object]) -> frozenset[Owner]:
    return frozenset(value.owner for value in only(Inside, values))


def remembered(
    fallback: Any,
) -> Callable[
    [Callable[Concatenate[Self, Arguments], T]], Callable[Concatenate[Self, Arguments], T]
]:
    """Cache a method of a part of a `Program`. A cycle or a very long chain gets `fallback`."""

    def decorate(
        method: Callable[Concatenate[Self, Arguments], T],
    ) -> Callable[Concatenate[Self, Arguments], T]:
        @wraps(method)
        def cached(self: Any, /, *args: Arguments.args, **_: Arguments.kwargs) -> Any:
            program, key = self.program, (method, *args)
            if key in program.memo or program.depth > _MAX_DEPTH:
                return program.memo.get(key, fallback)
            program.memo[key] = fallback
            program.depth += 1
            try:
                program.memo[key] = method(self, *args, **_)
            finally:
                program.depth -= 1
            return program.memo[key]

        return cached

    return decorate
