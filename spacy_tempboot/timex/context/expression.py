"""One expression of a text, and what is known of it so far."""

from typing import Any

from ...text.pieces import PIECES, Pieces
from ..calendar.moments import Moment
from ..meanings import Meaning, Point

Attributes = dict[str, Any]
"""The TIMEX3 attributes that apply, with `readings` and `range`."""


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
