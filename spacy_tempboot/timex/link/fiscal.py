"""The end of the fiscal year, where a text gives it away."""

from collections.abc import Iterator
from itertools import repeat

from ..calendar.moments import MONTHS_IN, Moment, closing_month
from ..calendar.shifting import LENGTHS
from ..cues.text import CuedText
from ..meanings import Amounts, Duration, Point
from ..phrase.ranges import RANGE
from .event_names import QUOTES
from .expression import Expression

_YEAR_TO_DATE: dict[Amounts, int] = {
    (("month", 6),): 2,
    (("week", 26),): 2,
    (("month", 9),): 3,
    (("week", 39),): 3,
}
"""The quarter that each length ends with."""
_REACH = 6
"""How many pieces may part "fiscal year" from the month in which it ends."""


def has_periods(point: Point) -> bool:
    """Whether a fiscal calendar could change what a point means."""
    return bool(point.fiscal or point.quarter or point.half or point.grain in ("quarter", "half"))


def year_end_in(text: CuedText, expressions: list[Expression]) -> int | None:
    """The month, if all that the text says of it agrees."""
    months = set()
    for position, expression in enumerate(expressions):
        point = expression.meaning
        if not isinstance(point, Point):
            continue
        date = point.origin if isinstance(point.origin, Point) and point.shift else point
        if date.month and (
            month := _year_end(text, expressions[max(position - 2, 0) : position], expression, date)
        ):
            months.add(month)
    months = months or {*filter(None, map(_from_gloss, repeat(text), _runs(expressions)))}
    if months:
        return months.pop() if len(months) == 1 else None
    return _from_title(text, expressions) or _from_year_to_date(expressions)


def _runs(expressions: list[Expression]) -> Iterator[list[Expression]]:
    """Each named fiscal period, between the expressions on either side of it."""
    for position, expression in enumerate(expressions):
        point = expression.meaning
        if isinstance(point, Point) and has_periods(point):
            yield [expression, *expressions[max(position - 2, 0) : position + 3]]


def _from_gloss(text: CuedText, run: list[Expression]) -> int | None:
    """From a period and the dates beside it: "Q3 FY24 (January-March)", "fiscal year: 1 July - 30 June"."""
    period, *others = run
    named = period.meaning
    assert isinstance(named, Point)
    months = MONTHS_IN["quarter" if named.quarter else "half" if named.half else "year"]
    if months == 12 and (not named.fiscal or named.grain not in (None, "year")):
        return None
    for before, other in zip([None, *others], others):
        said, start = other.meaning, other.start
        if not isinstance(said, Point):
            continue
        end = said.origin if isinstance(said.origin, Point) and said.grain == "quarter" else None
        length = MONTHS_IN["quarter"]
        if other.closes and isinstance(closed := other.closes.meaning, Duration):
            unit, count = closed.amounts[0]
            end, length = said, round(MONTHS_IN.get(unit, LENGTHS[unit] / 30) * float(count or 0))
        elif (
            other.link == RANGE and before and isinstance(opening := before.meaning, Point) and opening.month
        ):
            end, start = said, before.start
            length = ((said.month or 0) - opening.month) % 12 + 1
        if not (end and end.month and length == months):
            continue
        last = next((e.end for e in others if e.meaning == end and e.start >= other.start), other.end)
        gap = (period.end, start) if start > period.start else (last, period.start)
        if gap[0] < gap[1] <= text.skip(gap[0], "determiner", "glossing", marks=",(:-" + QUOTES):
            month = closing_month(Moment("day", None, end.month, end.day)).month or end.month
            return month if months == 12 else _counted_on(named, month)
    return None


def _counted_on(period: Point, last_month: int) -> int | None:
    """If the third quarter ended in March, the year ends in June."""
    left = 12 - (period.quarter or 0) * MONTHS_IN["quarter"] - (period.half or 0) * MONTHS_IN["half"]
    return (last_month + left - 1) % 12 + 1 if 0 <= left < 12 else None


