"""Each capability, through the real process, in both encodings, with wide characters before every place."""

import re
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path

from support import ORIGINAL, RENAMED

WIDE = "/* 😀ö\f\u2028 */"


def widened(code):
    return code.replace("    int total", f"    {WIDE} int total", 1).replace(
        "    int amountDue", f"    {WIDE} int amountDue", 1
    )


async def test_hover(start, encoding):
    code = f"""class Shelf {{
    /** Counts <b>the</b> *books* at http://x.example, see ![a][b]. More. */
    {WIDE} int count(int[] books, int unused) {{ visits++; return books.length; }}
    {WIDE} boolean isEmpty() {{ return count(books, 0) == 0; }}
}}"""
    editor = await start({"Shelf.java": code}, encoding)
    editor.open("Shelf.java")
    documented = await editor.hover("Shelf.java", "count(int")
    assert documented.range.start == editor.position("Shelf.java", "count(int")
    assert documented.contents.value.split("  \n") == [
        r"Counts the \*books\* at `http://x.example,` see !\[a\]\[b\].",
        "Result depends on `books`.",
        "Changes `visits`.",
    ]
    assert (await editor.hover("Shelf.java", "count(books")).contents == documented.contents
    generated = (await editor.hover("Shelf.java", "isEmpty")).contents.value
    assert generated.endswith("*(generated)*") and "empty" in generated
    assert await editor.hover("Shelf.java", "visits") is None


async def test_doc_comments_and_names(start, encoding):
    code = f"class Shelf {{\r\n\t{WIDE} boolean check() {{ return books.size() == 0; }}\r\n}}"
    editor = await start({}, encoding)
    editor.open("Shelf.java", code.replace("check", "isEmpty"))
    edits = []
    editor.client.feature(types.WORKSPACE_APPLY_EDIT)(lambda params: edits.append(params) or {"applied": True})
    await editor.choose((await editor.actions("Shelf.java", "isEmpty"))["Write doc comment"])
    await editor.until(lambda: edits)
    (edit,) = edits[0].edit.changes[editor.uri("Shelf.java")]
    assert re.search(r"\t/\*\*\r\n\t \* .*empty.*\.\r\n\t \*\r\n\t \* @return\r\n\t \*/\r\n", edit.new_text)

    editor.replace("Shelf.java", "isEmpty", "check")
    result = await editor.choose((await editor.actions("Shelf.java", "check"))["Suggest a name"])
    assert "isEmpty" in result["names"]
    await editor.until(lambda: any("isEmpty" in each.message for each in editor.client.messages))


async def test_a_pasted_copy_is_reported_and_follows_edits(start, encoding):
    editor = await start({"Orders.java": widened(ORIGINAL), "Basket.java": "class Basket {\n}\n"}, encoding)
    editor.open("Basket.java")
    await editor.diagnostics("Basket.java", 0)
    editor.replace("Basket.java", "class Basket {", widened(RENAMED).removesuffix("}\n"))
    (warning,) = await editor.diagnostics("Basket.java", 1)
    assert warning.message == "Renamed copy of Orders.totalPrice (Orders.java:2), 100% alike"
    assert warning.range == editor.range("Basket.java", "amountDue")
    (link,) = warning.related_information
    assert link.location == types.Location(editor.uri("Orders.java"), editor.range("Orders.java", "totalPrice"))
    assert "Has 1 copy." in (await editor.hover("Basket.java", "amountDue")).contents.value

    editor.open("Orders.java")
    await editor.diagnostics("Orders.java", 1)
    editor.close("Basket.java")
    await editor.diagnostics("Orders.java", 0)


async def test_search(start, encoding):
    code = f"class Net {{\n  {WIDE} void openSocket(int port) {{ new Socket(host, port).connect(); }}\n}}"
    editor = await start({"Orders.java": ORIGINAL, "Net.java": code}, encoding)
    best, *_ = await editor.search("connect to a server")
    assert (best["uri"], best["name"]) == (editor.uri("Net.java"), "Net.openSocket")
    assert types.Position(**best["range"]["start"]) == editor.position("Net.java", "void")

    editor.open("untitled:Untitled-1", "def parse_date(text):\n    return datetime.strptime(text, FORMAT)\n", "python")
    (best,) = await editor.search("turn a string into a date", limit=1)
    assert (best["uri"], best["name"]) == ("untitled:Untitled-1", "parse_date")

    symbols = await editor.client.workspace_symbol_async(types.WorkspaceSymbolParams("connect to a server"))
    assert symbols[0].location.range == editor.range("Net.java", "openSocket")
    assert not await editor.client.workspace_symbol_async(types.WorkspaceSymbolParams("openSocket"))


