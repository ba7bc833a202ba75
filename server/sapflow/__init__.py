"""A language server for summaries, clone warnings, search and translation."""

__version__ = "0.1.0"
