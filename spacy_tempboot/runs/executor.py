"""Running a function over many items: in this process, in local processes or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Protocol

from ..errors import TempbootError
from .cluster import open_cluster
from .jobs import RESUME, Result, in_order, pack_job, run_job


class Executor(Protocol):
    def map(self, function: Callable[..., Result], items: Iterable[Any], *args: Any) -> Iterator[Result]:
        """`function(item, *args)` for each item, in order. The function must not change `args`."""


class Serial:
    def map(self, function: Callable[..., Result], items: Iterable[Any], *args: Any) -> Iterator[Result]:
        return (function(item, *args) for item in items)


@dataclass
class _Pool:
    pool: ProcessPoolExecutor
    workers: int

    def map(self, function: Callable[..., Result], items: Iterable[Any], *args: Any) -> Iterator[Result]:
        job = pack_job(function, args)
        futures = (self.pool.submit(run_job, job, item) for item in items)
        try:
            yield from in_order(futures, lambda: self.workers, Future.result)
        except BrokenExecutor:
            raise TempbootError(f"A worker process died, perhaps for lack of memory. {RESUME}") from None


def _follow_parent() -> None:
    """Leave Ctrl-C to the main process, and end when it does, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        multiprocessing.parent_process().join()  # type: ignore[union-attr]
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


@contextmanager
def open_executor(workers: int = 1, scheduler: str | None = None) -> Iterator[Executor]:
    if scheduler and workers > 1:
        raise TempbootError("Give --workers or --scheduler, not both: a cluster has its own workers.")
    if scheduler:
        with open_cluster(scheduler) as cluster:
            yield cluster
    elif workers > 1:
        with ProcessPoolExecutor(workers, initializer=_follow_parent) as pool:
            # Where workers are forked, this forks them now, before a progress bar starts its thread.
            pool.submit(int)
            yield _Pool(pool, workers)
    else:
        yield Serial()
