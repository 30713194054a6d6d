"""Sets: their TIMEX3 values and their RFC 5545 rules."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import islice, product, takewhile
from math import prod

from ..meanings import SET, WEEKEND, Amounts, Fixed, Impossible, Point, Recurrence
from .durations import whole_amounts
from .moments import MONTHS_IN, moment_value, month_length
from .placing import cycle_of, undated, with_time

Rule = dict[str, str]
"""The parts of an RRULE, in the order in which they are written."""

WORKING_WEEK = (1, 2, 3, 4, 5)
_MOST_OCCURRENCES = 20_000
_DAY_CODES = ("", "MO", "TU", "WE", "TH", "FR", "SA", "SU")
_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800}
_UNIT_SECONDS = _SECONDS | {"fortnight": 1209600, "weekend": 604800, "workday": 86400}
_PARTS = {"hour": ("minute", 60), "day": ("hour", 24), "year": ("month", 12)}
_FREQUENCIES = dict(
    zip(
        (*_SECONDS, "month", "year"),
        ("SECONDLY", "MINUTELY", "HOURLY", "DAILY", "WEEKLY", "MONTHLY", "YEARLY"),
    )
)


def set_of(point: Point, quant: str | None = None) -> Fixed:
    """A weekday, day or month as something that comes round."""
    value = moment_value(with_time(undated(point), point))
    return Fixed(SET, value, point.mod, quant, None, Recurrence(None, point))


def timed_value(value: str | None, time: Point) -> str | None:
    """The value of a set with a time. One that names no day, such as "weekly", has no place for it."""
    day = "XXXX-XX-XX" if value == "P1D" else (value or "").partition("T")[0]
    if not day.startswith("XXXX") or day.count("-") < 2:
        return None
    timed = with_time(undated(Point()), time)
    return f"{day}T{timed.time}{timed.zone}"


def _frequency(period: Amounts) -> tuple[str, int] | None:
    """The period as a whole number of one unit: 90 minutes for an hour and a half."""
    if not all(count for _, count in period):
        return None
    if any(unit in MONTHS_IN and unit != "year" and (count or 0) % 1 for unit, count in period):
        return None
    amounts = [(unit, int(count or 0)) for unit, count in whole_amounts(period)]
    if all(unit in MONTHS_IN for unit, _ in amounts):
        months = sum(MONTHS_IN[unit] * count for unit, count in amounts)
        return ("month", months) if months % 12 or amounts[-1][0] == "month" else ("year", months // 12)
    if any(unit in MONTHS_IN for unit, _ in amounts):
        return None
    seconds = sum(_UNIT_SECONDS[unit] * count for unit, count in amounts)
    finest = min(_UNIT_SECONDS[unit] for unit, _ in amounts)
    unit = max((unit for unit in _SECONDS if _SECONDS[unit] <= finest), key=_SECONDS.__getitem__)
    return (unit, seconds // _SECONDS[unit]) if seconds else None


def _listed(items: Iterable[object]) -> str:
    return ",".join(map(str, dict.fromkeys(items)))


def _weekdays(numbers: Iterable[int | None]) -> list[str]:
    days = {day for number in numbers if number for day in ((6, 7) if number == WEEKEND else (number,))}
    return [_DAY_CODES[day] for day in sorted(days)]


def rule_of(recurrence: Recurrence, days: Sequence[Point], clocks: Sequence[tuple[int, int]]) -> Rule | None:
    """The rule for a set on these days, at these hours and minutes. None if RFC 5545 cannot say it."""
    if any(day.holiday or day.season or day.numerals or day.quarter or day.week for day in days):
        return None
    period = recurrence.period
    weekdays = _weekdays([*recurrence.weekdays, *(day.weekday for day in days)])
    if not period:
        cycles = {"month" if day.nth and not day.month else cycle_of(day) for day in days}
        cycles |= {"week"} if weekdays else {"day"}
        period = ((next(unit for unit in ("year", "month", "week", "day") if unit in cycles), 1),)
    elif period[0][0] == "weekend":
        weekdays = weekdays or _weekdays([WEEKEND])
    elif period[0][0] == "workday":
        if period[0][1] != 1:
            return None
        period, weekdays = (("week", 1),), weekdays or _weekdays(WORKING_WEEK)
    frequency = _frequency(period)
    if not frequency:
        return None
    unit, interval = ("week", 1) if frequency == ("day", 1) and weekdays else frequency
    if unit == "month" and 12 % interval == 0 and days and all(day.month for day in days):
        # Named months take the place of an interval, which would count from the start.
        unit, interval = "year", 1
    if len({day.day for day in days if day.month}) > 1 and len({day.month for day in days}) > 1:
        return _days_of_year(days, clocks) if (unit, interval) == ("year", 1) else None
    rule = {"FREQ": _FREQUENCIES[unit], "INTERVAL": str(interval) if interval > 1 else ""}
    positions = _positions(days, unit)
    # "Thursdays, monthly" does not say which Thursday.
    if positions is None or (
        weekdays
        and not positions
        and unit in MONTHS_IN
        and recurrence.period
        and not any(day.day for day in days)
    ):
        return None
    if positions and period[0][0] == "quarter":
        # The first Monday of a quarter is that of its first month.
        signs = {day.nth[0] > 0 for day in days if day.nth}
        if len(signs) > 1 or interval != 3:
            return None
        positions |= {"INTERVAL": "", "BYMONTH": "1,4,7,10" if signs.pop() else "3,6,9,12"}
    numbered = [day.day for day in days if day.day]
    rule |= {
        "BYMONTH": _listed(day.month for day in days if day.month),
        "BYMONTHDAY": "",
        "BYDAY": _listed(weekdays),
    }
    rule |= positions
    rule["BYMONTHDAY"] = _listed(filter(None, [*numbered, rule["BYMONTHDAY"]]))
    # "Twice a week" does not say when.
    named_days = max(len(rule[part].split(",")) for part in ("BYMONTH", "BYMONTHDAY", "BYDAY"))
    if (recurrence.times or 1) > named_days * max(len(clocks), 1):
        return None
    if clocks and _SECONDS.get(unit, _SECONDS["day"]) >= _SECONDS["day"]:
        timed = _clock_parts(sorted(set(clocks)), named_days)
        if "BYSETPOS" in rule and len(set(clocks)) > 1:
            return None
        rule |= timed
    return {part: text for part, text in rule.items() if text}


def _days_of_year(days: Sequence[Point], clocks: Sequence[tuple[int, int]]) -> Rule | None:
    """A rule pairs every month with every day, so 30 June and 31 December must be picked from three dates."""
    wanted = sorted({(day.month or 0, day.day or 0) for day in days})
    months, numbers = (sorted(set(field)) for field in zip(*wanted))
    if 0 in (*months, *numbers) or len(set(clocks)) > 1 or (2 in months and 29 in numbers):
        return None
    dates = [(month, day) for month, day in product(months, numbers) if day <= month_length(1, month)]
    if not set(wanted) <= set(dates):
        return None
    rule = {"FREQ": "YEARLY", "BYMONTH": _listed(months), "BYMONTHDAY": _listed(numbers)}
    rule |= _clock_parts(list(clocks[:1]), 1) if clocks else {}
    return rule | ({"BYSETPOS": _listed(dates.index(day) + 1 for day in wanted)} if dates != wanted else {})


def evenly_spread(recurrence: Recurrence) -> Recurrence | None:
    """ "Twice a day" as every 12 hours, if the times divide the period into whole units."""
    if not (recurrence.period and recurrence.times and recurrence.times > 1):
        return None
    unit, count = _frequency(recurrence.period) or ("", 0)
    part, size = _PARTS.get(unit, ("", 1))
    each, rest = divmod(count * size, recurrence.times)
    return Recurrence(((part, each),), None) if part and not rest else None


def _positions(days: Sequence[Point], unit: str) -> Rule | None:
    """The parts for "the first Monday", "the last day" and "the last business day"."""
    nths = [day.nth for day in days if day.nth]
    if not nths:
        return {}
    kinds = {kind for _, kind in nths}
    if unit not in ("month", "year") or any(not 0 < abs(position) <= 31 for position, _ in nths):
        return None
    if all(isinstance(kind, int) and kind != WEEKEND for kind in kinds):
        if unit == "month" and any(abs(position) > 5 for position, _ in nths):
            return None
        return {"BYDAY": _listed(f"{position}{_DAY_CODES[int(kind)]}" for position, kind in nths)}
    positions = _listed(position for position, _ in nths)
    if kinds == {"day"}:
        in_month = unit == "month" or any(day.month for day in days)
        return {"BYMONTHDAY" if in_month else "BYYEARDAY": positions}
    return (
        {"BYDAY": _listed(_weekdays(WORKING_WEEK)), "BYSETPOS": positions} if kinds == {"workday"} else None
    )


def _clock_parts(clocks: list[tuple[int, int]], days: int) -> Rule:
    hours, minutes = (sorted(set(field)) for field in zip(*clocks))
    parts = {"BYHOUR": _listed(hours), "BYMINUTE": _listed(minutes)}
    # A rule pairs every hour with every minute, so 8:00 and 20:30 must be picked from four times.
    pairs = list(product(hours, minutes))
    if len(pairs) > len(clocks):
        parts["BYSETPOS"] = _listed(
            day * len(pairs) + pairs.index(clock) + 1 for day in range(days) for clock in clocks
        )
    return parts


def without_weekdays(rule: Rule, weekdays: Iterable[int]) -> Rule | None:
    """None if no day is left, or the rule does not go by weekdays."""
    is_daily = rule["FREQ"] == "DAILY" and "INTERVAL" not in rule
    if not (is_daily or "BYDAY" in rule) or "BYSETPOS" in rule:
        return None
    days = rule["BYDAY"].split(",") if "BYDAY" in rule else _DAY_CODES[1:]
    left = _listed(day for day in days if day not in _weekdays(weekdays))
    return (
        {"FREQ": "", "BYDAY": "", **rule} | {"BYDAY": left, "FREQ": "WEEKLY" if is_daily else rule["FREQ"]}
        if left
        else None
    )


def written_rule(rule: Rule) -> str:
    return ";".join(f"{part}={text}" for part, text in rule.items())


def first_occurrence(rule: Rule, start: datetime) -> datetime | None:
    """The first day or time from the start that fits the rule. Its interval counts from there."""
    from dateutil.rrule import rrulestr

    if "BYMONTH" in rule and "BYMONTHDAY" in rule:
        # dateutil would search to the year 9999 for 30 February.
        longest = max(month_length(0, int(month)) for month in rule["BYMONTH"].split(","))
        if min(abs(int(day)) for day in rule["BYMONTHDAY"].split(",")) > longest:
            raise Impossible
    open_ended = {part: text for part, text in rule.items() if part not in ("INTERVAL", "COUNT", "UNTIL")}
    return next(iter(rrulestr(written_rule(open_ended), dtstart=start.replace(second=0))), None)


def count_within(rule: Rule, length: Amounts) -> int | None:
    """How often a rule comes round in a length of time, if that does not depend on where it starts."""
    unit = next(unit for unit, name in _FREQUENCIES.items() if name == rule["FREQ"])
    whole = _frequency(length)
    if not whole or (unit in MONTHS_IN) != (whole[0] in MONTHS_IN) or length[0][0] == "workday":
        return None
    sizes = MONTHS_IN if unit in MONTHS_IN else _SECONDS
    periods, rest = divmod(whole[1] * sizes[whole[0]], int(rule.get("INTERVAL", 1)) * sizes[unit])
    parts = ("BYSETPOS",) if "BYSETPOS" in rule else ("BYMONTH", "BYMONTHDAY", "BYDAY", "BYHOUR", "BYMINUTE")
    each = prod(len(rule[part].split(",")) for part in parts if part in rule)
    return None if rest and each > 1 else (periods + bool(rest)) * each


def a_day_later(rule: Rule) -> Rule | None:
    """The rule for the midnights that end its days. None if RFC 5545 cannot say it."""
    if "BYSETPOS" in rule or "BYYEARDAY" in rule or any(map(str.isdecimal, rule.get("BYDAY", ""))):
        return None
    later = dict(rule)
    if "BYDAY" in rule:
        later["BYDAY"] = _listed(_weekdays(_DAY_CODES.index(day) % 7 + 1 for day in rule["BYDAY"].split(",")))
    if "BYMONTHDAY" in rule:
        days = [int(day) for day in rule["BYMONTHDAY"].split(",")]
        if max(days) > 27 or (-1 in days and "BYMONTH" in rule):
            return None
        later["BYMONTHDAY"] = _listed(day + 1 or 1 for day in days)
    return later


def clamped_to_month_end(rule: Rule, first: datetime) -> Rule:
    """A series from 31 January is on the last day of shorter months, which RFC 5545 would skip."""
    is_leap_day = rule["FREQ"] == "YEARLY" and (first.month, first.day) == (2, 29)
    has_days = not {"BYDAY", "BYMONTHDAY", "BYYEARDAY", "BYMONTH", "BYSETPOS"}.isdisjoint(rule)
    if has_days or not (is_leap_day or (rule["FREQ"] == "MONTHLY" and first.day > 28)):
        return rule
    if is_leap_day or first.day == 31:
        return rule | ({"BYMONTH": "2"} if is_leap_day else {}) | {"BYMONTHDAY": "-1"}
    times = prod(len(rule.get(part, "").split(",")) for part in ("BYHOUR", "BYMINUTE"))
    return rule | {"BYMONTHDAY": _listed(range(28, first.day + 1)), "BYSETPOS": _listed(range(-times, 0))}


def with_weekend(rule: Rule, weekend: Sequence[int]) -> Rule:
    """A rule for weekends or working days, in a country whose weekend is on these days."""
    usual = {_listed(_weekdays(WORKING_WEEK)): set(range(1, 8)).difference(weekend), "SA,SU": set(weekend)}
    days = usual.get(rule.get("BYDAY", ""))
    return rule | {"BYDAY": _listed(_weekdays(days))} if days else rule


def occurrences(rule: Rule, first: datetime, last: datetime) -> list[datetime]:
    """Those up to `last`, but no more than a few thousand."""
    from dateutil.rrule import rrulestr

    coming = islice(rrulestr(written_rule(rule), dtstart=first), _MOST_OCCURRENCES)
    return list(takewhile(lambda occurrence: occurrence <= last, coming))


def without_months(rule: Rule, months: Sequence[int]) -> Rule | None:
    """None if no month is left, or naming the others would make a yearly rule a monthly one."""
    if rule["FREQ"] == "YEARLY" and "BYMONTH" not in rule:
        return None
    own = map(int, rule["BYMONTH"].split(",")) if "BYMONTH" in rule else range(1, 13)
    left = _listed(month for month in own if month not in months)
    return rule | {"BYMONTH": left} if left else None
