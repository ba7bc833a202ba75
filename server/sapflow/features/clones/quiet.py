"""The code that nobody wants a warning about, although it is alike."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from sapflow.features.clones.copies import Copy, Match, brackets
from sapflow.features.kinds import inside_workspace, is_test
from sapflow.settings import CloneSettings
from sapflow.syntax.fingerprints import INDEXING, VARIABLE, shape, shingles, token_hash

# A block has no name to show that it is one idea, so it must be larger than a function.
BLOCK_FACTOR = 1.36
_MIN_BODY_SHARE = 0.7
_MIN_DISTINCT_RUNS = 26
_MIN_LOGIC = 4
_MAX_TOKENS_AROUND_A_CALL = 7
_MAX_SHARE_OF_ROWS, _MIN_BESIDE_ROWS = 0.6, 50
# Each row: the most names swapped, the least similarity and the fewest tokens.
_COPIES_IN_ONE_FILE = ((0, 0.95, 45), (0, 0.85, 62), (1, 0.94, 62), (2, 0.92, 90), (99, 0.88, 150), (99, 0.8, 350))
_DECIDING_WORDS = "if elif elsif unless for foreach while until loop catch except rescue match"
_DECISIONS = frozenset(map(token_hash, _DECIDING_WORDS.split()))
_ARITHMETIC = frozenset(map(token_hash, "+ - * / % += -= *= /= ++ -- ^ ^= |= &=".split()))
_OPENING, _PARENTHESES = token_hash("("), brackets("(", ")")
_GETTER, _THIS = token_hash("get", VARIABLE), token_hash("this")
_SAMPLES = re.compile(
    r"(/[^/]+)?/(?:examples|samples|bench|docs?)/|.*/(?:benches|benchmarks|locales?|i18n|l10n)/", re.IGNORECASE
)
_BENCHMARKS = re.compile(r"/bench(?:es|marks)?/")
_FIXTURE = re.compile(r"_*(?:set_?up|tear_?down|before|after|init|cleanup)", re.IGNORECASE)
_TEST_NAME = re.compile(r"(?:[tT]est|Benchmark)[_A-Z]")
_STANDARD_NAME = re.compile(r"equals|(?:get)?hashcode|tostring|__(?:eq|hash|repr)__", re.IGNORECASE)


def is_worth_reporting(copy: Copy, settings: CloneSettings, roots: Sequence[Path]) -> bool:
    min_tokens = settings.min_tokens * (BLOCK_FACTOR if copy.is_block else 1)
    if len(copy.token_range) < min_tokens or len(copy.lines) < settings.min_lines:
        return False
    if is_alike_by_design(copy, roots) and (copy.is_block or _FIXTURE.match(copy.entry.unit.name)):
        return False
    body = copy.body.hashes
    is_property = not copy.is_block and len(body) > 1 and body[1] == _GETTER
    if len(body) < (2 if is_property else _MIN_BODY_SHARE) * min_tokens or _only_delegates(copy):
        return False
    return _has_logic(copy, settings.min_tokens / 50)


def _only_delegates(copy: Copy) -> bool:
    """The body is one call of another overload, however long its arguments are."""
    tokens, own = copy.body.listed, token_hash(copy.entry.unit.name, VARIABLE)
    start = tokens.index(_OPENING) if _OPENING in tokens[:_MAX_TOKENS_AROUND_A_CALL] else 0
    if copy.is_block or not start or tokens[start - 1] not in (own, _THIS):
        return False
    depths = copy.body.depths(_PARENTHESES, start, len(tokens))
    return all(depths[1:-_MAX_TOKENS_AROUND_A_CALL]) and _DECISIONS.isdisjoint(tokens)


def _has_logic(copy: Copy, scale: float) -> bool:
    """Accessors, field lists and tables decide and compute little, and repeat a few runs of syntax."""
    hashes, tokens, scale = copy.body.hashes, copy.body.hashes.tolist(), min(1, scale)
    calls = copy.body.names.intersection(hashes[:-1][hashes[1:] == _OPENING].tolist())
    decisions = sum(map(_DECISIONS.__contains__, tokens)) + (tokens.count(INDEXING) >= 4)
    if 2 * decisions + len(calls) + sum(map(_ARITHMETIC.__contains__, tokens)) / 2 < _MIN_LOGIC * scale:
        return False
    shapes = shape(hashes)
    if len(set(shingles(shapes).tolist())) < _MIN_DISTINCT_RUNS * scale:
        return False
    first, stop, data = copy.token_range.stop - len(tokens), copy.token_range.stop, shapes.tobytes()
    edges = [0, *[shapes.itemsize * (end - first) for end in copy.line_ends if first < end < stop], len(data)]
    lines = Counter([data[start:end] for start, end in pairwise(edges)])
    in_rows = sum([len(line) * count for line, count in lines.items() if count >= 4]) // shapes.itemsize
    enough_beside = _MIN_BESIDE_ROWS / 2 if copy.body.has_loop else _MIN_BESIDE_ROWS
    return in_rows <= _MAX_SHARE_OF_ROWS * len(shapes) or (decisions > 0 and len(shapes) - in_rows >= enough_beside)


@lru_cache(maxsize=10_000)
def _is_test_or_sample(path: str, roots: tuple[Path, ...]) -> bool:
    return is_test(path, roots) or bool(_SAMPLES.match(inside_workspace(path, roots)))


def is_alike_by_design(copy: Copy, roots: Sequence[Path]) -> bool:
    return copy.entry.unit.owners[:1] == ("tests",) or _is_test_or_sample(copy.entry.path, tuple(roots))


def is_formulaic(copy: Copy, roots: Sequence[Path]) -> bool:
    path, _, unit = copy.entry
    is_benchmark = "/bench" in path and _BENCHMARKS.search(inside_workspace(path, roots))
    return bool(_TEST_NAME.match(unit.name) or _STANDARD_NAME.fullmatch(unit.name) or is_benchmark)


def is_excused(match: Match, roots: Sequence[Path]) -> bool:
    one, other, verdict = match
    is_one_file, is_same_body = one.entry.path == other.entry.path, one.body.blinded == other.body.blinded
    if is_formulaic(one, roots) and is_formulaic(other, roots):
        # Two tests, or two `equals`, differ in a field or an argument and are meant to.
        if one.is_block or is_one_file or is_alike_by_design(one, roots):
            return one.is_block or one.body.listed != other.body.listed
        may_be_renamed = verdict.kind != "edited" and _TEST_NAME.match(one.entry.unit.name)
        return not may_be_renamed and one.body.names != other.body.names
    if is_same_body:
        return False
    if is_alike_by_design(one, roots) or is_alike_by_design(other, roots):
        return True
    return is_one_file and _are_siblings(one, other, verdict.similarity)


def _are_siblings(one: Copy, other: Copy, similarity: float) -> bool:
    """Neighbours such as a getter and its setter mirror each other. The more names they swap, the more must match."""
    swapped = min(len(one.body.names - other.body.names), len(other.body.names - one.body.names))
    size = min(len(one.body.hashes), len(other.body.hashes))
    return not any(
        swapped <= most_swapped and similarity >= least_similarity and size >= least_size
        for most_swapped, least_similarity, least_size in _COPIES_IN_ONE_FILE
    )
