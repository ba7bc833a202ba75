"""Worker processes for parsing. They use every core, and a crash in a grammar costs one file."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import chain, islice
from typing import TypeVar

from sapflow.cancellation import check_cancelled
from sapflow.errors import SourceError
from sapflow.interpreter import tune_interpreter
from sapflow.processes import end_with_parent, process_context

Job = TypeVar("Job")
Result = TypeVar("Result")
# Does several jobs at once, and gives each its result or what is wrong with its file.
Work = Callable[[list[Job]], list[Result | SourceError]]

_MAX_WORKERS = 8
_CHUNKS_AHEAD = 4


def usable_cores() -> int:
    available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(available or 1, _MAX_WORKERS)


def batches(items: Iterable[Job], size: int) -> Iterator[list[Job]]:
    remaining = iter(items)
    return iter(lambda: list(islice(remaining, size)), [])


def map_in_workers(
    work: Work[Job, Result], jobs: Iterable[Job], *, workers: int, chunk_size: int
) -> Iterator[tuple[Job, Result | SourceError]]:
    """Each job with its result, in order. Jobs are drawn only a little ahead, and no process starts without one."""
    chunks = batches(jobs, chunk_size)
    if not (first := next(chunks, None)):
        return
    chunks = chain([first], chunks)
    pending: deque[tuple[list[Job], Future[list[Result | SourceError]]]] = deque()
    pool = _new_pool(workers)
    try:
        while True:
            more = islice(chunks, _CHUNKS_AHEAD * workers - len(pending))
            pending.extend((chunk, _submit(pool, work, chunk)) for chunk in more)
            if not pending:
                return
            check_cancelled()
            chunk, future = pending[0]
            if not isinstance(future.exception(), BrokenProcessPool):
                yield from zip(chunk, pending.popleft()[1].result(), strict=True)
                continue
            # Any job in flight may be the cause, so each now runs alone.
            pool = _new_pool(workers)
            for job in [job for suspects, _ in pending for job in suspects]:
                try:
                    yield job, _submit(pool, work, [job]).result()[0]
                except BrokenProcessPool:
                    yield job, SourceError("the parser crashed on it")
                    pool = _new_pool(workers)
            pending.clear()
    finally:
        pool.shutdown(cancel_futures=True)


def _submit(pool: ProcessPoolExecutor, work: Work[Job, Result], chunk: list[Job]) -> Future[list[Result | SourceError]]:
    try:
        return pool.submit(work, chunk)
    except BrokenProcessPool as error:
        failed: Future[list[Result | SourceError]] = Future()
        failed.set_exception(error)
        return failed


def _new_pool(workers: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(workers, process_context(), _start_worker)


def _start_worker() -> None:
    tune_interpreter()
    end_with_parent()
    if hasattr(os, "nice"):
        os.nice(5)


def each_alone(work: Callable[[Job], Result], chunk: list[Job]) -> list[Result | SourceError]:
    results: list[Result | SourceError] = []
    for job in chunk:
        try:
            results.append(work(job))
        except SourceError as error:
            results.append(error)
    return results
