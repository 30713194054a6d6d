"""The expressions of a text in reading order, with their meanings."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence

from ...lang.locale import Locale
from ...text.pieces import Pieces
from ...text.spans import CharSpan
from ..cues import CUES
from ..meanings import UNKNOWN, Duration, Point
from ..phrase.grammar import Words, words_of
from ..phrase.reading import SpanMeaning, readings
from ..phrase.spans import span_meanings
from .expression import Expression, word_before
from .links import is_time, join, lend_day, share_along

_THE_UNIT = {Point(shift=((unit, 0),), grain=unit) for unit in ("day", "week", "month")}
_LONGEST_LINK = 3
_LONGEST_WAY_TO_A_DAY = 8


def read_text(
    pieces: Pieces, spans: Sequence[CharSpan], locale: Locale, terms: Mapping[Words, SpanMeaning]
) -> tuple[list[Expression], list[Expression]]:
    """The first expression at each place (in characters, sorted), and all of them: a range is two."""
    firsts: list[Expression] = []
    expressions: list[Expression] = []
    ends, meanings = pieces.ends, span_meanings(locale)
    previous_words: Words = ()
    for start_char, end_char, _, rule_id, _ in spans:
        start, end = bisect_right(ends, start_char), bisect_left(ends, end_char) + 1
        words, reading = meanings[(rule_id, *pieces.spaced[start:end])]
        if terms:
            reading = terms.get(words_of(pieces.text[start_char:end_char]), reading)
        if not words:
            start = end = 1
        expression = Expression(start, end, reading.first)
        if 2 <= len(words) <= 3 and is_time(reading.first):
            expression.meaning = _as_length(word_before(pieces, expression), words) or reading.first
        elif isinstance(reading.first, Point) and _counts_from_an_event(pieces, expression, reading.first):
            unit = reading.first.grain or "week"
            expression.meaning = Point(shift=((unit, 0),), grain=unit, origin=UNKNOWN)
        gap = start - expressions[-1].end if expressions else -1
        if 0 <= gap <= _LONGEST_LINK:
            join(pieces, expressions, expression, previous_words, words)
        if 0 < gap <= _LONGEST_WAY_TO_A_DAY and not expression.link:
            lend_day(pieces, expressions, expression)
        previous_words = words
        firsts.append(expression)
        expressions.append(expression)
        if reading.second is not None:
            expressions.append(Expression(start, end, reading.second, reading.link))
    if any(expression.link for expression in expressions):
        share_along(expressions)
    return firsts, expressions


def _as_length(before: str, words: Words) -> Duration | None:
    """What looks like a time is a length of time in "for one night" and "in 1h30"."""
    length = None
    if len(words) == 2 and before in CUES["length"]:
        length = readings()[(before, *words)].first
    elif words[1] == "h" and before in CUES["lasting"]:
        length = readings()[(*words, "min")].first
    return length if isinstance(length, Duration) else None


def _counts_from_an_event(pieces: Pieces, expression: Expression, point: Point) -> bool:
    """As in "the day preceding the closing" and "week 12 of treatment"."""
    if point.week and point == Point(week=point.week):
        after = pieces[expression.end].lower
        return after in CUES["owner"] or word_before(pieces, expression) in CUES["course"]
    return (
        bool(point.grain) and point in _THE_UNIT and pieces[expression.end].lower in CUES["before-an-event"]
    )
