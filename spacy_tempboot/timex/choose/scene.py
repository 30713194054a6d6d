"""What a reader knows at one place in a text: its date, the dates named so far, and those that follow."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from ..calendar.moments import YEARS_IN, Moment, bounds, period_ending
from ..calendar.occurrences import gap
from ..calendar.placing import in_year
from ..link.document import Linked
from ..link.expression import Expression
from ..link.sorts import is_plain_delay
from ..meanings import MENTION, NOW, Duration, Impossible, Point
from ..operators import Calendar
from ..settings import AUTO, NARRATIVE, SCHEDULING
from .candidates import Buckets, Candidate
from .weights import Weights

_REMEMBERED = 4
_RECENT_YEARS = 2
_A_QUARTER = ((("month", 3),), (("quarter", 1),), (("week", 13),))
_PIECES = Buckets("pieces", 3, 12, 30, 80, 200)


class Mention(NamedTuple):
    expression: Expression
    moment: Moment


class Scene:
    def __init__(
        self, linked: Linked, weights: Weights, candidate_of: Callable[[Expression], Candidate | None]
    ) -> None:
        """`candidate_of` gives what is chosen for any expression, or None for one that is being chosen."""
        self.linked, self.text, self.tenses = linked, linked.text, linked.tenses
        self.weights, self.candidate_of = weights, candidate_of
        self.scheduling = linked.settings.mode == SCHEDULING or bool(linked.prefer)
        self.stamp: Expression | None = None
        self.now = linked.now
        """The date of the document, or of the message being read."""
        self.calendar = Calendar(
            linked.settings.country or linked.conventions.country, linked.conventions.zone
        )
        self.trail: list[Mention] = []
        """The latest dates of the message, last first."""
        self.reported: Mention | None = None
        """The quarter that the text reports on."""
        self.reported_is_dated = False
        self._messages: dict[Expression | None, tuple[Moment | None, Calendar, list[Mention]]] = {}

    def moment_of(self, expression: Expression) -> Moment | None:
        candidate = self.candidate_of(expression)
        return candidate and candidate.moment

    def enter(self, stamp: Expression | None) -> None:
        """Go into a stamp's message, or back to the document's own."""
        self._messages[self.stamp] = self.now, self.calendar, self.trail
        if stamp and stamp not in self._messages:
            now, conventions = self.moment_of(stamp), self.linked.conventions
            zone = (
                conventions.text_zone
                or self.linked.settings.timezone
                or (now and now.zone)
                or conventions.zone
            )
            self._messages[stamp] = now, self.calendar._replace(zone=zone), []
        self.stamp, (self.now, self.calendar, self.trail) = stamp, self._messages[stamp]

    def note(self, expression: Expression, chosen: Candidate) -> None:
        moment, point, trail = chosen.moment, chosen.meaning, self.trail
        if not moment or moment.year is None:
            if expression.event and trail:
                # The story has moved to a time with no known date, such as "a week after the fall".
                self.trail = [
                    Mention(expression, Moment("year", trail[0].moment.year)),
                    *trail[: _REMEMBERED - 1],
                ]
            return
        if moment.grain in YEARS_IN or expression.is_doubtful or expression.is_stamp:
            return
        if moment.grain == "quarter" or expression.closes:
            self._note_report(expression, moment, point)
        # "Ten years earlier" looks back without moving there.
        if not (
            isinstance(point, Point)
            and point.origin == MENTION
            and point.shift
            and (point.shift[0][1] or 0) < 0
        ):
            others = trail[1:] if trail and trail[0].moment[:4] == moment[:4] else trail[: _REMEMBERED - 1]
            self.trail = [Mention(expression, moment), *others]

    def _note_report(self, expression: Expression, moment: Moment, point: object) -> None:
        """A quarter known by its last day outranks one known by a number, which may be a fiscal one."""
        length = expression.closes and expression.closes.meaning
        if isinstance(length, Duration) and length.amounts in _A_QUARTER:
            moment, is_dated = period_ending("quarter", moment), True
        elif length or not isinstance(point, Point):
            return
        else:
            is_dated = isinstance(point.origin, Point)
            days = gap(moment, self.now) if self.now else 1
            # A firm's own fourth quarter may be over while the calendar's is not.
            may_be_over = not (days or self.reported or self.linked.conventions.fiscal_year_end)
            is_current = point.shift == (("quarter", 0),) and point.origin != NOW
            if not (
                is_current if point.shift and point.grain == "quarter" else -366 < days < 0 or may_be_over
            ):
                return
        rank = is_dated, moment[1:3]
        if bounds(moment) and (
            not self.reported or rank > (self.reported_is_dated, self.reported.moment[1:3])
        ):
            self.reported, self.reported_is_dated = Mention(expression, moment), is_dated

    def closeness(self, expression: Expression, other: Expression) -> str:
        first, second = (other, expression) if other.index < expression.index else (expression, other)
        pieces = second.start - first.end
        return (
            "same sentence"
            if pieces <= 60 and first.end > self.text.sentence_start(second.start)
            else _PIECES(pieces)
        )

    @cached_property
    def _stated(self) -> tuple[list[int], list[Mention]]:
        """The dates that are given with their year. No wrong choice can change these."""
        mentions = []
        for expression in self.linked.expressions:
            point = expression.meaning
            if (
                isinstance(point, Point)
                and point.year
                and not (point.scale or expression.is_doubtful or expression.is_stamp)
            ):
                year = 1 - point.year if point.era == "BC" else point.year
                try:
                    mentions.append(Mention(expression, in_year(point, year)))
                except Impossible:
                    continue
        return [mention.expression.index for mention in mentions], mentions

    def stated_around(self, expression: Expression) -> tuple[list[Mention], list[Mention]]:
        """The stated dates before it, last first, and those after it."""
        indices, mentions = self._stated
        place = bisect_left(indices, expression.index)
        after = place + (place < len(indices) and indices[place] == expression.index)
        before = [
            each
            for each in mentions[max(place - _REMEMBERED, 0) : place]
            if each.expression.stamp is self.stamp
        ]
        return before[::-1], [
            each for each in mentions[after : after + _REMEMBERED] if each.expression.stamp is self.stamp
        ]

    @cached_property
    def names_near_days(self) -> bool:
        """Whether the text has a bare weekday, or a word such as "yesterday"."""
        return any(
            (point.weekday and not point.day) or (point.grain == "day" and point.shift and point.shift[0][1])
            for point in (expression.meaning for expression in self.linked.expressions)
            if isinstance(point, Point)
        )

    @property
    def genre(self) -> str:
        """From "news" to "history": how far dates of earlier years outweigh words such as "yesterday"."""
        return "message" if self.stamp and self.linked.settings.mode != NARRATIVE else self._genre

    @cached_property
    def _genre(self) -> str:
        mode, now = self.linked.settings.mode, self.linked.now
        if mode != AUTO or self.linked.prefer:
            return "history" if mode == NARRATIVE else "news"
        old = recent = 0.0
        for expression in self.linked.expressions:
            point = expression.meaning
            if not isinstance(point, Point) or expression.is_doubtful:
                continue
            if point.year and not point.scale:
                age = (now.year or 0) - point.year if now and point.era != "BC" else 100
                if age > (0 if point.day and "closing" not in expression.lead else _RECENT_YEARS):
                    old += self._weight_in_story(expression, point)
            elif (point.origin == NOW and not is_plain_delay(point)) or (point.weekday and not point.day):
                recent += 1
        if old >= 3 and old >= 3 * recent:
            return "history"
        return "story" if (old >= 1 and old >= recent) or not now else "news"

    def _weight_in_story(self, expression: Expression, point: Point) -> float:
        """News looks back too, with a bare year, or with "since March 1974" and "founded in March 1985"."""
        if "looking-back" in expression.lead or "founding" in self.text.before(expression.start - 1):
            return 0.2
        sets_scene = "scene" in expression.lead and self.text.spaced[expression.start - 1].istitle()
        return 1 if point.month or point.season or point.numerals or sets_scene else 0.35
