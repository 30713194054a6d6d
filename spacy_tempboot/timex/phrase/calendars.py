"""The actions for dates in other calendars."""

import re

from ..calendar.other_calendars import CALENDARS, gregorian_day
from ..meanings import Impossible, Point
from .actions import action

_MIDDLE_DAY, _MIDDLE_MONTH = 15, 6


@action
def other_date(
    *, calendar: str, month: int | None = None, day: int | None = None, year: int | None = None
) -> Point:
    """A day with no year recurs as a holiday does. A month or year gives the one that holds its middle."""
    if year is None:
        return Point(holiday=f"{calendar} {month} {day}")
    middle = 1 if calendar == "hebrew" else _MIDDLE_MONTH
    found = gregorian_day(calendar, year, month or middle, day or _MIDDLE_DAY)
    if not found:
        raise Impossible
    if day is None:
        return Point(found.year, month=month and found.month, mod="APPROX")
    rule = f"{calendar} {month} {day}" if CALENDARS[calendar].is_sighted else None
    return Point(found.year, month=found.month, day=found.day, holiday=rule)


@action
def other_digits(written: Point | str, *, calendar: str) -> Point:
    """A date in digits. It stays Gregorian unless its year is usual in the other calendar."""
    if isinstance(written, str):
        year, month, day = map(int, re.findall(r"\d+", written))
        written = Point(year, month=month, day=day)
    if written.year not in CALENDARS[calendar].usual_years:
        return written
    own_day, own_month = written.numerals or (written.day, written.month)
    return other_date(calendar=calendar, year=written.year, month=own_month, day=own_day)
