"""`sapflow-train`. PyTorch is imported only by the commands that train."""

import json
import tempfile
from pathlib import Path
from typing import Any

import click
import msgspec
from platformdirs import user_data_path

from sapflow.cli.running import FILE, FILE_OR_FOLDER, FOLDER, NEW_FOLDER, run
from sapflow.inference.models import BUNDLED
from sapflow.languages import languages
from sapflow.settings import load_settings, user_settings_file
from sapflow.workspace.keys import digest
from sapflow_training.corpus.build import import_corpus, mine_corpus
from sapflow_training.corpus.pairs import read_corpus, read_rows, read_split, read_undocumented
from sapflow_training.corpus.repositories import DEFAULT_LIST, read_list
from sapflow_training.evaluation.cli import evaluate
from sapflow_training.running import Run, budget_options, run_options

corpus_option = click.option("--corpus", type=FOLDER, required=True, help="The output of `sapflow-train corpus`.")
nodes_option = click.option("--max-nodes", type=click.IntRange(0), help="Replaces the preset's; 0 turns data flow off.")
height_option = click.option("--height", type=click.IntRange(0), help="For a new model; 0 turns node positions off.")
unseen_option = click.option(
    "--without-language", "unseen", type=click.Choice(sorted(languages())), multiple=True, help="Is not trained on."
)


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


@commands.command("clone-pair")
@run_options
@nodes_option
@click.option("--functions", type=FILE, required=True, help="JSON Lines with `idx` and `func`.")
@click.option("--pairs", type=FILE, required=True, help="Two ids and a label on each line.")
@click.option("--valid-pairs", type=FILE, required=True, help="The same, for validation.")
@click.option("--test-pairs", type=FILE, multiple=True, help="The same, scored once training has ended.")
def clone_pair(functions: Path, pairs: Path, valid_pairs: Path, test_pairs: tuple[Path, ...], **options: Any) -> None:
    """Train the paper's clone-pair head on BigCloneBench."""
    from sapflow_training.graphcodebert.clone_pairs import ClonePairTask
    from sapflow_training.loop import evaluating
    from sapflow_training.presets import CLONE_PAIRS

    job = Run(**options)
    preset, start = job.settings(CLONE_PAIRS), job.starting_point("clone-pair", ["pretrained", "encoder"])
    task = ClonePairTask(preset, functions, pairs, valid_pairs, start)
    tests = {path: task.read(path) for path in test_pairs}
    job.train(task, preset.recipe)
    with evaluating(task.checkpoint.model):
        for path, labelled in tests.items():
            click.echo(f"{path.name}: {task.score(labelled)}")


@commands.command()
@click.argument("path", type=FOLDER)
@click.option("--out", type=NEW_FOLDER, help="Where the export goes; by default, your user data folder.")
@click.option("--start-from", type=FOLDER, default=BUNDLED / "encoder", help="An export other than the bundled one.")
@budget_options
def adapt(path: Path, out: Path | None, **options: Any) -> None:
    """Fine-tune the search encoder on the documented functions under PATH."""
    from sapflow_export.export import check_destination, export
    from sapflow_training.adapting import corpus_of
    from sapflow_training.graphcodebert.search import SearchTask
    from sapflow_training.loop import evaluating
    from sapflow_training.presets import ADAPTING

    root = path.resolve()
    # Two projects may share a name.
    out = out or user_data_path("sapflow", appauthor=False) / f"{root.name}-{digest(bytes(root)).hex()[:8]}"
    check_destination(out)
    mined = corpus_of(root, load_settings(root))
    with tempfile.TemporaryDirectory() as scratch:
        job = Run(Path(scratch), "adapt", **options)
        task = SearchTask(ADAPTING, mined, job.starting_point("encoder"))
        with evaluating(task.checkpoint.model):
            before = task.validate()["mrr"]
        job.train(task, ADAPTING.recipe, is_kept=False)
    with evaluating(task.checkpoint.model):
        after = task.validate()["mrr"]
    export(task.checkpoint, out)
    click.echo(f"Trained on {len(mined.train):,} functions, and held out {len(mined.valid):,}.")
    click.echo(f"Held-out MRR: {before:.3f} before, {after:.3f} after. The export is in {out}")
    if after > before:
        setting = f"[models]\nencoder = {json.dumps(str(out.resolve()), ensure_ascii=False)}"
        click.echo(f"To use it, put this in {user_settings_file()}:\n{setting}")
    else:
        click.echo("That is no better, so keep the encoder that you have.")


@commands.command("pretrain-tree")
@run_options
@corpus_option
@height_option
@unseen_option
@click.option("--without", type=click.Choice(["tmlm", "nop"]), help="An objective to leave out.")
def pretrain_tree(corpus: Path, unseen: tuple[str, ...], without: str | None, **options: Any) -> None:
    """Pre-train TreeBERT on tree masked language modelling and node order prediction."""
    from sapflow_training.presets import TREE_PRETRAINERS
    from sapflow_training.treebert.pretraining import OBJECTIVES, TreePretrainingTask

    job = Run(**options)
    preset, start = job.settings(TREE_PRETRAINERS), job.starting_point("pretrained-tree", ["summariser"])
    objectives = [each for each in OBJECTIVES if each != without]
    job.train(TreePretrainingTask(preset, read_corpus(corpus).without(unseen), start, objectives), preset.recipe)


