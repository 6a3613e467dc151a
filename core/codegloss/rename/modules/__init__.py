"""How import paths lead to files. A language's `rename.toml` picks one of these."""

from codegloss.rename.modules.base import Modules
from codegloss.rename.modules.go import GoModules
from codegloss.rename.modules.java import JavaModules
from codegloss.rename.modules.node import NodeModules
from codegloss.rename.modules.python import PythonModules

MODULE_SYSTEMS: dict[str, type[Modules]] = {
    "global": Modules,
    "go": GoModules,
    "java": JavaModules,
    "node": NodeModules,
    "python": PythonModules,
}
