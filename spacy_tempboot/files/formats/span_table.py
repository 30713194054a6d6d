"""Writing CSV and TSV, with a row for each span."""

import codecs
import csv
import re
from collections.abc import Iterable
from typing import Any, BinaryIO

from ...pipeline.values import FIELDS
from ...text.parts import encodable
from ..documents import Document, SpanRecord
from ..labels import TIMEX_ATTRIBUTES
from ..sentences import sentence

_FIRST_COLUMNS = ("start", "end", "text", "label", *TIMEX_ATTRIBUTES, "rule", "score")
_SPAN_COLUMNS = (*_FIRST_COLUMNS, *(n for n in FIELDS if n not in (*_FIRST_COLUMNS, "why")), "sentence")
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_NEGATIVE_DURATION = re.compile(r"-P[\dA-Z.]+")


def write_csv(documents: Iterable[Document], file: BinaryIO, delimiter: str = ",") -> None:
    """A document without spans gets a row with only its id and date."""
    # With every text in quotes, a spreadsheet that splits at semicolons cannot find a formula inside one.
    writer = csv.writer(codecs.getwriter("utf-8")(file), delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(("id", "dct", *_SPAN_COLUMNS))
    for document in documents:
        for span in [_quoted(document.text, span) for span in document.spans] or [{}]:
            fields = {"id": document.id, "dct": document.dct} | {n: span.get(n) for n in _SPAN_COLUMNS}
            writer.writerow(_cell(name, value) for name, value in fields.items())


def write_tsv(documents: Iterable[Document], file: BinaryIO) -> None:
    write_csv(documents, file, "\t")


def _quoted(text: str, span: SpanRecord) -> SpanRecord:
    start, end = span["start"], span["end"]
    return {**span, "text": text[start:end], "sentence": sentence(text, start, end)}


def _cell(name: str, value: Any) -> Any:
    if isinstance(value, list | tuple):
        # ISO 8601 writes an interval with a slash, and an open end as two dots.
        value = ("|" if name in ("readings", "exdates") else "/").join(str(item or "..") for item in value)
    if not isinstance(value, str) or (name == "offset" and _NEGATIVE_DURATION.fullmatch(value)):
        return value
    # A spreadsheet takes what follows an apostrophe as text, never as a formula.
    is_formula = value.lstrip().startswith(_FORMULA_STARTS) or value.startswith(("\t", "\r"))
    return "'" * is_formula + encodable(value)
