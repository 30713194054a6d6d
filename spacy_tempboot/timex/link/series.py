"""Gathering a series from its clause: its rate, days, times, bounds and exceptions."""

from dataclasses import dataclass, field

from ..calendar.durations import CLOCK_CODES, amounts_of
from ..calendar.recurring import set_of
from ..cues.tense import Tenses
from ..cues.text import CuedText, Kinds
from ..meanings import Amounts, Duration, Fixed, Point, Recurrence
from ..phrase.ranges import LIST, RANGE
from .expression import RESTATED, SAME_DAY, Expression
from .habits import positioned_set
from .sorts import clock_of, in_english, is_date, is_set, is_time

_LONGEST_GAP = 10
"""In pieces, between two parts of a series."""
_BOUNDS_BEFORE, _MOST_PARTS = 4, 400
_FRAMES = ("week", "month", "quarter", "year")


@dataclass
class Series:
    sets: list[Expression] = field(default_factory=list)
    """Its rate and its days."""
    times: list[Expression] = field(default_factory=list)
    """They may be among the sets."""
    end_time: Expression | None = None
    restated: list[Expression] = field(default_factory=list)
    """Its time in other zones."""
    start: Expression | None = None
    until: Expression | None = None
    length: Amounts | None = None
    """Of the whole series."""
    length_of_one: Amounts | None = None
    count: int | None = None
    exceptions: list[Expression] = field(default_factory=list)
    parts: list[Expression] = field(default_factory=list)
    """All the expressions above, in text order from its first set or time."""
    has_unread_words: bool = False
    """Whether its clause has a frequency or an exception that no part accounts for."""

    @property
    def recurrences(self) -> list[Recurrence]:
        return [recurrence_of(each.meaning) for each in self.sets if is_set(each.meaning)]


def recurrence_of(fixed: Fixed) -> Recurrence:
    """A user's term has only its value to go by."""
    if fixed.recurrence:
        return fixed.recurrence
    times = (fixed.freq or "1X").removesuffix("X")
    return (
        Recurrence(amounts_of(fixed.value or ""), None, (), int(times))
        if times.isdecimal()
        else Recurrence(None, None)
    )


def find_series(tenses: Tenses, expressions: list[Expression]) -> list[Series]:
    found: list[Series] = []
    free = 0
    for expression in expressions:
        if expression.index >= free and (expression.recurs or is_set(expression.meaning)):
            series = _gather(tenses, expressions, expression.index, free)
            found += [series] if series.sets else []
            free = series.parts[-1].index + 1 if series.parts else free
    return found


def _gather(tenses: Tenses, expressions: list[Expression], first: int, free: int) -> Series:
    text, series, head = tenses.text, Series(), expressions[first]
    opening, closing = text.sentence(head.start, head.end)
    for other in expressions[max(first - _BOUNDS_BEFORE, free) : first]:
        if other.start >= opening and not text.holds("conjunction", other.end, head.start):
            _add_bound(text, series, other, expressions)
    for index in range(first, min(first + _MOST_PARTS, len(expressions))):
        other = expressions[index]
        last = series.parts[-1].end if series.parts else other.start
        if other.link:
            closing = max(closing, text.sentence_end(other.end))
        elif other.start >= closing:
            # "We meet on Mondays. The time is 9am."
            is_its_time = (
                is_time(other.meaning) and not series.times and other.start < text.sentence_end(closing + 1)
            )
            if not (is_its_time and text.holds("time-of-series", closing, other.start)):
                break
            closing = last = other.start
        elif series.parts and (other.start - last > _LONGEST_GAP or _parts_entries(text, last, other.start)):
            break
        if _add_exception(text, series, other) or _add_time(tenses, series, other, last):
            series.parts.append(other)
        elif is_set(other.meaning) or positioned_set(other.meaning):
            if not _add_set(tenses, series, other, last, expressions):
                break
            series.parts.append(other)
        elif _add_bound(text, series, other, expressions):
            series.parts.append(other)
    if series.sets:
        series.count = _count(text, series, opening, closing)
        series.has_unread_words = _has_unread_words(text, series, opening, closing)
    return series


def _parts_entries(text: CuedText, start: int, end: int) -> bool:
    """Whether a semicolon, or the start of another item of a list, lies between two pieces."""
    lines = (index for index in range(start, end + 1) if text.starts_line(index))
    return ";" in text.words(start, end) or any(not text.spaced[index].strip().islower() for index in lines)


def _add_exception(text: CuedText, series: Series, other: Expression) -> bool:
    meaning = other.meaning
    goes_on = other.link in (RANGE, LIST) and series.exceptions[-1:] == series.parts[-1:] != []
    if is_time(meaning) or not (
        series.sets
        and (goes_on or text.holds("except", max(other.start - 3, series.parts[-1].end), other.start))
    ):
        return False
    if isinstance(meaning, Point) and meaning == Point(weekday=meaning.weekday):
        other.meaning = set_of(meaning)
    other.bounds_series = True
    series.exceptions.append(other)
    return True


def _add_time(tenses: Tenses, series: Series, other: Expression, last: int) -> bool:
    clock, text = other.meaning, tenses.text
    if not (is_time(clock) and clock.hour is not None):
        return False
    first = clock_of(series.times[0].meaning) if series.times else None
    if other.link == RANGE and series.parts and clock_of(series.parts[-1].meaning):
        series.end_time = series.end_time or other
    elif first and (other.link == RESTATED or (clock.zone and first.zone and clock.zone != first.zone)):
        series.restated.append(other)
    elif other.recurs or not (
        first
        or "limit" in other.lead
        or tenses.has_verb(last, other.start)
        or text.holds("conjunction", last, other.start)
    ):
        series.times.append(other)
    else:
        return False
    days = [each.meaning for each in series.sets if is_set(each.meaning)]
    other.recurs = other.recurs or next(iter(days), None)
    return True


