"""An iCalendar file (RFC 5545), with an event for each day, time, range, deadline and recurrence.

- A message's stamp, a bare week, month or year, a length of time, and anything whose date is unknown give
  no event.
- Two mentions of one time are one event if one sentence only repeats words of the other. The day of a time,
  and the bounds of a set, are no events of their own.
- An event's id comes from its sentence, its start and its document's id, so a second import adds no copies,
  even from a mailbox that has grown.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import MAXYEAR, date, datetime, timedelta, timezone, tzinfo
from typing import BinaryIO
from zoneinfo import ZoneInfo

from icalendar import Event, vRecur

from ...text.parts import encodable
from ...timex.calendar.recurring import occurrences
from ..documents import Document
from ..entries import Entry, entries
from ..sentences import sentence, sentence_bounds, without_markup
from .ical_zones import FIRST_YEAR, zone_component, zone_with_offset

_HEAD = b"BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//spacy_tempboot//tempboot//EN\r\n"
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f]")
_LONGEST_PERIOD = timedelta(days=2, hours=1)
_MAX_SUMMARY_CHARS = 120
_WITHIN_A_DAY = re.compile(r"FREQ=(SECOND|MINUTE|HOUR)LY|BY(SECOND|MINUTE|HOUR)")
_LINE_NUMBER = re.compile(r":\d+$")
# In scripts without spaces, which start at U+0E00, each character stands for a word.
_WORD = re.compile(r"[^\W\u0e00-\U0010ffff]+|[^\W]")
_SHORTEST_TOPIC = 4
_MOST_COMPARED = 50


def write_ics(documents: Iterable[Document], file: BinaryIO) -> str:
    """Events are written as they come, each zone before its first one. Returns a note on their number."""
    file.write(_HEAD)
    written: set[str] = set()
    digests: Counter[str] = Counter()
    for document in map(without_markup, documents):
        appointments = _appointments(document)
        sentences = Counter(sentence(document.text, *entry.extent) for entry in appointments)
        for entry in appointments:
            name, zone = _zone(entry)
            if zone and name not in written:
                written.add(name)
                file.write(zone_component(name, zone))
            digests[digest := _digest(document, entry)] += 1
            file.write(_event(document, entry, f"{digest}-{digests[digest]}@tempboot", sentences).to_ical())
    if not digests:
        # A calendar must hold at least one component.
        file.write(zone_component("UTC", timezone.utc))
    file.write(b"END:VCALENDAR\r\n")
    return f"events: {digests.total():,}"


def _digest(document: Document, entry: Entry) -> str:
    """It does not depend on where an entry stands in its file, so that a second import adds no copies."""
    name = _LINE_NUMBER.sub("", str(document.id))
    words = " ".join(document.text[slice(*entry.extent)].split())
    parts = name, sentence(document.text, *entry.extent), words, entry.start.isoformat(), entry.field("rrule")
    return hashlib.sha256(encodable(repr(parts)).encode()).hexdigest()[:32]


def _appointments(document: Document) -> list[Entry]:
    """A stamp, or a mention of a week or a month, is no appointment. One that is repeated is only one."""
    chosen: list[Entry] = []
    at_same_time: dict[object, list[tuple[int, set[str]]]] = {}
    for entry in entries(document):
        if entry.field("stamp") or (entry.all_day and _WITHIN_A_DAY.search(entry.field("rrule"))):
            continue
        is_period = entry.end and entry.end - entry.start > _LONGEST_PERIOD
        if is_period and not any(map(entry.field, ("interval", "when", "rrule"))):
            continue
        topic = _topic(document.text, entry)
        others = at_same_time.setdefault((entry.start, entry.field("rrule"), entry.all_day and entry.end), [])
        same = next((at for at, its in others[-_MOST_COMPARED:] if its <= topic or topic <= its), None)
        if same is None:
            others.append((len(chosen), topic))
            chosen.append(entry)
        elif entry.end and not chosen[same].end:
            chosen[same] = entry
    return chosen


def _topic(text: str, entry: Entry) -> set[str]:
    """The words of an entry's sentence that may tell it from another at the same time."""
    start, end = entry.extent
    first, last = sentence_bounds(text, start, end)
    words = _WORD.findall(f"{text[first:start]} {text[end:last]}")
    return {
        word.lower()
        for position, word in enumerate(words)
        if len(word) >= _SHORTEST_TOPIC or not (word.islower() or position == 0)
    }


