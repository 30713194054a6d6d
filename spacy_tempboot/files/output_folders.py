"""What in an output folder is ours, and how the rest passes to the folder that replaces it."""

import filecmp
import json
import os
import shutil
import stat
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..artifact import ANSWERS_FILE, CORRECTIONS_FILE

MANIFEST = ".tempboot-output.json"

PIPELINE = "pipeline"
SPLITS = "splits"

_PIPELINE_PARTS = ("config.cfg", "meta.json", "tokenizer", "vocab", ANSWERS_FILE)

Snapshot = dict[str, tuple[int, int]]
"""The time of change and the size of each file, by its name in a folder."""


class Manifest(NamedTuple):
    """Marks a folder as ours."""

    kind: str
    files: list[str]
    """The files that we wrote there."""

    @classmethod
    def read(cls, folder: Path) -> "Manifest | None":
        if not (folder / MANIFEST).is_file():
            return None
        evident_kind = PIPELINE if (folder / "config.cfg").exists() else SPLITS
        with suppress(ValueError, TypeError):
            record = json.loads((folder / MANIFEST).read_bytes())
            # Version 0.1 wrote only the list.
            return cls(evident_kind, record) if isinstance(record, list) else cls(**record)
        # Without a list that can be read, every file may be the user's.
        return cls(evident_kind, [])

    def write(self, folder: Path) -> None:
        (folder / MANIFEST).write_text(json.dumps(self._asdict(), indent=0) + "\n", encoding="utf-8")


def belongs_to_output(path: Path, folder: Path) -> bool:
    """Whether `folder` is one of our outputs, or any saved pipeline, and `path` in it is one of its parts."""
    name, manifest = path.relative_to(folder), Manifest.read(folder)
    if manifest and name.as_posix() in (*manifest.files, MANIFEST):
        return True
    with suppress(OSError, ValueError, KeyError, TypeError):
        components = json.loads((folder / "meta.json").read_bytes())["components"]
        return (folder / "config.cfg").is_file() and name.parts[0] in (*_PIPELINE_PARTS, *components)
    return False


def file_names(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def snapshot(folder: Path) -> Snapshot:
    """It goes as deep as a component's files, and follows links."""
    found = {}
    for path in (*folder.glob("*"), *folder.glob("*/*")):
        with suppress(OSError):
            status = path.stat()
            found[path.relative_to(folder).as_posix()] = status.st_mtime_ns, status.st_size
    return found


def carry_over(earlier: Path, draft: Path) -> None:
    """Give the draft all that the user added to the earlier folder, with its links and permissions."""
    manifest = Manifest.read(earlier)
    ours = {earlier / name for name in manifest.files} if manifest else set()
    _carry_folder(earlier, draft, ours.union(*(path.parents for path in ours)))


def _carry_folder(earlier: Path, draft: Path, ours: set[Path]) -> None:
    # The files that are replaced go first, while they are still as they were checked.
    for old in sorted(earlier.iterdir(), key=lambda old: not (draft / old.name).exists()):
        new = draft / old.name
        if old.is_symlink():
            if new.exists():
                _write_through(new, old.resolve())
                remove(new)
            new.symlink_to(old.readlink(), target_is_directory=old.is_dir())
        elif old.is_dir():
            is_dropped = old in ours and not new.exists()
            new.mkdir(exist_ok=True)
            _carry_folder(old, new, ours)
            shutil.copymode(old, new)
            if is_dropped and not any(new.iterdir()):
                new.rmdir()
        elif new.exists():
            _carry_replaced_file(old, new)
        elif old not in ours:
            _link_or_copy(old, new)


def _carry_replaced_file(old: Path, new: Path) -> None:
    if old.name == CORRECTIONS_FILE and old.stat().st_nlink > 1:
        # Other pipelines may share it through a hard link. For any other file, such a link is a backup.
        _write_through(new, old)
    if filecmp.cmp(old, new, shallow=False):
        new.unlink()
        _link_or_copy(old, new)
    else:
        shutil.copymode(old, new)


def _write_through(new: Path, linked: Path) -> None:
    if new.is_dir():
        for part in new.iterdir():
            _write_through(part, linked / part.name)
    elif not linked.exists() or linked.read_bytes() != new.read_bytes():
        linked.parent.mkdir(parents=True, exist_ok=True)
        # Not emptied first, so that a full disk cannot take the old lines.
        with linked.open("rb+" if linked.exists() else "wb") as file:
            file.write(new.read_bytes())
            file.truncate()


def _link_or_copy(old: Path, new: Path) -> None:
    """As the very same file, it also gets what a program that has it open is still writing."""
    try:
        os.link(old, new)
    except OSError:
        shutil.copy2(old, new)


def remove(path: Path) -> None:
    with suppress(OSError):
        if not path.is_dir():
            path.unlink()
            return
        if os.name == "nt":
            # Windows does not delete a read-only file, and git makes many.
            for file in path.rglob("*"):
                file.chmod(stat.S_IWRITE)
        shutil.rmtree(path)
