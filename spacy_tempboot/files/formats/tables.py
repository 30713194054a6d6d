"""CSV and TSV, as spreadsheets and databases export them."""

import codecs
import csv
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, BinaryIO

from ...errors import TempbootError
from ...text.parts import encodable
from ..documents import MAX_DOCUMENT_CHARS, Document
from ..fields import field_names, missing_field, plain_name, to_document
from ..sources import Source

DELIMITERS = ",;\t|"
_HEADER_WITHIN_LINES = 30
_SPAN_COLUMNS = ("start", "end", "text", "label", "type", "value", "mod", "quant", "freq", "rule", "score")
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def split_row(line: str, delimiter: str) -> list[str]:
    """The cells of a row that is on one line."""
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return [line]


class _Feed(Iterator[str]):
    """Lines for the CSV reader. Those that an open quote swallowed can be put back."""

    def __init__(self, lines: Iterator[str], first_line: int) -> None:
        self.lines = lines
        self.first_line = first_line
        self.taken: list[str] = []
        self.returned: deque[str] = deque()

    def __next__(self) -> str:
        self.taken.append(self.returned.popleft() if self.returned else next(self.lines))
        return self.taken[-1]

    def start_row(self) -> None:
        self.first_line += len(self.taken)
        self.taken = []

    def keep_first_line(self) -> None:
        self.returned.extendleft(reversed(self.taken[1:]))
        del self.taken[1:]


def read_csv(source: Source) -> Iterator[Document]:
    return _read_table(source, DELIMITERS)


def read_tsv(source: Source) -> Iterator[Document]:
    return _read_table(source, "\t" + DELIMITERS)


def _read_table(source: Source, delimiters: str) -> Iterator[Document]:
    lines = source.lines()
    top = list(islice(lines, _HEADER_WITHIN_LINES))
    if not "".join(top).strip():
        return
    header_line, delimiter, header = _find_header(source, top, delimiters)
    feed = _Feed(chain(top[header_line:], lines), header_line + 1)
    # Spaces after a delimiter belong to the text, unless the header has them too.
    for row in _rows(source, feed, delimiter, padded=f"{delimiter} " in top[header_line - 1]):
        is_header = plain_name(row[0][:100]) == plain_name(header[0]) and row[1:] == header[1:]
        if is_header and len(header) > 1:
            continue
        with source.record(feed.first_line):
            source.check_text("".join(feed.taken), feed.first_line)
            yield _document(row, header, delimiter, source, feed.first_line)


def _find_header(source: Source, top: list[str], delimiters: str) -> tuple[int, str, list[str]]:
    """The line number, delimiter and names of the first row that names the text column."""
    wanted = source.options.text_column
    widest: tuple[int, list[str]] = (1, [])
    for number, line in enumerate(top, 1):
        for delimiter in delimiters:
            names = split_row(line, delimiter)
            if (count := [plain_name(name[:200]) for name in names].count(plain_name(wanted))) > 1:
                raise source.error(f'{count} columns are called "{wanted}". Rename all but one.', number)
            if count:
                try:
                    field_names(names, source.options)
                except TempbootError as error:
                    raise source.error(str(error), number) from None
                return number, delimiter, names
            if sum(map(bool, names)) > sum(map(bool, widest[1])) and len(widest[1]) < 2:
                widest = number, names
    source.check_text("".join(top), 1)
    raise source.error(str(missing_field(wanted, "--text-column", widest[1])), widest[0])


def _rows(source: Source, feed: _Feed, delimiter: str, padded: bool) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_DOCUMENT_CHARS))
    reader = csv.reader(feed, delimiter=delimiter, strict=True, skipinitialspace=padded)
    while True:
        feed.start_row()
        row: list[str] = []
        try:
            row = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            feed.keep_first_line()
            if delimiter == "\t":
                # Many programs write TSV with no quoting, so a quote there may be plain text.
                row = feed.taken[0].rstrip("\r\n").split("\t")
            else:
                with source.record(feed.first_line):
                    raise TempbootError(
                        f"a quote is not closed, or is not doubled inside a cell ({error})."
                    ) from None
        if "".join(row).strip().strip("\x1a"):
            yield row


def _document(row: list[str], header: list[str], delimiter: str, source: Source, line: int) -> Document:
    if len(header) == 1:
        row = [delimiter.join(row)]
    named = max(index for index, name in enumerate(header) if name.strip()) + 1
    text_name, id_name, _ = field_names(header, source.options)
    # Text that spills over its delimiter may land under a header's empty last cell.
    width = named if header[named - 1] == text_name else len(header)
    if "".join(row[width:]).strip():
        raise TempbootError(f"the row has {len(row)} cells, and the header {width}. Put its text in quotes.")
    if len(row) <= header.index(text_name):
        raise TempbootError(f'the row ends before the column "{text_name.strip()}".')
    fields = dict(zip(header, row + [""] * len(header)))
    if id_name:
        fields[id_name] = fields[id_name].strip()
    return to_document(fields, source, line)


def _cell(value: Any) -> Any:
    """A spreadsheet takes what follows an apostrophe as text, never as a formula."""
    if not isinstance(value, str):
        return value
    is_formula = value.lstrip().startswith(_FORMULA_STARTS) or value.startswith(("\t", "\r"))
    return "'" * is_formula + encodable(value)


def write_csv(documents: Iterable[Document], file: BinaryIO, delimiter: str = ",") -> None:
    """A row for each span. A document without any gets a row with only its id and date."""
    # With every text in quotes, a spreadsheet that splits at semicolons cannot find a formula inside one.
    writer = csv.writer(codecs.getwriter("utf-8")(file), delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(("id", "dct", *_SPAN_COLUMNS))
    for document in documents:
        for span in document.spans or [{}]:
            writer.writerow(map(_cell, (document.id, document.dct, *map(span.get, _SPAN_COLUMNS))))


def write_tsv(documents: Iterable[Document], file: BinaryIO) -> None:
    write_csv(documents, file, "\t")
