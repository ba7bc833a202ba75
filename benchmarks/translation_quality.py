"""Translates, then compiles and runs. Needs `javac` and the .NET SDK.

sets DATA            G-TransEval, PolyHumanEval and the porting traps, from the folder that holds them
programs             the programs in benchmarks/programs
repository FOLDER    whether every file's output parses, and the share of methods with no gap
"""

import argparse
import sys
import time
from collections import Counter
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "tests"))

from harnesses import as_file, in_harness
from sampling import read_rows, sources

from compilers import compile_and_run
from compilers.porting import as_program, translated, verdict
from sapflow.errors import SourceError
from sapflow.features.translate.engine import TARGET_OF, Engine, ModelUse, readable
from sapflow.features.translate.rules.context import File
from sapflow.inference.models import BUNDLED
from sapflow.inference.translator import Translator
from sapflow.languages import languages
from sapflow.syntax.source import Source
from sapflow.syntax.text import Text

_VERDICTS = ("passes", "gap", "no build", "wrong")
_SETS = {"G-TransEval": "g-transeval/test.jsonl.gz", "PolyHumanEval": "poly-humaneval/test.jsonl"}


def judge(title: str, source: str, rows: list[dict], model: ModelUse | None, locale: str) -> None:
    """A row is a whole program with its `stdout`, or a function with a harness."""
    target, programs = TARGET_OF[source], {}
    for row in rows:
        text, gaps = translated(source, row.get("source") or as_file(row, source), model)
        if not gaps:
            programs[row["id"]] = as_program(target, text if "source" in row else in_harness(row, target, text))
    outcomes = compile_and_run(target, programs, locale)
    counts = Counter(
        verdict(outcomes[row["id"]], row.get("stdout", "PASS\n")) if row["id"] in outcomes else "gap" for row in rows
    )
    shares = " | ".join(f"{counts[each] / len(rows):.1%}" for each in _VERDICTS)
    print(f"| {title} ({len(rows)}) | {languages()[target].title} | {shares} |", flush=True)


def repository(folder: Path) -> None:
    every = [(path, source) for path, source in sources(folder) if source.language.name in TARGET_OF]
    files = []
    for path, source in every:
        try:
            files.append(File(Path(path).stem, readable(source)))
        except SourceError as error:
            print(f"{path}: {error}")
    target, started = languages()[TARGET_OF[files[0].source.language.name]], time.perf_counter()
    translations, _ = Engine(target, files).together(files)
    seconds = time.perf_counter() - started
    parsed = sum(not Source(target, Text.of(each.text)).tree.root_node.has_error for each in translations)
    whole = [
        not any(gap.span.start < method.span.end and method.span.start < gap.span.end for gap in translation.gaps)
        for file, translation in zip(files, translations, strict=True)
        for method in file.source.outermost_functions
    ]
    print(f"{parsed} of {len(every)} outputs parse; {sum(whole)} of {len(whole)} methods have no gap; {seconds:.0f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=["sets", "programs", "repository"])
    parser.add_argument("path", type=Path, nargs="?")
    parser.add_argument("--engine", choices=["rules", "model", "accepted"], default="rules")
    parser.add_argument("--model", type=Path, default=BUNDLED / "translator")
    parser.add_argument("--locale", default="tr-TR")
    options = parser.parse_args()
    translator = Translator(options.model, "cpu")
    if options.measure == "repository":
        return repository(options.path)
    model = None if options.engine == "rules" else ModelUse(lambda: translator, options.engine == "model", True)
    print("| Set | Into | Passes | Marked gap | Does not compile | Compiles and fails |\n|---|---|---|---|---|---|")
    for source in TARGET_OF:
        if options.measure == "sets":
            sets = {title: read_rows(options.path / file) for title, file in _SETS.items()}
            traps = read_rows(options.path / "porting-traps/cases.jsonl")
            sets["Porting traps"] = [row for row in traps if row["language"] == source]
        else:
            sets = {"Programs": read_rows(Path(__file__).parent / "programs" / f"{source}.jsonl")}
        for title, rows in sets.items():
            judge(title, source, rows, model, options.locale)
    return None


if __name__ == "__main__":
    main()
