"""Days that come round because a set stands beside them: "biweekly Thursday"."""

from itertools import zip_longest
from typing import TypeGuard

from ..calendar.placing import cycle_of
from ..calendar.recurring import set_of
from ..cues.tense import Tenses
from ..meanings import SET, Fixed, Impossible, Meaning, Point, Recurrence
from ..phrase.ranges import completeness
from .expression import SAME_DAY, Expression
from .sorts import is_set, is_this, is_time

_PARTS_OF_A_YEAR = ("P3M", "P6M")
"""Periods whose days are named with their months: "semi-annually on June 15 and December 15"."""
_LONGEST_JOINT, _HEADING_REACH = 3, 12


def series_day(day: Meaning | None, series: Fixed) -> Fixed | None:
    """A day as a set, if it comes round once in the period of a series: not so in "twice daily on Monday"."""
    value = series.value or ""
    cycle = {"Y": "year", "M": "month", "W": "week"}.get(value[-1:]) if value[1:-1].isdecimal() else None
    if not isinstance(day, Point) or not cycle or day.numerals:
        return None
    if value in _PARTS_OF_A_YEAR and day.month:
        cycle = "year"
    if day.nth and is_this(day, "month") and not day.origin and cycle == "month":
        day = day._replace(shift=None, grain=None)
    elif not 0 < completeness(day) < 4 or cycle_of(day) != cycle:
        return None
    try:
        recurring = set_of(day)
    except Impossible:
        return None
    return recurring._replace(value=value) if day.nth else recurring


def positioned_set(meaning: Meaning | None) -> Fixed | None:
    """ "The second Monday of the month" as that of every month."""
    if not (is_this(meaning, "month") and meaning.nth and not meaning.origin):
        return None
    day = meaning._replace(shift=None, grain=None)
    return Fixed(SET, "P1M", None, "EVERY", "1X", Recurrence((("month", 1),), day))


def repeat_position(tenses: Tenses, expression: Expression) -> None:
    """A weekday of "the month" comes round, unless a tense or an asker puts it in one month."""
    series, text = positioned_set(expression.meaning), tenses.text
    if (
        series
        and isinstance(expression.meaning, Point)
        and isinstance((expression.meaning.nth or (0, ""))[1], int)
    ):
        is_one = tenses.at(expression.start, expression.end).kind in ("past", "future", "possible")
        if not (is_one or text.is_question(*text.sentence(expression.start, expression.end))):
            expression.meaning = series


def repeat_days(earlier: list[Expression], series: Expression) -> None:
    """The days of "Mon-Fri at 9am every week" and "the third Saturday of June every year" come round."""
    assert is_set(series.meaning)
    first = next(index for index in reversed(range(len(earlier))) if not (index and earlier[index].link))
    days = [series_day(expression.meaning, series.meaning) for expression in earlier[first:]]
    if all(days):
        series.link = SAME_DAY
        for expression, day in zip(earlier[first:], days):
            expression.meaning = day


def repeat_later_day(tenses: Tenses, series: Expression, later: Expression) -> None:
    """The Thursday of "a biweekly call on Thursday" comes round, unlike that of "the weekly call on …"."""
    period = series.meaning
    if not (is_set(period) and (period.value or "").endswith(("W", "M", "Y"))):
        return
    if "recurring-on" not in later.lead and "recurring-on" not in tenses.text.before(later.start - 1):
        return
    day: Meaning | None = later.meaning
    if not is_set(day):
        is_one = "determiner" in series.lead and "indefinite" not in series.lead
        day = None if is_one else series_day(day, period)
    rest = series.end + (tenses.text.word(series.end) == "," and later.start - series.end <= 2)
    if day and tenses.same_clause(rest, later.start) and not tenses.at(series.start, later.end).is_past:
        later.meaning, later.link = day, SAME_DAY


def repeat_opening_hours(tenses: Tenses, expressions: list[Expression]) -> None:
    """Weekdays come round if a range of them has hours, as in "Monday to Friday 9-5", or a habit is named."""
    text, until = tenses.text, 0
    for position, (day, following) in enumerate(zip_longest(expressions, expressions[1:])):
        is_joined = following and following.start - day.end <= _LONGEST_JOINT
        if not ((is_joined or day.start < until) and _is_weekday(day.meaning)):
            continue
        if day.start >= until and _opens_hours(tenses, expressions[position : position + 4]):
            first, until = text.sentence(day.start, day.end)
            dates = (
                e.meaning
                for e in expressions[max(position - 12, 0) : position + 6]
                if first <= e.start < until
            )
            if any(isinstance(date, Point) and completeness(date) > 1 for date in dates):
                # "Next week, Monday to Friday 9-5" is one week.
                until = 0
        if day.start < until:
            until = max(until, text.line(day.start, day.end)[1] + 1) if text.starts_line(day.start) else until
            day.meaning = set_of(day.meaning)


def _is_weekday(meaning: Meaning | None) -> TypeGuard[Point]:
    return isinstance(meaning, Point) and bool(meaning.weekday) and completeness(meaning) == 1


def _opens_hours(tenses: Tenses, run: list[Expression]) -> bool:
    text, first = tenses.text, run[0]

    def is_range(before: Expression, after: Expression) -> bool:
        return before.start == after.start or "range" in text.exactly(before.end, after.start)

    spans_days = _is_weekday(run[1].meaning) and is_range(first, run[1])
    has_hours = any(
        is_range(start, end)
        and start.start - run[1].end <= _LONGEST_JOINT
        and isinstance(end.meaning, Point)
        and (is_time(end.meaning) or end.meaning.number is not None)
        for start, end in zip(run, run[1:])
    )
    if spans_days and "range-opener" not in first.lead:
        # "Monday to Friday at 8am", unlike "from Monday to Friday at 5pm"
        timed = [e.meaning for e in run[1:3] if e.start - run[1].end <= 1]
        has_hours = has_hours or any(isinstance(time, Point) and time.hour is not None for time in timed)
    if not (spans_days or has_hours):
        return False
    opening = text.sentence_start(first.start)
    tense = tenses.at(first.start, first.end)
    # The heading of a table stands above its rows.
    heading = max(first.start - _HEADING_REACH, 1) if text.starts_line(first.start) else opening
    if text.kinds_within(("opening-hours", "habit"), min(opening, heading), first.start):
        return not tense.is_past
    # "The course is Monday to Friday 9-5" may be one week, and "Friday 9am to Monday 5pm" is one stretch.
    is_timed = isinstance(first.meaning, Point) and first.meaning.hour is not None
    is_rule = tense.kind == "unknown" or text.holds("clause", opening, first.start)
    return spans_days and has_hours and is_rule and not is_timed
