"""Documents to a file or standard output, in any of the formats."""

import gzip
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from ..errors import TempbootError
from .documents import Document
from .formats import deferred
from .formats.jsonl import write_jsonl
from .formats.span_table import write_csv, write_tsv
from .outputs import atomic_file
from .readers import SUFFIX_FORMATS, format_suffix
from .sources import STANDARD_STREAM

WRITERS: dict[str, Callable[..., str | None]] = {
    "jsonl": write_jsonl,
    "csv": write_csv,
    "tsv": write_tsv,
    "docbin": deferred("docbin", "write_docbin"),
    "timeml": deferred("timeml", "write_timeml"),
    "html": deferred("highlighted", "write_html"),
    "ics": deferred("ical", "write_ics"),
}
_SUFFIXES = {**SUFFIX_FORMATS, ".html": "html", ".htm": "html", ".ics": "ics", ".ical": "ics"}
_OTHER_PROGRAMS = {".xls", ".ods", ".doc", ".zip"}


def output_format(path: Path, chosen: str | None = None) -> str:
    """The chosen format, or that of the path's suffix, or JSON Lines."""
    suffix = format_suffix(path)
    name = (
        chosen.lower() if chosen else _SUFFIXES.get(suffix, suffix if suffix in _OTHER_PROGRAMS else "jsonl")
    )
    if name not in WRITERS:
        raise TempbootError(f'"{name}" is not an output format. Choose from {", ".join(WRITERS)}.')
    return name


def write_documents(
    documents: Iterable[Document], path: Path, format: str | None = None, lang: str = "en"
) -> str | None:
    """Write documents as they come, and return any note on the result. `lang` is a DocBin's language."""
    name = output_format(path, format)
    write = partial(WRITERS[name], lang=lang) if name == "docbin" else WRITERS[name]
    with open_output(path) as file:
        return write(documents, file)


@contextmanager
def open_output(path: Path) -> Iterator[Any]:
    """A binary file that appears whole or not at all, zipped if its name says so. "-" is standard output."""
    if path in (STANDARD_STREAM, Path("/dev/stdout")):
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    with atomic_file(path) as draft, draft.open("wb") as file:
        if path.suffix.lower() == ".gz":
            # With no name or time in the header, equal inputs give equal bytes.
            with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as zipped:
                yield zipped
        else:
            yield file
