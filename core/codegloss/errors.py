"""Failures that are the input's fault. Each message is one line, fit to show to a user."""


class CodeglossError(Exception):
    """Base of every error that codegloss raises on purpose."""


class SourceError(CodeglossError):
    """A file cannot be read, parsed or written."""


class SettingsError(CodeglossError):
    """A setting is unknown or has a bad value."""


class ModelError(CodeglossError):
    """A model cannot be loaded or run."""
