"""Counting units from a moment."""

from datetime import date, datetime, timedelta, timezone

from ..meanings import Amounts
from .durations import CLOCK_CODES, signed, whole_amounts
from .moments import DAYS_IN, MONTHS_IN, Moment, add_months, bounds, containing, is_off_calendar, months_on
from .workdays import add_workdays
from .zones import is_named, offsets_at, written_offset, zone_of

_SECONDS_IN = {"second": 1, "minute": 60, "hour": 3600}
_DAY = 24 * 3600
_DATETIME_DAYS = date(1900, 1, 1).toordinal(), date(9999, 1, 1).toordinal()
_GRAINS = {"fortnight": "week", "workday": "day"}
LENGTHS = (
    dict.fromkeys(CLOCK_CODES, 0) | DAYS_IN | {"workday": 1} | {unit: 30 * n for unit, n in MONTHS_IN.items()}
)
"""Rough lengths in days, to tell the finer of two grains."""


def shifted(
    origin: Moment | None, amounts: Amounts, grain: str, country: str | None = None, zone: str | None = None
) -> Moment:
    """The stretch of this grain some way from the origin, with X for what the origin leaves open.

    Hours are those that pass in the `zone`, whose clocks may change meanwhile.
    """
    if grain in CLOCK_CODES:
        return _shifted_time(origin, amounts, zone)
    grain = _GRAINS.get(grain, grain)
    if origin is None or origin.year is None:
        return Moment(grain)
    # An origin of unknown day, such as 1950-06-XX, still gives its month or year.
    known = bounds(origin) or bounds(Moment("month" if origin.month else "year", origin.year, origin.month))
    assert known
    first = _moved(known[0], amounts, country)
    if known[0] == known[1]:
        return containing(grain, first)
    if grain == origin.grain and is_off_calendar(origin) and all(unit in MONTHS_IN for unit, _ in amounts):
        return months_on(origin, sum(int(count or 0) * MONTHS_IN[unit] for unit, count in amounts))
    if LENGTHS[grain] >= LENGTHS[origin.grain] and bounds(origin):
        return containing(grain, first + (known[1] - known[0]) // 2)
    middle = containing("month", first + (known[1] - known[0]) // 2)
    if grain == "month" and origin.month and origin.grain == "day":
        return middle
    return Moment(grain, middle.year)


def counted_from(
    origin: Moment, amounts: Amounts, country: str | None, zone: str | None = None, keeps_time: bool = False
) -> Moment:
    """The date or time some way from an event, as exact as the event's date allows."""
    amounts = signed(whole_amounts(signed(amounts, 1)), -1 if (amounts[0][1] or 0) < 0 else 1)
    grain = min(origin.grain, *(unit for unit, _ in amounts), key=LENGTHS.__getitem__)
    if grain in CLOCK_CODES and not origin.time[:1].isdecimal():
        # With no time for the event, 48 hours after it is a day, and 5 hours after it may be one of two.
        seconds = sum(int(count or 0) * _SECONDS_IN.get(unit, 0) for unit, count in amounts)
        if not seconds % _DAY:
            return _shifted_time(origin, amounts, None)._replace(time="")
    moment = shifted(origin, amounts, grain, country, zone)
    is_timed = moment.grain == "day" and origin.time and not moment.time and keeps_time
    return moment._replace(time=origin.time, zone=origin.zone) if is_timed else moment


def days_on(moment: Moment, days: int) -> Moment:
    known = bounds(moment)
    return (
        containing("day", known[0] + days)._replace(time=moment.time, zone=moment.zone) if known else moment
    )


def _moved(number: int, amounts: Amounts, country: str | None = None) -> int:
    for unit, count in amounts:
        count = int(count or 0)
        if unit in MONTHS_IN:
            number = add_months(number, count * MONTHS_IN[unit])
        elif unit in DAYS_IN:
            number += count * DAYS_IN[unit]
        elif unit == "workday":
            number = add_workdays(number, count, country)
    return number


def _shifted_time(origin: Moment | None, amounts: Amounts, zone: str | None) -> Moment:
    seconds = sum(int(count or 0) * _SECONDS_IN.get(unit, 0) for unit, count in amounts)
    known = bounds(origin) if origin and origin.grain == "day" else None
    if origin is None or known is None:
        return Moment("day", time="XX:XX")
    number = _moved(known[0], amounts)
    if not origin.time[:1].isdecimal():
        # Without a time of day, the nearest whole number of days is all that can be said.
        return containing("day", number + round(seconds / _DAY))._replace(time="XX:XX")
    fields = map(int, origin.time.split(":"))
    clock, offset = sum(field * size for field, size in zip(fields, (3600, 60, 1))), origin.zone
    if (
        zone
        and is_named(zone)
        and all(_DATETIME_DAYS[0] < day < _DATETIME_DAYS[1] for day in (number, number + seconds // _DAY))
    ):
        local = datetime.fromordinal(number) + timedelta(seconds=clock)
        start = local.replace(tzinfo=zone_of(offset if offset and number == known[0] else zone))
        if start.astimezone(zone_of(zone)).utcoffset() == start.utcoffset():
            end = (start.astimezone(timezone.utc) + timedelta(seconds=seconds)).astimezone(zone_of(zone))
            seconds = int((end.replace(tzinfo=None) - local).total_seconds())
            is_repeated = len(offsets_at(end, zone)) > 1
            offset = written_offset(end) if offset or is_repeated else ""
    days, rest = divmod(seconds + clock, _DAY)
    time = f"{rest // 3600:02}:{rest // 60 % 60:02}"
    if amounts[-1][0] == "second":
        time += f":{rest % 60:02}"
    return containing("day", number + days)._replace(time=time, zone="Z" if offset == "+00" else offset)
