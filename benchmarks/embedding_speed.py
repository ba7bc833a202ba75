"""Functions embedded in a second on one thread, beside stock MiniLM in ONNX float32.

Usage: embedding_speed.py REPOSITORY...
Our time includes data flow and encoding, and the peer's its tokenizer. Both are handed functions already parsed.
"""

import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from sampling import sample_functions
from stock_minilm import StockMiniLM, raw_text

from sapflow.encoding.graph import comment_for, encode_function
from sapflow.inference.encoder import Encoder
from sapflow.inference.models import BUNDLED
from sapflow.syntax.flow import data_flow
from sapflow.syntax.outline import Function

_FUNCTIONS, _A_TURN = 200, 20


def seconds(embed: Callable[[Function], object], functions: Sequence[Function]) -> float:
    started = time.thread_time()
    for function in functions:
        embed(function)
    return time.thread_time() - started


def show(title: str, count: float, own: float, peer: float) -> None:
    print(f"| {title} | {count / own:.0f} | {count / peer:.0f} | {peer / own:.1f} |", flush=True)


def main() -> None:
    ours, stock = Encoder(BUNDLED / "encoder", "cpu"), StockMiniLM()

    def embed(function: Function) -> object:
        comment = comment_for(function.owners, function.doc)
        return ours.embed(encode_function(ours.spec, ours.pieces, function, data_flow(function), comment))

    def embed_stock(function: Function) -> object:
        return stock.embed(raw_text(function))

    print("| Repository | Sapflow | Stock MiniLM | Ratio |\n|---|---|---|---|")
    total = np.zeros(3)
    for folder in map(Path, sys.argv[1:]):
        functions = sample_functions(folder.resolve(), _FUNCTIONS)
        # They take turns, so that a busy moment slows both.
        turns = (functions[start : start + _A_TURN] for start in range(0, len(functions), _A_TURN))
        sums = np.sum([(len(some), seconds(embed, some), seconds(embed_stock, some)) for some in turns], 0)
        show(folder.name, *sums)
        total += sums
    show("All", *total)


if __name__ == "__main__":
    main()
