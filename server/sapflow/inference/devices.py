"""What is known of the GPU. That holds for the whole process: after most errors CUDA stays broken until it ends."""

import threading
from collections.abc import Callable

from sapflow.errors import ModelError


class DeviceError(ModelError):
    """CUDA cannot be used, or has failed."""


class NoGpuError(DeviceError):
    """This machine was never going to use CUDA, so there is nothing to tell the user."""


class Gpu:
    def __init__(self) -> None:
        # Why `auto` now means the CPU.
        self.problem: DeviceError | None = None
        self.report: Callable[[str], None] = lambda _: None
        self._lock = threading.Lock()

    def give_up(self, problem: DeviceError) -> None:
        with self._lock:
            if self.problem:
                return
            self.problem = type(problem)(str(problem))  # Its traceback would keep GPU memory alive.
        if not isinstance(problem, NoGpuError):
            self.report(f'Models run on the CPU, since {problem}. To stay on the CPU, set device = "cpu".')


gpu = Gpu()
