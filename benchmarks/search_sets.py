"""The search benchmarks, each as files and queries with their answers."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sampling import read_rows, sources

from sapflow.features.kinds import is_test
from sapflow.syntax.docs import first_sentence
from sapflow.syntax.parsing import parser_input
from sapflow.syntax.recovery import blanked
from sapflow.syntax.source import Source
from sapflow_training.evaluation.search import SERVED_RANKS, Searches, read_searches

_PARAPHRASES = Path(__file__).with_name("paraphrases")


class Query(NamedTuple):
    text: str
    # Each a file and the line of a function's name; None means anywhere in the file.
    answers: set[tuple[str, int | None]]


class SearchSet(NamedTuple):
    name: str
    files: dict[str, str]
    queries: list[Query]
    repository: str = ""
    ranks: int = SERVED_RANKS


def _published(name: str, searches: Searches) -> SearchSet:
    return SearchSet(name, searches.files, [Query(text, {(file, None)}) for text, file in searches.queries])


def cosqa(data: Path, split: str) -> SearchSet:
    return _published("CoSQA", read_searches(data / "cosqa-retrieval" / f"{split}.jsonl"))


def ruby(data: Path, split: str) -> SearchSet:
    """Both splits' functions are the candidates."""
    test, valid = (data / "codesearchnet-ruby" / f"{name}.jsonl.gz" for name in ("test", "valid"))
    return _published("CodeSearchNet Ruby", read_searches(test if split == "test" else valid, [test, valid]))


def _own_sources(folder: Path) -> Iterator[tuple[str, Source]]:
    return ((path, source) for path, source in sources(folder) if not is_test(path, [folder]))


def docs_to_functions(folder: Path) -> SearchSet:
    """Each doc's first sentence must find its function, with every comment and doc removed."""
    files, queries = {}, []
    for path, source in _own_sources(folder):
        # An empty docstring keeps the function whole where the doc was all of its body.
        data = bytearray(blanked(parser_input(source.text), source.outline.remarks))
        for start, _ in source.outline.remarks:
            if source.language.name == "python" and source.text.data[start] != ord("#"):
                data[start : start + 2] = b'""'
        files[path] = data.decode()
        for function in source.functions:
            if function.has_body and len((sentence := first_sentence(function.doc)).split()) >= 3:
                queries.append(Query(sentence, {(path, source.text.line_of(function.name_span.start))}))
    return SearchSet("Docs", files, queries, folder.name)


def paraphrases(folder: Path, split: str) -> SearchSet:
    """With its docs, but without tests, which only Sapflow would know to rank lower."""
    found = dict(_own_sources(folder))
    queries = []
    for row in read_rows(_PARAPHRASES / f"{split}.jsonl"):
        if row["repository"] == folder.name:
            answers = {
                (path, found[path].text.line_of(function.name_span.start))
                for path, name in ((str(folder / each["path"]), each["name"]) for each in row["answers"])
                for function in found[path].functions
                if function.name == name
            }
            queries.append(Query(row["query"], answers))
    files = {path: source.text.data.decode() for path, source in found.items()}
    return SearchSet("Other words", files, queries, folder.name, ranks=10)
