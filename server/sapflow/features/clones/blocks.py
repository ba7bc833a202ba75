"""Finds the blocks that two functions share, or that one repeats."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sapflow.features.clones.copies import Copy, Tokens, brackets
from sapflow.syntax.fingerprints import KEY_TOKENS, token_hash
from sapflow.workspace.snapshot import ranges

# An edit may put this many tokens between two runs of one block.
_MAX_GAP = 24
# A run that stands this often in one function is a row of a table.
_MAX_REPEATS = 8
_MIN_UNFINISHED_TOKENS = 110
_PARENTHESES, _BRACES = brackets("([", ")]"), brackets("{", "}")
_COMMA = token_hash(",")
_LEFTOVERS = frozenset(map(token_hash, (*")]}{;,:.", "end", "else")))


class _Run(NamedTuple):
    """Equal tokens, or a chain of such runs: where it starts and stops on each side, and how many are equal."""

    start: int
    stop: int
    other_start: int
    other_stop: int
    size: int


def shared_blocks(one: Copy, other: Copy, min_tokens: int) -> Iterator[tuple[Copy, Copy]]:
    """Both are whole units. The blocks are whole statements of their bodies."""
    for chain in _chains(_runs(one, other, min_tokens), one is other, min_tokens):
        if chain.size >= min_tokens:
            first = _statements(one, chain.start, chain.stop)
            second = _statements(other, chain.other_start, chain.other_stop)
            if min(len(first), len(second)) >= min_tokens:
                yield Copy(one.row, one.entry, first), Copy(other.row, other.entry, second)


def _runs(one: Copy, other: Copy, min_tokens: int) -> list[_Run]:
    """Longest first. None if they cannot add up to `min_tokens`."""
    mine, order = one.tokens.runs, other.tokens.runs.argsort(kind="stable")
    theirs = other.tokens.runs[order]
    first = theirs.searchsorted(mine)
    counts = theirs.searchsorted(mine, "right") - first
    counts[counts > _MAX_REPEATS] = 0
    starts = np.arange(len(mine)).repeat(counts)
    shifts = order[ranges(first, counts)] - starts
    if one is other:
        starts, shifts = starts[shifts > 0], shifts[shifts > 0]
    # One number for both, so that a run is a series of consecutive numbers.
    width = len(mine) + 1
    places = shifts * width + starts
    places.sort()
    is_edge = np.ones(len(places) + 1, np.bool_)
    is_edge[1:-1] = places[1:] != places[:-1] + 1
    edges = is_edge.nonzero()[0]
    sizes = (edges[1:] - edges[:-1] + (KEY_TOKENS - 1)).tolist()
    if sum(sizes) < min_tokens:
        return []
    heads = (divmod(place, width) for place in places[edges[:-1]].tolist())
    found = sorted([(-size, start, start + shift) for size, (shift, start) in zip(sizes, heads, strict=True)])
    return [_Run(start, start - minus, other, other - minus, -minus) for minus, start, other in found]


def _chains(runs: list[_Run], is_one_function: bool, min_tokens: int) -> Iterator[_Run]:
    """Each long run grows over the runs just before and after it."""
    while runs and runs[0].size >= 2 * KEY_TOKENS and sum([run.size for run in runs]) >= min_tokens:
        chain = runs[0]
        while neighbour := _neighbour(chain, runs):
            before, after = sorted((chain, neighbour))
            overlap = max(0, before.stop - after.start, before.other_stop - after.other_start)
            size = before.size + after.size - overlap
            chain = _Run(before.start, after.stop, before.other_start, after.other_stop, size)
        runs = _clear_of(chain, runs)
        if is_one_function and chain.stop > chain.other_start:
            # Copies that stand end to end match themselves shifted by one copy.
            period = chain.other_start - chain.start
            for start in range(chain.start, chain.stop - period // 2, period):
                stop = min(start + period, chain.stop)
                yield _Run(start, stop, start + period, min(stop + period, chain.other_stop), stop - start)
        else:
            yield chain


def _neighbour(chain: _Run, runs: list[_Run]) -> _Run | None:
    start, stop, other_start, other_stop, _ = chain
    least, most = -KEY_TOKENS, _MAX_GAP
    for run in runs:
        if least < run.start - stop <= most and least < run.other_start - other_stop <= most:
            return run
        if least < start - run.stop <= most and least < other_start - run.other_stop <= most:
            return run
    return None


def _clear_of(chain: _Run, runs: list[_Run]) -> list[_Run]:
    start, stop, other_start, other_stop, _ = chain
    return [
        run
        for run in runs
        if run.start >= stop or run.stop <= start or run.other_start >= other_stop or run.other_stop <= other_start
    ]


def _statements(unit: Copy, start: int, stop: int) -> range:
    """The whole lines in that range, less those that only finish or only begin a statement."""
    tokens, start = unit.tokens, max(start, unit.entry.unit.signature_tokens)
    edges = [edge for edge in dict.fromkeys((0, *unit.line_ends, len(tokens.hashes))) if start <= edge <= stop]
    if len(edges) < 2:
        return range(0)
    depths = tokens.depths(_PARENTHESES, start, stop)
    # The longest stretch that closes no parenthesis it did not open, and leaves none open.
    kept: list[int] = []
    levels: list[tuple[int, list[int]]] = []
    for edge in edges:
        depth = depths[edge - start]
        while levels and levels[-1][0] > depth:
            levels.pop()
        if not levels or levels[-1][0] < depth:
            levels.append((depth, []))
        (stretch := levels[-1][1]).append(edge)
        if not kept or edge - stretch[0] > kept[-1] - kept[0]:
            kept = stretch
    kept = _within_one_body(tokens, kept)
    lines = (tokens.listed[first:last] for first, last in pairwise(kept))
    opening = next((index for index, line in enumerate(lines) if line[-1] != _COMMA and line[0] not in _LEFTOVERS), -1)
    return range(kept[opening], kept[-1])


def _within_one_body(tokens: Tokens, edges: list[int]) -> list[int]:
    """The longest stretch of lines that closes no brace it did not open. The rest is the tail of other code."""
    origin, floor = edges[0], 0
    stretches, balanced, depths = [[origin]], {origin}, tokens.depths(_BRACES, origin, edges[-1])
    for first, last in pairwise(edges):
        if min(depths[first - origin : last - origin + 1]) < floor:
            stretches.append([last])
            floor = depths[last - origin]
        else:
            stretches[-1].append(last)
        if depths[last - origin] == floor:
            balanced.add(last)
    longest = max(stretches, key=lambda each: each[-1] - each[0])
    # Unrelated branches and loops often open alike, so braces are left open only for much code inside them.
    closed = max(balanced.intersection(longest))
    return longest if longest[-1] - closed >= _MIN_UNFINISHED_TOKENS else [edge for edge in longest if edge <= closed]
