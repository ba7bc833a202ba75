"""Data-flow throughput, parsing included, beside the extractor of GraphCodeBERT's authors.

Usage: flow_speed.py CODESEARCH REPOSITORY...
CODESEARCH is the folder GraphCodeBERT/codesearch of github.com/microsoft/CodeBERT. Both use our grammars.
"""

import ast
import importlib
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from sampling import sample_functions
from tree_sitter import Parser

from sapflow.languages import Language, languages
from sapflow.syntax.flow import data_flow
from sapflow.syntax.snippets import parse_function

_FUNCTIONS, _ROUNDS = 600, 5


def load_peer(folder: Path) -> dict[str, Any]:
    """Their `extract_dataflow`, taken out of a script that would otherwise load a model."""
    sys.path.insert(0, str(folder))
    names = vars(importlib.import_module("parser"))
    script = ast.parse((folder / "run.py").read_text())
    wanted = [node for node in script.body if getattr(node, "name", "") == "extract_dataflow"]
    exec(compile(ast.Module(wanted, []), "run.py", "exec"), names)
    return names


def ours(language: Language, code: str) -> object:
    function = parse_function(language, code)
    return function and data_flow(function)


def best_times(extractors: list[Callable[[str], object]], snippets: list[str]) -> list[float]:
    """The rounds alternate, so that a busy moment hits both alike."""
    best = [float("inf")] * len(extractors)
    for _ in range(_ROUNDS):
        for index, extract in enumerate(extractors):
            started = time.process_time()
            for code in snippets:
                extract(code)
            best[index] = min(best[index], time.process_time() - started)
    return best


def nested_loops(depth: int) -> str:
    loops = [f"{' ' * (level + 1)}for i{level} in range(n):" for level in range(depth)]
    return "\n".join(["def f(n):", " total = 0", *loops, f"{' ' * (depth + 1)}total += i0", " return total"])


def main() -> None:
    peer = load_peer(Path(sys.argv[1]))
    print("| Repository | Language | Ours, lines/s | Authors', lines/s | Ratio |\n|---|---|---|---|---|")
    for folder in map(Path, sys.argv[2:]):
        functions = sample_functions(folder, _FUNCTIONS)
        language = max({each.language for each in functions}, key=[each.language for each in functions].count)
        snippets = [each.source.decode() for each in functions if each.language is language]
        snippets = [code for code in snippets if ours(language, code) is not None]
        extractors: list[Callable[[str], object]] = [partial(ours, language)]
        if walk := peer.get(f"DFG_{language.name}"):
            # Their script wraps nothing but PHP, so it gets the wrapper that a lone method needs to parse.
            before, after = (part.removeprefix("<?php") for part in language.snippet_wrappers[0])
            extract = partial(peer["extract_dataflow"], parser=[Parser(language.grammar), walk], lang=language.name)
            extractors.append(lambda code: extract(before + code + after))  # noqa: B023
        rates = [sum(code.count("\n") + 1 for code in snippets) / each for each in best_times(extractors, snippets)]
        theirs = f"{rates[1]:,.0f} | {rates[0] / rates[1]:.2f}" if walk else "none | "
        print(f"| {folder.name} | {language.title} | {rates[0]:,.0f} | {theirs} |")
    python = partial(ours, languages()["python"])
    four, fourteen = (best_times([python], [nested_loops(depth)] * 50)[0] for depth in (4, 14))
    print(f"\nFourteen nested loops cost {fourteen / four:.1f} times as much as four.")


if __name__ == "__main__":
    main()
