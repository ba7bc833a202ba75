"""ONNX graphs on the best device that really works. Only this module imports ONNX Runtime."""

import ctypes
import os
import re
import sys
from collections.abc import Callable, Container, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeVar

import numpy as np
from numpy._core._multiarray_umath import __cpu_features__

from sapflow.encoding.graph import Arrays
from sapflow.errors import ModelError
from sapflow.inference.devices import DeviceError, NoGpuError, gpu
from sapflow.inference.manifest import graph_file
from sapflow.settings import Device

# Read when the library loads, so its own switch would come too late.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime
from onnxruntime.capi.onnxruntime_pybind11_state import OrtValue, OrtValueVector

Result = TypeVar("Result")
Place = Literal["cpu", "cuda"]
# NumPy arrays, or values that ONNX Runtime holds on a device.
Tensors = Mapping[str, Any]

PROVIDERS = {"cpu": "CPUExecutionProvider", "cuda": "CUDAExecutionProvider"}
_DEVICES = {place: onnxruntime.OrtDevice.make(place, 0)._get_c_device() for place in PROVIDERS}
_RUN_OPTIONS = onnxruntime.RunOptions()
_FATAL_ONLY = 4
_NO_LIBRARIES = (
    "the NVIDIA driver is there but the CUDA libraries are not. "
    "Install Sapflow with its `cuda` extra: pip install '.[cuda]' in its clone"
)
# The one clause of a page-long message that says what went wrong.
_CAUSE = re.compile(r"(?:CU[A-Z]+ (?:failure|error)|Failed to allocate memory)[^;\n]*")


def runtime_version() -> str:
    return str(onnxruntime.__version__)


def _has_driver() -> bool:
    try:
        return bool(ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1"))
    except OSError:
        return False


@cache
def _prepare_cuda() -> None:
    """The provider list names CUDA even on a machine without a GPU, so ask the driver, and then run something."""
    if PROVIDERS["cuda"] not in onnxruntime.get_available_providers():
        raise NoGpuError("this build of ONNX Runtime has no CUDA support")
    if not _has_driver():
        raise NoGpuError("there is no NVIDIA driver")
    # Its complaints would come on top of ours. Redirecting stdout instead would take other threads' output too.
    onnxruntime.print = lambda *_: None
    onnxruntime.set_default_logger_severity(_FATAL_ONLY)
    # Finds the libraries of the `cuda` extra.
    onnxruntime.preload_dlls()
    choose("beams", "cuda", dict.fromkeys(("past_keys", "past_values"), np.zeros((1, 2), np.float32)), [1])


class Session:
    """One graph file in one place."""

    def __init__(self, path: Path, place: Place) -> None:
        self._path, self._place = path, place
        options = onnxruntime.SessionOptions()
        # Callers run several inputs side by side, which uses cores better than splitting one small input.
        options.intra_op_num_threads = 1
        options.log_severity_level = _FATAL_ONLY
        # The CUDA graph's weights are widened once, on loading, and not fused back into int8 products.
        options.add_session_config_entry("session.disable_quant_qdq", str(int(path.match(graph_file("*", "cuda")))))
        # Without VNNI, int8 products would saturate. With it, this guard would only slow them by half.
        if place == "cpu" and not __cpu_features__.get("AVX512VNNI"):
            options.add_session_config_entry("session.x64quantprecision", "1")
        # With TF32's rounding, a vector would depend on the size of its batch.
        providers = [*[(PROVIDERS["cuda"], {"use_tf32": 0})] * (place == "cuda"), PROVIDERS["cpu"]]
        try:
            self._session = onnxruntime.InferenceSession(str(path), options, providers, enable_fallback=False)
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            raise self._failure("load", error) from error
        if PROVIDERS[place] not in self._session.get_providers():
            raise DeviceError(_NO_LIBRARIES)
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._outputs = [output.name for output in self._session.get_outputs()]

    def shape(self, name: str) -> list[Any]:
        """Of an input. An axis that varies has a name instead of a length."""
        return next(list(each.shape) for each in self._session.get_inputs() if each.name == name)

    def run(self, inputs: Tensors, fetch: Container[str] | None = None) -> dict[str, Any]:
        """Takes the inputs that it needs. The outputs in `fetch`, or all, come back; the rest stay on the device."""
        values = [inputs[name] for name in self._inputs]
        feeds, results = OrtValueVector(), OrtValueVector()
        is_fetched = [fetch is None or name in fetch for name in self._outputs]
        devices = [_DEVICES["cpu" if fetched else self._place] for fetched in is_fetched]
        try:
            for value in values:
                is_array = isinstance(value, np.ndarray)
                feeds.push_back(OrtValue.ortvalue_from_numpy(value, _DEVICES["cpu"]) if is_array else value)
            # An IOBinding would do the same, but its overhead slows decoding on the CPU by a tenth.
            self._session.run_with_ortvaluevector(_RUN_OPTIONS, self._inputs, feeds, self._outputs, results, devices)
        except Exception as error:
            raise self._failure("run", error) from error
        outputs = enumerate(zip(self._outputs, is_fetched, strict=True))
        return {name: results[index].numpy() if fetched else results[index] for index, (name, fetched) in outputs}

    def _failure(self, verb: str, error: Exception) -> ModelError:
        if self._place == "cpu":
            return ModelError(f"ONNX Runtime cannot {verb} {self._path.name}: {error}")
        # The other libraries load with the provider, but this one only when an operator needs it.
        if "cuDNN is unavailable" in str(error):
            return DeviceError(_NO_LIBRARIES)
        cause = found[0] if (found := _CAUSE.search(str(error))) else str(error)
        return DeviceError(f"the GPU failed ({cause.strip()})")


@cache
def _selection(what: str, place: Place) -> Session:
    return Session(Path(__file__).with_name(f"{what}.onnx"), place)


def choose(what: Literal["beams", "slots"], place: Place, tensors: Tensors, chosen: Sequence[int]) -> Tensors:
    """Those beams of a decoder's cache, or those slots of an encoder's memory, without leaving the device."""
    outputs = _selection(what, place).run({**tensors, "chosen": np.array(chosen, np.int64)}, fetch=())
    return {name: outputs[f"{name}.chosen"] for name in tensors}


class Graph:
    def __init__(self, folder: Path, name: str, device: Device, variant: str = "cpu") -> None:
        """`variant` chooses the file that runs on the CPU, so that the CUDA graph can be checked anywhere."""
        self._setting = device
        self._paths = {"cpu": folder / graph_file(name, variant), "cuda": folder / graph_file(name, "cuda")}
        self._sessions: dict[Place, Session] = {}
        self.attempt(self.session)

    @property
    def device(self) -> Place:
        """Under `auto` this changes to the CPU, for every graph and for good, when the GPU fails."""
        return "cpu" if self._setting == "cpu" or (self._setting == "auto" and gpu.problem) else "cuda"

    def session(self, place: Place) -> Session:
        if place == "cuda":
            _prepare_cuda()
        if not (session := self._sessions.get(place)):
            session = Session(self._paths[place], place)
            self._sessions = {place: session}
        return session

    def attempt(self, work: Callable[[Place], Result]) -> Result:
        """Does `work` on this graph's device. Under `auto`, what fails on the GPU is done again on the CPU."""
        try:
            return work(self.device)
        except DeviceError as error:
            if self._setting == "cuda":
                raise DeviceError(f'device is "cuda", but {error}') from error
            # If this fails as well, the GPU was not at fault.
            result = work("cpu")
            gpu.give_up(error)
            return result

    def run(self, inputs: Arrays) -> Arrays:
        return self.attempt(lambda place: self.session(place).run(inputs))
