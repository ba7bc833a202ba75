import os
import sqlite3
from pathlib import Path

import numpy as np
import pytest

from sapflow.errors import SourceError
from sapflow.inference.encoder import Encoder
from sapflow.workspace import embeddings as embeddings_module
from sapflow.workspace import reading
from sapflow.workspace.cache import Cache, cache_file
from sapflow.workspace.workers import map_in_workers
from support import ORIGINAL, RENAMED, scanned, write_files

FUNCTION = "def f():\n    return 1\n"


def indexed(workspace):
    return sorted(Path(path).relative_to(workspace.roots[0]).as_posix() for path in workspace.disk)


@pytest.mark.parametrize("in_repository", [True, False])
def test_gits_ignore_rules(tmp_path, in_repository):
    root = tmp_path / ".hidden"
    names = ["a.py", "gen.py", "build/b.py", ".tools/c.py", "sub/gen.py", "sub/own.py", "node_modules/d.py"]
    rules = {".gitignore": "gen.py\n/build/\n.*/\n", "sub/.gitignore": "!gen.py\nown.py\n"}
    if in_repository:
        rules[".git/HEAD"] = ""
    assert indexed(scanned(root, dict.fromkeys(names, FUNCTION) | rules)) == ["a.py", "sub/gen.py"]


def test_unreadable_files_are_skipped_with_a_reason(tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "dangling.py").symlink_to("nowhere")
    os.mkfifo(tmp_path / "pipe.py")
    workspace = scanned(
        tmp_path, {"a.py": FUNCTION, "empty.py": b"", "big.py": b" " * 4_000_001, "blob.py": b"\0\1" * 99}
    )
    assert indexed(workspace) == ["a.py", "empty.py"]
    assert {Path(path).name: reason for path, reason in workspace.skipped.items()} == {
        "dangling.py": "a symbolic link",
        "pipe.py": "not a regular file",
        "big.py": "larger than 4 MB",
        "blob.py": "binary, or UTF-16 without a byte order mark",
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_gives_the_same_record_however_it_was_saved(tmp_path, encoding, newline):
    code = ORIGINAL.replace("    int totalPrice", "    // café\n    /** Prix “net”. */\n    int totalPrice")
    saved = code.replace("\n", newline).encode(encoding)
    one, other = scanned(tmp_path, {"a.java": code, "b.java": saved}).disk.values()
    assert one == other
    assert one.units[0].summary == "Prix “net”."


def test_rescanning_follows_edits_and_deletions(tmp_path):
    workspace = scanned(tmp_path, {"a.py": FUNCTION, "b.py": FUNCTION})
    before = workspace.snapshot()
    write_files(tmp_path, {"a.py": FUNCTION.replace("f(", "g(")})
    (tmp_path / "b.py").unlink()
    workspace.scan()
    after = workspace.snapshot()
    assert [after.entries[row].unit.name for row in after.live_rows()] == ["g"]
    assert [before.entries[row].unit.name for row in before.live_rows()] == ["f", "f"]


def test_the_cache_is_keyed_by_content_and_survives_a_restart(tmp_path, monkeypatch):
    first = scanned(tmp_path / "one", {"A.java": ORIGINAL, "B.java": RENAMED})
    vectors = first.embeddings().vectors(first.snapshot(), [0, 2])

    def no_parsing(work, jobs, **_):
        assert not list(jobs)
        return ()

    monkeypatch.setattr(reading, "map_in_workers", no_parsing)
    second = scanned(tmp_path / "worktree", {"moved/B.java": RENAMED})
    embeddings = second.embeddings()
    monkeypatch.setattr(Encoder, "embed_batch", pytest.fail)
    assert np.array_equal(embeddings.vectors(second.snapshot(), [0])[0], vectors[1])


def test_many_files_are_embedded_through_workers_to_the_same_vectors(tmp_path, monkeypatch):
    files = {f"m{number:02}.py": f"def add_{number}(x):\n    return x + {number}\n" for number in range(50)}
    monkeypatch.setattr(embeddings_module, "_MIN_FILES_FOR_WORKERS", 40)
    many = scanned(tmp_path / "many", files)
    many.embed(2)
    assert not many.embeddings().missing(many.snapshot())
    monkeypatch.setenv("SAPFLOW_CACHE_DIR", str(tmp_path / "other"))
    one = scanned(tmp_path / "one", {"m07.py": files["m07.py"]})
    assert np.array_equal(
        one.embeddings().vectors(one.snapshot(), [0]), many.embeddings().vectors(many.snapshot(), [7])
    )


def test_a_damaged_cache_is_rebuilt(tmp_path):
    cache_file().parent.mkdir()
    cache_file().write_bytes(b"not a database" * 500)
    assert indexed(scanned(tmp_path, {"a.py": FUNCTION})) == ["a.py"]
    with sqlite3.connect(cache_file()) as database:
        assert database.execute("UPDATE entries SET value = x'00'").rowcount == 1
    assert scanned(tmp_path, {}).snapshot().entries[0].unit.name == "f"


def test_an_unusable_cache_folder_costs_only_speed(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SAPFLOW_CACHE_DIR", str(tmp_path / "file" / "cache"))
    assert indexed(scanned(tmp_path, {"a.py": FUNCTION})) == ["a.py"]


def test_the_cache_drops_its_oldest_entries(tmp_path):
    cache, keys = Cache(tmp_path / "cache.sqlite", max_bytes=200_000), [b"%d" % number for number in range(300)]
    for key in keys:
        cache.put([(key, bytes(3_000))])
    kept = cache.get(keys)
    assert keys[-1] in kept and keys[0] not in kept and len(kept) < 70


def crash_on_seven(numbers):
    return [os.abort() if number == 7 else number * 2 for number in numbers]


def test_a_crash_in_a_worker_costs_one_job():
    results = dict(map_in_workers(crash_on_seven, range(20), workers=2, chunk_size=3))
    assert isinstance(results.pop(7), SourceError)
    assert results == {number: number * 2 for number in range(20) if number != 7}
