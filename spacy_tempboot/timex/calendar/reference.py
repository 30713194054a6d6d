"""The date that a document was written on."""

import re
from collections.abc import Mapping
from datetime import date, datetime
from functools import lru_cache

from ...errors import TempbootError
from ...text.parts import encodable
from .moments import Moment
from .zones import written_offset, zone_of

_WHOLE_DATE = re.compile(r"(?:\d{4}-\d\d-\d\d|\d{8})(?:[T ](\d.*))?", re.ASCII)


def reference_time(given: object) -> str:
    """A date, a datetime or an ISO 8601 string for either, as an ISO string. Anything else is refused.

    The name of a zone follows in brackets, as in RFC 9557: 2024-03-09T22:00:00-05:00[America/New_York].
    """
    if isinstance(given, str):
        given = _parse(given.strip()) or given
    # A missing value of pandas is a datetime that does not equal itself.
    if isinstance(given, date) and given == given:
        zone = getattr(given, "tzinfo", None)
        # zoneinfo and pytz have different names for it.
        name = getattr(zone, "key", None) or getattr(zone, "zone", None)
        return f"{given.isoformat()}[{name}]" if name and "/" in name else given.isoformat()
    raise TempbootError(
        f"{given!r:.60} is not a document date. Give a whole date such as 2024-03-15, a date and time "
        "such as 2024-03-15T09:30, or a date or datetime object."
    )


@lru_cache(maxsize=1024)
def _parse(text: str) -> date | None:
    name, text = reference_zone(text), without_zone_name(text)
    match = _WHOLE_DATE.fullmatch(text)
    try:
        if not (match and match[1]):
            digits = text.replace("-", "")
            return match and date(int(digits[:4]), int(digits[4:6]), int(digits[6:]))
        # It is slow to import, and most documents have no time of day.
        from dateutil.parser import isoparse

        when = isoparse(text)
        if name:
            return when.astimezone(zone_of(name)) if when.tzinfo else when.replace(tzinfo=zone_of(name))
        return when
    except (ValueError, OverflowError, LookupError, OSError):
        return None


def reference_zone(iso: str) -> str | None:
    return iso[iso.index("[") + 1 : -1] if "[" in iso else None


def without_zone_name(iso: str) -> str:
    return iso.partition("[")[0]


@lru_cache(maxsize=1024)
def reference_moment(iso: str, zone: str | None = None) -> Moment:
    """The moment of a string from `reference_time`. If it has an offset, it is moved to the zone given."""
    iso = without_zone_name(iso)
    when = datetime.fromisoformat(iso)
    if zone and when.tzinfo and 1 < when.year < 9999:
        when = when.astimezone(zone_of(zone))
    time = f"{when:%H:%M:%S}" if "T" in iso else ""
    offset = written_offset(when) if when.tzinfo else ""
    return Moment("day", when.year, when.month, when.day, None, time, "Z" if offset == "+00" else offset)


def anchor_dates(given: Mapping[str, object] | None) -> dict[str, str]:
    """The names of events, with their dates in ISO 8601. An event whose date is None is left out."""
    if not isinstance(given, Mapping | None):
        raise TempbootError(f"Anchors map the names of events to their dates, unlike {given!r:.60}.")
    dates = {}
    for name, when in (given or {}).items():
        try:
            # A missing value of pandas does not equal itself.
            if when is not None and when == when:
                dates[encodable(str(name))] = reference_time(when)
        except TempbootError:
            raise TempbootError(
                f"The anchor {name!r} needs a date such as 2024-03-15, not {when!r:.60}."
            ) from None
    return dates
