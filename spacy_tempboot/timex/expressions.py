"""The expressions of a text in reading order, with their meanings and the links between neighbours."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..text.cache import Memo
from ..text.pieces import PIECES, Pieces
from .grammar import LONGEST_EXPRESSION, Words, words_of
from .meanings import Duration, Impossible, Meaning, Point
from .moments import Moment
from .placing import cycle_of
from .ranges import LIST, RANGE, SAME_DAY, completeness, link_between, share
from .reading import Reading, readings

Attributes = dict[str, Any]
"""The TIMEX3 attributes that apply, with `readings` and `range`."""

_LONGEST_LINK = 3
_LONGEST_TEXT = 25 * LONGEST_EXPRESSION
_WORDS: Memo[str, Words] = Memo(words_of, limit=20_000)


class Expression:
    __slots__ = ("start", "end", "meaning", "link", "aside", "next_date", "moment", "attributes")

    def __init__(self, start: int, end: int, meaning: Meaning | None, link: str | None = None) -> None:
        self.start, self.end = start, end
        """In pieces."""
        self.meaning = meaning
        self.link = link
        """How it is joined to the expression before it."""
        self.aside = False
        self.next_date: Point | None = None
        """In a story, the next date that is given with its year."""
        self.moment: Moment | None = None
        self.attributes: Attributes = {}


def word_before(pieces: Pieces, expression: Expression) -> str:
    return PIECES[pieces.spaced[expression.start - 1]].lower


def read_text(
    pieces: Pieces, places: Sequence[tuple[int, int]], terms: Mapping[Words, Reading]
) -> tuple[list[Expression], list[Expression]]:
    """The first expression at each place (in characters, sorted), and all of them: a range is two."""
    firsts: list[Expression] = []
    expressions: list[Expression] = []
    known, text = readings(), pieces.text
    for start_char, end_char in places:
        words = _WORDS[text[start_char:end_char]] if end_char - start_char < _LONGEST_TEXT else ()
        reading = terms.get(words) or known[words]
        start, end = pieces.covering(start_char, end_char) if words else (1, 1)
        expression = Expression(start, end, reading.first)
        if expressions and 0 <= start - expressions[-1].end <= _LONGEST_LINK:
            expression.link = _link(pieces, expressions[-1], expression)
        firsts.append(expression)
        expressions.append(expression)
        if reading.second is not None:
            expressions.append(Expression(start, end, reading.second, reading.link))
    # From the right, so that "3, 4 or 5 May" hands its month on to the first number.
    for index in range(len(expressions) - 1, 0, -1):
        if expressions[index].link in (RANGE, LIST):
            _share(expressions[index - 1], expressions[index])
    for before, after in zip(expressions, expressions[1:]):
        if after.link in (RANGE, LIST):
            _share(before, after)
    return firsts, expressions


def _share(before: Expression, after: Expression) -> None:
    try:
        before.meaning, after.meaning = share(before.meaning, after.meaning)
    except Impossible:
        after.link = None


def _link(pieces: Pieces, before: Expression, after: Expression) -> str | None:
    between = tuple(PIECES[spaced].lower for spaced in pieces.spaced[before.end : after.start])
    link = link_between(between, word_before(pieces, before))
    first, second = before.meaning, after.meaning
    if link is None or first is None or second is None:
        return None
    if isinstance(first, Point) and isinstance(second, Point):
        beside = link == SAME_DAY or between in ((",",), ("-",))
        if beside and (_is_time_of(first, second) or _is_time_of(second, first)):
            return SAME_DAY
        if link == LIST and first.number is None and second.number is None:
            # "April and May 1945" share a year, while "last year and Friday" only stand side by side.
            cycles = {cycle_of(first), cycle_of(second)}
            return link if len(cycles) == 1 or (first.day and second.day) or first.hour else None
    # "1990 to the present" is a range, and "six months to June" is none.
    mixed = isinstance(first, Duration) != isinstance(second, Duration)
    numbers = any(isinstance(end, Point) and end.number is not None for end in (first, second))
    return None if link == SAME_DAY or (mixed and not numbers) else link


def _is_time_of(time: Point, day: Point) -> bool:
    is_time = completeness(time) == 0 and (time.hour is not None or bool(time.day_part))
    return is_time and day.hour is None and day.number is None and completeness(day) > 0
