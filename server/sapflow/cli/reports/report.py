"""What every format shows, and the two plain ones."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

from sapflow.cli.common import clickable, folder_of, inside
from sapflow.features.clones.baseline import Reported
from sapflow.features.clones.copies import Copy
from sapflow.features.clones.finder import CloneFinder
from sapflow.features.clones.groups import Group


@dataclass
class Report:
    path: Path
    finder: CloneFinder
    groups: list[Reported]
    # The groups that the baseline accounts for; None without a baseline.
    accepted: int | None

    @cached_property
    def relative(self) -> Callable[[str], str]:
        return cache(partial(inside, folder=folder_of(self.path)))

    def members(self, reported: Reported) -> Iterator[dict[str, Any]]:
        new = set(reported.new)
        for copy in reported.group.members:
            member = {**self.place(copy), "block": copy.is_block}
            if self.accepted is not None:
                member["new"] = copy in new
            if reason := self.finder.suppression.reason(copy):
                member["suppressed"] = reason
            yield member

    def place(self, copy: Copy) -> dict[str, Any]:
        return {
            "path": self.relative(copy.entry.path),
            "name": copy.entry.unit.qualified_name,
            "start_line": copy.lines.start + 1,
            "end_line": copy.lines.stop,
        }

    @property
    def totals(self) -> str:
        count, lines = len(self.groups), sum(group.lines_saved for group, _ in self.groups)
        new = "" if self.accepted is None else "new "
        found = (
            f"{count:,} {new}group{'s' * (count > 1)}, {lines:,} repeated lines." if count else f"No {new}copies found."
        )
        return found + (f" The baseline accepts {self.accepted:,}." if self.accepted else "")


def heading(group: Group) -> str:
    pieces = "blocks" if all(member.is_block for member in group.members) else "copies"
    return f"{len(group.members):,} {group.kind} {pieces}, {group.similarity:.0%} alike"


def as_text(report: Report) -> str:
    lines = []
    for reported in report.groups:
        lines.append(heading(reported.group))
        for member in report.members(reported):
            notes = ["new"] * member.get("new", False)
            notes += [f"suppressed: {member['suppressed']}"] if "suppressed" in member else []
            place = f"{clickable(member, report.path)}-{member['end_line']}"
            lines.append(f"  {'in ' * member['block']}{member['name']}  {place}" + "".join(f"  ({n})" for n in notes))
    return "\n".join([*lines, report.totals]) + "\n"


def as_json(report: Report) -> str:
    groups = [
        {
            "kind": each.group.kind,
            "similarity": each.group.similarity,
            "lines_saved": each.group.lines_saved,
            "members": list(report.members(each)),
        }
        for each in report.groups
    ]
    return json.dumps({"groups": groups}, indent=2) + "\n"
