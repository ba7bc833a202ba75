"""Finds the blocks that two functions share, or that one repeats."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sapflow.features.clones.copies import Copy
from sapflow.syntax.fingerprints import KEY_TOKENS, Hashes, shingles, token_hash
from sapflow.workspace.snapshot import ranges

# An edit may put this many tokens between two runs of one block.
_MAX_GAP = 24
# A run that stands this often in one function is a row of a table.
_MAX_REPEATS = 8
_MIN_UNFINISHED_TOKENS = 110
_OPENERS, _CLOSERS = (np.array([token_hash(each) for each in brackets], np.uint32) for brackets in ("([", ")]"))
_COMMA, _OPENING_BRACE, _CLOSING_BRACE = map(token_hash, ",{}")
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
    for chain in _chains(_runs(one, other), one is other):
        if chain.size >= min_tokens:
            first = _statements(one, chain.start, chain.stop)
            second = _statements(other, chain.other_start, chain.other_stop)
            if min(len(first), len(second)) >= min_tokens:
                yield Copy(one.row, one.entry, first), Copy(other.row, other.entry, second)


def _runs(one: Copy, other: Copy) -> list[_Run]:
    mine, theirs = (shingles(each.tokens.skeleton, KEY_TOKENS) for each in (one, other))
    order = np.argsort(theirs, kind="stable")
    first, last = (theirs[order].searchsorted(mine, side) for side in ("left", "right"))
    counts = np.where(last - first <= _MAX_REPEATS, last - first, 0)
    starts = np.repeat(np.arange(len(mine)), counts)
    shifts = order[ranges(first, counts)] - starts
    if one is other:
        starts, shifts = starts[shifts > 0], shifts[shifts > 0]
    if not len(starts):
        return []
    along = np.lexsort((starts, shifts))
    starts, shifts = starts[along], shifts[along]
    heads = np.flatnonzero(np.append(True, (np.diff(starts) != 1) | (np.diff(shifts) != 0)))
    sizes = np.diff(heads, append=len(starts)) + KEY_TOKENS - 1
    found = zip(starts[heads].tolist(), shifts[heads].tolist(), sizes.tolist(), strict=True)
    return [_Run(start, start + size, start + shift, start + shift + size, size) for start, shift, size in found]


def _chains(runs: list[_Run], is_one_function: bool) -> Iterator[_Run]:
    """Each long run grows over the runs just before and after it, longest first."""
    runs.sort(key=lambda run: (-run.size, run.start, run.other_start))
    while runs and runs[0].size >= 2 * KEY_TOKENS:
        chain = runs[0]
        while neighbour := next((run for run in runs if _follows(chain, run) or _follows(run, chain)), None):
            before, after = sorted((chain, neighbour))
            overlap = max(0, before.stop - after.start, before.other_stop - after.other_start)
            size = before.size + after.size - overlap
            chain = _Run(before.start, after.stop, before.other_start, after.other_stop, size)
        runs = [run for run in runs if not _crosses(run, chain)]
        if is_one_function and chain.stop > chain.other_start:
            # Copies that stand end to end match themselves shifted by one copy.
            period = chain.other_start - chain.start
            for start in range(chain.start, chain.stop - period // 2, period):
                stop = min(start + period, chain.stop)
                yield _Run(start, stop, start + period, min(stop + period, chain.other_stop), stop - start)
        else:
            yield chain


def _follows(before: _Run, after: _Run) -> bool:
    gaps = (after.start - before.stop, after.other_start - before.other_stop)
    return min(gaps) > -KEY_TOKENS and max(gaps) <= _MAX_GAP


def _crosses(run: _Run, chain: _Run) -> bool:
    here = run.start < chain.stop and chain.start < run.stop
    return here and run.other_start < chain.other_stop and chain.other_start < run.other_stop


def _statements(unit: Copy, start: int, stop: int) -> range:
    """The whole lines in that range, less those that only finish or only begin a statement."""
    hashes = unit.tokens.hashes
    start = max(start, unit.entry.unit.signature_tokens)
    edges = np.unique(np.concatenate(([0, len(hashes)], unit.line_ends)))
    edges = edges[(edges >= start) & (edges <= stop)]
    if len(edges) < 2:
        return range(0)
    steps = np.isin(hashes[start:stop], _OPENERS).astype(np.intp) - np.isin(hashes[start:stop], _CLOSERS)
    depths = np.append(0, steps.cumsum())[edges - start]
    # The longest stretch that closes no parenthesis it did not open, and leaves none open.
    kept: list[int] = []
    levels: list[tuple[int, list[int]]] = []
    for edge, depth in zip(edges.tolist(), depths.tolist(), strict=True):
        while levels and levels[-1][0] > depth:
            levels.pop()
        if not levels or levels[-1][0] < depth:
            levels.append((depth, []))
        (stretch := levels[-1][1]).append(edge)
        kept = max(kept or stretch, stretch, key=lambda each: each[-1] - each[0])
    kept = _within_one_body(hashes, kept)
    lines = (hashes[first:last].tolist() for first, last in pairwise(kept))
    opening = next((index for index, line in enumerate(lines) if line[-1] != _COMMA and line[0] not in _LEFTOVERS), -1)
    return range(kept[opening], kept[-1])


def _within_one_body(hashes: Hashes, edges: list[int]) -> list[int]:
    """The longest stretch of lines that closes no brace it did not open. The rest is the tail of other code."""
    stretches, balanced, depth = [[edges[0]]], {edges[0]}, 0
    for first, last in pairwise(edges):
        line = hashes[first:last]
        depths = depth + ((line == _OPENING_BRACE).astype(np.intp) - (line == _CLOSING_BRACE)).cumsum()
        if depths.min() < 0:
            stretches.append([last])
            depth = 0
        else:
            stretches[-1].append(last)
            depth = int(depths[-1])
        if not depth:
            balanced.add(last)
    longest = max(stretches, key=lambda each: each[-1] - each[0])
    # Unrelated branches and loops often open alike, so braces are left open only for much code inside them.
    closed = max(balanced.intersection(longest))
    return longest if longest[-1] - closed >= _MIN_UNFINISHED_TOKENS else [edge for edge in longest if edge <= closed]
