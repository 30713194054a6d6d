"""The English phrases that lead from a document's date to a TIMEX3 value, as in ARTime (Ding et al. 2021).

A phrase is a few operations: name a field, or shift by some units, then narrow to a part or a time.
"""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache

from ..meanings.english import is_readable, sense_of

_UNITS = {"Y": "year", "M": "month", "W": "week", "D": "day", "DE": "decade", "CE": "century", "Q": "quarter"}
_CLOCK_UNITS = {"H": "hour", "M": "minute", "S": "second"}
_SEASONS = {"SP": "spring", "SU": "summer", "FA": "autumn", "WI": "winter"}
_DAY_PARTS = {"MO": "morning", "AF": "afternoon", "EV": "evening", "NI": "night", "DT": "daytime"}
_REFERENCES = {"PRESENT_REF": "now", "PAST_REF": "recently", "FUTURE_REF": "the future"}
_EDGES = {"START": "the start of", "MID": "the middle of", "END": "the end of"}
_POINTERS = {-1: "last", 0: "this", 1: "next"}
_LATER_POINTERS = {-1: "the previous", 0: "that", 1: "the following"}
_NEAR_DAYS = dict(
    enumerate(("the day before yesterday", "yesterday", "today", "tomorrow", "the day after tomorrow"), -2)
)
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_DATE = re.compile(
    r"(?:(\d{4}|XXXX)(?:-([^-T]+))?(?:-([^-T]+))?)?(?:T(\w\w)(:\d\d)?(:\d\d)?)?(?:Z|[-+][\d:]+)?"
)
_FARTHEST = 200


def meanings_for(label: dict, dct: str | None, mention: str | None = None) -> list[str]:
    """The plainest come first. `mention` is the value of a date that the text gave before."""
    value, now = label["value"], _day_of(dct)
    if value in _REFERENCES:
        found = [_REFERENCES[value]]
    elif value.startswith("P"):
        found = list(_lengths(value, label.get("type") == "SET"))
    elif label.get("type") == "SET":
        found = [f"every {phrase.removeprefix('the ')}" for phrase in _points(value, None, None)]
    else:
        found = list(_points(value, now, _day_of(mention)))
        if edge := _EDGES.get(label.get("mod", "")):
            found = [f"{edge} {phrase}" for phrase in found] + found
    return [phrase for phrase in dict.fromkeys(found) if _has_value(phrase)]


def meanings_for_rule(rule: str) -> list[str]:
    """The same for an iCalendar rule."""
    parts = dict(part.partition("=")[::2] for part in rule.upper().split(";"))
    unit = parts.get("FREQ", "").lower().removesuffix("ly").replace("dai", "day")
    every = f"every {_amount(parts.get('INTERVAL', 1), unit).removeprefix('1 ')}"
    names = {name[:2].upper(): name for name in _WEEKDAYS}
    days = " and ".join(names.get(day[-2:], day) for day in parts.get("BYDAY", "").split(",") if day)
    phrases = [every]
    if position := re.match(r"-?\d", parts.get("BYDAY", "")):
        phrases = [f"the {'last' if position[0] == '-1' else f'{position[0]}th'} {days} of {every}"]
    elif days:
        phrases = [f"every {days}", f"every other {days}", f"{every} on {days}"]
    elif day := parts.get("BYMONTHDAY"):
        phrases = [f"the {day}th of {every}"]
    clock = f" at {parts['BYHOUR']}:{parts.get('BYMINUTE', ''):0>2}" if "BYHOUR" in parts else ""
    return [phrase + clock for phrase in phrases if _has_value(phrase + clock)]


@cache
def _has_value(phrase: str) -> bool:
    return bool(sense_of(phrase)) and is_readable(phrase)


def _day_of(value: str | None) -> date | None:
    """The first day of a year, a month or a day."""
    found = re.match(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?)?", value or "")
    return _date(*(part or 1 for part in found.groups())) if found else None


def _date(year: str | int, month: str | int, day: str | int) -> date | None:
    try:
        return date(int(year), int(month), int(day))
    except ValueError:
        return None


def _amount(count: str | int, unit: str) -> str:
    plural = unit.replace("ry", "rie") + "s"
    return f"several {plural}" if count == "X" else f"{count} {unit if str(count) == '1' else plural}"


def _lengths(value: str, is_set: bool) -> Iterator[str]:
    days, _, clock = value[1:].partition("T")
    parts = [
        (count, units.get(unit, ""))
        for text, units in ((days, _UNITS), (clock, _CLOCK_UNITS))
        for count, unit in re.findall(r"([\d.]+|X)(DE|CE|[A-Z])", text)
    ]
    if parts and all(unit for _, unit in parts):
        length = " ".join(_amount(*part) for part in parts)
        yield f"every {length.removeprefix('1 ')}" if is_set else length


