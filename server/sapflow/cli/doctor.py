import importlib.metadata
import platform
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from sapflow import __version__
from sapflow.cli.common import json_option, print_json, say, settings_for
from sapflow.features.translate.model.methods import UntranslatedError, translate_method
from sapflow.inference.models import Models
from sapflow.languages import languages
from sapflow.settings import user_settings_file
from sapflow.syntax.snippets import parse_function
from sapflow.workspace.cache import cache_file

_SAMPLE = "boolean isEmpty(int count) { return count == 0; }"


@click.command()
@click.option("--self-test", is_flag=True, help="Also run each model on a sample.")
@json_option
def doctor(self_test: bool, as_json: bool) -> None:
    """Show versions, the models, the device in use and the cache. Exits 2 if a model does not work."""
    from sapflow.inference.runtime import runtime_version

    models = Models(settings_for(Path()), lambda _: None)
    versions = {"sapflow": __version__, "python": platform.python_version(), "onnxruntime": runtime_version()}
    versions |= {name: importlib.metadata.version(name) for name in ("tree-sitter", "pygls")}
    described: dict[str, dict[str, Any]] = {}
    for name, works in _trials().items():
        model = getattr(models, name)()
        described[name] = {
            "folder": str(models.folder(name)),
            "device": model and model.device,
            "problem": models.problems.get(name),
        }
        if model and self_test:
            started = time.perf_counter()
            described[name]["problem"] = None if works(model) else "It gave a wrong answer in the self-test."
            described[name]["self_test_ms"] = round(1000 * (time.perf_counter() - started))
    cache = {"file": str(cache_file()), "bytes": cache_file().stat().st_size if cache_file().exists() else 0}
    if as_json:
        print_json(
            {
                "versions": versions,
                "models": described,
                "cache": cache,
                "user_settings": str(user_settings_file()),
            }
        )
    else:
        say(", ".join(f"{name} {version}" for name, version in versions.items()))
        for name, model in described.items():
            tested = f", self-test passed in {model['self_test_ms']} ms" if "self_test_ms" in model else ""
            say(f"{name}: " + (model["problem"] or f"on {model['device']}{tested}, from {model['folder']}"))
        say(f"cache: {cache['file']} ({cache['bytes']:,} bytes)")
        say(f"user settings: {user_settings_file()}")
    sys.exit(2 if any(model["problem"] for model in described.values()) else 0)


def _trials() -> dict[str, Callable[[Any], bool]]:
    sample = parse_function(languages()["java"], _SAMPLE)
    assert sample is not None

    def ranks(encoder: Any) -> bool:
        query, near, far = map(encoder.embed_query, ("read a file", "read the file", "add two numbers"))
        return bool(query @ near > query @ far)

    def translates(translator: Any) -> bool:
        try:
            return translate_method(sample, languages()["csharp"], translator).startswith("bool IsEmpty")
        except UntranslatedError:
            return False

    return {
        "encoder": ranks,
        "summariser": lambda summariser: any(summariser.sentences(sample, [summariser.general_words])),
        "translator": translates,
    }
