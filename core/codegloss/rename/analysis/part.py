"""The base of the parts of a `Program`, and their cache."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from codegloss.rename.analysis.questions import Analysis

Method = TypeVar("Method", bound=Callable[..., Any])
_MAX_DEPTH = 80


class Part:
    def __init__(self, program: Analysis) -> None:
        self.program, self.workspace, self.rules = program, program.workspace, program.rules


def remembered(fallback: object) -> Callable[[Method], Method]:
    """Cache a part's method. A cycle or a very long chain gets `fallback`, which must be safe."""

    def decorate(method: Method) -> Method:
        @wraps(method)
        def cached(part: Part, *args: object) -> object:
            program, key = part.program, (method, *args)
            if key not in program.memo and program.depth < _MAX_DEPTH:
                program.memo[key] = fallback
                program.depth += 1
                program.memo[key] = method(part, *args)
                program.depth -= 1
            return program.memo.get(key, fallback)

        return cast(Method, cached)

    return decorate
