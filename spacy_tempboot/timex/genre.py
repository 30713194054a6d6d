"""Telling history from news, and the main line of a history from its asides."""

from ..text.pieces import Pieces
from .expressions import Expression, word_before
from .meanings import NOW, Point
from .moments import Moment

_RECENT_YEARS = 2
_DIGRESSION_YEARS = 8


def history_weight(pieces: Pieces, expressions: list[Expression], now: Moment) -> float:
    """Dates well before the document's, less the words that tie a text to its day. History reaches 1."""
    weight = 0.0
    for expression in expressions:
        point = expression.meaning
        if not isinstance(point, Point):
            continue
        # News often looks back with "the most since March 1974".
        if point.year and not point.scale and word_before(pieces, expression) != "since":
            if point.era == "BC" or point.year < (now.year or 0) - _RECENT_YEARS:
                sets_scene = pieces[expression.start - 1].text == "In"
                weight += 1 if point.month or point.season or point.numerals or sets_scene else 0.35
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
        # "The 1976 dry season", unlike "in 1976", names a thing and not the time of the story.
        if not (point.month or point.season or point.mod) and word_before(pieces, expression) in (
            "the",
            "-",
            "(",
            "since",
            "until",
        ):
            expression.aside = True
    reached = None
    for expression in reversed(expressions):
        expression.next_date, said = reached, expression.meaning
        if isinstance(said, Point) and said.year and not (said.scale or said.era or expression.aside):
            reached = said
