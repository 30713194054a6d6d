"""What a user can say about how a text's expressions are to be read."""

from dataclasses import dataclass
from numbers import Real

from ..errors import TempbootError
from .calendar.numeric_dates import ORDERS
from .calendar.workdays import country_code
from .calendar.zones import zone_names

AUTO, NEWS, NARRATIVE, SCHEDULING = MODES = ("auto", "news", "narrative", "scheduling")
FUTURE, PAST = PREFERENCES = ("future", "past")


@dataclass(frozen=True)
class Settings:
    mode: str = AUTO
    date_order: str | None = None
    fiscal_year_end: int | None = None
    """The last month of the fiscal year."""
    country: str | None = None
    """An ISO 3166 code, which may have a subdivision: "US", "DE-BY"."""
    timezone: str | None = None
    """An IANA name."""
    min_confidence: float | None = None

    def __post_init__(self) -> None:
        if self.mode not in MODES:
            raise TempbootError(f"The mode must be one of {', '.join(MODES)}, not {self.mode!r}.")
        month = self.fiscal_year_end
        if month is not None and (type(month) is not int or not 1 <= month <= 12):
            raise TempbootError(f"The end of the fiscal year must be a month from 1 to 12, not {month!r}.")
        least = self.min_confidence
        if least is not None and not (isinstance(least, Real) and 0 <= float(least) <= 1):
            raise TempbootError(f"min_confidence must be a number from 0 to 1, not {least!r}.")
        for name, checked in ("date_order", _order), ("country", _country), ("timezone", _zone):
            if getattr(self, name) is not None:
                object.__setattr__(self, name, checked(getattr(self, name)))


def _order(given: object) -> str:
    if str(given).upper() not in ORDERS:
        raise TempbootError(f"The date order must be one of {', '.join(ORDERS)}, not {given!r}.")
    return str(given).upper()


def _country(given: object) -> str:
    country = country_code(str(given).strip())
    if not country:
        raise TempbootError(
            f"{given!r:.60} is no country whose holidays are known. Give a code such as US, GB or DE-BY."
        )
    return country


def _zone(given: object) -> str:
    name = zone_names().get(str(given).strip().lower())
    if not name:
        raise TempbootError(f"{given!r:.60} is no time zone. Give an IANA name such as Europe/Paris, or UTC.")
    return name
