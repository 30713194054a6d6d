"""The days and weeks just named, which place a weekday or a day of the month that follows them."""

from ..calendar.moments import Moment, bounds
from ..calendar.occurrences import FUTURE, NEAREST, PAST, STORY
from ..calendar.placing import cycle_of
from ..meanings import Point
from ..phrase.ranges import RANGE, completeness
from .anchoring import Timeline
from .cued_text import CuedText
from .expression import Expression
from .tense import Tense

SHORT_SENTENCE, LONG_SENTENCE = 10, 30
"""In pieces."""


class RecentDates:
    def __init__(self, text: CuedText, timeline: Timeline) -> None:
        self.text, self.timeline = text, timeline
        self.day: Expression | None = None
        self.time: Expression | None = None
        """The same, if it has an hour."""
        self._day_before: Expression | None = None
        self._week: Expression | None = None

    def note(self, expression: Expression, moment: Moment, point: Point) -> None:
        if moment.grain == "day":
            self._day_before, self.day = self.day, expression
            self.time = expression if point.hour is not None else None
        elif moment.grain == "week":
            self._week = expression

    def same_day(self, point: Point, start: int) -> Moment | None:
        """The weekday of "Oct. 19, 1987, a Monday" is that same day."""
        day = self.day
        if not (day and 0 <= start - day.end <= 2 and completeness(point) == 1):
            return None
        if self.text.skip(day.end, "apposition") < start:
            return None
        moment = self.timeline.resolve(point, PAST, day.moment)
        self.timeline.chose = False
        # So are those of "May 5-6 (Tues-Wed)".
        is_gloss = day.link == RANGE and self.text.word(day.end) == "("
        return moment if is_gloss or (day.moment and moment[:4] == day.moment[:4]) else None

    def placing(self, expression: Expression, point: Point, tense: Tense) -> Moment | None:
        """The moment, if a date just named outranks the document's."""
        day = self.day
        if not (self._week or (day and day.point and day.point.day)):
            return None
        cycle = cycle_of(point)
        is_weekday = cycle == "week" and not (point.direction or "limit" in expression.lead)
        if is_weekday and not tense.is_past and (week := self._coming_week(expression)):
            return self.timeline.resolve(point, NEAREST, week)
        if not (day and day.point and day.point.day and 0 < expression.start - day.end < LONG_SENTENCE):
            return None
        if cycle == "month" and not tense.is_past and self._is_to_come(day):
            # After "the trip is on 8-10 April", "the 8th" is in April.
            return self.timeline.resolve(point, STORY, day.moment)
        if is_weekday and tense.is_past:
            # "He came on Monday 3 May 2021 and left on Friday"
            follows = (
                day.point.weekday
                and day.point.year
                and not self.text.stops_between(day.end, expression.start)
            )
            return self.timeline.resolve(point, FUTURE, day.moment) if follows else None
        first = self._day_before
        if is_weekday and day.link == RANGE and first and self._is_to_come(first):
            # "The fair is on 3-7 June. I speak on Wednesday."
            moment = self.timeline.resolve(point, FUTURE, first.moment)
            return moment if self.timeline.resolve(point, PAST, day.moment) == moment else None
        return None

    def _coming_week(self, expression: Expression) -> Moment | None:
        """In "Next week I am free on Thursday", and in the answer to "How about next week?"."""
        week, text, start = self._week, self.text, expression.start
        if not (week and 0 <= start - week.end < LONG_SENTENCE and self._is_to_come(week)):
            return None
        first = text.sentence_start(week.start)
        if text.stops_between(week.end, start) > (week.end - first <= SHORT_SENTENCE):
            return None
        # "I am away next week, so let's meet on Thursday" keeps out of that week.
        is_ruled_out = any(text.holds(kind, first, start) for kind in ("not-held", "unavailable"))
        return (
            None
            if is_ruled_out or "limit" in week.lead or text.holds("conjunction", week.end, start)
            else week.moment
        )

    def _is_to_come(self, date: Expression) -> bool:
        known, today = date.moment and bounds(date.moment), self.timeline.now and bounds(self.timeline.now)
        return bool(known and today and known[0] > today[0])
