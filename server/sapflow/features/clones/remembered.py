"""The groups of a workspace, kept in the cache for as long as nothing that they depend on changes."""

import msgspec

from sapflow.features.clones.copies import Copy, Kind
from sapflow.features.clones.finder import CloneFinder
from sapflow.features.clones.groups import Group, find_groups
from sapflow.workspace.keys import code_version, digest

# Of each group, its kind, its similarity, and each member's row with its tokens if it is a block.
_Stored = list[tuple[Kind, float, list[tuple[int, tuple[int, int] | None]]]]


def remembered_groups(finder: CloneFinder, *, semantic: bool) -> list[Group]:
    """As `find_groups`, for a workspace without open buffers."""
    workspace, entries = finder.workspace, finder.snapshot.entries
    if stored := workspace.cache.get([key := _key(finder, semantic)]):
        return [
            Group(kind, similarity, [Copy(row, entries[row], tokens and range(*tokens)) for row, tokens in members])
            for kind, similarity, members in msgspec.msgpack.decode(stored[key], type=_Stored)
        ]
    groups = find_groups(finder, semantic=semantic)
    # Without the encoder, or with files that changed under it, the answer is not the one that the key stands for.
    if not workspace.models.problems and finder.has_judged_all:
        rows = [(*group[:2], list(map(_member, group.members))) for group in groups]
        workspace.cache.put([(key, msgspec.msgpack.encode(rows))])
    return groups


def _member(copy: Copy) -> tuple[int, tuple[int, int] | None]:
    return copy.row, (copy.token_range.start, copy.token_range.stop) if copy.is_block else None


def _key(finder: CloneFinder, semantic: bool) -> bytes:
    workspace = finder.workspace
    settings, model = workspace.settings, workspace.models.folder("encoder")
    stamps = [(each.name, each.stat().st_size, each.stat().st_mtime_ns) for each in sorted(model.glob("*.*"))]
    facts = workspace.roots, settings.clones, settings.device, model, stamps, finder.with_suppressed, semantic
    files = repr(sorted(workspace.record_keys.items()))
    return digest(
        f"{facts!r} {files}".encode(), code_version("features/clones/*.py", "features/kinds.py", "inference/*.py")
    )
