"""Python's collector, threads and heap, set for indexing and for a server that runs for days."""

import ctypes
import gc
import sys

_M_ARENA_MAX = -8


def tune_interpreter() -> None:
    # Indexing makes millions of objects and next to no cycles, so the usual rate of collection only wastes time.
    gc.set_threshold(100_000)
    # A thread waits this long for its turn after each call of ONNX Runtime, NumPy or the system.
    sys.setswitchinterval(0.0003)
    # Else each thread keeps a heap of its own, although only one runs at a time.
    _ask_glibc("mallopt", _M_ARENA_MAX, 1)


def release_memory() -> None:
    """For after work on the whole workspace, whose freed memory glibc would keep."""
    gc.collect()
    _ask_glibc("malloc_trim", 0)


def _ask_glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux" and hasattr(library := ctypes.CDLL(None), function):
        getattr(library, function)(*arguments)
