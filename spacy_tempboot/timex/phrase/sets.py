"""The actions for times that come round again."""

from ..calendar.durations import duration_value
from ..calendar.recurring import WORKING_WEEK, set_of, timed_value
from ..meanings import SET, UNKNOWN, Duration, Fixed, Meaning, Number, Point, Recurrence
from .actions import action
from .durations import lapse

_EVERY = "EVERY"


@action
def every(
    period: Meaning, *, times: Number | Duration | str | None = None, quant: str | None = None
) -> Fixed:
    """`times` is how often in each period, or else for how long, as in "three days a week"."""
    if isinstance(period, Point):
        recurring = set_of(period, quant)
    elif isinstance(period, Duration):
        value = duration_value(period.amounts)
        recurring = Fixed(SET, value, period.mod, quant, None, Recurrence(period.amounts, None))
    else:
        recurring = period._replace(quant=quant or period.quant)
    if times is None:
        return recurring
    if isinstance(times, int):
        recurrence = recurring.recurrence and recurring.recurrence._replace(times=times)
        return recurring._replace(freq=f"{times}X", recurrence=recurrence)
    freq = duration_value(times.amounts).lstrip("PT") if isinstance(times, Duration) else "XX"
    return recurring._replace(freq=freq, recurrence=None)


@action
def times_a(times: int, *, unit: str) -> Fixed:
    return every(lapse(unit=unit), times=times if times > 1 else None)


@action
def anniversary_in_months(count: Number) -> Point:
    return Point(shift=(("month", int(count)),), grain="day", origin=UNKNOWN, event="")


@action
def every_weekday() -> Fixed:
    return Fixed(SET, "P1W", freq="5D", recurrence=Recurrence((("week", 1),), None, WORKING_WEEK))


@action
def on_weekdays(*days: int) -> Fixed:
    return Fixed(SET, "P1W", freq=f"{len(days)}X", recurrence=Recurrence((("week", 1),), None, days))


@action
def every_other(day: Point) -> Fixed:
    return Fixed(SET, "P2W", quant=_EVERY, recurrence=Recurrence((("week", 2),), day))


@action
def every_nth(weeks: int, day: Point) -> Fixed:
    """ "Every third Friday" is likelier every three weeks than the third Friday of each month."""
    period = (("week", weeks),)
    return Fixed(SET, duration_value(period), quant=_EVERY, recurrence=Recurrence(period, day), guessed=1)


@action
def every_in(*earlier: int, place: Point, unit: str) -> Fixed:
    """ "The first Monday of every month". Only a numbered day of the month has a value that says which."""
    position, kind = place.nth or (0, "")
    if (kind, unit) == ("day", "month") and position > 0 and not earlier:
        return set_of(Point(day=position), _EVERY)
    period = lapse(unit=unit).amounts
    also = tuple(Point(nth=(other, kind)) for other in earlier)
    recurrence = Recurrence(period, place, also=also)
    return Fixed(SET, duration_value(period), None, _EVERY, f"{len(also) + 1}X", recurrence)


@action
def every_on(series: Fixed, day: Point) -> Fixed:
    """ "Every three weeks on Monday"."""
    return series._replace(recurrence=series.recurrence and series.recurrence._replace(at=day))


@action
def every_at(recurrence: Fixed, *parts: Point, time: Point | None = None) -> Fixed:
    """ "Daily at 9am"."""
    at = recurrence.recurrence.at if recurrence.recurrence else None
    said = {
        name: field
        for part in (at, time, *parts)
        if isinstance(part, Point)
        for name, field in part._asdict().items()
        if field is not None
    }
    timed = Point(**said)
    return recurrence._replace(
        value=timed_value(recurrence.value, timed) or recurrence.value,
        recurrence=recurrence.recurrence and recurrence.recurrence._replace(at=timed),
    )
