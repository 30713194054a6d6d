"""Counting business days."""

from datetime import date
from functools import lru_cache
from typing import Any

from ..meanings import Impossible
from .moments import weekday_of

_MOST_DAYS_BY_COUNTRY = 5000
# The United Kingdom's own list has only the days that all four nations keep.
_USUAL_SUBDIVISIONS = {"GB": "ENG"}


@lru_cache(maxsize=16)
def public_holidays(country: str) -> Any:
    """For a code such as "US" or "DE-BY". Raises NotImplementedError for one that is unknown."""
    import holidays

    code, _, subdivision = country.partition("-")
    return holidays.country_holidays(code, subdiv=subdivision or _USUAL_SUBDIVISIONS.get(code))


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
        left -= _is_workday(number, country)
    return number


def _is_workday(number: int, country: str | None) -> bool:
    if not (country and date(1900, 1, 1).toordinal() <= number < date(2100, 1, 1).toordinal()):
        return weekday_of(number) <= 5
    return public_holidays(country).is_working_day(date.fromordinal(number))
