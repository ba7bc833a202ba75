"""Search before the first scan has ended: only the files whose bytes hold most of the query's words are parsed."""

from contextlib import suppress

import numpy as np

from sapflow.cancellation import check_cancelled
from sapflow.errors import SourceError
from sapflow.features.search.lexical import rarity, saturations, telling_words
from sapflow.features.search.query import MAX_QUERY_CHARACTERS, search
from sapflow.features.search.results import Filters, Hit
from sapflow.languages import language_of
from sapflow.syntax.terms import stem
from sapflow.syntax.words import split_words
from sapflow.workspace.files import list_sources, read_bytes
from sapflow.workspace.workspace import Workspace

FILES_PARSED, _MAX_WORDS = 128, 12


def search_early(workspace: Workspace, query: str, limit: int, filters: Filters) -> list[Hit]:
    allows, listed = filters.test(workspace.roots), list_sources(workspace.roots, workspace.settings.exclude).files
    paths = [path for path in sorted(listed) if (language := language_of(path)) and allows(path, language.name)]
    return search(workspace.part(_likeliest(paths, query)), query, limit, filters, by_meaning=False)


def _likeliest(paths: list[str], query: str) -> list[str]:
    """By BM25 over whole files."""
    needles = _needles(query)
    counts, lengths = np.zeros((len(paths), len(needles)), np.float32), np.zeros(len(paths), np.intp)
    for index, path in enumerate(paths):
        check_cancelled()
        with suppress(SourceError):
            data = read_bytes(path).lower()
            counts[index], lengths[index] = list(map(data.count, needles)), len(data)
    size, saturation = saturations(lengths)
    rarities = [rarity(holders, size) for holders in (counts > 0).sum(0).tolist()]
    scores = counts / (counts + saturation[:, None]) @ np.array(rarities)
    return [paths[index] for index in np.argsort(-scores, kind="stable")[:FILES_PARSED] if scores[index]]


def _needles(query: str) -> list[bytes]:
    """Each identifier whole, and what each word shares with its other inflections."""
    tokens = telling_words(query[:MAX_QUERY_CHARACTERS])
    words = (word.lower() for word in split_words(" ".join(tokens)))
    roots = [word[: len(stem(word).removesuffix("i"))] or word for word in words]
    whole = [token.lower() for token in tokens if len(split_words(token)) > 1]
    return [each.encode(errors="replace") for each in dict.fromkeys(whole + roots)][:_MAX_WORDS]
