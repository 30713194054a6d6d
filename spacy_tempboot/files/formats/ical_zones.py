"""The VTIMEZONE components of a calendar file."""

from calendar import monthrange
from datetime import date, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

from icalendar import Timezone

FIRST_YEAR = 1971
_LAST_LISTED_YEAR = 2066
# Weekdays fall on the same dates again after so many years.
_CYCLE_YEARS = 28
_FRACTIONAL_ZONES = ("Asia/Kolkata", "Asia/Kathmandu", "Asia/Yangon", "Asia/Kabul", "Australia/Darwin")


def zone_with_offset(start: datetime) -> tuple[str, tzinfo]:
    """Return the name and zone of a fixed offset: from the zone database, where that has one."""
    offset = start.utcoffset() or timedelta()
    hours, rest = divmod(offset, timedelta(hours=1))
    # The database counts these hours westwards.
    names = _FRACTIONAL_ZONES if rest or not -12 <= hours <= 14 else (f"Etc/GMT{-hours:+}",)
    named = (
        (name, ZoneInfo(name)) for name in names if start.astimezone(ZoneInfo(name)).utcoffset() == offset
    )
    return next(named, (f"UTC{start:%z}", timezone(offset)))


@lru_cache(maxsize=32)
def zone_component(name: str, zone: tzinfo) -> bytes:
    """Changes of offset are listed, and those that follow a yearly rule then go on without end."""
    component = Timezone.from_tzinfo(
        zone, name, date(FIRST_YEAR - 1, 1, 1), date(_LAST_LISTED_YEAR + 1, 1, 1)
    )
    component.pop("COMMENT", None)
    for observance in list(component.subcomponents):
        onsets = [start for start, _ in observance.rdates if start.year > _LAST_LISTED_YEAR - _CYCLE_YEARS]
        if rule := _yearly_rule(onsets):
            endless = observance.copy()
            del endless["RDATE"], endless["DTSTART"]
            endless.add("dtstart", onsets[-1])
            endless.add("rrule", rule)
            component.add_component(endless)
    return component.to_ical()


def _yearly_rule(onsets: list[datetime]) -> dict[str, object] | None:
    if len(onsets) != _CYCLE_YEARS or len({(at.month, at.weekday(), at.time()) for at in onsets}) > 1:
        return None
    last, days = onsets[-1], sorted({at.day for at in onsets})
    weekday = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")[last.weekday()]
    rule: dict[str, object] = {"FREQ": "YEARLY", "BYMONTH": last.month}
    if days[-1] == monthrange(last.year, last.month)[1]:
        return rule | {"BYDAY": f"-1{weekday}"}
    if days[0] % 7 == 1:
        return rule | {"BYDAY": f"{days[0] // 7 + 1}{weekday}"}
    return rule | {"BYDAY": weekday, "BYMONTHDAY": days}
