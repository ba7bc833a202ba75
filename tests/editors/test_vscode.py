"""The extension's manifest, and the packaged extension in real VS Code.

With SAPFLOW_SCREENSHOTS=docs/images, a run also renews the manual's screenshots.
"""

import json
import re
import shutil

import msgspec
import pytest
from playwright.sync_api import expect
from vscode_host import CLIENT, browser_page, code_server
from vscode_window import Window

from sapflow import __version__
from sapflow.errors import SettingsError
from sapflow.languages import language_for_editor_id, languages
from sapflow.settings import Settings, load_settings
from support import EXAMPLES, RENAMED, ROOT, SCRIPTS, write_files

MANIFEST = json.loads((CLIENT / "package.json").read_text("utf-8"))
DECLARED = {
    name.removeprefix("sapflow."): setting
    for section in MANIFEST["contributes"]["configuration"]
    for name, setting in section["properties"].items()
}
FOLDERS = ("billing", "reports", "warehouse", "web")
NOTEBOOK = {
    "nbformat": 4,
    "nbformat_minor": 2,
    "metadata": {"language_info": {"name": "python"}},
    "cells": [
        {
            "cell_type": "code",
            "metadata": {},
            "outputs": [],
            "execution_count": None,
            "source": ["def celsius(fahrenheit):\n", "    return (fahrenheit - 32) / 1.8"],
        }
    ],
}
WEB = """\
=== prices.js
function f(prices) {
  let total = 0;
  for (const price of prices) {
    total += price;
  }
  return total / prices.length;
}

console.log(f([1, 2]));
=== links.py
def risky(x):
    '''See [this](command:workbench.action.files.newUntitledFile) and ![that](a.png) or <img src=a.png>.'''
    return x
"""


def server_settings(schema, definitions, prefix=""):
    for name, field in schema["properties"].items():
        if "$ref" in field:
            yield from server_settings(definitions[field["$ref"].split("/")[-1]], definitions, f"{name}.")
        else:
            yield prefix + name, field


def test_the_manifest_has_the_servers_settings():
    definitions = msgspec.json.schema(Settings)["$defs"]
    fields = dict(server_settings(definitions["Settings"], definitions))
    assert DECLARED.keys() == {*fields, "server.path"}
    for name, field in fields.items():
        # The settings editor has no box for a string that may be null, and to the server "" means the same.
        expected = {"type": "string", "default": ""} if field["default"] is None else json.loads(json.dumps(field))
        declared = {key: value for key, value in DECLARED[name].items() if not re.search("Description|scope", key)}
        if "enum" in expected:
            expected["type"], declared["enum"] = "string", sorted(declared["enum"])
        assert declared == expected, name


def test_a_workspace_cannot_set_what_a_project_cannot(tmp_path):
    def is_refused(name, setting):
        value = ["/elsewhere"] if setting["type"] == "array" else setting["default"]
        (tmp_path / "sapflow.toml").write_text(f"{name} = {json.dumps(value)}")
        try:
            load_settings(tmp_path)
        except SettingsError:
            return True
        return False

    user_only = {name for name, setting in DECLARED.items() if setting.get("scope") == "machine"}
    assert user_only == {name for name, setting in DECLARED.items() if is_refused(name, setting)}


def test_the_manifest_has_the_servers_version_and_languages():
    assert MANIFEST["version"] == __version__
    served = {language_for_editor_id(event.removeprefix("onLanguage:")).name for event in MANIFEST["activationEvents"]}
    assert served == languages().keys()


def test_every_command_of_a_code_action_is_registered():
    offered = re.findall(r'"sapflow\.([\w.]+)"', (ROOT / "server/sapflow/lsp/requests/code_actions.py").read_text())
    sources = "".join(path.read_text("utf-8") for path in (CLIENT / "src/features").iterdir())
    assert offered
    assert set(offered) <= set(re.findall(r'(?:command|trace)\("([\w.]+)"', sources))


