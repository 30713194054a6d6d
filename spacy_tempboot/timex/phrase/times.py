"""The actions for times of day and their zones."""

from functools import cache

from ..meanings import Duration, Impossible, Point
from .actions import action
from .numerals import clock


@action
def spoken_time(hour: int, *minutes: int) -> Point:
    return Point(hour=hour, minute=sum(minutes))


@action
def minutes_past(minutes: float, hour: Point) -> Point:
    return hour._replace(minutes_past=int(minutes))


@action
def minutes_to(minutes: float, hour: Point) -> Point:
    return minutes_past(-minutes, hour)


@action
def around_noon(time: Point) -> Point:
    return time._replace(meridiem="am" if time.hour in (10, 11) else "pm")


@action
def stamp(piece: str | int) -> Point:
    """ "140500", or the "2000:13:55:36" that ends a web server's "10/Oct/2000:13:55:36"."""
    text = f"{piece:06}" if isinstance(piece, int) else piece
    year, time = text.split(":", 1) if text.count(":") == 3 else ("", text)
    return clock(time)._replace(year=int(year) if year else None, meridiem="24")


@action
def dotted_time(piece: str) -> Point:
    return clock(piece)


@action
def day_and_time(digits: int) -> Point:
    """The "061430" of a military date-time group."""
    day, time = divmod(digits, 10_000)
    return clock(f"{time:04}")._replace(day=day)


@action
def military(digits: int) -> Point | Duration:
    """ "1430 hours" is a time of day, but "2000 hours" and "1234 hours" are likelier lengths of time."""
    hour, minute = divmod(digits, 100)
    if hour > 24 or minute > 59 or minute % 5 or not digits % 500:
        return Duration((("hour", digits),), bare=1)
    return Point(hour=hour, minute=minute, meridiem="24")


@action
def offset(sign: str, amount: int | Point) -> str:
    """A zone such as "+05:30"."""
    hours, minutes = (amount, 0) if isinstance(amount, int) else (amount.hour or 0, amount.minute or 0)
    if hours > 14 or minutes > 59:
        raise Impossible
    return f"{sign}{hours:02}:{minutes:02}".removesuffix(":00")


@action
def zone_named(*words: str) -> str:
    """The IANA zone with these words, in the letter case that the zone database wants."""
    name = _zones_by_letters().get("".join(words))
    if name is None:
        raise Impossible
    return name


@cache
def _zones_by_letters() -> dict[str, str]:
    from zoneinfo import available_timezones

    return {"".join(filter(str.isalnum, name.lower())): name for name in available_timezones()}
