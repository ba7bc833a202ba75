"""A fix through a client that has no plugin."""

import asyncio
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path

from support import CASES

SCORES = (CASES / "repair/Scores.java").read_text("utf-8").replace("int i = 0", "/* 😀 */ int i = 0")


async def test_a_fix_is_shown_and_applied_only_when_accepted_on_unchanged_text(start):
    editor = await start({"Scores.java": SCORES, "a.py": "def f(a):\n    return a\n"})
    client, answers, applied = editor.client, asyncio.Queue(), []

    @client.feature(types.WINDOW_SHOW_MESSAGE_REQUEST)
    async def answer(params):
        title = await answers.get()
        return next(each for each in params.actions if each.title == title)

    @client.feature(types.WORKSPACE_APPLY_EDIT)
    def apply(params):
        applied.append(params.edit)
        return types.ApplyWorkspaceEditResult(applied=True)

    def told(words):
        return editor.until(lambda: any(words in each.message for each in client.messages))

    editor.open("Scores.java")
    editor.open("a.py", language="python")
    assert "Suggest a fix" not in await editor.actions("a.py", "return")
    await editor.choose((await editor.actions("Scores.java", "name.length"))["Suggest a fix"])
    await told("No confident fix for lengthOf")

    action = (await editor.actions("Scores.java", "total = 0"))["Suggest a fix"]
    assert "edit" not in action
    await editor.choose(action)
    await editor.until(lambda: client.shown_documents)
    shown = Path(to_fs_path(client.shown_documents[0].uri)).read_text("utf-8")
    assert shown.startswith("Generated fix 1 for average") and "i < scores.length" in shown
    editor.replace("Scores.java", "counts once", "counts")
    answers.put_nowait("Apply fix 1")
    await told("changed meanwhile")

    for title in ("Discard", "Apply fix 1"):
        assert not applied
        answers.put_nowait(title)
        await editor.choose(action)
        await editor.until(answers.empty)
    await editor.until(lambda: applied)
    assert [list(each.changes[editor.uri("Scores.java")]) for each in applied] == [
        [types.TextEdit(editor.range("Scores.java", "<="), "<")]
    ]