def write_program(path, script):
    write_files(path.parent, {path.name: f"#!/bin/sh\n{script}\n"})
    path.chmod(0o755)


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    """A multi-root workspace that tries to choose the server and a model. The real server is where pipx puts it."""
    home = tmp_path_factory.mktemp("vscode")
    shop = shutil.copytree(EXAMPLES, home / "shop")
    write_files(shop / "web", WEB)
    own_server = shop / "web/.venv/bin/sapflow"
    write_program(own_server, f'touch "{home}/ran-the-workspaces-server"; exec "{SCRIPTS}/sapflow" "$@"')
    write_program(home / ".local/bin/sapflow", f'exec "{SCRIPTS}/sapflow" "$@"')
    settings = {"sapflow.server.path": str(own_server), "sapflow.models.encoder": str(shop)}
    workspace = {"folders": [{"path": name} for name in FOLDERS], "settings": settings}
    write_files(shop, {"shop.code-workspace": json.dumps(workspace), "web/weather.ipynb": json.dumps(NOTEBOOK)})
    with code_server(home, first_on_path=own_server.parent) as address, browser_page() as page:
        window = Window(page, address, home)
        window.load_workspace(shop / "shop.code-workspace", first_file="Quote.java")
        yield window


@pytest.fixture
def window(session):
    session.expect_ready()
    session.tidy()
    return session


def test_a_workspace_chooses_neither_the_server_nor_a_model(window):
    expect(window.status).to_have_text(re.compile(r"Sapflow \((CPU|CUDA)\)"))
    assert not (window.home / "ran-the-workspaces-server").exists()


def test_hover(window):
    window.open("Invoice.java", 20, 19)
    expect(window.hover("Changes")).to_contain_text("Throws IllegalArgumentException")
    window.screenshot("hover")


def test_source_text_stays_text_in_a_hover(window):
    window.open("links.py", 1, 6)
    hover = window.hover("<img src=a.png>")
    expect(hover.locator(".markdown-hover").locator("a, img")).to_have_count(0)


def test_a_clone_warning_leads_to_a_diff(window):
    window.open("Quote.java", 6, 18)
    expect(window.warnings).to_have_count(1)
    hover = window.hover("Renamed copy of Invoice.totalCents (Invoice.java:9)")
    expect(hover).to_contain_text("Quick Fix")
    window.screenshot("warning")
    window.press("Escape")
    window.code_action("Compare with Invoice.totalCents")
    expect(window.tab).to_contain_text("Quote.java:6 ↔ Invoice.java:9")
    expect(window.editor.locator(".editor.modified")).to_contain_text("total - discountCents")


def test_search_previews_as_you_type(window):
    window.open("Quote.java", 7, 9)
    window.press("Control+k")
    window.press("/")
    query = window.picker.get_by_placeholder("Describe what the code does")
    query.fill("count the empty shelves")
    expect(window.picks.first).to_contain_text("CountEmptyShelves")
    expect(window.tab).to_contain_text("Stock.cs")
    window.press("Escape")
    expect(window.tabs).to_have_text(["Quote.java"])
    window.expect_at("Quote.java", 7, 9)

    window.command("Sapflow: Search Code…")
    query.fill("retry when the network fails")
    expect(window.picks.first).to_contain_text("with_backoff")
    window.expect_at("export.py", 19, 1)
    window.screenshot("search")
    window.press("Enter")
    window.expect_settled()
    expect(window.tabs).to_have_text(["Quote.java", "export.py"])


def test_translation_opens_beside_the_source(window):
    window.open("CardNumbers.java", 4, 30)
    window.code_action("Translate file to C#")
    expect(window.tab).to_contain_text("Untitled")
    expect(window.code).to_contain_text("public static bool HasValidChecksum(string digits)")
    expect(window.tab).to_have_class(re.compile("dirty"))
    expect(window.page.locator(".editor-group-container")).to_have_count(2)
    expect(window.line("SAPFLOW GAP")).to_have_count(0)
    window.screenshot("translation")

    window.press("Control+s")
    expect(window.picker).to_contain_text("Save As")
    window.press("Escape")
    window.expect_settled()
    window.press("Control+End")
    window.type("// SAPFLOW GAP: a test\nclass Gap1 {}")
    expect(window.warnings).to_have_count(1)

    window.open("Stock.cs", 22, 13)
    window.command("Sapflow: Translate Selection or Method")
    expect(window.tab).to_contain_text("Untitled")
    expect(window.code).to_contain_text("int countEmptyShelves(")


