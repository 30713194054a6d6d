"""What sort of thing a meaning is."""

from typing import TypeGuard

from ..meanings import NOW, SET, Fixed, Meaning, Point
from ..phrase.ranges import completeness
from ..phrase.spans import english_meaning


def in_english(*words: str) -> Meaning | None:
    reading = english_meaning(" ".join(words))
    return reading.first if reading else None


def is_set(meaning: Meaning | None) -> TypeGuard[Fixed]:
    return isinstance(meaning, Fixed) and meaning.type == SET


def is_date(meaning: Meaning | None) -> TypeGuard[Point]:
    return isinstance(meaning, Point) and meaning.hour is None and completeness(meaning) > 0


def is_time(meaning: Meaning | None) -> TypeGuard[Point]:
    return (
        isinstance(meaning, Point)
        and (meaning.hour is not None or meaning.day_part is not None)
        and completeness(meaning) == 0
    )


def clock_of(meaning: Meaning | None) -> Point | None:
    """The point that holds the hour of a time or a set."""
    point = meaning.recurrence and meaning.recurrence.at if isinstance(meaning, Fixed) else meaning
    return point if isinstance(point, Point) and point.hour is not None else None


def is_this(meaning: Meaning | None, *units: str) -> TypeGuard[Point]:
    """Whether it is "the month" or "this month", for one of these units, or a part of it."""
    return (
        isinstance(meaning, Point)
        and meaning.grain in units
        and meaning.shift == ((meaning.grain, 0),)
        and not isinstance(meaning.origin, Point)
    )


def is_plain_delay(point: Point) -> bool:
    """Whether it is like "in three years", and not like "next year"."""
    return point.origin == NOW and not point.grain and bool(point.shift and (point.shift[0][1] or 0) > 0)


def names_a_day(meaning: Meaning | None) -> TypeGuard[Point]:
    if not is_date(meaning):
        return False
    unit = meaning.grain or (meaning.shift and meaning.shift[-1][0]) or (meaning.nth and meaning.nth[1])
    is_day = unit in ("day", "workday") or isinstance(unit, int)
    return is_day or bool(meaning.day or meaning.weekday or meaning.holiday or meaning.numerals)


def as_clock(meaning: Meaning | None) -> Point | None:
    """The time that a lone year, such as 1015, could be."""
    year = meaning.year if isinstance(meaning, Point) else None
    if year and 1000 <= year <= 2400 and year % 100 < 60 and meaning == Point(year=year):
        return Point(hour=year // 100, minute=year % 100, meridiem="24")
    return None
