from pathlib import Path

import pytest
from lsprotocol import types
from pygls import uris
from pygls.exceptions import JsonRpcException

from support import ORIGINAL, RENAMED, cases

PAIR = {"Orders.java": ORIGINAL, "Basket.java": RENAMED}
BLOCKS = {name: cases("blocks.txt")[name] for name in ("upload.py", "backup.py")}
TRANSLATIONS = {name: cases("every_language.txt")[name] for name in ("a.java", "a.cs")}


async def opened(start, files, count=1, **options):
    editor = await start(files, **options)
    for name in files:
        editor.open(name)
    for name in files:
        await editor.diagnostics(name, count)
    return editor


async def test_a_block_gets_one_warning_on_its_first_line(start, encoding):
    editor = await opened(start, BLOCKS, encoding=encoding)
    (warning,) = await editor.diagnostics("upload.py", 1)
    assert warning.range == editor.range("upload.py", "digest = hashlib.sha256()")
    assert warning.message == "Renamed 9-line copy of a block in back_up (backup.py:6), 100% alike"
    assert warning.related_information[0].location.range.start.line == 5


async def test_the_comparison_opens_side_by_side(start):
    editor = await opened(start, PAIR)
    actions = await editor.actions("Orders.java", "totalPrice")
    result = await editor.choose(actions["Compare with Basket.amountDue (Basket.java:2)"])
    await editor.until(lambda: editor.client.shown_documents)
    assert Path(uris.to_fs_path(editor.client.shown_documents[0].uri)).read_text() == result["text"]
    rows = [" ".join(line.split()) for line in result["text"].splitlines()]
    assert rows[0] == "Orders.java:2-11 Basket.java:2-11"
    assert "3 int total = 0; | 3 int sum = 0;" in rows and "6 continue; 6 continue;" in rows


async def test_a_file_outside_the_workspace_is_not_compared(start, tmp_path):
    editor = await opened(start, PAIR)
    (tmp_path / "Secret.java").write_text(ORIGINAL)
    place = {"line": 0, "character": 0}
    side = {"uri": (tmp_path / "Secret.java").as_uri(), "range": {"start": place, "end": place}}
    with pytest.raises(JsonRpcException, match="not in the workspace"):
        await editor.execute("sapflow.clones.diff", {"left": side, "right": side})


async def test_ignoring_a_copy_clears_both_warnings(start):
    editor = await opened(start, PAIR)
    action = (await editor.actions("Basket.java", "amountDue", only=["quickfix"]))["Ignore this copy"]
    (edit,) = action["edit"]["changes"][editor.uri("Basket.java")]
    assert edit["range"]["start"] == {"line": 1, "character": len(RENAMED.splitlines()[1])}
    editor.replace("Basket.java", "int rebate) {", "int rebate) {" + edit["newText"])
    for name in PAIR:
        await editor.diagnostics(name, 0)


async def test_drift_is_shown_until_the_copy_follows(start):
    editor = await opened(start, PAIR)
    editor.replace("Orders.java", "== 0", "<= 0")
    _, drift = await editor.diagnostics("Orders.java", 2)
    assert (drift.code, drift.range.start.line) == ("drift", 4)
    assert drift.message == "1 copy lacks this change: Basket.amountDue (Basket.java:5)"
    editor.client.text_document_did_save(types.DidSaveTextDocumentParams(editor.document("Orders.java")))
    actions = await editor.actions("Orders.java", "<= 0")
    shown = await editor.choose(actions["Show what Basket.amountDue (Basket.java:2) lacks"])
    assert any("<= 0" in line and "== 0" in line for line in shown["text"].splitlines())
    editor.replace("Basket.java", "== 0", "<= 0")
    for name in PAIR:
        assert [each.code for each in await editor.diagnostics(name, 1)] == ["clone"]


async def test_warnings_follow_a_delete_and_a_branch_switch(start):
    editor = await start(PAIR)
    editor.open("Orders.java")
    await editor.diagnostics("Orders.java", 1)
    (editor.root / "Basket.java").unlink()
    await editor.diagnostics("Orders.java", 0)
    (editor.root / "moved").mkdir()
    (editor.root / "moved/Cart.java").write_text(RENAMED)
    (warning,) = await editor.diagnostics("Orders.java", 1)
    assert "Cart.java" in warning.message


async def test_all_groups_and_rewritten_copies_on_request(start):
    editor = await start({**PAIR, **TRANSLATIONS})
    for semantic, kinds in ((False, ["renamed"]), (True, ["renamed", "semantic"])):
        result = await editor.execute("sapflow.clones", {"semantic": semantic, "wait": True})
        assert sorted(group["kind"] for group in result["groups"]) == kinds


@pytest.mark.parametrize("title", ["Find rewritten copies", "Find similar code"])
async def test_a_pick_among_the_results_opens_it(start, title):
    editor = await start({"Orders.java": ORIGINAL, **TRANSLATIONS})
    editor.client.feature(types.WINDOW_SHOW_MESSAGE_REQUEST)(lambda params: params.actions[0])
    editor.open("a.java")
    await editor.search("anything")
    first, *_ = await editor.choose((await editor.actions("a.java", "countWords"))[title])
    await editor.until(lambda: editor.client.shown_documents)
    assert first["uri"] == editor.client.shown_documents[0].uri == editor.uri("a.cs")


async def test_search_filters(start):
    editor = await start({"Orders.java": ORIGINAL, **TRANSLATIONS})
    (first,) = await editor.search("price of the orders", limit=1, languages=["c#"])
    assert first["uri"] == editor.uri("a.cs") and first["context"]
