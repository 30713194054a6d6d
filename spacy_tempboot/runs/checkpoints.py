"""Finished steps of a run, kept so that a killed run need not repeat them."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgpack

from ..files.outputs import atomic_file
from .cache import digest, open_cache, package_digest


@dataclass
class Checkpoints:
    folder: Path | None = None
    """Without one, nothing is saved."""
    resumed: int = 0
    """How many steps an earlier run had finished."""

    @classmethod
    def of_run(cls, cache_folder: Path | None, *inputs: str | bytes) -> "Checkpoints":
        """The checkpoints in the cache of a run with just these inputs, by this very version of the code."""
        return cls(open_cache(cache_folder) / f"run-{digest(package_digest(), *inputs)}")

    def resume(self, name: str, compute: Callable[[], Any]) -> Any:
        """The record saved under a name, or else the computed one, which is then saved."""
        if self.folder:
            # A damaged checkpoint only costs the time to compute it again.
            with suppress(FileNotFoundError, ValueError):
                record = msgpack.unpackb((self.folder / f"{name}.msgpack").read_bytes())
                self.resumed += 1
                return record
        data = msgpack.packb(compute())
        if self.folder:
            with atomic_file(self.folder / f"{name}.msgpack") as draft:
                draft.write_bytes(data)
        # The round trip makes a fresh run go on from exactly what a resumed one would.
        return msgpack.unpackb(data)

    def clear(self) -> None:
        """Call this once the run's output is written."""
        if self.folder:
            shutil.rmtree(self.folder, ignore_errors=True)
