"""The attributes of one expression."""

from ..calendar.durations import duration_value, offset_value
from ..calendar.feasts import feast_in
from ..calendar.instants import edges, instants
from ..calendar.moments import (
    Moment,
    bounds,
    moment_value,
    period_ending,
)
from ..calendar.numeric_dates import orderings, settle
from ..calendar.placing import nth_within, with_time
from ..calendar.recurring import timed_value
from ..calendar.regions import OPPOSITE_SEASONS, is_southern, local_weekend
from ..calendar.shifting import counted_from, days_on, shifted
from ..calendar.workdays import are_holidays_known
from ..calendar.zones import is_named, later_offsets, offsets_at
from ..meanings import (
    DATE,
    DURATION,
    MENTION,
    SET,
    TIME,
    WEEKEND,
    Amounts,
    Duration,
    Fixed,
    Impossible,
    Point,
)
from .clock import is_machine_time, lacks_half_of_day
from .conventions import Conventions
from .dating import Dater, Neighbour
from .doubts import may_be_date
from .events.dates import EventDate
from .expression import ASSUMED, COUNTED, STATED, Attributes, Expression, weakest
from .fields import instant_fields, is_plain, limit_of, plain_fields, written
from .places import UNKNOWN_ZONE, national_holiday
from .settling import Settler

_A_QUARTER = ((("month", 3),), (("quarter", 1),), (("week", 13),))
_CLOCK_FIELDS = ("hour", "minute", "second", "minutes_past", "meridiem", "day_part", "zone")
_ANY_DAY = Point(grain="day")


