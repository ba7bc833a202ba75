"""Scores the summariser on functions whose docs and comments it never sees.

sentences REPOSITORY...   ROUGE-L against the author's first sentence, beside the name split into words
names REPOSITORY...       sub-token F1 of the first suggestion, with the real name hidden
sample REPOSITORY...      shown sentences drawn at random, with their code, for labelling
bleu FILE...              smoothed BLEU with nothing withheld, on CodeSearchNet, TL-CodeSum or CODE-NN rows
"""

import argparse
import random
from collections import defaultdict
from pathlib import Path
from statistics import mean

from rouge_score.rouge_scorer import RougeScorer
from sampling import read_rows, sources

from sapflow.features.kinds import is_test
from sapflow.features.summaries.grounding import Grounding
from sapflow.features.summaries.names import can_be_renamed, suggest_names
from sapflow.features.summaries.sentences import generate
from sapflow.features.summaries.spelling import spelled
from sapflow.inference.models import BUNDLED
from sapflow.inference.summariser import Summariser
from sapflow.languages import languages
from sapflow.syntax.docs import first_sentence
from sapflow.syntax.outline import Function
from sapflow.syntax.snippets import parse_loosely
from sapflow.syntax.source import Source
from sapflow.syntax.words import split_words
from sapflow_training.metrics import name_f1, summary_bleu

_SCORER = RougeScorer(["rougeL"])


def rouge(reference: str, text: str) -> float:
    return float(100 * _SCORER.score(*(" ".join(split_words(each)) for each in (reference, text)))["rougeL"].fmeasure)


def drawn(items: list, count: int, seed: int = 0) -> list:
    return random.Random(seed).sample(items, min(count, len(items)))


def functions_of(folder: Path, tests: bool = False) -> list[tuple[Source, Function]]:
    kept = (source for path, source in sources(folder) if is_test(path, [folder]) == tests)
    return [(source, each) for source in kept for each in source.functions if each.has_body]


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


def names(model: Summariser, folders: list[Path], count: int) -> None:
    print("| Repository | Library code | Tests |\n|---|---|---|")
    for folder in folders:
        scores = []
        for tests in (False, True):
            sample = drawn([each for each in functions_of(folder, tests) if can_be_renamed(each[1])], count)
            scores.append(name_f1(("".join(suggest_names(*each, model)[:1]), each[1].name) for each in sample))
        print(f"| {folder.name} | {scores[0]:.1f} | {scores[1]:.1f} |", flush=True)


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


def bleu(model: Summariser, files: list[Path], count: int) -> None:
    for path in files:
        scores = []
        for row in drawn(read_rows(path), count):
            name = "ruby" if "docstring_tokens" in row else "java" if "summary" in row else "csharp"
            references = row.get("references") or [row.get("summary") or " ".join(row["docstring_tokens"])]
            function = parse_loosely(languages()[name], row["code"])
            grounding = Grounding(function, model.general_words)
            best = next(model.sentences(function, [grounding.stems], grounding.subjects), None)
            scores.append(summary_bleu(spelled(best.words, function, ()) if best else "", references))
        print(f"{path.parent.name}/{path.name}: {mean(scores):.2f} on {len(scores)} rows", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=["sentences", "names", "sample", "bleu"])
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--model", type=Path, default=BUNDLED / "summariser")
    parser.add_argument("--count", type=int, default=200, help="functions from each path, or in the sample")
    parser.add_argument("--seed", type=int, default=0, help="for the sample")
    options = parser.parse_args()
    arguments = Summariser(options.model, "cpu"), options.paths, options.count
    if options.measure == "sample":
        sample(*arguments, options.seed)
    else:
        {"sentences": sentences, "names": names, "bleu": bleu}[options.measure](*arguments)


if __name__ == "__main__":
    main()
