"""Compiles and runs many Java or C# programs in one process each, with `javac` and the .NET SDK's Roslyn.

A judge writes two files into each program's folder: `stdout`, and `outcome` with the status on its first line.
"""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

_HERE = Path(__file__).parent


class Outcome(NamedTuple):
    # "ran", "threw" or "no build". A program without an entry point has run once it compiles.
    status: str
    stdout: str
    details: str


def dotnet_root():
    return Path(os.environ.get("DOTNET_ROOT") or Path(shutil.which("dotnet")).resolve().parent)


def _csharp_judge(folder, locale):
    root = dotnet_root()
    dotnet, roslyn = root / "dotnet", max(root.glob("sdk/*/Roslyn/bincore"))
    references = max(root.glob("packs/Microsoft.NETCore.App.Ref/*/ref/*"))
    framework = {"name": "Microsoft.NETCore.App", "version": max(root.glob("shared/Microsoft.NETCore.App/*")).name}
    options = {"framework": framework, "configProperties": {"System.Runtime.TieredPGO": False}}
    (folder / "Judge.runtimeconfig.json").write_text(json.dumps({"runtimeOptions": options}))
    libraries = [f"-r:{each}" for each in (*references.glob("*.dll"), *roslyn.glob("Microsoft.CodeAnalysis*.dll"))]
    build = [dotnet, roslyn / "csc.dll", "-nologo", "-warn:0", f"-out:{folder / 'Judge.dll'}", *libraries]
    subprocess.run([*build, _HERE / "Judge.cs"], check=True)
    return [dotnet, folder / "Judge.dll", locale, roslyn, references]


def _java_judge(_, locale):
    return [
        "java",
        "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC",
        "-Dfile.encoding=UTF-8",
        _HERE / "Judge.java",
        locale,
    ]


def compile_and_run(language, programs, locale="en-US"):
    """`programs` maps a name to its files, each a path and a text. Returns an Outcome for each name."""
    with tempfile.TemporaryDirectory() as scratch:
        folders = {name: Path(scratch) / f"p{index}" for index, name in enumerate(programs)}
        for name, files in programs.items():
            for path, text in files.items():
                (folders[name] / path).parent.mkdir(parents=True, exist_ok=True)
                (folders[name] / path).write_text(text, "utf-8")
        judge = (_java_judge if language == "java" else _csharp_judge)(Path(scratch), locale) if programs else []
        pending = list(folders.values())
        # A program that exits or does not end takes the judge with it.
        while pending:
            names = "\n".join(map(str, pending))
            done = subprocess.run(judge, input=names, cwd=scratch, capture_output=True, text=True, check=False)
            assert (pending[0] / "outcome").exists(), done.stderr
            pending = [each for each in pending if not (each / "outcome").exists()]
        return {name: _outcome(folder) for name, folder in folders.items()}


def _outcome(folder):
    status, _, details = (folder / "outcome").read_text("utf-8").partition("\n")
    stdout = (folder / "stdout").read_text("utf-8", "replace") if status != "no build" else ""
    return Outcome(status, stdout, details.replace(f"{folder}/", ""))
