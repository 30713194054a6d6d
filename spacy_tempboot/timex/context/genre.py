"""Telling history from news, and the main line of a history from its asides."""

from ...text.pieces import Pieces
from ..calendar.moments import Moment
from ..cues import CUES
from ..meanings import NOW, Point
from .expression import Expression, word_before

_RECENT_YEARS = 2
_DIGRESSION_YEARS = 8


def history_weight(pieces: Pieces, expressions: list[Expression], now: Moment) -> float:
    """Dates well before the document's, less the words that tie a text to its day. History reaches 1."""
    weight = 0.0
    for expression in expressions:
        point = expression.meaning
        if not isinstance(point, Point):
            continue
        if point.year and not point.scale and word_before(pieces, expression) not in CUES["looking-back"]:
            if point.era == "BC" or point.year < (now.year or 0) - _RECENT_YEARS:
                before = pieces[expression.start - 1]
                sets_scene = before.lower in CUES["scene"] and before.text.istitle()
                background = pieces[max(expression.start - 2, 0)].lower in CUES["founding"]
                exact = point.month or point.season or point.numerals
                weight += 1 if (exact or sets_scene) and not background else 0.35
        elif point.origin == NOW or (point.weekday and not point.day):
            weight -= 3
    return weight


def mark_story_line(pieces: Pieces, expressions: list[Expression]) -> None:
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
        if (
            not (point.month or point.season or point.mod)
            and word_before(pieces, expression) in CUES["aside"]
        ):
            expression.aside = True
    reached = None
    for expression in reversed(expressions):
        expression.next_date, said = reached, expression.meaning
        if isinstance(said, Point) and said.year and not (said.scale or said.era or expression.aside):
            reached = said
