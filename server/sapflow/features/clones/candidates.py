"""The rows that share enough keys with some units to be worth comparing with them."""

from collections.abc import Iterator, Sequence

import numpy as np

from sapflow.cancellation import check_cancelled
from sapflow.features.clones.comparison import are_near_in_length
from sapflow.features.clones.copies import Copy
from sapflow.workspace.snapshot import Postings, Snapshot
from sapflow.workspace.workers import batches

# A key that many functions share says little, and following all of them would be quadratic.
_MAX_ROWS_A_KEY = 40
_MIN_SHARE_OF_KEYS = 0.15
_UNITS_AT_ONCE = 500


def sharing_keys(
    snapshot: Snapshot, units: Sequence[Copy], min_tokens: int, enough_for_a_block: float
) -> Iterator[tuple[Copy, list[list[int]], int]]:
    """Each unit; rows with how many keys they share with it, most first; and how many keys it repeats."""
    size, lengths = len(snapshot.entries), snapshot.joined("body_lengths")
    for some in batches(units, _UNITS_AT_ONCE):
        check_cancelled()
        own = Postings([each.entry.unit.keys for each in some])
        distinct, firsts = np.bincount(own.rows, minlength=len(some)), own.rows.astype(np.intp) * size
        found = []
        for layer, first in snapshot.layers:
            rows, counts = layer.keys(min_tokens).first_rows(own.hashes, _MAX_ROWS_A_KEY)
            found.append((firsts + first).repeat(counts) + rows)
        pairs, counts = np.unique(np.concatenate(found), return_counts=True)
        owners, rows = np.divmod(pairs, size)
        may_be_alike = are_near_in_length(lengths[[each.row for each in some]][owners], lengths[rows])
        may_be_alike &= counts >= _MIN_SHARE_OF_KEYS * distinct[owners]
        is_kept = (may_be_alike | (counts >= enough_for_a_block)) & snapshot.is_live[rows]
        owners, rows, counts = owners[is_kept], rows[is_kept], counts[is_kept]
        ranked = np.column_stack((rows, counts))[np.lexsort((-counts, owners))].tolist()
        edges, repeats = owners.searchsorted(np.arange(len(some) + 1)).tolist(), (own.lengths - distinct).tolist()
        for index, unit in enumerate(some):
            yield unit, ranked[edges[index] : edges[index + 1]], repeats[index]
