"""One expression of a text, with its links to others. Later stages only read it."""

from typing import NamedTuple

from ..cues.text import Kinds
from ..meanings import Amounts, Fixed, Meaning
from ..phrase.spans import Words

SAME_DAY, RESTATED = "same day", "restated"
"""Links besides those of a range and a list."""


class EventReference(NamedTuple):
    """What "two weeks after discharge" counts from, and how far."""

    name: str
    """As the text has it, in lower case."""
    key: tuple[str, ...]
    """What all names of the same event share."""
    amounts: Amounts
    end: int
    """The piece after the event's name."""
    date: "Expression | None" = None
    """The event, where it is itself a date."""
    is_implied: bool = False
    """Whether the expression leaves the event unsaid, as "a week after" does."""
    is_undated: bool = False
    """Whether the user has said that no date of the text is its date."""


class Guide(NamedTuple):
    """The linked expression from which one takes what it leaves out."""

    expression: "Expression"
    link: str | None
    is_before: bool


class Expression:
    """Whatever is not set has the default below, which keeps the plain expression cheap."""

    link: str | None = None
    """How it is joined to the expression before it."""
    guide: Guide | None = None
    is_doubtful = False
    """Whether it may be an amount and no year."""
    is_stamp = False
    stamp: "Expression | None" = None
    """The stamp of the message that it stands in."""
    is_overnight = False
    """Whether it ends a range of times on the day after the one that it names."""
    recurs: Fixed | None = None
    """For a time, the set that it is the time of."""
    bounds_series = False
    """Whether it is a date that starts or ends a set, or that the set leaves out."""
    event: EventReference | None = None
    closes: "Expression | None" = None
    """For a date, the length that ends with it: "the nine months ended March 31"."""

    def __init__(
        self,
        index: int,
        start: int,
        end: int,
        words: Words,
        meaning: Meaning | None,
        lead: Kinds,
        score: float,
    ) -> None:
        self.index = index
        """Its position among the expressions of its text."""
        self.start, self.end = start, end
        """In pieces."""
        self.words = words
        """In English."""
        self.meaning = meaning
        self.lead = lead
        """The cues that govern it."""
        self.score = score
        """That of the tagger."""


Chain = list[Expression]
"""A run of linked expressions."""
