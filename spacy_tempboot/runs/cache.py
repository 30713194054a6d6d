"""The folder for shards and checkpoints. They quote the user's text, so it is private and is cleaned out."""

import hashlib
import re
import shutil
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from ..errors import TempbootError

KEEP_DAYS = 14
MAX_BYTES = 5 * 10**9
_DAY = 24 * 60 * 60
_FOLDER = "tempboot-v1"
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
    files = sorted(path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return digest(*(digest(path.relative_to(folder).as_posix(), path.read_bytes()) for path in files))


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


def cache_bytes(folder: Path | None) -> int:
    return _size(cache_path(folder))


def _size(path: Path) -> int:
    size = 0
    for file in path.rglob("*") if path.is_dir() else [path]:
        # Another run may be cleaning up.
        with suppress(FileNotFoundError):
            size += file.stat().st_size
    return size


def _prune(folder: Path) -> None:
    """Delete what is old, then the least recently used. What a running job may still need stays."""
    entries = []
    for path in folder.iterdir():
        if _ENTRY.fullmatch(path.name):
            with suppress(FileNotFoundError):
                entries.append((path.stat().st_mtime, _size(path), path))
    total = sum(size for _, size, _ in entries)
    for used, size, path in sorted(entries):
        idle = time.time() - used
        if idle > KEEP_DAYS * _DAY or (total > MAX_BYTES and idle > _DAY):
            with suppress(FileNotFoundError):
                shutil.rmtree(path) if path.is_dir() else path.unlink()
            total -= size
