"""The local names of a country's holidays, from the `holidays` library."""

import re
import warnings
from collections import defaultdict
from datetime import date

import holidays
from babel import Locale
from dateutil.easter import EASTER_ORTHODOX, easter

from ..tags import main_country
from .members import Members
from .names import MONTHS

# Years in which the two Easters differ, and far enough apart for a weekday rule to show.
_YEARS = (2021, 2023, 2024)
_FROM_EASTER = {
    -48: "2 days before Ash Wednesday",
    -47: "Shrove Tuesday",
    -46: "Ash Wednesday",
    -3: "Maundy Thursday",
    -2: "Good Friday",
    -1: "Holy Saturday",
    0: "Easter",
    1: "Easter Monday",
    39: "Ascension Day",
    49: "Pentecost",
    50: "Whit Monday",
    60: "Feast of Corpus Christi",
}
_REMARK = re.compile(r"\s*[(（].*")


def add_holidays(members: Members, locale: Locale) -> None:
    """A name means its date, and not its translation: every country has another "Independence Day"."""
    calendar = getattr(holidays, main_country(locale.language) or "-", None)
    spoken = [
        code for code in getattr(calendar, "supported_languages", ()) if code.split("_")[0] == locale.language
    ]
    if calendar is None or not spoken:
        return
    with warnings.catch_warnings():
        # It warns of years outside its lunar tables.
        warnings.simplefilter("ignore", UserWarning)
        found = calendar(years=_YEARS, language=spoken[0], observed=False)
    days: dict[str, list[date]] = defaultdict(list)
    for day in sorted(found):
        for name in found.get_list(day):
            days[_REMARK.sub("", name)].append(day)
    for name, dates in days.items():
        if tuple(day.year for day in dates) == _YEARS and (meaning := _meaning(dates)):
            members.add("holiday", name, meaning)


def _meaning(dates: list[date]) -> str | None:
    if len({(day.month, day.day) for day in dates}) == 1:
        return f"{dates[0].day} {MONTHS[dates[0].month - 1]}"
    western = {(day - easter(day.year)).days for day in dates}
    if len(western) == 1:
        return _FROM_EASTER.get(western.pop())
    orthodox = {(day - easter(day.year, EASTER_ORTHODOX)).days for day in dates}
    if len(orthodox) == 1:
        days = orthodox.pop()
        return (
            f"{abs(days)} days {'after' if days > 0 else 'before'} Orthodox Easter"
            if days
            else "Orthodox Easter"
        )
    return None
