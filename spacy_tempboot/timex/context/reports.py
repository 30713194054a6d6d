"""In a financial report, "this quarter" and "the year" are those that have ended."""

from collections.abc import Callable

from ..calendar.moments import bounds, containing, is_off_calendar
from ..calendar.placing import cycle_of
from ..meanings import MENTION, NOW, Point
from .anchoring import Timeline
from .cued_text import CuedText
from .expression import ASSUMED, Expression
from .sorts import is_this
from .tense import Tense
from .verbs import POSSIBLE

_REPORTED_WITHIN = 100
"""In days from a quarter's end."""

TenseOf = Callable[[Expression], Tense]


def counts_from_report(
    text: CuedText, timeline: Timeline, expression: Expression, point: Point, tense_of: TenseOf
) -> bool:
    """Whether it counts from the quarter reported on. If so, the expression gets a note of that."""
    ended, today = timeline.quarter and bounds(timeline.quarter), timeline.now and bounds(timeline.now)
    if ended and today and not 0 < today[0] - ended[1] < _REPORTED_WITHIN:
        return False
    if point.grain == "quarter":
        counts = _is_reported_quarter(text, timeline, expression, point, tense_of)
    else:
        # In January, "revenue for the full year grew" is about the year before.
        counts = bool(
            ended
            and is_this(point, "year")
            and point.origin in (None, NOW)
            and cycle_of(point) == "day"
            and containing("day", ended[1]).month == (timeline.fiscal_year_end or 12)
            and text.holds_anywhere("report")
            and tense_of(expression).is_past
        )
    if counts:
        expression.note(ASSUMED, "reported", point.grain)
    return counts


def _is_reported_quarter(
    text: CuedText, timeline: Timeline, expression: Expression, point: Point, tense_of: TenseOf
) -> bool:
    quarter = timeline.quarter
    if point.origin == MENTION:
        return point.shift == (("quarter", -1),) and bool(quarter)
    if point.origin != NOW or text.holds("current", expression.start, expression.end):
        return False
    # Counted on the calendar, the quarter after one that ended in January would overlap the next.
    is_report = text.holds_anywhere("report") or bool(quarter and is_off_calendar(quarter))
    if not is_this(point, "quarter"):
        return is_report and bool(quarter)
    tense = tense_of(expression)
    looks_ahead = tense.looks_ahead or tense.kind == POSSIBLE
    if is_report and looks_ahead:
        expression.note(ASSUMED, "running")
    return (is_report or bool(quarter)) and not looks_ahead
