"""Outputs that appear whole or not at all, and never take the place of something else."""

import glob
import os
import socket
import stat
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from ..errors import TempbootError
from .output_folders import (
    PIPELINE,
    Manifest,
    Snapshot,
    belongs_to_output,
    carry_over,
    file_names,
    remove,
    snapshot,
)
from .sources import STANDARD_STREAM

_LOCKS: dict[Path, AbstractContextManager] = {}


class OutputChanged(Exception):
    """Someone wrote to a folder after it was read, so a replacement made from it would lose their work."""


def check_not_input(output: Path, inputs: Iterable[Path | None]) -> None:
    """Refuse an output that is one of the inputs, or that the next run would read as a part of one."""
    for given in inputs:
        if given == STANDARD_STREAM:
            # The shell may have opened the output as standard input.
            given = Path("/dev/stdin")
        if given is None or not given.exists():
            continue
        if output.exists() and output.samefile(given) and (given.is_file() or given.is_dir()):
            raise TempbootError(f"{output} is also an input. Choose another output.")
        if given.resolve() in output.resolve().parents:
            raise TempbootError(f"{output} lies in the input folder {given}. Choose an output outside it.")


def check_not_in_output(output: Path) -> None:
    """Refuse a path that is a part of a saved pipeline or of a folder of splits."""
    for place in (output.absolute(), output.resolve()):
        for folder in place.parents:
            if belongs_to_output(place, folder):
                raise TempbootError(f"{output} is a part of {folder}. Choose another output.")


def check_output_folder(path: Path, kind: str = PIPELINE) -> None:
    """Refuse a place that `atomic_folder` would refuse. Call it before the work starts."""
    target = path.resolve()
    if _set_aside(target).is_dir() and not target.exists():
        # A run was killed between its two renames.
        _set_aside(target).rename(target)
    existing = next(place for place in (target, *target.parents) if place.exists())
    if not existing.is_dir():
        raise TempbootError(f"{existing} is a file, and the output is a folder. Choose another output.")
    if target == existing and any(target.iterdir()):
        manifest = Manifest.read(target)
        if not manifest:
            raise TempbootError(
                f"{path} is not empty, and is not an earlier output of tempboot. Choose a new or empty one."
            )
        if manifest.kind != kind:
            raise TempbootError(f"{path} holds the {manifest.kind} of an earlier run. Choose another output.")
    if target in (Path.cwd(), *Path.cwd().parents):
        raise TempbootError(f"{path} holds the current folder, so it cannot be replaced. Name a subfolder.")
    if os.path.ismount(target):
        raise TempbootError(f"{path} is a mount point, so it cannot be replaced. Name a subfolder.")
    parent = target.parent if target == existing else existing
    if not os.access(parent, os.W_OK):
        raise TempbootError(f"Cannot write {path}: no permission to write in {parent}.")


@contextmanager
def atomic_file(path: Path, private: bool = False) -> Iterator[Path]:
    """A path to write to. The file takes the place of `path` when the block ends without an error.

    Only its owner can read a `private` file. Any other keeps the permissions of the one that it replaces.
    """
    if path.is_dir():
        raise TempbootError(f"{path} is a folder, and the output is a file. Choose another output.")
    if path.exists() and not path.is_file():
        # A device or a pipe can be written to, but must not be replaced.
        yield path
        return
    target = path.resolve()
    with _draft(target) as draft:
        # Nobody else may read the draft, which a killed run leaves behind. While empty, it shows the umask.
        draft.touch(0o600 if private else 0o666)
        mode = stat.S_IMODE((target if target.exists() and not private else draft).stat().st_mode)
        draft.unlink()
        draft.touch(0o600, exist_ok=False)
        yield draft
        _flush(draft)
        draft.chmod(mode)
        draft.replace(target)


@contextmanager
def atomic_folder(path: Path, kind: str = PIPELINE, as_read: Snapshot | None = None) -> Iterator[Path]:
    """An empty folder to fill, which then takes the place of `path`. What the user added there stays.

    It raises `OutputChanged` rather than replace a file that differs from the snapshot `as_read`.
    """
    check_output_folder(path, kind)
    target = path.resolve()
    with _draft(target) as draft:
        draft.mkdir()
        mode = stat.S_IMODE((target if target.exists() else draft).stat().st_mode)
        draft.chmod(0o700)
        yield draft
        draft.chmod(mode)
        Manifest(kind, file_names(draft)).write(draft)
        written = file_names(draft)
        for name in written:
            _flush(draft / name)
        check_output_folder(path, kind)
        earlier = _set_aside(target)
        remove(earlier)
        if target.exists():
            now = snapshot(target)
            if as_read is not None and any(now.get(name) != as_read.get(name) for name in written):
                raise OutputChanged(path)
            carry_over(target, draft)
            target.rename(earlier)
        try:
            draft.rename(target)
        finally:
            if earlier.exists() and not target.exists():
                earlier.rename(target)
        remove(earlier)


def _set_aside(target: Path) -> Path:
    return target.parent / f".{target.name}.tempboot-earlier"


@contextmanager
def _draft(target: Path) -> Iterator[Path]:
    """A free name beside the target, so that a rename finishes the job. Nothing is left under it."""
    stem = f".{target.name[:60]}.{socket.gethostname()[:40]}.tempboot-"
    draft = target.parent / f"{stem}{os.getpid()}"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        for other in target.parent.glob(f"{glob.escape(stem)}*"):
            if other == draft or _has_ended(other.name.removeprefix(stem)):
                remove(other)
        yield draft
    except BrokenPipeError:
        raise
    except OSError as error:
        raise TempbootError(f"Cannot write {target}: {error.strerror or error}.") from None
    finally:
        remove(draft)


def _has_ended(process_id: str) -> bool:
    # On Windows, signal 0 would interrupt the process.
    if os.name != "posix" or not process_id.isdecimal():
        return False
    with suppress(PermissionError):
        try:
            os.kill(int(process_id), 0)
        except ProcessLookupError:
            return True
    return False


def _flush(path: Path) -> None:
    # Some file systems only report a full disk now.
    with path.open("rb" if os.name == "posix" else "rb+") as file:
        os.fsync(file.fileno())


def locked(model: Path) -> AbstractContextManager:
    """Keeps other threads and processes from changing a pipeline's corrections or examples."""
    # It is slow to import.
    from filelock import FileLock

    target = model.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    # A thread may take a lock again only through the same object.
    return _LOCKS.setdefault(target, FileLock(target.parent / f".{target.name}.tempboot-lock", mode=0o600))


def beside(model: Path, name: str) -> Path:
    """The place of a file that quotes the user's text. Outside the pipeline, it gets into no package."""
    return Path(f"{model.resolve() if model.name in ('', '..') else model}-{name}")
