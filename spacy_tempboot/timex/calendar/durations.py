"""Amounts of time as ISO 8601 durations."""

import re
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
_AMOUNT = re.compile(r"(\d*\.?\d+)([A-Z]+)")
_UNITS = (
    # TIMEX3 has two codes for each of the three longest units.
    {code: unit for unit, code in _CALENDAR_CODES.items()}
    | {"L": "millennium", "C": "century", "E": "decade"},
    {code: unit for unit, code in CLOCK_CODES.items()},
)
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


def amounts_of(value: str) -> Amounts | None:
    """The amounts of a TIMEX3 duration. None if it is vague, or is no duration."""
    if not value.startswith("P") or "X" in value:
        return None
    amounts = tuple(
        (units.get(code, ""), Fraction(digits))
        for units, part in zip(_UNITS, value[1:].split("T"))
        for digits, code in _AMOUNT.findall(part)
    )
    return amounts if amounts and all(unit for unit, _ in amounts) else None


def offset_value(amounts: Amounts) -> str | None:
    """Amounts that all have one sign as a signed duration, such as "-P5D". None if a count is vague."""
    if any(count is None for _, count in amounts):
        return None
    value = duration_value(signed(amounts, 1))
    return f"-{value}" if (amounts[0][1] or 0) < 0 else value


def signed(amounts: Amounts, sign: int) -> Amounts:
    """The same lengths, all forwards or all backwards."""
    return tuple(
        (unit, count if count is None or (count < 0) == (sign < 0) else -count) for unit, count in amounts
    )


def _digits(count: Number | None) -> str:
    if count is None:
        return "X"
    return f"{float(count):.9f}".rstrip("0").rstrip(".") if count % 1 else str(int(count))
