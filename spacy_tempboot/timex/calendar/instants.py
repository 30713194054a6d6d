"""The first instant of a value, and the one after its last."""

import re
from datetime import date, datetime, timedelta
from functools import lru_cache

from .moments import SEASON_STARTS, Moment, bounds
from .zones import zone_of

Instants = tuple[str, str]
"""In ISO 8601."""

DAY_PART_HOURS = {
    "MO": (6, 12),
    "MI": (11, 14),
    "AF": (12, 18),
    "EV": (18, 22),
    "NI": (21, 30),
    "DT": (6, 18),
}
_POINT = re.compile(
    r"(?P<year>\d{1,4})(?:-(?:W(?P<week>\d\d)(?:-(?P<weekday>WE|\d))?|(?P<part>Q[1-4]|H[12]|SP|SU|FA|WI)"
    r"|(?P<month>\d\d)(?:-(?P<day>\d\d))?))?"
    r"(?:T(?:(?P<day_part>[A-Z]{2})|(?P<clock>\d\d(?::\d\d){0,2})(?P<zone>Z|[+-]\d\d(?::\d\d)?)?))?"
)
_SCALES = ("millennium", "century", "decade", "year")


def moment_of(value: str) -> Moment | None:
    """The moment that a TIMEX3 value names, if it has no X fields."""
    match = _POINT.fullmatch(value)
    if not match:
        return None
    digits, week, weekday, part, month, day, day_part, clock, zone = match.groups()
    year, time = int(digits.ljust(4, "0")), (day_part or clock or "", zone or "")
    try:
        if week:
            first = date.fromisocalendar(year, int(week), 6 if weekday == "WE" else int(weekday or 1))
            grain = "weekend" if weekday == "WE" else "day" if weekday else "week"
            return Moment(grain, first.year, first.month, first.day, None, *time)
        if month:
            first = date(year, int(month), int(day or 1))
            return (
                Moment("day", year, first.month, first.day, None, *time)
                if day
                else Moment("month", year, first.month)
            )
    except ValueError:
        return None
    if part in SEASON_STARTS:
        return Moment("season", year - (part == "WI"), SEASON_STARTS[part])
    if part:
        grain, months = ("half", 6) if part[0] == "H" else ("quarter", 3)
        return Moment(grain, year, (int(part[1]) - 1) * months + 1)
    return Moment(_SCALES[len(digits) - 1], year)


def edges(moment: Moment) -> tuple[datetime, datetime] | None:
    """None unless the calendar fixes both, and they lie in the years 1 to 9999."""
    days = bounds(moment)
    if not days:
        return None
    try:
        start = datetime.fromordinal(days[0])
        if not moment.time or moment.grain != "day":
            return start, datetime.fromordinal(days[1] + 1)
        if moment.time in DAY_PART_HOURS:
            first, last = DAY_PART_HOURS[moment.time]
            return start + timedelta(hours=first), start + timedelta(hours=last)
        seconds = list(zip((3600, 60, 1), map(int, moment.time.split(":"))))
        start += timedelta(seconds=sum(size * count for size, count in seconds))
        start = start.replace(tzinfo=zone_of(moment.zone)) if moment.zone else start
        return start, start + timedelta(seconds=seconds[-1][0])
    except (ValueError, OverflowError):
        return None


def written_instant(instant: datetime, zone: str | None) -> str:
    """An instant with no zone of its own is put in the one given."""
    if zone and not instant.tzinfo:
        instant = instant.replace(tzinfo=zone_of(zone))
    # The seconds of an old local mean time's offset are dropped, as ISO 8601 has no place for them.
    return instant.isoformat()[:25]


@lru_cache(maxsize=8192)
def instants(moment: Moment, zone: str | None) -> Instants | None:
    known = edges(moment)
    return known and (written_instant(known[0], zone), written_instant(known[1], zone))
