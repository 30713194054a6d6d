"""The TIMEX3 attributes of a candidate, and the fields of its event."""

from ..calendar.durations import duration_value, offset_value
from ..calendar.moments import (
    FISCAL_GRAINS,
    Moment,
    bounds,
    containing,
    is_off_calendar,
    moment_value,
    months_on,
)
from ..calendar.placing import with_time
from ..calendar.recurring import timed_value
from ..calendar.regions import OPPOSITE_SEASONS, is_southern
from ..choose.candidates import Candidate
from ..link.conventions import Conventions
from ..link.expression import Expression
from ..link.fiscal import has_periods
from ..link.sorts import is_set
from ..meanings import CLOCK_FIELDS, DATE, DURATION, TIME, Duration, Fixed, Impossible, Point
from .draft import Attributes


def value_fields(expression: Expression, candidate: Candidate, conventions: Conventions) -> Attributes:
    """An expression that no calendar has gets only its type."""
    try:
        fields = _timex_fields(expression, candidate, conventions)
        if expression.event and fields:
            fields |= _event_fields(expression, candidate)
    except Impossible:
        return _type_alone(expression)
    if (
        expression.lead
        and "value" in fields
        and "mod" not in fields
        and (mod := _limit(expression, fields["type"]))
    ):
        fields["mod"] = mod
    return fields


def _type_alone(expression: Expression) -> Attributes:
    said = expression.meaning
    if not isinstance(said, Point) or said.number is not None:
        return {}
    return {"type": DATE if said.hour is None else TIME}


def _timex_fields(expression: Expression, candidate: Candidate, conventions: Conventions) -> Attributes:
    meaning, moment = candidate.meaning, candidate.moment
    if isinstance(meaning, Point) and moment:
        fields = {"type": TIME if moment.time else DATE, "value": written(moment, meaning, conventions)}
        amounts = meaning.shift
    elif isinstance(meaning, Duration):
        fields, amounts = {"type": DURATION, "value": duration_value(meaning.amounts)}, meaning.amounts
    elif isinstance(meaning, Fixed):
        return _fixed_fields(meaning)
    elif meaning and (series := expression.meaning if is_set(expression.meaning) else expression.recurs):
        clock = Point(**{name: getattr(meaning, name) for name in CLOCK_FIELDS})
        value = timed_value(series.value, clock)
        if value or series is expression.meaning:
            return _fixed_fields(series._replace(value=value or series.value))
        return {"type": TIME, "value": moment_value(with_time(Moment("day"), clock))}
    else:
        return _type_alone(expression)
    flags: Attributes = {"business_days": True} if amounts and amounts[0][0] == "workday" else {}
    return fields | flags | {"mod": meaning.mod} if meaning.mod else fields | flags


def _fixed_fields(fixed: Fixed) -> Attributes:
    return {name: field for name, field in zip(("type", "value", "mod", "quant", "freq"), fixed) if field}


def written(moment: Moment, point: Point, conventions: Conventions) -> str:
    if moment.grain in FISCAL_GRAINS:
        # A fiscal period is written with its own numbers, and any other as the one that it ends in.
        year_end = conventions.fiscal_year_end
        if year_end and (
            point.fiscal or (moment.grain == "quarter" and not (point.quarter and has_periods(point)))
        ):
            moment = months_on(moment, 12 - year_end)
        if is_off_calendar(moment) and (known := bounds(moment)):
            moment = containing(moment.grain, known[1])
    value = moment_value(moment)
    if moment.grain == "season" and is_southern(conventions.country):
        return value[:-2] + OPPOSITE_SEASONS.get(value[-2:], "XX")
    return value


def _event_fields(expression: Expression, candidate: Candidate) -> Attributes:
    event = expression.event
    assert event
    fields: Attributes = {"anchor": event.name}
    # No one offset leads to "the last day of the sixth month after".
    if not getattr(candidate.meaning, "nth", None) and (offset := offset_value(event.amounts)):
        fields["offset"] = offset
    if event.amounts[0][0] == "workday":
        fields["business_days"] = True
    if candidate.moment and any(reason[0] in ("event", "anchor") for reason in candidate.reasons):
        fields["when"] = moment_value(candidate.moment)
    return fields


def _limit(expression: Expression, type: str) -> str | None:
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
