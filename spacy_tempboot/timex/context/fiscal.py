"""The end of the fiscal year, where a text gives it away."""

from ..calendar.moments import MONTHS_IN, Moment, closing_month
from ..meanings import Duration, Point
from .cued_text import CuedText
from .expression import Expression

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
    return months.pop() if len(months) == 1 else None if months else _from_title(text, expressions)


def _counted_on(period: Point, last_month: int) -> int | None:
    """If the third quarter ended in March, the year ends in June."""
    left = 12 - (period.quarter or 0) * MONTHS_IN["quarter"] - (period.half or 0) * MONTHS_IN["half"]
    return (last_month + left - 1) % 12 + 1 if 0 <= left < 12 else None


def _from_title(text: CuedText, expressions: list[Expression]) -> int | None:
    """A "third quarter earnings call" that goes on to "the quarter ended March 31"."""
    points = [(e, e.meaning) for e in expressions if isinstance(e.meaning, Point)]
    named = next(((e, point) for e, point in points if point.quarter), None)
    ends = (
        point.origin for _, point in points if point.grain == "quarter" and isinstance(point.origin, Point)
    )
    end = next(ends, None)
    if not (
        named and end and end.month and text.holds("report", *text.sentence(named[0].start, named[0].end))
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
    names_year = text.holds("year", first, cue_end)
    is_fiscal = text.holds("fiscal", first, cue_end)
    if text.holds("part-of-year", first, cue_end):
        return None
    if closes and (is_fiscal or names_year and date.day):
        return last_month
    opens = not expression.link and text.holds("opening", expression.start - 3, expression.start)
    if is_fiscal and names_year and opens:
        return (date.month - 2 + ((date.day or 0) > 21)) % 12 + 1
    return None
