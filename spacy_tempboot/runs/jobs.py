"""What local worker processes and a cluster have in common: a pickled job, and results in order."""

import pickle
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any, TypeVar

Result = TypeVar("Result")

RESUME = "Run the command again to resume."
_IN_FLIGHT_PER_WORKER = 3

# Pipelines and matchers keep state between calls, and a Dask worker may have several threads.
_one_at_a_time = threading.Lock()
# A worker unpacks a job once, so a tagger among its arguments is compiled once.
_unpack = lru_cache(maxsize=1)(pickle.loads)


def pack_job(function: Callable[..., Any], args: tuple[Any, ...]) -> bytes:
    return pickle.dumps((function, args))


def run_job(job: bytes, item: Any) -> Any:
    with _one_at_a_time:
        function, args = _unpack(job)
        return function(item, *args)


def in_order(
    futures: Iterable[Any], count_workers: Callable[[], int], result_of: Callable[[Any], Any]
) -> Iterator[Any]:
    """The futures' results, drawing only as many futures as keep the workers busy."""
    pending: deque[Any] = deque()
    try:
        for future in futures:
            pending.append(future)
            if len(pending) >= _IN_FLIGHT_PER_WORKER * count_workers():
                yield result_of(pending.popleft())
        while pending:
            yield result_of(pending.popleft())
    finally:
        for future in pending:
            future.cancel()
