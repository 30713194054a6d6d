"""The actions for lengths of time, and for dates that lie some length from another."""

from fractions import Fraction
from typing import Any

from ..calendar.durations import CLOCK_CODES, whole_amounts
from ..meanings import DATE, MENTION, Duration, Fixed, Impossible, Number, Point
from .actions import action


@action
def lapse(count: Number | str = 1, *, unit: str, mod: str | None = None, by: int = 1) -> Duration:
    """A count of "X" is a vague one. `by` divides the count."""
    if isinstance(count, str):
        return Duration(((unit, None),), mod)
    if unit == "week" and isinstance(count, Fraction) and count.denominator == 7:
        return weeks_and_days(*divmod(count.numerator, 7))
    return Duration(((unit, count if by == 1 else Fraction(count) / by),), mod)


@action
def lapse_as_fraction(piece: str) -> Duration:
    """ "3/7" is three days, "3/52" three weeks and "3/12" three months."""
    count, whole = map(int, piece.split("/"))
    return lapse(count, unit={7: "day", 52: "week", 12: "month"}[whole])


@action
def elapsed(shown: Point, *, unit: str) -> Duration:
    """What a stopwatch shows, as in "1:30 min". `unit` is that of the first number."""
    units = ("hour", "minute", "second")[unit == "minute" :]
    amounts = tuple(amount for amount in zip(units, (shown.hour, shown.minute, shown.second)) if amount[1])
    return Duration(amounts or (("second", 0),))


@action
def weeks_and_days(weeks: int, days: int) -> Duration:
    """A gestational age, as in "32+4 weeks" and "32 4/7 weeks"."""
    if days > 6:
        raise Impossible
    return Duration((("week", weeks), ("day", days)))


@action
def weeks_of_term(weeks: int, piece: str) -> Duration:
    """The "6/40" of "29+6/40" is one piece."""
    return weeks_and_days(weeks, int(piece[0]))


@action
def join(*durations: Duration) -> Duration:
    return Duration(tuple(amount for duration in durations for amount in duration.amounts))


@action
def extend(duration: Duration, fraction: Fraction) -> Duration:
    """ "An hour and a half"."""
    unit, count = duration.amounts[-1]
    return Duration((*duration.amounts[:-1], (unit, count and count + fraction)))


@action
def shift(duration: Duration, *, sign: int, origin: str | Point | Fixed, **fields: Any) -> Point | Fixed:
    if not isinstance(origin, str | Point):
        return Fixed(DATE, None)
    if any(count is None for _, count in duration.amounts):
        if isinstance(origin, Point):
            return origin._replace(mod="BEFORE" if sign < 0 else "AFTER")
        if origin == MENTION:
            # "A few days later" may still give a month or year, if the text has named one.
            return Point(
                shift=duration.amounts[:1], origin=MENTION, direction="last" if sign < 0 else "coming"
            )
        return Fixed(DATE, "PAST_REF" if sign < 0 else "FUTURE_REF")
    amounts = tuple((unit, sign * int(count or 0)) for unit, count in whole_amounts(duration.amounts))
    if duration.amounts[-1][0] not in (*CLOCK_CODES, "day"):
        # "A week and a half ago" is a day, and no hour of it.
        amounts = tuple(amount for amount in amounts if amount[0] not in CLOCK_CODES) or amounts
    # More than a year ago is before the date that lies a year back.
    further, nearer = ("BEFORE", "AFTER") if sign < 0 else ("AFTER", "BEFORE")
    mods = {
        "MORE_THAN": further,
        "LESS_THAN": nearer,
        "EQUAL_OR_MORE": f"ON_OR_{further}",
        "EQUAL_OR_LESS": f"ON_OR_{nearer}",
    }
    return Point(shift=amounts, origin=origin, mod=mods.get(duration.mod or "", duration.mod), **fields)


@action
def year_from(*, origin: Point, sign: int) -> Point | Fixed:
    """ "The summer after next"."""
    return shift(lapse(unit="year"), sign=sign, origin=origin)
