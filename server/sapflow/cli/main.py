"""`sapflow`. Each command imports what it needs when it runs, so none pays for another's start-up."""

import gc
import importlib
import os
from pathlib import Path

import click

from sapflow import __version__
from sapflow.cli.running import FILE, run

_COMMANDS = ("serve", "index", "search", "similar", "clones", "summarize", "flow", "translate", "repair", "doctor")


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"sapflow.cli.{cmd_name}"), cmd_name)
        return command


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="sapflow")
@click.option("--config", type=FILE, help="A settings file to use in place of your user settings.")
@click.pass_context
def commands(context: click.Context, config: Path | None) -> None:
    """Summaries, clone warnings, search, data flow and Java/C# translation, all offline."""
    context.obj = config


def main() -> None:
    # Its idle threads spin, in every worker too, and Sapflow's products are small.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        run(commands)
    finally:
        # The last collection would walk the whole index only to free it.
        gc.freeze()
