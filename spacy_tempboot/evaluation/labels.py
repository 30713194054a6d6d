"""Labels that want values, and whether records have them."""

import re
from typing import Any, NamedTuple

Span = dict[str, Any]
FIELDS = ("value", "when", "begins", "rrule")
_TIME = re.compile(r"([^P]*T\d\d)(:\d\d)?(:\d\d)?(?:Z|[+-][\d:]+)?")
_VALID = re.compile(r"(?!\d{4}-\d\d-(\d\d-)?W|P\d+H|.*[# a-z]|\d{4}-WXX$)")
"""Some labels are no TIMEX3, or leave out the number of a week that the date gives."""


class Labelled(NamedTuple):
    name: str
    text: str
    spans: list[Span]
    """Each has offsets and wanted fields. A list gives alternatives, and None an absent field."""
    arguments: dict[str, Any]
    """For `extract`."""
    ignore: list[Span] = []
    is_partial: bool = False
    """Whether a span over no label may still be right."""
    joins_spans: bool = False
    """Whether one label may cover several spans, as a day with its time does."""
    has_exact_values_only: bool = False
    """Whether the labels pass over sets and vague values."""


def overlap(first: Span, second: Span) -> bool:
    return first["start"] < second["end"] and second["start"] < first["end"]


def _plain(field: str, value: str) -> object:
    if field == "rrule":
        parts = (part for part in value.split(";") if part not in ("INTERVAL=1", "BYMINUTE=0"))
        return sorted(part[:14] if part.startswith("UNTIL") else part for part in parts)
    time = _TIME.fullmatch(value)
    return time[1] + (time[2] or ":00") + (time[3] or "").removesuffix(":00") if time else value


def has_fields(found: Span, label: Span, fields: tuple[str, ...] = FIELDS) -> bool:
    """Whether a record has what a label wants, apart from zones and zero seconds."""
    for field in filter(label.__contains__, fields):
        own, wanted = found.get(field), label[field] if isinstance(label[field], list) else [label[field]]
        if own is None or field in ("when", "begins"):
            fits = None in wanted if own is None else own.startswith(tuple(filter(None, wanted)))
        else:
            fits = _plain(field, own) in [_plain(field, each) for each in wanted if each]
        if not fits:
            return False
    return True


def verdicts(document: Labelled, records: list[Span]) -> list[bool | None]:
    """For each record, whether it is right. None if the labels do not say."""
    found: list[bool | None] = []
    for record in records:
        labels = [label for label in document.spans if overlap(label, record)]
        is_vague = record.get("type") == "SET" or re.search("X|_", record.get("value", "X"))
        if document.has_exact_values_only and is_vague:
            found.append(None)
        elif not labels:
            is_free = document.is_partial or any(overlap(each, record) for each in document.ignore)
            found.append(None if is_free else False)
        elif not (labels := [label for label in labels if not label.keys().isdisjoint(FIELDS)]) or any(
            record.get("value") in label.get("may", ()) for label in labels
        ):
            found.append(None)
        elif document.joins_spans:
            found.append(any(has_fields(r, label) for label in labels for r in records if overlap(label, r)))
        else:
            found.append(any(has_fields(record, label) for label in labels))
    return found


def value_label(span: Span) -> Span:
    """A labelled span's offsets, with its value if that can be learned from."""
    is_valid = isinstance(span.get("value"), str) and span["value"] and _VALID.match(span["value"])
    return {name: span[name] for name in ("start", "end", *["value"] * bool(is_valid))}
