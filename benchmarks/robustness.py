"""Analyses every file whole and cut off at random points, and measures recovery from a half-typed line.

Usage: robustness.py REPOSITORY...
Any exception ends the run.
"""

import random
import sys
from pathlib import Path

from sampling import sources

from sapflow.features.facts import facts_of
from sapflow.syntax.flow import data_flow
from sapflow.syntax.source import Source
from sapflow.syntax.text import Span, Text
from sapflow.workspace.recording import record_sources

_CUTS = 3


def analyse(source: Source, functions_from: int) -> None:
    record_sources([source])
    data_flow(source.whole_file)
    for function in source.functions:
        if function.span.end >= functions_from:
            data_flow(function)
            facts_of(function)


def survivors(source: Source, order: random.Random) -> tuple[int, int]:
    """With the end of one line of one function removed: how many other intact functions remain, and of how many."""
    intact = [each for each in source.functions if not each.is_broken]
    if not intact:
        return 0, 0
    edited = order.choice(intact)
    cut = order.randrange(*edited.span)
    line_end = max(cut, min(edited.span.end, source.text.line_span(source.text.line_of(cut)).end))
    data = source.text.replace(Span(cut, line_end), "").data
    after = Source(source.language, Text.of(data.decode(errors="ignore")))
    found = {each.source for each in after.functions if not each.is_broken}
    others = [each for each in intact if each.span.end <= edited.span.start or each.span.start >= edited.span.end]
    return sum(each.source in found for each in others), len(others)


def main() -> None:
    print("| Repository | Files | Functions | Other functions kept after a half-typed line |\n|---|---|---|---|")
    for folder in map(Path, sys.argv[1:]):
        order, files, functions, kept, total = random.Random(0), 0, 0, 0, 0
        for _, source in sources(folder):
            analyse(source, 0)
            for _ in range(_CUTS):
                cut = order.randrange(len(source.text.data) + 1)
                analyse(Source(source.language, Text.of(source.text.string(Span(0, cut)))), cut - 2_000)
            remaining, others = survivors(source, order)
            files, functions, kept, total = (
                files + 1,
                functions + len(source.functions),
                kept + remaining,
                total + others,
            )
        print(f"| {folder.name} | {files:,} | {functions:,} | {kept / total:.1%} |", flush=True)


if __name__ == "__main__":
    main()
