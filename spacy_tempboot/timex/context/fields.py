"""Writing a moment as the fields of a record."""

from functools import lru_cache

from ...text.cache import Memo
from ..calendar.instants import instants
from ..calendar.moments import (
    FISCAL_GRAINS,
    Moment,
    bounds,
    containing,
    is_off_calendar,
    moment_value,
    months_on,
)
from ..calendar.zones import is_named
from ..meanings import DATE, DURATION, TIME, Point
from .conventions import Conventions
from .expression import STATED, Attributes, Expression
from .fiscal import has_periods
from .places import UNKNOWN_ZONE

_PLAIN_FIELDS = (
    "year",
    "era",
    "scale",
    "season",
    "month",
    "day",
    "weekday",
    "direction",
    "origin",
    "shift",
    "grain",
    "day_part",
    "mod",
)


def _is_plain(point: Point) -> bool:
    if any(field is not None and name not in _PLAIN_FIELDS for name, field in zip(Point._fields, point)):
        return False
    counts_plainly = all(
        unit in ("day", "week", "month", "year") and count is not None for unit, count in point.shift or ()
    )
    return counts_plainly and not isinstance(point.origin, Point) and bool(point.origin or not point.shift)


is_plain: Memo[Point, bool] = Memo(_is_plain, limit=20_000)
"""Whether a point has no hour, zone, date order, holiday, fiscal period or event to settle."""


@lru_cache(maxsize=8192)
def plain_fields(moment: Moment, mod: str | None) -> Attributes:
    fields = {"type": TIME if moment.time else DATE, "value": written(moment, Point(), None)}
    if mod:
        fields["mod"] = mod
    if "X" not in fields["value"] and (known := instants(moment, None)):
        fields["begins"], fields["ends"] = known
    return fields


def written(moment: Moment, point: Point, year_end: int | None) -> str:
    if moment.grain in FISCAL_GRAINS:
        # A fiscal period is written with its own numbers, and any other as the one that it ends in.
        if year_end and (point.fiscal or (moment.grain == "quarter" and not has_periods(point))):
            moment = months_on(moment, 12 - year_end)
        if is_off_calendar(moment) and (known := bounds(moment)):
            moment = containing(moment.grain, known[1])
    value = moment_value(moment)
    if point.short_year is not None and moment.year is None:
        digits = f"XX{point.short_year:02}"
        return digits[:3] if point.scale else digits + value[4:]
    return value


def instant_fields(
    expression: Expression, point: Point, moment: Moment, conventions: Conventions, usual_zone: str | None
) -> Attributes:
    """`begins`, `ends` and `zone`, as far as they are known."""
    if point.fiscal and not isinstance(point.origin, Point):
        year_end = conventions.fiscal_year_end
        expression.note(STATED, conventions.fiscal_source if year_end else "no year end", year_end)
        if not year_end and not is_off_calendar(moment):
            return {}
    zone = None if expression.zone == UNKNOWN_ZONE else expression.zone or usual_zone
    known = instants(moment, zone)
    if not known:
        return {}
    if zone and not expression.zone:
        expression.note(STATED, "text zone" if conventions.text_zone else "default zone", zone)
    named = {"zone": zone} if zone and moment.time and is_named(zone) else {}
    return {"begins": known[0], "ends": known[1], **named}


def limit_of(expression: Expression, type: str) -> str | None:
    """The `mod` that "within" or "no later than" gives from outside the span."""
    lead = expression.lead
    if "within" in lead:
        return "EQUAL_OR_LESS" if type == DURATION else None
    if "no-later" not in lead and "no-earlier" not in lead:
        return None
    if type != DURATION:
        return "ON_OR_BEFORE" if "no-later" in lead else "ON_OR_AFTER"
    # No later than ten days before an event is at least ten days before it.
    backwards = bool(expression.event and (expression.event.amounts[0][1] or 0) < 0)
    return "EQUAL_OR_LESS" if ("no-later" in lead) != backwards else "EQUAL_OR_MORE"
