"""What a run of digits can mean."""

import re
from fractions import Fraction
from typing import Any

from ..meanings import Point

_LONGEST = 20
_DECIMAL = re.compile(r"\d+(?:,\d\d\d)*(?:\.\d+)?")
_CLOCK = re.compile(r"(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?")
_DOTTED_CLOCK = re.compile(r"(\d\d?)\.(\d\d)()")
_COMPACT_CLOCK = re.compile(r"(\d\d?)(\d\d)(\d\d)?")
_COMPACT_DATE = re.compile(r"([12]\d\d\d)(\d\d)(\d\d)(\d\d\d\d(?:\d\d)?)?")
_YEAR_AND_CLOCK = re.compile(r"(\d{4}):(\d\d):(\d\d):(\d\d)")
_SEPARATED = re.compile(r"(\d+)([-/.])(\d+)(?:\2(\d+))?")


def _clock(match: re.Match[str]) -> Point:
    hour, minute, second = match.groups()
    full_day = hour[0] == "0" or int(hour) > 12
    return Point(
        hour=int(hour),
        minute=int(minute),
        second=int(second) if second else None,
        meridiem="24" if full_day else None,
    )


def _separated_date(fields: list[str], separator: str) -> tuple[str, Point] | None:
    numbers = tuple(map(int, fields))
    match ["year" if len(field) == 4 else "short" if len(field) < 3 else "" for field in fields]:
        case ["year", "short", "short"]:
            return "<numeric-date>", Point(year=numbers[0], month=numbers[1], day=numbers[2])
        case ["short", "short", "year"]:
            return "<numeric-date>", Point(year=numbers[2], numerals=numbers[:2])
        case ["short", "short", "short"] if len(fields[2]) == 2:
            return "<numeric-date>", Point(numerals=numbers)
        case ["short", "short"] if separator == "/":
            return "<numeric-day>", Point(numerals=numbers)
        case ["short", "year"]:
            return "<numeric-month>", Point(year=numbers[1], month=numbers[0])
        case ["year", "short"] if numbers[1] <= 12:
            return "<numeric-month>", Point(year=numbers[0], month=numbers[1])
    return None


def numeral_classes(word: str) -> dict[str, Any]:
    """The meaning of a piece that starts with a digit, in each class that it fits."""
    classes: dict[str, Any] = {}
    if len(word) > _LONGEST:
        return classes
    if _DECIMAL.fullmatch(word):
        classes["<numeral>"] = (float if "." in word else int)(word.replace(",", ""))
        if "." not in word:
            classes["<whole-number>"] = classes["<numeral>"]
    if word.isdecimal():
        number, size = int(word), len(word)
        fits = {
            "<digits>": True,
            "<two-digits>": size == 2,
            "<three-digits>": size == 3,
            "<round-digits>": 2 <= size <= 4 and number % 10 == 0,
            "<year>": size == 4 and 1000 <= number < 3000,
            "<day>": size < 3 and 1 <= number <= 31,
            "<hour>": size < 3 and number <= 24,
            "<month-digits>": size == 2 and 1 <= number <= 12,
        }
        classes.update((name, number) for name in fits if fits[name])
        if match := _COMPACT_DATE.fullmatch(word):
            clock = _COMPACT_CLOCK.fullmatch(match[4] or "")
            classes["<compact-date>"] = (
                _clock(clock)._replace(meridiem="24") if clock else Point()
            )._replace(year=int(match[1]), month=int(match[2]), day=int(match[3]))
    for name, shape in (
        ("<clock>", _CLOCK),
        ("<dotted-clock>", _DOTTED_CLOCK),
        ("<compact-clock>", _COMPACT_CLOCK),
    ):
        match = shape.fullmatch(word)
        if match and (name == "<clock>" or (int(match[1]) <= 24 and int(match[2]) < 60)):
            classes[name] = _clock(match)
    # "0300 hours" is a time of day, and "2000 hours" more likely a length of time.
    if (
        len(word) == 4
        and "<compact-clock>" in classes
        and (word[0] == "0" or int(word) % 500 and not int(word) % 5)
    ):
        classes["<military>"] = classes["<compact-clock>"]
        if word[0] == "0":
            classes["<early-clock>"] = classes["<military>"]
    if match := _YEAR_AND_CLOCK.fullmatch(word):
        # The end of a web server's "10/Oct/2000:13:55:36".
        year, hours, minutes, seconds = map(int, match.groups())
        classes["<year-and-clock>"] = Point(year, hour=hours, minute=minutes, second=seconds, meridiem="24")
    if match := _SEPARATED.fullmatch(word):
        first, separator, second, third = match.groups()
        if dated := _separated_date([first, second, third] if third else [first, second], separator):
            classes[dated[0]] = dated[1]
        if separator == "/" and not third and 0 < int(first) < int(second) <= 10:
            classes["<fraction>"] = Fraction(int(first), int(second))
    return classes
