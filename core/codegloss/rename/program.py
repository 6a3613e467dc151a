"""The analysis of one workspace. Its parts call each other, and each works only on demand."""

from collections.abc import Hashable
from typing import Any

from codegloss.rename.classes import Classes
from codegloss.rename.flow import Flow
from codegloss.rename.inference import Inference
from codegloss.rename.modules import MODULE_SYSTEMS
from codegloss.rename.names import Names
from codegloss.rename.standard import Standard
from codegloss.rename.workspace import Workspace


class Program:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.rules = workspace, workspace.rules
        self.memo: dict[Hashable, Any] = {}
        self.depth = 0
        self.standard = Standard(workspace)
        self.modules = MODULE_SYSTEMS[self.rules["modules"]](self)
        self.names = Names(self)
        self.classes = Classes(self)
        self.infer = Inference(self)
        self.flow = Flow(self)
