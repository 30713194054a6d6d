"""The actions for dates in other calendars."""

import re
from datetime import date, timedelta

from ..calendar.other_calendars import CALENDARS, gregorian_day
from ..meanings import Impossible, Point
from .actions import action

_MIDDLE_DAY, _MIDDLE_MONTH = 15, 6
_LONGEST_MONTH = 31
_SHORT_BUDDHIST_YEARS = range(43, 80)
"""From 2543, which is 2000. Other years of two digits are likelier Gregorian."""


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
    # The rule keeps its own numbers, where they are not the Gregorian ones.
    is_plain = (month, day) == (found.month, found.day) and not CALENDARS[calendar].is_sighted
    rule = None if is_plain else f"{calendar} {month} {day}"
    return Point(found.year, month=found.month, day=found.day, holiday=rule)


def day_beside(day: int, other: Point, later: bool) -> Point | None:
    """The 3 of "3 to 5 Ramadan". None if the other end is not in another calendar."""
    calendar, *numbers = (other.holiday or "-").split()
    if calendar not in CALENDARS:
        return None
    month, its_day = map(int, numbers)
    if (day > its_day) != later or day > _LONGEST_MONTH:
        return Point(damaged=1)
    rule = f"{calendar} {month} {day}"
    if not (other.year and other.month and other.day):
        return other._replace(holiday=rule)
    found = date(other.year, other.month, other.day) + timedelta(day - its_day)
    return Point(found.year, month=found.month, day=found.day, holiday=rule)


@action
def other_digits(written: Point | str, *, calendar: str) -> Point:
    """A date in digits. It stays Gregorian unless its year is usual in the other calendar."""
    if isinstance(written, str):
        year, month, day = map(int, re.findall(r"\d+", written))
        written = Point(year, month=month, day=day)
    numbers = written.numerals or ()
    if calendar == "buddhist" and len(numbers) == 3 and numbers[2] in _SHORT_BUDDHIST_YEARS:
        written = Point(2500 + numbers[2], numerals=numbers[:2])
    if written.year not in CALENDARS[calendar].usual_years:
        return written
    own_day, own_month = written.numerals or (written.day, written.month)
    return other_date(calendar=calendar, year=written.year, month=own_month, day=own_day)
