"""What the training commands share: their options, where a run starts, and how it ends."""

import subprocess
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click
from msgspec.structs import replace

from sapflow.cli.running import FOLDER, NEW_FOLDER
from sapflow.errors import SapflowError

if TYPE_CHECKING:
    from sapflow_training.checkpoints import Checkpoint
    from sapflow_training.loop import Recipe, Task

Preset = TypeVar("Preset", bound=Any)
Command = Callable[..., None]


def budget_options(function: Command) -> Command:
    for option in (
        click.option("--seed", type=int, help="Replaces the preset's seed."),
        click.option("--batch-size", type=click.IntRange(2), help="Replaces the preset's examples in a step."),
        click.option("--steps", type=click.IntRange(1), help="Replaces the preset's budget in steps."),
        click.option("--minutes", type=click.FloatRange(0, min_open=True), help="Replaces the preset's time budget."),
    ):
        function = option(function)
    return function


def run_options(function: Command) -> Command:
    for option in (
        click.option("--save-every", type=click.FloatRange(0), help="Minutes between checkpoints; 10 by default."),
        click.option("--workers", type=click.IntRange(0), help="Processes that make batches; on a GPU, up to 8."),
        budget_options,
        click.option("--start-from", type=FOLDER, help="A checkpoint, run or export to train further."),
        click.option("--base", help="A Hugging Face name or folder to start from, in place of the preset's."),
        click.option("--preset", type=click.Choice(["tiny", "small", "paper"]), default="small", show_default=True),
        click.argument("folder", metavar="RUN", type=NEW_FOLDER),
    ):
        function = option(function)
    return function


@dataclass
class Run:
    folder: Path
    preset: str
    minutes: float | None
    steps: int | None
    batch_size: int | None
    seed: int | None
    save_every: float | None = None
    workers: int | None = None
    base: str | None = None
    start_from: Path | None = None
    max_nodes: int | None = None
    height: int | None = None

    def settings(self, presets: Mapping[str, Preset]) -> Preset:
        changes = {"start": self.base, "max_nodes": self.max_nodes, "height": self.height}
        return replace(presets[self.preset], **{name: each for name, each in changes.items() if each is not None})

    def starting_point(self, task: str, shares_encoder_with: Sequence[str] = ()) -> "Checkpoint | None":
        """The run's own last checkpoint comes first, which is what resumes it."""
        from accelerate.utils import set_seed

        from sapflow_training.checkpoints import Checkpoint
        from sapflow_training.loop import latest_checkpoint

        set_seed(self.seed or 0)
        own = latest_checkpoint(self.folder)
        folder = own or (self.start_from and (latest_checkpoint(self.start_from) or self.start_from))
        checkpoint = Checkpoint.load(folder) if folder else None
        if checkpoint and checkpoint.task not in (task, *(() if own else shares_encoder_with)):
            raise SapflowError(f"{folder} holds the {checkpoint.task} model, not the {task}")
        return checkpoint

    def train(self, task: "Task", recipe: "Recipe", *, is_kept: bool = True) -> None:
        from sapflow_training.loop import train

        options = ("minutes", "steps", "seed", "save_every", "workers")
        changes: dict[str, Any] = {name: getattr(self, name) for name in options}
        if self.batch_size:
            changes.update(batch_size=self.batch_size, batches_a_step=1)
        recipe = replace(recipe, **{name: value for name, value in changes.items() if value is not None})
        git = ["git", "-C", str(Path(__file__).parent), "describe", "--always", "--dirty"]
        commit = subprocess.run(git, capture_output=True, text=True, check=False).stdout.strip()
        saved = train(task, recipe, self.folder, {"preset": self.preset, "commit": commit})
        if is_kept:
            click.echo(f"Saved {saved}")