@commands.command()
@run_options
@corpus_option
@height_option
@unseen_option
@click.option("--only", type=click.Choice(["docs", "names"]), help="One output alone, as in the paper.")
def summariser(corpus: Path, unseen: tuple[str, ...], only: str | None, **options: Any) -> None:
    """Train TreeBERT to write one-sentence summaries and function names."""
    from sapflow_training.presets import SUMMARISERS
    from sapflow_training.treebert.finetuning import FinetuningTask

    job = Run(**options)
    preset, start = job.settings(SUMMARISERS), job.starting_point("summariser", ["pretrained-tree"])
    undocumented = [pair for pair in read_undocumented(corpus) if pair.language not in unseen]
    outputs = (only,) if only else ("docs", "names")
    job.train(FinetuningTask(preset, read_corpus(corpus).without(unseen), undocumented, start, outputs), preset.recipe)


@commands.command("rule-pairs")
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
@corpus_option
@click.option("--pairs", type=FILE, multiple=True, help="JSON Lines whose `java` and `csharp` are translated too.")
@click.option("--count", type=click.IntRange(1), default=2_500, help="Pairs from each source and language.")
def rule_pairs(out: Path, corpus: Path, pairs: tuple[Path, ...], count: int) -> None:
    """Write pairs for the translator to OUT, by translating methods with the rules."""
    from sapflow_training.graphcodebert.method_pairs import LANGUAGES, Row
    from sapflow_training.graphcodebert.rule_pairs import rule_pairs

    mined, given = read_split(corpus, "train") + read_undocumented(corpus), [read_rows(path, Row) for path in pairs]
    made: list[Row] = []
    for language in LANGUAGES:
        made += rule_pairs(language, [pair.code for pair in mined if pair.language == language], count)
        for rows in given:
            made += rule_pairs(language, [getattr(row, language) for row in rows], count)
    out.write_bytes(msgspec.json.Encoder().encode_lines(made))
    click.echo(f"Wrote {len(made):,} pairs to {out}")


@commands.command()
@run_options
@click.option("--pairs", type=FILE, multiple=True, required=True, help="JSON Lines with `java` and `csharp`.")
@click.option("--valid-pairs", type=FILE, multiple=True, required=True, help="The same, for validation.")
@click.option("--as-text", is_flag=True, help="Learn every pair letter for letter, as the `paper` preset does.")
def translator(pairs: tuple[Path, ...], valid_pairs: tuple[Path, ...], as_text: bool, **options: Any) -> None:
    """Train the Java and C# translator."""
    from sapflow_training.graphcodebert.text_translation import TextTranslationTask
    from sapflow_training.graphcodebert.translation import TranslationTask
    from sapflow_training.presets import TEXT_TRANSLATORS, TRANSLATORS

    job = Run(**options)
    preset = job.settings(TEXT_TRANSLATORS if as_text else TRANSLATORS)
    task = TextTranslationTask if as_text or preset.is_as_published else TranslationTask
    job.train(task(preset, pairs, valid_pairs, job.starting_point("translator")), preset.recipe)


@commands.command()
@run_options
@click.option("--pairs", type=FILE, multiple=True, required=True, help="JSON Lines with `buggy` and `fixed`.")
@click.option(
    "--valid-pairs", type=FILE, multiple=True, help="The same; by default, an eighth of --pairs is held back."
)
@click.option("--clones", type=NEW_FOLDER, help="Holds OWNER/NAME clones, whose Java methods get injected bugs.")
@click.option(
    "--repositories", type=FILE, default=DEFAULT_LIST, help="The clones to read, in place of the built-in list."
)
def repair(
    pairs: tuple[Path, ...], valid_pairs: tuple[Path, ...], clones: Path | None, repositories: Path, **options: Any
) -> None:
    """Train the model that suggests fixes, on Bugs2Fix and on injected bugs."""
    from sapflow_training.presets import REPAIRERS
    from sapflow_training.repair.bugs2fix import read_commits
    from sapflow_training.repair.editing import EditingTask
    from sapflow_training.repair.rewriting import RewritingTask
    from sapflow_training.repair.sound_code import read_sound_code

    job = Run(**options)
    preset, start = job.settings(REPAIRERS), job.starting_point("repair")
    commits = read_commits(pairs, valid_pairs)
    if not preset.clue_rows:
        if clones:
            raise click.UsageError("the paper's model learns from --pairs alone; leave out --clones")
        job.train(RewritingTask(preset, commits, start), preset.recipe)
        return
    code = read_sound_code(read_list(repositories) if clones else [], clones or Path())
    job.train(EditingTask(preset, commits, code, start), preset.recipe)


commands.add_command(evaluate)


def main() -> None:
    run(commands)
