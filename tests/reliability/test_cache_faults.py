"""Whatever happens to the cache or to the files, the answers are those of a fresh start."""

import json
import os
import random
import resource
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing

import numpy as np
import pytest
from raw_editor import RawEditor, inject, until

from sapflow.inference.models import BUNDLED
from sapflow.settings import ModelFolders, Settings
from sapflow.workspace.cache import Cache, cache_file
from support import CASES, ORIGINAL, RENAMED, SCRIPTS, cases, run_json, scanned, write_files

FILES = {"Orders.java": ORIGINAL, "Basket.java": RENAMED, **cases("every_language.txt")}
QUERY = "amount to pay for an order"


def answers(root):
    return run_json("search", QUERY, root), run_json("clones", root)


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """A project, the cache that it leaves, and the right answers."""
    root, cache = tmp_path_factory.mktemp("project"), tmp_path_factory.mktemp("cache")
    write_files(root, FILES)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SAPFLOW_CACHE_DIR", str(cache))
        patch.setenv("XDG_CONFIG_HOME", str(cache))
        found, clones = answers(root)
    assert found and clones["groups"]
    return root, cache, (found, clones)


KILLER = """
import os, sqlite3
connect, written = sqlite3.connect, []

def watch(statement):
    written.extend([statement] * statement.startswith(os.environ["KILL_AT"].split()[0]))
    if len(written) == int(os.environ["KILL_AT"].split()[1]):
        os.kill(os.getpid(), 9)

def watched(*arguments, **options):
    database = connect(*arguments, **options)
    database.set_trace_callback(watch)
    # Pages then reach the disk before their transaction ends.
    database.execute("PRAGMA cache_size = 1")
    return database

sqlite3.connect = watched
"""


def test_indexing_that_is_killed_again_and_again_ends_right(sound, tmp_path):
    root, _, right = sound
    with pytest.MonkeyPatch.context() as patch:
        inject(patch, tmp_path, KILLER)
        # Before the table exists, amid the records, between records and vectors, and amid the vectors.
        for moment in ("CREATE 1", "INSERT 9", "COMMIT 2", "INSERT 9"):
            patch.setenv("KILL_AT", moment)
            assert subprocess.run([SCRIPTS / "sapflow", "index", root], check=False).returncode == -9
    assert answers(root) == right


def test_a_full_disk_costs_only_speed(sound):
    root, _, right = sound

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    command = [SCRIPTS / "sapflow", "search", QUERY, root, "--json"]
    done = subprocess.run(command, preexec_fn=fill_the_disk, capture_output=True, check=True)
    assert json.loads(done.stdout) == right[0]
    assert done.stderr.count(b"nothing is kept") == 1
    assert answers(root) == right


def test_a_read_only_cache_is_left_alone(sound, tmp_path):
    root, cache, right = sound
    shutil.copytree(cache, cache_file().parent)
    # Permissions do not bind root, but SQLite writes to no file that is marked with a newer version.
    marked = bytearray(cache_file().read_bytes())
    marked[18] = 3
    cache_file().write_bytes(marked)
    cache_file().chmod(0o444)
    assert answers(shutil.copytree(root, tmp_path / "moved")) == right
    assert cache_file().read_bytes() == marked


@pytest.mark.parametrize("seed", range(8))
def test_damage_is_a_miss_and_never_another_value(tmp_path, seed):
    order = random.Random(seed)
    entries = {order.randbytes(12): order.randbytes(order.choice([9, 400, 6_000])) for _ in range(60)}
    whole = Cache(tmp_path / "whole.sqlite")
    whole.put(entries.items())
    with closing(sqlite3.connect(tmp_path / "whole.sqlite")) as database:
        database.execute("PRAGMA wal_checkpoint")
    for attempt in range(20):
        data = bytearray((tmp_path / "whole.sqlite").read_bytes())
        # The header, the schema, and the page that points from keys to rows.
        start, end = order.choice([(0, 100), (3_900, 4_096), (11_000, 12_288), (0, len(data))])
        for _ in range(order.choice([1, 3, 40])):
            data[order.randrange(start, end)] = order.choice([order.randrange(60), order.randrange(256)])
        (path := tmp_path / f"{attempt}.sqlite").write_bytes(data[: order.choice([None, None, 9_000])])
        cache = Cache(path)
        assert cache.get(list(entries)).items() <= entries.items()
        for _ in range(2):
            cache.put(entries.items())
        assert cache.get(list(entries)).items() <= entries.items()


