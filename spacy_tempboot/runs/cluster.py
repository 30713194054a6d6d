"""Running jobs on a Dask cluster."""

import pickle
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from ..errors import TempbootError
from .cache import package_digest
from .jobs import RESUME, Result, in_order, pack_job, run_job

_CONNECT_SECONDS = 10
_FIRST_WORKER_SECONDS = 120
_NEXT_WORKER_SECONDS = 20
"""Time enough for Dask to restart a worker that has died."""


@dataclass
class Cluster:
    client: Any
    waiter: ThreadPoolExecutor
    """It waits for a result while the main thread watches the workers."""

    def map(self, function: Callable[..., Result], items: Iterable[Any], *args: Any) -> Iterator[Result]:
        from distributed import KilledWorker
        from distributed.client import FutureCancelledError

        # As a task's result, the job travels once to each worker, and is made again if its holder dies.
        job = self.client.submit(bytes, pack_job(function, args), pure=False)
        # Pickled, an item is opaque to Dask, which would search it for keys of other tasks.
        futures = (self.client.submit(_run_pickled, job, pickle.dumps(item), pure=False) for item in items)
        try:
            yield from in_order(futures, self._count_workers, self._result)
        except KilledWorker:
            raise TempbootError(
                f"One shard killed several Dask workers, which may lack memory. {RESUME}"
            ) from None
        except FutureCancelledError:
            raise TempbootError(f"The connection to the Dask scheduler was lost. {RESUME}") from None

    def _count_workers(self) -> int:
        try:
            return len(self.client.nthreads())
        except (OSError, RuntimeError):
            raise TempbootError(f"The connection to the Dask scheduler was lost. {RESUME}") from None

    def _result(self, future: Any) -> Any:
        """Left to itself, Dask waits for ever for a worker."""
        result, worker_seen = self.waiter.submit(future.result), time.monotonic()
        while not wait([result], timeout=_NEXT_WORKER_SECONDS / 10).done:
            if self._count_workers():
                worker_seen = time.monotonic()
            elif time.monotonic() - worker_seen > _NEXT_WORKER_SECONDS:
                raise TempbootError(f"The Dask cluster has no workers left. Start one. {RESUME}")
        return result.result()


def _run_pickled(job: bytes, item: bytes) -> Any:
    return run_job(bytes(job), pickle.loads(item))


@contextmanager
def open_cluster(scheduler: str) -> Iterator[Cluster]:
    # The client closes first, which ends the waiter's wait.
    with ThreadPoolExecutor(1) as waiter, _connect(scheduler) as client:
        _check_workers(client, scheduler)
        yield Cluster(client, waiter)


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
        client.wait_for_workers(1, timeout=_FIRST_WORKER_SECONDS)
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