def _points(value: str, now: date | None, mention: date | None) -> Iterator[str]:
    if re.fullmatch(r"\d{3}X?", value):
        yield f"the {value[:3]}0s"
        yield from _shifts("decade", int(value[:3]) - now.year // 10 if now else None, None)
    elif re.fullmatch(r"\d\d(XX)?", value):
        yield f"the {int(value[:2]) + 1}th century"
        yield from _shifts("century", int(value[:2]) - now.year // 100 if now else None, None)
    elif found := _DATE.fullmatch(value):
        year, month, day, hour, minute, second = (part or "" for part in found.groups())
        days = list(_dates(year, month, day, now, mention))
        if hour.isdecimal():
            clock = f"{int(hour)}{minute or ':00'}{second * (second != ':00')}"
            # The second settles the half of the day.
            for time in (clock, f"{clock}am") if 0 < int(hour) < 12 else (clock,):
                yield from (time, *(f"{each} at {time}" for each in days))
        elif part := _DAY_PARTS.get(hour):
            yield from (f"the {part}", *(f"{each.replace('today', 'this')} {part}" for each in days))
        elif not hour:
            yield from days


def _shifts(unit: str, count: int | None, after_mention: int | None) -> Iterator[str]:
    if count in _POINTERS and unit != "day":
        yield f"{_POINTERS[count]} {unit}"
    if count and abs(count) <= _FARTHEST:
        yield f"in {_amount(count, unit)}" if count > 0 else f"{_amount(-count, unit)} ago"
    if after_mention in _LATER_POINTERS:
        yield f"{_LATER_POINTERS[after_mention]} {unit}"
    if after_mention and abs(after_mention) <= _FARTHEST:
        yield f"{_amount(abs(after_mention), unit)} {'later' if after_mention > 0 else 'earlier'}"


def _steps(unit: str, day: date, *origins: date | None) -> list[int | None]:
    def place(each: date) -> int:
        months = 12 * each.year + each.month - 1
        by_unit = {"year": each.year, "quarter": months // 3, "month": months, "day": each.toordinal()}
        return by_unit.get(unit, (each.toordinal() - 1) // 7)

    return [place(day) - place(origin) if origin else None for origin in origins]


def _dates(year: str, month: str, day: str, now: date | None, mention: date | None) -> Iterator[str]:
    first = _date(year, 1, 1)
    years = [year, *_shifts("year", *_steps("year", first, now, mention))] if first else []
    if not month or month == day == "XX":
        yield from years * (not month)
    elif month.startswith("W"):
        yield from _weeks(year, month[1:], day, now, mention)
    elif name := _SEASONS.get(month) or (month[0] in "QH" and month):
        # A season with no article is any year's.
        yield f"this {name}" if month in _SEASONS and first and now and first.year == now.year else name
        yield from (f"{name} {each}" for each in years[:2])
        yield from (f"{pointer} {name}" for pointer in _pointers(first, now) if month in _SEASONS)
        if month[0] == "Q" and month[1:].isdecimal() and (start := _date(year, 3 * int(month[1:]), 1)):
            yield from _shifts("quarter", *_steps("quarter", start, now, mention))
    elif month.isdecimal() and 1 <= int(month) <= 12:
        named = f"{int(day)} {_MONTHS[int(month) - 1]}" if day.isdecimal() else _MONTHS[int(month) - 1]
        whole = _date(year, month, day or 1)
        if whole and day:
            yield from _days(whole, now, mention)
        yield from (named, *(f"{named} {each}" for each in years[:2]))
        if whole and not day:
            yield from _shifts("month", *_steps("month", whole, now, mention))
            yield from (f"{pointer} {named}" for pointer in _pointers(first, now))


def _pointers(first: date | None, now: date | None) -> list[str]:
    """Those that can lead to a part of the year that starts on `first`."""
    apart = first.year - now.year if first and now else None
    return list(_POINTERS.values()) if apart == 0 else [_POINTERS[apart]] if apart in _POINTERS else []


def _weeks(year: str, week: str, day: str, now: date | None, mention: date | None) -> Iterator[str]:
    if day == "WE":
        yield "the weekend"
    elif day.isdecimal() and 1 <= int(day) <= 7:
        yield _WEEKDAYS[int(day) - 1]
    if week.isdecimal() and (fourth := _date(year, 1, 4)) and int(week) <= 53 and fourth.year < 9999:
        steps = _steps("week", fourth + timedelta(weeks=max(int(week) - 1, 0)), now, mention)
        if day == "WE" and steps[0] in _POINTERS:
            yield f"{_POINTERS[steps[0]]} weekend"
        yield from (*_shifts("week", *steps), f"week {int(week)}") if not day else ()


def _days(day: date, now: date | None, mention: date | None) -> Iterator[str]:
    apart, after_mention = _steps("day", day, now, mention)
    weekday = _WEEKDAYS[day.weekday()]
    if apart in _NEAR_DAYS:
        yield _NEAR_DAYS[apart]
    if apart is None or abs(apart) < 14 or abs(after_mention or 14) < 7:
        yield weekday
    if apart and abs(apart) < 14:
        [weeks] = _steps("week", day, now)
        yield from [f"this {weekday}"] * (not weeks)
        yield f"{'next' if apart > 0 else 'last'} {weekday}"
        yield from (f"{weekday} {each}" for each in _shifts("week", weeks, None))
    yield from _shifts("day", apart, after_mention)
    for unit in ("week", "month", "year"):
        is_whole = apart and (apart % 7 == 0 if unit == "week" else now and now.day == day.day)
        if is_whole and (unit != "year" or (now and now.month == day.month)):
            count = _steps(unit, day, now)[0] or 0
            yield f"in {_amount(count, unit)}" if count > 0 else f"{_amount(-count, unit)} ago"
    yield f"the {day.day}th"
    yield f"{weekday} {day.day} {_MONTHS[day.month - 1]}"
