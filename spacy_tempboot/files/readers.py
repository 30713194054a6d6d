"""Documents from a file, a folder or standard input, in any of the formats."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

from ..errors import TempbootError
from .documents import Document
from .formats import brat, deferred
from .formats.inline import inline_document
from .formats.jsonl import read_json_lines, read_jsonl
from .formats.mail import mbox_documents, read_eml, read_mbox, starts_message
from .formats.plain import plain_document, read_lines, read_text
from .formats.sgml import is_sgml, sgml_documents
from .formats.tables import read_csv, read_tsv
from .labels import with_time_labels
from .sources import STANDARD_STREAM, ReadOptions, Source, text_encoding

Reader = Callable[[Source], Iterator[Document]]
TextParser = Callable[[Source, str], Iterable[Document]]


def _plain_documents(source: Source, text: str) -> Iterable[Document]:
    return [plain_document(source, text)]


def _marked_documents(source: Source, marked: str) -> Iterable[Document]:
    return sgml_documents(source, marked) if is_sgml(marked) else [inline_document(source, marked)]


def read_inline(source: Source) -> Iterator[Document]:
    yield from _marked_documents(source, source.text())


READERS: dict[str, Reader] = {
    "text": read_text,
    "lines": read_lines,
    "jsonl": read_jsonl,
    "csv": read_csv,
    "tsv": read_tsv,
    "docbin": deferred("docbin", "read_docbin"),
    "timeml": deferred("timeml", "read_timeml"),
    "inline": read_inline,
    "brat": brat.read_brat,
    "eml": read_eml,
    "mbox": read_mbox,
    "xlsx": deferred("office", "read_xlsx"),
    "parquet": deferred("office", "read_parquet"),
    "docx": deferred("office", "read_docx"),
    "pdf": deferred("office", "read_pdf"),
}
SUFFIX_FORMATS = {
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **dict.fromkeys((".tml", ".timeml", ".xml"), "timeml"),
    **dict.fromkeys((".tsv", ".tab"), "tsv"),
    **dict.fromkeys((".sgm", ".sgml"), "inline"),
    **dict.fromkeys((".mbox", ".mbx"), "mbox"),
    **dict.fromkeys((".xlsx", ".xlsm"), "xlsx"),
    ".parquet": "parquet",
    ".docx": "docx",
    ".pdf": "pdf",
    ".eml": "eml",
    ".ann": "brat",
    ".csv": "csv",
    ".spacy": "docbin",
}
_LABELLED_FORMATS = ("jsonl", "docbin", "timeml", "inline", "brat")
_NOT_TEXT = {".doc", ".odt", ".rtf", ".xls", ".ods", ".msg", ".pst"}
_ARCHIVES = {".zip", ".tar", ".tgz", ".bz2", ".xz", ".zst", ".7z"}
_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx"}
_DEFAULTS = ReadOptions()


def format_suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def read_documents(path: Path | str, options: ReadOptions = _DEFAULTS) -> Iterator[Document]:
    """The documents, one at a time. A missing path is refused at once, and an empty one at its end."""
    return _read(Path(path), sources_in(Path(path), options), _plain_documents)


def read_corpus(paths: list[Path], options: ReadOptions = _DEFAULTS) -> Iterator[Document]:
    """Raw text to learn from. Labels and dates are not read."""
    options = replace(options, labels=False, anchors=False, dates=False)
    return chain.from_iterable([read_documents(path, options) for path in paths])


def beside_a_corpus(options: ReadOptions) -> ReadOptions:
    """For labelled documents, when the options may have been meant for the raw text alone."""
    format = options.format if options.format in _LABELLED_FORMATS else None
    return replace(options, format=format, columns_optional=True)


def read_labelled(path: Path | str, options: ReadOptions = _DEFAULTS) -> list[Document]:
    """Documents of which some must have labels. Text files are read for inline tags."""
    documents = list(_read(Path(path), sources_in(Path(path), options), _marked_documents))
    if not any(document.spans or document.roles for document in documents):
        raise TempbootError(
            f'{path} holds no labels. Give JSON Lines with "spans" or "roles", DocBin, TimeML, an export of '
            "doccano, Prodigy, Label Studio or brat, or text with inline tags such as <stime>3 pm</stime>."
        )
    return documents


def sources_in(path: Path, options: ReadOptions) -> Iterator[Source]:
    """The file itself, or the files in a folder and its subfolders by name. Hidden ones are left out."""
    text_encoding(options.encoding)
    if options.format and options.format not in READERS:
        raise TempbootError(f'"{options.format}" is not an input format. Choose from {", ".join(READERS)}.')
    if path == STANDARD_STREAM:
        return iter([Source(path, "stdin", options)])
    if not path.exists():
        raise TempbootError(f"{path}: no such file or folder.")
    files = _walk(path, (path.resolve(),)) if path.is_dir() else [path]
    root = path if path.is_dir() else path.parent
    return (Source(file, file.relative_to(root).as_posix().removesuffix(".gz"), options) for file in files)


def _walk(folder: Path, above: tuple[Path, ...]) -> Iterator[Path]:
    for name in sorted(os.listdir(folder)):
        path = folder / name
        if name.startswith((".", "~$")) or name.lower() in _SYSTEM_FILES or brat.is_companion(path):
            continue
        if not path.is_dir():
            yield path
        elif path.resolve() not in above:
            yield from _walk(path, (*above, path.resolve()))


def _read(path: Path, sources: Iterator[Source], parse_text: TextParser) -> Iterator[Document]:
    empty = True
    for source in sources:
        begun = False
        with source.record():
            try:
                for document in _read_file(source, parse_text):
                    # A record with an empty text is still a record, but an empty file is not.
                    empty = empty and document.id == source.name and not document.text.strip()
                    begun = True
                    yield with_time_labels(document, source.options.time_labels)
            except TempbootError as error:
                if begun and source.options.on_bad_record:
                    raise type(error)(f"{error} The rest of the file is skipped too.") from None
                raise
    if empty:
        raise TempbootError(f"{'Standard input' if path == STANDARD_STREAM else path} holds no documents.")


def _read_file(source: Source, parse_text: TextParser) -> Iterable[Document]:
    suffix = format_suffix(source.path)
    if name := source.options.format or SUFFIX_FORMATS.get(suffix):
        return READERS[name](source)
    if suffix in _NOT_TEXT | _ARCHIVES:
        advice = "Unpack it" if suffix in _ARCHIVES else "Save it as text, .docx, .xlsx or .eml"
        raise TempbootError(f"{suffix} files cannot be read. {advice} first.")
    if brat.has_annotations(source.path):
        return brat.read_brat(source)
    if suffix:
        return parse_text(source, source.text())
    return _read_by_content(source, parse_text)


def _read_by_content(source: Source, parse_text: TextParser) -> Iterable[Document]:
    """Piped records, and the folders of mail programs, have no suffix to say what they are."""
    rest = source.lines()
    first, second = next(rest, ""), next(rest, "")
    lines = chain([first, second], rest)
    with suppress(ValueError, RecursionError):
        record = json.loads(first)
        if isinstance(record[0] if record and isinstance(record, list) else record, dict):
            return read_json_lines(source, lines)
    if starts_message(first.encode("ascii", "replace"), second.encode("ascii", "replace")):
        # Each message names its own encoding.
        return mbox_documents(
            source, (line.encode(source.options.encoding, "surrogateescape") for line in lines)
        )
    return parse_text(source, source.whole(lines))