def test_similar_code_and_rewritten_copies(window):
    for title in ("Sapflow: Find Similar Code", "Sapflow: Find Rewritten Copies"):
        window.open("Quote.java", 6, 18)
        window.command(title)
        expect(window.picks.first).to_contain_text("Invoice.totalCents")
        window.press("Enter")
        window.expect_settled()
        expect(window.tab).to_contain_text("Invoice.java")
        expect(window.tab.locator(".italic")).to_have_count(0)


def test_the_clones_view(window):
    window.command("Sapflow: Show Clones")
    rows = window.rows("Clones")
    expect(rows).to_contain_text(["2 renamed copies", "Invoice.java:9", "Quote.java:6"])
    rows.last.hover()
    rows.last.get_by_role("button", name="Compare Side by Side").click()
    expect(window.editor.locator(".editor.original")).to_contain_text("total - discountCents")
    expect(window.editor.locator(".editor.modified")).to_contain_text("sum - rebate")
    expect(window.editor.locator(".char-insert").first).to_be_visible()
    window.screenshot("clones")

    rows.first.hover()
    window.page.get_by_role("button", name="Include Rewritten Copies").click()
    window.page.get_by_role("button", name="Leave Out Rewritten Copies").click()
    window.open("Quote.java")
    window.press("Enter")
    expect(rows.last).to_contain_text("Quote.java:7")


def test_stepping_through_data_flow(window):
    window.open("export.py", 25, 24)
    window.line("time.sleep").get_by_text("delay").click(button="right")
    window.page.get_by_role("menuitem", name="Sapflow").hover()
    window.page.get_by_role("menuitem", name="Where Does This Value Come From?").click(delay=200)
    rows = window.rows("Data Flow")
    expect(rows).to_contain_text(["time.sleep(delay)", "delay = 0.5", "delay *= 2"])
    expect(rows.first).to_have_attribute("aria-selected", "true")
    window.press("F4")
    expect(window.position).to_contain_text("Ln 20")
    window.screenshot("flow")
    window.command("Sapflow: Where Does This Value Go?")
    expect(rows.first).to_contain_text("delay = 0.5")
    window.command("Sapflow: Clear Data Flow")
    expect(rows).to_have_count(0)


def test_a_doc_comment(window):
    window.open("export.py", 6, 7)
    window.command("Sapflow: Write Doc Comment")
    expect(window.line(re.compile(r'""".*config.*"""'))).to_be_visible()


def test_a_fix_is_applied_only_when_accepted(window):
    saved = b"\xef\xbb\xbf" + (ROOT / "tests/cases/repair/Scores.java").read_bytes().replace(b"\n", b"\r\n")
    (file := window.home / "shop/web/Scores.java").write_bytes(saved)
    window.open("Scores.java", 3, 9, file.parent)
    window.command("Sapflow: Suggest a Fix")
    expect(window.tab).to_contain_text("Generated fix for average")
    expect(window.picks.first).to_contain_text("i < scores.length")
    expect(window.page.locator(".monaco-diff-editor .line-insert")).to_be_visible()
    window.screenshot("repair")
    window.press("Escape")
    expect(window.tab).to_contain_text("Scores.java")
    expect(window.tab).not_to_have_class(re.compile("dirty"))

    window.expect_settled()
    window.code_action("Suggest a fix")
    expect(window.tab).to_contain_text("Generated fix for average")
    window.press("Enter")
    expect(window.tab).to_have_class(re.compile("dirty"))
    expect(window.tabs).to_have_count(1)
    window.press("Control+S")
    expect(window.tab).not_to_have_class(re.compile("dirty"))
    assert file.read_bytes() == saved.replace(b"<=", b"<")


def test_a_suggested_name_goes_to_the_languages_own_rename(window):
    window.open("export.py", 6, 7)
    window.command("Sapflow: Suggest a Name")
    expect(window.picker.get_by_placeholder("Rename read_config")).to_be_visible()
    window.picks.first.click()
    expect(window.notification("no other extension offers Rename")).to_be_visible()

    window.open("prices.js", 1, 10)
    window.hover("function f(prices")
    window.press("Escape")
    window.code_action("Suggest a name")
    expect(window.picker.get_by_placeholder("Rename f")).to_be_visible()
    name = window.picks.first.inner_text().strip()
    window.press("Enter")
    expect(window.code).to_contain_text(f"console.log({name}([1, 2]))")


