"""Python objects for TIMEX3 values."""

import re
from datetime import date, datetime, timedelta, timezone
from fractions import Fraction

from dateutil.relativedelta import relativedelta

from .calendar.durations import whole_amounts
from .calendar.moments import MONTHS_IN, SEASON_STARTS

_POINT = re.compile(
    r"(?P<year>\d{1,4})(?:-(?:W(?P<week>\d\d)(?:-(?P<weekday>WE|\d))?|(?P<part>Q\d|H\d|SP|SU|FA|WI)"
    r"|(?P<month>\d\d)(?:-(?P<day>\d\d))?))?"
    r"(?:T(?:(?P<day_part>[A-Z]{2})|(?P<clock>\d\d(?::\d\d){0,2})(?P<zone>Z|[+-]\d\d(?::\d\d)?)?))?"
)
_DAY_PART_HOURS = {
    "MO": (6, 12),
    "MI": (11, 14),
    "AF": (12, 18),
    "EV": (18, 22),
    "NI": (21, 30),
    "DT": (6, 18),
}
_AMOUNT = re.compile(r"(\d*\.?\d+)([A-Z]+)")
_UNITS = (
    {"ML": "millennium", "CE": "century", "DE": "decade", "Y": "year", "Q": "quarter", "M": "month"}
    | {"W": "week", "D": "day"},
    {"H": "hour", "M": "minute", "S": "second"},
)


def interval_of(value: str) -> tuple[datetime, datetime] | None:
    """The start of a date or time, and the instant after its end. None unless the calendar fixes both."""
    match = _POINT.fullmatch(value)
    try:
        return _interval(match) if match else None
    except (ValueError, OverflowError, KeyError):
        return None


def _interval(match: re.Match[str]) -> tuple[datetime, datetime]:
    years = 10 ** (4 - len(match["year"]))
    year, part = int(match["year"]) * years, match["part"]
    if match["week"]:
        weekday = match["weekday"]
        day = date.fromisocalendar(year, int(match["week"]), 6 if weekday == "WE" else int(weekday or 1))
        start = datetime(day.year, day.month, day.day)
        length = relativedelta(days=2 if weekday == "WE" else 1 if weekday else 7)
    elif part:
        months = 6 if part[0] == "H" else 3
        start = datetime(year - (part == "WI"), SEASON_STARTS.get(part) or (int(part[1]) - 1) * months + 1, 1)
        length = relativedelta(months=months)
    else:
        start = datetime(year, int(match["month"] or 1), int(match["day"] or 1))
        length = (
            relativedelta(days=1)
            if match["day"]
            else relativedelta(months=1 if match["month"] else 12 * years)
        )
    if match["day"] and match["day_part"]:
        first, last = _DAY_PART_HOURS[match["day_part"]]
        return start + timedelta(hours=first), start + timedelta(hours=last)
    if match["day"] and match["clock"]:
        fields = list(zip(("hours", "minutes", "seconds"), map(int, match["clock"].split(":"))))
        start = (start + timedelta(**dict(fields))).replace(tzinfo=_zone(match["zone"]))
        return start, start + timedelta(**{fields[-1][0]: 1})
    return start, start + length


def _zone(written: str | None) -> timezone | None:
    if not written or written == "Z":
        return timezone.utc if written else None
    offset = timedelta(hours=int(written[1:3]), minutes=int(written[4:] or 0))
    return timezone(-offset if written[0] == "-" else offset)


def duration_of(value: str) -> timedelta | relativedelta | None:
    """A `timedelta`, or a `relativedelta` if there are months or years, whose length varies."""
    if not value.startswith("P") or "X" in value:
        return None
    amounts = [
        (units.get(code, ""), Fraction(digits))
        for units, part in zip(_UNITS, value[1:].split("T"))
        for digits, code in _AMOUNT.findall(part)
    ]
    if not amounts or not all(unit for unit, _ in amounts):
        return None
    months, exact = 0, timedelta()
    try:
        for unit, count in whole_amounts(tuple(amounts)):
            if unit in MONTHS_IN:
                months += int(count or 0) * MONTHS_IN[unit]
            else:
                exact += timedelta(**{f"{unit}s": float(count or 0)})
    except OverflowError:
        return None
    return relativedelta(months=months) + exact if months else exact
