"""Reading CSV and TSV, as spreadsheets and databases export them.

TSV may be quoted or not. A quote is plain text wherever it would join lines that each look like a row.
`--format csv` makes every quote count, whatever the delimiter.
"""

import csv
import json
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from ...errors import TempbootError
from ..documents import MAX_DOCUMENT_CHARS, Document
from ..fields import field_names, missing_field, plain_name, to_document
from ..sources import Source
from .tool_exports import record_documents

DELIMITERS = ",;\t|"
HEADER_WITHIN_LINES = 30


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
    top = list(islice(lines, HEADER_WITHIN_LINES))
    if not "".join(top).strip():
        return
    header_line, delimiter, header = _find_header(source, top, delimiters)
    feed = _Feed(chain(top[header_line:], lines), header_line + 1)
    # Spaces after a delimiter belong to the text, unless the header has them too.
    for row in _rows(source, feed, delimiter, f"{delimiter} " in top[header_line - 1], len(header)):
        is_header = plain_name(row[0][:100]) == plain_name(header[0]) and row[1:] == header[1:]
        if is_header and len(header) > 1:
            continue
        with source.record(feed.first_line):
            source.check_text("".join(feed.taken), feed.first_line)
            fields = _fields(row, header, delimiter, source)
            if "annotation_id" in header:
                # Label Studio's export has its labels as JSON in a cell.
                labels = {name: _json_list(cell) for name, cell in fields.items() if cell.startswith("[{")}
                yield from record_documents(fields | labels, source, feed.first_line)
            else:
                yield to_document(fields, source, feed.first_line)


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


def _rows(source: Source, feed: _Feed, delimiter: str, padded: bool, width: int) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_DOCUMENT_CHARS))
    reader = csv.reader(feed, delimiter=delimiter, strict=True, skipinitialspace=padded)
    # Many programs write TSV with no quoting, so a quote there may be plain text.
    lenient = delimiter == "\t" and source.options.format != "csv"
    while True:
        feed.start_row()
        row: list[str] = []
        try:
            row = next(reader)
            unquoted = lenient and _quotes_join_cells(row, feed.taken, width)
        except StopIteration:
            return
        except csv.Error as error:
            unquoted = delimiter == "\t"
            feed.keep_first_line()
            if not unquoted:
                problem = f"a quote is not closed, or is not doubled inside a cell ({error})."
                with source.record(feed.first_line):
                    raise TempbootError(problem) from None
        if unquoted:
            feed.keep_first_line()
            row = feed.taken[0].rstrip("\r\n").split("\t")
        elif lenient and width == 1 and len(feed.taken) > 1:
            raise source.error(
                "these lines may be one cell in quotes, or several rows. Give --format csv for the first, or "
                "--format lines without the header for the second.",
                feed.first_line,
            )
        if "".join(row).strip().strip("\x1a"):
            yield row


def _quotes_join_cells(row: list[str], lines: list[str], width: int) -> bool:
    """Whether the lines of a row of TSV fit the header better if their quotes are plain text."""
    counts = [line.count("\t") + 1 for line in lines if line.strip()]
    if len(counts) <= 1:
        return len(row) < width and counts == [width]
    # The later lines of a cell that really has line breaks hold no tabs, or only an indent.
    all_rows = all(1 < count <= width for count in counts) and not lines[-1].startswith("\t")
    return all_rows and (counts[0] == width or len(row) != width)


def _fields(row: list[str], header: list[str], delimiter: str, source: Source) -> dict[str, str]:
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
    return fields


def _json_list(cell: str) -> Any:
    try:
        return json.loads(cell)
    except (ValueError, RecursionError):
        return cell
