"""The window of each part of a phrase, by its value and by words such as "since" and "before"."""

from datetime import datetime, timedelta
from typing import NamedTuple

from ..calendar.durations import CLOCK_CODES
from ..calendar.instants import Instants, instants, written_instant
from ..calendar.moments import Moment
from ..calendar.shifting import counted_from
from ..cues.text import CuedText
from ..meanings import NOW, Duration, Point
from ..write.draft import Draft
from ..write.windows import from_now, says, today

_SIDES = ("BEFORE", "ON_OR_BEFORE", "AFTER", "ON_OR_AFTER")
_SIDE_OF_CUE = {
    "no-later": "ON_OR_BEFORE",
    "no-earlier": "ON_OR_AFTER",
    "from-then": "ON_OR_AFTER",
    "up-to-then": "ON_OR_BEFORE",
    "looking-back": "ON_OR_AFTER",
    "before-event": "BEFORE",
    "after-event": "AFTER",
    "until": "ON_OR_BEFORE",
    "deadline": "ON_OR_BEFORE",
}
_SHARES = {"START": (0, 1 / 2), "MID": (1 / 3, 2 / 3), "END": (1 / 2, 1)}
_EDGE_SHARES = {**_SHARES, "START": (0, 1 / 3), "END": (2 / 3, 1)}
"""Those of "the start of" and "the end of", which are narrower than "early" and "late"."""


class Window(NamedTuple):
    """In ISO 8601. None is an open end."""

    begins: str | None
    ends: str | None

    def within(self, other: "Window") -> "Window | None":
        """What the two share, if anything."""
        begins = max(filter(None, (self.begins, other.begins)), key=_in_order, default=None)
        ends = min(filter(None, (self.ends, other.ends)), key=_in_order, default=None)
        return None if begins and ends and _in_order(begins) >= _in_order(ends) else Window(begins, ends)


def _in_order(instant: str) -> datetime:
    """The parts of one phrase are in one zone, though only some of them may name it."""
    return datetime.fromisoformat(instant[:19])


def side_of(draft: Draft, text: CuedText) -> str | None:
    """The `mod` of a part that is only one end of a window."""
    expression, lead = draft.expression, draft.expression.lead
    if draft.fields.get("mod") in _SIDES:
        return draft.fields["mod"]
    after = text.at(expression.end)
    if "or-later" in after or "or-earlier" in after:
        return "ON_OR_AFTER" if "or-later" in after else "ON_OR_BEFORE"
    # "Invoices from March" are those of March.
    if "starting" in lead and (draft.has_clock or "range-opener" not in lead):
        return "ON_OR_AFTER"
    return next((side for kind, side in _SIDE_OF_CUE.items() if kind in lead), None)


def own_window(draft: Draft, now: Moment) -> Instants | None:
    """That of a date or time, or of its start, middle or end."""
    fields, expression = draft.fields, draft.expression
    if "when" in fields and draft.moment:
        return instants(draft.moment, draft.zone)
    if "begins" not in fields:
        return None
    if fields.get("mod") not in _SHARES or not draft.moment or draft.moment.grain in ("day", "weekend"):
        return fields["begins"], fields["ends"]
    first, last = _in_order(fields["begins"]), _in_order(fields["ends"])
    shares = (_EDGE_SHARES if says(expression, "edge") else _SHARES)[fields["mod"]]
    start, end = (_part_way(first, last, share) for share in shares)
    present = datetime(*now[1:4])  # type: ignore[arg-type]
    if first <= present < last:
        if says(expression, "rest"):
            start = present
        elif says(expression, "later"):
            start = max(start, present)
        elif says(expression, "earlier"):
            end = min(end, present + timedelta(days=1))
    return written_instant(start, draft.zone), written_instant(end, draft.zone)


def _part_way(first: datetime, last: datetime, share: float) -> datetime:
    """The start of a day, or of a month in a long period."""
    months = (last.year - first.year) * 12 + last.month - first.month
    if months < 6:
        return first + timedelta(days=round((last - first).days * share))
    years, month = divmod(first.month - 1 + round(months * share), 12)
    return first.replace(year=first.year + years, month=month + 1)


def window_of(draft: Draft, text: CuedText, now: Moment) -> Window | None:
    """None for a part that has no place in the calendar, such as a length."""
    meaning, lead = draft.choice.best.meaning, draft.expression.lead
    if "interval" in draft.fields:
        return Window(*draft.fields["interval"])
    if isinstance(meaning, Duration) and "when" not in draft.fields:
        ahead = "within" in lead and not draft.expression.event and from_now(now, meaning.amounts, 1, draft)
        return Window(*ahead) if ahead else None
    if not (own := own_window(draft, now)):
        return None
    side = side_of(draft, text)
    if side and draft.point and draft.point.shift and (draft.point.mod in _SIDES or not draft.point.grain):
        return _beyond_a_count(draft, draft.point, side, now) or _open(own, side, draft)
    # "By 5pm" is when a reminder is due.
    is_due = draft.has_clock and side == "ON_OR_BEFORE" and "only-until" not in lead
    return _open(own, side, draft) if side and not is_due else Window(*own)


def _open(own: Instants, side: str, draft: Draft) -> Window:
    first, last = (own[0], own[0]) if draft.has_clock else own
    if says(draft.expression, "edge") and draft.fields.get("mod") in ("START", "END"):
        # Before "the end of July" is before its very end.
        first = last = first if draft.fields["mod"] == "START" else last
    if side.endswith("BEFORE"):
        return Window(None, first if side == "BEFORE" else last)
    return Window(last if side == "AFTER" else first, None)


def _beyond_a_count(draft: Draft, point: Point, side: str, now: Moment) -> Window | None:
    """ "Over two years ago" ends on a day, and not with a year. "Less than a week ago" ends now."""
    amounts = point.shift or ()
    sign = 1 if (amounts[0][1] or 0) > 0 else -1
    if not (draft.moment and all(count for _, count in amounts)):
        return None
    by_clock = amounts[-1][0] in CLOCK_CODES
    if point.origin == NOW:
        origin = now if by_clock else today(now)
        exact = draft.moment if by_clock else counted_from(origin, amounts, *draft.calendar)
    else:
        back = tuple((unit, -(count or 0)) for unit, count in amounts)
        origin, exact = counted_from(draft.moment, back, *draft.calendar), draft.moment
    near, far = instants(origin, draft.zone), instants(exact, draft.zone)
    if not (near and far):
        return None
    window = _open(far, side, draft)
    if point.mod and side.endswith("BEFORE") == (sign > 0):
        return window._replace(begins=near[0]) if sign > 0 else window._replace(ends=near[1])
    return window


def range_window(start: Draft, end: Draft, now: Moment) -> Window | None:
    first, last = own_window(start, now), own_window(end, now)
    if not (first and last):
        return None
    # "To the start of 2008" stops where that year begins.
    stops_at_start = end.has_clock or (end.fields.get("mod") == "START" and says(end.expression, "edge"))
    window = Window(first[0], last[0] if stops_at_start else last[1])
    return window.within(window)
