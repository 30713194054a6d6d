"""The `rrule` of a set, with the days, times, start and end that the words around it give."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta

from ..calendar.durations import CLOCK_CODES, amounts_of
from ..calendar.instants import edges, written_instant
from ..calendar.moments import Moment, bounds, containing, moment_value
from ..calendar.placing import with_time
from ..calendar.recurring import (
    Rule,
    a_day_later,
    clamped_to_month_end,
    count_within,
    evenly_spread,
    first_occurrence,
    occurrences,
    rule_of,
    with_weekend,
    without_weekdays,
    written_rule,
)
from ..calendar.shifting import counted_from, days_on
from ..calendar.workdays import is_workday, weekend_of
from ..calendar.zones import is_named
from ..meanings import Amounts, Duration, Fixed, Impossible, Point, Recurrence
from ..phrase.ranges import LIST, RANGE
from .expression import ASSUMED, SAME_DAY, Attributes, Expression
from .places import UNKNOWN_ZONE
from .sorts import in_english, is_set, is_time
from .tense import Tenses

_WITHIN_A_DAY = ("HOURLY", "MINUTELY", "SECONDLY")
_DEADLINES = (None, "ON_OR_BEFORE", "BEFORE")
_MOST_SKIPPED = 366
_HOLIDAYS_AHEAD = timedelta(days=731)
Clock = tuple[int, int]


def add_rules(
    tenses: Tenses,
    expressions: list[Expression],
    chain: list[Expression],
    now: Moment | None,
    zone: str | None,
    country: str | None,
) -> None:
    """`expressions` are those near the chain, which holds a set."""
    for entry in _entries(chain) if not chain[0].leaves_out else ():
        # A series may run past the years that `datetime` has.
        with suppress(Impossible, OverflowError, ValueError):
            _add_rule(tenses, expressions, entry, now, zone, country)


def _is_timed(expression: Expression) -> bool:
    return expression.point is not None and expression.point.hour is not None and not expression.moment


def _recurrence(fixed: Fixed) -> Recurrence:
    """A user's term has only its value to go by."""
    if fixed.recurrence:
        return fixed.recurrence
    times = (fixed.freq or "1X").removesuffix("X")
    return Recurrence(
        amounts_of(fixed.value or "") if times.isdecimal() else None,
        None,
        (),
        int(times) if times.isdecimal() else None,
    )


def _entries(chain: list[Expression]) -> Iterator[list[Expression]]:
    """ "Mondays and Fridays at 9" is one entry, and "Mondays at 9 and Fridays at 2" two."""
    entry: list[Expression] = []
    members = [expression for expression in chain if is_set(expression.meaning) or _is_timed(expression)]
    for position, expression in enumerate(members):
        sets = [_recurrence(e.meaning) for e in entry if is_set(e.meaning)]
        if sets and expression.link == LIST:
            rest = members[position:]
            own = _recurrence(expression.meaning) if is_set(expression.meaning) else None
            both_whole = any(map(_is_timed, entry)) and any(is_set(e.meaning) for e in rest[:2])
            # In "9am every Monday and Friday", the time is that of both.
            both_whole = both_whole and (is_set(entry[0].meaning) or any(map(_is_timed, rest)))
            if both_whole or (own and _are_apart(sets[0], own)):
                yield entry
                entry = []
        entry.append(expression)
    yield entry


def _are_apart(first: Recurrence, second: Recurrence) -> bool:
    """Whether each has a rate of its own, unlike "fortnightly, Wednesdays"."""

    def rate(recurrence: Recurrence) -> tuple[Amounts, int] | None:
        is_daily = not (recurrence.period or recurrence.weekdays) and is_time(recurrence.at)
        period = (("day", 1),) if is_daily else recurrence.period
        return (period, recurrence.times or 1) if period else None

    rates = rate(first), rate(second)
    return (
        all(rates)
        and rates[0] != rates[1]
        and bool(first.period and second.period or not _is_clock(first, second))
    )


def _is_clock(*recurrences: Recurrence) -> bool:
    return any(recurrence.at and recurrence.at.hour is not None for recurrence in recurrences)


def _clock(expression: Expression) -> Clock:
    assert expression.point
    hours, minutes = with_time(Moment("day"), expression.point).time.split(":")[:2]
    return int(hours) % 24, int(minutes)


