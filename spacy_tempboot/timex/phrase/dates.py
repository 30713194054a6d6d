"""The actions for dates, and for days that are counted from a date or an event."""

import re
from typing import Any

from ...text.shapes import number_shapes
from ..calendar.moments import YEARS_IN
from ..meanings import NOW, UNKNOWN, Impossible, Number, Point
from .actions import action, merge
from .numerals import clock, numeric_date


def _numbers(piece: str) -> list[int]:
    return list(map(int, re.findall(r"\d+", piece)))


@action
def in_era(year: Number, era: str) -> Point:
    if not isinstance(year, int):
        raise Impossible
    return Point(year=year, era=era)


@action
def damaged(*_: object) -> Point:
    return Point(damaged=1)


@action
def decade(*parts: int) -> Point:
    """ "The 1990s", "the 90s", or "the 1800s", which is a century."""
    digits = sum(parts)
    if digits % 10:
        raise Impossible
    if digits < 100:
        return Point(short_year=digits, scale="decade")
    return Point(year=digits, scale="century" if digits % 100 == 0 and digits != 2000 else "decade")


@action
def decade_in(part: Point, century: Point) -> Point:
    """ "The 40s of the 19th century"."""
    if part.short_year is None or century.year is None or century.scale != "century" or century.era == "BC":
        raise Impossible
    return Point(year=century.year // 100 * 100 + part.short_year, scale="decade")


@action
def numbered(scale: str, position: int, era: str | None = None) -> Point:
    """ "The 20th century", which TIMEX3 takes to be the years 19XX."""
    if position < 1:
        raise Impossible
    return Point(year=(position - 1) * YEARS_IN[scale] + 1, scale=scale, era=era)


@action
def holiday(rule: str) -> Point:
    if rule[0].isdecimal():
        month, day = _numbers(rule)
        return Point(month=month, day=day)
    return Point(holiday=rule)


@action
def unordered(first: int, second: int, year: int) -> Point:
    return Point(year=year, numerals=(first, second))


@action
def numeric(piece: str) -> Point:
    """A piece such as "2020/05" or "2/30", whether or not a calendar has it. "9/95" is a month."""
    if "month-short-year" in number_shapes(piece):
        return Point(month=int(piece[:-3]), short_year=int(piece[-2:]))
    return numeric_date(piece)


@action
def with_day(piece: str, *, month: int) -> Point:
    """The "5/2020" of "May/5/2020" is one piece, and so is the "2020/5" of "2020/5/May"."""
    day, year = sorted(_numbers(piece))
    return Point(year=year, month=month, day=day)


@action
def part_and_year(piece: str, *, part: str) -> Point:
    """The "4/2021" of "Q4/2021" is one piece."""
    number, year = _numbers(piece)
    fields: dict[str, Any] = {part: number, "year" if year > 99 else "short_year": year}
    return Point(**fields)


@action
def year_of_two(*parts: str | int) -> Point:
    """The fiscal year "24/25" or "2024-25"."""
    end = _numbers(str(parts[-1]))[-1]
    return Point(year=end, fiscal=1) if end > 99 else Point(short_year=end, fiscal=1)


@action
def quarter_ending(*parts: Point) -> Point:
    """ "The March quarter" is the one that ends with March."""
    return move(unit="quarter", count=0, origin=merge(*parts))


@action
def compact_date(digits: int) -> Point:
    """ "20200923", or "202009231405" with a time."""
    text = f"{digits:08}"
    time = clock(text[8:])._replace(meridiem="24") if text[8:] else Point()
    if text[0] not in "12":
        raise Impossible
    return time._replace(year=int(text[:4]), month=int(text[4:6]), day=int(text[6:8]))


@action
def nth(*whole: Point, position: int, unit: str | int) -> Point:
    return merge(*whole, Point(nth=(position, unit)))


@action
def move(*parts: Point, unit: str, count: int, **fields: Any) -> Point:
    return merge(Point(shift=((unit, count),), grain=unit, **fields), *parts)


@action
def step(which: Point, *parts: Point, unit: str, **fields: Any) -> Point:
    """ "Next week": one unit in the direction that `which` gives."""
    count = {"last": -1, "this": 0}.get(which.direction or "this", 1)
    return move(*parts, unit=unit, count=count, origin=which.origin, **fields)


@action
def same_day(which: Point, *, unit: str, grain: str = "day") -> Point:
    """ "This day last year"."""
    return step(which, unit=unit)._replace(grain=grain)


@action
def days_from_today(*days: int) -> Point:
    return move(unit="day", count=sum(days), origin=NOW)


@action
def weekdays_away(count: Number, *, weekday: int, sign: int, origin: str | Point = NOW) -> Point:
    """ "Two Sundays ago", or "the second Sunday after Easter"."""
    nearest = Point(weekday=weekday, direction="last" if sign < 0 else "coming", origin=origin)
    return move(unit="day", count=7 * sign * (int(count) - 1), origin=nearest)


@action
def year_before() -> Point:
    """ "The year-earlier period": a quarter if the text is about one, and otherwise the year."""
    return Point(shift=(("year", -1),), origin=NOW)


@action
def after_event(count: Number, *, unit: str, event: str) -> Point:
    return Point(shift=((unit, int(count)),), grain=unit, origin=UNKNOWN, event=event)


@action
def day_of_stay(count: Number, *, event: str) -> Point:
    """The day of admission is the first hospital day."""
    return after_event(max(count - 1, 0), unit="day", event=event)


@action
def anniversary(count: Number) -> Point:
    return after_event(count, unit="year", event="")._replace(grain="day")
