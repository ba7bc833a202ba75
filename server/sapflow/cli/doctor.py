import importlib.metadata
import platform
import sys
import time
from pathlib import Path
from typing import Any

import click

from sapflow import __version__
from sapflow.cli.common import json_option, print_json, say, settings_for
from sapflow.encoding.repair.method import Method
from sapflow.encoding.repair.surroundings import NOWHERE
from sapflow.errors import ModelError
from sapflow.features.translate.model.methods import UntranslatedError, translate_method
from sapflow.inference.comparison import compare
from sapflow.inference.devices import gpu
from sapflow.inference.models import BUNDLED, Models
from sapflow.inference.runtime import PROVIDERS, runtime_version
from sapflow.languages import languages
from sapflow.settings import user_settings_file
from sapflow.syntax.outline import Function
from sapflow.syntax.snippets import parse_loosely
from sapflow.workspace.cache import cache_file

_SAMPLE = "boolean isEmpty(int count) { return count == 0; }"


@click.command()
@click.option("--self-test", is_flag=True, help="Also check each model's answers, and the GPU's against the CPU's.")
@json_option
def doctor(self_test: bool, as_json: bool) -> None:
    """Show versions, the models, the device in use and the cache. Exits 2 if a model does not work."""
    versions = {"sapflow": __version__, "python": platform.python_version(), "onnxruntime": runtime_version()}
    versions |= {name: importlib.metadata.version(name) for name in ("tree-sitter", "pygls")}
    described = _examine_all(Models(settings_for(Path()), lambda _: None), self_test)
    cache = {"file": str(cache_file()), "bytes": cache_file().stat().st_size if cache_file().exists() else 0}
    why_no_gpu = gpu.problem and str(gpu.problem)
    if as_json:
        print_json(
            {
                "versions": versions,
                "models": described,
                "why_no_gpu": why_no_gpu,
                "cache": cache,
                "user_settings": str(user_settings_file()),
            }
        )
    else:
        say(", ".join(f"{name} {version}" for name, version in versions.items()))
        for name, model in described.items():
            say(f"{name}: {model['problem'] or _in_words(model)}")
        if why_no_gpu:
            say(f"GPU: not used, since {why_no_gpu}")
        say(f"cache: {cache['file']} ({cache['bytes']:,} bytes)")
        say(f"user settings: {user_settings_file()}")
    sys.exit(2 if any(model["problem"] for model in described.values()) else 0)


def _in_words(model: dict[str, Any]) -> str:
    line = f"on {model['device']} ({model['provider']}), from {model['folder']}"
    if "self_test_ms" in model:
        line += f"\n  self-test passed in {model['self_test_ms']} ms"
    if against := model.get("against_cpu"):
        line += "; {cuda_ms:.1f} ms against the CPU's {cpu_ms:.1f} ms, differing by {difference:.4f}".format(**against)
    return line


def _examine_all(models: Models, self_test: bool) -> dict[str, dict[str, Any]]:
    described, loaded = {}, {}
    for name in sorted(path.parent.name for path in BUNDLED.glob("*/manifest.json")):
        described[name] = found = {"folder": str(models.folder(name)), "device": None, "provider": None}
        try:
            loaded[name] = model = getattr(models, name)()
            found["problem"] = models.problems.get(name)
            if model:
                _examine(name, model, found, self_test)
        except ModelError as error:
            found["problem"] = f"The {name} in {models.folder(name)} cannot be used: {error}."
    # Last, since a GPU that fails under one model is given up for all.
    for name, model in loaded.items():
        if model:
            described[name] |= {"device": model.device, "provider": PROVIDERS[model.device]}
    return described


def _examine(name: str, model: Any, found: dict[str, Any], self_test: bool) -> None:
    sample = parse_loosely(languages()["java"], _SAMPLE)
    # Run in any case: a provider that loads may still fail at its first operator.
    started = time.perf_counter()
    is_right = _answers_rightly(name, model, sample)
    if not self_test:
        return
    found["self_test_ms"] = round(1000 * (time.perf_counter() - started))
    if not is_right:
        raise ModelError("it gave a wrong answer in the self-test")
    if model.device == "cuda":
        inputs, start = model.sample(sample)
        comparison = compare(Path(found["folder"]), inputs, start, "cuda")
        if not comparison.agrees:
            raise ModelError(f"the GPU differs from the CPU by {comparison.difference:.3f}, over {comparison.limit}")
        found["against_cpu"] = comparison._asdict()


def _answers_rightly(name: str, model: Any, sample: Function) -> bool:
    match name:
        case "encoder":
            query, near, far = map(model.embed_query, ("read a file", "read the file", "add two numbers"))
            return bool(query @ near > query @ far)
        case "summariser":
            return any(model.sentences(sample, [model.general_words]))
        case "translator":
            try:
                return translate_method(sample, languages()["csharp"], model).startswith("bool IsEmpty")
            except UntranslatedError:
                return False
        case "repair":
            return bool(model.candidates(Method(sample, {}), NOWHERE))
    return True
