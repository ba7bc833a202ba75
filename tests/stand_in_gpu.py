"""A CUDA provider that really runs on the CPU, and fails when told to."""

import shutil
from pathlib import Path

import msgspec._core

from sapflow.inference import runtime

FAILURE = "cuda_call.cc:154 [with THRW = true; ERRTYPE = cudaError] CUDA failure 719: launch failure ; GPU=0 ; line=39"


class StandInGpu:
    def __init__(self, monkeypatch):
        self.has_libraries, self.runs_left, self.failure = True, float("inf"), FAILURE
        # For each run on the GPU: the graph's file, and the shapes of its inputs.
        self.runs = []
        stand_in = self

        class Session(runtime.onnxruntime.InferenceSession):
            def __init__(self, path, options, providers, **others):
                super().__init__(path, options, providers[-1:], **others)
                self.file, self.is_cuda = Path(path).name, len(providers) > 1 and stand_in.has_libraries

            def get_providers(self):
                return [runtime.PROVIDERS["cuda"]] * self.is_cuda + super().get_providers()

            def run_with_ortvaluevector(self, options, names, feeds, *outputs):
                if self.is_cuda:
                    if stand_in.runs_left <= 0:
                        raise RuntimeError(stand_in.failure)
                    stand_in.runs_left -= 1
                    stand_in.runs.append((self.file, {name: feeds[index].shape() for index, name in enumerate(names)}))
                super().run_with_ortvaluevector(options, names, feeds, *outputs)

        monkeypatch.setattr(runtime.onnxruntime, "InferenceSession", Session)
        monkeypatch.setattr(runtime.onnxruntime, "get_available_providers", runtime.PROVIDERS.values)
        monkeypatch.setattr(runtime.onnxruntime, "preload_dlls", lambda: None)
        monkeypatch.setattr(runtime, "_has_driver", lambda: True)
        monkeypatch.setitem(runtime._DEVICES, "cuda", runtime._DEVICES["cpu"])


def driver_without_libraries(folder, monkeypatch):
    """For child processes, on Linux. Any library passes for the driver, and the real provider cannot link to it."""
    shutil.copy(msgspec._core.__file__, folder / "libcuda.so.1")
    monkeypatch.setenv("LD_LIBRARY_PATH", str(folder))
