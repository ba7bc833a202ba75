"""The Neovim plugin, through typed keys. With SAPFLOW_SCREENSHOTS=1 these tests also write the pictures in the docs."""

import re
import shutil
from contextlib import ExitStack, closing

import pytest
from neovim_driver import PLUGIN, Neovim

from support import EXAMPLES, ORIGINAL, RENAMED, ROOT, SCRIPTS, tool, write_files

NOTES = '''\
def greet(name):
    """Greets ![a](https://example.com/a.png) and [run](command:quit) <img src=x>."""
    return "é😀" + name.strip() + name
'''
WITH_A_GAP = """\
class Clock {
    int twice(int count) {
        int doubled = count * 2;
        return doubled;
    }

    void stop() {
        java.lang.management.ManagementFactory.getMemoryMXBean().gc();
    }
}
"""
JEDI = "jedi-language-server"
SUBCOMMANDS = "clones doc flow log name pause reindex repair restart resume search similar status translate".split()


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """One editor on the examples for most tests, since a server takes seconds to start."""
    home = tmp_path_factory.mktemp("neovim")
    project = shutil.copytree(EXAMPLES, home / "shop")
    too_deep = "".join(f"{' ' * depth}if x:\n" for depth in range(300))
    write_files(project, {".git/HEAD": "", "notes.py": NOTES, "Clock.java": WITH_A_GAP, "deep.py": too_deep})
    # They are served when open, and stay out of the pictures of search results.
    shutil.copy(ROOT / "tests/cases/repair/Scores.java", project)
    (project / ".gitignore").write_text("notes.py\nClock.java\nScores.java\n")
    jedi = shutil.which(JEDI) or JEDI
    init = f"""
        vim.o.number, vim.o.wrap, vim.o.winborder = true, false, 'rounded'
        vim.diagnostic.config({{ virtual_text = true }})
        vim.lsp.config('jedi', {{ cmd = {{ [[{jedi}]] }}, filetypes = {{ 'python' }}, root_markers = {{ '.git' }} }})
        vim.lsp.enable('jedi')
    """
    with closing(Neovim(home, project, "billing/Quote.java", init=init)) as editor:
        editor.warnings()
        status = "require('sapflow.server').run_and_wait(vim.lsp.get_clients()[1], 'status', 60000)"
        editor.until(f"{status}.state == 'ready'")
        editor.project = project
        yield editor


@pytest.fixture
def nvim(shop):
    shop.command("silent! tabonly | cclose | call setqflist([], 'f') | silent %bwipeout! | mode | let v:errmsg = ''")
    shop.until("#vim.fn.getbufinfo({ bufloaded = 1 }) == 1")
    yield shop
    shop.type("<Esc><Esc>")
    assert shop.value("vim.v.errmsg") == ""


@pytest.fixture
def start(tmp_path):
    """Starts an editor of the test's own, whose home folder is `tmp_path`."""
    with ExitStack() as editors:
        yield lambda *arguments, **options: editors.enter_context(closing(Neovim(tmp_path, *arguments, **options)))


def act(nvim, title):
    nvim.type("gra")
    nvim.choose(title)


def open_beside_jedi(nvim, name, at):
    tool(JEDI)
    nvim.open(name, at, servers=2)


def paste_into_new_buffer(nvim, code):
    nvim.command("enew | setfiletype java")
    nvim.value(f"vim.fn.setline(1, vim.split([[{code}]], '\\n'))")


def test_search_fills_the_quickfix_list(nvim):
    nvim.open("billing/Invoice.java")
    nvim.command("Sapflow search retry when the network fails")
    assert nvim.results("retry when the network fails")[0].startswith("reports/export.py | 19 | with_backoff")
    nvim.type("<CR>zt")
    assert nvim.value("vim.fn.getline('.')") == "def with_backoff(action, attempts):"
    nvim.screenshot("search")


def test_search_asks_for_a_query_filters_and_lets_one_pick(nvim):
    nvim.command("Sapflow! search --language=cs")
    nvim.sees("Search the code for:")
    nvim.type("set units aside<CR>")
    nvim.sees("Type number")
    assert ".java" not in nvim.screen.text
    nvim.choose("Stock.Reserve")
    nvim.until("vim.fn.getline('.'):find('void Reserve') ~= nil")


