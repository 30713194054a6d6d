"""Python objects for TIMEX3 values."""

from datetime import datetime, timedelta

from dateutil.relativedelta import relativedelta

from .calendar.durations import amounts_of, whole_amounts
from .calendar.instants import edges, moment_of
from .calendar.moments import MONTHS_IN


def interval_of(value: str) -> tuple[datetime, datetime] | None:
    """The start of a date or time, and the instant after its end. None unless the calendar fixes both."""
    moment = moment_of(value)
    return edges(moment) if moment else None


def duration_of(value: str) -> timedelta | relativedelta | None:
    """A `timedelta`, or a `relativedelta` if there are months or years, whose length varies."""
    amounts = amounts_of(value)
    if not amounts or any(unit == "weekend" for unit, _ in amounts):
        return None
    months, exact = 0, timedelta()
    try:
        for unit, count in whole_amounts(amounts):
            if unit in MONTHS_IN:
                months += int(count or 0) * MONTHS_IN[unit]
            else:
                exact += timedelta(**{f"{unit}s": float(count or 0)})
    except OverflowError:
        return None
    return relativedelta(months=months) + exact if months else exact
