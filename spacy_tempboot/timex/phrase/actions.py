"""The actions that the rules of `values.txt` name: each builds a meaning from the meanings of its parts."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from ..calendar.durations import duration_value, whole_amounts
from ..calendar.moments import YEARS_IN, moment_value
from ..calendar.placing import undated, with_time
from ..meanings import DATE, NOW, SET, Duration, Fixed, Impossible, Meaning, Number, Point

ACTIONS: dict[str, Callable[..., Any]] = {}
_VAGUE = "X"


def _action(function: Callable[..., Any]) -> Callable[..., Any]:
    ACTIONS[function.__name__] = function
    return function


def _either(first: Any, second: Any) -> Any:
    if first is None or first == second:
        return second
    if second is None:
        return first
    raise Impossible


@_action
def merge(*parts: Any, **fields: Any) -> Any:
    """One point with the fields of all the parts. A lone part, of any kind, is passed on."""
    if not parts:
        return Point(**fields)
    merged = parts[0]
    for part in parts[1:]:
        if not (isinstance(merged, Point) and isinstance(part, Point)):
            # "A few days later at noon" is too vague to be a date.
            return next(vague for vague in (merged, part) if not isinstance(vague, Point))
        if merged.mod and part.mod:
            part = part._replace(mod=None)
        merged = Point._make(map(_either, merged, part))
    return merged._replace(**fields) if fields else merged


@_action
def add(*numbers: Number) -> Number:
    return sum(numbers)


@_action
def multiply(*numbers: Number) -> Number:
    return math.prod(numbers)


@_action
def divide(numerator: int = 1, *, by: int) -> Fraction:
    return Fraction(numerator, by)


@_action
def unordered(first: int, second: int, year: int) -> Point:
    return Point(year=year, numerals=(first, second))


@_action
def day_and_year(numbers: Point, *, month: int) -> Point:
    """The "5/2020" of "May/5/2020" is one piece, which by itself is a month."""
    return Point(year=numbers.year, month=month, day=numbers.month)


@_action
def agree(first: Number, second: Number) -> Number:
    """The number of "thirty (30)"."""
    return _either(first, second)


@_action
def decade(*parts: int) -> Point:
    """ "The 1990s", "the 90s", or "the 1800s", which is a century."""
    digits = sum(parts)
    if digits < 100:
        return Point(short_year=digits, scale="decade")
    return Point(year=digits, scale="century" if digits % 100 == 0 and digits != 2000 else "decade")


@_action
def numbered(scale: str, position: int, era: str | None = None) -> Point:
    """ "The 20th century", which TIMEX3 takes to be the years 19XX."""
    if position < 1:
        raise Impossible
    return Point(year=(position - 1) * YEARS_IN[scale] + 1, scale=scale, era=era)


@_action
def holiday(rule: str) -> Point:
    if rule[0].isdecimal():
        month, day = map(int, rule.split("-"))
        return Point(month=month, day=day)
    return Point(holiday=rule)


@_action
def nth(*whole: Point, position: int, unit: str | int) -> Point:
    return merge(*whole, Point(nth=(position, unit)))


@_action
def offset(sign: str, amount: int | Point) -> str:
    """A zone such as "+05:30"."""
    hours, minutes = (amount, 0) if isinstance(amount, int) else (amount.hour or 0, amount.minute or 0)
    if hours > 14 or minutes > 59:
        raise Impossible
    return f"{sign}{hours:02}:{minutes:02}".removesuffix(":00")


@_action
def lapse(count: Number | str = 1, *, unit: str, mod: str | None = None) -> Duration:
    return Duration(((unit, None if isinstance(count, str) else count),), mod)


@_action
def join(first: Duration, second: Duration) -> Duration:
    return Duration(first.amounts + second.amounts)


@_action
def extend(duration: Duration, fraction: Fraction) -> Duration:
    """ "An hour and a half"."""
    unit, count = duration.amounts[-1]
    return Duration((*duration.amounts[:-1], (unit, count and count + fraction)))


@_action
def shift(duration: Duration, *, sign: int, origin: str | Point, **fields: Any) -> Point | Fixed:
    if any(count is None for _, count in duration.amounts):
        if isinstance(origin, Point):
            return origin._replace(mod="BEFORE" if sign < 0 else "AFTER")
        return Fixed(DATE, "PAST_REF" if sign < 0 else "FUTURE_REF")
    amounts = tuple((unit, sign * int(count or 0)) for unit, count in whole_amounts(duration.amounts))
    # More than a year ago is before the date that lies a year back.
    further, nearer = ("BEFORE", "AFTER") if sign < 0 else ("AFTER", "BEFORE")
    mods = {
        "MORE_THAN": further,
        "LESS_THAN": nearer,
        "EQUAL_OR_MORE": f"ON_OR_{further}",
        "EQUAL_OR_LESS": f"ON_OR_{nearer}",
    }
    return Point(shift=amounts, origin=origin, mod=mods.get(duration.mod or "", duration.mod), **fields)


@_action
def step(which: Point, *, unit: str, **fields: Any) -> Point:
    """ "Next week": one unit in the direction that `which` gives."""
    count = {"last": -1, "this": 0}.get(which.direction or "this", 1)
    return move(unit=unit, count=count, origin=which.origin, **fields)


@_action
def move(*parts: Point, unit: str, count: int, **fields: Any) -> Point:
    return merge(Point(shift=((unit, count),), grain=unit, **fields), *parts)


@_action
def weekdays_away(count: Number, *, weekday: int, sign: int) -> Point:
    """ "Two Sundays ago"."""
    nearest = Point(weekday=weekday, direction="last" if sign < 0 else "coming", origin=NOW)
    return move(unit="day", count=7 * sign * (int(count) - 1), origin=nearest)


@_action
def year_before() -> Point:
    """ "The year-earlier period": a quarter if the text is about one, and otherwise the year."""
    return Point(shift=(("year", -1),), origin=NOW)


@_action
def fixed(value: str | None = None, type: str = DATE, **fields: str) -> Fixed:
    return Fixed(type, value, **fields)


@_action
def every(
    period: Meaning, *, times: Number | Duration | str | None = None, quant: str | None = None
) -> Fixed:
    value: str | None
    freq: str | None
    if isinstance(period, Point):
        value = moment_value(with_time(undated(period), period))
    else:
        value = duration_value(period.amounts) if isinstance(period, Duration) else period.value
        quant = quant or getattr(period, "quant", None)
    if isinstance(times, Duration):
        freq = duration_value(times.amounts).lstrip("PT")
    else:
        freq = None if times is None else f"{times}X" if isinstance(times, int) else f"{_VAGUE}X"
    return Fixed(SET, value, period.mod, quant, freq)


@_action
def every_at(recurrence: Fixed, time: Point) -> Fixed:
    """ "Daily at 9am". A set that names no day, such as "weekly", has no place for the time in its value."""
    value = "XXXX-XX-XX" if recurrence.value == "P1D" else recurrence.value or ""
    day, _, part = value.partition("T")
    if not day.startswith("XXXX") or day.count("-") < 2:
        return recurrence
    timed = with_time(
        undated(Point()), time._replace(day_part=time.day_part or (part if part.isalpha() else None))
    )
    return recurrence._replace(value=f"{day}T{timed.time}{timed.zone}")
