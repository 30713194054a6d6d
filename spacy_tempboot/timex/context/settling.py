"""Settling what a meaning leaves open before it is dated: its sort, calendar, zone and half of the day."""

from ..calendar.durations import whole_amounts
from ..calendar.moments import DAYS_IN
from ..calendar.placing import cycle_of
from ..calendar.regions import OPPOSITE_SEASONS, is_southern
from ..calendar.zones import abbreviation_offset, is_abbreviation
from ..meanings import NOW, Duration, Meaning, Point
from ..phrase.ranges import RANGE, half_of_day_beside
from .clock import likely_meridiem
from .conventions import Conventions
from .dating import Dater, Neighbour
from .expression import ASSUMED, STATED, Expression
from .fiscal import has_periods
from .places import UNKNOWN_ZONE, national_holiday
from .verbs import PRESENT_TENSE

_FURTHER = {
    "MORE_THAN": "AFTER",
    "LESS_THAN": "BEFORE",
    "EQUAL_OR_MORE": "ON_OR_AFTER",
    "EQUAL_OR_LESS": "ON_OR_BEFORE",
}
"""The `mod` of a length, as that of the date which lies so far ahead."""
_THE_YEAR = Point(shift=(("year", 0),), grain="year")
_THE_HOUR = Point(shift=(("hour", 0),), grain="hour")
_SUPERLATIVE_REACH, _SAME_OCCASION = 6, 10
_LONGEST_WAIT = 6
"""In hours, between the times of one programme."""


class Settler:
    def __init__(self, dater: Dater, conventions: Conventions) -> None:
        self.dater, self.text, self.conventions = dater, dater.text, conventions

    def meaning_of(self, expression: Expression) -> Meaning | None:
        """The expression's meaning, or the one that its context gives it instead."""
        meaning = expression.meaning
        if isinstance(meaning, Duration):
            if expression.event or not self._lies_ahead(expression, meaning):
                return meaning
            amounts = tuple((unit, int(count or 0)) for unit, count in whole_amounts(meaning.amounts))
            # What is due "in two weeks" is due on a day.
            grain = "day" if meaning.amounts[-1][0] in DAYS_IN else None
            return Point(
                shift=amounts, origin=NOW, grain=grain, mod=_FURTHER.get(meaning.mod or "", meaning.mod)
            )
        if meaning == _THE_YEAR and "closing" in self.text.at(expression.end):
            # "The year ended March 31" is no calendar year.
            return Duration((("year", 1),))
        if meaning == _THE_HOUR and "length" in expression.lead:
            return Duration((("hour", 1),))
        if isinstance(meaning, Point) and isinstance(number := meaning.number, int) and 100 <= number < 1000:
            # Three digits are a year in a story of that age.
            mention = self.dater.timeline.mention
            if mention and mention.year is not None and abs(abs(mention.year) - number) < 200:
                return Point(year=number)
        return meaning

    def _lies_ahead(self, expression: Expression, duration: Duration) -> bool:
        """ "Will be back in ten minutes" names a time, and "was built in ten days" a duration."""
        delay = expression.lead.get("delay")
        if not (delay and duration.bare and all(count is not None for _, count in duration.amounts)):
            return False
        text, start, end = self.text, expression.start, expression.end
        if text.holds("superlative", max(start - _SUPERLATIVE_REACH, text.sentence_start(start)), start):
            return False
        tense = self.dater.tense(expression)
        if text.holds("ability", tense.verb, tense.verb + 1) and not self._says_when(start - delay.size, end):
            # "You can learn it in a day" tells how long it takes, though "I can come in a day" does not.
            expression.note(ASSUMED, "length or date")
            if text.holds("not-held", tense.verb, start) or "in-general" in text.before(tense.verb + 1):
                return False
        hinted = (
            self._says_when(start - delay.size, end)
            # As in "we meet in an hour".
            or (tense.kind == PRESENT_TENSE and 0 < start - tense.verb <= 2)
        )
        return self.dater.looks_ahead(expression, hinted)

    def _says_when(self, start: int, end: int) -> bool:
        return "before-a-delay" in self.text.before(start) or "ahead" in self.text.at(end)

    def settled(self, expression: Expression, point: Point) -> Point:
        """The point as the settings and the document's conventions have it."""
        conventions, origin = self.conventions, point.origin
        if self.dater.scheduling and point.shift and origin == NOW and point.shift[-1][0] in DAYS_IN:
            # An appointment "in two weeks" is on a day.
            point = point._replace(grain=point.grain or "day")
        if (point.holiday or point.day or isinstance(origin, Point)) and (
            holiday := national_holiday(
                expression.words, point, self.dater.timeline.country or conventions.country
            )
        ):
            point, is_settled = holiday
            expression.note(
                STATED if is_settled else ASSUMED,
                "holiday" if is_settled else "usual holiday",
                conventions.country,
            )
        if point.season and is_southern(conventions.country):
            point = point._replace(season=OPPOSITE_SEASONS[point.season])
        may_be_fiscal = conventions.is_fiscal and has_periods(point) and not point.fiscal
        if (
            point.grain == "quarter"
            and self.dater.timeline.quarter_is_dated
            and not conventions.fiscal_year_end
        ):
            may_be_fiscal = False
        is_firms_year = self._is_year_of_report(point)
        if (may_be_fiscal or is_firms_year) and not self.text.holds(
            "calendar", expression.start - 1, expression.end
        ):
            point = point._replace(fiscal=1)
            if is_firms_year:
                expression.note(ASSUMED, "firm's year")
            elif point.shift and not conventions.fiscal_year_end:
                expression.note(ASSUMED, "own quarters")
        return self.with_zone(expression, point) if point.zone else point

    def _is_year_of_report(self, point: Point) -> bool:
        """In an earnings call, "the full year" and "next year" are the firm's own."""
        return (
            self.conventions.fiscal_year_end not in (None, 12)
            and point.grain == "year"
            and not (point.fiscal or isinstance(point.origin, Point))
            and cycle_of(point) == "day"
            and (self.conventions.has_own_years or self.text.holds_anywhere("report"))
        )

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
            in_order = self._half_after_last_time(expression, point)
            meridiem = likely_meridiem(self.text, expression, point.hour or 0, day, in_order)
            point = point._replace(meridiem=meridiem)
        expression.note(ASSUMED, "half of day", point.meridiem)
        return point

    def _half_after_last_time(self, expression: Expression, point: Point) -> str | None:
        """The half that puts it soon after the time before it: "we start at 2pm and finish at 7"."""
        last, day = self.dater.recent.time, self.dater.day_of_time
        if not (last and last.moment and 0 < expression.start - last.end <= _SAME_OCCASION):
            return None
        if point.weekday or point.day or point.shift or point.numerals or point.zone or expression.recurs:
            return None
        if ";" in self.text.words(last.end, expression.start):
            return None
        is_listed = any(map(self.text.starts_line, range(last.end, expression.start + 1)))
        if is_listed and day and day.start > last.start or not last.moment.time[:2].isdecimal():
            return None
        hours = (point.hour or 0) + (point.minute or 0) / 60 - int(last.moment.time[:2])
        hours -= int(last.moment.time[3:5]) / 60
        if 0 < hours <= _LONGEST_WAIT:
            return "am" if isinstance(last.meaning, Point) and last.meaning.meridiem == "am" else None
        is_later = last.moment.time >= "12" and 0 < hours + 12 <= (_LONGEST_WAIT if is_listed else 12)
        if not is_later and "finishing" in expression.lead and last.moment.time >= "18":
            return "am"
        return "pm" if is_later else None
