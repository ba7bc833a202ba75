"""Recall on BigCloneBench by type, and false alarms on pairs that people judged not to be clones.

Usage: clone_quality.py BY_TYPE_CLONES_JSONL RELABELLED_PAIRS_JSONL [ENCODER]
Each pair is scanned alone, and counts if reports cover 70% of both methods. Both must have 6 lines and 50 tokens.
"""

import sys
import time
from pathlib import Path
from typing import Any

from sampling import read_rows

from sapflow.features.clones.finder import CloneFinder
from sapflow.features.clones.groups import find_groups
from sapflow.inference.models import Models
from sapflow.languages import languages
from sapflow.settings import ModelFolders, Settings
from sapflow.syntax.leaves import leaves
from sapflow.syntax.snippets import parse_function
from sapflow.workspace.workspace import Workspace
from sapflow_training.evaluation.search import workspace_of

_COVERED = 0.7
# How borderline pairs are decided, and whether rewritten copies count.
_MODES = {
    "Default": ("encoder", False),
    "Borderline pairs all dropped": ("drop", False),
    "Borderline pairs all kept": ("keep", False),
    "`--semantic`": ("encoder", True),
}


class UnjudgedFinder(CloneFinder):
    def __init__(self, workspace: Workspace, keeps_borderline: bool) -> None:
        super().__init__(workspace)
        self._keeps_borderline = keeps_borderline

    def confirmed(self, matches):
        return [match for match in matches if match.verdict.is_sure or self._keeps_borderline]


def finder_for(workspace: Workspace, judge: str) -> CloneFinder:
    return CloneFinder(workspace) if judge == "encoder" else UnjudgedFinder(workspace, judge == "keep")


def is_large(row: dict[str, Any]) -> bool:
    functions = (parse_function(languages()["java"], row[side]) for side in ("code1", "code2"))
    return all(each and each.source.count(b"\n") >= 5 and len(leaves(each)) >= 50 for each in functions)


def is_found(workspace: Workspace, judge: str, semantic: bool) -> bool:
    covered = {path: set() for path in workspace.buffers}
    for group in find_groups(finder_for(workspace, judge), semantic=semantic):
        if len({member.entry.path for member in group.members}) == 2:
            for member in group.members:
                covered[member.entry.path].update(member.lines)
    methods = {path: buffer.record().units[0] for path, buffer in workspace.buffers.items()}
    return all(len(covered[path]) >= _COVERED * (each.end.line - each.start.line + 1) for path, each in methods.items())


def main() -> None:
    clones = read_rows(Path(sys.argv[1]))
    models = Models(Settings(models=ModelFolders(encoder=[*sys.argv, None][3])), print)
    sets = {kind: [row for row in clones if row["type"] == kind] for kind in ("T1", "T2", "VST3", "ST3", "MT3")}
    sets["False alarms"] = [row for row in read_rows(Path(sys.argv[2])) if not row["is_clone"]]
    found = {mode: {name: [] for name in sets} for mode in _MODES}
    seconds = dict.fromkeys(_MODES, 0.0)
    for name, rows in sets.items():
        for row in filter(is_large, rows):
            workspace = workspace_of(
                {f"{side}.java": f"class A {{\n{row[side]}\n}}" for side in ("code1", "code2")}, models
            )
            workspace.snapshot()
            for mode, options in _MODES.items():
                started = time.process_time()
                found[mode][name].append(is_found(workspace, *options))
                seconds[mode] += time.process_time() - started
    print(f"| | {' | '.join(f'{name} ({len(each)})' for name, each in found['Default'].items())} | Seconds |")
    print(f"|---{'|---' * (len(sets) + 1)}|")
    for mode, by_set in found.items():
        shares = " | ".join(f"{sum(each) / len(each):.1%}" for each in by_set.values())
        print(f"| {mode} | {shares} | {seconds[mode]:.1f} |")
    print("First 100 of each:", {name: sum(each[:100]) for name, each in found["Default"].items()})


if __name__ == "__main__":
    main()
