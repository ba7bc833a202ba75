"""Times every feature on Java workspaces, by command and over LSP, beside jscpd, PMD CPD, ripgrep and pygls.

The peers are found on PATH. Sapflow runs with the user's settings, so on a GPU where there is one.
"""

import shutil
import tempfile
from pathlib import Path

import click
from commands import time_clones, time_other_commands
from editing import time_edits, time_pastes, watch_memory
from scale import time_tenfold
from serving import time_initialize, time_requests
from workload import Workload

# In this order, since `requests` builds the index that the later ones use.
_PARTS = {
    "clones": time_clones,
    "initialize": time_initialize,
    "requests": time_requests,
    "pastes": time_pastes,
    "edits": time_edits,
    "memory": watch_memory,
    "commands": time_other_commands,
}


@click.command(help=__doc__)
@click.argument("workspaces", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--only", multiple=True, type=click.Choice([*_PARTS, "tenfold"]), help="`tenfold` runs only if named.")
@click.option("--cache", type=click.Path(path_type=Path), help="Keep the index here for later parts; empty at first.")
def main(workspaces, only, cache):
    if absent := [each for each in ("jscpd", "pmd", "rg") if not shutil.which(each)]:
        raise click.UsageError(f"not on PATH: {', '.join(absent)}")
    for root in workspaces:
        with tempfile.TemporaryDirectory() as scratch:
            workload = Workload(root.resolve(), Path(scratch), cache or Path(scratch, "cache"))
            print(f"\n{root.name}: {workload.size}\n\n| Work | Sapflow | Beside | Ratio |\n|---|---|---|---|")
            for name in only or _PARTS:
                {**_PARTS, "tenfold": time_tenfold}[name](workload)


if __name__ == "__main__":
    main()
