"""The base of the parts of a `Program`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from codegloss.rename.program import Program


class Part:
    def __init__(self, program: "Program") -> None:
        self.program, self.workspace, self.rules = program, program.workspace, program.rules
