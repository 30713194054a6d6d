"""Putting the fields of a point into a given year, month, week or day."""

from datetime import datetime

from ..meanings import WEEKEND, Impossible, Point
from .feasts import feast_in
from .moments import (
    DAYS_IN,
    MONTHS_IN,
    SEASON_STARTS,
    Moment,
    add_months,
    bounds,
    containing,
    day_number,
    iso_week,
    weekday_of,
)
from .workdays import add_workdays
from .zones import abbreviation_offset, is_abbreviation, offsets_at

_LEAP_YEAR = 2000


def cycle_of(point: Point) -> str:
    """The period in which the point's fields come round once."""
    if point.month is not None or point.season or point.holiday or point.numerals:
        return "year"
    if point.quarter is not None or point.half is not None or point.week is not None:
        return "year"
    return "month" if point.day is not None else "week" if point.weekday else "day"


def in_year(point: Point, year: int | None) -> Moment:
    month, day = point.month, point.day
    if month is not None:
        day_number(_LEAP_YEAR if year is None else year, month, 1 if day is None else day)
        return Moment("month" if day is None else "day", year, month, day)
    if point.season:
        first_year = year - 1 if year is not None and point.season == "WI" else year
        return Moment("season", first_year, SEASON_STARTS[point.season])
    for grain, position in ("quarter", point.quarter), ("half", point.half):
        if position is not None:
            month = (position - 1) * MONTHS_IN[grain] + 1
            if not 1 <= month <= 12:
                raise Impossible
            return Moment(grain, year, month)
    if point.holiday:
        feast = None if year is None else feast_in(point.holiday, year)
        return Moment("day", year, feast.day.month, feast.day.day) if feast else Moment("day", year)
    if point.week is not None:
        if not 1 <= point.week <= 53:
            raise Impossible
        if year is None:
            return Moment("week", None, None, point.week)
        # 4 January always lies in the first ISO week.
        number = day_number(year, 1, 4) + 7 * (point.week - 1)
        if iso_week(number)[0] != year:
            raise Impossible
        return in_week(point, number)
    if day is not None:
        day_number(_LEAP_YEAR, 1, day)
        return Moment("day", year, None, day)
    return (
        Moment("day", year, weekday=point.weekday) if point.weekday else Moment(point.scale or "year", year)
    )


def in_week(point: Point, number: int) -> Moment:
    if point.weekday in (None, WEEKEND):
        return containing("weekend" if point.weekday else "week", number)
    return containing("day", number - weekday_of(number) + (point.weekday or 0))


def undated(point: Point) -> Moment:
    """The point with X for all that it leaves out."""
    return Moment("day") if cycle_of(point) == "day" else in_year(point, None)


def within(point: Point, frame: Moment) -> Moment:
    """The point inside a stretch, as in "Monday of last week"."""
    cycle = cycle_of(point)
    if cycle == "year":
        return in_year(point, frame.year)
    if cycle == "month":
        return in_year(point._replace(month=frame.month), frame.year)
    known = bounds(frame)
    if cycle == "day" or (known and frame.grain == "day"):
        return frame
    return in_week(point, known[0]) if known and frame.grain in DAYS_IN else in_year(point, frame.year)


def nth_within(position: int, unit: str | int, whole: Moment, country: str | None) -> Moment:
    """ "The last Friday", "the first week" or "the second month" of a stretch."""
    grain = "weekend" if unit == WEEKEND else "day" if isinstance(unit, int) or unit == "workday" else unit
    if grain == "fortnight" or grain not in DAYS_IN and grain not in MONTHS_IN:
        raise Impossible
    known = bounds(whole)
    if not known:
        day = position if unit == "day" and position > 0 and whole.grain == "month" else None
        return Moment("day", whole.year, whole.month, day) if grain == "day" else Moment(grain, whole.year)
    first, last = known
    edge, sign = (first, 1) if position > 0 else (last, -1)
    steps = position - sign
    if unit == "workday":
        number = add_workdays(edge - sign, position, country)
    elif unit == "day":
        number = edge + steps
    elif isinstance(unit, int) or unit in DAYS_IN:
        # As in ISO 8601, a week belongs where its Thursday lies; a weekend goes with its Saturday.
        weekday = min(unit, 6) if isinstance(unit, int) and grain == "weekend" else unit
        weekday = weekday if isinstance(weekday, int) else 6 if grain == "weekend" else 4
        number = edge + sign * (sign * (weekday - weekday_of(edge)) % 7) + 7 * steps
    else:
        number = add_months(edge, steps * MONTHS_IN[unit])
    if not position or not first <= number <= last:
        raise Impossible
    return containing(grain, number)


def _part_of(point: Point) -> str | None:
    """An evening that runs to 12 or 2 o'clock has become a night."""
    return "NI" if point.day_part == "EV" and point.hour in (12, 1, 2) else point.day_part


def hour_of_day(point: Point) -> int:
    hour, meridiem, part = point.hour or 0, point.meridiem, _part_of(point)
    # A zero before the hour does not outweigh "in the afternoon".
    if (meridiem is None or meridiem == "24" and part in ("AF", "EV")) and part and 1 <= hour <= 12:
        if part == "NI" and hour == 12:
            return 24
        is_early = part == "MO" or (part == "NI" and hour < 5) or (part == "MI" and hour in (10, 11))
        meridiem = "am" if is_early else None if part == "DT" else "pm"
    if meridiem == "am" and hour > 12:
        raise Impossible
    return hour % 12 + 12 * (meridiem == "pm") if meridiem in ("am", "pm") and hour <= 12 else hour


def with_time(moment: Moment, point: Point) -> Moment:
    if point.hour is None:
        return moment._replace(time=point.day_part) if point.day_part else moment
    hour, minute, second = hour_of_day(point), point.minute or 0, point.second
    if hour > 24 or minute > 59 or (second or 0) > 59 or abs(point.minutes_past or 0) > 59:
        raise Impossible
    minutes = hour * 60 + minute + (point.minutes_past or 0)
    if hour == 24 and (minute or second):
        if _part_of(point) != "NI":
            raise Impossible
    elif _part_of(point) == "NI" and hour < 5 and (point.shift or point.weekday or point.day):
        # The small hours of "Friday night" are on Saturday.
        minutes += 24 * 60
    if not 0 <= minutes <= 24 * 60:
        days, minutes = divmod(minutes, 24 * 60)
        if moment.grain == "day" and (known := bounds(moment)):
            moment = containing("day", known[0] + days)
    time = f"{minutes // 60:02}:{minutes % 60:02}" + ("" if second is None else f":{second:02}")
    return moment._replace(time=time, zone=_offset(point.zone, moment, minutes) if point.zone else "")


def _offset(zone: str, moment: Moment, minutes: int) -> str:
    if is_abbreviation(zone):
        zone = abbreviation_offset(zone, None)[0]
    elif zone[0] not in "+-":
        # "Eastern time" has an offset only once the date says whether it is summer.
        _, year, month, day = moment[:4]
        if not (year and month and day and 1900 < year <= 9999):
            return ""
        zone = offsets_at(datetime(year, month, day, *divmod(min(minutes, 24 * 60 - 1), 60)), zone)[0]
    return "Z" if zone in ("+00", "-00") else zone
