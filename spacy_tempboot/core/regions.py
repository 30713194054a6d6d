"""The settings that the region of a language tag implies."""

from collections.abc import Mapping
from typing import Any

from ..lang.tags import read_tag
from ..timex.calendar.numeric_dates import country_order
from ..timex.calendar.workdays import country_code


def with_region(tag: str | None, settings: Mapping[str, Any]) -> tuple[str | None, dict[str, Any]]:
    """The language's code, and the settings with the region's country and date order where they give none."""
    code, region = read_tag(str(tag)) if tag else (None, None)
    implied = (
        {"country": country_code(region), "date_order": country_order(code, region)}
        if code and region
        else {}
    )
    return code, {name: value for name, value in implied.items() if value} | dict(settings)
