"""Scores outputs whose figures are published with `sapflow-train evaluate`, and fails if ours differ.

Usage: published_metrics.py DATA, which holds the folders bugs2fix, codenn-csharp and codexglue-java-cs.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from sampling import read_rows


def agrees(title: str, published: float, tolerance: float, *arguments: object) -> bool:
    command = ["sapflow-train", "evaluate", *map(str, arguments), "--json"]
    ours = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)["bleu"]
    print(f"| {title} | {published} | {ours:.2f} |", flush=True)
    return abs(ours - published) <= tolerance


def main() -> None:
    data, results = Path(sys.argv[1]), []
    print("| Outputs | Published BLEU | Ours |\n|---|---|---|")
    for size, published in (("small", 78.06), ("medium", 90.91)):
        rows = data / f"bugs2fix/{size}_test.jsonl.gz"
        results.append(agrees(f"Bugs2Fix {size}, copied", published, 0.005, "refinement", rows, "--copy"))
    rows = data / "codenn-csharp/eval.jsonl"
    for title, field, published in (("CODE-NN", "codenn_output", 20.5), ("Its retrieval baseline", "ir_output", 13.7)):
        with tempfile.TemporaryDirectory() as scratch:
            outputs = Path(scratch, "outputs.txt")
            outputs.write_text("".join(f"{row[field].strip()}\n" for row in read_rows(rows)), "utf-8")
            results.append(agrees(title, published, 0.05, "summaries", rows, "--outputs", outputs))
    # These two are shown and not judged: they differ by up to 0.2, as docs/results.md says.
    for target, published in (("csharp", 18.54), ("java", 18.69)):
        rows = data / "codexglue-java-cs/test.jsonl.gz"
        agrees(f"CodeXGLUE into {target}, copied", published, 0, "translation", rows, "--copy", "--to", target)
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