def test_an_untitled_buffer(window):
    window.command("File: New Untitled Text File")
    expect(window.tab).to_contain_text("Untitled")
    window.command("Change Language Mode")
    window.picker.get_by_placeholder("Select Language Mode").fill("java")
    window.pick("Java")
    window.type(RENAMED)
    expect(window.warnings).to_have_count(1)


def test_a_notebook_cell(window):
    window.command("Go to File...")
    window.type("weather.ipynb")
    window.pick("weather.ipynb")
    window.page.locator(".cell-editor-container").get_by_text("celsius").click()
    window.hover("Result depends on fahrenheit")


def test_settings_apply_at_once_and_leave_sapflow_toml_in_force(window):
    window.open("Quote.java")
    expect(window.warnings).to_have_count(1)
    project_settings = window.home / "shop/billing/sapflow.toml"
    project_settings.write_text("clones.min_lines = 50")
    expect(window.warnings).to_have_count(0)
    window.set_settings({"sapflow.clones.min_lines": 6})
    expect(window.warnings).to_have_count(1)
    window.set_settings({})
    expect(window.warnings).to_have_count(0)

    project_settings.write_text('"[click](command:workbench.action.files.newUntitledFile)" = 1')
    message = window.notification("unknown field")
    expect(message).to_be_visible()
    expect(message.locator(".notification-list-item-message a")).to_have_count(0)
    project_settings.unlink()


def test_the_status_menu(window):
    def choose(label):
        window.status.click()
        window.picks.filter(has_text=label).click()

    window.open("Quote.java")
    choose("Pause")
    expect(window.status).to_contain_text("paused")
    expect(window.warnings).to_have_count(0)
    choose("Resume")
    expect(window.warnings).to_have_count(1)
    choose("Pause")
    expect(window.status).to_contain_text("paused")
    choose("Re-index")
    window.expect_ready()
    choose("Restart")
    choose("Show Log")
    expect(window.log.get_by_text(re.compile(r"Starting\s"))).to_have_count(2)
    window.expect_ready()
    expect(window.warnings).to_have_count(1)


def test_the_workspaces_own_server_runs_only_when_allowed(window):
    (window.home / ".local/bin/sapflow").unlink()
    window.command("Sapflow: Restart Server")
    question = window.notification("this workspace's own web/.venv/bin/sapflow")
    expect(question).to_be_visible()
    assert not (window.home / "ran-the-workspaces-server").exists()
    question.get_by_role("button", name="Run It").click()
    window.expect_ready()
    assert (window.home / "ran-the-workspaces-server").exists()


def test_a_first_start_with_one_file_and_no_folder(window):
    """Last, since it leaves the workspace."""
    for program in (".local/bin/sapflow", "shop/web/.venv/bin/sapflow"):
        (window.home / program).unlink(missing_ok=True)
    write_files(window.home, {"notes.py": "def double(number):\n    return 2 * number\n"})
    window.load_file_alone(window.home / "notes.py")
    expect(window.notification('run "pipx install ."')).to_be_visible()

    write_program(window.home / "broken", "echo No module named sapflow >&2; exit 1")
    window.set_settings({"sapflow.server.path": "~/broken"})
    expect(window.notification("stopped unexpectedly").get_by_role("button", name="Show Log")).to_be_visible()
    window.command("Sapflow: Show Log")
    expect(window.log).to_contain_text("No module named sapflow")

    write_program(window.home / "silent", "exec sleep 600")
    window.set_settings({"sapflow.server.path": "~/silent"})
    expect(window.status).not_to_contain_text("stopped")

    window.set_settings({"sapflow.server.path": str(SCRIPTS / "sapflow")})
    window.expect_ready()
    window.code.get_by_text("double").click()
    window.hover("Result depends on number")
    expect(window.status).to_have_attribute("aria-label", re.compile(": 0 files indexed"))
