"""What a user does in a VS Code window, and what they see there."""

import json
import os
import re
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import expect
from vscode_host import until


class Window:
    def __init__(self, page, address, home):
        self.page, self._address, self.home = page, address, home
        self.press, self.type = page.keyboard.press, page.keyboard.insert_text
        self.status = page.locator('[id="sapflow.sapflow.status"]')
        self.position = page.locator('[id="status.editor.selection"]')
        self.editor = page.locator(".editor-group-container.active")
        self.code = self.editor.locator(".view-lines")
        self.tab = self.editor.locator(".tab.active")
        self.tabs = page.locator(".tab .label-name")
        self.warnings = self.editor.locator(".squiggly-warning")
        self.picker = page.locator(".quick-input-widget")
        self.picks = self.picker.locator(".monaco-list-row")
        self.log = page.locator(".part.panel .view-lines")
        self.notifications = page.locator(".notification-toast")

    def load_workspace(self, path, first_file):
        self.page.goto(f"{self._address}?{urlencode({'workspace': path})}")
        self.page.get_by_role("treeitem", name=first_file).click()

    def load_file_alone(self, path):
        payload = json.dumps([["openFile", f"vscode-remote://{path}"]])
        self.page.goto(f"{self._address}?{urlencode({'ew': 'true', 'payload': payload})}")

    def until(self, condition):
        return until(condition, lambda seconds: self.page.wait_for_timeout(1000 * seconds))

    def _ask(self, text):
        self.press("F1")
        self.picker.locator("input").fill(text)

    def pick(self, label):
        self.picks.filter(has=self.page.get_by_text(label, exact=True)).first.click()

    def command(self, title):
        self._ask(f">{title}")
        self.pick(title)

    def open(self, name, line=1, column=1, folder=None):
        """A file that is newer than the editor's list of files needs its folder."""
        self._ask(f"{folder / name if folder else name}:{line}:{column}")
        self.pick(name)
        self.expect_at(name, line, column)
        self.expect_settled()

    def expect_settled(self):
        """The picker has gone, and the editor that it opened has the focus."""
        expect(self.picker).to_be_hidden()
        expect(self.editor.locator(".monaco-editor.focused")).to_be_visible()

    def expect_at(self, name, line, column):
        expect(self.tab).to_contain_text(name)
        expect(self.position).to_contain_text(re.compile(rf"Ln {line}, Col {column}\b"))

    def expect_ready(self):
        expect(self.status.locator(".codicon-check")).to_be_visible()

    def hover(self, expected):
        """At the cursor. A hover never updates, so it is asked for again until the server has caught up."""
        self.page.mouse.move(0, 0)
        shown = self.page.locator(".monaco-hover:visible")
        hover = shown.filter(has_text=expected)

        def is_shown():
            if not shown.filter(has_text="Loading").or_(hover).count():
                # A move of the cursor closes an earlier hover. Escape would also leave a notebook's cell.
                for key in ("ArrowRight", "ArrowLeft", "Control+k", "Control+i"):
                    self.press(key)
                self.page.wait_for_timeout(800)
            return hover.count()

        self.until(is_shown)
        return hover

    def line(self, text):
        return self.code.locator(".view-line", has_text=text)

    def code_action(self, title):
        self.press("Control+.")
        row = self.page.locator(".action-widget .monaco-list-row", has_text=title).first
        # The menu ignores clicks until the mouse has moved over it.
        row.hover(force=True)
        row.click()

    def notification(self, text):
        return self.notifications.filter(has_text=text)

    def rows(self, view):
        return self.page.locator(".pane", has=self.page.locator(".pane-header", has_text=view)).get_by_role("treeitem")

    def set_settings(self, values):
        (self.home / "code/Machine/settings.json").write_text(json.dumps(values))

    def tidy(self):
        """Closes everything, and drops unsaved edits."""
        if self.notifications.count():
            self.command("Notifications: Clear All Notifications")
        self.press("Escape")
        while count := self.tabs.count():
            self.command("View: Revert and Close Editor")
            expect(self.tabs).not_to_have_count(count)

    def screenshot(self, name):
        if folder := os.environ.get("SAPFLOW_SCREENSHOTS"):
            self.page.mouse.move(0, 0)
            self.page.screenshot(path=Path(folder, f"vscode-{name}.png"))
