"""The values of all the expressions of one text."""

from collections.abc import Mapping, Sequence

from ..text.pieces import Pieces
from .actions import shift
from .anchoring import Timeline
from .durations import duration_value
from .expressions import Attributes, Expression, read_text, word_before
from .grammar import IMPOSSIBLE, Words
from .meanings import DATE, DURATION, NOW, TIME, Duration, Fixed, Impossible, Point
from .moments import Moment, bounds, containing, moment_value
from .numeric_dates import document_order, settle
from .occurrences import FUTURE, NEAREST, PAST, Lean
from .placing import cycle_of
from .ranges import LIST, RANGE, SAME_DAY, completeness
from .reading import Reading
from .tense import FUTURE_TENSE, PAST_TENSE, PLANNED, PRESENT_TENSE, ends_sentence, tense_at

AUTO, NEWS, NARRATIVE, SCHEDULING = MODES = ("auto", "news", "narrative", "scheduling")

_LEANS: dict[str, Lean] = {
    PAST_TENSE: (1, 20),
    FUTURE_TENSE: (20, 1),
    PLANNED: (8, 1),
    PRESENT_TENSE: (2, 1),
    "": NEAREST,
}
_STORY_LEAN: Lean = (1.5, 1)
_SAME_SENTENCE = 30


def normalize(
    pieces: Pieces,
    places: Sequence[tuple[int, int]],
    now: Moment | None,
    mode: str,
    date_order: str | None,
    terms: Mapping[Words, Reading],
) -> list[Attributes]:
    """The attributes of the expression at each place, in characters and sorted."""
    firsts, expressions = read_text(pieces, places, terms)
    points = [expression.meaning for expression in expressions if isinstance(expression.meaning, Point)]
    narrative = mode == NARRATIVE or (mode == AUTO and _tells_history(points, now))
    order = date_order or document_order(point for point in points if point.numerals)
    reader = _Reader(pieces, Timeline(now, narrative), mode == SCHEDULING, order)
    start = 0
    for end in range(1, len(expressions) + 1):
        if end == len(expressions) or not expressions[end].link:
            reader.read(expressions[start:end])
            start = end
    return [expression.attributes for expression in firsts]


def _tells_history(points: list[Point], now: Moment | None) -> bool:
    """Whether dates well before the document's own outweigh the words that tie a text to its day."""
    if now is None:
        return True
    weight = 0.0
    for point in points:
        if point.year and not point.scale:
            if point.era == "BC" or point.year < (now.year or 0) - 2:
                weight += 1 if point.month or point.season or point.numerals else 0.4
        elif point.origin == NOW or (point.weekday and not point.day):
            weight -= 1.5
    return weight >= 1


