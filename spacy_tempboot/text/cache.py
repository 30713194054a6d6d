"""Memo tables and memory on the hot path."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")

LONGEST_KEY = 200
"""In characters. Longer text seldom comes again, and a table of it would hold much memory."""


def is_bulky(key: object) -> bool:
    if type(key) is str:
        return len(key) > LONGEST_KEY
    return type(key) is tuple and any(type(part) is str and len(part) > LONGEST_KEY for part in key)


class Memo(dict[Key, Value]):
    """A dict that computes what it lacks, and starts afresh when full.

    Unlike `functools.lru_cache`, a hit is a plain dict look-up, so `map(memo.__getitem__, keys)` runs at
    C speed.
    """

    def __init__(self, compute: Callable[[Key], Value], limit: int = 100_000) -> None:
        self.compute = compute
        self.limit = limit

    def __missing__(self, key: Key) -> Value:
        if is_bulky(key):
            return self.compute(key)
        if len(self) >= self.limit:
            self.clear()
        value = self[key] = self.compute(key)
        return value


@contextmanager
def without_collection() -> Iterator[None]:
    """Put off the search for cyclic garbage, which would pass again and again over objects still in use."""
    # Only the caller that stops the collector starts it again, so threads cannot leave it off.
    if stops := gc.isenabled():
        gc.disable()
    try:
        yield
    finally:
        if stops:
            gc.enable()


@contextmanager
def lasting_objects() -> Iterator[None]:
    """For building a model or a grammar: what is made goes straight to the collector's oldest generation."""
    with without_collection():
        yield
        # A program that froze objects of its own must keep them frozen.
        if not gc.get_freeze_count():
            gc.freeze()
            gc.unfreeze()