def _rule_of_entry(entry: list[Expression], times: list[Expression]) -> Rule | None:
    sets = [(e, _recurrence(e.meaning)) for e in entry if is_set(e.meaning)]
    # "Every 4 to 6 hours" and "most Mondays" fix no times.
    if any(
        e.attributes.get("mod") not in _DEADLINES or e.attributes.get("quant") in ("MOST", "SOME")
        for e, _ in sets
    ):
        return None
    days = [day for _, recurrence in sets for day in (*recurrence.also, recurrence.at) if day]
    weekdays = [day for _, recurrence in sets for day in recurrence.weekdays]
    for (_, first), (expression, last) in zip(sets, sets[1:]):
        if expression.link == RANGE and first.at and last.at and first.at.weekday and last.at.weekday:
            days_between = (last.at.weekday - first.at.weekday) % 7
            weekdays += [(first.at.weekday + step - 1) % 7 + 1 for step in range(days_between)]
    period = next((recurrence.period for _, recurrence in sets if recurrence.period), None)
    if not (period or days or weekdays):
        return None
    whole = Recurrence(period, None, tuple(weekdays), max(recurrence.times or 1 for _, recurrence in sets))
    rule = rule_of(whole, days, list(map(_clock, times)))
    if not (rule or days or weekdays or times) and (spread := evenly_spread(whole)):
        for expression, _ in sets:
            expression.note(ASSUMED, "spread")
            expression.attributes["basis"] = ASSUMED
        return rule_of(spread, (), ())
    if rule and times and rule["FREQ"] in _WITHIN_A_DAY:
        _add_hours(rule, entry, times[0])
    return rule


def _add_rule(
    tenses: Tenses,
    expressions: list[Expression],
    entry: list[Expression],
    now: Moment | None,
    zone: str | None,
    country: str | None,
) -> None:
    # The end of "Mondays 2-3pm" is no second time.
    exceptions = [e for e in expressions if e.leaves_out in entry]
    # The time of "daily except Sundays at 7am" is that of the series.
    entry = entry + [e for e in exceptions if _is_timed(e) and not is_set(e.meaning)]
    times = [e for e in entry if _is_timed(e) and (e.link != RANGE or is_set(e.meaning))]
    rule = _rule_of_entry(entry, times)
    own = entry
    if (
        rule
        and not times
        and rule["FREQ"] not in _WITHIN_A_DAY
        and (loose := _loose_times(tenses, expressions, entry))
    ):
        times, entry = loose[:1], entry + loose
        rule = _rule_of_entry(own, times)
    if rule and (weekdays := [day for e in exceptions if (day := _weekday_of(e))]):
        rule = without_weekdays(rule, weekdays)
    words = {word for e in own for word in e.words}
    counts_workdays = not words.isdisjoint(("business", "working", "workday", "workdays"))
    if rule and (counts_workdays or any(word.startswith(("weekday", "weekend")) for word in words)):
        rule = with_weekend(rule, weekend_of(country, now and now.year))
    ends_day = bool(times) and all(
        with_time(Moment("day"), e.point or Point()).time == "24:00" for e in times
    )
    rule = a_day_later(rule) if rule and ends_day else rule
    if not rule:
        return
    start, last_day, length, count = _bounds(tenses, expressions, own)
    bounds_given = start, last_day
    if ends_day:
        start, last_day, now = (day and days_on(day._replace(time=""), 1) for day in (start, last_day, now))
    is_placed = bool(times) or any(part.startswith("BY") for part in rule)
    if not start and is_placed and not tenses.at(entry[0].start, entry[-1].end).is_past:
        start = now
    is_hourly = rule["FREQ"] in _WITHIN_A_DAY
    if is_hourly and start and not (times or start.time[:1].isdecimal() or is_placed):
        # "Every 8 hours from Monday" does not start at midnight.
        is_hourly = False
    opening = start and edges(start._replace(zone="", time=start.time if times or is_hourly else ""))
    first = first_occurrence(rule, opening[0]) if opening else None
    if first and is_hourly and times:
        hour, minute = _clock(times[0])
        first = first.replace(hour=hour, minute=minute)
    _add_end(rule, last_day, length, count, first)
    skipped = {day for e in exceptions for day in _days_of(e, exceptions, ends_day)}
    if first:
        rule = clamped_to_month_end(rule, first)
        if counts_workdays and country and "BYSETPOS" not in rule:
            coming = occurrences(rule, first, first + _HOLIDAYS_AHEAD)
            skipped |= {str(at.date()) for at in coming if not is_workday(at.toordinal(), country)}
        if f"{first:%Y%m%dT%H%M%S}"[: len(rule.get("UNTIL", ""))] > rule.get("UNTIL", ""):
            first = None
    fields: Attributes = {"rrule": written_rule(rule)}
    zone = next((e.zone for e in times if e.zone), zone)
    zone = None if zone == UNKNOWN_ZONE else zone
    if times and zone and is_named(zone):
        fields["zone"] = zone
    if first:
        fields["first"] = written_instant(first, zone) if times or is_hourly else first.date().isoformat()
        if times and not is_hourly and (end := _end_of_first(entry, expressions, first)):
            fields["interval"] = written_instant(first, zone), written_instant(end, zone)
    if skipped:
        fields["exdates"] = tuple(sorted(skipped))
    for part in (
        *exceptions,
        *(e for e in expressions if any(e.moment is bound for bound in bounds_given if bound)),
    ):
        part.attributes["part_of"] = "series"
    for expression in own:
        expression.attributes |= fields


