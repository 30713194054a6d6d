"""What a user can say about how a text's expressions are to be read."""

from dataclasses import dataclass

from ..errors import TempbootError
from .calendar.numeric_dates import ORDERS

AUTO, NEWS, NARRATIVE, SCHEDULING = MODES = ("auto", "news", "narrative", "scheduling")


@dataclass(frozen=True)
class Settings:
    mode: str = AUTO
    date_order: str | None = None
    fiscal_year_end: int | None = None
    """The last month of the fiscal year."""
    country: str | None = None
    timezone: str | None = None

    def __post_init__(self) -> None:
        if self.mode not in MODES:
            raise TempbootError(f"The mode must be one of {', '.join(MODES)}, not {self.mode!r}.")
        if self.date_order is not None:
            if str(self.date_order).upper() not in ORDERS:
                raise TempbootError(
                    f"The date order must be one of {', '.join(ORDERS)}, not {self.date_order!r}."
                )
            object.__setattr__(self, "date_order", self.date_order.upper())
