import os
from pathlib import Path

import click


@click.command()
@click.option("--stdio", is_flag=True, help="The default and only transport; editors pass this flag.")
@click.option("--clientProcessId", hidden=True)
@click.pass_obj
def serve(config: Path | None, /, **_: object) -> None:
    """Run the language server."""
    # Libraries print, and child processes inherit. From here on only the protocol holds the real stdin and stdout.
    reader, writer = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    from sapflow.lsp.front import relay

    relay.serve(reader, writer, config)
