"""The order of day, month and year in dates such as 03/04/21."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from ..meanings import Impossible, Point
from .moments import day_number

ORDERS = ("MDY", "DMY", "YMD")
_LEAP_YEAR = 2000


def orderings(point: Point) -> dict[str, Point]:
    """The point in each order that gives a real date."""
    numbers = point.numerals or ()
    found = {}
    # Writing the year first says nothing of the order in a date that has it last.
    for order in ORDERS[:2] if point.year or point.short_year is not None else ORDERS:
        fields = dict(zip(order if len(numbers) == 3 else order.replace("Y", ""), numbers))
        try:
            day_number(point.year or _LEAP_YEAR + fields.get("Y", 0), fields["M"], fields["D"])
        except Impossible:
            continue
        short_year = fields.get("Y", point.short_year)
        found[order] = point._replace(
            numerals=None, month=fields["M"], day=fields["D"], short_year=short_year
        )
    return found


def usual_orderings(point: Point) -> dict[str, Point]:
    """A two-digit year is rarely written first, so that order counts only if the number is no day."""
    found = orderings(point)
    return {
        order: found[order] for order in found if order != "YMD" or not 0 < (point.numerals or (0,))[0] <= 31
    }


def document_order(points: Iterable[Point], language_order: str | None) -> str | None:
    """The order that all the unambiguous dates of a document have, if they agree."""
    shown: set[str] = set()
    for point in points:
        # Where the year is usually first, 23.09.14 shows no other order.
        found = orderings(point) if language_order == "YMD" else usual_orderings(point)
        if len(found) == 1:
            shown.update(found)
    return shown.pop() if len(shown) == 1 else None


@lru_cache(maxsize=64)
def country_order(language: str, country: str) -> str | None:
    """The order of a country's short dates in CLDR, in this language or else in its main one."""
    from babel import Locale, UnknownLocaleError

    for name in f"{language}_{country}", f"und_{country}":
        with suppress(UnknownLocaleError, ValueError):
            locale = Locale.parse(name)
            if locale.territory == country:
                pattern = locale.date_formats["short"].pattern.upper()
                order = "".join(sorted("YMD", key=pattern.find))
                return order if order in ORDERS else None
    return None
