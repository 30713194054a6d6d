"""Settling what a point leaves open before it is dated: its calendar, its zone and its half of the day."""

from ..calendar.moments import DAYS_IN
from ..calendar.zones import abbreviation_offset, is_abbreviation
from ..meanings import NOW, Point
from ..phrase.ranges import RANGE, half_of_day_beside
from .clock import likely_meridiem
from .conventions import Conventions
from .dating import Dater, Neighbour
from .expression import ASSUMED, STATED, Expression
from .fiscal import has_periods
from .places import UNKNOWN_ZONE, national_holiday


class Settler:
    def __init__(self, dater: Dater, conventions: Conventions) -> None:
        self.dater, self.text, self.conventions = dater, dater.text, conventions

    def settled(self, expression: Expression, point: Point) -> Point:
        """The point as the settings and the document's conventions have it."""
        conventions, origin = self.conventions, point.origin
        if self.dater.scheduling and point.shift and origin == NOW and point.shift[-1][0] in DAYS_IN:
            # An appointment "in two weeks" is on a day.
            point = point._replace(grain=point.grain or "day")
        if (point.holiday or point.day or isinstance(origin, Point)) and (
            holiday := national_holiday(expression.words, point, conventions.country)
        ):
            point, is_settled = holiday
            expression.note(
                STATED if is_settled else ASSUMED,
                "holiday" if is_settled else "usual holiday",
                conventions.country,
            )
        may_be_fiscal = conventions.is_fiscal and has_periods(point) and not point.fiscal
        if (
            point.grain == "quarter"
            and self.dater.timeline.quarter_is_dated
            and not conventions.fiscal_year_end
        ):
            may_be_fiscal = False
        if may_be_fiscal and not self.text.holds("calendar", expression.start - 1, expression.end):
            point = point._replace(fiscal=1)
        return self.with_zone(expression, point) if point.zone else point

    def with_zone(self, expression: Expression, point: Point) -> Point:
        zone = point.zone
        if zone == UNKNOWN_ZONE:
            expression.note(ASSUMED, "unknown zone")
            expression.zone = UNKNOWN_ZONE
            return point._replace(zone=None)
        if zone and is_abbreviation(zone):
            offset, is_settled = abbreviation_offset(zone, self.conventions.country)
            expression.note(
                STATED if is_settled else ASSUMED,
                "zone" if is_settled else "usual zone",
                zone.upper(),
                offset,
                self.conventions.country,
            )
            point = point._replace(zone=offset)
        expression.zone = point.zone
        return point

    def with_half_of_day(self, expression: Expression, point: Point, neighbour: Neighbour | None) -> Point:
        other = neighbour and neighbour.expression.point
        if neighbour and other and other.hour is not None and neighbour.link == RANGE:
            point = half_of_day_beside(point, other, neighbour.is_before)
        else:
            day = neighbour.expression if neighbour else self.dater.day_of_time
            meridiem = likely_meridiem(self.text, expression, point.hour or 0, day.moment if day else None)
            point = point._replace(meridiem=meridiem)
        expression.note(ASSUMED, "half of day", point.meridiem)
        return point