@pytest.mark.parametrize("keys", [":Sapflow similar<CR>", "V9j:Sapflow similar --path=billing/<CR>", None])
def test_similar_code(nvim, keys):
    nvim.open("billing/Quote.java", at="estimate")
    nvim.type(keys) if keys else act(nvim, "Find similar code")
    assert re.match(r"billing/Invoice.java \| +\d+ \| \d+% Invoice.totalCents", nvim.results("similar code")[0])


@pytest.mark.parametrize("command", ["clones", "clones rewritten"])
def test_clones_are_listed_in_groups(nvim, command):
    nvim.command(f"Sapflow {command}")
    first, second = nvim.results("1 group of copies")
    assert "┌ Invoice.totalCents" in first and "renamed" in first and "└ Quote.estimate" in second


@pytest.mark.parametrize("by_action", [False, True])
def test_copies_of_one_function(nvim, by_action):
    nvim.open("billing/Quote.java", at="estimate")
    act(nvim, "Find rewritten copies") if by_action else nvim.command("Sapflow clones here")
    assert "Invoice.totalCents" in nvim.results("copies of this function")[0]


@pytest.mark.parametrize("by_action", [False, True])
def test_copies_are_compared_in_diff_mode(nvim, by_action):
    nvim.open("billing/Quote.java", at="estimate")
    assert nvim.warnings()[0].startswith("Renamed copy of Invoice.totalCents")
    act(nvim, "Compare with Invoice.totalCents") if by_action else nvim.command("Sapflow clones diff")
    nvim.until("vim.wo.diff and vim.fn.tabpagenr('$') == 2")
    assert nvim.text().startswith("public int estimate(")
    nvim.sees("10     int total = 0;")
    nvim.screenshot("clones")
    nvim.type("<C-w>l2G<CR>")
    assert nvim.value("{ vim.fn.expand('%:t'), vim.fn.line('.'), vim.fn.tabpagenr('$') }") == ["Invoice.java", 10, 1]
    assert not nvim.value("vim.wo.diff")


@pytest.mark.parametrize("keys", ["q", ":quit<CR>q"])
def test_q_closes_a_comparison(nvim, keys):
    nvim.open("billing/Quote.java", at="estimate")
    nvim.command("Sapflow clones diff")
    nvim.until("vim.wo.diff")
    nvim.type(keys)
    assert nvim.value("{ vim.fn.expand('%:t'), vim.fn.tabpagenr('$') }") == ["Quote.java", 1]


def test_a_late_answer_does_not_take_the_keys_of_someone_typing(nvim):
    nvim.open("billing/Quote.java")
    nvim.type(":Sapflow clones<CR>ifirst ")
    nvim.sees("1 group of copies")
    nvim.type("second <Esc>")
    assert nvim.text().startswith("first second package")


def test_flow_is_a_tree_to_step_through(nvim):
    nvim.open("billing/Invoice.java", at="total - discountCents")
    nvim.command("Sapflow flow")
    steps = nvim.results("where total comes from")
    assert "| 17 | total use return Math.max" in steps[0] and "| 10 | ├ total definition int total = 0;" in steps[1]
    nvim.type("<CR>]q")
    assert nvim.value("{ vim.fn.line('.'), vim.fn.expand('<cword>') }") == [10, "total"]
    nvim.screenshot("flow")


@pytest.mark.parametrize(("action", "title"), [("Where does it go?", "goes"), ("Where does this value", "comes from")])
def test_flow_actions_use_the_quickfix_list(nvim, action, title):
    nvim.open("billing/Quote.java", at="sum +=")
    act(nvim, action)
    assert len(nvim.results(f"where sum {title}")) > 1


def test_translation_opens_unsaved_beside_the_source(nvim):
    nvim.open("billing/CardNumbers.java")
    nvim.command("Sapflow translate")
    nvim.sees("CardNumbers.cs (not saved)")
    assert "bool HasValidChecksum(string digits)" in nvim.text() and "GAP" not in nvim.text()
    assert nvim.value("{ vim.bo.filetype, vim.fn.bufname(), vim.fn.winnr() }") == ["cs", "", 2]
    nvim.screenshot("translate")
    nvim.command("write CardNumbers.cs")
    assert nvim.value("vim.wo.winbar") == ""
    assert "HasValidChecksum" in (nvim.project / "CardNumbers.cs").read_text()
    (nvim.project / "CardNumbers.cs").unlink()


