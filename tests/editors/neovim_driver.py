"""Real Neovim with the plugin, driven as a user interface drives it: keys go in, and a screen comes out."""

import itertools
import os
import queue
import subprocess
import threading
import time

import msgpack
import pytest
from neovim_screen import Screen

from support import ROOT, SCRIPTS, tool

PLUGIN = ROOT / "nvim-client"
_TIMEOUT_SECONDS = 120
_REQUEST, _RESPONSE = 0, 1


class Neovim:
    def __init__(self, home, folder, *arguments, init="", path=(SCRIPTS,)):
        """`path` goes before the system's folders, which hold no `sapflow`."""
        program = tool("nvim")
        home.mkdir(exist_ok=True)
        (home / "init.lua").write_text(f"vim.opt.runtimepath:prepend([[{PLUGIN}]])\n{init}")
        variables = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "SAPFLOW_"))}
        variables |= {"HOME": str(home), "PATH": os.pathsep.join([*map(str, path), os.defpath])}
        self._process = subprocess.Popen(
            [program, "--embed", "--clean", "-n", "-u", home / "init.lua", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=folder,
            env=variables,
        )
        self.screen = Screen(width=120, height=26)
        self._ids, self._replies = itertools.count(), queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()
        self._call("nvim_ui_attach", self.screen.width, self.screen.height, {"ext_linegrid": True})

    def _read(self):
        unpacker = msgpack.Unpacker(strict_map_key=False, unicode_errors="replace")
        while data := self._process.stdout.read1():
            unpacker.feed(data)
            for kind, *message in unpacker:
                if kind == _RESPONSE:
                    self._replies.put(message)
                elif message[0] == "redraw":
                    self.screen.redraw(message[1])

    def _call(self, method, *arguments):
        sent = next(self._ids)
        self._process.stdin.write(msgpack.packb([_REQUEST, sent, method, arguments]))
        self._process.stdin.flush()
        try:
            answered = None
            while answered != sent:
                answered, error, result = self._replies.get(timeout=_TIMEOUT_SECONDS)
        except queue.Empty:
            pytest.fail(f"Neovim does not answer. It shows:\n{self.screen.text}")
        assert error is None, error
        return result

    def type(self, keys):
        self._call("nvim_input", keys)

    def command(self, line):
        self.type(f":{line}<CR>")

    def value(self, expression):
        """Of a Lua expression, once all typed keys are handled."""
        return self._call("nvim_exec_lua", f"return {expression}", [])

    def _wait(self, find, wanted):
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        while not (found := find()):
            assert time.monotonic() < deadline, f"Waited for {wanted}. Neovim shows:\n{self.screen.text}"
            time.sleep(0.05)
        return found

    def until(self, expression):
        return self._wait(lambda: self.value(expression), expression)

    def sees(self, text):
        self._wait(lambda: text in self.screen.text, repr(text))

    def choose(self, label):
        """Answers the numbered list of Neovim's own vim.ui.select."""
        self.sees("Type number and <Enter>")
        rows = (line.partition(": ") for line in self.screen.text.splitlines() if label in line)
        self.type(next(number for number, _, _ in rows if number.isdigit()) + "<CR>")

    def open(self, name, at=None, servers=1):
        self.command(f"edit {name}")
        self.until(f"#vim.lsp.get_clients({{ bufnr = 0 }}) == {servers}")
        if at:
            self.go_to(at)

    def go_to(self, text):
        assert self.value(f"vim.fn.cursor(1, 1) and vim.fn.search([[\\V{text}]], 'c')")

    def text(self):
        return "\n".join(self.value("vim.fn.getline(1, '$')"))

    def results(self, title):
        """The lines of the quickfix window, with their padding squeezed."""
        self.until(f"vim.bo.buftype == 'quickfix' and vim.w.quickfix_title == [[Sapflow: {title}]]")
        return [" ".join(line.split()) for line in self.text().splitlines()]

    def warnings(self):
        return self.until("vim.tbl_map(function(each) return each.message end, vim.diagnostic.get(0))")

    def hover(self):
        self.type("K")
        return "\n".join(self.until("vim.fn.getbufline(vim.fn.winbufnr(vim.b.lsp_floating_preview or -1), 1, '$')"))

    def roots(self):
        """That of each running Sapflow server, and "" for the one without a project."""
        clients = "vim.lsp.get_clients({ name = 'sapflow', _uninitialized = true })"
        return sorted(self.value(f"vim.tbl_map(function(each) return each.root_dir or '' end, {clients})"))

    def screenshot(self, name):
        if os.environ.get("SAPFLOW_SCREENSHOTS"):
            self.value("vim.cmd('echo \"\" | redraw')")
            self.value("0")
            self.screen.save(ROOT / "docs" / "images" / f"neovim-{name}.png")

    def close(self):
        """Neovim quits when its input ends, and stops its servers."""
        self._process.stdin.close()
        try:
            self._process.wait(_TIMEOUT_SECONDS)
        finally:
            self._process.kill()
