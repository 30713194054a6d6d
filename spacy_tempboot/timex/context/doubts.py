"""Values that look certain by their words, though a reader could take them another way."""

from ..calendar.moments import Moment, bounds, weekday_of
from ..calendar.shifting import LENGTHS
from ..meanings import MENTION, NOW, Duration, Point
from .anchoring import Timeline
from .expression import Expression

_ROUGH_MODS = ("APPROX", "BEFORE", "AFTER", "ON_OR_BEFORE", "ON_OR_AFTER")
_SUNDAY = 7


def doubt_of_date(timeline: Timeline, point: Point, moment: Moment, surely_history: bool) -> str | None:
    """For a date that was counted. The result is a key of `explanation.SENTENCES`."""
    now = timeline.now
    if point.origin == NOW and surely_history and timeline.mention:
        return "story's present"
    if point.shift and point.origin in (NOW, MENTION):
        unit, count = point.shift[-1]
        if not point.grain and (
            LENGTHS[unit] > LENGTHS["year"] or (point.mod in _ROUGH_MODS and unit != "day")
        ):
            return "rough"
        if point.origin == NOW and unit == "week" and (today := now and bounds(now)):
            return "week start" if point.grain and weekday_of(today[0]) == _SUNDAY else None
        if point.origin == NOW and (moment.grain, count) == ("year", -1) and timeline.quarter:
            return "compared"
    # In October, "last spring" and "last May" may be this year's or last year's.
    elif point.direction in ("last", "next") and (point.season or point.month) and not point.day:
        return "which one" if now and moment.year == now.year else None
    return None


def may_be_date(expression: Expression, duration: Duration) -> bool:
    """ "The past year" may be a year of the calendar, and the last word of "a great day" no length."""
    unit, count = duration.amounts[0]
    if len(duration.amounts) > 1 or count != 1 or not LENGTHS[unit] or duration.mod not in (None, "APPROX"):
        return False
    is_lone_unit = len(expression.words) == 1 and expression.words[0].isalpha()
    return (is_lone_unit or not duration.bare) and not (expression.event or "length" in expression.lead)
