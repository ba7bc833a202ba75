"""`sapflow-train`. PyTorch is imported only by the commands that train."""

import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import replace

from sapflow.cli.running import FILE, FOLDER, NEW_FOLDER, run
from sapflow.errors import SapflowError
from sapflow_training.corpus.mining import build_corpus
from sapflow_training.corpus.repositories import DEFAULT_LIST, read_list

if TYPE_CHECKING:
    from sapflow_training.checkpoints import Checkpoint
    from sapflow_training.loop import Recipe, Task


@click.group()
def commands() -> None:
    """Train Sapflow's models. Run a command again to resume it."""


@commands.command()
@click.argument("out", type=NEW_FOLDER)
@click.option("--clones", type=NEW_FOLDER, required=True, help="Holds OWNER/NAME clones; absent ones are fetched.")
@click.option("--repositories", type=FILE, default=DEFAULT_LIST, help="The list to mine, in place of the built-in one.")
def corpus(out: Path, clones: Path, repositories: Path) -> None:
    """Mine function and doc pairs into the folder OUT."""
    for split, counts in build_corpus(read_list(repositories), clones, out).items():
        click.echo(f"{split}: {counts.total()} pairs {dict(counts.most_common())}")


def training_command(function: Callable[..., None]) -> click.Command:
    for option in (
        click.option("--seed", type=int, help="Replaces the preset's seed."),
        click.option("--steps", type=click.IntRange(1), help="Replaces the preset's budget in steps."),
        click.option("--minutes", type=click.FloatRange(0, min_open=True), help="Replaces the preset's time budget."),
        click.option("--start-from", type=FOLDER, help="A checkpoint or an export to train further."),
        click.option("--preset", type=click.Choice(["tiny", "small"]), default="small", show_default=True),
        click.option("--corpus", type=FOLDER, required=True, help="The output of `sapflow-train corpus`."),
        click.argument("run_folder", metavar="RUN", type=NEW_FOLDER),
    ):
        function = option(function)
    return commands.command()(function)


@training_command
def encoder(run_folder: Path, corpus: Path, preset: str, start_from: Path | None, **budget: Any) -> None:
    """Train the graph-guided encoder for search and clones."""
    from sapflow_training.graphcodebert.search import SearchTask
    from sapflow_training.presets import ENCODERS

    start = _starting_point("encoder", run_folder, start_from, budget["seed"])
    _train(SearchTask(ENCODERS[preset], corpus, start), ENCODERS[preset].recipe, run_folder, preset, budget)


@training_command
def summariser(run_folder: Path, corpus: Path, preset: str, start_from: Path | None, **budget: Any) -> None:
    """Train TreeBERT to write one-sentence summaries."""
    from sapflow_training.presets import SUMMARISERS
    from sapflow_training.treebert.summaries import SummaryTask

    start = _starting_point("summariser", run_folder, start_from, budget["seed"])
    _train(
        SummaryTask(SUMMARISERS[preset], corpus, start),
        SUMMARISERS[preset].recipe,
        run_folder,
        preset,
        budget,
    )


@training_command
@click.option("--pairs", type=FILE, multiple=True, required=True, help="JSON Lines with `java` and `csharp`.")
@click.option("--valid-pairs", type=FILE, multiple=True, required=True, help="The same, for validation.")
def translator(
    run_folder: Path,
    corpus: Path,
    preset: str,
    start_from: Path | None,
    pairs: tuple[Path, ...],
    valid_pairs: tuple[Path, ...],
    **budget: Any,
) -> None:
    """Train the Java and C# translator."""
    from sapflow_training.graphcodebert.translation import TranslationTask
    from sapflow_training.presets import TRANSLATORS

    start = _starting_point("translator", run_folder, start_from, budget["seed"])
    task = TranslationTask(TRANSLATORS[preset], corpus, pairs, valid_pairs, start)
    _train(task, TRANSLATORS[preset].recipe, run_folder, preset, budget)


def _starting_point(task: str, run_folder: Path, start_from: Path | None, seed: int | None) -> "Checkpoint | None":
    from accelerate.utils import set_seed

    from sapflow_training.checkpoints import Checkpoint
    from sapflow_training.loop import latest_checkpoint

    set_seed(seed or 0)
    folder = latest_checkpoint(run_folder) or (start_from and (latest_checkpoint(start_from) or start_from))
    checkpoint = Checkpoint.load(folder) if folder else None
    if checkpoint and checkpoint.task != task:
        raise SapflowError(f"{folder} holds the {checkpoint.task} model, not the {task}")
    return checkpoint


def _train(task: "Task", recipe: "Recipe", run_folder: Path, preset: str, budget: dict[str, Any]) -> None:
    from sapflow_training.loop import train

    recipe = replace(recipe, **{name: value for name, value in budget.items() if value is not None})
    git = ["git", "-C", str(Path(__file__).parent), "describe", "--always", "--dirty"]
    commit = subprocess.run(git, capture_output=True, text=True, check=False).stdout.strip()
    click.echo(f"Saved {train(task, recipe, run_folder, {'preset': preset, 'commit': commit})}")


def main() -> None:
    run(commands)
