"""`sapflow-train`. PyTorch is imported only by the commands that train."""

from pathlib import Path
from typing import Any

import click

from sapflow.cli.running import FILE, FILE_OR_FOLDER, FOLDER, NEW_FOLDER, run
from sapflow_training.corpus.build import import_corpus, mine_corpus
from sapflow_training.corpus.pairs import read_corpus
from sapflow_training.corpus.repositories import DEFAULT_LIST, read_list
from sapflow_training.running import Run, run_options

corpus_option = click.option("--corpus", type=FOLDER, required=True, help="The output of `sapflow-train corpus`.")
nodes_option = click.option("--max-nodes", type=click.IntRange(0), help="Replaces the preset's; 0 turns data flow off.")


@click.group()
def commands() -> None:
    """Train Sapflow's models. Run a command again to resume it."""


@commands.command()
@click.argument("out", type=NEW_FOLDER)
@click.option("--clones", type=NEW_FOLDER, help="Holds OWNER/NAME clones; absent ones are fetched.")
@click.option("--repositories", type=FILE, default=DEFAULT_LIST, help="The list to mine, in place of the built-in one.")
@click.option("--import", "published", type=FOLDER, help="Reads CodeSearchNet or CodeXGLUE in place of mining.")
@click.option("--test-set", type=FILE_OR_FOLDER, multiple=True, help="Source or JSON Lines to keep near copies of out.")
def corpus(
    out: Path, clones: Path | None, repositories: Path, published: Path | None, test_set: tuple[Path, ...]
) -> None:
    """Mine function and doc pairs into the folder OUT."""
    if published and not clones:
        report = import_corpus(published, test_set, out)
    elif clones and not published:
        report = mine_corpus(read_list(repositories), clones, test_set, out)
    else:
        raise click.UsageError("give either --clones or --import")
    for split, counts in report.languages.items():
        click.echo(f"{split}: {counts.total()} pairs {dict(counts.most_common())}")
    click.echo(
        f"From {report.repositories} repositories. "
        f"Dropped {report.duplicates} duplicates and {report.near_copies} near copies of test data."
    )


@commands.command()
@run_options
@corpus_option
@nodes_option
@click.option("--without", type=click.Choice(["edges", "alignment"]), multiple=True, help="An objective to leave out.")
def pretrain(corpus: Path, without: tuple[str, ...], **options: Any) -> None:
    """Pre-train GraphCodeBERT on masked words, edge prediction and node alignment."""
    from sapflow_training.graphcodebert.pretraining import STRUCTURES, PretrainingTask
    from sapflow_training.presets import PRETRAINERS

    job = Run(**options)
    preset = job.settings(PRETRAINERS)
    structures = [each for each in STRUCTURES if each not in without and preset.max_nodes]
    task = PretrainingTask(preset, read_corpus(corpus), job.starting_point("pretrained", ["encoder"]), structures)
    job.train(task, preset.recipe)


@commands.command()
@run_options
@corpus_option
@nodes_option
def encoder(corpus: Path, **options: Any) -> None:
    """Train the graph-guided encoder for search and clones."""
    from sapflow_training.graphcodebert.search import SearchTask
    from sapflow_training.presets import ENCODERS

    job = Run(**options)
    preset = job.settings(ENCODERS)
    job.train(SearchTask(preset, read_corpus(corpus), job.starting_point("encoder", ["pretrained"])), preset.recipe)


@commands.command()
@run_options
@corpus_option
def summariser(corpus: Path, **options: Any) -> None:
    """Train TreeBERT to write one-sentence summaries."""
    from sapflow_training.presets import SUMMARISERS
    from sapflow_training.treebert.summaries import SummaryTask

    job = Run(**options)
    preset = job.settings(SUMMARISERS)
    job.train(SummaryTask(preset, read_corpus(corpus), job.starting_point("summariser")), preset.recipe)


@commands.command()
@run_options
@corpus_option
@click.option("--pairs", type=FILE, multiple=True, required=True, help="JSON Lines with `java` and `csharp`.")
@click.option("--valid-pairs", type=FILE, multiple=True, required=True, help="The same, for validation.")
def translator(corpus: Path, pairs: tuple[Path, ...], valid_pairs: tuple[Path, ...], **options: Any) -> None:
    """Train the Java and C# translator."""
    from sapflow_training.graphcodebert.translation import TranslationTask
    from sapflow_training.presets import TRANSLATORS

    job = Run(**options)
    preset = job.settings(TRANSLATORS)
    job.train(TranslationTask(preset, corpus, pairs, valid_pairs, job.starting_point("translator")), preset.recipe)


def main() -> None:
    run(commands)
