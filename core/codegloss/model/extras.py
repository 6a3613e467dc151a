"""The libraries that the default install leaves out."""

from importlib.util import find_spec

from codegloss.errors import ModelError


def require_extra(*modules: str, extra: str = "train", needed_by: str = "this") -> None:
    if missing := [module for module in modules if not find_spec(module)]:
        raise ModelError(
            f"{needed_by} needs {missing[0]}: install codegloss with the extra {extra!r}, "
            f'as with pip install ".[{extra}]" in its source folder'
        )