@pytest.mark.parametrize(
    ("keys", "present", "absent"),
    [
        (":Sapflow translate method rules<CR>", "int Twice(int count)", "Stop"),
        ("V:Sapflow translate<CR>", "int doubled = count * 2;", "return"),
        (None, "int Twice(int count)", "Stop"),
    ],
)
def test_part_of_a_file_is_translated(nvim, keys, present, absent):
    nvim.open("Clock.java", at="doubled")
    nvim.type(keys) if keys else act(nvim, "Translate method to C#")
    nvim.sees(".cs (not saved)")
    assert present in nvim.text() and absent not in nvim.text()


def test_gaps_in_a_translation_are_warnings(nvim):
    nvim.open("Clock.java")
    nvim.command("Sapflow translate rules")
    nvim.sees("1 gap to fill in")
    assert nvim.warnings()[0].startswith("Not translated")
    nvim.type("]d")
    assert "SAPFLOW GAP" in nvim.value("vim.fn.getline('.')")


@pytest.mark.parametrize("by_action", [False, True])
def test_a_doc_comment_is_written_and_undone(nvim, by_action):
    nvim.open("billing/CardNumbers.java", at="hasValidChecksum")
    act(nvim, "Write doc comment") if by_action else nvim.command("Sapflow doc")
    nvim.sees("* @param digits")
    nvim.type("u")
    assert not nvim.value("vim.bo.modified")


@pytest.mark.parametrize("by_action", [False, True])
def test_the_main_server_renames_to_a_suggested_name(nvim, by_action):
    open_beside_jedi(nvim, "reports/export.py", at="with_backoff")
    act(nvim, "Suggest a name") if by_action else nvim.command("Sapflow name")
    nvim.sees("Rename to (generated)")
    name = re.search(r"Rename to \(generated\)\n1: (\w+)", nvim.screen.text)[1]
    nvim.type("1<CR>")
    nvim.until("vim.bo.modified")
    assert f"def {name}(action" in nvim.text() and f"return {name}(lambda" in nvim.text()


@pytest.mark.parametrize("by_action", [False, True])
def test_a_fix_is_applied_only_when_accepted(nvim, by_action):
    nvim.open("Scores.java", at="total = 0")
    act(nvim, "Suggest a fix") if by_action else nvim.command("Sapflow repair")
    nvim.sees("+        for (int i = 0; i < scores.length; i++) {")
    nvim.sees("Generated fix for average")
    nvim.screenshot("repair")
    nvim.type("<CR>" if by_action else "q")
    assert nvim.value("{ vim.fn.expand('%:t'), vim.fn.winnr('$'), vim.bo.modified }") == ["Scores.java", 1, by_action]
    assert ("i < scores.length" in nvim.text()) == by_action


def test_names_are_only_shown_where_nothing_can_rename(nvim):
    nvim.open("billing/Quote.java", at="estimate")
    nvim.command("Sapflow name")
    nvim.sees("(no language server here can rename)")


def test_status_pause_resume_and_reindex(nvim):
    nvim.open("billing/Quote.java")
    nvim.warnings()
    nvim.command("Sapflow pause")
    nvim.until("#vim.diagnostic.get(0) == 0")
    nvim.command("Sapflow status")
    nvim.sees("Sapflow: paused, 5 files in ~/shop, 1 skipped")
    nvim.command("Sapflow resume")
    nvim.warnings()
    nvim.command("Sapflow reindex")
    nvim.sees("Sapflow: indexing again")


def test_the_log_says_why_a_file_is_skipped(nvim):
    nvim.command("Sapflow log")
    assert re.search(r"^[\d: -]+ INFO Skipped \S+deep.py: ", nvim.text(), re.MULTILINE)


def test_the_server_sees_a_file_that_another_program_writes(nvim):
    nvim.open("billing/CardNumbers.java")
    copy = nvim.project / "Cards.java"
    copy.write_text(nvim.text())
    assert "Cards.java" in nvim.warnings()[0]
    copy.unlink()
    nvim.until("#vim.diagnostic.get(0) == 0")


@pytest.mark.parametrize(
    ("file", "command", "message"),
    [
        ("notes.txt", "flow", "`flow` needs a source file"),
        ("notes.txt", "serch", "there is no command `serch`"),
        ("notes.txt", "flow up", "`flow` does not take `up`"),
        ("notes.txt", "search --language=cobol x", "'cobol' is not a language"),
        ("Clock.java", "flow", "there is no variable at that position"),
        ("Clock.java", "clones diff", "no copy of the code at the cursor"),
        ("main.go", "translate", "only Java and C# can be translated"),
    ],
)
def test_a_mistake_gets_a_plain_message(nvim, file, command, message):
    nvim.command(f"edit {file}")
    nvim.command(f"Sapflow {command}")
    nvim.sees(f"Sapflow: {message}")


