"""The dates of holidays, from their rules.

A rule is a fixed date (12-25), the first such weekday from a date (TH from 11-22), `easter`,
`orthodox easter`, or a country and a name in the `holidays` library (IL: Purim). Days may be added, as in
`easter -2`.
"""

import re
import warnings
from datetime import date, timedelta
from functools import lru_cache

_RULE = re.compile(r"(.+?)(?: ([+-]\d+))?")


@lru_cache(maxsize=1024)
def holiday_date(rule: str, year: int) -> date | None:
    """None for a year that the calendar in question does not reach."""
    # Imported here because few documents need them, and adding the component has to be quick.
    from dateutil import easter, relativedelta

    if not 1583 <= year <= 4099:
        return None
    name, days = _RULE.fullmatch(rule).groups()  # type: ignore[union-attr]
    day: date | None
    if name.endswith("easter"):
        day = easter.easter(year, easter.EASTER_WESTERN if name == "easter" else easter.EASTER_ORTHODOX)
    elif name[0].isdecimal():
        day = date.fromisoformat(f"{year}-{name}")
    elif ":" in name:
        country, name = name.split(": ")
        day = _national_holiday(country, name, year)
    else:
        weekday, _, start = name.split()
        day = date.fromisoformat(f"{year}-{start}") + relativedelta.relativedelta(
            weekday=getattr(relativedelta, weekday)
        )
    return day and day + timedelta(int(days or 0))


def _national_holiday(country: str, name: str, year: int) -> date | None:
    import holidays

    code, _, subdivision = country.partition("-")
    calendar = getattr(holidays, code, None)
    if not calendar:
        return None
    with warnings.catch_warnings():
        # It warns of a year outside a lunar table. The feast is then missing, which gives X fields.
        warnings.simplefilter("ignore", UserWarning)
        days = calendar(
            years=year,
            subdiv=subdivision or None,
            categories=calendar.supported_categories,
            language="en_US",
            observed=False,
        )
    # Only the whole name will do: "Holika Dahan" and "Dussehra (Saptami)" come before their feasts.
    named = {day for day in days if {name, f"{name} (estimated)"}.intersection(days.get_list(day))}
    # A feast of several days starts on the first, and one that began last December is not this year's.
    starts = [day for day in named if day - timedelta(1) not in named]
    return (max if name == "Hanukkah" else min)(starts, default=None)
