"""What the three commands share: path arguments, and errors as one line and exit status 2."""

import sys
from pathlib import Path

import click

from sapflow.errors import SapflowError

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
NEW_FOLDER = click.Path(file_okay=False, path_type=Path)
FILE_OR_FOLDER = click.Path(exists=True, path_type=Path)

_TRAINING_PACKAGES = ("accelerate", "onnx", "safetensors", "torch", "transformers")


def run(command: click.Command) -> None:
    try:
        command()
    except (SapflowError, OSError) as error:
        message = str(error)
    except ModuleNotFoundError as error:
        if error.name not in _TRAINING_PACKAGES:
            raise
        message = f"{error.name} is missing. Install Sapflow with its `train` extra: pip install '.[train]'"
    click.echo(f"Error: {message}", err=True)
    sys.exit(2)