def test_completion_and_help_cover_every_command(nvim):
    def completed(line):
        return nvim.value(f"vim.fn.getcompletion([[{line}]], 'cmdline')")

    assert completed("Sapflow ") == SUBCOMMANDS
    assert completed("1Sapflow! re") == ["reindex", "repair", "restart", "resume"]
    assert completed("Sapflow translate method r") == ["rules"]
    tags = re.findall(r"\*(\S+)\*", (PLUGIN / "doc/sapflow.txt").read_text("utf-8"))
    assert sorted(tags) == re.findall(r"^\S+", (PLUGIN / "doc/tags").read_text("utf-8"), re.MULTILINE)
    assert {f":Sapflow-{name}" for name in SUBCOMMANDS} <= set(tags)
    nvim.command("help sapflow")
    assert nvim.value("vim.fn.expand('%:t')") == "sapflow.txt"


def test_checkhealth(nvim):
    nvim.command("checkhealth sapflow")
    nvim.sees("files in ~/shop")
    assert "OK The encoder runs on" in nvim.text() and "ERROR" not in nvim.text()


def test_both_hovers_show_beside_jedi(nvim):
    open_beside_jedi(nvim, "reports/export.py", at="with_backoff")
    hover = nvim.hover()
    assert "def with_backoff(action, attempts)" in hover and "Result depends on `action`" in hover
    nvim.screenshot("hover")


def test_jedi_is_untouched_where_sapflow_has_nothing_to_say(nvim):
    open_beside_jedi(nvim, "reports/export.py", at="delay *=")
    hover = nvim.hover()
    assert "delay" in hover and "sapflow" not in hover and "# jedi" not in hover
    for method in ("definition", "documentHighlight", "references", "rename"):
        clients = f"vim.lsp.get_clients({{ bufnr = 0, method = 'textDocument/{method}' }})"
        assert nvim.value(f"vim.tbl_map(function(each) return each.name end, {clients})") == ["jedi"]
    nvim.command("lua vim.lsp.buf.document_highlight()")
    marks = "vim.api.nvim_buf_get_extmarks(0, vim.api.nvim_create_namespace('nvim.lsp.references'), 0, -1, {})"
    assert [line + 1 for _, line, _ in nvim.until(marks)] == [20, 25, 26]
    nvim.go_to("with_backoff(lambda")
    nvim.type("<C-]>")
    nvim.until("vim.fn.line('.') == 19")


def test_source_text_is_no_link_or_image_in_a_hover(nvim):
    open_beside_jedi(nvim, "notes.py", at="greet")
    ours = nvim.hover().partition("# sapflow")[2].partition("# jedi")[0]
    tree = nvim.value(f"vim.treesitter.get_string_parser([==[{ours}]==], 'markdown_inline'):parse()[1]:root():sexpr()")
    assert "Greets" in ours and not re.search("link|image|html", tree)


def test_unnamed_buffers_are_told_apart(nvim):
    paste_into_new_buffer(nvim, ORIGINAL.replace("price()", "weight() / 3 + order.tare(1, 2) - order.box().size()"))
    first = nvim.value("vim.fn.bufnr()")
    paste_into_new_buffer(nvim, nvim.text())
    assert nvim.warnings()[0].startswith(f"Exact copy of Orders.totalPrice (buffer-{first}:2)")
    nvim.go_to("totalPrice")
    assert "Result depends on" in nvim.hover()
    act(nvim, "Ignore this copy")
    nvim.until("#vim.diagnostic.get(0) == 0")
    assert "sapflow" in nvim.text()
    nvim.go_to("total - discount")
    nvim.command("Sapflow flow")
    assert nvim.results("where total comes from")[0].startswith("[No Name] |")


def test_an_unnamed_buffer_is_no_copy_of_the_file_it_becomes(nvim):
    paste_into_new_buffer(nvim, (EXAMPLES / "billing/CardNumbers.java").read_text())
    nvim.warnings()
    nvim.command("write Saved.java | Sapflow clones")
    listed = "\n".join(nvim.results("2 groups of copies"))
    (nvim.project / "Saved.java").unlink()
    assert listed.count("hasValidChecksum") == 2 and "[No Name]" not in listed


def test_start_up_loads_nothing_until_there_is_a_source_file(start, tmp_path):
    nvim = start(tmp_path, "notes.txt")
    loaded = nvim.value("vim.tbl_keys(package.loaded)")
    assert [name for name in loaded if name.startswith(("sapflow", "vim.lsp"))] == ["sapflow.filetypes"]


