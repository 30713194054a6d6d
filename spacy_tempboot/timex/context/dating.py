"""Choosing the moment that a point stands for, by its neighbours, its tense and the dates named before it."""

from typing import NamedTuple

from ...lang.locale import ENGLISH
from ..calendar.instants import edges
from ..calendar.moments import DAYS_IN, Moment
from ..calendar.occurrences import FUTURE, NEAREST, PAST, falls_on
from ..calendar.placing import cycle_of
from ..calendar.shifting import days_on
from ..meanings import MENTION, NOW, REPORT, UNKNOWN, Point
from ..phrase.ranges import LIST, RANGE, completeness
from .anchoring import YEARS_AHEAD, Timeline
from .doubts import doubt_of_date
from .expression import ASSUMED, COUNTED, STATED, Expression, weakest
from .genre import is_generic
from .leaning import day_costs
from .recent import LONG_SENTENCE, RecentDates
from .reports import counts_from_report
from .sorts import is_plain_delay
from .tense import ANNOUNCED, LAPSED, Tense, Tenses
from .verbs import INTENDED, PAST_TENSE, POSSIBLE

_LATE, _EARLY = "20", "06:00"
_FAR = 80
"""In pieces. Over such a stretch, a story may have moved on without a date."""
_STAMPED = (1, 100)
"""A stamp lies ahead only by a difference of zones."""
_YEARS_AHEAD_IN_THE_FUTURE = 80
_BIRTH_REACH, _ANY_YEAR_REACH = 6, 4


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
        self.chain_start, self.chain_is_timed = 0, False
        self.day_of_time: Expression | None = None
        """For a chain of times alone, the expression that gives their day."""
        self.stamp: Expression | None = None
        """The stamp that gave the timeline its present."""
        self.recent = RecentDates(self.text, timeline)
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
        self.recent.note(expression, moment, point)

    def tense(self, expression: Expression) -> Tense:
        if not expression.tense:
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
            same_day = self.recent.same_day(point, self.chain_start) if point.weekday else None
            moment = same_day or self._occurrence(expression, point)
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
        is_weekday = point.weekday and not (point.origin or point.shift or "indefinite" in expression.lead)
        if is_weekday and not self.surely_history and self.tense(expression).is_past:
            return False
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
            end = expression.end
            return bool(point.day) and self.text.holds("any-year", end, end + _ANY_YEAR_REACH)
        day = self.recent.day
        dated = bool(
            day
            and day.moment
            and day.moment.year
            and 0 <= expression.start - day.end < LONG_SENTENCE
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
            if expression.basis == COUNTED and expression.start - source.end > _FAR:
                expression.note(ASSUMED, "far mention")
            elif expression.basis == COUNTED and source.event and (source.event.amounts[0][1] or 0) < 0:
                expression.note(ASSUMED, "looked back")
        else:
            expression.note(ASSUMED, "from report", used)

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
        if self.recent.day and self.recent.day is not expression and self.recent.day.end <= expression.start:
            first = max(first, self.recent.day.end)
        return self.text.holds("birth", first, expression.start)

    def _counted(self, expression: Expression, point: Point) -> Moment:
        timeline = self.timeline
        if point.mod == "END" and not point.origin and "looking-back" in expression.lead:
            # "Since year-end" is since the end of the year before.
            point = point._replace(shift=tuple((unit, count or -1) for unit, count in point.shift or ()))
        if self._follows_story(expression, point):
            point = point._replace(origin=MENTION)
        if point.grain in ("quarter", "year") and counts_from_report(
            self.text, timeline, expression, point, self.tense
        ):
            point = point._replace(origin=REPORT)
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
        if not point.month and (moment := self.recent.placing(expression, point, tense)):
            return moment
        if self.scheduling or (series and "until" in expression.lead and not tense.is_past):
            return timeline.resolve(point, PAST if tense.is_past and tense.close else FUTURE)
        if timeline.narrative and (
            not timeline.now
            or (tense.kind in (PAST_TENSE, POSSIBLE, LAPSED, INTENDED, ANNOUNCED, "") and timeline.mention)
        ):
            return timeline.continue_story(point, expression.next_date)
        is_timed = point.hour is not None or self.chain_is_timed
        return timeline.resolve(point, day_costs(self.text, expression, point, tense, is_timed), timeline.now)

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
            if moment.zone and other.zone and (own := edges(moment)) and (its := edges(other)):
                is_reversed = own[0] != its[0] and (own[0] < its[0]) == neighbour.is_before
                return days_on(moment, (1 if neighbour.is_before else -1) * is_reversed)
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
