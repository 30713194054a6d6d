"""What a document puts on a calendar or a timeline. The spans of one range or one set make one entry."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import MAXYEAR, MINYEAR, date, datetime, time, timedelta
from itertools import groupby

from ..timex.objects import interval_of
from ..timex.write.confidence import SURE
from .documents import Document, SpanRecord
from .sentences import sentence_bounds

_CLOCK = re.compile(r"[\dX]T\d")
_NEAR = 6
"""How many entries may lie between one and its part."""
_DAY_PART = re.compile(r"T[A-Z]{2}$")


@dataclass
class Entry:
    spans: list[SpanRecord]
    start: datetime
    end: datetime | None
    """None for a time of day with no stated end. The last of some whole days ends at the next midnight."""
    all_day: bool

    def field(self, name: str) -> str:
        return next((str(span[name]) for span in self.spans if span.get(name)), "")

    @property
    def assumed(self) -> bool:
        return any(span.get("basis") == "assumed" for span in self.spans)

    @property
    def is_tentative(self) -> bool:
        """Whether a part of it is not sure. Labels from a file may have only a basis to tell that."""
        confidences = [float(span["confidence"]) for span in self.spans if "confidence" in span]
        return min(confidences) < SURE if confidences else self.assumed

    @property
    def skipped_days(self) -> list[date]:
        return sorted({date.fromisoformat(day) for span in self.spans for day in span.get("exdates") or ()})

    @property
    def extent(self) -> tuple[int, int]:
        return self.spans[0]["start"], self.spans[-1]["end"]


def entries(document: Document) -> list[Entry]:
    """In text order. An expression whose date is not known, or that is only a length of time, has none."""
    found = [entry for spans in _groups(document) if (entry := _entry(spans))]
    # Neither the day of "on Monday at 3pm" nor that of "every Friday except 29 March" is an entry of its own.
    return [
        entry
        for index, entry in enumerate(found)
        if not any(_is_part_of(entry, other) for other in found[max(index - _NEAR, 0) : index + _NEAR + 1])
    ]


def _groups(document: Document) -> Iterator[list[SpanRecord]]:
    def shared(span: SpanRecord) -> object:
        if span.get("rrule"):
            return span["rrule"], sentence_bounds(document.text, span["start"], span["end"])
        return tuple(span["interval"]) if span.get("interval") else span["start"]

    for _, spans in groupby(sorted(document.spans, key=lambda span: span["start"]), shared):
        yield list(spans)


def _entry(spans: list[SpanRecord]) -> Entry | None:
    fields = {name: value for span in reversed(spans) for name, value in span.items()}
    whole = _instants(fields.get("interval") or ())
    if fields.get("rrule"):
        if not (first := _instants([fields.get("first")])):
            return None
        all_day = "T" not in fields["first"]
        length = whole[1] - whole[0] if whole else timedelta(days=all_day)
        return Entry(spans, first[0], first[0] + length if length else None, all_day)
    if whole:
        timed = any(_CLOCK.search(str(span.get("value"))) for span in spans)
        return Entry(spans, whole[0], whole[1], not timed and whole[0].time() == whole[1].time() == time())
    value = str(fields.get("when") or fields.get("value") or "")
    if fields.get("when") or "rule" not in fields:
        # Labels from a file have only their values.
        edges = [] if fields.get("type") == "SET" else _on_calendar(interval_of(value) or ())
    else:
        edges = _instants([fields.get("begins"), fields.get("ends")])
    if not edges:
        return None
    if _CLOCK.search(value):
        return Entry(spans, edges[0], None, False)
    if _DAY_PART.search(value):
        # The text does not say which hours "Monday evening" has.
        day = edges[0].replace(hour=0, minute=0)
        edges = [day, day + timedelta(days=1)]
    return Entry(spans, edges[0], edges[1], True)


def _instants(written: list[str | None] | tuple[()]) -> list[datetime]:
    """All of them, or none if one is open or is not on the calendar."""
    try:
        return _on_calendar(datetime.fromisoformat((each or "").replace("Z", "+00:00")) for each in written)
    except ValueError:
        return []


def _on_calendar(instants: Iterable[datetime]) -> list[datetime]:
    """Databases write the years 1 and 9999 for "no date", and a day more or less there overflows."""
    found = list(instants)
    return found if all(MINYEAR < instant.year < MAXYEAR for instant in found) else []


def _is_part_of(day: Entry, other: Entry) -> bool:
    """Whether an entry only names the day of a time, or a day that starts, ends or is left out of a set."""
    if day is other or day.field("rrule"):
        return False
    rule = other.field("rrule")
    if day.field("part_of") == "series":
        return bool(rule)
    # Labels from a file have no basis, and do not say what they are part of.
    if day.field("when") or not day.all_day or (day.field("basis") and not day.field("part_of")):
        return False
    first, last = day.start.date(), ((day.end or day.start) - timedelta(1)).date()
    # Midnight ends the day that it is named with.
    own_day = other.start.date() - timedelta("T24" in other.field("value"))
    starts = first == last == own_day and (bool(rule) or not other.all_day)
    return starts or f"UNTIL={first:%Y%m%d}" in rule or first in other.skipped_days