@pytest.mark.parametrize("damage", ["ALTER TABLE entries DROP COLUMN checksum", "UPDATE entries SET value = 'text'"])
def test_a_cache_that_was_changed_is_rebuilt_on_disk(tmp_path, damage):
    path = tmp_path / "cache.sqlite"
    Cache(path).put([(b"key", b"value")])
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(damage)
    cache = Cache(path)
    assert not cache.get([b"key"])
    cache.put([(b"key", b"value")])
    assert Cache(path).get([b"key"]) == {b"key": b"value"}


def test_vectors_follow_a_model_that_changes_in_place(tmp_path):
    def vectors(model, cache):
        shutil.rmtree(tmp_path / "model", ignore_errors=True)
        shutil.copytree(model, tmp_path / "model")
        settings = Settings(models=ModelFolders(encoder=str(tmp_path / "model")))
        workspace = scanned(tmp_path / "project", {"Orders.java": ORIGINAL}, settings)
        workspace.cache = Cache(tmp_path / cache)
        return workspace.embeddings().vectors(workspace.snapshot(), [0])

    first, second = (vectors(model, "shared") for model in (BUNDLED / "encoder", CASES / "export_format_1"))
    assert np.array_equal(second, vectors(CASES / "export_format_1", "fresh"))
    assert not np.array_equal(first, second)


def test_two_servers_and_a_command_share_a_cache(sound):
    root, _, right = sound
    with RawEditor(root).initialize() as one, RawEditor(root).initialize() as other:
        assert answers(root) == right
        for editor in (one, other):
            hits = editor.execute("search", query=QUERY, wait=True)
            assert [(each["name"], each["score"]) for each in hits] == [
                (each["name"], each["score"]) for each in right[0]
            ]
            assert not editor.shown
    with closing(sqlite3.connect(cache_file())) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def keeping_size_and_time(path, text):
    before = path.stat()
    path.write_text(text.ljust(before.st_size))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_a_server_follows_switches_renames_and_deletions_unasked(tmp_path):
    write_files(tmp_path, {"src/main/Orders.java": ORIGINAL})
    with RawEditor(tmp_path).initialize() as editor:

        def comes_to_show(*paths):
            """Only the watcher can bring that about, since nothing here asks for a scan."""

            def shown():
                warnings = editor.diagnostics.get("untitled:1", ())
                copies = [link["location"]["uri"] for each in warnings for link in each["relatedInformation"]]
                hits = editor.execute("search", query="totalPrice")
                return copies, [hit["uri"] for hit in hits if hit["name"].endswith("totalPrice")]

            until(lambda: shown() == ([*map(editor.uri, paths)],) * 2)

        editor.open("untitled:1", RENAMED, "java")
        comes_to_show("src/main/Orders.java")
        (tmp_path / "src/main").rename(tmp_path / "src/other")
        comes_to_show("src/other/Orders.java")
        # As git switches branches: the folder goes, and comes back at once.
        shutil.rmtree(tmp_path / "src")
        write_files(tmp_path, {"src/other/Moved.java": ORIGINAL})
        comes_to_show("src/other/Moved.java")
        # A new watch is followed by one scan a second later.
        time.sleep(1.2)
        keeping_size_and_time(tmp_path / "src/other/Moved.java", "class Moved {}")
        comes_to_show()
        write_files(tmp_path, {"src/other/Moved.java": ORIGINAL})
        comes_to_show("src/other/Moved.java")
        (tmp_path / "src/other/Moved.java").unlink()
        comes_to_show()


def test_remembered_clones_follow_renames_edits_and_settings(tmp_path):
    def copies():
        groups = run_json("clones", tmp_path)["groups"]
        return [(each["path"], each["start_line"]) for group in groups for each in group["members"]]

    write_files(tmp_path, {"Orders.java": ORIGINAL, "Basket.java": RENAMED})
    assert copies() == copies() == [("Basket.java", 2), ("Orders.java", 2)]
    (tmp_path / "Basket.java").rename(tmp_path / "Trolley.java")
    assert copies() == [("Orders.java", 2), ("Trolley.java", 2)]
    write_files(tmp_path, {"sapflow.toml": "[clones]\nmin_lines = 50\n"})
    assert copies() == []
    (tmp_path / "sapflow.toml").unlink()
    keeping_size_and_time(tmp_path / "Trolley.java", "class Trolley {}")
    assert copies() == []


def test_a_record_made_for_clones_does_not_serve_search(tmp_path):
    write_files(tmp_path, {"a.py": "def tiny():\n    return 1\n"})
    run_json("clones", tmp_path)
    assert scanned(tmp_path, {}).snapshot().rows_named("tiny")
