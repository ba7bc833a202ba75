"""`sapflow-export`."""

from pathlib import Path

import click

from sapflow.cli.running import FILE, FOLDER, NEW_FOLDER, run


@click.command()
@click.argument("checkpoint", type=FOLDER)
@click.argument("out", type=NEW_FOLDER)
@click.option("--credits", type=FILE, help="Markdown on the training data and its licences, for the model card.")
def command(checkpoint: Path, out: Path, credits: Path | None) -> None:
    """Export CHECKPOINT, or a run's latest one, to the folder OUT as int8 ONNX."""
    from sapflow_export.export import export
    from sapflow_training.checkpoints import Checkpoint
    from sapflow_training.loop import latest_checkpoint

    loaded = Checkpoint.load(latest_checkpoint(checkpoint) or checkpoint)
    error = export(loaded, out, credits.read_text("utf-8") if credits else "")
    click.echo(f"Wrote the {loaded.task} to {out}. It differs from PyTorch by at most {error:.4f}.")


def main() -> None:
    run(command)
