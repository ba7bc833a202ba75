"""`sapflow-train evaluate`. Each task imports what it needs when it runs."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click

from sapflow.cli.running import FILE, FOLDER
from sapflow.inference.devices import gpu
from sapflow.inference.models import BUNDLED
from sapflow.languages import languages
from sapflow.settings import Device

if TYPE_CHECKING:
    from sapflow_training.evaluation.data import Figures

Scorer = Callable[..., "Figures"]

data_argument = click.argument("data", type=FILE)
outputs_option = click.option("--outputs", type=FILE, help="Score these answers, one a line, in place of a model's.")
copy_option = click.option("--copy", is_flag=True, help="Score the input itself, the papers' naive baseline.")


@click.group()
def evaluate() -> None:
    """Score a run, a checkpoint or an export on a task of either paper."""


def _task(name: str, *kinds: str) -> Callable[[Scorer], click.Command]:
    """Makes a command of a function that takes a model of one of these kinds, or what stands in for it."""
    bundled = BUNDLED / kinds[0] if (BUNDLED / kinds[0]).exists() else None

    def register(score: Scorer) -> click.Command:
        def run(model: Path | None, device: Device, as_json: bool, **options: Any) -> None:
            from sapflow_training.evaluation.scored import Scored

            outputs, copy = options.pop("outputs", None), options.pop("copy", False)
            if sum(map(bool, (model, outputs, copy))) > 1:
                raise click.UsageError("give only one of --model, --outputs and --copy")
            gpu.report = lambda message: click.echo(f"Warning: {message}", err=True)
            if outputs or copy:
                _show(score(outputs or "copy", **options), as_json)
            elif folder := model or bundled:
                _show(score(Scored.find(folder, kinds, device), **options), as_json)
            else:
                raise click.UsageError("no model for this task is bundled, so give --model")

        command = evaluate.command(name)(score)
        command.callback = run
        for option in (
            click.option(
                "--model", type=FOLDER, help=f"A run, checkpoint or export{'; else the bundled one' * bool(bundled)}."
            ),
            click.option("--sample", type=click.IntRange(1), help="Score this many rows, drawn with a fixed seed."),
            click.option("--device", type=click.Choice(get_args(Device)), default="auto", show_default=True),
            click.option("--json", "as_json", is_flag=True, help="Print JSON."),
        ):
            option(command)
        return command

    return register


def _show(figures: "Figures", as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(figures, indent=2))
        return
    for name, value in figures.items():
        digits = 0 if isinstance(value, int) else 4 if name.endswith(("loss", "threshold")) else 2
        click.echo(f"{name.replace('_', ' ')}: {value:,.{digits}f}")


@_task("search", "encoder")
@click.argument("queries", type=FILE)
@click.option("--candidates", type=FILE, multiple=True, help="By default the codebase file beside QUERIES, or QUERIES.")
@click.option("--as-served", is_flag=True, help="Rank as the server does, by words and names as well.")
def search(model: Any, queries: Path, candidates: tuple[Path, ...], sample: int | None, as_served: bool) -> "Figures":
    """Mean reciprocal rank on rows of CodeSearchNet or CoSQA."""
    from sapflow.inference.encoder import Encoder
    from sapflow_training.evaluation.search import read_searches, score_search

    return score_search(read_searches(queries, candidates, sample), model.served(Encoder), as_served=as_served)


@_task("clone-pairs", "encoder", "clone-pair")
@click.argument("pairs", type=FILE)
@click.option("--functions", type=FILE, required=True, help="JSON Lines with `idx` and `func`.")
@click.option("--valid-pairs", type=FILE, help="For an encoder: the pairs on which its threshold is chosen.")
def clone_pairs(model: Any, pairs: Path, functions: Path, valid_pairs: Path | None, sample: int | None) -> "Figures":
    """F1 on BigCloneBench's pairs: two ids and a label on each line."""
    from sapflow_training.evaluation.clone_pairs import score_clone_pairs

    return score_clone_pairs(model, functions, pairs, valid_pairs, sample)


@_task("translation", "translator")
@data_argument
@click.option("--to", type=click.Choice(["csharp", "java"]), required=True)
@click.option("--beams", type=click.IntRange(1), default=3, show_default=True, help="For a model of text.")
@outputs_option
@copy_option
def translation(model: Any, data: Path, to: str, beams: int, sample: int | None) -> "Figures":
    """BLEU and exact match on JSON Lines with `java` and `csharp`."""
    from sapflow_training.evaluation.rewriting import score_translation

    return score_translation(model, data, to, beams, sample)


@_task("refinement", "repair")
@data_argument
@outputs_option
@copy_option
def refinement(model: Any, data: Path, sample: int | None) -> "Figures":
    """BLEU and exact match on Bugs2Fix: JSON Lines with `buggy` and `fixed`."""
    from sapflow_training.evaluation.rewriting import score_refinement

    return score_refinement(model, data, sample)


@_task("summaries", "summariser")
@data_argument
@click.option("--language", type=click.Choice(sorted(languages())), help="By default, that of the row or its set.")
@outputs_option
def summaries(model: Any, data: Path, language: str | None, sample: int | None) -> "Figures":
    """Smoothed BLEU on rows of CodeSearchNet, CODE-NN, TL-CodeSum or DeepCom."""
    from sapflow_training.evaluation.describing import score_summaries

    return score_summaries(model, data, language, sample)


@_task("names", "summariser")
@click.argument("folder", type=FOLDER)
@click.option("--in-tests", is_flag=True, help="Name the functions of the tests, and not the others.")
def names(model: Any, folder: Path, in_tests: bool, sample: int | None) -> "Figures":
    """Sub-token F1 of the name suggested for each function under FOLDER."""
    from sapflow_training.evaluation.describing import score_names

    return score_names(model, folder, sample, in_tests=in_tests)


@_task("objectives", "pretrained", "pretrained-tree")
@data_argument
def objectives(model: Any, data: Path, sample: int | None) -> "Figures":
    """The loss of each pre-training objective, on a few hundred rows of a corpus's valid.jsonl."""
    from sapflow_training.evaluation.objectives import score_objectives

    return score_objectives(model, data, sample)