def _loose_times(tenses: Tenses, expressions: list[Expression], entry: list[Expression]) -> list[Expression]:
    """A series' time, and the end of its range, where they follow its bounds or fill the next sentence."""
    text = tenses.text
    last = text.sentence_end(entry[-1].end)
    later = [e for e in expressions if e.start >= entry[-1].end]
    for position, time in enumerate(later):
        if is_set(time.meaning) or time.leaves_out or time.start >= text.sentence_end(last + 1):
            break
        if not (time.point and time.point.hour is not None):
            if time.start >= last or not (isinstance(time.meaning, Duration) or time.series or time.link):
                break
            continue
        end = [e for e in later[position + 1 : position + 2] if e.link == RANGE and is_time(e.meaning)]
        day = later[position - 1] if position and time.link == SAME_DAY else time
        if time.start >= last:
            fits = is_time(time.meaning) and text.holds("time-of-series", last, time.start)
        else:
            is_bare = is_time(time.meaning) and not time.link and "limit" not in time.lead
            is_bare = is_bare and not any(map(tenses.verbs.kind, range(entry[-1].end, time.start)))
            is_apart = text.holds("conjunction", entry[-1].end, time.start) or ";" in text.words(
                entry[-1].end, time.start
            )
            fits = bool(end or is_bare or "starting" in day.lead) and not is_apart
        return [time, *end] if fits else []
    return []


def _weekday_of(exception: Expression) -> int | None:
    meaning = exception.meaning
    day = _recurrence(meaning).at if is_set(meaning) else None
    return day.weekday if day else None


def _days_of(exception: Expression, exceptions: list[Expression], later: int) -> list[str]:
    """The days of a date that a series leaves out, or of the range that it ends."""
    known = exception.moment and bounds(exception.moment)
    if not known:
        return []
    before = exceptions[exceptions.index(exception) - 1].moment if exception.link == RANGE else None
    first = ((before and bounds(before)) or known)[0]
    return [moment_value(containing("day", day + later)) for day in range(first, known[1] + 1)][
        :_MOST_SKIPPED
    ]


def _add_hours(rule: Rule, entry: list[Expression], first: Expression) -> None:
    """As in "every 15 minutes from 9 to 5"."""
    for last in entry:
        if last.link == RANGE and last is not first and _is_timed(last):
            (start, _), (end, minutes) = _clock(first), _clock(last)
            hours = (end - start) % 24 + (rule["FREQ"] == "HOURLY" or minutes > 0)
            rule["BYHOUR"] = ",".join(str((start + hour) % 24) for hour in range(hours or 1))


def _add_end(
    rule: Rule, last_day: Moment | None, length: Amounts | None, count: int | None, first: datetime | None
) -> None:
    if length and not (count or last_day):
        count = count_within(rule, length)
        if not count and first:
            after = bounds(counted_from(containing("day", first.toordinal()), length, None))
            last_day = after and containing("day", after[0] - 1)
    if last_day and last_day.time[:1].isdecimal() and (known := edges(last_day)):
        rule["UNTIL"] = f"{known[0].year:04}{known[0]:%m%dT%H%M%S}"
    elif last_day and (known := edges(last_day._replace(time=""))):
        day = known[1] - timedelta(1)
        is_timed = "BYHOUR" in rule or rule["FREQ"] in _WITHIN_A_DAY
        rule["UNTIL"] = f"{day.year:04}{day:%m%d}" + ("T235959" if is_timed else "")
    elif count:
        rule["COUNT"] = str(count)


