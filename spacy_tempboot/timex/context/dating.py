"""Choosing the moment that a point stands for, by its neighbours, its tense and the dates named before it."""

from typing import NamedTuple

from ...lang.locale import ENGLISH
from ..calendar.moments import DAYS_IN, Moment, bounds, containing, is_off_calendar
from ..calendar.occurrences import FUTURE, NEAREST, PAST, STORY, DayCosts, falls_on
from ..calendar.placing import cycle_of
from ..calendar.shifting import days_on
from ..meanings import MENTION, NOW, REPORT, UNKNOWN, Point
from ..phrase.ranges import LIST, RANGE, completeness
from .anchoring import YEARS_AHEAD, Timeline
from .doubts import doubt_of_date
from .expression import ASSUMED, COUNTED, STATED, Expression, weakest
from .genre import is_generic
from .sorts import is_plain_delay, is_this
from .tense import ANNOUNCED, LAPSED, Tense, Tenses
from .verbs import FUTURE_TENSE, INTENDED, PAST_TENSE, PLANNED, POSSIBLE, PRESENT_TENSE

_DAY_COSTS: dict[tuple[str, bool], DayCosts] = {
    (PAST_TENSE, True): PAST,
    (PAST_TENSE, False): (1, 2.5),
    (FUTURE_TENSE, True): FUTURE,
    (FUTURE_TENSE, False): (6.5, 1),
    (PLANNED, True): (4, 1),
    (PLANNED, False): (3, 1),
    (POSSIBLE, True): (6.5, 1),
    (INTENDED, True): (10, 1),
    (PRESENT_TENSE, True): (2.5, 1),
}
_LATE, _EARLY = "20", "06:00"
_FAR = 80
"""In pieces. Over such a stretch, a story may have moved on without a date."""
_FIRMLY_PLANNED, _FORECAST = (40, 1), (10, 1)
_STAMPED = (1, 100)
"""A stamp lies ahead only by a difference of zones."""
_YEARS_AHEAD_IN_THE_FUTURE = 80
_LONGEST_SENTENCE, _BIRTH_REACH, _TIMETABLE_REACH, _ANY_YEAR_REACH = 30, 6, 3, 4


class Neighbour(NamedTuple):
    """A linked expression that already has its value."""

    expression: Expression
    link: str | None
    is_before: bool


