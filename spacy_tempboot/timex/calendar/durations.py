"""Amounts of time as ISO 8601 durations."""

from fractions import Fraction

from ..meanings import Amounts, Number

_CALENDAR_CODES = {
    "millennium": "ML",
    "century": "CE",
    "decade": "DE",
    "year": "Y",
    "quarter": "Q",
    "month": "M",
    "week": "W",
    "weekend": "WE",
    "day": "D",
}
CLOCK_CODES = {"hour": "H", "minute": "M", "second": "S"}
_MULTIPLES = {
    "millennium": ("year", 1000),
    "century": ("year", 100),
    "decade": ("year", 10),
    "quarter": ("month", 3),
    "fortnight": ("week", 2),
    "workday": ("day", 1),
}
_SUBDIVISIONS = {
    **_MULTIPLES,
    "year": ("month", 12),
    "month": ("day", 30),
    "week": ("day", 7),
    "day": ("hour", 24),
    "hour": ("minute", 60),
    "minute": ("second", 60),
}


def whole_amounts(amounts: Amounts) -> Amounts:
    """The same amounts with fractions carried into smaller units, as far as there are any."""
    whole: list[tuple[str, Number | None]] = []
    for unit, count in amounts:
        if isinstance(count, float):
            count = Fraction(str(count))
        while count is not None and count % 1 and unit in _SUBDIVISIONS:
            if int(count):
                whole.append((unit, int(count)))
            unit, size = _SUBDIVISIONS[unit]
            count = (count - int(count)) * size
        whole.append((unit, count))
    return tuple(whole)


def duration_value(amounts: Amounts) -> str:
    unit, count = amounts[0]
    if len(amounts) == 1 and isinstance(count, int) and unit not in _MULTIPLES:
        return f"PT{count}{CLOCK_CODES[unit]}" if unit in CLOCK_CODES else f"P{count}{_CALENDAR_CODES[unit]}"
    totals: dict[str, Number | None] = {}
    for unit, count in amounts:
        if unit in _MULTIPLES and (count is not None or unit not in _CALENDAR_CODES):
            unit, size = _MULTIPLES[unit]
            count = count and count * size
        # A decimal stays as written, and so does half a month or week, which is no whole number of days.
        as_written = isinstance(count, float) or unit in ("month", "week")
        for part, amount in ((unit, count),) if as_written else whole_amounts(((unit, count),)):
            totals[part] = None if amount is None else (totals.get(part) or 0) + amount
    calendar, clock = (
        "".join(_digits(totals[unit]) + code for unit, code in codes.items() if unit in totals)
        for codes in (_CALENDAR_CODES, CLOCK_CODES)
    )
    return f"P{calendar}T{clock}" if clock else f"P{calendar}"


def _digits(count: Number | None) -> str:
    if count is None:
        return "X"
    return f"{float(count):.9f}".rstrip("0").rstrip(".") if count % 1 else str(int(count))
