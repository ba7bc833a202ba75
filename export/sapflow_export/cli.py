"""`sapflow-export`."""

from pathlib import Path
from typing import Literal

import click

from sapflow.cli.running import FILE, FOLDER, NEW_FOLDER, run


@click.command()
@click.argument("checkpoint", type=FOLDER)
@click.argument("out", type=NEW_FOLDER)
@click.option("--credits", type=FILE, help="Markdown on the training data and its licences, for the model card.")
@click.option(
    "--pooling", type=click.Choice(["cls", "mean"]), help="For a Hugging Face folder; cls if it has a pooler."
)
def command(checkpoint: Path, out: Path, credits: Path | None, pooling: Literal["cls", "mean"] | None) -> None:
    """Export a checkpoint, a run's latest one, or a BERT or RoBERTa folder to the folder OUT as int8 ONNX."""
    from sapflow_export.export import export
    from sapflow_export.loading import load_servable

    loaded = load_servable(checkpoint, pooling)
    error = export(loaded, out, credits.read_text("utf-8") if credits else "")
    click.echo(f"Wrote the {loaded.task} to {out}. It differs from PyTorch by at most {error:.4f}.")


def main() -> None:
    run(command)
