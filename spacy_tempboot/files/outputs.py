"""Outputs that appear whole or not at all, and never take the place of something else."""

import glob
import json
import os
import shutil
import socket
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import TempbootError
from .sources import STANDARD_STREAM

MANIFEST = ".tempboot-output.json"
"""Marks a folder as ours, and lists the files that we wrote there."""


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


def check_output_folder(path: Path) -> None:
    """Refuse a place that `atomic_folder` would refuse. Call it before the work starts."""
    target = path.resolve()
    if _set_aside(target).is_dir() and not target.exists():
        # A run was killed between its two renames.
        _set_aside(target).rename(target)
    existing = next(place for place in (target, *target.parents) if place.exists())
    if not existing.is_dir():
        raise TempbootError(f"{existing} is a file, and the output is a folder. Choose another output.")
    if target == existing and any(target.iterdir()) and not (target / MANIFEST).is_file():
        raise TempbootError(
            f"{path} is not empty, and is not an earlier output of tempboot. Choose a new or empty folder."
        )
    if target in (Path.cwd(), *Path.cwd().parents):
        raise TempbootError(f"{path} holds the current folder, so it cannot be replaced. Name a subfolder.")
    if os.path.ismount(target):
        raise TempbootError(f"{path} is a mount point, so it cannot be replaced. Name a subfolder.")
    parent = target.parent if target == existing else existing
    if not os.access(parent, os.W_OK):
        raise TempbootError(f"Cannot write {path}: no permission to write in {parent}.")


@contextmanager
def atomic_file(path: Path) -> Iterator[Path]:
    """A path to write to. The file takes the place of `path` when the block ends without an error."""
    if path.is_dir():
        raise TempbootError(f"{path} is a folder, and the output is a file. Choose another output.")
    if path.exists() and not path.is_file():
        # A device or a pipe can be written to, but must not be replaced.
        yield path
        return
    target = path.resolve()
    with _draft(target) as draft:
        draft.touch()
        if target.exists():
            shutil.copymode(target, draft)
        yield draft
        _flush(draft)
        draft.replace(target)


@contextmanager
def atomic_folder(path: Path, kind: str = "pipeline") -> Iterator[Path]:
    """An empty folder to fill, which then takes the place of `path`. Files that the user added there stay."""
    check_output_folder(path)
    target = path.resolve()
    with _draft(target) as draft:
        draft.mkdir()
        if target.exists():
            shutil.copymode(target, draft)
        yield draft
        written = [name for name in _file_names(draft) if name != MANIFEST]
        (draft / MANIFEST).write_text(json.dumps(written, indent=0) + "\n", encoding="utf-8")
        for name in (*written, MANIFEST):
            _flush(draft / name)
        check_output_folder(path)
        earlier = _set_aside(target)
        _remove(earlier)
        if target.exists():
            _keep_added_files(target, draft)
            target.rename(earlier)
        try:
            draft.rename(target)
        finally:
            if earlier.exists() and not target.exists():
                earlier.rename(target)
        _remove(earlier)


def _file_names(folder: Path) -> list[str]:
    files = (path for path in folder.rglob("*") if path.is_symlink() or path.is_file())
    return sorted(path.relative_to(folder).as_posix() for path in files)


def _keep_added_files(earlier: Path, draft: Path) -> None:
    ours: set[str] = set()
    # Without a list that can be read, every file may be the user's.
    with suppress(FileNotFoundError, ValueError, TypeError):
        ours = set(json.loads((earlier / MANIFEST).read_bytes()))
    for name in _file_names(earlier):
        if name not in ours and not (draft / name).exists():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(earlier / name, draft / name, follow_symlinks=False)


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
                _remove(other)
        yield draft
    except BrokenPipeError:
        raise
    except OSError as error:
        raise TempbootError(f"Cannot write {target}: {error.strerror or error}.") from None
    finally:
        _remove(draft)


def _has_ended(process_id: str) -> bool:
    # On Windows, signal 0 is not a harmless question.
    if os.name != "posix" or not process_id.isdecimal():
        return False
    try:
        os.kill(int(process_id), 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False


def _flush(path: Path) -> None:
    # Some file systems only report a full disk now.
    with path.open("rb" if os.name == "posix" else "rb+") as file:
        os.fsync(file.fileno())


def _remove(path: Path) -> None:
    with suppress(OSError):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
