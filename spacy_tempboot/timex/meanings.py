"""What an expression says by itself, before it is anchored in a document."""

from fractions import Fraction
from typing import NamedTuple

DATE, TIME, DURATION, SET = "DATE", "TIME", "DURATION", "SET"

NOW = "now"
"""The origin of "yesterday": the document's date."""
MENTION = "mention"
"""The origin of "the next day": a date that the text gave earlier."""
REPORT = "report"
"""The origin of "the year-earlier quarter": the quarter that a financial report is about."""
UNKNOWN = "unknown"
"""The origin of "the third day": an event whose date is not given."""

Number = int | float | Fraction
Amounts = tuple[tuple[str, Number | None], ...]
"""Units with their counts. The count of "a few days" is None."""


class Impossible(Exception):
    """The words fit the grammar, but no calendar has such a date."""


class Point(NamedTuple):
    """A date or time. Parts of an expression combine by filling in each other's fields."""

    year: int | None = None
    short_year: int | None = None
    """The last two digits of a year."""
    era: str | None = None
    scale: str | None = None
    """With "decade", "century" or "millennium", the year stands for the one that it lies in."""
    half: int | None = None
    quarter: int | None = None
    season: str | None = None
    month: int | None = None
    week: int | None = None
    day: int | None = None
    weekday: int | None = None
    """Monday is 1, and the weekend is `WEEKEND`."""
    holiday: str | None = None
    numerals: tuple[int, ...] | None = None
    """The numbers of a date such as 03/04/21, whose order is still to be settled."""
    nth: tuple[int, str | int] | None = None
    """The position of a unit or weekday inside the rest of the date. The last is -1."""
    direction: str | None = None
    """Which occurrence is meant: "last", "this", "nearest", "coming" or "next"."""
    origin: "str | Point | None" = None
    """What `direction` or `shift` is counted from."""
    shift: Amounts | None = None
    grain: str | None = None
    """What a shift ends in, where the words say so: "the week after Easter" is a week."""
    hour: int | None = None
    minute: int | None = None
    second: int | None = None
    minutes_past: int | None = None
    """Kept apart from `minute`, since "ten to one pm" is counted back from 13:00."""
    meridiem: str | None = None
    """Besides "am" and "pm", "24" for an hour that cannot be on the 12-hour clock."""
    day_part: str | None = None
    zone: str | None = None
    """An offset, an IANA name, or an abbreviation that several zones share, such as "CST"."""
    number: Number | None = None
    """A number on its own, which takes its meaning from the other end of a range."""
    mod: str | None = None
    event: str | None = None
    """What `shift` is counted from: "surgery" in "POD 3". Empty if the words after the span name it."""
    fiscal: int | None = None
    """1 if the year, half or quarter is one of a fiscal calendar."""
    damaged: int | None = None
    """1 if a year is written but cannot be read, as in "14 March 2O21". No other year may stand in."""


WEEKEND = 8
CLOCK_FIELDS = ("hour", "minute", "second", "minutes_past", "meridiem", "day_part", "zone")


class Duration(NamedTuple):
    amounts: Amounts
    mod: str | None = None
    bare: int = 0
    """1 for a plain count, which after "in" may name a time: "ten days", but not "the last ten days"."""


class Recurrence(NamedTuple):
    """When a set comes round, which its TIMEX3 value says only in part."""

    period: Amounts | None
    at: Point | None
    """The weekday, day, month, position, hour and zone within the period."""
    weekdays: tuple[int, ...] = ()
    times: int | None = None
    """How often in each period: 2 for "twice a day"."""
    also: tuple[Point, ...] = ()
    """Further days: the 1st in "the 1st and 15th of each month"."""


class Fixed(NamedTuple):
    """A value that needs no anchoring: a set, PRESENT_REF and its kin, or a user's term."""

    type: str
    value: str | None
    mod: str | None = None
    quant: str | None = None
    freq: str | None = None
    recurrence: Recurrence | None = None
    guessed: int = 0
    """1 if the words have another reading, so that the value is only assumed."""


Meaning = Point | Duration | Fixed
