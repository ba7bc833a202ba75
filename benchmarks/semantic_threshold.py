"""What `clones --semantic` finds at each threshold, in one workspace of Java and C# solutions to many problems.

Usage: semantic_threshold.py POLY_HUMANEVAL_JSONL [ENCODER]
The C# functions lose their names, so that only their code can give them away.
"""

import re
import sys
from pathlib import Path

from sampling import read_rows

from sapflow.features.clones.finder import CloneFinder
from sapflow.features.clones.semantic import semantic_matches
from sapflow.inference.models import Models
from sapflow.settings import CloneSettings, ModelFolders, Settings
from sapflow_training.evaluation.search import workspace_of


def main() -> None:
    files = {}
    for row in read_rows(Path(sys.argv[1])):
        files[f"{row['id']}.java"] = row["java"]
        files[f"{row['id']}.cs"] = re.sub(rf"\b{row['csharp_entry'].split('.')[-1]}\b", f"P{len(files)}", row["csharp"])
    workspace = workspace_of(files, Models(Settings(models=ModelFolders(encoder=[*sys.argv, None][2])), print))
    finder = CloneFinder(workspace)
    large = {
        each.entry.path for each in map(finder.unit, finder.snapshot.live_rows()) if each and finder.is_reportable(each)
    }
    possible = sum(path.replace(".java", ".cs") in large for path in large if path.endswith(".java"))
    print(f"| Threshold | Translations found, of {possible} | Pairs of different problems |\n|---|---|---|")
    for threshold in (0.82, 0.88, 0.94):
        workspace.settings = Settings(clones=CloneSettings(semantic_similarity=threshold))
        finder = CloneFinder(workspace)
        matches = semantic_matches(finder, finder.leaders(finder.snapshot.live_rows()))
        links = {tuple(sorted(Path(each.entry.path) for each in match[:2])) for match in matches}
        right = sum(one.stem == other.stem and one != other for one, other in links)
        wrong = len({(one.stem, other.stem) for one, other in links if one.stem != other.stem})
        print(f"| {threshold} | {right / possible:.0%} | {wrong} |")


if __name__ == "__main__":
    main()
