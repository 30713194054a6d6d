"""Days that come round because a set stands beside them: "biweekly Thursday"."""

from ..calendar.placing import cycle_of
from ..calendar.recurring import set_of
from ..meanings import Fixed, Impossible, Meaning, Point
from ..phrase.ranges import completeness
from .expression import SAME_DAY, Expression
from .sorts import is_set, is_this
from .tense import Tenses


def series_day(day: Meaning | None, series: Fixed) -> Fixed | None:
    """A day as a set, if it comes round once in the period of a series: not so in "twice daily on Monday"."""
    value = series.value or ""
    cycle = {"Y": "year", "M": "month", "W": "week"}.get(value[-1:]) if value[1:-1].isdecimal() else None
    if not isinstance(day, Point) or not cycle or day.numerals:
        return None
    if day.nth and is_this(day, "month") and not day.origin and cycle == "month":
        day = day._replace(shift=None, grain=None)
    elif not 0 < completeness(day) < 4 or cycle_of(day) != cycle:
        return None
    try:
        recurring = set_of(day)
    except Impossible:
        return None
    return recurring._replace(value=value) if day.nth else recurring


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
    if not (is_set(period) and (period.value or "").endswith("W") and "recurring-on" in later.lead):
        return
    day: Meaning | None = later.meaning
    if not is_set(day):
        is_one = "determiner" in series.lead and "indefinite" not in series.lead
        day = None if is_one else series_day(day, period)
    if day and tenses.same_clause(series.end, later.start) and not tenses.at(series.start, later.end).is_past:
        later.meaning, later.link = day, SAME_DAY
