"""Telling history from news, the main line of a history from its asides, and a rule from a report."""

from ..calendar.moments import Moment
from ..calendar.placing import cycle_of
from ..meanings import MENTION, NOW, Point
from .cued_text import CuedText
from .expression import Expression
from .sorts import is_plain_delay, is_this
from .tense import ANNOUNCED, Tenses
from .verbs import PLANNED, PRESENT_TENSE

_TIMELESS = ("", ANNOUNCED, PRESENT_TENSE)
_RECENT_YEARS = 2
_DIGRESSION_YEARS = 8
_CLAUSE = 12
"""In pieces."""


def history_weight(text: CuedText, expressions: list[Expression], now: Moment) -> float:
    """Dates well before the document's, less the words that tie a text to its day. History reaches 1."""
    weight = 0.0
    for expression in expressions:
        point = expression.meaning
        if not isinstance(point, Point) or expression.doubtful:
            continue
        # A report names the last day of the year that it is about.
        is_reported = "closing" in expression.lead and (point.year or 0) >= (now.year or 0) - _RECENT_YEARS
        if point.year and not (point.scale or is_reported) and "looking-back" not in expression.lead:
            if point.era == "BC" or point.year < (now.year or 0) - (
                0 if point.day or point.numerals else _RECENT_YEARS
            ):
                sets_scene = "scene" in expression.lead and text.spaced[expression.start - 1].istitle()
                background = "founding" in text.before(expression.start - 1)
                exact = point.month or point.season or point.numerals
                weight += 1 if (exact or sets_scene) and not background else 0.35
        elif (point.origin == NOW and not is_plain_delay(point)) or (point.weekday and not point.day):
            weight -= 3
    return weight


def mark_story_line(text: CuedText, expressions: list[Expression]) -> None:
    """Mark the dates that a story mentions without moving to them, and the date that it reaches next."""
    dated = [
        (expression, point, point.year)
        for expression in expressions
        if isinstance(point := expression.meaning, Point) and point.year
    ]
    for (_, _, before), (expression, _, year), (_, _, after) in zip(dated, dated[1:], dated[2:]):
        leap = min(abs(year - before), abs(year - after))
        if leap > _DIGRESSION_YEARS and leap > 2 * abs(after - before):
            expression.aside = True
    for expression, point, _ in dated[1:]:
        if not (point.month or point.season or point.mod) and "aside" in expression.lead:
            expression.aside = True
    for (_, _, before), (expression, point, year) in zip(dated, dated[1:]):
        # "He had had a stroke in 2009" looks back from where the story is.
        if year < before and not point.day:
            opening = max(text.sentence_start(expression.start), expression.start - _CLAUSE)
            expression.aside = expression.aside or text.holds("earlier-still", opening, expression.start)
    reached = None
    for expression in reversed(expressions):
        expression.next_date, said = reached, expression.meaning
        if isinstance(said, Point) and said.year and not (said.scale or said.era):
            reached = reached if expression.aside or expression.doubtful else said


def is_generic(
    tenses: Tenses, expression: Expression, point: Point, dated_sentence: bool, in_story: bool
) -> bool:
    """Whether an expression is about any month or day, as in "rent is due on the first day of the month"."""
    the_unit = point.origin is None and is_this(point, "day", "week", "month", "quarter", "year")
    if not the_unit:
        counted = point.origin == MENTION and (point.shift or point.direction)
        recurs = (
            not (point.origin or point.shift or point.direction or point.year) and cycle_of(point) != "year"
        )
        if dated_sentence or not (counted or recurs) or point.short_year is not None:
            return False
    text, tense = tenses.text, tenses.at(expression.start, expression.end)
    first, last = text.sentence(expression.start, expression.end)
    # The participle of "is late if not received by" is no past tense.
    is_past = tense.is_past and not (
        text.holds("condition", first, tense.verb)
        and text.holds("be", first, tense.verb)
        and not text.holds("lapsed", first, last)
    )
    if is_past and point.origin:
        return False
    if text.holds("habit", first, last):
        return not point.origin
    if point.weekday and "indefinite" in expression.lead and text.holds("condition", first, last):
        return True
    if text.holds("clause", first, last):
        # "We shall meet on Monday" is no clause of a contract.
        is_one_day = (point.weekday or point.day) and not (
            the_unit or "determiner" in text.at(expression.start) or "determiner" in expression.lead
        )
        in_range = point.weekday and ("range" in expression.lead or "range" in text.at(expression.end))
        return not ((is_one_day and not in_range) or is_past)
    # "I will pay at the end of the month" is a promise, even in a letter about a lease.
    if (the_unit or point.origin) and not is_past and text.holds_anywhere("contract"):
        return tense.kind in _TIMELESS or not text.holds("asker", first, last)
    if the_unit and in_story and tense.kind in (PRESENT_TENSE, PLANNED):
        # The story's dates are past, so this month is not the story's.
        return not text.holds("asker", first, last)
    if not (the_unit and (point.nth or point.day)):
        return False
    is_statement = tense.kind in _TIMELESS and text.word(last - 1) == "."
    return (
        tense.kind == PRESENT_TENSE or is_statement or (text.holds("condition", first, last) and not is_past)
    )
