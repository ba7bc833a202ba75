"""An export is one folder. Its manifest describes the model's inputs as data."""

import hashlib
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct
from tokenizers import Tokenizer

from sapflow.errors import ModelError

FORMAT_VERSION = 1
MANIFEST_FILE, TOKENIZER_FILE, WEIGHTS_FILE = "manifest.json", "tokenizer.json", "weights.safetensors"

Spec = TypeVar("Spec")


class Header(Struct):
    format_version: int
    task: str


class Manifest(Header, Generic[Spec]):
    inputs: Spec
    # The SHA-256 of every file that serving reads.
    files: dict[str, str]
    # For training that starts from this export; serving ignores it.
    architecture: dict[str, Any]
    history: list[dict[str, Any]]

    @property
    def digest(self) -> str:
        return hashlib.sha256(msgspec.json.encode((self.inputs, self.files))).hexdigest()[:16]


def graph_file(graph: str, device: str) -> str:
    return f"{graph}.{device}.onnx"


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_manifest(folder: Path, task: str, spec: type[Spec]) -> Manifest[Spec]:
    """Also checks every file that the manifest lists."""
    try:
        data = (folder / MANIFEST_FILE).read_bytes()
        header = msgspec.json.decode(data, type=Header)
        if header.format_version > FORMAT_VERSION:
            raise ModelError(f"it has format {header.format_version}, which needs a newer Sapflow")
        if header.task != task:
            raise ModelError(f"the folder holds the {header.task} model")
        manifest = msgspec.json.decode(data, type=Manifest[spec])  # type: ignore[valid-type]
        for name, digest in manifest.files.items():
            if file_digest(folder / name) != digest:
                raise ModelError(f"{name} is damaged")
    except OSError as error:
        raise ModelError(f"{Path(error.filename).name}: {error.strerror}") from error
    except msgspec.DecodeError as error:
        raise ModelError(f"{MANIFEST_FILE} is damaged: {error}") from error
    return manifest


def read_tokenizer(folder: Path) -> Tokenizer:
    tokenizer: Tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer
