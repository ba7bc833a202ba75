"""Mean reciprocal rank of Sapflow's search, beside BM25 and stock MiniLM."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path

import click
import numpy as np
import search_sets
from search_sets import SearchSet

from sapflow.features.calls import function_of
from sapflow.features.search.lexical import query_terms, word_matches
from sapflow.features.search.query import search
from sapflow.inference.encoder import Encoder
from sapflow.inference.models import BUNDLED, Models
from sapflow.workspace.snapshot import Entry
from sapflow.workspace.workers import usable_cores
from sapflow.workspace.workspace import Workspace
from sapflow_training import metrics
from sapflow_training.evaluation.scored import Scored
from sapflow_training.evaluation.search import WithEncoder, workspace_of

Ranker = Callable[[str], Iterable[Entry]]


def mean_reciprocal_rank(task: SearchSet, ranker: Ranker, *, among_answers: bool = False) -> float:
    """With `among_answers`, only the functions that answer some query are candidates."""
    answers = set().union(*(query.answers for query in task.queries))

    def rank_of(query: search_sets.Query) -> int | None:
        ranked = (entry for entry in ranker(query.text) if not among_answers or _is_one_of(entry, answers))
        ranks = zip(range(1, task.ranks + 1), ranked, strict=False)
        return next((rank for rank, entry in ranks if _is_one_of(entry, query.answers)), None)

    return metrics.mean_reciprocal_rank(map(rank_of, task.queries)) / 100


def _is_one_of(entry: Entry, answers: set[tuple[str, int | None]]) -> bool:
    is_function = entry.unit.kind == "function" and (entry.path, entry.unit.name_start.line) in answers
    return is_function or (entry.path, None) in answers


def baselines(workspace: Workspace) -> dict[str, Ranker]:
    """They rank functions only. The sum is of standard scores, with BM25 at 0.1."""
    from stock_minilm import StockMiniLM, raw_text

    snapshot, model = workspace.snapshot(), StockMiniLM()
    rows = [row for row, entry in enumerate(snapshot.entries) if entry.unit.kind == "function"]
    functions = (function_of(workspace.source(snapshot.entries[row].path), snapshot.entries[row]) for row in rows)
    vectors = np.array([model.embed(raw_text(each)) for each in functions])

    embed_query = cache(model.embed)

    def ranker(weight: float) -> Ranker:
        def rank(query: str) -> Iterator[Entry]:
            dense, words = vectors @ embed_query(query), word_matches(snapshot, query_terms(query), {}).scores[rows]
            scores = (1 - weight) * dense / dense.std() + weight * words / (words.std() or 1)
            return (snapshot.entries[rows[index]] for index in np.argsort(-scores))

        return rank

    return {"BM25": ranker(1), "Stock MiniLM": ranker(0), "Both": ranker(0.1)}


def measure(task: SearchSet, models: Models, with_baselines: bool) -> Iterator[tuple[str, dict[str, float]]]:
    workspace = workspace_of(task.files, models)
    workspace.embed(usable_cores())
    rankers = baselines(workspace) if with_baselines else {}
    results = {query.text: search(workspace, query.text, task.ranks) for query in task.queries}
    rankers["Sapflow"] = lambda query: (hit.entry for hit in results[query])
    for among_answers in (False, True) if task.name.startswith("Docs") else (False,):
        scores = {name: mean_reciprocal_rank(task, each, among_answers=among_answers) for name, each in rankers.items()}
        yield ", documented functions only" * among_answers, scores


def show(title: str, queries: int, scores: dict[str, float]) -> None:
    print(f"{title} ({queries} queries):", ", ".join(f"{name} {each:.3f}" for name, each in scores.items()), flush=True)


@click.command(help=__doc__)
@click.argument("split", type=click.Choice(["dev", "test"]))
@click.option("--data", type=Path, help="Holds the folders cosqa-retrieval and codesearchnet-ruby.")
@click.option("--docs", type=Path, multiple=True, help="A repository whose docs must find their functions.")
@click.option("--paraphrases", type=Path, multiple=True, help="A repository that the paraphrase set names.")
@click.option("--encoder", type=Path, default=BUNDLED / "encoder", help="An export, or a checkpoint to run in float.")
@click.option("--with-baselines", is_flag=True)
def main(split, data, docs, paraphrases, encoder, with_baselines) -> None:
    tasks = [search_sets.cosqa(data, split), search_sets.ruby(data, split)] if data else []
    tasks += [search_sets.docs_to_functions(folder.resolve()) for folder in docs]
    tasks += [search_sets.paraphrases(folder.resolve(), split) for folder in paraphrases]
    models = WithEncoder(Scored.find(encoder, ["encoder"]).served(Encoder))
    sums, queries = defaultdict(Counter), Counter()
    for task in tasks:
        for pool, scores in measure(task, models, with_baselines):
            show(task.name + pool + f": {task.repository}" * bool(task.repository), len(task.queries), scores)
            sums[task.name + pool].update({name: each * len(task.queries) for name, each in scores.items()})
            queries[task.name + pool] += len(task.queries)
    for title, count in queries.items():
        show(f"All of {title}", count, {name: each / count for name, each in sums[title].items()})


if __name__ == "__main__":
    main()
