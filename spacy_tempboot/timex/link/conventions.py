"""What holds throughout one document: by the user's settings, by its language, or by its own words."""

from typing import NamedTuple

from ..calendar.moments import Moment
from ..calendar.numeric_dates import country_order, document_order
from ..calendar.zones import country_of
from ..cues.text import CuedText
from ..meanings import Point
from ..settings import Settings
from .expression import Expression
from .fiscal import has_periods, year_end_in
from .places import zone_of_text


class Conventions(NamedTuple):
    order: str | None
    order_source: str
    """A key of `explanation.SENTENCES`, as is `fiscal_source`."""
    fiscal_year_end: int | None
    fiscal_source: str
    is_fiscal: bool
    """Whether a bare quarter or half is one of the fiscal year."""
    country: str | None
    """Without a subdivision."""
    zone: str | None
    text_zone: str | None
    """The one that the text gives for all its times. It outranks any other."""
    has_own_years: bool
    """Whether the user gave a year's end, and the text names quarters or other fiscal periods."""


def conventions_of(
    text: CuedText, expressions: list[Expression], settings: Settings, now: Moment | None
) -> Conventions:
    points = [expression.meaning for expression in expressions if isinstance(expression.meaning, Point)]
    country = settings.country and settings.country.partition("-")[0]
    zone_country = country_of(settings.timezone) if settings.timezone else None
    order, order_source = settings.date_order, "order setting"
    if not order and (numeric := [point for point in points if point.numerals]):
        order, order_source = text.locale.date_order, "language order"
        if order in (None, "YMD") and (shown := document_order(numeric, order)):
            order, order_source = shown, "text order"
        if not order and country:
            order, order_source = country_order(text.locale.code, country), "country order"
        if not order and zone_country:
            order, order_source = country_order(text.locale.code, zone_country), "zone order"
    year_end, periods = settings.fiscal_year_end, list(filter(has_periods, points))
    if periods and not year_end:
        year_end = year_end_in(text, expressions)
    times = [point for point in points if point.hour is not None]
    text_zone = zone_of_text(text) if times else None
    return Conventions(
        order,
        order_source,
        year_end,
        "year end setting" if settings.fiscal_year_end else "year end in text",
        bool(year_end) or any(point.fiscal for point in periods),
        country or zone_country,
        text_zone or settings.timezone or (now and now.zone) or None,
        text_zone,
        bool(settings.fiscal_year_end and periods),
    )
