"""One expression of a text, and what is known of it so far."""

from typing import Any, NamedTuple

from ..calendar.moments import Moment
from ..meanings import Amounts, Fixed, Meaning, Point
from ..phrase.spans import Words
from .cued_text import Kinds
from .tense import Tense

Attributes = dict[str, Any]
"""Those of `FIELDS` that apply."""

FIELDS = (
    *(
        "type",
        "value",
        "mod",
        "quant",
        "freq",
        "readings",
        "range",
        "basis",
        "begins",
        "ends",
        "interval",
        "zone",
    ),
    *("anchor", "offset", "business_days", "when", "rrule", "first", "exdates", "stamp", "part_of", "why"),
)

STATED, COUNTED, ASSUMED = BASES = ("stated", "counted", "assumed")
"""From the surest to the least sure."""

SAME_DAY, RESTATED = "same day", "restated"
"""Links besides those of a range and a list."""


def weakest(*bases: str) -> str:
    return max(bases, key=BASES.index)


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


class Expression:
    """Whatever is not set has the default below, which keeps the plain expression cheap."""

    link: str | None = None
    """How it is joined to the expression before it."""
    doubtful = False
    """Whether it may be no time expression at all."""
    aside = False
    """Whether a story mentions it without moving to it."""
    is_stamp = False
    overnight = False
    """Whether it ends a range of times on the day after the one that it names."""
    next_date: Point | None = None
    """In a story, the next date that is given with its year."""
    recurs: Fixed | None = None
    """For a time, the set that it is the time of."""
    event: EventReference | None = None
    series: "Expression | None" = None
    """For a date, the set that it starts or ends."""
    leaves_out: "Expression | None" = None
    """For a day after "except", and for what is linked to it, the set that skips it."""
    closes: "Expression | None" = None
    """For a date, the length that ends with it: "the nine months ended March 31"."""

    # What reading it in context gave
    point: Point | None = None
    """The meaning, with its zone, date order and half of the day settled."""
    moment: Moment | None = None
    zone: str | None = None
    """The zone of its instants: an IANA name or an offset."""
    basis = STATED
    reasons: tuple[tuple[Any, ...], ...] = ()
    """How the value came about: each is a key of `explanation.SENTENCES` and what goes into that sentence."""
    tense: Tense | None = None

    def __init__(self, start: int, end: int, words: Words, meaning: Meaning | None, lead: Kinds) -> None:
        self.start, self.end = start, end
        """In pieces."""
        self.words = words
        """In English."""
        self.meaning = meaning
        self.lead = lead
        """The cues that govern it."""
        self.attributes: Attributes = {}

    def note(self, basis: str, *reason: Any) -> None:
        """Record one step towards the value. The value is as sure as its least sure step."""
        if basis != STATED and self.basis != ASSUMED:
            self.basis = basis
        self.reasons += (reason,)

    def forget(self) -> None:
        """Make it ready to be read again."""
        self.point = self.moment = self.zone = self.tense = None
        self.basis, self.reasons, self.attributes = STATED, (), {}
