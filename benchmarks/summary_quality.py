"""Scores the summariser on functions whose docs and comments it never sees.

sentences REPOSITORY...   ROUGE-L against the author's first sentence, beside the name split into words
sample REPOSITORY...      shown sentences drawn at random, with their code, for labelling
"""

import argparse
import random
from collections import defaultdict
from pathlib import Path
from statistics import mean

from rouge_score.rouge_scorer import RougeScorer

from sapflow.features.summaries.sentences import generate
from sapflow.inference.models import BUNDLED
from sapflow.inference.summariser import Summariser
from sapflow.syntax.docs import first_sentence
from sapflow.syntax.words import split_words
from sapflow_training.evaluation.data import drawn
from sapflow_training.evaluation.describing import functions_of

_SCORER = RougeScorer(["rougeL"])


def rouge(reference: str, text: str) -> float:
    return float(100 * _SCORER.score(*(" ".join(split_words(each)) for each in (reference, text)))["rougeL"].fmeasure)


def sentences(model: Summariser, folders: list[Path], count: int) -> None:
    print("| Repository | Functions | Get a sentence | Split name | Sapflow |\n|---|---|---|---|---|")
    scores = defaultdict(list)
    for folder in folders:
        documented = [each for _, each in functions_of(folder) if len(first_sentence(each.doc).split()) >= 3]
        for each in drawn(documented, count):
            sentence, reference = generate(each, model), first_sentence(each.doc)
            score = sentence and (rouge(reference, each.name), rouge(reference, sentence))
            for row in (folder.name, "~All"):
                scores[row].append(score)
    for row in sorted(scores, key=lambda row: row == "~All"):
        shown = list(filter(None, scores[row])) or [(0, 0)]
        names, ours = map(mean, zip(*shown, strict=True))
        share = len(shown) / len(scores[row])
        print(f"| {row.lstrip('~')} | {len(scores[row])} | {share:.0%} | {names:.1f} | {ours:.1f} |")


def sample(model: Summariser, folders: list[Path], count: int, seed: int) -> None:
    """Each repository has the same chance, and within it each function outside the tests."""
    by_folder, order = [functions_of(folder) for folder in folders], random.Random(seed)
    shown = tried = 0
    while shown < count:
        _, function = order.choice(order.choice(by_folder))
        tried += 1
        if sentence := generate(function, model):
            shown += 1
            print(f"## {shown}. {function.qualified_name}: {sentence}\n{' '.join(function.code.decode().split())}\n")
    print(f"{shown} of {tried} functions got a sentence")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=["sentences", "sample"])
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--model", type=Path, default=BUNDLED / "summariser")
    parser.add_argument("--count", type=int, default=200, help="functions from each path, or in the sample")
    parser.add_argument("--seed", type=int, default=0, help="for the sample")
    options = parser.parse_args()
    arguments = Summariser(options.model, "cpu"), options.paths, options.count
    if options.measure == "sample":
        sample(*arguments, options.seed)
    else:
        sentences(*arguments)


if __name__ == "__main__":
    main()
