"""What can be asked of a model, whatever its recipe."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from codegloss.syntax.declarations import Function


class Task(StrEnum):
    NAME = "name"
    SUMMARY = "summary"
    PARAM = "param"
    RETURNS = "returns"


@dataclass(frozen=True)
class Question:
    task: Task
    parameter: str = ""
    given: str = ""  # do not search: tell how likely this answer is
    floor: float = -math.inf  # give up once no answer can reach this log-probability
    margin: float = math.inf  # stop once no other answer can come this close to the best


@dataclass(frozen=True)
class Request:
    """Questions that share one reading of a function: all about its name, or none."""

    function: Function
    questions: tuple[Question, ...]
    width: int  # of the beam
    summary: str = ""  # a description to read along with the code, when naming
    with_context: bool = True  # read the names of the file, the owner and the neighbours


@dataclass(frozen=True)
class Candidate:
    """A name's lower-case words with spaces between, or a sentence without capital or full stop."""

    text: str
    log_probability: float
    length: int  # in tokens
    complete: bool = True  # false if it was cut off at the length limit


Answers = list[list[Candidate]]  # for each question, the likeliest first


class Engine(Protocol):
    """A recipe's network, loaded on a device."""

    @property
    def device(self) -> str: ...

    def answer(self, requests: Sequence[Request]) -> list[Answers]: ...
