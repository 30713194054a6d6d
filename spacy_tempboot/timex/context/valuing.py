"""The value of one expression, from its meaning, its tense and the dates named before it."""

from typing import NamedTuple

from ...text.pieces import Pieces
from ..calendar.durations import duration_value
from ..calendar.moments import DAYS_IN, Moment, bounds, containing, moment_value
from ..calendar.numeric_dates import settle
from ..calendar.occurrences import FUTURE, NEAREST, PAST, DayCosts
from ..calendar.placing import cycle_of
from ..cues import CUES
from ..meanings import DATE, DURATION, MENTION, NOW, TIME, UNKNOWN, Duration, Fixed, Impossible, Point
from ..phrase.actions import shift
from ..phrase.ranges import LIST, RANGE, completeness
from .anchoring import Timeline
from .expression import Attributes, Expression, word_before
from .links import as_clock
from .tense import FUTURE_TENSE, PAST_TENSE, PLANNED, POSSIBLE, PRESENT_TENSE, Tense, ends_sentence, tense_at

_DAY_COSTS: dict[Tense, DayCosts] = {
    (PAST_TENSE, True): PAST,
    (PAST_TENSE, False): (1, 2.5),
    (FUTURE_TENSE, True): FUTURE,
    (FUTURE_TENSE, False): (6.5, 1),
    (PLANNED, True): (4, 1),
    (POSSIBLE, True): (2, 1),
    (PRESENT_TENSE, True): (2.5, 1),
}
_THE_YEAR = Point(shift=(("year", 0),), grain="year")
_LONGEST_SENTENCE = 30


class Neighbour(NamedTuple):
    """A linked expression that already has its value."""

    expression: Expression
    link: str | None
    is_before: bool


