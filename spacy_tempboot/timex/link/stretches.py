"""Expressions that together give an interval: two ends, or a length with one of its ends."""

from collections.abc import Iterator
from typing import NamedTuple

from ..calendar.durations import CLOCK_CODES
from ..calendar.moments import MONTHS_IN
from ..cues.tense import Tenses
from ..meanings import Amounts, Duration, Point
from ..phrase.ranges import RANGE
from .expression import SAME_DAY, Expression
from .sorts import clock_of, is_date, is_time, names_a_day

_LENGTH_LEADS = frozenset(("length", "duration", "determiner", "owner"))
_SAME_SUBJECT = frozenset(("conjunction", "future", "subject"))
_REACH = 8
"""How many pieces may part a time from its length."""


class Stretch(NamedTuple):
    """It has two of a start, an end and a length."""

    holders: tuple[Expression, ...]
    """The expressions whose records get the interval."""
    start: Expression | None = None
    end: Expression | None = None
    length: Amounts = ()
    is_range: bool = False


def find_stretches(tenses: Tenses, expressions: list[Expression]) -> list[Stretch]:
    found: list[Stretch] = []
    for expression in expressions:
        meaning = expression.meaning
        if expression.link == RANGE and expression.index:
            first, second = (
                _range_end(expressions, expression.index - 1, -1),
                _range_end(expressions, expression.index, 1),
            )
            found.append(Stretch((first, second), first, second, is_range=True))
        elif period := expression.closes:
            amounts = period.meaning.amounts if isinstance(period.meaning, Duration) else (("year", 1),)
            found.append(Stretch((period,), None, expression, amounts))
        elif isinstance(meaning, Duration):
            found += _with_length(tenses, expressions, expression, meaning)
        if "finishing" in expression.lead:
            found += _from_start_to_end(tenses, expressions, expression)
    return found


def _range_end(expressions: list[Expression], index: int, step: int) -> Expression:
    """In "10pm on Friday to 2am on Saturday", the ends are the times."""
    own, outer = expressions[index], index + step
    if (
        not 0 <= outer < len(expressions)
        or expressions[max(index, outer)].link != SAME_DAY
        or clock_of(own.meaning)
    ):
        return own
    # In "Monday to Friday from 9 to 5", the times make a range of their own.
    starts_range = step > 0 and any(each.link == RANGE for each in expressions[outer + 1 : outer + 2])
    time = expressions[outer].meaning
    is_finer = isinstance(time, Point) and (time.hour is not None or time.day_part)
    return expressions[outer] if is_finer and not starts_range else own


def _most_exact(expressions: list[Expression], index: int, step: int) -> Expression | None:
    """The expression at an index, or the time that is linked to it on one side."""
    if not 0 <= index < len(expressions):
        return None
    other = index + step
    is_linked = 0 <= other < len(expressions) and expressions[max(index, other)].link == SAME_DAY
    is_better = (
        is_linked and not clock_of(expressions[index].meaning) and clock_of(expressions[other].meaning)
    )
    return expressions[other if is_better else index]


def _from_start_to_end(tenses: Tenses, expressions: list[Expression], last: Expression) -> Iterator[Stretch]:
    """As in "begins on 1 April and ends on 31 March", and "Start: …" above "End: …"."""
    text = tenses.text
    start, end = _most_exact(expressions, last.index - 1, -1), _most_exact(expressions, last.index, 1)
    if not (start and end) or last.start - expressions[last.index - 1].end > 2 * _REACH:
        return
    first = expressions[last.index - 1 - (expressions[last.index - 1].link == SAME_DAY)].start
    # The "ends" of "the fair starts on Monday and the sale ends on Friday" has a subject of its own.
    verb = last.start - last.lead["finishing"].size
    has_subject = (
        text.word(verb - 1).isalpha()
        and not text.starts_line(verb)
        and _SAME_SUBJECT.isdisjoint(text.before(verb))
    )
    if not has_subject and text.holds(
        "setting-out", max(first - _REACH // 2, text.sentence_start(first)), first
    ):
        yield Stretch((start, end), start, end)


def _with_length(
    tenses: Tenses, expressions: list[Expression], length: Expression, duration: Duration
) -> Iterator[Stretch]:
    text, amounts, lead = tenses.text, duration.amounts, length.lead
    later = _most_exact(expressions, length.index + 1, 1)
    is_near = length.index and length.start - expressions[length.index - 1].end <= 2 * _REACH
    is_near = is_near or bool(later and later.start - length.end <= 2 * _REACH)
    if not is_near or length.link or duration.mod not in (None, "APPROX") or not all(n for _, n in amounts):
        return
    by_clock = amounts[-1][0] in CLOCK_CODES
    if later and "owner" in later.lead and later.start <= length.end + 1 and not (duration.bare or by_clock):
        # "The first nine months of 2024", "the last three days of May"
        if text.holds("first-part", length.start, length.end):
            yield Stretch((length,), later, None, amounts)
        elif text.holds("last-part", length.start, length.end):
            yield Stretch((length,), None, later, amounts)
        return
    # "A two-day workshop". One that is told of in the past tense may have ended on its date.
    describes = "gathering" in text.at(length.end) and not tenses.at(length.start, length.end).is_past
    is_length = by_clock or describes or not _LENGTH_LEADS.isdisjoint(lead)
    if not (is_length or "starting" in text.at(text.skip(length.end, marks=","))):
        return
    earlier = _most_exact(expressions, length.index - 1, -1)
    if (
        earlier
        and _can_start(earlier, amounts)
        and _follows(tenses, expressions[length.index - 1].end, length, by_clock)
    ):
        yield Stretch((earlier, length), earlier, None, amounts)
    elif later and _can_start(later, amounts):
        following = expressions[length.index + 1]
        gap = following.start - length.end
        is_started = "starting" in following.lead and (gap <= 3 or not _LENGTH_LEADS.isdisjoint(lead))
        # The "call" of "a 30 min call at 10" is no verb.
        is_booked = by_clock and (
            not gap
            or not {"length", "determiner", "taking-up"}.isdisjoint(lead)
            and tenses.same_clause(length.end + ("determiner" in lead), following.start)
        )
        is_joined = is_started or is_booked or (describes and gap <= 3)
        if is_joined and gap <= _REACH and not text.stops_between(length.end, following.start):
            yield Stretch((later, length), later, None, amounts)


def _can_start(start: Expression, amounts: Amounts) -> bool:
    point, unit = start.meaning, amounts[-1][0]
    if not isinstance(point, Point) or point.mod or "limit" in start.lead or start.bounds_series:
        return False
    if unit in CLOCK_CODES:
        return point.hour is not None or bool(point.shift and point.shift[-1][0] in CLOCK_CODES)
    is_month = is_date(point) and bool(point.month or point.grain == "month") and unit in MONTHS_IN
    return is_month or names_a_day(point) or is_time(point) or point.hour is not None


def _follows(tenses: Tenses, start_end: int, length: Expression, by_clock: bool) -> bool:
    """Whether a length is that of the start before it."""
    text, lead, gap = tenses.text, length.lead, length.start - start_end
    stops = text.stops_between(start_end, length.start) if gap <= 2 * _REACH else _REACH
    if "duration" in lead or ("be" in lead and text.holds("long", length.end - 1, length.end + 1)):
        return stops <= 2
    mark = text.word(length.start - 1)
    is_aside = mark == "(" or (mark == "," and not text.word(length.end).isalpha())
    is_near = gap <= 2 or (by_clock and gap <= _REACH and tenses.same_clause(start_end, length.start))
    return ("length" in lead or (by_clock and is_aside)) and is_near and not stops
