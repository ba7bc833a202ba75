"""Settings: defaults, then the user's file, then the project's, then the editor's."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import platformdirs
from msgspec import Meta, Struct

from sapflow.errors import SettingsError

Device = Literal["auto", "cpu", "cuda"]
EngineName = Literal["auto", "rules", "model"]

SETTINGS_FILE = "sapflow.toml"
# Opening someone else's repository must never choose what runs on the user's machine.
_USER_ONLY = ("models", "device")


class ModelFolders(Struct, frozen=True, forbid_unknown_fields=True):
    encoder: str | None = None
    summariser: str | None = None
    translator: str | None = None
    repair: str | None = None


class HoverSettings(Struct, frozen=True, forbid_unknown_fields=True):
    doc: bool = True
    generated: bool = True
    facts: bool = True
    clones: bool = True


class CloneSettings(Struct, frozen=True, forbid_unknown_fields=True):
    warnings: bool = True
    min_lines: Annotated[int, Meta(ge=1)] = 6
    min_tokens: Annotated[int, Meta(ge=20)] = 50
    drift: bool = True
    blocks: bool = True
    ignore: tuple[str, ...] = ()
    semantic_similarity: Annotated[float, Meta(gt=0, le=1)] = 0.88


class TranslateSettings(Struct, frozen=True, forbid_unknown_fields=True):
    engine: EngineName = "auto"
    # The user's own tables and helpers.
    to_csharp: tuple[str, ...] = ()
    to_java: tuple[str, ...] = ()

    def extensions(self, target: str) -> list[Path]:
        paths = [Path(each).expanduser() for each in getattr(self, f"to_{target}")]
        if absent := next((each for each in paths if not each.is_file()), None):
            raise SettingsError(f"translate.to_{target}: {absent} is not a file")
        return paths


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    exclude: tuple[str, ...] = ()
    hover: HoverSettings = HoverSettings()
    clones: CloneSettings = CloneSettings()
    translate: TranslateSettings = TranslateSettings()
    device: Device = "auto"
    models: ModelFolders = ModelFolders()


def user_settings_file() -> Path:
    return platformdirs.user_config_path("sapflow", appauthor=False) / SETTINGS_FILE


def load_settings(project: Path | None, user_file: Path | None = None, editor: Any = None) -> Settings:
    merged: dict[str, Any] = {}
    user_file = user_file or user_settings_file()
    _merge(merged, _read(user_file), str(user_file))
    _anchor_tables(merged, merged, user_file.parent)
    if project and (found := _project_settings(project)):
        path, values = found
        _merge(merged, values, str(path))
        if forbidden := [name for name in _USER_ONLY if name in values]:
            raise SettingsError(f"{path}: a project cannot set `{forbidden[0]}`; set it in {user_file}")
        if outside := [
            each
            for each in _anchor_tables(merged, values, path.parent)
            if not each.is_relative_to(path.parent.resolve())
        ]:
            raise SettingsError(f"{path}: {outside[0]} is outside the project")
    # Lua has one empty table for both lists and maps.
    _merge(merged, editor or {}, "the editor's settings")
    return msgspec.convert(merged, Settings)


def _anchor_tables(merged: dict[str, Any], values: Any, folder: Path) -> list[Path]:
    """The tables that `values` names count from the folder of its file. Returns them."""
    anchored: list[Path] = []
    for name, paths in values.get("translate", {}).items():
        if name.startswith("to_"):
            own = [(folder / Path(each).expanduser()).resolve() for each in paths]
            merged["translate"][name] = list(map(str, own))
            anchored += own
    return anchored


def _project_settings(start: Path) -> tuple[Path, Any] | None:
    """The nearest settings at or above `start`, up to the top of its repository."""
    for folder in (start, *start.parents):
        if (path := folder / SETTINGS_FILE).is_file():
            return path, _read(path)
        path = folder / "pyproject.toml"
        # A broken pyproject.toml is another tool's business unless it speaks of us.
        if path.is_file() and b"sapflow" in path.read_bytes() and "sapflow" in (tools := _read(path).get("tool", {})):
            return path, tools["sapflow"]
        if (folder / ".git").exists():
            break
    return None


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
    except (OSError, UnicodeError, tomllib.TOMLDecodeError) as error:
        raise SettingsError(f"{path}: {error}") from error


def _merge(merged: dict[str, Any], values: Any, origin: str) -> None:
    try:
        msgspec.convert(values, Settings)
    except msgspec.ValidationError as error:
        raise SettingsError(f"{origin}: {str(error).replace('$.', '')}") from error
    for name, value in values.items():
        merged[name] = {**merged.get(name, {}), **value} if isinstance(value, Mapping) else value
