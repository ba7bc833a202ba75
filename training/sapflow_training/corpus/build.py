"""Puts a corpus together: deduplicated, split by repository, and free of what is held out for testing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from sapflow.languages import language_of
from sapflow.syntax.fingerprints import Hashes
from sapflow.syntax.words import split_words
from sapflow.workspace.workers import usable_cores
from sapflow_training.corpus.mining import mine_repository, mine_undocumented
from sapflow_training.corpus.overlap import HeldOut, distinct_runs, texts_under
from sapflow_training.corpus.pairs import UNDOCUMENTED, Pair, write_split
from sapflow_training.corpus.published import read_published
from sapflow_training.corpus.repositories import Repository, ensure_clone, read_files


class Report(NamedTuple):
    languages: dict[str, Counter[str]]
    repositories: int
    duplicates: int
    near_copies: int


def mine_corpus(repositories: Sequence[Repository], clones: Path, test_sets: Sequence[Path], corpus: Path) -> Report:
    tests = [each for each in repositories if each.split == "test"]
    # Validation comes first, so code that stands in both splits is not trained on.
    mined = sorted((each for each in repositories if each.split != "test"), key=lambda each: each.split != "valid")
    with ProcessPoolExecutor(usable_cores()) as pool:
        held_out = HeldOut([*pool.map(_runs_under, test_sets), *pool.map(partial(_runs_in, clones), tests)])
        results = tqdm(pool.map(partial(mine_repository, clones), mined), total=len(mined), disable=None)
        pairs = ((repository.split, pair) for repository, pairs in zip(mined, results, strict=True) for pair in pairs)
        bare = pool.map(partial(mine_undocumented, clones), (each for each in mined if each.split == "train"))
        undocumented = ((UNDOCUMENTED, pair) for pair in chain.from_iterable(bare))
        return _write(chain(pairs, undocumented), held_out, corpus, keep_duplicates=False)


def import_corpus(folder: Path, test_sets: Sequence[Path], corpus: Path) -> Report:
    return _write(read_published(folder), HeldOut(map(_runs_under, test_sets)), corpus, keep_duplicates=True)


def _runs_under(path: Path) -> Hashes:
    return distinct_runs(texts_under(path))


def _runs_in(clones: Path, repository: Repository) -> Hashes:
    files = read_files(ensure_clone(repository, clones), repository.commit, lambda path: bool(language_of(path)))
    return distinct_runs(data.decode(errors="replace") for _, data in files)


def _write(pairs: Iterator[tuple[str, Pair]], held_out: HeldOut, corpus: Path, *, keep_duplicates: bool) -> Report:
    splits: dict[str, list[Pair]] = {"train": [], "valid": []}
    seen: set[str] = set()
    duplicates = near_copies = 0
    for split, pair in pairs:
        words = " ".join(split_words(pair.code)).lower()
        if words in seen and not keep_duplicates:
            duplicates += 1
        elif split != "test" and held_out.is_copied_by(pair):
            near_copies += 1
        else:
            splits.setdefault(split, []).append(pair)
        seen.add(words)
    for split, kept in splits.items():
        write_split(corpus, split, kept)
    return Report(
        {split: Counter(pair.language for pair in kept) for split, kept in splits.items()},
        len({pair.repository for kept in splits.values() for pair in kept}),
        duplicates,
        near_copies,
    )
