"""The `rrule` of a series, its first occurrence and the days that it skips."""

from contextlib import suppress
from datetime import datetime, timedelta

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
    without_months,
    without_weekdays,
    written_rule,
)
from ..calendar.shifting import counted_from, days_on
from ..calendar.workdays import is_workday, weekend_of
from ..calendar.zones import is_named
from ..link.series import Series, recurrence_of
from ..link.sorts import is_set
from ..meanings import Impossible, Point, Recurrence
from ..phrase.ranges import RANGE
from .draft import Attributes, Draft

_WITHIN_A_DAY = ("HOURLY", "MINUTELY", "SECONDLY")
_DEADLINES = (None, "ON_OR_BEFORE", "BEFORE")
_WORKDAY_WORDS = frozenset(("business", "working", "workday", "workdays"))
_REGIONAL_WORDS = _WORKDAY_WORDS | {"weekday", "weekdays", "weekend", "weekends"}
_MOST_SKIPPED = 366
_HOLIDAYS_AHEAD = timedelta(days=731)


def add_rule(series: Series, drafts: list[Draft], now: Moment | None) -> None:
    """`now` is the date from which a series with no start runs, or None if it does not."""
    # A series may run past the years that `datetime` has.
    with suppress(Impossible, OverflowError, ValueError):
        writer = _RuleWriter(series, drafts)
        fields = writer.fields(now)
        for part in series.parts + [each for each in (series.start, series.until) if each] if fields else ():
            if part.bounds_series:
                drafts[part.index].fields["part_of"] = "series"
            elif is_set(part.meaning) or (part.recurs and part not in series.restated):
                drafts[part.index].fields |= fields


def _minutes(time: Draft) -> int:
    hours, minutes = with_time(Moment("day"), time.point or Point(hour=0)).time.split(":")[:2]
    return 60 * int(hours) + int(minutes)


