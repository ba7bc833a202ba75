"""Prints clone warnings drawn at random, each as a diff against its closest copy, for labelling.

Usage: clone_sample.py SEED COUNT REPOSITORY...
"""

import difflib
import random
import sys
from pathlib import Path

from sapflow.features.clones.copies import Copy
from sapflow.features.clones.diffs import lines_of
from sapflow.features.clones.finder import CloneFinder
from sapflow.features.clones.groups import findings_in
from sapflow.inference.models import Models
from sapflow.settings import Settings
from sapflow.workspace.files import read_source
from sapflow.workspace.workspace import Workspace

_MAX_LINES = 45


def shown(copy: Copy) -> list[str]:
    return [line.text.strip() for line in lines_of(read_source(copy.entry.path).text, copy.lines)]


def main() -> None:
    warnings, models = [], Models(Settings(), print)
    for folder in map(Path, sys.argv[3:]):
        workspace = Workspace([folder.resolve()], Settings(), models)
        workspace.scan()
        finder = CloneFinder(workspace)
        warnings += (found := findings_in(finder, finder.snapshot.live_rows()))
        print(f"{folder.name}: {len(found)} warnings")
    drawn = random.Random(int(sys.argv[1])).sample(warnings, min(int(sys.argv[2]), len(warnings)))
    for number, (copy, ((other, verdict), *_), total) in enumerate(drawn, 1):
        print(f"\n=== {number}: {verdict.kind}, {verdict.similarity:.0%}, {total + 1} copies")
        for each in (copy, other):
            print(f"{each.entry.path}:{each.first_line + 1} {'in ' * each.is_block}{each.entry.unit.qualified_name}")
        diff = [line for line in difflib.ndiff(shown(copy), shown(other)) if line[0] != "?" and line[1:].strip()]
        print("\n".join(diff[:_MAX_LINES]))


if __name__ == "__main__":
    main()
