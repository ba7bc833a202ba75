"""Loads each model on first use. One that fails costs only its own features, and is reported once."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from sapflow.errors import ModelError
from sapflow.inference.devices import DeviceError, gpu
from sapflow.settings import Device, Settings

if TYPE_CHECKING:
    from sapflow.inference.encoder import Encoder
    from sapflow.inference.repairer import Repairer
    from sapflow.inference.summariser import Summariser
    from sapflow.inference.translator import Translator

Model = TypeVar("Model")

BUNDLED = Path(__file__).parent.parent / "models"
_WITHOUT = {
    "encoder": "Search matches words only, and borderline clones are not reported.",
    "summariser": "No summaries are generated.",
    "translator": "Translation uses the rules alone.",
    "repair": "No fixes are suggested.",
}


class Models:
    def __init__(self, settings: Settings, report: Callable[[str], None], *, needs_device: bool = True) -> None:
        """With `needs_device`, a device that was asked for and fails is an error, and not one model's problem."""
        self._settings, self._report, self._needs_device = settings, report, needs_device
        self._loaded: dict[str, Any] = {}
        self._locks = {name: threading.Lock() for name in _WITHOUT}
        self.problems: dict[str, str] = {}

    @property
    def device(self) -> str | None:
        """Where the loaded models run."""
        return next((each.device for each in list(self._loaded.values()) if each), None)

    def folder(self, name: str) -> Path:
        chosen = getattr(self._settings.models, name)
        return Path(chosen).expanduser().absolute() if chosen else BUNDLED / name

    # Imported late, so that a command that needs no model never loads ONNX Runtime.
    def encoder(self) -> "Encoder | None":
        from sapflow.inference.encoder import Encoder

        return self._load("encoder", Encoder)

    def summariser(self) -> "Summariser | None":
        from sapflow.inference.summariser import Summariser

        return self._load("summariser", Summariser)

    def translator(self) -> "Translator | None":
        from sapflow.inference.translator import Translator

        return self._load("translator", Translator)

    def repair(self) -> "Repairer | None":
        from sapflow.inference.repairer import Repairer

        return self._load("repair", Repairer)

    def _load(self, name: str, build: Callable[[Path, Device], Model]) -> Model | None:
        with self._locks[name]:
            if name not in self._loaded:
                gpu.report = self._report
                try:
                    self._loaded[name] = build(self.folder(name), self._settings.device)
                except ModelError as error:
                    if self._needs_device and isinstance(error, DeviceError):
                        raise
                    self._loaded[name] = None
                    title = "repair model" if name == "repair" else name
                    self.problems[name] = f"The {title} in {self.folder(name)} cannot be used: {error}."
                    self._report(f"{self.problems[name]} {_WITHOUT[name]}")
        model: Model | None = self._loaded[name]
        return model