def _timex_fields(fixed: Fixed) -> Attributes:
    return {name: field for name, field in fixed._asdict().items() if field and name != "recurrence"}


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
        self._reads_plainly = not (dater.scheduling or conventions.fiscal_year_end)

    def give_value(self, expression: Expression, neighbour: Neighbour | None) -> None:
        meaning = expression.meaning
        if (
            isinstance(meaning, Point)
            and is_plain[meaning]
            and self._give_plain_value(expression, meaning, neighbour)
        ):
            return
        meaning = self.settler.meaning_of(expression)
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
        if expression.event or expression.closes or expression.recurs or self.zone or not self._reads_plainly:
            return False
        if "no-later" in expression.lead or "no-earlier" in expression.lead:
            return False
        if self.conventions.country and (point.season or point.weekday == WEEKEND):
            return False
        if point.day and national_holiday(expression.words, point, None):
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

    def _of_duration(self, expression: Expression, duration: Duration) -> Attributes:
        attributes: Attributes = {"type": DURATION, "value": duration_value(duration.amounts)}
        if "X" in attributes["value"]:
            expression.note(ASSUMED, "incomplete")
        elif may_be_date(expression, duration):
            expression.note(ASSUMED, "length or date")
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
        if event.is_implied:
            expression.note(ASSUMED, "implied event", event.name)
        if not date and self.timeline.now and event.name in self.text.locale.cues["date-of-writing"]:
            date = EventDate(self.timeline.now._replace(time="", zone=""))
        if offset := offset_value(event.amounts):
            attributes["offset"] = offset
        attributes |= self._business_days(expression, event.amounts, bool(date))
        if not (date and offset):
            expression.note(STATED, "vague event" if date else "undated event", event.name)
            self.timeline.adrift = self.timeline.adrift or not self.dater.surely_history or bool(point.event)
            return attributes
        moment = with_time(counted_from(date.moment, event.amounts, self.timeline.country, self.zone), point)
        if point.nth:
            # No one offset leads to "the last day of the sixth month after".
            del attributes["offset"]
            moment = nth_within(*point.nth, Moment("month", moment.year, moment.month), None)
        self._check_holidays(expression, event.amounts, date.moment, moment)
        source = date.source
        if date.by_stems:
            expression.note(ASSUMED, "worded event")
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
        at = fixed.recurrence.at if fixed.recurrence else None
        if fixed.guessed:
            expression.note(ASSUMED, "nth weekday")
        timed = self._recurring_time(expression, at, fixed, None) if at and at.hour is not None else None
        return timed if timed and timed["type"] == SET else _timex_fields(fixed)

    def _recurring_time(
        self, expression: Expression, time: Point, series: Fixed, neighbour: Neighbour | None
    ) -> Attributes:
        time = self.settler.with_zone(expression, time)
        if lacks_half_of_day(time):
            time = self.settler.with_half_of_day(expression, time, neighbour)
        expression.point = time
        clock = Point(**{name: getattr(time, name) for name in _CLOCK_FIELDS})
        if value := timed_value(series.value, clock):
            return _timex_fields(series._replace(value=value))
        return {"type": TIME, "value": moment_value(with_time(Moment("day"), clock))}

    def _of_point(self, expression: Expression, point: Point, neighbour: Neighbour | None) -> Attributes:
        if point.number is not None:
            return {}
        if expression.recurs:
            return self._recurring_time(expression, point, expression.recurs, neighbour)
        point, attributes = self.settler.settled(expression, point), {}
        other_half = None
        if lacks_half_of_day(point) and not is_machine_time(expression, point):
            point = self.settler.with_half_of_day(expression, point, neighbour)
            other_half = point._replace(meridiem="am" if point.meridiem == "pm" else "pm")
        if expression.event:
            attributes = self._from_event(expression, point)
        # In a history, "the day after the battle" most often follows the last date named.
        is_in_story = self.dater.surely_history and point.origin == MENTION
        if expression.moment and "when" in attributes:
            moment = expression.moment
        elif point.shift and (point.event is not None or (expression.event and not is_in_story)):
            moment = with_time(shifted(None, point.shift, point.grain or point.shift[-1][0]), point)
        elif point.shift and point.shift[0][1] is None:
            vague = self.timeline.vaguely_on(point)
            if not vague and point.direction != "last" and self.dater.tense(expression).is_past:
                # What happened "years later" is not in the future.
                vague = shifted(None, point.shift, point.shift[0][0])
            if not vague:
                expression.note(ASSUMED, "vague way")
                return {"type": DATE, "value": "PAST_REF" if point.direction == "last" else "FUTURE_REF"}
            expression.note(ASSUMED, "vague", self.timeline.mention)
            self.dater.remember(expression, moment := vague, point)
        else:
            moment, point, readings = self._dated(expression, point, other_half, neighbour)
            attributes |= {"readings": readings} if readings else {}
            attributes |= self._business_days(expression, point.shift, True) if point.shift else {}
        expression.point = point
        value = written(moment, point, self.conventions.fiscal_year_end)
        if moment.grain == "season" and is_southern(self.conventions.country):
            value = value[:-2] + OPPOSITE_SEASONS.get(value[-2:], "XX")
        attributes = {"type": TIME if moment.time else DATE, "value": value, **attributes}
        if point.mod:
            attributes["mod"] = point.mod
        if "X" in value:
            expression.note(ASSUMED, "incomplete")
        else:
            attributes |= instant_fields(expression, point, moment, self.conventions, self.zone)
            attributes |= self._local_fields(expression, point, moment)
        return attributes

    def _local_fields(self, expression: Expression, point: Point, moment: Moment) -> Attributes:
        """What the country's calendar, or a change of the clocks, means for a value."""
        country, now = self.timeline.country or self.conventions.country, self.timeline.now
        holiday = point.holiday or (isinstance(point.origin, Point) and point.origin.holiday)
        if holiday and moment.year and (feast := feast_in(holiday, moment.year)) and feast.is_estimated:
            expression.note(ASSUMED, "estimated")
        if point.shift and self.timeline.used:
            self._check_holidays(expression, point.shift, self.timeline.used, moment)
        if moment.grain == "weekend" and (days := local_weekend(moment, country)):
            first, last = (instants(day, self.zone) for day in days)
            return {"begins": first[0], "ends": last[1]} if first and last else {}
        zone, known = expression.zone or self.zone, moment.time[:1].isdecimal() and edges(moment)
        if not (known and zone) or zone == UNKNOWN_ZONE or (point.shift and point.hour is None):
            return {}
        offsets = offsets_at(known[0], zone) if is_named(zone) else []
        is_lent = now and zone == now.zone and not (expression.zone or expression.is_stamp)
        if is_lent and now and (today := edges(now)):
            offsets = later_offsets(zone, today[0].date(), known[0].date(), country)
            offsets = [] if offsets == [zone.replace("Z", "+00")] else list(dict.fromkeys([*offsets, zone]))
        if len(offsets) < 2:
            return {}
        expression.note(ASSUMED, "summer time")
        return {"readings": tuple(moment_value(moment._replace(zone=offset)) for offset in offsets)}

    def _check_holidays(self, expression: Expression, amounts: Amounts, start: Moment, end: Moment) -> None:
        days, country = [*(bounds(start) or ()), *(bounds(end) or ())], self.timeline.country
        if (
            amounts[0][0] == "workday"
            and country
            and days
            and not are_holidays_known(min(days), max(days), country)
        ):
            expression.note(ASSUMED, "estimated")

    def _dated(
        self, expression: Expression, point: Point, other_half: Point | None, neighbour: Neighbour | None
    ) -> tuple[Moment, Point, tuple[str, ...] | None]:
        """The moment, the point with its date order settled, and both values if there are two."""
        options = [point]
        if point.numerals:
            options = settle(point, self.conventions.order)
            if not options:
                raise Impossible
            order = self.conventions.order
            if order and len(options) == 1 and order not in orderings(point) and order != "YMD":
                expression.note(ASSUMED, "other order", order)
            elif len(options) == 1 and len(settle(point, None)) > 1:
                is_guess = self.conventions.order_source in ("text order", "zone order")
                expression.note(
                    ASSUMED
                    if is_guess or order == "YMD" and not self.conventions.order_source.endswith("setting")
                    else STATED,
                    self.conventions.order_source,
                    self.conventions.order,
                )
        elif other_half:
            options.append(other_half)
        point, readings = options[0], None
        moment = self.dater.moment(expression, point, neighbour)
        if expression.overnight:
            expression.note(ASSUMED, "overnight range")
            moment = days_on(moment, 1)
        if len(options) > 1:
            reasons = expression.reasons
            other = self.dater.moment(expression, options[1], neighbour)
            expression.reasons = reasons
            if options[1] is other_half and neighbour:
                # The other reading is of the whole range, so it does not run over midnight.
                other = moment._replace(time=other.time)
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
