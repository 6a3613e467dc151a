"""How import paths lead to files. A language's `rename.toml` picks one of these."""

from codegloss.rename.analysis.modules.base import Modules
from codegloss.rename.analysis.modules.go import GoModules
from codegloss.rename.analysis.modules.java import JavaModules
from codegloss.rename.analysis.modules.node import NodeModules
from codegloss.rename.analysis.modules.python import PythonModules
from codegloss.rename.analysis.modules.ruby import RubyModules

MODULE_SYSTEMS: dict[str, type[Modules]] = {
    "go": GoModules,
    "java": JavaModules,
    "node": NodeModules,
    "python": PythonModules,
    "ruby": RubyModules,
}
