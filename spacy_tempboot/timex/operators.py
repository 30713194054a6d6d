"""A date or time as a base and the operators that lead on from it.

"The last Friday of the month after Easter, at noon" is Easter, then `Shift`, `Nth` and `At`. Each operator
takes any stretch of the calendar and gives another, so they compose freely. Only the base depends on context.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from .calendar.moments import FISCAL_GRAINS, Moment, bounds, containing, months_on, period_ending
from .calendar.occurrences import occurrence_from
from .calendar.placing import cycle_of, nth_within, with_time, within
from .calendar.shifting import LENGTHS, counted_from, shifted
from .meanings import CLOCK_FIELDS, Amounts, Point

_A_FEW = 5
_NO_CLOCK = dict.fromkeys(CLOCK_FIELDS)


class Calendar(NamedTuple):
    """What arithmetic needs to know of a place."""

    country: str | None
    zone: str | None


@dataclass(frozen=True)
class Shift:
    """So far from a stretch. The result is the stretch of this grain that it lands in."""

    amounts: Amounts
    grain: str

    def __call__(self, start: Moment, calendar: Calendar) -> Moment:
        return shifted(start, self.amounts, self.grain, *calendar)


@dataclass(frozen=True)
class ExactShift:
    """So far from a date or event, and as exact as that is: two weeks after a day is a day."""

    amounts: Amounts
    keeps_time: bool = False

    def __call__(self, start: Moment, calendar: Calendar) -> Moment:
        return counted_from(start, self.amounts, *calendar, self.keeps_time)


@dataclass(frozen=True)
class VagueShift:
    """A few days later is in the same month, unless that is nearly over."""

    unit: str
    sign: int

    def __call__(self, start: Moment, calendar: Calendar) -> Moment:
        known = bounds(start) or bounds(Moment("month", start.year, start.month))
        if not known or LENGTHS[self.unit] > LENGTHS["month"]:
            return shifted(None, (), self.unit)
        reach = known[self.sign > 0] + self.sign * _A_FEW * LENGTHS[self.unit]
        first, last = (containing("day", number) for number in (known[self.sign < 0], reach))
        grain = "month" if self.unit == "month" else "day"
        if first.year != last.year and (start.grain == "day" or grain == "month"):
            return Moment(grain)
        return Moment(grain, start.year, first.month if grain == "day" and first[:3] == last[:3] else None)


@dataclass(frozen=True)
class PeriodEnding:
    """The quarter, half or year that ends on a date."""

    grain: str

    def __call__(self, end: Moment, calendar: Calendar) -> Moment:
        is_date = end.grain in ("day", "month")
        return period_ending(self.grain, end) if is_date else shifted(end, (), self.grain)


@dataclass(frozen=True)
class Occurrence:
    """The last, next or nearest weekday, day or month, by the `direction` of its fields."""

    fields: Point

    def __call__(self, start: Moment, calendar: Calendar) -> Moment:
        return occurrence_from(self.fields, start)


@dataclass(frozen=True)
class Within:
    """The part of a stretch that has these fields: the Monday of a week."""

    fields: Point

    def __call__(self, whole: Moment, calendar: Calendar) -> Moment:
        return within(self.fields, whole)


@dataclass(frozen=True)
class Nth:
    """A unit or weekday by its position in a stretch. The last is -1."""

    position: int
    unit: str | int

    def __call__(self, whole: Moment, calendar: Calendar) -> Moment:
        return nth_within(self.position, self.unit, whole, calendar.country)


@dataclass(frozen=True)
class FromFiscal:
    """A fiscal calendar is the common one, `lead` months ahead. This leads back to the common one."""

    lead: int

    def __call__(self, named: Moment, calendar: Calendar) -> Moment:
        if named.grain in FISCAL_GRAINS:
            return months_on(named, -self.lead)
        return months_on(named, -12) if named.month and named.month + self.lead > 12 else named


@dataclass(frozen=True)
class At:
    """A time or a part of the day."""

    clock: Point

    def __call__(self, day: Moment, calendar: Calendar) -> Moment:
        if day.grain not in ("day", "weekend"):
            day = Moment("day", day.year, day.month if day.grain == "month" else None)
        return with_time(day._replace(time="", zone=""), self.clock)


Operator = Shift | ExactShift | VagueShift | PeriodEnding | Occurrence | Within | Nth | FromFiscal | At


class Tree(NamedTuple):
    base: Point
    """Calendar fields, or only an `origin` such as the document's date."""
    operators: tuple[Operator, ...]
    unit: str
    """The finest unit by which it counts from its base."""

    def then(self, *operators: Operator) -> "Tree":
        return self._replace(operators=self.operators + operators)

    def applied_to(self, base: Moment, calendar: Calendar) -> Moment:
        for operator in self.operators:
            base = operator(base, calendar)
        return base


@lru_cache(maxsize=8192)
def tree_of(point: Point, fiscal_lead: int = 0) -> Tree:
    """Return the operators that the fields of a parsed phrase stand for."""
    if point.hour is not None or point.day_part:
        day = point._replace(**_NO_CLOCK)
        if day.shift and not day.grain and point.hour is not None and _finest(day.shift) != "workday":
            day = day._replace(grain=min("day", _finest(day.shift), key=LENGTHS.__getitem__))
        return tree_of(day, fiscal_lead).then(At(point))
    if point.nth:
        tree = tree_of(point._replace(nth=None, weekday=None), fiscal_lead).then(Nth(*point.nth))
        return tree.then(Within(Point(weekday=point.weekday))) if point.weekday else tree
    if fiscal_lead and not isinstance(point.origin, Point):
        return tree_of(point).then(FromFiscal(fiscal_lead))
    if point.shift:
        tree = _shifted_tree(point, point.shift)
        return tree if cycle_of(point) == "day" else tree.then(Within(point))
    if isinstance(point.origin, Point) and point.year is None and point.short_year is None:
        return tree_of(point.origin).then(Occurrence(point))
    return Tree(point._replace(mod=None), (), "day" if cycle_of(point) != "year" else "year")


def _finest(amounts: Amounts) -> str:
    return min((unit for unit, _ in amounts), key=LENGTHS.__getitem__)


def _shifted_tree(point: Point, amounts: Amounts) -> Tree:
    grain, origin = point.grain or _finest(amounts), point.origin
    if not isinstance(origin, Point):
        tree = Tree(Point(origin=origin), (), grain)
        if amounts[0][1] is None:
            return tree.then(VagueShift(grain, -1 if point.direction == "last" else 1))
        return tree.then(Shift(amounts, grain))
    if grain in FISCAL_GRAINS and amounts == ((grain, 0),):
        return tree_of(origin).then(PeriodEnding(grain))
    return tree_of(origin).then(Shift(amounts, grain) if point.grain else ExactShift(amounts, True))
