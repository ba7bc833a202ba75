"""The rules of docs/architecture.md."""

import ast

import pytest

from support import EXAMPLES, ORIGINAL, RENAMED, ROOT, python, write_files

SERVER = ROOT / "server"
LAYERS = ["languages", "syntax", "encoding", "inference", "workspace", "features", "lsp", "cli"]


def imports():
    for path in SERVER.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                modules = [node.module] if isinstance(node, ast.ImportFrom) else [each.name for each in node.names]
                yield from ((path.relative_to(SERVER / "sapflow").as_posix(), module) for module in modules)


@pytest.mark.parametrize(
    ("packages", "allowed_in"),
    [
        (("torch", "transformers", "onnx", "sapflow_training", "sapflow_export"), ()),
        (("pygls", "lsprotocol"), ("lsp/",)),
        (("onnxruntime",), ("inference/runtime.py",)),
        (("socket", "http", "requests", "subprocess"), ()),
    ],
)
def test_who_may_import_what(packages, allowed_in):
    importers = {path for path, module in imports() if module.partition(".")[0] in packages}
    assert [path for path in importers if not path.startswith(allowed_in)] == []


def test_a_layer_imports_only_those_below_it():
    for path, module in imports():
        own, (package, imported, *_) = path.partition("/")[0], [*module.split("."), ""]
        if package == "sapflow" and own in LAYERS and imported in LAYERS:
            assert LAYERS.index(imported) <= LAYERS.index(own), (path, module)


def test_analysis_does_no_input_or_output():
    modules = {module for path, module in imports() if path.startswith(("syntax/", "encoding/"))}
    assert modules.isdisjoint({"os", "io", "pathlib", "sqlite3", "sys"})


def loaded_by(*commands):
    calls = "".join(f"commands({each}, standalone_mode=False)\n" for each in commands)
    return set(python(f"import sys\nfrom sapflow.cli.main import commands\n{calls}print(*sys.modules)").split())


def test_commands_load_only_what_they_need():
    assert loaded_by(["search", "total", str(EXAMPLES)]).isdisjoint({"torch", "transformers", "pygls", "lsprotocol"})


def test_a_command_that_needs_no_model_loads_none(tmp_path):
    write_files(tmp_path, {"Orders.java": ORIGINAL, "Basket.java": RENAMED})
    commands = [
        ["--help"],
        ["clones", str(tmp_path)],
        ["flow", f"{tmp_path}/Orders.java:10:29"],
        ["translate", f"{tmp_path}/Orders.java", "--to", "csharp", "--engine", "rules"],
    ]
    assert loaded_by(*commands).isdisjoint({"onnxruntime", "tokenizers"})


def test_telemetry_is_off_before_the_runtime_loads():
    script = """
import os, sys
os.environ["ORT_DISABLE_TELEMETRY"] = "0"
def hook(event, details):
    if event == "import" and details[0] == "onnxruntime":
        print(os.environ["ORT_DISABLE_TELEMETRY"])
sys.addaudithook(hook)
import sapflow.inference.encoder
"""
    assert python(script).split() == ["1"]
