"""Translates G-TransEval's functions both ways, then compiles and runs them. Also counts gaps in repositories.

Usage: translation_quality.py G_TRANSEVAL_JSONL DOTNET_ROOT [REPOSITORY...]
Needs `javac` and `java` on the path, and a .NET SDK in DOTNET_ROOT.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from sampling import read_rows, sample_functions
from sapflow.features.translate.declarations import TARGET_OF

from sapflow.features.translate.model.bare import bare_method
from sapflow.features.translate.model.methods import UntranslatedError, translate_method
from sapflow.inference.models import BUNDLED
from sapflow.inference.translator import Translator
from sapflow.languages import languages
from sapflow.syntax.outline import Function
from sapflow.syntax.snippets import parse_function

_METHODS_A_REPOSITORY = 200
_RUNNERS = {
    "java": """public class Runner { public static void main(String[] ids) throws Exception { for (String id : ids) {
        Thread test = new Thread(() -> { try {
            var main = Class.forName(id + ".Main").getMethod("main", String[].class);
            main.setAccessible(true); main.invoke(null, (Object) new String[0]); System.err.println("passed " + id);
        } catch (Throwable failure) { } });
        test.setDaemon(true); test.start(); test.join(2000); } } }""",
    "csharp": """class Runner { static void Main(string[] ids) { foreach (var id in ids) {
        var test = new System.Threading.Thread(() => { try {
            System.Type.GetType(id + ".Program").GetMethod("Main").Invoke(null, new object[] { new string[0] });
            System.Console.Error.WriteLine("passed " + id);
        } catch { } }) { IsBackground = true };
        test.Start(); test.Join(2000); } } }""",
}


def translated(function: Function | None, translator: Translator) -> str | None:
    if not (bare := function and bare_method(function)):
        return None
    try:
        return translate_method(bare, languages()[TARGET_OF[bare.language.name]], translator)
    except UntranslatedError:
        return None


def harness(row: dict[str, str], target: str, text: str) -> str:
    """The harness calls the function by a name of its own choosing."""
    name = re.search(r"(\w+)\s*\(", text)
    assert name is not None
    return row[f"{target}_harness"].replace("/*CODE*/", re.sub(rf"\b{name[1]}(?=\s*\()", row[f"{target}_entry"], text))


def toolchain(language: str, dotnet: Path, folder: Path) -> tuple[list[str], list[str]]:
    """The commands that compile files and run the result."""
    if language == "java":
        return ["javac", "-nowarn", "-Xmaxerrs", "9999", "-d", "."], ["java", "-cp", ".", "Runner"]
    version = next(dotnet.glob("shared/Microsoft.NETCore.App/*")).name
    framework = {"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": version}}}
    (folder / "Runner.runtimeconfig.json").write_text(json.dumps(framework))
    references = [f"-r:{each}" for each in dotnet.glob("packs/Microsoft.NETCore.App.Ref/*/ref/*/*.dll")]
    compiler = [str(dotnet / "dotnet"), str(next(dotnet.glob("sdk/*/Roslyn/bincore/csc.dll")))]
    return [*compiler, "-warn:0", "-main:Runner", "-out:Runner.dll", *references], [compiler[0], "Runner.dll"]


def outcomes(language: str, programs: dict[str, str], dotnet: Path) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as scratch:
        folder, extension = Path(scratch), languages()[language].extensions[0]
        for name, code in (programs | {"Runner": _RUNNERS[language]}).items():
            (folder / f"{name}{extension}").write_text(code)
        compiler, runner = toolchain(language, dotnet, folder)

        def run(command: list[str]) -> str:
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
            return done.stdout + done.stderr

        compiled = set(programs)
        while broken := re.findall(
            r"^(\w+)\.\w+[:(].*\berror\b", run([*compiler, *(name + extension for name in (*compiled, "Runner"))]), re.M
        ):
            compiled -= set(broken)
        passed = set(re.findall(r"passed (\w+)", run([*runner, *sorted(compiled)])))
    return {name: "passes" if name in passed else "wrong" if name in compiled else "no build" for name in programs}


def main() -> None:
    rows = read_rows(Path(sys.argv[1]))
    translator = Translator(BUNDLED / "translator", "cpu")
    print("| Into | Passes | Marked gap | Does not compile | Compiles and fails |\n|---|---|---|---|---|")
    for source, target in TARGET_OF.items():
        texts = {row["id"]: translated(parse_function(languages()[source], row[source]), translator) for row in rows}
        programs = {row["id"]: harness(row, target, text) for row in rows if (text := texts[row["id"]])}
        results = outcomes(target, programs, Path(sys.argv[2]))
        counts = Counter(results.get(row["id"], "gap") for row in rows)
        shares = " | ".join(f"{counts[each] / len(rows):.1%}" for each in ("passes", "gap", "no build", "wrong"))
        print(f"| {languages()[target].title} | {shares} |", flush=True)
    for folder in map(Path, sys.argv[3:]):
        methods = [each for each in sample_functions(folder, _METHODS_A_REPOSITORY) if "method" in each.node.type]
        done = sum(translated(each, translator) is not None for each in methods)
        print(f"\n{folder}: {done} of {len(methods)} methods pass the check")


if __name__ == "__main__":
    main()
