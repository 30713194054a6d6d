"""The attributes of one expression."""

from ..calendar.durations import duration_value, offset_value, whole_amounts
from ..calendar.moments import (
    DAYS_IN,
    Moment,
    bounds,
    containing,
    moment_value,
    period_ending,
)
from ..calendar.numeric_dates import settle
from ..calendar.placing import with_time
from ..calendar.recurring import timed_value
from ..calendar.shifting import LENGTHS, counted_from, shifted
from ..meanings import (
    DATE,
    DURATION,
    MENTION,
    NOW,
    SET,
    TIME,
    Amounts,
    Duration,
    Fixed,
    Impossible,
    Point,
)
from .clock import is_machine_time, lacks_half_of_day
from .conventions import Conventions
from .dating import Dater, Neighbour
from .event_dates import EventDate
from .expression import ASSUMED, COUNTED, STATED, Attributes, Expression, weakest
from .fields import instant_fields, is_plain, limit_of, plain_fields, written
from .places import national_holiday
from .settling import Settler
from .verbs import PRESENT_TENSE

_A_QUARTER = ((("month", 3),), (("quarter", 1),), (("week", 13),))
_FURTHER = {
    "MORE_THAN": "AFTER",
    "LESS_THAN": "BEFORE",
    "EQUAL_OR_MORE": "ON_OR_AFTER",
    "EQUAL_OR_LESS": "ON_OR_BEFORE",
}
"""The `mod` of a length, as that of the date which lies so far ahead."""
_THE_YEAR = Point(shift=(("year", 0),), grain="year")
_THE_HOUR = Point(shift=(("hour", 0),), grain="hour")
_CLOCK_FIELDS = ("hour", "minute", "second", "minutes_past", "meridiem", "day_part", "zone")
_ANY_DAY = Point(grain="day")
_A_FEW_DAYS = 5


