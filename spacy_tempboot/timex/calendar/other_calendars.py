"""The Gregorian days of dates in other calendars. Each library is imported when a text first needs it."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import NamedTuple

_ADAR, _FIRST_ADAR = 12, 14
_LEAP_MONTHS = 100
"""Added to the number of a lunar month, it gives the leap month that follows."""


def _persian(year: int, month: int, day: int) -> date:
    from convertdate import persian

    if not (1 <= month <= 12 and 1 <= day <= persian.month_length(year, month)):
        raise ValueError
    return date(*persian.to_gregorian(year, month, day))


def _islamic(year: int, month: int, day: int) -> date:
    """By the Umm al-Qura calendar in the years that it covers, and else by the arithmetical one."""
    from convertdate import islamic
    from hijridate import Hijri

    if not (1 <= month <= 12 and 1 <= day <= 30):
        raise ValueError
    # Any month may have a thirtieth day, where the moon was sighted late.
    try:
        first = Hijri(year, month, 1).to_gregorian().toordinal()
    except OverflowError:
        first = date(*islamic.to_gregorian(year, month, 1)).toordinal()
    return date.fromordinal(first + day - 1)


def _hebrew(year: int, month: int, day: int) -> date:
    """Nisan is month 1. A leap year has Adar I, here 14, before the Adar that the feasts are in."""
    from convertdate import hebrew

    month = _ADAR if month == _FIRST_ADAR else hebrew.year_months(year) if month >= _ADAR else month
    if not 1 <= day <= hebrew.month_length(year, month):
        raise ValueError
    return date(*hebrew.to_gregorian(year, month, day))


def _lunar(year: int, month: int, day: int) -> date:
    from borax.calendars.lunardate import LunarDate

    return LunarDate(year, month % _LEAP_MONTHS, day, int(month > _LEAP_MONTHS)).to_solar_date()


class OtherCalendar(NamedTuple):
    to_gregorian: Callable[[int, int, int], date]
    year_in: Callable[[int], int]
    """Gives its year that starts in a Gregorian one, or one next to that."""
    usual_years: range
    """A date in digits is in this calendar only if it has such a year."""
    is_sighted: bool = False


CALENDARS = {
    "persian": OtherCalendar(_persian, lambda year: year - 621, range(1250, 1480)),
    "islamic": OtherCalendar(
        _islamic, lambda year: (year - 622) * 33 // 32, range(1250, 1500), is_sighted=True
    ),
    "hebrew": OtherCalendar(_hebrew, lambda year: year + 3761, range(5000, 6000)),
    "lunar": OtherCalendar(_lunar, lambda year: year, range(1900, 2101)),
    "buddhist": OtherCalendar(
        lambda y, m, d: date(y - 543, m, d), lambda year: year + 543, range(2400, 2700)
    ),
    "minguo": OtherCalendar(lambda y, m, d: date(y + 1911, m, d), lambda year: year - 1911, range(1, 200)),
}


def gregorian_day(calendar: str, year: int, month: int, day: int) -> date | None:
    """None for a date that the calendar lacks, or that lies beyond its library's tables."""
    with suppress(ValueError, OverflowError, IndexError):
        return CALENDARS[calendar].to_gregorian(year, month, day) if year > 0 else None
    return None


def day_in_year(calendar: str, month: int, day: int, gregorian_year: int) -> date | None:
    middle = CALENDARS[calendar].year_in(gregorian_year)
    days = (gregorian_day(calendar, year, month, day) for year in range(middle - 1, middle + 3))
    return next((each for each in days if each and each.year == gregorian_year), None)
