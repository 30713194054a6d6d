"""A doc's expressions as plain records, in the form that `tempboot tag` writes."""

from typing import Any

from spacy.tokens import Doc

from .analysis import analysis_of
from .annotations import read_expressions
from .factories import SPANS_KEY
from .normalizer import read_values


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
