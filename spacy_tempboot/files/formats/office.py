"""Spreadsheets, Parquet, Word and PDF files, read by the libraries of the `files` extra."""

import io
import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from importlib import import_module
from itertools import islice
from typing import Any
from zipfile import ZipFile

from ...errors import TempbootError
from ..documents import MAX_DOCUMENT_CHARS, Document
from ..fields import field_names, missing_field, plain_name, to_document
from ..sources import STANDARD_STREAM, Source
from .plain import plain_document
from .tables import HEADER_WITHIN_LINES

MAX_UNPACKED_BYTES = 2_000_000_000
_PARQUET_ROWS = 1000
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WORD_MARKS = {f"{_WORD}tab": "\t", f"{_WORD}br": "\n", f"{_WORD}cr": "\n", f"{_WORD}noBreakHyphen": "-"}


@contextmanager
def _opened(source: Source, kind: str, module: str) -> Iterator[tuple[Any, Any]]:
    """The library, and the file in a form that it can seek in."""
    try:
        library = import_module(module)
    except ImportError:
        raise source.error(f'{kind} files need the files extra: pip install ".[files]" in a clone.') from None
    with source.binary() as file:
        seekable = io.BytesIO(file.read()) if source.path == STANDARD_STREAM else file
        try:
            yield library, seekable
        except TempbootError:
            raise
        except Exception as error:
            # Each library reports a broken file with whatever its parser raises.
            problem = f"this is no {kind} file, or it is damaged or encrypted ({error!s:.80})."
            raise source.error(problem) from None


def _check_unpacked_size(source: Source, file: Any) -> None:
    if sum(member.file_size for member in ZipFile(file).infolist()) > MAX_UNPACKED_BYTES:
        raise source.error(f"a file may unpack to {MAX_UNPACKED_BYTES:,} bytes. Split it.")


def _cell(value: Any) -> Any:
    """A cell as a CSV export would have it. A spreadsheet stores a plain date as its midnight."""
    if isinstance(value, datetime) and not value.tzinfo and value.time() == time():
        value = value.date()
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, date | time):
        return value.isoformat()
    return "" if value is None else value


def _row_document(names: list[str], row: Any, source: Source, line: int) -> Document:
    fields = dict(zip(names, [*map(_cell, row), *[""] * len(names)]))
    text_name = field_names(names, source.options)[0]
    if isinstance(fields[text_name], int | float):
        fields[text_name] = str(fields[text_name])
    return to_document(fields, source, line)


def read_xlsx(source: Source) -> Iterator[Document]:
    """Each row under the header of every sheet that has the text column."""
    wanted, has_header = source.options.text_column, False
    widest: list[str] = []
    with _opened(source, "Excel", "openpyxl") as (openpyxl, file):
        _check_unpacked_size(source, file)
        with warnings.catch_warnings():
            # It warns of styles and extensions that it would not save.
            warnings.simplefilter("ignore", UserWarning)
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        for sheet in book.worksheets:
            # Some programs record a wrong size, at which reading would stop.
            sheet.reset_dimensions()
            rows = enumerate(sheet.iter_rows(values_only=True), 1)
            for _, row in islice(rows, HEADER_WITHIN_LINES):
                names = [str(_cell(name)) for name in row]
                widest = max(widest, names, key=lambda names: sum(map(bool, names)))
                if count := [*map(plain_name, names)].count(plain_name(wanted)):
                    break
            else:
                continue
            if count > 1:
                raise source.error(f'{count} columns are called "{wanted}". Rename all but one.')
            own = source.sheet(sheet.title) if len(book.worksheets) > 1 else source
            has_header = True
            for line, cells in rows:
                if cells != row and any(str(_cell(cell)).strip() for cell in cells):
                    with own.record(line):
                        yield _row_document(names, cells, own, line)
    if not has_header:
        raise source.error(str(missing_field(wanted, "--text-column", widest)))


def read_parquet(source: Source) -> Iterator[Document]:
    with _opened(source, "Parquet", "pyarrow.parquet") as (parquet, file):
        table = parquet.ParquetFile(file)
        names = table.schema_arrow.names
        field_names(names, source.options)
        batches = table.iter_batches(_PARQUET_ROWS)
        rows = (row for batch in batches for row in batch.to_pylist(maps_as_pydicts="strict"))
        for line, row in enumerate(rows, 1):
            with source.record(line):
                yield _row_document(names, row.values(), source, line)


def read_docx(source: Source) -> Iterator[Document]:
    """The headers, body and footers, with tracked changes accepted. A table has a line for each row."""
    with _opened(source, "Word", "docx") as (docx, file):
        _check_unpacked_size(source, file)
        document = docx.Document(file)
        parts = [each.target_part for each in document.part.rels.values() if not each.is_external]
        headers, footers = (
            [part.element for part in parts if part.content_type.endswith(f".{kind}+xml")]
            for kind in ("header", "footer")
        )
        blocks = [_word_text(element).strip() for element in (*headers, document.element.body, *footers)]
    yield plain_document(source, _within_limit(source, "\n\n".join(dict.fromkeys(filter(None, blocks)))))


def _word_text(element: Any) -> str:
    """python-docx's own `text` leaves out tracked insertions and the fields of forms."""
    name = str(element.tag).rpartition("}")[2]
    if name == "t":
        return element.text or ""
    if name in ("pPr", "moveFrom", "Fallback"):
        return ""
    inner = [_word_text(child) for child in element]
    if name == "tr":
        return "\t".join(" ".join(cell.split()) for cell in inner if cell) + "\n"
    return _WORD_MARKS.get(element.tag, "") + "".join(inner) + {"p": "\n\n", "tbl": "\n"}.get(name, "")


def read_pdf(source: Source) -> Iterator[Document]:
    # pypdf logs each flaw that it works around.
    logging.getLogger("pypdf").setLevel(logging.ERROR)
    with _opened(source, "PDF", "pypdf") as (pypdf, file):
        text = "\n".join(page.extract_text() for page in pypdf.PdfReader(file).pages)
    if not text.strip():
        raise source.error("this PDF has no text. If it is a scan, run OCR on it first.")
    yield plain_document(source, _within_limit(source, text))


def _within_limit(source: Source, text: str) -> str:
    if len(text) > MAX_DOCUMENT_CHARS:
        raise source.error(f"a document may have up to {MAX_DOCUMENT_CHARS:,} characters. Split it.")
    return text