class ContextReader:
    """Gives values to expressions in reading order, and remembers the dates that they name."""

    def __init__(
        self, pieces: Pieces, timeline: Timeline, scheduling: bool, surely_history: bool, order: str | None
    ) -> None:
        self.pieces = pieces
        self.timeline = timeline
        self.scheduling = scheduling
        self.surely_history = surely_history
        self.order = order
        self.last_day: Expression | None = None
        self.chain_start = 0

    def give_value(self, expression: Expression, neighbour: Neighbour | None) -> None:
        meaning = expression.meaning
        if meaning == _THE_YEAR and self.pieces[expression.end].lower in CUES["closing"]:
            # "The year ended March 31" is no calendar year.
            meaning = Duration((("year", 1),))
        if isinstance(meaning, Duration):
            if self._lies_ahead(expression, meaning):
                # What is due "in two weeks" is due on a day.
                grain = "day" if meaning.amounts[-1][0] in DAYS_IN else None
                meaning = shift(meaning, sign=1, origin=NOW, grain=grain)
            else:
                meaning = Fixed(DURATION, duration_value(meaning.amounts), meaning.mod)
        if isinstance(meaning, Point):
            try:
                expression.attributes = self._anchored(expression, meaning, neighbour)
            except Impossible:
                expression.attributes = {"type": DATE if meaning.hour is None else TIME}
        elif meaning:
            expression.attributes = {name: field for name, field in zip(Fixed._fields[:5], meaning) if field}

    def _lies_ahead(self, expression: Expression, duration: Duration) -> bool:
        """ "Will be back in ten minutes" names a time, and "was built in ten days" a duration."""
        if (
            not duration.bare
            or duration.amounts[0][1] is None
            or word_before(self.pieces, expression) not in CUES["delay"]
        ):
            return False
        after = self.pieces.forms(expression.end, expression.end + 3)
        hinted = self.pieces[expression.start - 2].lower in CUES["before-a-delay"] or any(
            " ".join(after[:size]) in CUES["ahead"] for size in (2, 3)
        )
        return self._looks_ahead(expression, hinted)

    def _looks_ahead(self, expression: Expression, hinted: bool = False) -> bool:
        """With a hint of the future, any tense but the past will do."""
        tense, close = tense_at(self.pieces.spaced, expression.start, expression.end)
        if self.scheduling or hinted:
            return tense != PAST_TENSE
        return close and tense in (FUTURE_TENSE, PLANNED)

    def _anchored(self, expression: Expression, point: Point, neighbour: Neighbour | None) -> Attributes:
        if point.number is not None:
            numbered = self._bare_number(expression, point.number)
            if numbered is None:
                return {}
            point = numbered
        elif point.year and point.year < 1800 and word_before(self.pieces, expression) in CUES["clock-time"]:
            # After "at", 1015 is likelier a time, and 2014 is not.
            point = as_clock(point) or point
        if self.scheduling and point.shift and point.origin == NOW and point.shift[-1][0] in DAYS_IN:
            # An appointment "in two weeks" is on a day.
            point = point._replace(grain=point.grain or "day")
        options = settle(point, self.order) if point.numerals else [point]
        if not options:
            raise Impossible
        point = options[0]
        moment = self._moment(expression, point, neighbour)
        readings = None
        if len(options) > 1:
            other = self._moment(expression, options[1], neighbour)
            readings = _written(moment, point), _written(other, options[1])
            moment = Moment._make(mine if mine == theirs else None for mine, theirs in zip(moment, other))
            moment = moment._replace(
                grain=other.grain, time=other.time, zone=other.zone if moment.zone else ""
            )
        elif (
            point.hour
            and point.hour < 12
            and not (point.meridiem or point.day_part or point.zone or point.year)
        ):
            afternoon = self._moment(expression, point._replace(meridiem="pm"), neighbour)
            readings = _written(moment, point), _written(afternoon, point)
        attributes: Attributes = {"type": TIME if moment.time else DATE, "value": _written(moment, point)}
        if readings:
            attributes["readings"] = readings
        if point.mod:
            attributes["mod"] = point.mod
        expression.moment = moment
        if not expression.aside:
            self.timeline.note(moment, point)
        if moment.grain == "day":
            self.last_day = expression
        return attributes

    def _bare_number(self, expression: Expression, number: object) -> Point | None:
        if not isinstance(number, int):
            return None
        before = word_before(self.pieces, expression)
        if number <= 24 and (before in CUES["clock-time"] or before in CUES["near-a-time"]):
            return Point(hour=number)
        if 100 <= number <= 2400 and number % 100 < 60 and before in CUES["clock-time"]:
            return Point(hour=number // 100, minute=number % 100)
        year = self.timeline.mention.year if self.timeline.mention else None
        if year is not None and 100 <= number < 1000 and abs(abs(year) - number) < 200:
            return Point(year=number)
        return None

    def _moment(self, expression: Expression, point: Point, neighbour: Neighbour | None) -> Moment:
        timeline = self.timeline
        if point.year is not None or (point.shift and not isinstance(point.origin, Point)):
            ahead = point.origin == MENTION and self._looks_ahead(expression)
            return timeline.resolve(point, FUTURE if ahead else NEAREST)
        if neighbour and (moment := self._beside(point, neighbour)):
            return moment
        if cycle_of(point) == "day" and not (point.origin or point.nth) and point.short_year is None:
            return self._time_of_day(expression, point)
        if moment := self._day_just_named(expression, point):
            return moment
        if self.surely_history:
            return timeline.continue_story(point, expression.next_date)
        tense = tense_at(self.pieces.spaced, self.chain_start, expression.end)
        if self.scheduling:
            return timeline.resolve(point, PAST if tense == (PAST_TENSE, True) else FUTURE)
        if timeline.narrative and (
            not timeline.now or (tense[0] in (PAST_TENSE, POSSIBLE, "") and timeline.mention)
        ):
            return timeline.continue_story(point, expression.next_date)
        costs = _DAY_COSTS.get(tense, NEAREST)
        if point.weekday and tense in ((PRESENT_TENSE, True), (PLANNED, True)):
            # "Is waiting for Monday" looks ahead, but "is over Monday's price" need not.
            owns = tense[0] == PRESENT_TENSE and self.pieces[expression.end].lower in CUES["possessive"]
            costs = _DAY_COSTS[PAST_TENSE, False] if owns else FUTURE
        elif point.quarter and tense != (FUTURE_TENSE, True):
            # A quarter is reported on after its end, whatever the tense of "expects to report".
            costs = PAST if tense[0] == PAST_TENSE else (1, 2)
        return timeline.resolve(point, costs, timeline.now)

    def _day_just_named(self, expression: Expression, point: Point) -> Moment | None:
        """The weekday of "Oct. 19, 1987, a Monday" is that same day."""
        day = self.last_day
        if not (day and point.weekday and 0 <= expression.start - day.end <= 2 and completeness(point) == 1):
            return None
        if not CUES["apposition"].issuperset(self.pieces.forms(day.end, expression.start)):
            return None
        moment = self.timeline.resolve(point, NEAREST, day.moment)
        return moment if day.moment and moment[:4] == day.moment[:4] else None

    def _beside(self, point: Point, neighbour: Neighbour) -> Moment | None:
        """The point as placed by its neighbour, if it depends on it. A range ends at or after its start."""
        other, said = neighbour.expression.moment, neighbour.expression.meaning
        if other is None or not isinstance(said, Point):
            return None
        cycle = cycle_of(point)
        if cycle == "week" and not said.weekday and (said.day or other.grain not in DAYS_IN):
            return None
        if cycle == "year" and cycle_of(said) != "year" and not neighbour.is_before:
            return None
        if neighbour.link == LIST and completeness(point) == completeness(said) and cycle == "year":
            return None
        moment = self.timeline.resolve(point, FUTURE if neighbour.is_before else PAST, other)
        if (
            neighbour.link == RANGE
            and cycle == "day"
            and moment.time[:1].isdecimal()
            and other.time[:1].isdecimal()
        ):
            if neighbour.is_before and moment.time < other.time:
                return _days_on(moment, 1)
            if not neighbour.is_before and moment.time > other.time:
                return _days_on(moment, -1)
        return moment

    def _time_of_day(self, expression: Expression, point: Point) -> Moment:
        """A time is on the day that its sentence has named, or in the past tense the sentence before."""
        day, now = self.last_day, self.timeline.now
        # "They moved only at night" is about no one night.
        habitual = self.surely_history and point.day_part and expression.end - expression.start == 1
        if day and expression.start - day.end < _LONGEST_SENTENCE:
            between = range(day.end, expression.start)
            stops = sum(ends_sentence(self.pieces.spaced, index) for index in between)
            goes_on = stops == 1 and not habitual
            if not stops or (
                goes_on and tense_at(self.pieces.spaced, expression.start, expression.end)[0] == PAST_TENSE
            ):
                return self.timeline.resolve(point, NEAREST, day.moment)
        if habitual:
            return self.timeline.resolve(point._replace(origin=UNKNOWN), NEAREST)
        in_story = self.surely_history or (self.timeline.narrative and self.timeline.day)
        moment = self.timeline.resolve(point, NEAREST, None if in_story else now)
        if self.scheduling and now and point.meridiem and moment.time < now.time[:5] and not moment.zone:
            return _days_on(moment, 1)
        return moment


def _days_on(moment: Moment, days: int) -> Moment:
    known = bounds(moment)
    return (
        containing("day", known[0] + days)._replace(time=moment.time, zone=moment.zone) if known else moment
    )


def _written(moment: Moment, point: Point) -> str:
    value = moment_value(moment)
    if point.short_year is not None and moment.year is None:
        digits = f"XX{point.short_year:02}"
        return digits[:3] if point.scale else digits + value[4:]
    return value
