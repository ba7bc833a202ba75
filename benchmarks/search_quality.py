"""Mean reciprocal rank of the bundled search, beside its own word matching alone.

Usage: search_quality.py COSQA_FOLDER dev|test [REPOSITORY...]
In a repository, each doc's first sentence must find its function, with every comment and doc removed.
"""

import sys
from pathlib import Path

from sampling import read_rows, sources, workspace_of

from sapflow.features.kinds import is_test
from sapflow.features.search import search
from sapflow.inference.models import Models
from sapflow.settings import ModelFolders, Settings
from sapflow.syntax.docs import first_sentence
from sapflow.syntax.recovery import blanked
from sapflow.syntax.source import Source
from sapflow.syntax.text import Span
from sapflow.workspace.workers import usable_cores

# A query, and the file and line of its answer; a line of None means anywhere in the file.
Query = tuple[str, str, int | None]

_RANKS = 100


def without_remarks(source: Source) -> str:
    spans = [
        Span(start + each.span.start, end + each.span.start) for each in source.functions for start, end in each.remarks
    ]
    data, pending = source.text.data, [source.tree.root_node]
    while pending:
        node = pending.pop()
        pending += node.children
        if node.type in source.language.comment_nodes and node.type != "line_continuation":
            spans.append(Span(*node.byte_range))
    return blanked(data, spans).decode()


def repository_task(folder: Path) -> tuple[dict[str, str], list[Query]]:
    files, queries = {}, []
    for path, source in sources(folder):
        if not is_test(path, [folder]):
            files[path] = without_remarks(source)
            for function in source.functions:
                if function.has_body and len((sentence := first_sentence(function.doc)).split()) >= 3:
                    queries.append((sentence, path, source.text.line_of(function.name_span.start)))
    return files, queries


def cosqa_task(folder: Path, split: str) -> tuple[dict[str, str], list[Query]]:
    files = {f"{row['id']}.py": row["code"] for row in read_rows(folder / "codebase.jsonl.gz")}
    return files, [(row["query"], f"{row['code_id']}.py", None) for row in read_rows(folder / f"{split}.jsonl")]


def mean_reciprocal_rank(files: dict[str, str], queries: list[Query], models: Models) -> float:
    workspace, total = workspace_of(files, models), 0.0
    workspace.embed(usable_cores())
    for query, path, line in queries:
        places = ((hit.entry.path, hit.entry.function.name_start.line) for hit in search(workspace, query, _RANKS))
        total += next(
            (1 / rank for rank, place in enumerate(places, 1) if place[0] == path and line in (None, place[1])), 0
        )
    return total / len(queries)


def main() -> None:
    tasks = {f"CoSQA {sys.argv[2]}": cosqa_task(Path(sys.argv[1]), sys.argv[2])}
    tasks |= {folder.name: repository_task(folder) for folder in map(Path, sys.argv[3:])}
    bundled = Models(Settings(), print)
    no_encoder = Models(Settings(models=ModelFolders(encoder="absent")), lambda _: None)
    print("| Set | Queries | Words alone | Sapflow |\n|---|---|---|---|")
    for name, (files, queries) in tasks.items():
        scores = " | ".join(f"{mean_reciprocal_rank(files, queries, models):.3f}" for models in (no_encoder, bundled))
        print(f"| {name} | {len(queries):,} | {scores} |", flush=True)


if __name__ == "__main__":
    main()
