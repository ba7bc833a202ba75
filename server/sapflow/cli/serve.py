import os
import sys
from pathlib import Path

import click


@click.command()
@click.option("--stdio", is_flag=True, help="The default and only transport; editors pass this flag.")
@click.option("--clientProcessId", hidden=True)
@click.pass_obj
def serve(config: Path | None, /, **_: object) -> None:
    """Run the language server."""
    # Libraries print. From here on that goes to stderr, and only the protocol holds the real stdout.
    protocol_output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    from sapflow.lsp.server import run_server

    run_server(sys.stdin.buffer, protocol_output, config)
