"""Stretches of the calendar, with the fields that are known of them."""

from calendar import monthrange
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from ..meanings import WEEKEND, Impossible

SEASON_STARTS = {"SP": 3, "SU": 6, "FA": 9, "WI": 12}
"""The northern meteorological seasons. A winter is named after the year of its January."""
_SEASONS = {month: season for season, month in SEASON_STARTS.items()}
YEARS_IN = {"decade": 10, "century": 100, "millennium": 1000}
MONTHS_IN = {"month": 1, "season": 3, "quarter": 3, "half": 6, "year": 12} | {
    scale: 12 * years for scale, years in YEARS_IN.items()
}
FISCAL_GRAINS = ("quarter", "half", "year")
DAYS_IN = {"day": 1, "weekend": 7, "week": 7, "fortnight": 14}

# The calendar repeats every 400 years, which lets `datetime` do the arithmetic for years before 1 as well.
_CYCLE_YEARS, _CYCLE_DAYS = 400, 146_097


class Moment(NamedTuple):
    """A day, week, month or longer stretch, given by its first day. Unknown fields are None."""

    grain: str
    year: int | None = None
    """Astronomical: 1 BC is 0."""
    month: int | None = None
    day: int | None = None
    weekday: int | None = None
    """Only for a weekday whose date is unknown."""
    time: str = ""
    """As in the value, without the T: "15:30", "MO"."""
    zone: str = ""


def day_number(year: int, month: int, day: int) -> int:
    cycles, year = divmod(year - 1, _CYCLE_YEARS)
    try:
        return date(year + 1, month, day).toordinal() + cycles * _CYCLE_DAYS
    except (ValueError, OverflowError):
        raise Impossible from None


def weekday_of(number: int) -> int:
    return (number - 1) % 7 + 1


def month_length(year: int, month: int) -> int:
    return monthrange(_CYCLE_YEARS + year % _CYCLE_YEARS, month)[1]


@lru_cache(maxsize=8192)
def containing(grain: str, number: int) -> Moment:
    """The stretch that a numbered day lies in. For "weekend", the one that ends the day's week."""
    if grain in ("week", "weekend"):
        number += (1 if grain == "week" else 6) - weekday_of(number)
    cycles, rest = divmod(number - 1, _CYCLE_DAYS)
    day = date.fromordinal(rest + 1)
    year = day.year + cycles * _CYCLE_YEARS
    if grain in DAYS_IN:
        return Moment(grain, year, day.month, day.day)
    if grain in YEARS_IN:
        return Moment(grain, year)
    months = year * 12 + day.month - 1
    year, month = divmod(months - (months + (grain == "season")) % MONTHS_IN[grain], 12)
    return Moment(grain, year, None if grain == "year" else month + 1)


@lru_cache(maxsize=8192)
def bounds(moment: Moment) -> tuple[int, int] | None:
    """The numbers of the first and the last day, if they are known."""
    grain, year, month, day = moment[:4]
    if year is None:
        return None
    if grain in DAYS_IN:
        if month is None or day is None:
            return None
        first = day_number(year, month, day)
        return first, first + {"day": 0, "weekend": 1, "week": 6}[grain]
    months = MONTHS_IN[grain]
    if month is None and months < 12:
        return None
    if grain in YEARS_IN:
        size = YEARS_IN[grain]
        year = year - year % size if year > 0 else 2 - size - (1 - year) // size * size
    years_on, end_month = divmod((month or 1) - 1 + months, 12)
    return day_number(year, month or 1, 1), day_number(year + years_on, end_month + 1, 1) - 1


def add_months(number: int, months: int) -> int:
    _, year, month, day = containing("day", number)[:4]
    assert year is not None and month and day
    year, month = divmod(year * 12 + month - 1 + months, 12)
    return day_number(year, month + 1, min(day, month_length(year, month + 1)))


def months_on(moment: Moment, months: int) -> Moment:
    """A day, month, quarter, half or year moved by some months, which may take it off the calendar's own."""
    known = bounds(moment)
    if not known:
        return moment
    _, year, month, day = containing("day", add_months(known[0], months))[:4]
    if moment.grain in DAYS_IN:
        return moment._replace(year=year, month=month, day=day)
    return Moment(moment.grain, year, None if moment.grain == "year" and month == 1 else month)


def is_off_calendar(moment: Moment) -> bool:
    """Whether this is a quarter, half or year that starts in another month than those of the calendar."""
    return moment.grain in FISCAL_GRAINS and bool(((moment.month or 1) - 1) % MONTHS_IN[moment.grain])


def closing_month(day: Moment) -> Moment:
    """The month that a period ends with. One that ends on a fixed weekday may run into the next."""
    month = Moment("month", day.year, day.month)
    if not (day.day and day.month and day.day <= 7):
        return month
    return months_on(month, -1) if day.year else Moment("month", None, (day.month - 2) % 12 + 1)


def period_ending(grain: str, day: Moment) -> Moment:
    last = closing_month(day)
    return months_on(last._replace(grain=grain), 1 - MONTHS_IN[grain]) if bounds(last) else Moment(grain)


def iso_week(number: int) -> tuple[int, int]:
    """The ISO year and week of a numbered day."""
    cycles, rest = divmod(number - 1, _CYCLE_DAYS)
    year, week, _ = date.fromordinal(rest + 1).isocalendar()
    return year + cycles * _CYCLE_YEARS, week


def _year_digits(year: int | None) -> str:
    if year is None:
        return "XXXX"
    if not -9999 < year <= 9999:
        raise Impossible
    return f"{year:04}" if year > 0 else f"BC{1 - year:04}"


@lru_cache(maxsize=8192)
def moment_value(moment: Moment) -> str:
    grain, year, month, day, weekday, time, zone = moment
    digits = _year_digits(year)
    if grain == "day":
        if weekday:
            value = f"{digits}-WXX-{'WE' if weekday == WEEKEND else weekday}"
        else:
            value = f"{digits}-{month or 'XX':0>2}-{day or 'XX':0>2}"
    elif grain in DAYS_IN:
        known = bounds(moment)
        # A numbered week of an unknown year keeps its number in `day`.
        week = day if month is None else None
        if known:
            year, week = iso_week(known[0])
        value = f"{_year_digits(year)}-W{week or 'XX':0>2}{'-WE' if grain == 'weekend' else ''}"
    elif grain == "month":
        value = f"{digits}-{month or 'XX':0>2}"
    elif grain == "season":
        digits = _year_digits(year + 1) if year is not None and month == 12 else digits
        value = f"{digits}-{_SEASONS[month] if month else 'XX'}"
    elif grain in ("quarter", "half"):
        value = f"{digits}-{grain[0].upper()}{(month - 1) // MONTHS_IN[grain] + 1 if month else 'X'}"
    else:
        value = digits[: len(digits) + 1 - len(str(YEARS_IN.get(grain, 1)))]
    return f"{value}T{time}{zone}" if time else value