def test_a_users_own_lines_start_one_server_and_restart_takes_new_settings(start, tmp_path):
    write_files(tmp_path / "a", {".git/HEAD": "", "Orders.java": ORIGINAL, "Basket.java": RENAMED, "notes.py": NOTES})
    init = """
        vim.lsp.config('sapflow', {
          cmd = { 'sapflow', 'serve' }, filetypes = { 'java', 'python' }, root_markers = { '.git' },
          capabilities = { general = { positionEncodings = { 'utf-16' } } },
          settings = { sapflow = { clones = { warnings = false } } },
        })
        vim.lsp.enable('sapflow')
    """
    nvim = start(tmp_path / "a", "notes.py", init=init)
    nvim.go_to("name)")
    nvim.command("Sapflow flow uses")
    nvim.results("where name goes")
    nvim.command("clast")
    assert nvim.value("vim.fn.getline('.'):sub(vim.fn.col('.'))") == "name"
    nvim.open("Basket.java")
    assert nvim.roots() == [str(tmp_path / "a")]

    nvim.value("vim.lsp.config('sapflow', { settings = { sapflow = { clones = { warnings = true } } } })")
    nvim.command("Sapflow restart")
    nvim.sees("Sapflow: restarted")
    assert nvim.warnings()[0].startswith("Renamed copy")
    assert nvim.roots() == [str(tmp_path / "a")]


def test_several_roots(start, tmp_path):
    write_files(tmp_path, {"a/.git/HEAD": "", "a/Orders.java": ORIGINAL, "b/pom.xml": "", "b/Basket.java": RENAMED})
    nvim = start(tmp_path / "a")
    nvim.command("Sapflow search total price")
    assert all(line.startswith("Orders.java") for line in nvim.results("total price"))
    nvim.command("cclose")
    nvim.open("../b/Basket.java")
    assert nvim.roots() == [str(tmp_path / "a"), str(tmp_path / "b")]
    nvim.value(f"vim.lsp.buf.add_workspace_folder([[{tmp_path / 'a'}]])")
    assert nvim.warnings()[0].startswith("Renamed copy of Orders.totalPrice")


def test_files_in_the_home_folder_are_served_without_indexing_it(start, tmp_path):
    write_files(tmp_path, {".git/HEAD": "", "Orders.java": ORIGINAL, "loose/Basket.java": RENAMED})
    nvim = start(tmp_path, "Orders.java")
    nvim.command("Sapflow clones")
    nvim.sees("no copies in the open files")
    nvim.command("Sapflow")
    nvim.sees("open files only (no project)")
    nvim.open("loose/Basket.java", at="amountDue")
    assert nvim.warnings()[0].startswith("Renamed copy") and "Result depends on" in nvim.hover()
    assert nvim.roots() == [""]


def test_a_repository_does_not_choose_the_executable(start, tmp_path):
    project = tmp_path / "a"
    script = f"#!/bin/sh\necho > {tmp_path}/ran\n"
    write_files(project, {".git/HEAD": "", "Orders.java": ORIGINAL, "sapflow": script, ".venv/bin/sapflow": script})
    for each in ("sapflow", ".venv/bin/sapflow"):
        (project / each).chmod(0o755)
    nvim = start(project, "Orders.java", path=[".", "", project / ".venv/bin"])
    nvim.sees("not running .venv/bin/sapflow unasked")
    nvim.command(f"let $PATH ..= ':{SCRIPTS}' | Sapflow status")
    nvim.sees(" in ~/a")
    assert not (tmp_path / "ran").exists()


def test_a_missing_server_is_explained(start, tmp_path):
    nvim = start(tmp_path, "Orders.java", path=[])
    nvim.sees("Run `pipx install .` in a clone")
    nvim.command("checkhealth sapflow")
    nvim.sees("ERROR no server on PATH")


def test_without_autostart_a_command_starts_the_server(start, tmp_path):
    nvim = start(tmp_path, "Orders.java", init="vim.g.sapflow_autostart = false")
    assert nvim.roots() == []
    nvim.command("Sapflow status")
    nvim.sees("open files only")


def test_it_attaches_when_loaded_after_the_file(start, tmp_path):
    nvim = start(tmp_path, "--noplugin", "Orders.java")
    nvim.command("runtime plugin/sapflow.lua")
    nvim.until("#vim.lsp.get_clients({ bufnr = 0 }) == 1")