def _add_set(
    tenses: Tenses, series: Series, other: Expression, last: int, expressions: list[Expression]
) -> bool:
    """False if it starts another series."""
    meaning = other.meaning if is_set(other.meaning) else positioned_set(other.meaning)
    assert meaning
    own, earlier = recurrence_of(meaning), series.recurrences
    is_joined = (
        other.link or tenses.text.holds("aside", last, other.start) or tenses.same_clause(last, other.start)
    )
    if earlier and not is_joined:
        return False
    rates = {rate for each in (*earlier, own) if (rate := _rate(each, own, earlier))}
    if len(rates) > 1 and (
        other.link == LIST or len({period[0][0] for period, _ in rates}) > 1 or not own.period
    ):
        return False
    # "Mondays at 9 and Fridays at 2" are two series, and "9am every Monday and Friday" is one.
    day, days = own.at, [each.at for each in earlier if each.at and not is_time(each.at)]
    if day and days and series.times and not (day.nth and day.nth[1] in [each.weekday for each in days]):
        following = expressions[other.index : other.index + 2]
        if series.times[0].index >= series.sets[0].index or any(clock_of(each.meaning) for each in following):
            return False
    other.meaning = meaning
    series.sets.append(other)
    if clock_of(meaning) and other.link == RANGE and series.times:
        series.end_time = other
    elif clock_of(meaning):
        series.times.append(other)
    return True


def _rate(recurrence: Recurrence, own: Recurrence, earlier: list[Recurrence]) -> tuple[Amounts, int] | None:
    """How often it comes round, if it says so. "At night" is daily unless another part gives an hour."""
    if recurrence.period:
        return None if recurrence.weekdays else (recurrence.period, recurrence.times or 1)
    has_hour = any(each.at and each.at.hour is not None for each in (own, *earlier))
    return ((("day", 1),), 1) if is_time(recurrence.at) and not has_hour else None


def _add_bound(text: CuedText, series: Series, other: Expression, expressions: list[Expression]) -> bool:
    meaning, lead = other.meaning, other.lead
    if isinstance(meaning, Duration):
        if meaning.mod or not all(count for _, count in meaning.amounts):
            return False
        if "length" not in lead and "length" not in text.at(other.start):
            return False
        # "Daily for an hour" is the length of each time, and "hourly for six hours" that of them all.
        is_hourly = any(each.period and each.period[0][0] in CLOCK_CODES for each in series.recurrences)
        if meaning.amounts[0][0] in CLOCK_CODES and not is_hourly:
            series.length_of_one = meaning.amounts
        else:
            series.length = meaning.amounts
        return True
    if not isinstance(meaning, Point) or is_time(meaning):
        return False
    following = expressions[other.index + 1 : other.index + 2]
    opens_range = any(each.link == RANGE and not is_time(each.meaning) for each in following)
    last = series.parts[-1].end if series.parts else max(other.start - 3, 1)
    is_start = "starting" in lead or text.holds("setting-out", last, other.start)
    if other.link == SAME_DAY and series.start and series.start.index == other.index - 1:
        series.start = other
    elif "closing" in lead and text.holds("starting", max(other.start - 6, 1), other.start) or other.closes:
        # "Starting with the year ending December 31"
        series.start = other
    elif "until" in lead or "until" in text.at(other.start) or (other.link == RANGE and series.start):
        series.until = other
    elif is_start or opens_range:
        series.start = other
    elif is_date(meaning) and not meaning.day and _frames(series, meaning, lead, other.start - last):
        series.start = series.until = other
    else:
        return False
    other.bounds_series = True
    return True


def _frames(series: Series, period: Point, lead: Kinds, gap: int) -> bool:
    """Whether a series fills the period after it: "every Monday in April", "every day next week"."""
    if "throughout" in lead:
        return gap == 1
    return gap == 0 and bool(series.sets) and period.grain in _FRAMES and not period.weekday


def _count(text: CuedText, series: Series, opening: int, closing: int) -> int | None:
    """The 10 of "for 10 sessions" after a set, of "10 monthly payments", or of "weekly x10"."""
    after = max(each.end for each in (*series.sets, *series.times))
    places = [after + 1] if "times-sign" in text.at(after) else []
    for index in range(opening + 1, closing) if text.holds("occasions", opening, closing) else ():
        rate = next((each for each in series.sets if each.end == index), None)
        if "occasions" in text.at(index) and (
            rate or (index > after and "determiner" not in text.at(index + 1))
        ):
            before = (rate.start if rate else index) - 1
            while before > opening and "alike" in text.at(before):
                before -= 1
            places.append(before - (text.word(before) == ")"))
    for place in places:
        number = in_english(text.word(place))
        is_free = not any(each.start <= place < each.end for each in series.parts)
        if is_free and isinstance(number, Point) and isinstance(number.number, int):
            return number.number
    return None


def _has_unread_words(text: CuedText, series: Series, opening: int, closing: int) -> bool:
    first, last = series.parts[0].start, min(series.parts[-1].end + _LONGEST_GAP, closing)
    read = {index for part in series.parts for index in range(part.start, part.end)}
    read.update(index for part in series.exceptions for index in range(part.start - 3, part.start))
    return any(
        "except" in text.at(index) or "irregular" in text.at(index)
        for index in range(max(first - 2, opening), last)
        if index not in read
    )
