import asyncio
import shutil

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from sapflow.inference.models import BUNDLED
from support import ORIGINAL, RENAMED, write_files


async def functions_found(editor):
    return [hit for hit in await editor.search("total") if hit["kind"] == "function"]


async def test_indexing_reports_progress(start):
    editor = await start({"Orders.java": ORIGINAL})
    await editor.search("total")
    reports = list(editor.client.progress_reports.values())
    assert [each[0].title for each in reports] == ["Sapflow: parsing", "Sapflow: embedding"]
    assert all(isinstance(each[-1], types.WorkDoneProgressEnd) for each in reports)


async def test_changes_on_disk_are_noticed_without_the_editor(start):
    editor = await start({"Basket.java": RENAMED})
    editor.open("Basket.java")
    await editor.search("total")
    (editor.root / "new").mkdir()
    (editor.root / "new/Orders.java").write_text(ORIGINAL)
    await editor.diagnostics("Basket.java", 1)
    (editor.root / "new/Orders.java").unlink()
    await editor.diagnostics("Basket.java", 0)


async def test_saving_and_changing_folders_update_the_index(start, tmp_path):
    editor = await start({})
    write_files(tmp_path, {"other/Orders.java": ORIGINAL})
    other = types.WorkspaceFolder((tmp_path / "other").as_uri(), "other")
    for added, removed, count in (([other], [], 1), ([], [other], 0)):
        event = types.WorkspaceFoldersChangeEvent(added, removed)
        editor.client.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(event))
        editor.client.text_document_did_save(types.DidSaveTextDocumentParams(editor.document("A.java")))
        assert len(await functions_found(editor)) == count
    assert not editor.client.messages


async def test_a_buffer_hides_its_file_whatever_the_spelling_of_its_uri(start):
    editor = await start({"Orders.java": ORIGINAL})
    uri = editor.uri("Orders.java").replace("Orders", "%4Frders")
    editor.open(uri, ORIGINAL.replace("totalPrice", "grandTotal"))
    assert [(hit["uri"], hit["name"]) for hit in await functions_found(editor)] == [(uri, "Orders.grandTotal")]


async def test_an_old_version_in_a_diff_view_is_no_copy(start):
    editor = await start({"Orders.java": ORIGINAL})
    editor.open("git:/Orders.java", ORIGINAL)
    assert len(await functions_found(editor)) == 1


async def test_a_damaged_model_turns_off_only_its_feature(start, tmp_path):
    damaged = shutil.copytree(BUNDLED / "summariser", tmp_path / "damaged")
    (damaged / "weights.safetensors").write_bytes(b"x")
    editor = await start({"Orders.java": ORIGINAL}, settings={"models": {"summariser": str(damaged)}})
    editor.open("Orders.java")
    for _ in range(2):
        assert (await editor.hover("Orders.java", "totalPrice")).contents.value.startswith("Result depends")
    assert await editor.search("price")
    (shown,) = editor.client.messages
    assert "weights.safetensors is damaged. No summaries are generated." in shown.message


async def test_settings_apply_at_once_and_mistakes_name_themselves(start):
    files = {"Orders.java": ORIGINAL, "Basket.java": RENAMED, "sapflow.toml": "[models]\nencoder = 'evil'\n"}
    editor = await start(files)
    editor.open("Basket.java")
    await editor.diagnostics("Basket.java", 1)
    assert "a project cannot set `models`" in editor.client.messages[0].message
    change = types.DidChangeConfigurationParams({"sapflow": {"clones": {"warnings": False}}})
    editor.client.workspace_did_change_configuration(change)
    await editor.diagnostics("Basket.java", 0)


async def test_the_home_folder_is_not_indexed(start, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    editor = await start({"Orders.java": ORIGINAL}, root=tmp_path)
    assert not await editor.search("total")
    assert "home folder" in editor.client.messages[0].message


async def test_a_buffer_that_would_crash_the_grammar_is_refused(start):
    editor = await start({})
    editor.open("deep.py", "".join(f"{' ' * depth}if x:\n" for depth in range(600)))
    (notice,) = await editor.diagnostics("deep.py", 1)
    assert "indentations" in notice.message
    assert await editor.hover("deep.py", "x") is None


async def test_bad_commands_get_a_plain_error(start):
    editor = await start({})
    for command, argument, message in (
        ("sapflow.search", {"query": 3}, "query"),
        ("sapflow.nothing", {}, "no command"),
        ("sapflow.translate", {"uri": "file:///closed.java"}, "not open"),
    ):
        with pytest.raises(JsonRpcException, match=message):
            await editor.execute(command, argument)


async def test_model_work_can_be_cancelled_and_blocks_nothing(start):
    methods = "".join(f"  int f{n}(int a) {{ int b = a * {n}; return a + b * (a - b); }}\n" for n in range(3_000))
    editor = await start({})
    editor.open("Big.java", f"class Big {{\n{methods}}}")
    params = types.ExecuteCommandParams("sapflow.translate", [{"uri": editor.uri("Big.java"), "engine": "model"}])
    # More jobs than the server has threads, so the last hover is answered only if they really stop.
    for number in range(6):
        job = asyncio.wrap_future(
            editor.client.protocol.send_request(types.WORKSPACE_EXECUTE_COMMAND, params, msg_id=f"job{number}")
        )
        assert await editor.hover("Big.java", "f1(")
        editor.client.protocol.notify(types.CANCEL_REQUEST, types.CancelParams(f"job{number}"))
        with pytest.raises(JsonRpcException) as cancelled:
            await job
        assert cancelled.value.code == types.LSPErrorCodes.RequestCancelled
    async with asyncio.timeout(20):
        assert await editor.hover("Big.java", "f2(")
