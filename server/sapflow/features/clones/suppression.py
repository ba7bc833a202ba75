"""Why a copy is not reported although it is one."""

from fnmatch import fnmatchcase
from functools import cache

from sapflow.features.clones.copies import Copy
from sapflow.features.kinds import is_generated, is_vendored, path_matcher
from sapflow.workspace.snapshot import Entry, Snapshot
from sapflow.workspace.workspace import Workspace


class Suppression:
    def __init__(self, workspace: Workspace, snapshot: Snapshot) -> None:
        self._roots, self._snapshot = workspace.roots, snapshot
        self._rules = [
            (pattern, cache(path_matcher([path or "*"], self._roots)), name)
            for pattern in workspace.settings.clones.ignore
            for path, _, name in [pattern.partition("::")]
        ]
        self._of_files: dict[str, str | None] = {}

    def reason(self, copy: Copy) -> str | None:
        path, file, unit = copy.entry
        if path not in self._of_files:
            self._of_files[path] = self._of_file(copy.entry)
        if self._of_files[path]:
            return self._of_files[path]
        if file.ignored.lines and any(self._is_marked(copy, line) for line in file.ignored.lines):
            return "comment"
        for pattern, matches, name in self._rules:
            if matches(path) and (not name or fnmatchcase(unit.name, name) or fnmatchcase(unit.qualified_name, name)):
                return f"setting {pattern}"
        return None

    def _of_file(self, entry: Entry) -> str | None:
        if entry.file.ignored.is_whole_file:
            return "comment"
        if is_generated(entry, self._roots):
            return "generated"
        return "vendored" if is_vendored(entry.path, self._roots) else None

    def _is_marked(self, copy: Copy, line: int) -> bool:
        """A comment on a signature covers all that the function or type holds. Any other covers the copy it is in."""
        headed = (
            unit
            for unit in copy.entry.file.units
            if unit.kind in ("function", "type") and unit.start.line <= line <= unit.name_start.line
        )
        if unit := next(headed, None):
            return unit.start.line <= copy.lines.start <= unit.end.line
        return line in copy.lines