class Dater:
    def __init__(self, tenses: Tenses, timeline: Timeline, scheduling: bool, surely_history: bool) -> None:
        self.tenses, self.text, self.timeline = tenses, tenses.text, timeline
        self.scheduling = scheduling
        self.surely_history = surely_history
        self.chain_start = 0
        self.day_of_time: Expression | None = None
        """For a chain of times alone, the expression that gives their day."""
        self.stamp: Expression | None = None
        """The stamp that gave the timeline its present."""
        self.last_day: Expression | None = None
        self.last_time: Expression | None = None
        self._day_before: Expression | None = None
        self._last_week: Expression | None = None
        self._generic: Expression | None = None
        self._named_by: dict[Moment, Expression] = {}

    def remember(self, expression: Expression, moment: Moment, point: Point) -> None:
        expression.moment = moment
        if expression.doubtful:
            expression.note(ASSUMED, "doubtful")
        if expression.doubtful or expression.is_stamp:
            return
        if not expression.aside:
            self.timeline.note(moment, point)
        self._named_by[moment] = expression
        if moment.grain == "week":
            self._last_week = expression if self._is_to_come(moment) else None
        elif moment.grain == "day":
            self._day_before, self.last_day = self.last_day, expression
            self.last_time = expression if point.hour is not None else None

    def tense(self, expression: Expression) -> Tense:
        expression.tense = self.tenses.at(min(self.chain_start, expression.start), expression.end)
        return expression.tense

    def looks_ahead(self, expression: Expression, hinted: bool = False) -> bool:
        """With a hint of the future, any tense but the past will do."""
        tense = self.tense(expression)
        return not tense.is_past if self.scheduling or hinted else tense.close and tense.looks_ahead

    def moment(self, expression: Expression, point: Point, neighbour: Neighbour | None) -> Moment:
        """The moment, with a note on the expression of how sure it is."""
        timeline = self.timeline
        timeline.used, timeline.chose = None, False
        if point.damaged:
            expression.note(ASSUMED, "damaged")
            return timeline.resolve(point._replace(origin=UNKNOWN), NEAREST)
        if point.year is not None:
            moment = timeline.resolve(point, NEAREST)
            if point.weekday and point.day and not point.day_part and not falls_on(moment, point.weekday):
                expression.note(ASSUMED, "wrong weekday")
        elif point.short_year is not None:
            moment = timeline.resolve(point._replace(year=self._century(expression, point)), NEAREST)
        elif neighbour and not self._is_counted(point) and (beside := self._beside(point, neighbour)):
            other = neighbour.expression
            is_sure = cycle_of(point) != "week" or neighbour.link == RANGE
            expression.note(other.basis if is_sure else ASSUMED, "beside", other)
            return beside
        elif point.origin in (None, MENTION, REPORT) and self._is_generic(expression, point):
            expression.note(ASSUMED, "generic")
            self._generic = expression
            return timeline.resolve(point._replace(origin=UNKNOWN), NEAREST)
        elif self._is_counted(point):
            moment = self._counted(expression, point)
        elif cycle_of(point) == "day" and not (point.origin or point.nth):
            return self._time_of_day(
                expression, point, neighbour.expression if neighbour else self.day_of_time
            )
        else:
            moment = self._day_just_named(expression, point) or self._occurrence(expression, point)
        self._note_reference(expression, point)
        if expression.basis == COUNTED and (
            doubt := doubt_of_date(timeline, point, moment, self.surely_history)
        ):
            expression.note(ASSUMED, doubt)
        return moment

    @staticmethod
    def _is_counted(point: Point) -> bool:
        return bool(point.shift) and not isinstance(point.origin, Point)

    def _is_generic(self, expression: Expression, point: Point) -> bool:
        # A contract may name as many old dates as a history does.
        if self.surely_history and not self.text.holds_anywhere("contract"):
            return False
        in_story = self.timeline.narrative and bool(self.timeline.mention)
        if point.origin == REPORT:
            if self.timeline.quarter or not (in_story or self.text.holds_anywhere("contract")):
                return False
            point = point._replace(origin=None)
        if (
            self._generic
            and point.origin == MENTION
            and self._generic.start >= self.text.sentence_start(expression.start)
        ):
            return True
        if (point.month or point.season) and not point.shift:
            return self.text.holds("any-year", expression.end, expression.end + _ANY_YEAR_REACH)
        if point.weekday and "indefinite" not in expression.lead and self.tense(expression).is_past:
            return False
        day = self.last_day
        dated = bool(
            day
            and day.moment
            and day.moment.year
            and 0 <= expression.start - day.end < _LONGEST_SENTENCE
            and day.end >= self.text.sentence_start(expression.start)
        )
        return not expression.is_stamp and is_generic(self.tenses, expression, point, dated, in_story)

    def _note_reference(self, expression: Expression, point: Point) -> None:
        timeline = self.timeline
        used, basis = timeline.used, ASSUMED if timeline.chose else COUNTED
        way = "near" if timeline.chose and not point.shift else "from"
        if used is None:
            if timeline.chose:
                expression.note(ASSUMED, "unanchored")
        elif used is timeline.now:
            # "The next day" counts from some event, which need not have been today.
            basis = ASSUMED if point.origin == MENTION else basis
            expression.note(basis, f"{way} stamp" if self.stamp else f"{way} document", self.stamp, used)
        elif source := self._named_by.get(used):
            expression.note(weakest(basis, source.basis), f"{way} mention", source)
            if expression.basis == COUNTED and self._is_far(source, expression):
                expression.note(ASSUMED, "far mention")
            elif expression.basis == COUNTED and source.event and (source.event.amounts[0][1] or 0) < 0:
                expression.note(ASSUMED, "looked back")
        else:
            expression.note(ASSUMED, "from report", used)

    def _is_far(self, source: Expression, expression: Expression) -> bool:
        return expression.start - source.end > _FAR

    def _century(self, expression: Expression, point: Point) -> int | None:
        years_ahead = YEARS_AHEAD
        if not point.scale:
            tense = self.tense(expression)
            if self._is_birth_date(expression):
                years_ahead = 0
            elif expression.is_stamp or (tense.is_past and tense.close and not point.fiscal):
                years_ahead = 1
            elif tense.looks_ahead or ("until" in expression.lead and not tense.is_past):
                years_ahead = _YEARS_AHEAD_IN_THE_FUTURE
        year = self.timeline.year_ending_in(point, years_ahead)
        if year:
            expression.note(ASSUMED, "century")
        return year

    def _is_birth_date(self, expression: Expression) -> bool:
        first = expression.start - _BIRTH_REACH
        if self.last_day and self.last_day is not expression and self.last_day.end <= expression.start:
            first = max(first, self.last_day.end)
        return self.text.holds("birth", first, expression.start)

    def _counted(self, expression: Expression, point: Point) -> Moment:
        timeline = self.timeline
        if point.mod == "END" and not point.origin and "looking-back" in expression.lead:
            # "Since year-end" is since the end of the year before.
            point = point._replace(shift=tuple((unit, count or -1) for unit, count in point.shift or ()))
        if self._follows_story(expression, point):
            point = point._replace(origin=MENTION)
        is_previous = point.origin == MENTION and point.shift == (("quarter", -1),)
        if (
            (point.origin == NOW or is_previous)
            and point.grain == "quarter"
            and self._is_from_reported(expression, point)
        ):
            point = point._replace(origin=REPORT)
            expression.note(ASSUMED, "reported")
        if point.grain == "year" and timeline.quarter and self._is_reported_year(expression, point):
            point = point._replace(origin=REPORT)
            expression.note(ASSUMED, "reported year")
        if (
            point.origin == NOW
            and self.surely_history
            and timeline.mention
            and self.text.is_quoted(expression.start)
        ):
            expression.note(ASSUMED, "quoted")
            point = point._replace(origin=UNKNOWN)
        if (
            point.day_part
            and self.text.holds("either-night", expression.start, expression.end)
            and self.tense(expression).is_past
        ):
            expression.note(ASSUMED, "last night")
            point = point._replace(shift=(("day", -1),))
        ahead = point.origin == MENTION and self.looks_ahead(expression, point.grain == "workday")
        return timeline.resolve(point, FUTURE if ahead else NEAREST)

    def _follows_story(self, expression: Expression, point: Point) -> bool:
        """Some languages have one form for "in three years" and "three years later"."""
        if not (is_plain_delay(point) and self.timeline.mention) or self.text.locale.code == ENGLISH:
            return False
        tense = self.tense(expression)
        return tense.is_past or (self.timeline.narrative and not tense.looks_ahead)

    def _is_reported_year(self, expression: Expression, point: Point) -> bool:
        """In January, "revenue for the full year grew" is about the year that has ended."""
        if not (is_this(point, "year") and point.origin in (None, NOW) and cycle_of(point) == "day"):
            return False
        quarter, now = self.timeline.quarter, self.timeline.now
        last_month = self.timeline.fiscal_year_end or 12
        ended, today = quarter and bounds(quarter), now and bounds(now)
        if not (
            ended
            and today
            and 0 < today[0] - ended[1] < 100
            and containing("day", ended[1]).month == last_month
        ):
            return False
        return self.text.holds_anywhere("report") and self.tense(expression).is_past

    def _is_from_reported(self, expression: Expression, point: Point) -> bool:
        """In a report, "this quarter" is the one that has ended, and the next is the one that is running."""
        text, timeline = self.text, self.timeline
        quarter, today = timeline.quarter and bounds(timeline.quarter), timeline.now and bounds(timeline.now)
        if text.holds("current", expression.start, expression.end):
            return False
        if quarter and today and not 0 < today[0] - quarter[1] < 100:
            return False
        # Counted on the calendar, the quarter after one that ended in January would overlap the next.
        is_report = text.holds_anywhere("report") or bool(
            timeline.quarter and is_off_calendar(timeline.quarter)
        )
        if is_this(point, "quarter"):
            tense = self.tense(expression)
            looks_ahead = tense.looks_ahead or tense.kind == POSSIBLE
            if is_report and looks_ahead:
                expression.note(ASSUMED, "running")
            return (is_report or bool(quarter)) and not looks_ahead
        return (is_report or point.origin == MENTION) and bool(quarter)

    def _occurrence(self, expression: Expression, point: Point) -> Moment:
        timeline = self.timeline
        if expression.is_stamp:
            return timeline.resolve(point, _STAMPED, timeline.now)
        if self.surely_history:
            return timeline.continue_story(point, expression.next_date)
        series = expression.series
        tense = expression.tense = (
            self.tenses.at(series.start, series.end) if series else self.tense(expression)
        )
        if cycle_of(point) == "week" and not point.direction:
            if not tense.is_past and (week := self._coming_week(expression)):
                return timeline.resolve(point, NEAREST, week)
            if moment := self._weekday_of_stay(expression, point, tense):
                return moment
        if cycle_of(point) == "month" and not tense.is_past and (near := self._coming_day(expression)):
            return timeline.resolve(point, STORY, near)
        if self.scheduling or (series and "until" in expression.lead and not tense.is_past):
            return timeline.resolve(point, PAST if tense.is_past and tense.close else FUTURE)
        if timeline.narrative and (
            not timeline.now
            or (tense.kind in (PAST_TENSE, POSSIBLE, LAPSED, INTENDED, ANNOUNCED, "") and timeline.mention)
        ):
            return timeline.continue_story(point, expression.next_date)
        costs = _DAY_COSTS.get(tense[:2], NEAREST)
        if point.weekday and tense.kind in (PRESENT_TENSE, PLANNED) and tense.close:
            # "Is waiting for Monday" looks ahead, but "is over Monday's price" need not.
            owns = tense.kind == PRESENT_TENSE and "possessive" in self.text.at(expression.end)
            costs = _DAY_COSTS[PAST_TENSE, False] if owns else FUTURE
        elif not point.quarter and (
            tense.kind == ANNOUNCED
            or (not tense.kind and (point.hour is not None or "starting" in expression.lead))
            or (
                point.weekday and tense.kind in (PRESENT_TENSE, PLANNED) and self._is_ahead(expression, point)
            )
        ):
            costs = (6.5, 1) if point.weekday else NEAREST
        elif (point.quarter or point.half) and tense[:2] != (FUTURE_TENSE, True):
            # A quarter is reported on after its end, whatever the tense of "expects to report".
            is_forecast = (tense.looks_ahead or tense[:2] == (POSSIBLE, True)) and not self.text.holds(
                "reporting", tense.verb, expression.start
            )
            costs = PAST if tense.is_past else _FORECAST if is_forecast else (1, 2)
        elif series and not tense.is_past:
            costs = FUTURE if point.weekday else _DAY_COSTS[PLANNED, True]
        elif tense[:2] == (PLANNED, True) and "determiner" not in self.text.before(tense.verb):
            # "Join us on 5 December" is not last month's, though "the plan of 5 December" may be.
            costs = _FIRMLY_PLANNED
        elif tense[:2] in ((PRESENT_TENSE, True), (POSSIBLE, True)) and self._is_timetabled(
            expression, tense
        ):
            costs = _FIRMLY_PLANNED
        return timeline.resolve(point, costs, timeline.now)

    @staticmethod
    def _is_ahead(expression: Expression, point: Point) -> bool:
        """Beside a present tense, an hour or a "for" shows an arrangement."""
        return point.hour is not None or "purpose" in expression.lead

    def _is_timetabled(self, expression: Expression, tense: Tense) -> bool:
        """As in "the conference is in October", where the date is all that the verb says."""
        gap = expression.start - tense.verb
        # A participle may stand between, as in "is closed on", and so may the whole of "would close it in".
        reach = 2 * _TIMETABLE_REACH if tense.kind == POSSIBLE else _TIMETABLE_REACH
        is_placed = gap == 1 or (0 < gap <= reach and "recurring-on" in expression.lead)
        return is_placed and "possessive" not in self.text.at(expression.end)

    def _coming_week(self, expression: Expression) -> Moment | None:
        """In "Next week I am free on Thursday", and in the answer to "How about next week?"."""
        week, text = self._last_week, self.text
        if not (week and week.moment and 0 <= expression.start - week.end < _LONGEST_SENTENCE):
            return None
        # "I am away next week, so let's meet on Thursday" keeps out of that week.
        first = text.sentence_start(week.start)
        is_ruled_out = any(text.holds(kind, first, expression.start) for kind in ("not-held", "unavailable"))
        if (
            is_ruled_out
            or "limit" in expression.lead
            or "limit" in week.lead
            or text.stops_between(week.end, expression.start) > 1
        ):
            return None
        return None if text.holds("conjunction", week.end, expression.start) else week.moment

    def _coming_day(self, expression: Expression) -> Moment | None:
        """After "the trip is on 8-10 April", "the 8th" is in April."""
        day = self._date_close_before(expression)
        return day.moment if day and day.moment and self._is_to_come(day.moment) else None

    def _date_close_before(self, expression: Expression) -> Expression | None:
        day = self.last_day
        is_close = day and day.point and day.point.day and 0 < expression.start - day.end < _LONGEST_SENTENCE
        return day if is_close else None

    def _is_to_come(self, moment: Moment) -> bool:
        known, today = bounds(moment), self.timeline.now and bounds(self.timeline.now)
        return bool(known and today and known[0] > today[0])

    def _weekday_of_stay(self, expression: Expression, point: Point, tense: Tense) -> Moment | None:
        """A weekday inside a coming range of days, or one that follows "Monday 3 May 2021" in a story."""
        day, first = self._date_close_before(expression), self._day_before
        if not (day and day.moment and day.point) or "limit" in expression.lead:
            return None
        if tense.is_past:
            follows = day.point.weekday and day.point.year and not day.is_stamp
            follows = follows and not self.text.stops_between(day.end, expression.start)
            return self.timeline.resolve(point, FUTURE, day.moment) if follows else None
        if not (day.link == RANGE and first and first.moment and self._is_to_come(first.moment)):
            return None
        moment = self.timeline.resolve(point, FUTURE, first.moment)
        return moment if self.timeline.resolve(point, PAST, day.moment) == moment else None

    def _day_just_named(self, expression: Expression, point: Point) -> Moment | None:
        """The weekday of "Oct. 19, 1987, a Monday" is that same day."""
        day = self.last_day
        if not (day and point.weekday and 0 <= self.chain_start - day.end <= 2 and completeness(point) == 1):
            return None
        if self.text.skip(day.end, "apposition") < self.chain_start:
            return None
        moment = self.timeline.resolve(point, PAST, day.moment)
        self.timeline.chose = False
        # So are those of "May 5-6 (Tues-Wed)".
        return (
            moment
            if (day.link == RANGE and self.text.word(day.end) == "(")
            or (day.moment and moment[:4] == day.moment[:4])
            else None
        )

    def _beside(self, point: Point, neighbour: Neighbour) -> Moment | None:
        """The point as placed by its neighbour, if it depends on it. A range ends at or after its start."""
        other, said = neighbour.expression.moment, neighbour.expression.meaning
        if other is None or not isinstance(said, Point) or point.origin:
            return None
        if neighbour.expression.overnight and neighbour.is_before:
            other = days_on(other, -1)
        cycle = cycle_of(point)
        if cycle == "week" and not said.weekday and (said.day or other.grain not in DAYS_IN):
            return None
        if cycle == "year" and cycle_of(said) != "year" and not neighbour.is_before:
            return None
        is_alike = neighbour.link == LIST and completeness(point) == completeness(said) and cycle == "year"
        # The year of "April, May and June 1945" is handed on.
        if is_alike and (neighbour.is_before or neighbour.expression.basis == ASSUMED):
            return None
        if cycle == "day" and said.hour is not None and other.time == "24:00":
            other = other._replace(time="")
        moment = self.timeline.resolve(point, FUTURE if neighbour.is_before else PAST, other)
        if neighbour.link == RANGE and cycle == "day" and moment.time[:1].isdecimal():
            time = neighbour.expression.moment.time if neighbour.expression.moment else ""
            if time[:1].isdecimal() and moment.time != time and (moment.time < time) == neighbour.is_before:
                return days_on(moment, 1 if neighbour.is_before else -1)
        return moment

    def _time_of_day(self, expression: Expression, point: Point, day: Expression | None) -> Moment:
        timeline, now = self.timeline, self.timeline.now
        if day and not day.moment and (day.event or (day.point and day.point.event is not None)):
            expression.note(ASSUMED, "day", day)
            return timeline.resolve(point._replace(origin=UNKNOWN), NEAREST)
        # "They moved only at night" is about no one night.
        habitual = self.surely_history and point.day_part and len(expression.words) == 1
        if day and day.moment and day.moment.grain == "day":
            first, last = self.text.sentence(expression.start, expression.end)
            in_sentence = first <= day.start < last
            if in_sentence or not habitual:
                expression.note(weakest(day.basis, STATED if in_sentence else ASSUMED), "day", day)
                moment = timeline.resolve(point, NEAREST, day.moment)
                # The small hours of a night are on the next day.
                if day.moment.time == "NI":
                    return days_on(moment, 1) if moment.time < "06" else moment
                is_late = _LATE <= day.moment.time <= "24" and day.end <= expression.start
                if is_late and moment.time <= _EARLY and moment.zone == day.moment.zone:
                    expression.note(ASSUMED, "overnight", day)
                    return days_on(moment, 1)
                return moment
        if habitual:
            expression.note(ASSUMED, "generic")
            return timeline.resolve(point._replace(origin=UNKNOWN), NEAREST)
        in_story = self.surely_history or (timeline.narrative and timeline.day)
        moment = timeline.resolve(point, NEAREST, None if in_story else now)
        self._note_reference(expression, point)
        has_passed = now and point.hour is not None and moment.time < now.time[:5] and not moment.zone
        if self.scheduling and has_passed and not expression.is_stamp and not self.tense(expression).is_past:
            expression.note(ASSUMED, "passed")
            return days_on(moment, 1)
        return moment
