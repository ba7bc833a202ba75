"""Fixtures as text: `=== name` starts a file, and `‹x›` marks a place."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections import defaultdict
from pathlib import Path

import pytest

from sapflow.features.summaries.grounding import Grounding
from sapflow.inference.models import Models
from sapflow.languages import language_of
from sapflow.settings import Settings
from sapflow.syntax.source import Source
from sapflow.syntax.text import Text
from sapflow.workspace.workspace import Workspace

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
EXAMPLES = ROOT / "examples"
SCRIPTS = Path(sysconfig.get_path("scripts"))

ORIGINAL = """\
class Orders {
    int totalPrice(List<Order> orders, int discount) {
        int total = 0;
        for (Order order : orders) {
            if (order.isCancelled() || order.quantity() == 0) {
                continue;
            }
            total += order.price() * order.quantity();
        }
        return Math.max(0, total - discount);
    }
}
"""
RENAMED = (
    ORIGINAL.replace("class Orders", "class Basket")
    .replace("totalPrice", "amountDue")
    .replace("total", "sum")
    .replace("order", "item")
    .replace("discount", "rebate")
)


def split_files(text):
    return dict(re.findall(r"^=== (.+)\n((?:(?!=== ).*\n)*)", text, re.MULTILINE))


def cases(name):
    return split_files((CASES / name).read_text("utf-8"))


def unmark(text):
    """The text without markers, and each marker's byte offsets."""
    plain, marks = b"", defaultdict(list)
    for index, part in enumerate(re.split(r"‹(\w)›", text)):
        if index % 2:
            marks[part].append(len(plain))
        else:
            plain += part.encode()
    return plain, marks


def parse(name, code):
    return Source(language_of(name), Text(code if isinstance(code, bytes) else code.encode()))


def first_sentence_by(summariser, method):
    """Before any check."""
    function = parse("a.java", f"class Store {{ {method} }}").functions[0]
    return " ".join(next(summariser.sentences(function, [Grounding(function, summariser.general_words).stems])).words)


def write_files(folder, files):
    for name, content in (split_files(files) if isinstance(files, str) else files).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else unmark(content)[0])


def scanned(folder, files, settings=None):
    write_files(folder, files)
    settings = settings or Settings()
    workspace = Workspace([folder], settings, Models(settings, pytest.fail))
    workspace.scan()
    return workspace


def run(*arguments, command="sapflow", cwd=None, status=0):
    done = subprocess.run(
        [SCRIPTS / command, *map(str, arguments)], capture_output=True, text=True, cwd=cwd, check=False
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stderr
    return done


def run_json(*arguments, **options):
    return json.loads(run(*arguments, "--json", **options).stdout)


def tool(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
