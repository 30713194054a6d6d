"""What a number means in each of its built-in shapes."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from ...text.shapes import number_shapes
from ..meanings import Point

_LONGEST = 20
_FIELD = re.compile(r"\d+")
_ENGLISH_NUMERAL = re.compile(r"\d+(?:,\d\d\d)*(?:\.\d+)?")


def _numeral(word: str) -> int | float | None:
    return (
        (float if "." in word else int)(word.replace(",", "")) if _ENGLISH_NUMERAL.fullmatch(word) else None
    )


def clock(word: str) -> Point:
    """The time of "9:30", "09.30", "0930" or "093015"."""
    fields = _FIELD.findall(word)
    hour, minute, *rest = fields if len(fields) > 1 else re.findall(r"\d\d?(?=(?:\d\d)*$)", word)
    whole_day = hour[0] == "0" or int(hour) > 12 or (len(fields) == 1 and len(word) > 3)
    second = int(rest[0]) if rest else None
    return Point(hour=int(hour), minute=int(minute), second=second, meridiem="24" if whole_day else None)


def numeric_date(word: str) -> Point:
    """A date whose year shows its order is settled. Others keep their numbers for the document to order."""
    fields = _FIELD.findall(word)
    numbers = tuple(map(int, fields))
    if len(fields[0]) == 4:
        return Point(**dict(zip(("year", "month", "day"), numbers)))  # type: ignore[arg-type]
    if len(fields[-1]) < 4:
        return Point(numerals=numbers)
    return (
        Point(year=numbers[2], numerals=numbers[:2]) if numbers[2:] else Point(numbers[1], month=numbers[0])
    )


def _fraction(word: str) -> Fraction | None:
    numerator, denominator = map(int, word.split("/"))
    return Fraction(numerator, denominator) if 0 < numerator < denominator <= 10 else None


_READERS: dict[str, Callable[[str], Any]] = {
    "numeral": _numeral,
    "fraction": _fraction,
    "month-short-year": str,
    "two-years": lambda word: int(word[:4]),
    **dict.fromkeys(("digits", "year", "recent-year", "far-year", "day", "hour"), int),
    **dict.fromkeys(("clock", "clock-with-seconds", "dotted-clock", "colonless-clock", "early-clock"), clock),
    **dict.fromkeys(
        ("numeric-date", "far-numeric-date", "date-like", "month-year", "day-month", "dotted-day"),
        numeric_date,
    ),
}


def numeral_classes(word: str) -> dict[str, Any]:
    """The meaning of a piece that starts with a digit, by each element that matches it."""
    if len(word) > _LONGEST:
        return {}
    meanings = {f"<{shape}>": _READERS[shape](word) for shape in number_shapes(word)}
    plain = int(word) if word.isdecimal() else word
    return {re.sub(r"\d", "0", word): plain} | {name: m for name, m in meanings.items() if m is not None}
