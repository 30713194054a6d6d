"""An iCalendar file (RFC 5545), with an event for each day, time, range, deadline and recurrence."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import MAXYEAR, date, datetime, timedelta, timezone, tzinfo
from typing import BinaryIO
from zoneinfo import ZoneInfo

from icalendar import Event, Timezone, vRecur

from ...text.parts import encodable
from ..documents import Document
from ..entries import Entry, entries
from ..sentences import sentence

_HEAD = b"BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//spacy_tempboot//tempboot//EN\r\n"
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f]")
_LONGEST_PERIOD = timedelta(days=2, hours=1)
_MAX_SUMMARY_CHARS = 120
_WITHIN_A_DAY = re.compile(r"FREQ=(SECOND|MINUTE|HOUR)LY|BY(SECOND|MINUTE|HOUR)")
# icalendar lists a zone's changes of offset for these years.
_ZONE_YEARS = range(1971, 2037)


def write_ics(documents: Iterable[Document], file: BinaryIO) -> str:
    """Events are written as they come, each zone before its first one. Returns a note on their number."""
    file.write(_HEAD)
    written: set[str] = set()
    count = 0
    for document in documents:
        digest = hashlib.sha256(encodable(f"{document.id} {document.text}").encode()).hexdigest()
        appointments = list(_appointments(document))
        sentences = Counter(sentence(document.text, *entry.extent) for entry in appointments)
        for entry in appointments:
            name, zone = _zone(entry)
            if zone and name not in written:
                written.add(name)
                file.write(Timezone.from_tzinfo(zone, name).to_ical())
            file.write(_event(document, entry, digest, sentences).to_ical())
            count += 1
    if not count:
        # A calendar must hold at least one component.
        file.write(Timezone.from_tzinfo(timezone.utc, "UTC").to_ical())
    file.write(b"END:VCALENDAR\r\n")
    return f"events: {count:,}"


def _appointments(document: Document) -> Iterator[Entry]:
    """A mention of a week, a month or a year is no appointment, and one that is repeated is only one."""
    chosen: dict[object, Entry] = {}
    for entry in entries(document):
        if entry.all_day and _WITHIN_A_DAY.search(entry.field("rrule")):
            continue
        is_period = entry.end and entry.end - entry.start > _LONGEST_PERIOD
        if is_period and not any(map(entry.field, ("interval", "when", "rrule"))):
            continue
        # Several things may be due on one day.
        apart = (entry.end, sentence(document.text, *entry.extent)) if entry.all_day else None
        key = entry.start, entry.field("rrule"), apart
        if key not in chosen or (entry.end and not chosen[key].end):
            chosen[key] = entry
    return iter(chosen.values())


def _zone(entry: Entry) -> tuple[str, tzinfo | None]:
    """The TZID and zone of an event's times. Without one they are in UTC, or local if they have no offset."""
    name, recurs = entry.field("zone"), entry.field("rrule")
    if entry.all_day or not (recurs or entry.start.year in _ZONE_YEARS):
        return "", None
    if name:
        return name, ZoneInfo(name)
    # A rule's hours and weekdays are local, so its start cannot be moved to UTC.
    return (f"UTC{entry.start:%z}", entry.start.tzinfo) if recurs else ("", None)


def _event(document: Document, entry: Entry, digest: str, sentences: Counter[str]) -> Event:
    event = Event()
    name, zone = _zone(entry)
    # The same text gives the same ids, so that a second import adds no copies.
    event.add("uid", f"{digest[:32]}-{entry.extent[0]}-{entry.start.date()}@tempboot")
    event.add("dtstamp", datetime.fromisoformat((document.dct or "1970-01-01")[:10] + "T00:00+00:00"))
    for edge, instant in (("dtstart", entry.start), ("dtend", entry.end)):
        if instant and (edge == "dtstart" or _local(instant, entry, zone) > _local(entry.start, entry, zone)):
            event.add(edge, _local(instant, entry, zone), parameters={"TZID": name} if zone else {})
    if rule := entry.field("rrule"):
        event.add("rrule", _recurrence(rule, entry, zone))
        start = _local(entry.start, entry, zone)
        for day in entry.skipped_days:
            event.add("exdate", start + (day - entry.start.date()), parameters={"TZID": name} if zone else {})
    quoted = sentence(document.text, *entry.extent)
    # The events of one sentence are told apart by their own words.
    words = " ".join(document.text[slice(*entry.extent)].split())
    summary = f"{words}: {quoted}" if sentences[quoted] > 1 else quoted
    if len(summary) > _MAX_SUMMARY_CHARS:
        summary = f"{summary[: _MAX_SUMMARY_CHARS - 1]}…"
    event.add("summary", _text("[assumed] " * entry.assumed + summary))
    event.add("description", _text("\n".join([quoted, "", *_facts(document, entry)])))
    if entry.assumed:
        event.add("status", "TENTATIVE")
    return event


def _local(instant: datetime, entry: Entry, zone: tzinfo | None) -> date:
    if entry.all_day:
        return instant.date()
    if zone:
        return (instant.astimezone(zone) if instant.tzinfo else instant).replace(tzinfo=None)
    offset = entry.start.tzinfo and (instant.tzinfo or entry.start.tzinfo)
    return instant.replace(tzinfo=offset).astimezone(timezone.utc) if offset else instant.replace(tzinfo=None)


def _recurrence(rule: str, entry: Entry, zone: tzinfo | None) -> vRecur:
    """UNTIL must be of the start's kind: a day, a local time, or UTC if the start has a zone."""
    recurrence = vRecur.from_ical(rule)
    for until in recurrence.pop("UNTIL", ()):
        if until.year == MAXYEAR:
            break
        if not isinstance(until, datetime):
            until = datetime(until.year, until.month, until.day, 23, 59, 59)
        if zone:
            until = until.replace(tzinfo=until.tzinfo or zone).astimezone(timezone.utc)
        recurrence["UNTIL"] = [until.date() if entry.all_day else until]
    return recurrence


def _facts(document: Document, entry: Entry) -> Iterator[str]:
    for span in entry.spans:
        words = " ".join(document.text[span["start"] : span["end"]].split())
        names = ("value", "mod", "anchor", "offset", "when", "basis")
        facts = [f"{name} {span[name]}" for name in names if span.get(name)]
        facts += [f"or {other}" for other in span.get("readings") or () if other != span.get("value")]
        yield f'"{words}": {", ".join(facts)}'
    yield f"From {document.id}"


def _text(text: str) -> str:
    return _CONTROL.sub(" ", encodable(text))
