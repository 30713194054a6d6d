"""The `range` and `interval` of a range, and the `interval` of a start with a length."""

from contextlib import suppress
from datetime import datetime

from ..calendar.durations import CLOCK_CODES, signed
from ..calendar.instants import Instants, edges, instants, written_instant
from ..calendar.moments import MONTHS_IN, Moment, bounds, containing, is_off_calendar, months_on
from ..calendar.shifting import LENGTHS, counted_from, days_on
from ..meanings import TIME, Amounts, Duration, Impossible, Point
from ..phrase.ranges import RANGE
from .expression import SAME_DAY, Expression
from .tense import Tenses

_LENGTH_LEADS = frozenset(("length", "duration", "determiner", "owner"))
_LINKING_LEADS = frozenset(("length", "finishing"))
_SAME_SUBJECT = frozenset(("conjunction", "future", "subject"))
_REACH = 8
"""How many pieces may part a time from its length."""


def _has_clock(expression: Expression) -> bool:
    return bool(expression.moment and expression.moment.time[:1].isdecimal())


def _set_interval(interval: Instants, *expressions: Expression) -> None:
    start, end = map(datetime.fromisoformat, interval)
    if bool(start.tzinfo) != bool(end.tzinfo):
        start, end = (edge.replace(tzinfo=start.tzinfo or end.tzinfo) for edge in (start, end))
    if start < end:
        for expression in expressions:
            expression.attributes["interval"] = start.isoformat(), end.isoformat()


def link_ranges(chain: list[Expression]) -> None:
    """In "10pm on Friday to 2am on Saturday", the ends are the times."""

    def end(index: int, outer: int) -> Expression:
        # In "Monday to Friday from 9 to 5", the times make a range of their own.
        starts_range = outer > index and outer + 1 < len(chain) and chain[outer + 1].link == RANGE
        if 0 <= outer < len(chain) and chain[max(index, outer)].link == SAME_DAY and not starts_range:
            is_finer = chain[outer].attributes.get("type") == TIME and not _has_clock(chain[index])
            return chain[outer if is_finer else index]
        return chain[index]

    for index, expression in enumerate(chain):
        if expression.link == RANGE:
            first, second = end(index - 1, index - 2), end(index, index + 1)
            values = first.attributes.get("value"), second.attributes.get("value")
            if any(values):
                first.attributes["range"] = second.attributes["range"] = values
            if "begins" in first.attributes and "begins" in second.attributes:
                if _is_one_fiscal_year(first, second):
                    first.attributes |= {name: second.attributes[name] for name in ("begins", "ends")}
                last = second.attributes["begins" if _has_clock(second) else "ends"]
                _set_interval((first.attributes["begins"], last), first, second)


def _is_one_fiscal_year(first: Expression, second: Expression) -> bool:
    """ "FY2023/24" is the one year that ends in 2024, unless fiscal years are those of the calendar."""
    moment, following = first.moment, second.moment
    if not (moment and following and first.point and first.point.fiscal and second.start - first.end <= 1):
        return False
    is_short = first.start == second.start or len(second.words) == 1
    is_next = months_on(moment, 12) == following
    return is_short and is_next and (moment.grain != "year" or is_off_calendar(moment))


def link_lengths(
    tenses: Tenses, expressions: list[Expression], zone: str | None, country: str | None
) -> None:
    text = tenses.text
    for position, length in enumerate(expressions):
        if _LINKING_LEADS.isdisjoint(length.lead) and not (
            length.closes or isinstance(length.meaning, Duration)
        ):
            continue
        if length.closes and length.moment:
            _link_period(length.closes, length.moment, zone)
        if "finishing" in length.lead:
            _link_start_to_end(
                tenses, expressions[max(position - 2, 0) : position], expressions[position : position + 2]
            )
        duration = length.meaning
        if isinstance(duration, Duration) and not duration.bare:
            _link_first_part(tenses, length, expressions[position + 1 : position + 2], zone)
        if "length" in length.lead and isinstance(duration, Point) and isinstance(duration.origin, Point):
            _link_to_origin(length, duration, zone)
        if not isinstance(duration, Duration) or duration.mod not in (None, "APPROX") or length.link:
            continue
        is_by_clock = duration.amounts[-1][0] in CLOCK_CODES
        is_length = is_by_clock or not _LENGTH_LEADS.isdisjoint(length.lead) or _describes(tenses, length)
        if not (is_length or "starting" in text.at(text.skip(length.end, marks=","))) or not all(
            count for _, count in duration.amounts
        ):
            continue
        start = _start_of(
            tenses,
            expressions[max(position - 2, 0) : position],
            length,
            expressions[position + 1 : position + 3],
            duration,
        )
        if start and start.moment and "interval" not in start.attributes and not start.series:
            try:
                # With no zone by name, the end takes the offset of the start.
                named = start.attributes.get("zone") or (None if start.zone else zone)
                end = _end_after(start.moment, duration.amounts, country, named)
            except Impossible:
                continue
            if known := edges(end):
                last = written_instant(known[0] if is_by_clock else known[0].replace(tzinfo=None), named)
                _set_interval((start.attributes["begins"], last), start, length)


