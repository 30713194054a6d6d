"""Values that look certain by their words, though a reader could take them another way."""

from ..calendar.durations import signed
from ..calendar.feasts import feast_in
from ..calendar.moments import Moment, bounds, weekday_of
from ..calendar.shifting import LENGTHS, counted_from
from ..calendar.workdays import are_holidays_known
from ..meanings import MENTION, NOW, Amounts, Duration, Fixed, Point
from .draft import Draft

_ROUGH_MODS = ("APPROX", "BEFORE", "AFTER", "ON_OR_BEFORE", "ON_OR_AFTER")
_SUNDAY = 7


def note_doubts(draft: Draft, now: Moment | None, genre: str) -> None:
    expression, meaning, moment = draft.expression, draft.choice.best.meaning, draft.moment
    if (
        "X" in draft.fields["value"]
        and draft.fields["type"] != "SET"
        and not expression.recurs
        or "X" in draft.fields.get("when", "")
    ):
        draft.note("incomplete")
    if isinstance(meaning, Point) and moment:
        if meaning.shift and meaning.origin in (NOW, MENTION):
            _note_count(draft, meaning, meaning.shift, now, genre)
        holiday = meaning.holiday or (isinstance(meaning.origin, Point) and meaning.origin.holiday)
        if holiday and moment.year and (feast := feast_in(holiday, moment.year)) and feast.is_estimated:
            draft.note("estimated")
        if expression.is_doubtful:
            draft.note("doubtful")
    elif isinstance(meaning, Duration) and _may_be_date(draft, meaning):
        draft.note("length or date")
    elif isinstance(expression.meaning, Fixed) and expression.meaning.guessed:
        draft.note("nth weekday")
    if moment and "business_days" in draft.fields:
        _note_holidays(
            draft, moment, expression.event.amounts if expression.event else getattr(meaning, "shift", ())
        )


def _note_count(draft: Draft, point: Point, amounts: Amounts, now: Moment | None, genre: str) -> None:
    unit = amounts[-1][0]
    if not point.grain and (LENGTHS[unit] > LENGTHS["year"] or (point.mod in _ROUGH_MODS and unit != "day")):
        draft.note("rough")
    elif point.origin == NOW and genre == "history":
        draft.note("story's present")
    elif (
        point.origin == NOW
        and unit == "week"
        and point.grain
        and (today := now and bounds(now))
        and weekday_of(today[0]) == _SUNDAY
    ):
        draft.note("week start")


def _may_be_date(draft: Draft, duration: Duration) -> bool:
    """ "The past year" may be a year of the calendar, and the last word of "a great day" no length."""
    expression, (unit, count) = draft.expression, duration.amounts[0]
    if len(duration.amounts) > 1 or count != 1 or not LENGTHS[unit] or duration.mod not in (None, "APPROX"):
        return False
    is_lone_unit = len(expression.words) == 1 and expression.words[0].isalpha()
    return (is_lone_unit or not duration.bare) and not (expression.event or "length" in expression.lead)


def _note_holidays(draft: Draft, end: Moment, amounts: Amounts) -> None:
    country, last = draft.calendar.country, bounds(end)
    if not (last and amounts):
        return
    draft.reasons = (("holidays", country) if country else ("weekends",), *draft.reasons)
    first = bounds(counted_from(end, signed(amounts, 1 if (amounts[0][1] or 0) < 0 else -1), country))
    if country and first and not are_holidays_known(min(first + last), max(first + last), country):
        draft.note("estimated")