class _RuleWriter:
    def __init__(self, series: Series, drafts: list[Draft]) -> None:
        self.series, self.drafts = series, drafts
        self.sets = [drafts[each.index] for each in series.sets]
        self.start, self.until, self.end_time = (
            drafts[each.index] if each else None for each in (series.start, series.until, series.end_time)
        )
        self.times = [drafts[each.index] for each in series.times]
        if not self.times and self.start and self.start.has_clock:
            self.times = [self.start]
        self.words = {word for each in series.sets for word in each.words}
        self.country = self.sets[0].calendar.country
        # Midnight ends its day, so a rule has it on the next.
        self.days_later = int(bool(self.times) and all(_minutes(time) == 24 * 60 for time in self.times))

    def fields(self, now: Moment | None) -> Attributes:
        rule = self._rule(now and now.year)
        if not rule:
            return {}
        first = self._first(rule, now)
        rule |= self._end(rule, first)
        skipped = self._skipped_days()
        if first:
            rule = clamped_to_month_end(rule, first)
            if self.country and "BYSETPOS" not in rule and not _WORKDAY_WORDS.isdisjoint(self.words):
                coming = occurrences(rule, first, first + _HOLIDAYS_AHEAD)
                skipped |= {str(at.date()) for at in coming if not is_workday(at.toordinal(), self.country)}
        fields: Attributes = {"rrule": written_rule(rule)}
        zone = (self.times or self.sets)[0].zone
        if self.times and zone and is_named(zone):
            fields["zone"] = zone
        until = rule.get("UNTIL", "")
        if first and f"{first:%Y%m%dT%H%M%S}"[: len(until)] <= until:
            fields["first"] = written_instant(first, zone) if self.times else first.date().isoformat()
            if self.times and rule["FREQ"] not in _WITHIN_A_DAY and (end := self._end_of_first(first)):
                fields["interval"] = written_instant(first, zone), written_instant(end, zone)
        return fields | {"exdates": tuple(sorted(skipped))} if skipped else fields

    def _rule(self, year: int | None) -> Rule | None:
        # "Every 4 to 6 hours" and "most Mondays" fix no times.
        if any(
            each.fields.get("mod") not in _DEADLINES or each.fields.get("quant") in ("MOST", "SOME")
            for each in self.sets
        ):
            return None
        recurrences = self.series.recurrences
        days = [day for each in recurrences for day in (*each.also, each.at) if day]
        weekdays = [day for each in recurrences for day in each.weekdays]
        for first, last, span in zip(recurrences, recurrences[1:], self.series.sets[1:]):
            if span.link == RANGE and first.at and last.at and first.at.weekday and last.at.weekday:
                between = range((last.at.weekday - first.at.weekday) % 7)
                weekdays += [(first.at.weekday + step - 1) % 7 + 1 for step in between]
        # "Weekdays" has the period of a week only if nothing else gives one.
        periods = sorted((bool(each.weekdays), each.period) for each in recurrences if each.period)
        whole = Recurrence(
            periods[-1 if len({p for _, p in periods}) == 1 else 0][1] if periods else None,
            None,
            tuple(weekdays),
            max(each.times or 1 for each in recurrences),
        )
        if not (periods or days or weekdays):
            return None
        rule = rule_of(whole, days, [divmod(_minutes(time) % (24 * 60), 60) for time in self.times])
        if not (rule or days or weekdays or self.series.times) and (spread := evenly_spread(whole)):
            for each in self.sets:
                each.note("spread")
            rule = rule_of(spread, (), ())
        if rule and self.times and self.end_time and rule["FREQ"] in _WITHIN_A_DAY:
            # "Every 15 minutes from 9 to 5"
            start, (end, minutes) = _minutes(self.times[0]) // 60, divmod(_minutes(self.end_time), 60)
            hours = (end - start) % 24 + (rule["FREQ"] == "HOURLY" or minutes > 0)
            rule["BYHOUR"] = ",".join(str((start + hour) % 24) for hour in range(hours or 1))
        if rule and not _REGIONAL_WORDS.isdisjoint(self.words):
            rule = with_weekend(rule, weekend_of(self.country, year))
        rule = rule and self._without_exceptions(rule)
        return a_day_later(rule) if rule and self.days_later else rule

    def _without_exceptions(self, rule: Rule) -> Rule | None:
        """None if a rule cannot leave out what the text does."""
        weekdays: list[int] = []
        months: list[int] = []
        for exception in self.series.exceptions:
            said = exception.meaning
            day = recurrence_of(said).at if is_set(said) else None
            if day and day.weekday and not (day.nth or day.day_part):
                weekdays += _through(weekdays, day.weekday, 7) if exception.link == RANGE else [day.weekday]
            elif isinstance(said, Point) and said.month and said == Point(month=said.month):
                months += _through(months, said.month, 12) if exception.link == RANGE else [said.month]
            elif not self.drafts[exception.index].moment:
                return None
        kept = without_weekdays(rule, weekdays) if weekdays else rule
        return without_months(kept, months) if kept and months else kept

    def _skipped_days(self) -> set[str]:
        days: set[int] = set()
        for exception in self.series.exceptions:
            said, moment = exception.meaning, self.drafts[exception.index].moment
            if (
                moment
                and (known := bounds(moment))
                and not (isinstance(said, Point) and said == Point(month=said.month))
            ):
                before = self.drafts[exception.index - 1].moment if exception.link == RANGE else None
                days.update(range(((before and bounds(before)) or known)[0], known[1] + 1)[:_MOST_SKIPPED])
        return {moment_value(containing("day", day + self.days_later)) for day in days}

    def _first(self, rule: Rule, now: Moment | None) -> datetime | None:
        is_placed = self.times or any(part.startswith("BY") for part in rule)
        start = self.start.moment if self.start else now if is_placed else None
        if start and (self.days_later or not self.times):
            start = days_on(start._replace(time=""), self.days_later)
        opening = start and edges(start._replace(zone=""))
        first = first_occurrence(rule, opening[0]) if opening else None
        if first and self.times and rule["FREQ"] in _WITHIN_A_DAY:
            hour, minute = divmod(_minutes(self.times[0]) % (24 * 60), 60)
            return first.replace(hour=hour, minute=minute)
        return first

    def _end(self, rule: Rule, first: datetime | None) -> Rule:
        last_day, length, count = self.until and self.until.moment, self.series.length, self.series.count
        if last_day and self.days_later:
            last_day = days_on(last_day._replace(time=""), 1)
        if length and not (count or last_day):
            count = None if self.series.exceptions and first else count_within(rule, length)
            if (
                not count
                and first
                and (after := bounds(counted_from(containing("day", first.toordinal()), length, None)))
            ):
                last_day = containing("day", after[0] - 1)
        elif count and first and (skipped := self._skipped_days()):
            # RFC 5545 counts the occurrences that are left out, and "ten sessions" does not.
            coming = occurrences(rule | {"COUNT": str(count + len(skipped))}, first, datetime.max)
            held = [number for number, at in enumerate(coming, 1) if str(at.date()) not in skipped]
            count = held[:count][-1] if held else count
        if last_day and last_day.time[:1].isdecimal() and (known := edges(last_day)):
            return {"UNTIL": f"{known[0].year:04}{known[0]:%m%dT%H%M%S}"}
        if last_day and (known := edges(last_day._replace(time=""))):
            day = known[1] - timedelta(1)
            is_timed = "BYHOUR" in rule or rule["FREQ"] in _WITHIN_A_DAY
            return {"UNTIL": f"{day.year:04}{day:%m%d}" + ("T235959" if is_timed else "")}
        return {"COUNT": str(count)} if count else {}

    def _end_of_first(self, first: datetime) -> datetime | None:
        if self.end_time:
            end = first.replace(hour=0, minute=0) + timedelta(minutes=_minutes(self.end_time))
            return end + timedelta(end <= first)
        amounts = self.series.length_of_one
        return (
            first + timedelta(**{f"{unit}s": float(count or 0) for unit, count in amounts})
            if amounts
            else None
        )


def _through(earlier: list[int], last: int, size: int) -> list[int]:
    """The weekdays or months after the latest of `earlier`, up to `last`."""
    first = earlier[-1] if earlier else last - 1
    return [(first + step) % size + 1 for step in range((last - first) % size)]
