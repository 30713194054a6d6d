"""The expressions of a text in reading order, with their meanings."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence

from ...text.spans import CharSpan
from ..meanings import UNKNOWN, Duration, Fixed, Meaning, Point
from ..phrase.spans import SpanMeaning, Words, span_meanings, words_of
from .cued_text import CuedText
from .expression import SAME_DAY, Expression
from .links import in_english, is_set, is_time, join, lend_day, share_along
from .places import zone_after, zone_before
from .tense import Tenses

_LONGEST_LINK = 3
_LONGEST_WAY_TO_A_DAY = 8
_SURE_SCORE = 0.7
_BOUNDS = frozenset(("starting", "until"))


def read_text(
    tenses: Tenses, spans: Sequence[CharSpan], terms: Mapping[Words, SpanMeaning]
) -> tuple[list[Expression], list[Expression]]:
    """The first expression of each span, and all of them: a range in one span is two."""
    firsts: list[Expression] = []
    expressions: list[Expression] = []
    text = tenses.text
    ends, spaced, meanings = text.pieces.ends, text.spaced, span_meanings(text.locale)
    for start_char, end_char, _, rule_id, score in spans:
        start, end = bisect_right(ends, start_char), bisect_left(ends, end_char) + 1
        own = spaced[start:end]
        words, reading = meanings[(rule_id, *own)]
        if terms:
            reading = terms.get(words_of(text.pieces.text[start_char:end_char]), reading)
        if not words:
            start = end = 1
        elif "." in own:
            text.inside_spans.update(range(start, end - 1))
        expression = Expression(start, end, words, reading.first, text.leading(start, end))
        if isinstance(reading.first, Point):
            _reconsider(text, expression, reading.first, score)
        if reading.first and _clock_of(reading.second or reading.first):
            _add_zone(text, expression, expression, expressions)
        gap = start - expressions[-1].end if expressions else -1
        if 0 <= gap <= _LONGEST_LINK:
            join(tenses, expressions, expression)
        if 0 < gap <= _LONGEST_WAY_TO_A_DAY and not expression.link:
            lend_day(tenses, expressions, expression)
        if expression.link == SAME_DAY and _clock_of(expressions[-1].meaning):
            _add_zone(text, expressions[-1], expression, [])
        if not _BOUNDS.isdisjoint(expression.lead):
            _add_series(text, expression, expressions)
        firsts.append(expression)
        expressions.append(expression)
        if reading.second is not None:
            expressions.append(Expression(start, expression.end, words, reading.second, {}))
            expressions[-1].link = reading.link
    if any(expression.link for expression in expressions):
        share_along(expressions)
    return firsts, expressions


def _clock_of(meaning: Meaning | None) -> Point | None:
    """The point that holds the hour of a time or a set."""
    point = meaning.recurrence and meaning.recurrence.at if isinstance(meaning, Fixed) else meaning
    return point if isinstance(point, Point) and point.hour is not None else None


def _add_zone(text: CuedText, time: Expression, last: Expression, earlier: list[Expression]) -> None:
    """Give a time the zone that a place names. `last` is the time or its day, and takes in the place."""
    meaning, clock = time.meaning, _clock_of(time.meaning)
    if not clock or clock.zone:
        return
    zone, last.end = zone_after(text, last.start, last.end) or (zone_before(text, time.start), last.end)
    if not zone and earlier and earlier[-1].end == time.start:
        zone = zone_before(text, earlier[-1].start)
    if zone and isinstance(meaning, Fixed) and meaning.recurrence:
        time.meaning = meaning._replace(recurrence=meaning.recurrence._replace(at=clock._replace(zone=zone)))
    elif zone:
        time.meaning = clock._replace(zone=zone)


def _add_series(text: CuedText, date: Expression, earlier: list[Expression]) -> None:
    for other in earlier[-4:]:
        if is_set(other.meaning) and other.start >= text.sentence(date.start, date.end)[0]:
            date.series = other


def _reconsider(text: CuedText, expression: Expression, point: Point, score: float) -> None:
    """Mend a meaning that the words beside the span contradict."""
    if point.year:
        if point.month is None and point == Point(point.year, mod=point.mod):
            expression.doubtful = score < _SURE_SCORE or "measure" in text.at(expression.end)
    elif point.week and point == Point(week=point.week):
        if "owner" in text.at(expression.end) or "course" in expression.lead:
            # "Week 12 of treatment" is no week of the calendar.
            expression.meaning = Point(shift=(("week", point.week),), grain="week", origin=UNKNOWN, event="")
    elif 2 <= len(expression.words) <= 3 and is_time(point):
        # Only its capital tells the half-year "1H23" from the time "1h23".
        if point.hour in (1, 2) and text.spaced[expression.start + 1] == "H":
            expression.meaning = Point(half=point.hour, short_year=point.minute)
        else:
            expression.meaning = _as_length(expression, point) or point


def _as_length(expression: Expression, time: Point) -> Duration | None:
    """What looks like a time is a length of time in "for one night" and "in 1h30"."""
    words, lead = expression.words, expression.lead
    if len(words) == 2 and "length" in lead:
        length = in_english(lead["length"].meaning, *words)
        return length if isinstance(length, Duration) else None
    if words[1] == "h" and "lasting" in lead and time.minute:
        return Duration((("hour", time.hour), ("minute", time.minute)), bare=1)
    return None
