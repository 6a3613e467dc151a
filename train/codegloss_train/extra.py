"""The libraries that the default install leaves out."""

from importlib.util import find_spec

from codegloss.errors import CodeglossError


def require_extra(*modules: str) -> None:
    if missing := [module for module in modules if not find_spec(module)]:
        raise CodeglossError(
            f"this needs {missing[0]}: install codegloss with the extra 'train', "
            """as with pip install ".[train]" in its source folder"""
        )
