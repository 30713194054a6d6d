"""Seasons and weekends, which differ by country."""

from .moments import Moment, bounds, containing, weekday_of
from .workdays import USUAL_WEEKEND, weekend_of

# Most of their people live south of the equator.
_SOUTHERN = (
    "AO AQ AR AS AU BI BO BR BW CC CK CL CX FJ FK GS KM LS MG MU MW MZ NA NC NF NU NZ PE PF PG PN PY RE RW "
    "SB SC SH SZ TF TL TO TZ UY VU WF WS YT ZA ZM ZW"
)
OPPOSITE_SEASONS = {"SP": "FA", "SU": "WI", "FA": "SP", "WI": "SU"}


def is_southern(country: str | None) -> bool:
    return country is not None and country[:2] in _SOUTHERN


def local_weekend(weekend: Moment, country: str | None) -> tuple[Moment, Moment] | None:
    """The first and last day of a weekend, where those are not Saturday and Sunday."""
    known, days = bounds(weekend), weekend_of(country, weekend.year)
    if not (known and days) or days == USUAL_WEEKEND:
        return None
    monday = known[0] - weekday_of(known[0]) + 1
    return containing("day", monday + days[0] - 1), containing("day", monday + days[-1] - 1)