def _zone(entry: Entry) -> tuple[str, tzinfo | None]:
    """The TZID and zone of an event's times. Without one they are in UTC, or local if they have no offset."""
    name, rule = entry.field("zone"), entry.field("rrule")
    if entry.all_day or not (rule or entry.start.year >= FIRST_YEAR):
        return "", None
    if name:
        return name, ZoneInfo(name)
    # A rule's hours and days are local, so its start cannot be moved to UTC.
    is_local = rule and ("BY" in rule or not _WITHIN_A_DAY.search(rule)) and entry.start.utcoffset()
    return zone_with_offset(entry.start) if is_local else ("", None)


def _event(document: Document, entry: Entry, uid: str, sentences: Counter[str]) -> Event:
    event = Event()
    name, zone = _zone(entry)
    parameters = {"TZID": name} if zone else {}
    event.add("uid", uid)
    event.add("dtstamp", datetime.fromisoformat((document.dct or "1970-01-01")[:10] + "T00:00+00:00"))
    start = _local(entry.start, entry, zone)
    event.add("dtstart", start, parameters=parameters)
    if entry.end and (end := _local(entry.end, entry, zone)) > start:
        event.add("dtend", end, parameters=parameters)
    if rule := entry.field("rrule"):
        event.add("rrule", _recurrence(rule, entry, zone))
        for skipped in _skipped(rule, entry, zone):
            event.add("exdate", _local(skipped, entry, zone), parameters=parameters)
    quoted = sentence(document.text, *entry.extent)
    # The events of one sentence are told apart by their own words.
    words = " ".join(document.text[slice(*entry.extent)].split())
    summary = f"{words}: {quoted}" if sentences[quoted] > 1 else quoted
    if len(summary) > _MAX_SUMMARY_CHARS:
        summary = f"{summary[: _MAX_SUMMARY_CHARS - 1]}…"
    event.add("summary", _text("[assumed] " * entry.assumed + summary))
    event.add("description", _text("\n".join([quoted, "", *_facts(document, entry)])))
    if entry.is_tentative:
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
        if own := zone or entry.start.tzinfo:
            until = until.replace(tzinfo=until.tzinfo or own).astimezone(timezone.utc)
        recurrence["UNTIL"] = [until.date() if entry.all_day else until]
    if "FREQ=WEEKLY" in rule:
        # Programs differ in the day that they start a week with, which decides what "every other week" is.
        recurrence.setdefault("WKST", ["MO"])
    return recurrence


def _skipped(rule: str, entry: Entry, zone: tzinfo | None) -> list[datetime]:
    """An EXDATE removes one occurrence, so a day needs one for each of its times."""
    days = set(entry.skipped_days)
    if not days:
        return []
    parts = dict(part.split("=") for part in rule.split(";") if not part.startswith("UNTIL"))
    coming = occurrences(
        parts, entry.start.replace(tzinfo=None), datetime.combine(max(days), datetime.max.time())
    )
    return [occurrence for occurrence in coming if occurrence.date() in days]


def _facts(document: Document, entry: Entry) -> Iterator[str]:
    for span in entry.spans:
        words = " ".join(document.text[span["start"] : span["end"]].split())
        names = ("value", "mod", "anchor", "offset", "when", "basis", "confidence")
        facts = [f"{name} {span[name]}" for name in names if span.get(name)]
        facts += [f"or {other}" for other in span.get("readings") or () if other != span.get("value")]
        yield f'"{words}": {", ".join(facts)}'
    yield f"From {document.id}"


def _text(text: str) -> str:
    return _CONTROL.sub(" ", encodable(text))
