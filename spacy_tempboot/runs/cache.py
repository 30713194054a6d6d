"""The folder for shards and checkpoints. They quote the user's text, so it is private and is cleaned out."""

import hashlib
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from ..errors import TempbootError
from ..files.output_folders import remove

KEEP_DAYS = 14
MAX_BYTES = 5 * 10**9
_DAY = 24 * 60 * 60
_FOLDER = "tempboot-v1"
_TOOL_FILE = re.compile(r"(?:^|/)(?:\.|__pycache__/)")
_ENTRY = re.compile(r"\.?(?:shard|pipeline|run)-[0-9a-f]{32}\b.*")


def digest(*parts: str | bytes) -> str:
    """A name that follows from the parts, and from where each ends."""
    state = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else part.encode("utf-8", "surrogatepass")
        state.update(len(data).to_bytes(8, "big"))
        state.update(data)
    return state.hexdigest()[:32]


def folder_digest(folder: Path) -> str:
    """It leaves out what tools keep there, such as a git repository."""
    names = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    return digest(
        *(digest(name, (folder / name).read_bytes()) for name in names if not _TOOL_FILE.search(name))
    )


@cache
def package_digest() -> str:
    """Changes with this package's code, word lists and bundled model."""
    return folder_digest(Path(__file__).parent.parent)


def cache_path(folder: Path | None) -> Path:
    """Our own folder inside the given one, or inside the user's cache folder."""
    return (folder or user_cache_path("spacy_tempboot", appauthor=False)).resolve() / _FOLDER


def open_cache(folder: Path | None) -> Path:
    """Make `cache_path(folder)` ready for use, and clean it out."""
    path = cache_path(folder)
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        _prune(path)
    except OSError as error:
        raise TempbootError(f"Cannot use the cache {path}: {error.strerror}. Set --cache.") from None
    return path


def clean_cache(folder: Path | None) -> None:
    """Delete what has expired, for a command that may need no cache itself."""
    with suppress(OSError):
        _prune(cache_path(folder))


@contextmanager
def run_cache(named: Path | None, output: Path) -> Iterator[Path]:
    """The cache that the user named, or else one for this run alone, which goes when the run succeeds."""
    folder = named or open_cache(None) / f"run-{digest(str(output.resolve()))}"
    yield folder
    if not named:
        remove(folder)


def cache_bytes(folder: Path | None) -> int:
    return _usage(cache_path(folder))[1]


def _usage(path: Path) -> tuple[float, int]:
    """When anything in it was last used, and its size."""
    used, size = 0.0, 0
    for part in (path, *path.rglob("*")) if path.is_dir() else [path]:
        # Another run may be cleaning up.
        with suppress(FileNotFoundError):
            status = part.stat()
            used, size = max(used, status.st_mtime), size + status.st_size
    return used, size


def _prune(folder: Path) -> None:
    """Delete what is old, then the least recently used. What a running job may still need stays."""
    entries = [(*_usage(path), path) for path in folder.iterdir() if _ENTRY.fullmatch(path.name)]
    total = sum(size for _, size, _ in entries)
    for used, size, path in sorted(entries):
        idle = time.time() - used
        if idle > KEEP_DAYS * _DAY or (total > MAX_BYTES and idle > _DAY):
            remove(path)
            total -= size
