"""Neighbouring expressions that share what one of them leaves out."""

import re

from ..calendar.placing import cycle_of, hour_of_day
from ..calendar.recurring import set_of
from ..meanings import SET, Duration, Fixed, Meaning, Point
from .calendars import day_beside

RANGE, LIST = "range", "list"
_DAY_OF_ANY_YEAR = re.compile(r"XXXX-\d\d-\d\d")
_DAY_OF_ANY_MONTH = re.compile(r"XXXX-XX-\d\d")


def completeness(point: Point) -> int:
    """The more complete end is anchored first, and the other one beside it."""
    if point.year is not None or point.short_year is not None:
        return 5
    if point.shift or point.direction or point.origin:
        return 4
    return ("day", "week", "month", "year").index(cycle_of(point))


def share(first: Meaning | None, second: Meaning | None) -> tuple[Meaning | None, Meaning | None]:
    """Both ends with the unit, month, era or half of the day that only one of them gives."""
    first, second = _like(first, second, False), _like(second, first, True)
    first, second = _recurring_like(first, second, False), _recurring_like(second, first, True)
    if not isinstance(first, Point) or not isinstance(second, Point):
        return first, second
    if second.day and second.month is None and (second.year or second.grain == "year"):
        if first.month:
            second = second._replace(month=first.month)
        elif first.day and first == Point(day=first.day):
            # In "May 3, 4 and 7, 2021" the year passes back to the 4, which then takes the month.
            first = second._replace(day=first.day)
    if first.season == "WI" and first.year and second == Point(year=first.year + 1):
        # "The winter of 1941-42" takes the year of its January.
        first = first._replace(year=second.year)
    if first.fiscal and not (second.fiscal or second.month):
        second = second._replace(fiscal=1)
    if second.era and not first.era and _may_share_era(first, second):
        first = first._replace(era=second.era)
    if first.hour is not None and second.hour is not None:
        if first.meridiem or first.day_part or second.meridiem or second.day_part:
            first, second = half_of_day_beside(first, second, False), half_of_day_beside(second, first, True)
        first = first._replace(zone=first.zone or second.zone)
        second = second._replace(zone=second.zone or first.zone)
    return first, second


def _may_share_era(first: Point, second: Point) -> bool:
    """Years BC count down, and two full dates that share an era lie within a lifetime."""
    if not first.year or not second.year or second.era != "BC":
        return bool(first.year)
    return 0 <= first.year - second.year <= (100 if first.month else 10 * max(second.year, 100))


def _recurring_like(end: Meaning | None, other: Meaning | None, later: bool) -> Meaning | None:
    """As in "every Monday and Friday", "monthly on the 1st and 15th" and "30 June and 31 May each year"."""
    if not (isinstance(end, Point) and isinstance(other, Fixed) and other.type == SET):
        return end
    yearly = completeness(end) == 3 and end.month and _DAY_OF_ANY_YEAR.match(other.value or "")
    at = other.recurrence and other.recurrence.at
    if yearly and later and at and end == Point(month=end.month):
        # "Quarterly on the 15th of January, April, July and October"
        end = end._replace(day=at.day)
    if later and _DAY_OF_ANY_MONTH.match(other.value or ""):
        return set_of(Point(day=day), other.quant) if (day := _bare_day(end)) else end
    return set_of(end, other.quant) if yearly or (later and completeness(end) == 1) else end


def _bare_day(end: Point) -> int | None:
    day = end.day or end.number
    return day if isinstance(day, int) and end in (Point(day=day), Point(number=day)) else None


def _like(end: Meaning | None, other: Meaning | None, later: bool) -> Meaning | None:
    """A bare number as the same kind of thing as the other end."""
    if not isinstance(end, Point):
        return end
    if isinstance(other, Point) and other.holiday and (day := _bare_day(end)):
        end = day_beside(day, other, later) or end
    if isinstance(other, Point) and end._replace(day=None) == Point() and (other.scale or other.quarter):
        end = Point(number=end.day)
    number = end.number
    if number is None:
        return end
    if isinstance(other, Duration):
        return Duration(((other.amounts[0][0], number),))
    if not isinstance(other, Point) or not isinstance(number, int):
        return end
    if other.shift and len(other.shift) == 1 and not other.grain and not later:
        unit, count = other.shift[0]
        return other._replace(shift=((unit, number if (count or 0) > 0 else -number),))
    if other.hour is not None:
        return Point(hour=number) if number < 100 else Point(hour=number // 100, minute=number % 100)
    if other.day or other.numerals or (isinstance(other.origin, Point) and other.origin.day):
        return Point(day=number)
    if other.quarter:
        return Point(quarter=number)
    if other.week:
        return Point(week=number)
    if other.scale == "century" and number:
        return Point(year=number * 100 - 99, scale="century", era=other.era)
    if other.year and later and number < 100 < other.year:
        size = 10 if number < 10 and other.year % 10 < number else 100
        years = (number - other.year) % size
        # "2018-12" is a month that the tagger has cut in two, and does not last until 2112.
        return (
            Point(year=other.year, month=number)
            if 1 <= number <= 12 and years > 25
            else Point(year=other.year + years)
        )
    return Point(year=number) if other.year else end


def half_of_day_beside(end: Point, other: Point, later: bool) -> Point:
    """In "3-5pm" both ends are pm, in "11-2pm" and "9 to 5" they are not."""
    if end.meridiem or (end.day_part and not other.meridiem) or not 1 <= (end.hour or 0) <= 12:
        return end
    fixed = hour_of_day(other) * 60 + (other.minute or 0)

    def length(meridiem: str) -> int:
        minutes = hour_of_day(end._replace(meridiem=meridiem)) * 60 + (end.minute or 0)
        return ((minutes - fixed if later else fixed - minutes) - 1) % (24 * 60)

    return end._replace(meridiem=min(("am", "pm"), key=length))
