"""Which copies of a function lack a change that the user has made to it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from rapidfuzz.distance import Indel, Opcodes

from sapflow.features.clones.comparison import likeness
from sapflow.features.clones.copies import Copy, Match, Tokens
from sapflow.features.clones.finder import CloneFinder
from sapflow.syntax.fingerprints import CLASS_BITS, VARIABLE
from sapflow.workspace.records import FileRecord, UnitRecord
from sapflow.workspace.snapshot import Entry

# Less than this is a rewrite, which the copies are not expected to follow.
_MIN_KEPT = 0.6
# A copy lacks a change if it still has the old tokens there, and this many on each side.
_CONTEXT_TOKENS = 2
_MAX_COPIES = 50


class Lacking(NamedTuple):
    copy: Copy
    # Where the change would go in it.
    line: int
    # The changed function, or the block of it that `copy` is a copy of.
    source: Copy


class Drift(NamedTuple):
    changed: Copy
    # The first changed line that some copy lacks.
    line: int
    lacking: list[Lacking]


class _Edit(NamedTuple):
    """Counted in the tokens of the whole unit."""

    old: range
    new_start: int


def drift_in(finder: CloneFinder, path: str, earlier: Sequence[FileRecord]) -> Iterator[Drift]:
    """Each function is compared with its first version in `earlier`."""
    versions = [_by_name(record) for record in earlier]
    for row in finder.snapshot.rows_of(path):
        new = finder.unit(row)
        if new and new.entry.unit.kind == "function" and finder.is_shown(new):
            name = new.entry.unit.qualified_name
            namesakes = next((version[name] for version in versions if name in version), [])
            if namesakes and all(each.tokens != new.entry.unit.tokens for each in namesakes):
                # Its lines are those of another revision, so it must not seem to lie in today's file.
                olds = (Copy(-1, Entry(f"{path}~", new.entry.file, each)) for each in namesakes)
                old = max(olds, key=lambda each: likeness(each.tokens, new.tokens))
                if likeness(old.body, new.body, _MIN_KEPT) and (drift := _drift(finder, old, new)):
                    yield drift


def _by_name(record: FileRecord) -> dict[str, list[UnitRecord]]:
    units: dict[str, list[UnitRecord]] = defaultdict(list)
    for unit in record.units:
        if unit.kind == "function" and unit.tokens:
            units[unit.qualified_name].append(unit)
    return units


def _drift(finder: CloneFinder, old: Copy, new: Copy) -> Drift | None:
    changes = Indel.opcodes(old.tokens.hashes.tolist(), _in_names_of(old.tokens, new.tokens, min_uses=2))
    edits = [
        _Edit(range(each.src_start, each.src_end), each.dest_start)
        for each in changes
        if each.tag != "equal" and each.src_start >= old.entry.unit.signature_tokens
    ]
    found = []
    for piece, copy in islice(_copies_of(finder, old, new), _MAX_COPIES) if edits else ():
        if lacked := _first_lacked(piece, copy, edits):
            source = Copy(new.row, new.entry, _moved(piece.token_range, changes)) if piece.is_block else new
            found.append((lacked[0].new_start, Lacking(copy, copy.line_of(lacked[1]), source)))
    if not found:
        return None
    first = min(min(start for start, _ in found), len(new.token_range) - 1)
    return Drift(new, new.line_of(first), sorted((each for _, each in found), key=lambda each: each.copy.place))


def _moved(tokens: range, changes: Opcodes) -> range:
    """Where those tokens stand after the changes."""

    def moved(token: int) -> int:
        change = next(each for each in changes if each.src_start <= token < each.src_end)
        return change.dest_start + (token - change.src_start if change.tag == "equal" else 0)

    return range(moved(tokens[0]), moved(tokens[-1]) + 1)


def _copies_of(finder: CloneFinder, old: Copy, new: Copy) -> Iterator[tuple[Copy, Copy]]:
    """The old function or a block of it, each time with a copy of that."""
    for _, leader, shared_keys in finder.candidates([old]):
        if leader is old or (finder.twins(leader) == [leader] and leader.shared_lines(new)):
            continue
        whole = finder.as_wholes(old, leader)
        # Only today's functions have vectors, so the judge is shown the new one.
        is_whole = whole and finder.confirmed([Match(new, leader, whole.verdict)])
        for piece, other, _ in [whole] if whole and is_whole else finder.as_blocks(old, leader, shared_keys):
            yield from ((piece, copy) for copy in finder.among_twins(other) if not copy.shared_lines(new))


def _first_lacked(piece: Copy, copy: Copy, edits: list[_Edit]) -> tuple[_Edit, int] | None:
    """The edit, and the token of the copy's unit where it would go."""
    equal = Indel.opcodes(piece.tokens.hashes.tolist(), _in_names_of(piece.tokens, copy.tokens, min_uses=1))
    origin, size = piece.token_range.start, len(piece.token_range)
    for edit in edits:
        start, stop = edit.old.start - origin, edit.old.stop - origin
        is_inside = stop > 0 and start < size if piece.is_block else True
        for each in equal if is_inside else ():
            covers = (
                each.src_start <= max(0, start - _CONTEXT_TOKENS) and min(size, stop + _CONTEXT_TOKENS) <= each.src_end
            )
            if each.tag == "equal" and covers:
                place = min(max(0, each.dest_start + start - each.src_start), len(copy.token_range) - 1)
                return edit, copy.token_range.start + place
    return None


def _in_names_of(model: Tokens, renamed: Tokens, min_uses: int) -> list[int]:
    """The tokens of `renamed`, each variable as the one of `model` that it mostly stands in place of.

    A name that is used once is declared elsewhere, so replacing it is a change and no renaming.
    """
    theirs, own = model.hashes.tolist(), renamed.hashes.tolist()
    votes: Counter[tuple[int, int]] = Counter()
    for block in Indel.opcodes(model.blinded, renamed.blinded).as_matching_blocks():
        aligned = zip(own[block.b : block.b + block.size], theirs[block.a : block.a + block.size], strict=True)
        votes.update(pair for pair in aligned if pair[0] & CLASS_BITS == VARIABLE)
    names: dict[int, int] = {}
    for (name, replaced), count in votes.most_common():
        if (count >= min_uses or name == replaced) and name not in names and replaced not in names.values():
            names[name] = replaced
    return [names.get(token, token) for token in own]
