"""A doc's expressions as plain records, in the form that `tempboot tag` writes."""

from collections.abc import Iterable, Mapping
from typing import Any

from spacy.tokens import Doc

from ..text.spans import CharSpan
from .analysis import analysis_of
from .annotations import read_expressions, write_expressions
from .factories import SPANS_KEY
from .normalizer import read_values
from .timex_extensions import FIELDS, user_data, values_key


def expressions(doc: Doc, key: str = SPANS_KEY) -> list[dict[str, Any]]:
    """The expressions in text order, with exact characters and any TIMEX3 attributes."""
    # `doc.text` joins all the tokens again each time.
    text = analysis_of(doc).pieces.text
    values = read_values(doc, key)
    found = sorted(expression for _, inside in read_expressions(doc, key) for expression in inside)
    return [
        {
            "start": start,
            "end": end,
            "label": label,
            "text": text[start:end],
            **values.get((start, end), {}),
            "rule": rule,
            "score": round(float(score), 4),
        }
        for start, end, label, rule, score in found
    ]


def set_expressions(doc: Doc, records: Iterable[Mapping[str, Any]], key: str = SPANS_KEY) -> None:
    """Store records on a doc as the components would. Each needs only `start`, `end` and `label`."""
    given = {
        CharSpan(r["start"], r["end"], r["label"], r.get("rule", ""), r.get("score", 1.0)): r for r in records
    }
    write_expressions(doc, key, given)
    for span, inside in read_expressions(doc, key):
        stored = [
            (
                e.start - span.start_char,
                e.end - span.start_char,
                {n: given[e][n] for n in FIELDS if n in given[e]},
            )
            for e in inside
            if e in given
        ]
        if any(attributes for _, _, attributes in stored):
            user_data(doc)[values_key(span.start_char, span.end_char)] = stored
