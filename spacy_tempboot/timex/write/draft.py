"""A record while its fields are being written."""

from typing import Any

from ..choose.candidates import Choice, Reason
from ..link.expression import Expression
from ..meanings import Point
from ..operators import Calendar

Attributes = dict[str, Any]
"""Those of `FIELDS` that apply."""
FIELDS = (
    *("type", "value", "mod", "quant", "freq", "readings", "range", "basis", "confidence"),
    *("begins", "ends", "interval", "zone", "anchor", "offset", "business_days", "when"),
    *("rrule", "first", "exdates", "stamp", "part_of", "lang", "why", "rivals"),
)


class Draft:
    __slots__ = ("expression", "choice", "moment", "point", "calendar", "fields", "reasons")

    def __init__(self, expression: Expression, choice: Choice, calendar: Calendar) -> None:
        self.expression, self.choice, self.calendar = expression, choice, calendar
        self.moment, meaning = choice.best.moment, choice.best.meaning
        self.point = meaning if isinstance(meaning, Point) else None
        self.fields: Attributes = {}
        self.reasons: tuple[Reason, ...] = choice.best.reasons

    def note(self, *reason: Any) -> None:
        self.reasons += (reason,)

    @property
    def zone(self) -> str | None:
        """The zone of its instants: an IANA name or an offset."""
        if ("unknown zone",) in self.reasons:
            return None
        return (self.point and self.point.zone) or self.calendar.zone

    @property
    def has_clock(self) -> bool:
        return bool(self.moment and self.moment.time[:1].isdecimal())
