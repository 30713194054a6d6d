"""Expressions as plain records, in the form that `tempboot tag` writes."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..text.pieces import Pieces
from ..text.spans import CharSpan, PieceSpan, new_char_span

Record = dict[str, Any]


def in_characters(spans: Iterable[PieceSpan], pieces: Pieces) -> list[CharSpan]:
    characters = pieces.characters
    return [new_char_span(characters(span[0], span[1]) + span[2:]) for span in spans]


def as_record(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The fields as JSON would give them back, with lists for tuples."""
    return {name: list(field) if type(field) is tuple else field for name, field in fields.items()}


def record_of(text: str, found: CharSpan, fields: Mapping[str, Any], offset: int = 0) -> Record:
    start, end, label, rule, score = found
    return {
        "start": start + offset,
        "end": end + offset,
        "label": label,
        "text": text[start:end],
        **as_record(fields),
        "rule": rule,
        "score": round(float(score), 4),
    }
