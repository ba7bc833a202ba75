"""ROUGE-L of generated sentences against the authors' own, beside the function's name split into words.

Usage: summary_quality.py REPOSITORY...
The model never sees comments or docs. Both scores are over the functions that get a sentence.
"""

import random
import sys
from pathlib import Path
from statistics import mean

from rouge_score.rouge_scorer import RougeScorer
from sampling import sources

from sapflow.features.kinds import is_test
from sapflow.features.summaries import generate
from sapflow.inference.models import BUNDLED
from sapflow.inference.summariser import Summariser
from sapflow.syntax.docs import first_sentence
from sapflow.syntax.words import split_words

_FUNCTIONS = 200
_SCORER = RougeScorer(["rougeL"])


def rouge(reference: str, text: str) -> float:
    return float(100 * _SCORER.score(*(" ".join(split_words(each)) for each in (reference, text)))["rougeL"].fmeasure)


def main() -> None:
    summariser = Summariser(BUNDLED / "summariser", "cpu")
    print("| Repository | Functions | Get a sentence | Split name | Sapflow |\n|---|---|---|---|---|")
    for folder in map(Path, sys.argv[1:]):
        every = (each for path, source in sources(folder) if not is_test(path, [folder]) for each in source.functions)
        documented = [each for each in every if each.has_body and len(first_sentence(each.doc).split()) >= 3]
        sample = random.Random(0).sample(documented, min(_FUNCTIONS, len(documented)))
        shown = [(each, sentence) for each in sample if (sentence := generate(each, summariser))]
        names = mean(rouge(first_sentence(each.doc), each.name) for each, _ in shown)
        ours = mean(rouge(first_sentence(each.doc), sentence) for each, sentence in shown)
        print(
            f"| {folder.name} | {len(sample)} | {len(shown) / len(sample):.0%} | {names:.1f} | {ours:.1f} |", flush=True
        )


if __name__ == "__main__":
    main()