def _link_start_to_end(tenses: Tenses, earlier: list[Expression], later: list[Expression]) -> None:
    """As in "begins on 1 April and ends on 31 March", and "Start: …" above "End: …"."""
    text = tenses.text
    if not earlier or later[0].start - earlier[-1].end > 2 * _REACH:
        return
    starts = earlier if earlier[-1].link == SAME_DAY else earlier[-1:]
    ends = later if later[-1].link == SAME_DAY else later[:1]
    opening = max(starts[0].start - _REACH // 2, text.sentence_start(starts[0].start))
    if not text.holds("setting-out", opening, starts[0].start):
        return
    # The "ends" of "the fair starts on Monday and the sale ends on Friday" has a subject of its own.
    verb = later[0].start - later[0].lead["finishing"].size
    if (
        text.word(verb - 1).isalpha()
        and not text.starts_line(verb)
        and _SAME_SUBJECT.isdisjoint(text.before(verb))
    ):
        return
    start, end = max(starts, key=_has_clock), max(ends, key=_has_clock)
    if "begins" in start.attributes and "begins" in end.attributes and "interval" not in start.attributes:
        last = end.attributes["begins" if _has_clock(end) else "ends"]
        _set_interval((start.attributes["begins"], last), start, end)


def _link_first_part(tenses: Tenses, length: Expression, later: list[Expression], zone: str | None) -> None:
    """As in "the first nine months of fiscal 2024"."""
    whole, duration = later and later[0], length.meaning
    if not (whole and whole.moment and "begins" in whole.attributes and "owner" in whole.lead):
        return
    if whole.start > length.end + 1:
        return
    assert isinstance(duration, Duration)
    is_counted = all(count and unit not in CLOCK_CODES for unit, count in duration.amounts)
    if is_counted and tenses.text.holds("first-part", length.start, length.end):
        with suppress(Impossible):
            if last := instants(_end_after(whole.moment, duration.amounts, None), zone):
                _set_interval((whole.attributes["begins"], last[0]), length)


def _end_after(start: Moment, amounts: Amounts, country: str | None, zone: str | None = None) -> Moment:
    known = bounds(start)
    assert known
    first = containing("day", known[0])._replace(
        time=start.time if start.time[:1].isdecimal() else "", zone=start.zone
    )
    if amounts[0][0] == "workday":
        return days_on(counted_from(days_on(first, -1), amounts, country), 1)._replace(time="")
    end = counted_from(first, amounts, country, zone)
    return end if end.time else end._replace(time=first.time, zone=first.zone)


def _start_of(
    tenses: Tenses, earlier: list[Expression], length: Expression, later: list[Expression], duration: Duration
) -> Expression | None:
    """The expression at which a length starts, if the words join the two."""
    text, lead = tenses.text, length.lead
    unit = duration.amounts[-1][0]
    by_clock = unit in CLOCK_CODES

    def fits(start: Expression) -> bool:
        if (
            not (start.moment and "begins" in start.attributes)
            or "limit" in start.lead
            or "mod" in start.attributes
        ):
            return False
        return (
            _has_clock(start)
            if by_clock
            else LENGTHS[start.moment.grain] <= (LENGTHS["month"] if unit in MONTHS_IN else 1)
        )

    def best(pair: list[Expression]) -> Expression | None:
        linked = len(pair) > 1 and max(pair, key=lambda expression: expression.start).link == SAME_DAY
        return max(filter(fits, pair if linked else pair[:1]), key=_has_clock, default=None)

    if earlier and (start := best(earlier[::-1])):
        gap = range(earlier[-1].end, length.start)
        if (
            ("duration" in lead or ("be" in lead and text.holds("long", length.end - 1, length.end + 1)))
            and len(gap) <= 2 * _REACH
            and text.stops_between(gap.start, gap.stop) <= 2
        ):
            return start
        is_aside = text.word(length.start - 1) in "(," and not text.word(length.end).isalpha()
        joined = "length" in lead or (by_clock and (is_aside or text.word(length.start - 1) == "("))
        if joined and (
            len(gap) <= 2 or by_clock and len(gap) <= _REACH and tenses.same_clause(gap.start, gap.stop)
        ):
            return start if not text.stops_between(gap.start, gap.stop) else None
    if later and (start := best(later)):
        gap = range(length.end, later[0].start)
        if len(gap) <= _REACH and not text.stops_between(gap.start, gap.stop):
            starts = "starting" in later[0].lead and (len(gap) <= 3 or not _LENGTH_LEADS.isdisjoint(lead))
            # The "call" of "a 30 min call at 10" is no verb.
            describes = by_clock and (
                not gap
                or not {"length", "determiner", "taking-up"}.isdisjoint(lead)
                and tenses.same_clause(gap.start + ("determiner" in lead), gap.stop)
            )
            is_held = len(gap) <= 3 and _describes(tenses, length)
            return start if starts or describes or is_held else None
    return None


def _describes(tenses: Tenses, length: Expression) -> bool:
    """As in "a two-day workshop". One that is told of in the past tense may have ended on its date."""
    text, end = tenses.text, length.end
    if "gathering" not in text.at(end):
        return False
    return not (tenses.at(length.start, end).is_past or text.holds("closing", end, end + _REACH // 2))


def _link_to_origin(expression: Expression, point: Point, zone: str | None) -> None:
    """ "For two weeks from 3 June" may be one span, whose value is the day after the two weeks."""
    end, amounts = expression.moment, point.shift
    if (
        end
        and end.grain == "day"
        and amounts
        and not point.grain
        and all((count or 0) > 0 for _, count in amounts)
    ):
        start = counted_from(end, signed(amounts, -1), None)
        if (first := instants(start, zone)) and (last := instants(end, zone)):
            _set_interval((first[0], last[0]), expression)


def _link_period(period: Expression, last_day: Moment, zone: str | None) -> None:
    """As in "the nine months ended March 31"."""
    meaning = period.meaning
    amounts = meaning.amounts if isinstance(meaning, Duration) else (("year", 1),)
    known = bounds(last_day)
    if known and all(count for _, count in amounts) and not any(unit in CLOCK_CODES for unit, _ in amounts):
        end = containing("day", known[1] + 1)
        start = counted_from(end, signed(amounts, -1), None)
        if (first := instants(start, zone)) and (last := instants(end, zone)):
            _set_interval((first[0], last[0]), period)
