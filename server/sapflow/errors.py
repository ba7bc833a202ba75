"""Failures that users can act on. Both fronts show their message and no traceback."""


class SapflowError(Exception):
    """The message names the cause."""


class SourceError(SapflowError):
    """A file cannot be read or is past a stated limit."""


class TooComplexError(SourceError):
    """One function is past a stated limit on data flow. The rest of its file is unaffected."""


class ModelError(SapflowError):
    """An exported model is missing, damaged or too new."""


class SettingsError(SapflowError):
    """A setting is unknown or has a wrong value."""
