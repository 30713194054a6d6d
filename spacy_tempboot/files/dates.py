"""A document's creation time, as exports spell it."""

import re
from datetime import datetime

from dateutil.parser import isoparse, parse

from ..errors import TempbootError

_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:T\d\d(?::\d\d(?::\d\d(?:\.\d+)?)?)?(?:Z|[+-]\d\d(?::?\d\d)?)?)?")
_YEAR_FIRST = re.compile(r"\D*\d{4}")
_FULL_YEAR = re.compile(r"\d{4}")
_SHORT_YEAR = re.compile(r"(\d\d?[-/.](?:\d\d?|[A-Za-z]{3})[-/.])(\d\d)(?!\d)", re.ASCII)
_ABSENT = {"", "-", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "\\n", "xxxx-xx-xx"}
_MAX_CHARS = 80
# Whatever a spelling leaves out comes from the default, so it shows as a difference between these two.
_DEFAULTS = (datetime(2000, 1, 1, 0), datetime(2004, 3, 2, 1))


def parse_dct(given: object, order: str | None = None) -> str | None:
    """A date or time in ISO 8601, or None for an empty one. `order` is "DMY" or "MDY"."""
    text = "" if given is None else " ".join(str(given).split())
    if text.lower() in _ABSENT:
        return None
    unreadable = TempbootError(f'"{text[:_MAX_CHARS]}" is not a full date. Write it as in 2024-03-15.')
    # dateutil would take the century of a short year from the system clock.
    if short := _SHORT_YEAR.match(text):
        if not order:
            raise TempbootError(f'"{text[:_MAX_CHARS]}" has a short year. Give --date-order MDY or DMY.')
        text = f"{short[1]}{datetime.strptime(short[2], '%y').year}{text[short.end() :]}"
    if len(text) > _MAX_CHARS or not _FULL_YEAR.search(text) or (text.isdecimal() and len(text) < 8):
        raise unreadable
    try:
        if _ISO.fullmatch(text):
            isoparse(text)
            return text
        day_first = {"DMY": [True], "MDY": [False], None: [False, True]}[order]
        readings = [
            [parse(text, default=default, dayfirst=first, ignoretz=True) for default in _DEFAULTS]
            for first in ([False] if _YEAR_FIRST.match(text) else day_first)
        ]
    except (ValueError, OverflowError):
        raise unreadable from None
    moment, check = readings[0]
    if moment.date() != check.date() or f"{moment.year:04}" not in text:
        raise unreadable
    if moment != readings[-1][0]:
        raise TempbootError(
            f'"{text}" may be {moment.date()} or {readings[-1][0].date()}. Give --date-order MDY or DMY.'
        )
    return moment.isoformat(timespec="seconds") if moment == check else moment.date().isoformat()
