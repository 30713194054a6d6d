"""Records as the page shows them. A text goes out in segments, which the page only has to draw."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from math import log1p
from typing import Any

from babel.dates import format_timedelta

from ..core.records import Record
from ..files.documents import Document
from ..files.entries import entries
from ..learn.values.search import meanings_for, meanings_for_rule
from ..timex.objects import interval_of
from ..timex.write.confidence import SURE

View = dict[str, Any]
_DETAILS = ("type", "value", "mod", "when", "anchor", "offset", "rrule", "interval", "basis")
_WIDEST_GAP_DAYS = 3650


def in_words(value: str, kind: str = "") -> str:
    """A TIMEX3 value in English, or as it stands if it has no name."""
    if re.fullmatch(r"\d{4}-\d\d-\d\d(T.*)?", value) and (edges := interval_of(value[:10])):
        day = f"{edges[0]:%A} {edges[0].day} {edges[0]:%B} {edges[0].year}"
        time = in_words(value[10:]) if value[11:13].isalpha() else value[11:]
        return f"{day}, {time}" if time else day
    if re.fullmatch(r"\d{4}-XX-XX", value):
        return f"some day in {value[:4]}"
    if week := re.fullmatch(r"(\d{4})-W(\d\d)(-WE)?", value):
        return f"{'the weekend of ' * bool(week[3])}week {int(week[2])} of {week[1]}"
    phrases = meanings_for({"value": value, "type": kind}, None)
    return next((each for each in phrases if value[:4] in each), phrases[0] if phrases else value)


def confidence_of(record: Record) -> float:
    """A pipeline that gives no values has only scores."""
    return record["confidence" if "confidence" in record else "score"]


def span_view(record: Record) -> View:
    rules = meanings_for_rule(record["rrule"]) if "rrule" in record else []
    words = rules[0] if rules else in_words(record.get("value", ""), record.get("type", "")) or "no value"
    rivals = dict.fromkeys(record.get("readings", ()), None) | dict(record.get("rivals", ()))
    field = "when" if "anchor" in record and record.get("type") == "DURATION" else "value"
    confidence = confidence_of(record)
    choices = [
        {"right": value if field == "value" else f"when={value}", "words": in_words(value), "share": share}
        for value, share in list(rivals.items())[:5]
        if value != record.get(field) and (share is None or share >= 0.001)
    ]
    choices += [{"right": "when=none", "words": "no date", "share": None}] * ("when" in record)
    return {
        **{name: record[name] for name in ("start", "end", "text")},
        "words": f"{words}, so {in_words(record['when'])}" if "when" in record else words,
        "confidence": confidence,
        "level": "sure" if confidence >= SURE else "likely" if confidence >= 0.5 else "doubtful",
        "details": {name: record[name] for name in _DETAILS if name in record},
        "rivals": choices,
        "why": record.get("why", []),
        "confirm": " ".join(f"{name}={record[name]}" for name in ("value", "when") if name in record),
    }


def document_view(document: Document, records: Sequence[Record], first: int, last: int) -> View:
    """Of the characters `first:last`."""
    shown: list[Record] = []
    segments: list[View] = []
    at = first
    for record in records:
        # The spans of different labels may overlap.
        if at <= record["start"] < last:
            segments.append({"start": at, "text": document.text[at : record["start"]]})
            segments.append({"start": record["start"], "text": record["text"], "span": len(shown)})
            shown.append(record)
            at = record["end"]
    segments.append({"start": at, "text": document.text[at:last]})
    events = {*document.anchors, *(record["anchor"] for record in records if "anchor" in record)}
    return {
        "segments": segments,
        "spans": list(map(span_view, shown)),
        "timeline": list(_timeline(replace(document, spans=shown))),
        "dct": document.dct or "",
        "anchors": {name: document.anchors.get(name, "") for name in sorted(events)},
    }


def _timeline(document: Document) -> Iterator[View]:
    """Gaps grow with the logarithm of the time between, so one stray year leaves the rest apart."""
    numbers = {span["start"]: number for number, span in enumerate(document.spans)}
    before: datetime | None = None
    for entry in sorted(entries(document), key=lambda entry: entry.start.replace(tzinfo=None)):
        start = entry.start.replace(tzinfo=None)
        apart = start - (before or start)
        yield {
            "span": numbers[entry.spans[0]["start"]],
            "gap": min(log1p(apart.days) / log1p(_WIDEST_GAP_DAYS), 1),
            "later": format_timedelta(apart, locale="en") + " later" if apart.days > 1 else "",
        }
        before = start
