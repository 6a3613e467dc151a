"""The analysis of one workspace. Its parts call each other, and each works only on demand."""

from codegloss.rename.analysis.calls import Calls
from codegloss.rename.analysis.classes import Classes
from codegloss.rename.analysis.declared import Types
from codegloss.rename.analysis.escapes import Escapes
from codegloss.rename.analysis.inference import Inference
from codegloss.rename.analysis.members import Members
from codegloss.rename.analysis.modules import MODULE_SYSTEMS
from codegloss.rename.analysis.modules.base import Modules
from codegloss.rename.analysis.names import Names
from codegloss.rename.analysis.questions import Analysis
from codegloss.rename.analysis.reflection import Reflections
from codegloss.rename.analysis.slots import Slots
from codegloss.rename.analysis.standard import Standard
from codegloss.rename.analysis.substitutes import Substitutes
from codegloss.rename.analysis.workspace import Workspace


class Program(Analysis):
    standard: Standard
    modules: Modules
    names: Names
    members: Members
    classes: Classes
    infer: Inference
    types: Types
    calls: Calls
    substitutes: Substitutes
    slots: Slots

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.standard = Standard(self)
        self.modules = MODULE_SYSTEMS[self.rules.modules](self)
        self.names = Names(self)
        self.members = Members(self)
        self.classes = Classes(self)
        self.infer = Inference(self)
        self.types = Types(self)
        self.calls = Calls(self)
        self.substitutes = Substitutes(self)
        self.slots = Slots(self)
        self.escapes = Escapes(self)
        self.reflections = Reflections(self)