async def test_translation(start, encoding):
    java = f"class A {{\n  {WIDE} static boolean isLong(String s) {{ return s.length() > 9; }}\n}}"
    csharp = "class B {\n  static bool IsLong(string s) { return s.Length > 9; }\n}"
    editor = await start({"A.java": java, "B.cs": csharp, "c.py": "x = 1"}, encoding)
    for name in ("A.java", "B.cs", "c.py"):
        editor.open(name)
    actions = await editor.actions("A.java", "isLong")
    result = await editor.choose(actions["Translate method to C#"])
    assert result["text"].endswith("static bool IsLong(string s)\n{\n    return s.Length > 9;\n}\n")
    await editor.until(lambda: editor.client.shown_documents)
    assert Path(to_fs_path(editor.client.shown_documents[0].uri)).read_text("utf-8") == result["text"]
    result = await editor.choose(actions["Translate method to C# with the model"])
    assert "static bool IsLong(string s) { return s.Length > 9; }" in result["text"]

    actions = await editor.actions("B.cs", "return s.Length > 9;")
    assert (await editor.choose(actions["Translate selection to Java"]))["text"] == "return s.length() > 9;\n"
    assert (
        "class B {\n    private static boolean isLong("
        in (await editor.choose(actions["Translate file to Java"]))["text"]
    )
    assert not await editor.actions("c.py", "=")
    assert not await editor.actions("A.java", "isLong", only=[types.CodeActionKind.QuickFix])
    assert sorted(path.name for path in editor.root.iterdir()) == ["A.java", "B.cs", "c.py"]


async def test_a_gap_is_listed_and_its_proposal_is_a_quick_fix(start):
    editor = await start({})
    editor.open(
        "A.java", "import java.util.prefs.Preferences;\nclass A { void f() { Preferences.userRoot().flush(); } }"
    )
    result = await editor.execute("sapflow.translate", {"uri": editor.uri("A.java")})
    editor.open("untitled:A.cs", result["text"], "csharp")
    (warning,) = await editor.diagnostics("untitled:A.cs", 1)
    assert warning.message == f"Not translated: {result['gaps'][0]['reason']}"
    fix = (await editor.actions("untitled:A.cs", "SapflowGap"))["Apply the generated proposal"]
    assert fix["edit"]["changes"]["untitled:A.cs"][0]["newText"].endswith("Preferences.UserRoot().Flush();")


async def test_flow(start, encoding):
    files = {
        "lib.js": f"export function scale(factor) {{\n  {WIDE} const doubled = factor * 2;\n  return doubled;\n}}",
        "main.js": f"import {{ scale }} from './lib.js';\nfunction run() {{ {WIDE} scale(21); }}",
    }
    editor = await start(files, encoding)
    editor.open("lib.js")
    steps = await editor.choose((await editor.actions("lib.js", "doubled;"))["Where does this value come from?"])
    assert [step["role"] for step in steps] == ["use", "definition", "use", "parameter", "argument"]
    assert (steps[-1]["uri"], steps[-1]["stop"]) == (editor.uri("main.js"), "the argument holds no variable")
    assert types.Position(**steps[-1]["range"]["start"]) == editor.position("main.js", "21")
    marks = await editor.diagnostics("lib.js", 4)
    assert marks[1].range == editor.range("lib.js", "doubled")

    actions = await editor.actions("lib.js", "factor")
    assert (await editor.choose(actions["Where does it go?"]))[-1]["stop"] == "returned"
    await editor.choose(actions["Clear the data-flow marks"])
    await editor.diagnostics("lib.js", 0)


async def test_pausing_stops_indexing_and_warnings_until_resumed(start):
    editor = await start({"Orders.java": ORIGINAL, "Basket.java": RENAMED})
    editor.open("Basket.java")
    await editor.search("total")
    await editor.diagnostics("Basket.java", 1)
    status = await editor.execute("sapflow.status")
    assert (status["state"], status["files"], status["device"]) == ("ready", 2, "cpu")

    assert (await editor.execute("sapflow.pause", {"paused": True}))["state"] == "paused"
    await editor.diagnostics("Basket.java", 0)
    (editor.root / "Net.java").write_text("class Net { void connect() { socket.open(); } }")
    assert "Net.connect" not in [each["name"] for each in await editor.search("connect", wait=False)]
    await editor.execute("sapflow.reindex")
    assert (await editor.search("connect"))[0]["name"] == "Net.connect"
    await editor.diagnostics("Basket.java", 1)


async def test_notebook_cells_are_served(start):
    editor, cell = await start({}), "vscode-notebook-cell:/notes.ipynb#W0sZmlsZQ%3D%3D"
    editor.open(cell, 'def area(side):\n    """Of a square."""\n    return side**2\n', "python")
    assert (await editor.hover(cell, "area")).contents.value.startswith("Of a square.")


async def test_nothing_competes_with_the_main_server(start):
    offered = (await start({})).capabilities
    assert not (offered.definition_provider or offered.references_provider or offered.document_highlight_provider)
