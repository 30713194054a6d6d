"""`begins`, `ends` and `zone`, and the intervals that several expressions give together."""

from contextlib import suppress
from datetime import datetime

from ..calendar.durations import CLOCK_CODES, signed
from ..calendar.instants import edges, instants, written_instant
from ..calendar.moments import Moment, bounds, containing, is_off_calendar, moment_value, months_on
from ..calendar.regions import local_weekend
from ..calendar.shifting import counted_from, days_on
from ..calendar.zones import is_named, later_offsets, offsets_at
from ..link.conventions import Conventions
from ..link.stretches import Stretch
from ..meanings import Amounts, Impossible, Point
from .draft import Draft


def add_instants(
    draft: Draft, moment: Moment, point: Point, conventions: Conventions, now: Moment | None
) -> None:
    zone = draft.zone
    if zone and moment.time and is_named(zone):
        draft.fields["zone"] = zone
    if "X" in draft.fields["value"]:
        return
    if point.fiscal and not isinstance(point.origin, Point):
        year_end = conventions.fiscal_year_end
        draft.note(conventions.fiscal_source if year_end else "no year end", year_end)
        if not year_end and not is_off_calendar(moment):
            return
    first, last = (moment.grain == "weekend" and local_weekend(moment, draft.calendar.country)) or (
        moment,
        moment,
    )
    start, end = instants(first, zone), instants(last, zone)
    if not (start and end):
        return
    draft.fields["begins"], draft.fields["ends"] = start[0], end[1]
    if zone:
        if not point.zone:
            draft.note("text zone" if conventions.text_zone else "default zone", zone)
        if point.hour is not None:
            _add_other_offsets(draft, moment, zone, now)
    if (
        "length" in draft.expression.lead
        and isinstance(point.origin, Point)
        and point.shift
        and not point.grain
    ):
        # "For two weeks from 3 June" may be one span, whose value is the day after the two weeks.
        opening = moment.grain == "day" and instants(
            counted_from(moment, signed(point.shift, -1), None), zone
        )
        if opening and (point.shift[0][1] or 0) > 0:
            _set_interval(opening[0], start[0], [draft])


def _add_other_offsets(draft: Draft, moment: Moment, zone: str, now: Moment | None) -> None:
    """The clocks may skip or repeat a time, or change between the document's date and it."""
    known, today = edges(moment), now and edges(now)
    offsets = offsets_at(known[0], zone) if known and is_named(zone) else []
    is_lent = (
        now and zone == now.zone and not (draft.expression.is_stamp or (draft.point and draft.point.zone))
    )
    if known and today and is_lent:
        later = later_offsets(
            zone, today[0].date(), known[0].date(), draft.calendar.country and draft.calendar.country[:2]
        )
        offsets = list(dict.fromkeys([*later, zone.replace("Z", "+00")]))
    if len(offsets) > 1:
        draft.note("summer time")
        draft.fields["readings"] = tuple(moment_value(moment._replace(zone=offset)) for offset in offsets)


def add_interval(stretch: Stretch, drafts: list[Draft]) -> None:
    start, end = (drafts[each.index] if each else None for each in (stretch.start, stretch.end))
    holders = [drafts[each.index] for each in stretch.holders]
    if start and end and stretch.is_range:
        values = start.fields.get("value"), end.fields.get("value")
        if any(values):
            start.fields["range"] = end.fields["range"] = values
    elif any("interval" in holder.fields for holder in holders):
        return
    if not all("begins" in each.fields for each in (start, end) if each):
        return
    with suppress(Impossible):
        if start and end:
            if _is_one_fiscal_year(start, end):
                start.fields |= {name: end.fields[name] for name in ("begins", "ends")}
            _set_interval(start.fields["begins"], end.fields["begins" if end.has_clock else "ends"], holders)
        elif start and (last := _end_after(start, stretch.length)):
            _set_interval(start.fields["begins"], last, holders)
        elif end and (first := _start_before(end, stretch.length)):
            _set_interval(first, end.fields["ends"], holders)


def _set_interval(first: str, last: str, holders: list[Draft]) -> None:
    start, end = datetime.fromisoformat(first), datetime.fromisoformat(last)
    if bool(start.tzinfo) != bool(end.tzinfo):
        start, end = (edge.replace(tzinfo=start.tzinfo or end.tzinfo) for edge in (start, end))
    if start < end:
        for holder in holders:
            holder.fields["interval"] = start.isoformat(), end.isoformat()


def _is_one_fiscal_year(first: Draft, second: Draft) -> bool:
    """ "FY2023/24" is the one year that ends in 2024, unless fiscal years are those of the calendar."""
    moment, start, end = first.moment, first.expression, second.expression
    if not (moment and first.point and first.point.fiscal and end.start - start.end <= 1):
        return False
    is_short = start.start == end.start or len(end.words) == 1
    return (
        is_short
        and months_on(moment, 12) == second.moment
        and (moment.grain != "year" or is_off_calendar(moment))
    )


def _end_after(start: Draft, amounts: Amounts) -> str | None:
    moment, country = start.moment, start.calendar.country
    known = moment and bounds(moment)
    if not (moment and known):
        return None
    first = containing("day", known[0])._replace(
        time=moment.time if start.has_clock else "", zone=moment.zone
    )
    if amounts[0][0] == "workday":
        end = days_on(counted_from(days_on(first, -1), amounts, country), 1)._replace(time="")
    else:
        end = counted_from(first, amounts, country, start.zone)
        end = end if end.time else end._replace(time=first.time, zone=first.zone)
    last = edges(end)
    is_exact = amounts[-1][0] in CLOCK_CODES or not (start.zone and is_named(start.zone))
    return last and written_instant(last[0] if is_exact else last[0].replace(tzinfo=None), start.zone)


def _start_before(end: Draft, amounts: Amounts) -> str | None:
    known = end.moment and bounds(end.moment)
    if not known or not all(count and unit not in CLOCK_CODES for unit, count in amounts):
        return None
    first = instants(
        counted_from(containing("day", known[1] + 1), signed(amounts, -1), end.calendar.country), end.zone
    )
    return first and first[0]
