"""Recall on BigCloneBench by type, and false alarms on pairs that people judged not to be clones.

Usage: clone_quality.py BY_TYPE_CLONES_JSONL RELABELLED_PAIRS_JSONL
Each pair is scanned alone. Both methods must have 6 lines and 50 tokens.
"""

import sys
from pathlib import Path
from typing import Any

from sampling import read_rows, workspace_of

from sapflow.features.clones.finder import CloneFinder
from sapflow.inference.models import Models
from sapflow.languages import languages
from sapflow.settings import Settings
from sapflow.syntax.leaves import leaves
from sapflow.syntax.snippets import parse_function

_PAIRS_A_TYPE = 100


def is_large(row: dict[str, Any]) -> bool:
    functions = (parse_function(languages()["java"], row[side]) for side in ("code1", "code2"))
    return all(each and each.source.count(b"\n") >= 5 and len(leaves(each)) >= 50 for each in functions)


def share_found(rows: list[dict[str, Any]], models: Models, *, semantic: bool) -> float:
    found = 0
    for row in rows:
        workspace = workspace_of(
            {f"{side}.java": f"class A {{\n{row[side]}\n}}" for side in ("code1", "code2")}, models
        )
        groups = CloneFinder(workspace).groups(semantic=semantic)
        found += any(sum(len(each.function.owners) == 1 for each in group.members) == 2 for group in groups)
    return found / len(rows)


def main() -> None:
    clones, models = read_rows(Path(sys.argv[1])), Models(Settings(), print)
    sets = {
        kind: [row for row in clones if row["type"] == kind and is_large(row)][:_PAIRS_A_TYPE]
        for kind in ("T1", "T2", "VST3", "ST3", "MT3")
    }
    sets["False alarms"] = [row for row in read_rows(Path(sys.argv[2])) if not row["is_clone"] and is_large(row)]
    print(f"| | {' | '.join(sets)} |\n|---{'|---' * len(sets)}|")
    for semantic in (False, True):
        shares = " | ".join(f"{share_found(rows, models, semantic=semantic):.0%}" for rows in sets.values())
        print(f"| {'`--semantic`' if semantic else 'Default'} | {shares} |", flush=True)


if __name__ == "__main__":
    main()
