"""One ONNX graph on the best device that really works. Only this module imports ONNX Runtime."""

import ctypes
import logging
import os
import sys
from functools import cache
from pathlib import Path
from typing import Any

from numpy._core._multiarray_umath import __cpu_features__

from sapflow.encoding.graph import Arrays
from sapflow.errors import ModelError
from sapflow.inference.manifest import graph_file
from sapflow.settings import Device

# Read when the library loads, so its own switch would come too late.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

_CPU, _CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"
_log = logging.getLogger(__name__)


def runtime_version() -> str:
    return str(onnxruntime.__version__)


@cache
def _why_no_cuda() -> str | None:
    """The provider list names CUDA even on a machine without a GPU, so ask the driver as well."""
    if _CUDA not in onnxruntime.get_available_providers():
        return "this build of ONNX Runtime has no CUDA support"
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return "there is no NVIDIA driver"
    # Finds the libraries of the `cuda` extra. It prints, which is why both fronts guard stdout.
    onnxruntime.preload_dlls()
    return None


def _session(path: Path, providers: list[str]) -> Any:
    options = onnxruntime.SessionOptions()
    # Callers run several inputs side by side, which uses cores better than splitting one small input.
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    # Without VNNI, int8 products would saturate. With it, this guard would only slow them by half.
    if not __cpu_features__.get("AVX512VNNI"):
        options.add_session_config_entry("session.x64quantprecision", "1")
    return onnxruntime.InferenceSession(str(path), options, providers, enable_fallback=False)


class Graph:
    def __init__(self, folder: Path, name: str, device: Device, variant: str = "cpu") -> None:
        """`variant` chooses the file that runs on the CPU, so that the CUDA graph can be checked anywhere."""
        session = None if device == "cpu" else _cuda_session(folder / graph_file(name, "cuda"), device)
        self.device = "cuda" if session else "cpu"
        try:
            self._session = session or _session(folder / graph_file(name, variant), [_CPU])
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            raise ModelError(f"ONNX Runtime cannot load {graph_file(name, variant)}: {error}") from error
        self._outputs = [output.name for output in self._session.get_outputs()]

    def run(self, inputs: Arrays) -> Arrays:
        return dict(zip(self._outputs, self._session.run(None, inputs), strict=True))


def _cuda_session(path: Path, device: Device) -> Any:
    reason = _why_no_cuda()
    if reason is None:
        try:
            session = _session(path, [_CUDA, _CPU])
            if _CUDA in session.get_providers():
                return session
            reason = "the CUDA libraries did not load; install Sapflow with its `cuda` extra"
        except Exception as error:
            reason = str(error)
        _log.info("Using the CPU, since %s", reason)
    if device == "cuda":
        raise ModelError(f'device is "cuda", but {reason}')
    return None
