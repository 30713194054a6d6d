"""Time zones: their offsets, the cities that name them, and abbreviations that several share."""

from collections import Counter
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, available_timezones

_SHARED_ABBREVIATIONS = {
    "ADT": {"CA BM": "-03", "SA IQ": "+04"},
    "AST": {"CA US PR BM BB DO TT": "-04", "SA IQ KW QA BH YE": "+03"},
    "BST": {"GB IE": "+01", "BD": "+06"},
    "CDT": {"US CA MX": "-05", "CU": "-04"},
    "CST": {"US CA MX CR GT HN NI SV BZ": "-06", "CN TW MO HK": "+08", "CU": "-05", "AU": "+09:30"},
    "GST": {"AE OM": "+04", "GS": "-02"},
    "IST": {"IN LK": "+05:30", "IE": "+01", "IL": "+02"},
    "MST": {"US CA MX": "-07", "MY": "+08"},
    "PST": {"US CA MX": "-08", "PH": "+08"},
    "SST": {"SG": "+08", "AS": "-11"},
}
"""The offset in each group of countries. The commonest use stands first."""


def is_abbreviation(zone: str) -> bool:
    return zone.upper() in _SHARED_ABBREVIATIONS


def is_named(zone: str) -> bool:
    """Whether a zone is an IANA name, and not an offset."""
    return zone[0] not in "+-" and zone != "Z"


def abbreviation_offset(abbreviation: str, country: str | None) -> tuple[str, bool]:
    """The offset, and whether the country settled it."""
    uses = _SHARED_ABBREVIATIONS[abbreviation.upper()]
    for countries, offset in uses.items():
        if country in countries.split():
            return offset, True
    return next(iter(uses.values())), False


@lru_cache(maxsize=256)
def zone_of(zone: str) -> tzinfo:
    """For an IANA name, or an offset as a TIMEX3 value writes it: "Z", "-05", "+09:30"."""
    if zone == "Z":
        return timezone.utc
    if zone[0] not in "+-":
        return ZoneInfo(zone)
    offset = timedelta(hours=int(zone[1:3]), minutes=int(zone[4:6] or 0))
    return timezone(-offset if zone[0] == "-" else offset)


def written_offset(instant: datetime) -> str:
    digits = f"{instant:%z}"
    return f"{digits[:3]}:{digits[3:5]}".removesuffix(":00")


@cache
def zone_names() -> dict[str, str]:
    """Each IANA name, by its lower-case form."""
    return {name.lower(): name for name in available_timezones()}


@cache
def city_zones() -> dict[str, str]:
    """The zone of each city that an IANA name ends in, such as "new york"."""
    regions = ["Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific"]
    return {
        name.rpartition("/")[2].replace("_", " ").lower(): name
        for name in sorted(zone_names().values(), key=lambda name: (name.count("/"), name), reverse=True)
        if name.partition("/")[0] in regions
    }


@lru_cache(maxsize=64)
def country_of(zone: str) -> str | None:
    from babel.core import get_global

    territories = get_global("zone_territories")
    return territories.get(zone) or territories.get(get_global("zone_aliases").get(zone, ""))


def offsets_at(local: datetime, zone: str) -> list[str]:
    """The offset of a local time, or both where the clocks skip or repeat it."""
    aware = (local.replace(tzinfo=zone_of(zone), fold=fold) for fold in (0, 1))
    return list(dict.fromkeys(map(written_offset, aware)))


@lru_cache(maxsize=1024)
def later_offsets(offset: str, seen: date, day: date, country: str | None) -> list[str]:
    """The offsets that places have on `day` if they had `offset` on the day it was seen, commonest first."""
    from babel.core import get_global

    def noon(name: str, day: date) -> str:
        return written_offset(datetime.combine(day, time(12), zone_of(name)))

    offset = offset.replace("Z", "+00")
    local = get_global("territory_zones").get(country or "", ())
    for names in local, get_global("windows_zone_mapping").values():
        counts = Counter(
            noon(name, day) for name in names if name.lower() in zone_names() and noon(name, seen) == offset
        )
        if counts:
            return [later for later, _ in counts.most_common()]
    return [offset]
