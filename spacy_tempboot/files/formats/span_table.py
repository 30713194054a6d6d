"""Writing CSV and TSV, with a row for each span."""

import codecs
import csv
import re
from collections.abc import Iterable
from typing import Any, BinaryIO

from ...text.parts import encodable
from ...timex.write.draft import FIELDS
from ..documents import Document, SpanRecord
from ..labels import TIMEX_ATTRIBUTES
from ..sentences import sentence, without_markup

_FIRST_COLUMNS = ("start", "end", "text", "label", *TIMEX_ATTRIBUTES, "rule", "score")
_LAST_COLUMNS = ("sentence", "stamp", "part_of", "confidence", "lang")
_VALUE_COLUMNS = (name for name in FIELDS if name not in (*_FIRST_COLUMNS, *_LAST_COLUMNS, "why", "rivals"))
_SPAN_COLUMNS = (*_FIRST_COLUMNS, *_VALUE_COLUMNS, *_LAST_COLUMNS)
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_NEGATIVE_DURATION = re.compile(r"-P[\dA-Z.]+")


def write_csv(documents: Iterable[Document], file: BinaryIO, delimiter: str = ",") -> None:
    """A document without spans gets a row with only its id and date."""
    # With every text in quotes, a spreadsheet that splits at semicolons cannot find a formula inside one.
    writer = csv.writer(codecs.getwriter("utf-8")(file), delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(("id", "dct", *_SPAN_COLUMNS))
    for document in documents:
        shown = without_markup(document)
        quoted = (sentence(shown.text, span["start"], span["end"]) for span in shown.spans)
        for span in [_row(document.text, *each) for each in zip(document.spans, quoted)] or [{}]:
            fields = {"id": document.id, "dct": document.dct} | {n: span.get(n) for n in _SPAN_COLUMNS}
            writer.writerow(_cell(name, value) for name, value in fields.items())


def write_tsv(documents: Iterable[Document], file: BinaryIO) -> None:
    write_csv(documents, file, "\t")


def _row(text: str, span: SpanRecord, quoted: str) -> SpanRecord:
    return {**span, "text": text[span["start"] : span["end"]], "sentence": quoted}


def _cell(name: str, value: Any) -> Any:
    if isinstance(value, list | tuple):
        # ISO 8601 writes an interval with a slash, and an open end as two dots.
        value = ("|" if name in ("readings", "exdates") else "/").join(str(item or "..") for item in value)
    if not isinstance(value, str) or (name == "offset" and _NEGATIVE_DURATION.fullmatch(value)):
        return value
    # A spreadsheet takes what follows an apostrophe as text, never as a formula.
    is_formula = value.lstrip().startswith(_FORMULA_STARTS) or value.startswith(("\t", "\r"))
    return "'" * is_formula + encodable(value)
