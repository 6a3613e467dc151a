"""What an expression may hold. A set of these covers every possibility."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from enum import Enum
from typing import TypeVar

from codegloss.rename.analysis.outline import Definition, Scope

T = TypeVar("T")


class Unsure(Enum):
    UNKNOWN = "anything"
    FOREIGN = "anything, but more likely from outside the project"
    MODULE = "a module that could not be found, or something in it"


@dataclass(frozen=True)
class Owner:
    """A module, class, function or object of the project. It may be written in several parts."""

    identity: Hashable
    scope: Scope = field(compare=False)

    @property
    def kind(self) -> str:
        return self.scope.kind

    @property
    def name(self) -> str:
        return self.scope.definition.name if self.scope.definition else ""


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
    arguments: "tuple[Values, ...]" = ()  # of a generic type, or what a wrapper was given
    variable: bool = False  # an attribute, in which outside code may keep the project's objects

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
NOTHING: Values = frozenset()
UNKNOWN: Values = frozenset({Unsure.UNKNOWN})
FOREIGN: Values = frozenset({Unsure.FOREIGN})
SOME_MODULE: Values = frozenset({Unsure.MODULE})


def union(sets: Iterable[Iterable[T]]) -> frozenset[T]:
    return frozenset(item for items in sets for item in items)


def only(kind: type[T], items: Iterable[object]) -> list[T]:
    return [item for item in items if isinstance(item, kind)]


def owners_in(values: Iterable[object]) -> frozenset[Owner]:
    return frozenset(value.owner for value in only(Inside, values))


Relative = Owner | Outside | Unsure
