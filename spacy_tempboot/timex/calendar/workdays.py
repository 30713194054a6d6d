"""Weekends, public holidays and business days."""

import warnings
from collections.abc import Mapping
from datetime import date, timedelta
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from ..meanings import Impossible
from .moments import containing, weekday_of

USUAL_WEEKEND = (6, 7)
_MOST_DAYS_BY_COUNTRY = 5000
# The United Kingdom's own list has only the days that all four nations keep.
_USUAL_SUBDIVISIONS = {"GB": "ENG"}
# `catch_warnings` changes the state of the whole process.
_LIBRARY = Lock()


class HolidayYear(NamedTuple):
    """One year of a country's calendar. Threads can share it, unlike the library's object, which grows."""

    names: Mapping[date, list[str]]
    days_off: frozenset[int]
    """The numbers of its weekend days and holidays."""
    weekend: tuple[int, ...]
    """Monday is 1."""
    is_listed: bool
    """Whether the library's tables reach this year."""


def country_code(given: str) -> str | None:
    """Return a code such as "uk" or "de-augsburg" as the library spells it, or None if it is unknown."""
    import holidays

    code, _, subdivision = given.replace("_", "-", 1).partition("-")
    try:
        calendar = holidays.country_holidays(code.upper())
    except (NotImplementedError, AttributeError, TypeError):
        return None
    if not subdivision:
        return calendar.country
    names = {name: name for name in calendar.subdivisions} | calendar.subdivisions_aliases
    found = (own for name, own in names.items() if name.casefold() == subdivision.casefold())
    return next((f"{calendar.country}-{own}" for own in found), None)


@lru_cache(maxsize=256)
def holiday_year(country: str, year: int, with_observances: bool = False) -> HolidayYear:
    """`with_observances` adds the feasts that are no days off, and leaves out days off in lieu."""
    import holidays

    if not 1 < year < 9999:
        return HolidayYear({}, frozenset(), USUAL_WEEKEND, False)
    code, _, subdivision = country.partition("-")
    with _LIBRARY, warnings.catch_warnings(record=True) as complaints:
        # The library warns of a year outside a lunar table.
        warnings.simplefilter("always", UserWarning)
        calendar = holidays.country_holidays(
            code,
            subdiv=subdivision or _USUAL_SUBDIVISIONS.get(code),
            years=year,
            expand=False,
            language="en_US",
            observed=not with_observances,
            categories=getattr(holidays, code).supported_categories if with_observances else None,
        )
    first = date(year, 1, 1)
    days = [first + timedelta(count) for count in range((date(year + 1, 1, 1) - first).days)]
    return HolidayYear(
        {day: calendar.get_list(day) for day in calendar},
        frozenset(day.toordinal() for day in days if not calendar.is_working_day(day)),
        tuple(sorted(day.isoweekday() for day in days[-7:] if calendar.is_weekend(day))),
        calendar.start_year <= year <= calendar.end_year
        and not any(complaint.category is UserWarning for complaint in complaints),
    )


def weekend_of(country: str | None, year: int | None) -> tuple[int, ...]:
    """The weekdays of the weekend. With no year, those of the latest one in the library's tables."""
    return holiday_year(country, year or 2100).weekend if country else USUAL_WEEKEND


@lru_cache(maxsize=1024)
def add_workdays(number: int, count: int, country: str | None) -> int:
    """Skip the country's weekends and holidays, or with no country Saturdays and Sundays."""
    sign, left = (1 if count > 0 else -1), abs(count)
    if not country:
        weeks = max(left - 1, 0) // 5
        number, left = number + 7 * weeks * sign, left - 5 * weeks
    elif left > _MOST_DAYS_BY_COUNTRY:
        raise Impossible
    while left:
        number += sign
        left -= is_workday(number, country)
    return number


def is_workday(number: int, country: str | None) -> bool:
    year = containing("day", number).year or 0
    if country and 1 < year < 9999:
        return number not in holiday_year(country, year).days_off
    return weekday_of(number) not in USUAL_WEEKEND


def are_holidays_known(first: int, last: int, country: str) -> bool:
    """Whether the tables reach these days, and no holiday in or beside them is only an estimate."""
    for year in range(containing("day", first).year or 0, (containing("day", last).year or 0) + 1):
        calendar = holiday_year(country, year)
        near = (names for day, names in calendar.names.items() if first - 1 <= day.toordinal() <= last + 1)
        if not calendar.is_listed or any("estimated" in name for names in near for name in names):
            return False
    return True
