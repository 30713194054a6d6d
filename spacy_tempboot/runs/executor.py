"""Running a function over many items: in this process, in local processes or on a Dask cluster."""

import multiprocessing
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Protocol, TypeVar

from ..errors import TempbootError
from .cache import package_digest

Result = TypeVar("Result")

_IN_FLIGHT_PER_WORKER = 3
_CONNECT_SECONDS = 10
_WORKER_WAIT_SECONDS = 120
_RESUME = "Run the command again to resume."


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
        job = pickle.dumps((function, args))
        try:
            yield from _in_order((self.pool.submit(_run, job, item) for item in items), lambda: self.workers)
        except BrokenExecutor:
            raise TempbootError(f"A worker process died, perhaps for lack of memory. {_RESUME}") from None


@dataclass
class _Cluster:
    client: Any

    def map(self, function: Callable[..., Result], items: Iterable[Any], *args: Any) -> Iterator[Result]:
        from distributed import KilledWorker
        from distributed.client import FutureCancelledError

        # As a task's result, the job travels once to each worker, and is made again if its holder dies.
        job = self.client.submit(bytes, pickle.dumps((function, args)), pure=False)
        # Pickled, an item is opaque to Dask, which would search it for keys of other tasks.
        futures = (self.client.submit(_run_pickled, job, pickle.dumps(item), pure=False) for item in items)
        try:
            yield from _in_order(futures, lambda: len(self.client.nthreads()))
        except KilledWorker:
            raise TempbootError(
                f"One shard killed several Dask workers, which may lack memory. {_RESUME}"
            ) from None
        except FutureCancelledError:
            raise TempbootError(f"The connection to the Dask scheduler was lost. {_RESUME}") from None


def _in_order(futures: Iterable[Any], count_workers: Callable[[], int]) -> Iterator[Any]:
    """The futures' results, drawing only as many futures as keep the workers busy."""
    pending: deque[Any] = deque()
    try:
        for future in futures:
            pending.append(future)
            if len(pending) >= _IN_FLIGHT_PER_WORKER * count_workers():
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


# Pipelines and matchers keep state between calls, and a Dask worker may have several threads.
_one_at_a_time = threading.Lock()
# A worker unpacks a job once, so a tagger among its arguments is compiled once.
_unpack = lru_cache(maxsize=1)(pickle.loads)


def _run(job: bytes, item: Any) -> Any:
    with _one_at_a_time:
        function, args = _unpack(job)
        return function(item, *args)


def _run_pickled(job: bytes, item: bytes) -> Any:
    return _run(bytes(job), pickle.loads(item))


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
        with _connect(scheduler) as client:
            _check_workers(client, scheduler)
            yield _Cluster(client)
    elif workers > 1:
        with ProcessPoolExecutor(workers, initializer=_follow_parent) as pool:
            # Where workers are forked, this forks them now, before a progress bar starts its thread.
            pool.submit(int)
            yield _Pool(pool, workers)
    else:
        yield Serial()


def _connect(scheduler: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise TempbootError('--scheduler needs Dask: pip install "spacy_tempboot[dask]"') from None
    try:
        return Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TempbootError(f"Cannot reach a Dask scheduler at {scheduler}: {error}") from None


def _check_workers(client: Any, scheduler: str) -> None:
    try:
        client.wait_for_workers(1, timeout=_WORKER_WAIT_SECONDS)
    except TimeoutError:
        raise TempbootError(f"The Dask scheduler at {scheduler} has no workers.") from None
    answers = client.run(package_digest, on_error="return")
    # A worker that has just died is no reason to stop.
    others = [
        name for name, got in answers.items() if got != package_digest() and not isinstance(got, OSError)
    ]
    if others:
        raise TempbootError(
            f"The Dask worker at {others[0]} does not have this version of spacy_tempboot. Install the same "
            "version everywhere, and restart the workers."
        )