class _Reader:
    def __init__(self, pieces: Pieces, timeline: Timeline, scheduling: bool, order: str | None) -> None:
        self.pieces, self.timeline, self.scheduling, self.order = pieces, timeline, scheduling, order
        self.last_day: Expression | None = None

    def read(self, chain: list[Expression]) -> None:
        """Give values to a run of linked expressions, outwards from the most complete one."""
        if len(chain) == 1:
            self._value(chain[0], chain[0], None, None)
            return
        ranks = [completeness(e.meaning) if isinstance(e.meaning, Point) else -1 for e in chain]
        head = ranks.index(max(ranks))
        self._value(chain[head], chain[0], None, None)
        for index in range(head - 1, -1, -1):
            self._value(chain[index], chain[0], chain[index + 1], chain[index + 1].link)
        for index in range(head + 1, len(chain)):
            self._value(chain[index], chain[0], chain[index - 1], chain[index].link)
        for first, second in zip(chain, chain[1:]):
            if second.link == RANGE:
                ends = first.attributes.get("value"), second.attributes.get("value")
                first.attributes["range"] = second.attributes["range"] = ends

    def _value(
        self, expression: Expression, opener: Expression, beside: Expression | None, link: str | None
    ) -> None:
        meaning = expression.meaning
        try:
            if isinstance(meaning, Duration) and self._lies_ahead(expression):
                meaning = shift(meaning, sign=1, origin=NOW)
            if isinstance(meaning, Point):
                expression.attributes = self._anchored(expression, meaning, opener, beside, link)
                return
        except Impossible:
            meaning = IMPOSSIBLE._replace(type=DATE if getattr(meaning, "hour", None) is None else TIME)
        if isinstance(meaning, Duration):
            meaning = Fixed(DURATION, duration_value(meaning.amounts), meaning.mod)
        if isinstance(meaning, Fixed):
            expression.attributes = {name: field for name, field in zip(Fixed._fields, meaning) if field}

    def _lies_ahead(self, expression: Expression) -> bool:
        """ "Back in ten minutes" names a time, and "built in ten days" a duration."""
        if word_before(self.pieces, expression) != "in" or expression.link:
            return False
        words = self.pieces.surface(expression.start, expression.end).lower().split()
        if not isinstance(expression.meaning, Duration) or words[0] in ("the", "recent", "coming"):
            return False
        if any(count is None for _, count in expression.meaning.amounts):
            return False
        tense = tense_at(self.pieces.spaced, expression.start, expression.end)
        return tense in (FUTURE_TENSE, PLANNED) or (self.scheduling and tense != PAST_TENSE)

    def _anchored(
        self,
        expression: Expression,
        point: Point,
        opener: Expression,
        beside: Expression | None,
        link: str | None,
    ) -> Attributes:
        if point.number is not None:
            point = self._bare_number(expression, point.number)
            if point == Point():
                return {}
        options = settle(point, self.order) if point.numerals else [point]
        if not options:
            raise Impossible
        moments = [self._moment(expression, option, opener, beside, link) for option in options]
        values = [_written(moment, option) for moment, option in zip(moments, options)]
        moment = moments[0]
        attributes: Attributes = {"type": TIME if moment.time else DATE, "value": values[0]}
        if len(moments) > 1:
            moment = Moment._make(a if a == b else None for a, b in zip(*moments[:2]))._replace(
                time=moment.time, zone=moment.zone
            )
            attributes.update(value=_written(moment, options[0]), readings=tuple(values))
        elif point.hour and point.hour < 12 and not (point.meridiem or point.day_part):
            afternoon = self._moment(expression, options[0]._replace(meridiem="pm"), opener, beside, link)
            attributes["readings"] = (values[0], _written(afternoon, options[0]))
        if point.mod:
            attributes["mod"] = point.mod
        expression.moment = moment
        self.timeline.note(moment, point)
        if moment.grain == "day":
            self.last_day = expression
        return attributes

    def _bare_number(self, expression: Expression, number: float) -> Point:
        mention = self.timeline.mention
        if isinstance(number, int):
            if number <= 24 and word_before(self.pieces, expression) in ("at", "@"):
                return Point(hour=number)
            year = mention and mention.year
            if year is not None and 100 <= number < 1000 and abs(abs(year) - number) < 200:
                return Point(year=number)
        return Point()

    def _moment(
        self,
        expression: Expression,
        point: Point,
        opener: Expression,
        beside: Expression | None,
        link: str | None,
    ) -> Moment:
        timeline = self.timeline
        if point.year is not None or (point.shift and not isinstance(point.origin, Point)):
            return timeline.resolve(point, NEAREST)
        if (
            beside
            and beside.moment
            and not (link == LIST and completeness(point) < 3 and not point.day and not point.hour)
        ):
            if link == SAME_DAY and not beside.moment.year:
                return timeline.resolve(point, NEAREST, beside.moment)
            later = (
                beside.link != link
                or beside.start < expression.start
                or (
                    expression.link
                    and beside.moment
                    and expression.link == link
                    and beside.start == expression.start
                )
            )
            return _beside(timeline, point, beside.moment, bool(later), link)
        if cycle_of(point) == "day" and not point.origin and point.short_year is None:
            return self._time_of_day(expression, point)
        tense = tense_at(self.pieces.spaced, opener.start, expression.end)
        if self.scheduling:
            return timeline.resolve(point, PAST if tense == PAST_TENSE else FUTURE)
        if timeline.narrative:
            return timeline.resolve(point, _STORY_LEAN)
        return timeline.resolve(point, _LEANS[tense])

    def _time_of_day(self, expression: Expression, point: Point) -> Moment:
        """A time is on the day that its sentence has named, or else on the day that the text is about."""
        day, now = self.last_day, self.timeline.now
        if day and expression.start - day.end < _SAME_SENTENCE:
            if not any(
                ends_sentence(self.pieces.spaced, index) for index in range(day.end, expression.start)
            ):
                return self.timeline.resolve(point, NEAREST, day.moment)
        moment = self.timeline.resolve(point, NEAREST)
        if self.scheduling and now and point.meridiem and moment.time < now.time[:5] and not moment.zone:
            return _next_day(moment)
        return moment


def _beside(timeline: Timeline, point: Point, other: Moment, later: bool, link: str | None) -> Moment:
    """The end of a range comes at or after its start."""
    lean = NEAREST if link != RANGE and point.hour is not None else FUTURE if later else PAST
    moment = timeline.resolve(point, lean, other)
    if (
        link == RANGE
        and cycle_of(point) == "day"
        and moment.time[:1].isdecimal()
        and other.time[:1].isdecimal()
    ):
        if later and moment.time < other.time:
            return _next_day(moment)
        if not later and moment.time > other.time:
            return _next_day(moment, -1)
    return moment


def _next_day(moment: Moment, days: int = 1) -> Moment:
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
