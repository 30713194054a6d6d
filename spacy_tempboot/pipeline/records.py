"""A doc's expressions as plain records, in the form that `tempboot tag` writes."""

from collections.abc import Iterable, Mapping
from typing import Any

from spacy.tokens import Doc

from ..core.records import Record, as_record, record_of
from ..text.spans import CharSpan
from . import timex_extensions  # noqa: F401
from .analysis import analysis_of
from .annotations import read_entries, write_expressions
from .factories import SPANS_KEY
from .values import FIELDS, Place, Stored, set_span_values, span_values


def read_values(doc: Doc, key: str = SPANS_KEY) -> dict[Place, dict[str, Any]]:
    """The fields of each expression in a span group, by its exact characters."""
    return {
        (span.start_char + start, span.start_char + end): as_record(fields)
        for span in analysis_of(doc, key).get(key, ())
        for start, end, fields in span_values(doc, span.start_char, span.end_char)
    }


def expressions(doc: Doc, key: str = SPANS_KEY) -> list[Record]:
    """The expressions in text order, with exact characters and any values."""
    workspace = analysis_of(doc, key).workspace()
    # `doc.text` joins all the tokens again each time.
    text = workspace.pieces.text if workspace else doc.text
    values = read_values(doc, key)
    distinct = {entry[2:5]: CharSpan(*entry[2:7]) for entry in reversed(read_entries(doc, key))}
    return [record_of(text, found, values.get(found[:2], {})) for found in sorted(distinct.values())]


def set_expressions(doc: Doc, records: Iterable[Mapping[str, Any]], key: str = SPANS_KEY) -> None:
    """Store records on a doc as the components would. Each needs only `start`, `end` and `label`."""
    records = list(records)
    found = [
        CharSpan(r["start"], r["end"], r["label"], r.get("rule", ""), r.get("score", 1.0)) for r in records
    ]
    fields = {(r["start"], r["end"]): {name: r[name] for name in FIELDS if name in r} for r in records}
    stored: dict[Place, list[Stored]] = {}
    for first, last, start, end, *_ in write_expressions(doc, key, found):
        if own := fields.pop((start, end), None):
            stored.setdefault((first, last), []).append((start - first, end - first, own))
    for place, values in stored.items():
        set_span_values(doc, *place, values)