class Valuer:
    """Gives values to expressions in reading order."""

    def __init__(
        self, dater: Dater, conventions: Conventions, event_dates: dict[Expression, EventDate]
    ) -> None:
        self.dater, self.text, self.timeline = dater, dater.text, dater.timeline
        self.conventions = conventions
        self.settler = Settler(dater, conventions)
        self.event_dates = event_dates
        self.zone = conventions.zone
        """That of the message being read."""

    def give_value(self, expression: Expression, neighbour: Neighbour | None) -> None:
        meaning = expression.meaning
        if (
            isinstance(meaning, Point)
            and is_plain[meaning]
            and self._give_plain_value(expression, meaning, neighbour)
        ):
            return
        if meaning == _THE_YEAR and "closing" in self.text.at(expression.end):
            # "The year ended March 31" is no calendar year.
            meaning = Duration((("year", 1),))
        elif meaning == _THE_HOUR and "length" in expression.lead:
            meaning = Duration((("hour", 1),))
        if isinstance(meaning, Duration) and not expression.event and self._lies_ahead(expression, meaning):
            # What is due "in two weeks" is due on a day.
            amounts = tuple((unit, int(count or 0)) for unit, count in whole_amounts(meaning.amounts))
            grain = "day" if meaning.amounts[-1][0] in DAYS_IN else None
            meaning = Point(
                shift=amounts, origin=NOW, grain=grain, mod=_FURTHER.get(meaning.mod or "", meaning.mod)
            )
        try:
            if isinstance(meaning, Point):
                attributes = self._of_point(expression, meaning, neighbour)
            elif isinstance(meaning, Duration):
                attributes = self._of_duration(expression, meaning)
            else:
                attributes = self._of_fixed(expression, meaning) if meaning else {}
        except Impossible:
            attributes = {"type": TIME if isinstance(meaning, Point) and meaning.hour is not None else DATE}
        if "value" in attributes:
            attributes["basis"] = expression.basis
            if (
                expression.lead
                and "mod" not in attributes
                and (limit := limit_of(expression, attributes["type"]))
            ):
                attributes["mod"] = limit
        expression.attributes = attributes

    def _give_plain_value(self, expression: Expression, point: Point, neighbour: Neighbour | None) -> bool:
        """The short way for most dates. False if this one needs the whole way after all."""
        if expression.event or expression.closes or self.zone or self.dater.scheduling:
            return False
        if "no-later" in expression.lead or "no-earlier" in expression.lead:
            return False
        if self.conventions.fiscal_year_end or (
            point.day and national_holiday(expression.words, point, None)
        ):
            return False
        try:
            moment = self.dater.moment(expression, point, neighbour)
            attributes = plain_fields(moment, point.mod).copy()
        except Impossible:
            return False
        self.dater.remember(expression, moment, point)
        if "X" in attributes["value"]:
            expression.note(ASSUMED, "incomplete")
        attributes["basis"] = expression.basis
        expression.point, expression.attributes = point, attributes
        return True

    def _lies_ahead(self, expression: Expression, duration: Duration) -> bool:
        """ "Will be back in ten minutes" names a time, and "was built in ten days" a duration."""
        if not (duration.bare and "delay" in expression.lead) or any(
            count is None for _, count in duration.amounts
        ):
            return False
        text, start = self.text, expression.start
        if text.holds("superlative", max(start - 6, text.sentence(start, expression.end)[0]), start):
            return False
        hinted = "before-a-delay" in text.before(start - expression.lead["delay"].size) or "ahead" in text.at(
            expression.end
        )
        tense = self.dater.tense(expression)
        # So does "we meet in an hour".
        hinted = hinted or (tense.kind == PRESENT_TENSE and 0 < start - tense.verb <= 2)
        return self.dater.looks_ahead(expression, hinted)

    def _of_duration(self, expression: Expression, duration: Duration) -> Attributes:
        attributes: Attributes = {"type": DURATION, "value": duration_value(duration.amounts)}
        if duration.mod:
            attributes["mod"] = duration.mod
        if duration.amounts[0][0] == "workday":
            attributes["business_days"] = True
        if expression.event:
            try:
                attributes |= self._from_event(expression, _ANY_DAY)
            except Impossible:
                expression.moment = None
        return attributes

    def _from_event(self, expression: Expression, point: Point) -> Attributes:
        event, date = expression.event, self.event_dates.get(expression)
        assert event
        attributes: Attributes = {"anchor": event.name}
        if offset := offset_value(event.amounts):
            attributes["offset"] = offset
        attributes |= self._business_days(expression, event.amounts, bool(date))
        if not (date and offset):
            expression.note(STATED, "vague event" if date else "undated event", event.name)
            self.timeline.adrift = self.timeline.adrift or not self.dater.surely_history
            return attributes
        moment = with_time(counted_from(date.moment, event.amounts, self.timeline.country), point)
        source = date.source
        expression.note(
            weakest(COUNTED, source.basis) if source else COUNTED,
            "event" if source else "anchor",
            event.name,
            source,
            date.moment,
        )
        attributes["when"] = moment_value(moment)
        if "X" in attributes["when"]:
            expression.note(ASSUMED, "incomplete")
        self.dater.remember(expression, moment, point)
        return attributes

    def _business_days(self, expression: Expression, amounts: Amounts, counted: bool) -> Attributes:
        if amounts[0][0] != "workday":
            return {}
        if counted:
            country = self.timeline.country
            expression.note(COUNTED if country else ASSUMED, "holidays" if country else "weekends", country)
        return {"business_days": True}

    def _of_fixed(self, expression: Expression, fixed: Fixed) -> Attributes:
        attributes = {name: field for name, field in zip(Fixed._fields[:5], fixed) if field}
        at = fixed.recurrence and fixed.recurrence.at
        if at and at.hour is not None:
            timed = self._recurring_time(expression, at, fixed, None)
            if (
                timed["type"] == SET
                and attributes.get("value") not in (None, timed["value"])
                and "T" in attributes["value"][1:].lstrip("T")
            ):
                attributes["value"] = timed["value"]
        return attributes

    def _recurring_time(
        self, expression: Expression, time: Point, series: Fixed, neighbour: Neighbour | None
    ) -> Attributes:
        time = self.settler.with_zone(expression, time)
        if lacks_half_of_day(time):
            time = self.settler.with_half_of_day(expression, time, neighbour)
        expression.point = time
        clock = Point(**{name: getattr(time, name) for name in _CLOCK_FIELDS})
        if value := timed_value(series.value, clock):
            return {
                name: field for name, field in zip(Fixed._fields[:5], series._replace(value=value)) if field
            }
        return {"type": TIME, "value": moment_value(with_time(Moment("day"), clock))}

    def _of_point(self, expression: Expression, point: Point, neighbour: Neighbour | None) -> Attributes:
        if point.number is not None:
            if not self._is_year(point.number):
                return {}
            point = Point(year=int(point.number))
        if expression.recurs:
            return self._recurring_time(expression, point, expression.recurs, neighbour)
        point, attributes = self.settler.settled(expression, point), {}
        other_half = None
        if lacks_half_of_day(point) and not is_machine_time(expression, point):
            point = self.settler.with_half_of_day(expression, point, neighbour)
            other_half = point._replace(meridiem="am" if point.meridiem == "pm" else "pm")
        if expression.event:
            attributes = self._from_event(expression, point)
        if expression.moment and "when" in attributes:
            moment = expression.moment
        elif point.shift and (
            point.event is not None or expression.event and not (self.dater.surely_history and point.origin)
        ):
            moment = with_time(shifted(None, point.shift, point.grain or point.shift[-1][0]), point)
        elif point.shift and point.shift[0][1] is None:
            return self._vaguely_later(expression, point)
        else:
            moment, point, readings = self._dated(expression, point, other_half, neighbour)
            attributes |= {"readings": readings} if readings else {}
            attributes |= self._business_days(expression, point.shift, True) if point.shift else {}
        expression.point = point
        value = written(moment, point, self.conventions.fiscal_year_end)
        attributes = {"type": TIME if moment.time else DATE, "value": value, **attributes}
        if point.mod:
            attributes["mod"] = point.mod
        if "X" in value:
            expression.note(ASSUMED, "incomplete")
        else:
            attributes |= instant_fields(expression, point, moment, self.conventions, self.zone)
        return attributes

    def _dated(
        self, expression: Expression, point: Point, other_half: Point | None, neighbour: Neighbour | None
    ) -> tuple[Moment, Point, tuple[str, ...] | None]:
        """The moment, the point with its date order settled, and both values if there are two."""
        options = [point]
        if point.numerals:
            options = settle(point, self.conventions.order)
            if not options:
                raise Impossible
            if len(options) == 1 and len(settle(point, None)) > 1:
                expression.note(
                    ASSUMED if self.conventions.order_source == "text order" else STATED,
                    self.conventions.order_source,
                    self.conventions.order,
                )
        elif other_half:
            options.append(other_half)
        point, readings = options[0], None
        moment = self.dater.moment(expression, point, neighbour)
        if len(options) > 1:
            reasons = expression.reasons
            other = self.dater.moment(expression, options[1], neighbour)
            expression.reasons = reasons
            readings = (
                written(moment, point, self.conventions.fiscal_year_end),
                written(other, options[1], self.conventions.fiscal_year_end),
            )
            if options[1] is other_half:
                readings = readings if point.meridiem == "am" else readings[::-1]
            else:
                expression.note(ASSUMED, "open order")
                shared = Moment._make(mine if mine == theirs else None for mine, theirs in zip(moment, other))
                moment = shared._replace(grain=other.grain, time=other.time, zone=shared.zone or "")
        self.dater.remember(expression, moment, point)
        if (
            expression.closes
            and isinstance(length := expression.closes.meaning, Duration)
            and length.amounts in _A_QUARTER
            and moment.year
        ):
            self.timeline.report_on(period_ending("quarter", moment), True)
        return moment, point, readings

    def _vaguely_later(self, expression: Expression, point: Point) -> Attributes:
        """ "A few days later" is in the same month, unless that is nearly over."""
        assert point.shift
        start, unit, backwards = self.timeline.mention, point.shift[0][0], point.direction == "last"
        if not (start and start.year and point.origin == MENTION) or LENGTHS[unit] > LENGTHS["week"]:
            return {"type": DATE, "value": "PAST_REF" if backwards else "FUTURE_REF"}
        known = bounds(start)
        month = year = None
        if known and not self.timeline.adrift:
            days = _A_FEW_DAYS * (DAYS_IN.get(unit, 1) if LENGTHS[unit] else 0)
            first, last = (
                containing("day", number)
                for number in ((known[0] - days, known[1]) if backwards else (known[0], known[1] + days))
            )
            year = first.year if first.year == last.year or start.grain != "day" else None
            month = first.month if first[:3] == last[:3] else None
        if not year:
            return {"type": DATE, "value": "PAST_REF" if backwards else "FUTURE_REF"}
        moment = Moment("day", start.year, month)
        expression.note(ASSUMED, "vague", start)
        self.dater.remember(expression, moment, point)
        return {"type": DATE, "value": moment_value(moment)}

    def _is_year(self, number: object) -> bool:
        """Three digits are a year in a story of that age."""
        year = self.timeline.mention.year if self.timeline.mention else None
        return (
            isinstance(number, int)
            and year is not None
            and 100 <= number < 1000
            and abs(abs(year) - number) < 200
        )