def _from_year_to_date(expressions: list[Expression]) -> int | None:
    """Reports count "the nine months ended March 31" from the start of their year."""
    if not any(isinstance(e.meaning, Point) and (e.meaning.quarter or e.meaning.half) for e in expressions):
        return None
    months = set()
    for expression in expressions:
        length, end = expression.closes and expression.closes.meaning, expression.meaning
        if isinstance(length, Duration) and length.amounts in _YEAR_TO_DATE and isinstance(end, Point):
            last_month = closing_month(Moment("day", None, end.month, end.day)).month or 0
            months.add(_counted_on(Point(quarter=_YEAR_TO_DATE[length.amounts]), last_month))
    return months.pop() if len(months) == 1 else None


def _from_title(text: CuedText, expressions: list[Expression]) -> int | None:
    """A "third quarter earnings call" that goes on to "the quarter ended March 31"."""
    points = [(e, e.meaning) for e in expressions if isinstance(e.meaning, Point)]
    named = next(((e, point) for e, point in points if point.quarter), None)
    ends = (
        point.origin for _, point in points if point.grain == "quarter" and isinstance(point.origin, Point)
    )
    end = next(ends, None)
    if not (
        named and end and end.month and text.holds("title", *text.sentence(named[0].start, named[0].end))
    ):
        return None
    return _counted_on(named[1], closing_month(Moment("day", None, end.month, end.day)).month or end.month)


def _year_end(text: CuedText, earlier: list[Expression], expression: Expression, date: Point) -> int | None:
    assert date.month and isinstance(expression.meaning, Point)
    last_month = closing_month(Moment("day", None, date.month, date.day)).month or date.month
    opening = text.sentence_start(expression.start)
    first = max(opening, expression.start - _REACH)
    is_whole = date is not expression.meaning
    cue_end = expression.end if is_whole else expression.start
    closes = text.holds("closing", max(first, cue_end - (_REACH + 2 if is_whole else 3)), cue_end)
    if (
        date.day
        and text.holds("year-to", first, expression.start)
        and not text.holds("other-year", first - 1, expression.start)
    ):
        return (
            last_month if date.day >= 28 and not text.holds("part-of-year", first, expression.start) else None
        )
    if "year-end" in text.at(expression.end) or (
        text.holds("year-end", max(opening, expression.start - 5), expression.start)
        and ("occurring" in expression.lead or text.word(expression.start - 1) == ":")
    ):
        return last_month
    if closes:
        periods = [expression] if is_whole else [e for e in earlier if e.end >= max(opening, first - _REACH)]
        for period in reversed(periods):
            said = period.meaning
            if isinstance(said, Point) and (said.quarter or said.half):
                return _counted_on(said, last_month)
            if (
                isinstance(said, Duration)
                and said.amounts[0][0] != "year"
                or (isinstance(said, Point) and said.grain == "quarter")
            ):
                return None
    opened = earlier[-1].meaning if expression.link == RANGE else None
    if isinstance(opened, Point) and opened.month == last_month % 12 + 1:
        # "Fiscal year: October 1 - September 30"
        first = max(opening, earlier[-1].start - _REACH)
        closes = text.holds("fiscal", first, earlier[-1].start)
    names_year = text.holds("year", first, cue_end)
    is_fiscal = text.holds("fiscal", first, cue_end)
    if text.holds("other-year", max(opening, first - 1), cue_end):
        return None
    if text.holds("nearest-to", expression.start - 3, expression.end) and text.holds(
        "year", opening, expression.start
    ):
        # A year of 52 weeks
        return last_month if text.holds("closing", opening, expression.start) else None
    if text.holds("part-of-year", first, cue_end):
        return None
    if closes and (is_fiscal or names_year and date.day):
        return last_month
    opens = not expression.link and text.holds("opening", expression.start - 3, expression.start)
    if is_fiscal and names_year and opens:
        return (date.month - 2 + ((date.day or 0) > 21)) % 12 + 1
    return None
