"""A memo table for the hot path."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    """A dict that computes what it lacks, and starts afresh when full.

    Unlike `functools.lru_cache`, a hit is a plain dict look-up, so `map(memo.__getitem__, keys)` runs at
    C speed.
    """

    def __init__(self, compute: Callable[[Key], Value], limit: int = 100_000) -> None:
        self.compute = compute
        self.limit = limit

    def __missing__(self, key: Key) -> Value:
        if len(self) >= self.limit:
            self.clear()
        value = self[key] = self.compute(key)
        return value
