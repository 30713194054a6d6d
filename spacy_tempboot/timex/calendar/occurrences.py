"""The Tuesdays or Julys around a date."""

from contextlib import suppress
from functools import lru_cache

from ..meanings import WEEKEND, Impossible, Point
from .moments import Moment, add_months, bounds, containing, weekday_of
from .placing import cycle_of, in_week, in_year, undated, within

CYCLE_DAYS = {"week": 7, "month": 31, "year": 366}
# 29 February, or a Friday the 13th, may be several years or months away.
_REACH = {"year": 8, "month": 14, "week": 2}


def _in_cycle(point: Point, cycle: str, number: int, steps: int) -> Moment:
    if cycle == "week":
        return in_week(point, number + 7 * steps)
    if cycle == "year":
        return in_year(point, (containing("day", number).year or 0) + steps)
    return within(point, containing("month", add_months(number, steps)))


@lru_cache(maxsize=8192)
def gap(moment: Moment, reference: Moment) -> int:
    """The days from a reference to a moment: negative for an earlier one, and 0 if they overlap."""
    (start, end), (first, last) = _extent(moment), _extent(reference)
    return start - last if start > last else end - first if end < first else 0


def _extent(moment: Moment) -> tuple[int, int]:
    known = bounds(moment) or bounds(Moment("month" if moment.month else "year", moment.year, moment.month))
    return known or (0, 0)


@lru_cache(maxsize=4096)
def occurrences_around(point: Point, reference: Moment) -> tuple[Moment, ...]:
    """The last before a date, any that overlaps it, and the next. A vague date gives one, with X fields."""
    cycle, known = cycle_of(point), bounds(reference)
    if reference.year is None or (cycle == "week" and not known):
        return (within(point, reference) if cycle == "month" else undated(point),)
    if cycle == "day":
        return (containing("day", known[0]) if known and known[0] == known[1] else Moment("day"),)
    first, last = _extent(reference)
    if last - first >= CYCLE_DAYS[cycle]:
        return (undated(point) if cycle != "month" else Moment("day", reference.year, None, point.day),)
    undated(point)  # Refuses 30 February at once.
    sides: dict[int, Moment] = {}
    for distance in range(_REACH[cycle] + 1):
        for steps in {distance, -distance}:
            with suppress(Impossible):
                moment = _in_cycle(point, cycle, first, steps)
                if cycle != "month" or falls_on(moment, point.weekday):
                    days = gap(moment, reference)
                    sides.setdefault((days > 0) - (days < 0), moment)
        if distance and -1 in sides and 1 in sides:
            break
    if not sides:
        raise Impossible
    return tuple(sides[side] for side in sorted(sides))


def occurrence_from(point: Point, reference: Moment, sign: int = 0) -> Moment:
    """The occurrence that the point's direction names, or else the nearest that is not against the sign."""
    options = occurrences_around(point, reference)
    direction, known = point.direction, bounds(reference)
    if len(options) == 1:
        return options[0]
    if known and cycle_of(point) == "week" and direction in ("next", "this"):
        return in_week(point, known[0] + 7 * (direction == "next"))
    if direction in ("last", "next", "coming"):
        return options[0 if direction == "last" else -1]
    return min(options, key=lambda moment: (gap(moment, reference) * sign < 0, abs(gap(moment, reference))))


def falls_on(moment: Moment, weekday: int | None) -> bool:
    known = bounds(moment)
    return weekday in (None, WEEKEND) or not known or weekday_of(known[0]) == weekday
