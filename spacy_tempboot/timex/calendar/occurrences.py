"""Choosing which Tuesday or July is meant."""

from functools import lru_cache

from ..meanings import WEEKEND, Impossible, Point
from .moments import Moment, add_months, bounds, containing, day_number, month_length, weekday_of
from .placing import cycle_of, in_week, in_year, undated, within

DayCosts = tuple[float, float]
"""The cost of each day between the reference and an occurrence before it, and after it."""

NEAREST: DayCosts = (1, 1)
PAST: DayCosts = (1, 1000)
FUTURE: DayCosts = (1000, 1)
STORY: DayCosts = (2, 1)
"""A story tends to move on."""
# It also tends to stay in its year, and not to pass the next date that it gives in full.
_NEW_YEAR_FACTOR, _OVERSHOOT_COST = 1.5, 3

_JUST_GONE = 120
"""Within so many days of its end, "this May" is not next year's."""

# 29 February, or a Friday the 13th, may be several years or months away.
_REACH = {"year": 8, "month": 14, "week": 1}


def _candidate(point: Point, cycle: str, number: int, steps: int) -> Moment | None:
    if cycle == "week":
        return in_week(point, number + 7 * steps)
    try:
        if cycle == "year":
            return in_year(point, (containing("day", number).year or 0) + steps)
        return within(point, containing("month", add_months(number, steps)))
    except Impossible:
        return None


def _gap(moment: Moment, first: int, last: int) -> int:
    """The days from a stretch to a moment, negative for an earlier one, and 0 if they overlap."""
    start, end = bounds(moment) or bounds(Moment("year", moment.year)) or (first, last)
    return start - last if start > last else end - first if end < first else 0


def _cost(gap: int, day_costs: DayCosts) -> float:
    return gap * day_costs[1] if gap > 0 else -gap * day_costs[0]


@lru_cache(maxsize=4096)
def occurrence(point: Point, reference: Moment | None, day_costs: DayCosts) -> Moment:
    """The occurrence of a point without a year that its direction, or else the day_costs, picks."""
    cycle = cycle_of(point)
    known = reference and bounds(reference)
    if reference is None or (not known and (cycle != "year" or reference.year is None)):
        return within(point, reference) if reference and cycle == "month" else undated(point)
    if not known:
        return in_year(point, reference.year)
    first, last = known
    if cycle == "day":
        return containing("day", first) if first == last else Moment("day")
    if last - first > {"week": 6, "month": 30, "year": 365}[cycle]:
        return undated(point) if cycle != "month" else Moment("day", reference.year, None, undated(point).day)

    direction = point.direction
    if cycle == "week" and direction == "next":
        return in_week(point, first + 7)
    strict = direction in ("last", "next", "coming")
    if strict:
        day_costs = PAST if direction == "last" else FUTURE
    elif direction == "nearest":
        day_costs = NEAREST
    here = _candidate(point, cycle, first, 0)
    gap = _gap(here, first, last) if here else 0
    if here and not strict and (cycle == "week" or not point.weekday):
        if not gap or (
            direction == "this" and here.grain != "season" and not _overruled(gap, cycle, day_costs)
        ):
            return here
        other = _candidate(point, cycle, first, -1 if gap > 0 else 1)
        if other:
            return here if _cost(gap, day_costs) <= _cost(_gap(other, first, last), day_costs) else other
    return _search(point, cycle, known, day_costs, strict)


def story_year(point: Point, reached: Moment, next_date: Point | None) -> int | None:
    """The year of a month, day or season in a story that has reached a date. None if it cannot be told."""
    known, year = bounds(reached), reached.year
    if known is None or year is None:
        return year
    limit = None
    if next_date and next_date.year and abs(next_date.year - year) <= 1:
        month = min(next_date.month or 12, 12)
        limit = day_number(next_date.year, month, month_length(next_date.year, month))
    costs = {}
    for steps in (0, 1, -1):
        moment = _candidate(point, "year", known[0], steps)
        if moment:
            cost = _cost(_gap(moment, *known), STORY) * (_NEW_YEAR_FACTOR if steps else 1)
            costs[year + steps] = cost + (
                _OVERSHOOT_COST * max(_gap(moment, limit, limit), 0) if limit else 0
            )
            if not costs[year + steps]:
                break
    return min(costs, key=costs.__getitem__, default=None)


def _overruled(gap: int, cycle: str, day_costs: DayCosts) -> bool:
    """ "This Monday" is in this week, unless the tense says that it cannot be."""
    if cycle == "year" and -_JUST_GONE < gap < 0:
        return False
    return day_costs[0] > day_costs[1] if gap < 0 else cycle == "week" and day_costs[1] > day_costs[0]


def _search(point: Point, cycle: str, known: tuple[int, int], day_costs: DayCosts, strict: bool) -> Moment:
    undated(point)  # Refuses 30 February at once.
    if (point.month, point.day) == (2, 29) and day_costs[0] > day_costs[1]:
        # However far off the next leap day is, what lies ahead is not on the last one.
        day_costs = FUTURE
    for reach in (
        _REACH[cycle] if (point.month, point.day) == (2, 29) else 2 if point.season else 1,
        _REACH[cycle],
    ):
        options = []
        for steps in range(-reach, reach + 1):
            moment = _candidate(point, cycle, known[0], steps)
            if moment is None:
                continue
            gap = _gap(moment, *known)
            if not strict or (gap < 0 if day_costs == PAST else gap > 0):
                options.append((not falls_on(moment, point.weekday), _cost(gap, day_costs), steps, moment))
        # A weekday picks among the months, and among the nearest years; beyond those it is likelier a slip.
        if options and not (min(options)[0] and cycle == "month" and reach == 1):
            return min(options)[-1]
    raise Impossible


def falls_on(moment: Moment, weekday: int | None) -> bool:
    known = bounds(moment)
    return weekday in (None, WEEKEND) or not known or weekday_of(known[0]) == weekday
