"""Runs real VS Code, as code-server in Chromium, with the packaged extension and a home folder of its own."""

import json
import os
import re
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from support import ROOT, tool, write_files

CLIENT = ROOT / "vscode-client"
PATIENCE_SECONDS = 120

_QUIET_EDITOR = {
    "telemetry.telemetryLevel": "off",
    "extensions.autoCheckUpdates": False,
    "extensions.autoUpdate": False,
    "extensions.ignoreRecommendations": True,
    "workbench.enableExperiments": False,
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.colorTheme": "Default Dark Modern",
    "workbench.reduceMotion": "on",
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "editor.cursorBlinking": "solid",
    "editor.quickSuggestions": {"other": "off"},
    "editor.autoIndent": "none",
    "editor.autoClosingBrackets": "never",
    "editor.occurrencesHighlight": "off",
    "editor.fontSize": 13,
    "files.autoSave": "off",
    "files.hotExit": "off",
    "git.enabled": False,
    "js/ts.tsserver.automaticTypeAcquisition.enabled": False,
    "typescript.disableAutomaticTypeAcquisition": True,
}
_OFFLINE_BROWSER = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


def until(condition, pause=time.sleep):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        pause(0.2)
    return result


def _run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr


def package():
    if not (CLIENT / "node_modules").exists():
        _run(tool("npm"), "ci", cwd=CLIENT)
    _run(tool("npm"), "run", "package", cwd=CLIENT)
    return CLIENT / "sapflow.vsix"


@contextmanager
def code_server(home, first_on_path):
    """Yields its address. No installed `sapflow` is on its PATH."""
    launcher = Path(tool("code-server"))
    others = [each for each in os.get_exec_path() if not Path(each, "sapflow").exists()]
    environment = {
        # The launcher runs the first `node` that it finds, and needs its own.
        "PATH": os.pathsep.join(map(str, [first_on_path, launcher.parent, *others])),
        "HOME": str(home),
        "TMPDIR": str(home),
        "EXTENSIONS_GALLERY": "{}",
    }
    command = [launcher, "--user-data-dir", home / "code", "--extensions-dir", home / "extensions"]
    command += ["--disable-telemetry", "--disable-update-check"]
    write_files(home, {"code/User/settings.json": json.dumps(_QUIET_EDITOR)})
    _run(*command, "--install-extension", package(), env=environment)
    command += ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-proxy", "--disable-workspace-trust"]
    log = home / "code-server.log"
    with log.open("w") as output:
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=output, start_new_session=True)
    try:
        yield until(lambda: re.search(r"listening on (http://\S+)", log.read_text()))[1]
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def browser_page():
    expect.set_options(timeout=1000 * PATIENCE_SECONDS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=tool("chromium"), args=_OFFLINE_BROWSER)
        page = browser.new_page(viewport={"width": 1400, "height": 600})
        page.set_default_timeout(1000 * PATIENCE_SECONDS)
        yield page
