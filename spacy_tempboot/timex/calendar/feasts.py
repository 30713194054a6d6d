"""The dates of holidays, from their rules.

A rule is a fixed date (12-25), the first such weekday from a date (TH from 11-22), `easter`,
`orthodox easter`, or a country and a name in the `holidays` library (IL: Purim). Days may be added, as in
`easter -2`. A second rule after " or " stands in, as an estimate, where the first gives no date.
A day of another calendar is its name, month and day (islamic 9 27).
"""

import re
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from .other_calendars import CALENDARS, day_in_year
from .workdays import holiday_year

_RULE = re.compile(r"(.+?)(?: ([+-]\d+))?")


class Feast(NamedTuple):
    day: date
    is_estimated: bool = False


@lru_cache(maxsize=1024)
def feast_in(rule: str, year: int) -> Feast | None:
    """None for a year that the calendar in question does not reach."""
    # Imported here because few documents need them, and adding the component has to be quick.
    from dateutil import easter, relativedelta

    if (calendar := rule.partition(" ")[0]) in CALENDARS:
        month, day = map(int, rule.split()[1:])
        found = day_in_year(calendar, month, day, year)
        return Feast(found, CALENDARS[calendar].is_sighted) if found else None
    if not 1583 <= year <= 4099:
        return None
    if " or " in rule:
        own, other = (feast_in(each, year) for each in rule.split(" or "))
        return own or (other and Feast(other.day, True))
    name, days = _RULE.fullmatch(rule).groups()  # type: ignore[union-attr]
    feast: Feast | None
    if name.endswith("easter"):
        feast = Feast(
            easter.easter(year, easter.EASTER_WESTERN if name == "easter" else easter.EASTER_ORTHODOX)
        )
    elif name[0].isdecimal():
        feast = Feast(date.fromisoformat(f"{year}-{name}"))
    elif ":" in name:
        feast = _national_holiday(*name.split(": "), year=year)  # type: ignore[misc]
    else:
        weekday, _, start = name.split()
        onwards = relativedelta.relativedelta(weekday=getattr(relativedelta, weekday))
        feast = Feast(date.fromisoformat(f"{year}-{start}") + onwards)
    return feast and feast._replace(day=feast.day + timedelta(int(days or 0)))


def _national_holiday(country: str, name: str, year: int) -> Feast | None:
    try:
        names = holiday_year(country, year, with_observances=True).names
    except NotImplementedError:
        return None
    # Only the whole name will do: "Holika Dahan" and "Dussehra (Saptami)" come before their feasts.
    named = {day for day in names if not {name, f"{name} (estimated)"}.isdisjoint(names[day])}
    # A feast of several days starts on the first, and one that began last December is not this year's.
    starts = [day for day in named if day - timedelta(1) not in named]
    day = (max if name == "Hanukkah" else min)(starts, default=None)
    return Feast(day, name not in names[day]) if day else None