def _bounds(
    tenses: Tenses, expressions: list[Expression], entry: list[Expression]
) -> tuple[Moment | None, Moment | None, Amounts | None, int | None]:
    """The start, last day, length and count that the sentence gives the series."""
    text = tenses.text
    first, last = text.sentence(entry[0].start, entry[-1].end)
    others = [e for e in expressions if first <= e.start < last and e not in entry and not e.leaves_out]
    for other in others:
        if is_set(other.meaning) and not other.link and other.start > entry[-1].start:
            last = min(last, other.start)
        elif is_set(other.meaning) and not entry[0].link and other.start < entry[0].start:
            first = entry[0].start
    start = last_day = length = None
    others = [e for e in others if first <= e.start < last]
    for other, following in zip(others, [*others[1:], None]):
        if other.moment and isinstance(other.meaning, Point):
            is_hours = (other.link == RANGE and is_time(other.meaning)) or (
                other.link == SAME_DAY
                and following
                and following.link == RANGE
                and is_time(following.meaning)
            )
            if is_hours or tenses.text.holds("conjunction", other.end, entry[0].start):
                continue
            if "until" in other.lead or other.link == RANGE or "until" in text.at(other.start):
                last_day = other.moment
            elif "starting" in other.lead or (following and following.link == RANGE):
                start = (following and following.link == SAME_DAY and following.moment) or other.moment
            elif (
                "throughout" in other.lead
                and other.moment.grain != "day"
                and other.start - entry[-1].end == 1
            ):
                start = last_day = other.moment
        elif (
            isinstance(other.meaning, Duration)
            and not other.meaning.mod
            and ("length" in other.lead or "length" in text.at(other.start))
        ):
            amounts = other.meaning.amounts
            if all(count for _, count in amounts) and not _is_length_of_one(amounts, entry):
                length = amounts
    return start, last_day, length, _count(tenses, expressions, entry, last)


def _is_length_of_one(amounts: Amounts, entry: list[Expression]) -> bool:
    """ "Daily for an hour" is the length of each time, and "hourly for six hours" that of them all."""
    periods = [_recurrence(e.meaning).period for e in entry if is_set(e.meaning)]
    return amounts[0][0] in CLOCK_CODES and not any(
        period and period[0][0] in CLOCK_CODES for period in periods
    )


def _count(tenses: Tenses, expressions: list[Expression], entry: list[Expression], end: int) -> int | None:
    """The 10 of "for 10 sessions" after a set, or of "10 monthly payments" around or before it."""
    text = tenses.text
    start, after = text.sentence_start(entry[0].start), entry[-1].end
    if "times-sign" in text.at(after) and not any(e.start <= after + 1 < e.end for e in expressions):
        number = in_english(text.word(after + 1))
        if isinstance(number, Point) and isinstance(number.number, int):
            return number.number
    for index in range(start + 1, end) if text.holds("occasions", start, end) else ():
        if "occasions" not in text.at(index) or any(e.start <= index < e.end for e in expressions):
            continue
        rate = next((e for e in expressions if e.end == index and is_set(e.meaning)), None)
        if rate or index > entry[-1].end:
            before = (rate.start if rate else index) - 1
            while before > start and "alike" in text.at(before):
                before -= 1
            number = in_english(text.word(before - (text.word(before) == ")")))
            is_count = rate or "determiner" not in text.at(index + 1)
            if isinstance(number, Point) and isinstance(number.number, int) and is_count:
                return number.number
    return None


def _end_of_first(entry: list[Expression], expressions: list[Expression], first: datetime) -> datetime | None:
    for expression in entry:
        is_clock = expression.point and expression.point.hour is not None
        if expression.link == RANGE and is_clock and not is_set(expression.meaning):
            hour, minute = _clock(expression)
            end = first.replace(hour=hour, minute=minute)
            return end + timedelta(end <= first)
    for other in expressions:
        if (
            isinstance(other.meaning, Duration)
            and "length" in other.lead
            and 0 < other.start - entry[-1].end <= 2
        ):
            amounts = other.meaning.amounts
            if all(count for _, count in amounts) and _is_length_of_one(amounts, entry):
                return first + timedelta(**{f"{unit}s": float(count or 0) for unit, count in amounts})
    return None
