"""Scores a checkpoint or an export on the tasks of both papers."""
