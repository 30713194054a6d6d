"""Links between neighbouring expressions, through which each completes the other."""

from typing import TypeGuard

from ..calendar.placing import cycle_of
from ..calendar.recurring import set_of
from ..meanings import MENTION, SET, Duration, Fixed, Impossible, Meaning, Point
from ..phrase.ranges import LIST, RANGE, completeness, share
from ..phrase.spans import english_meaning
from .cued_text import Cue, CuedText, Kinds
from .expression import RESTATED, SAME_DAY, Expression
from .tense import Tenses

LONGEST_LINK = 3
"""In pieces."""
_LINKS = frozenset(("range", "list", "same-day"))
_TOUCHING: Kinds = {"same-day": Cue(0, "")}


def in_english(*words: str) -> Meaning | None:
    reading = english_meaning(" ".join(words))
    return reading.first if reading else None


def join(tenses: Tenses, earlier: list[Expression], after: Expression) -> None:
    """Link an expression to the one just before it, and let each complete the other."""
    text, before = tenses.text, earlier[-1]
    between = cues_between(text, before.end, after.start)
    if _is_hour(before.meaning) and _has_hours(earlier, after.meaning):
        before.meaning = Point(hour=int(before.meaning.number or 0))
    elif (
        _is_hour(after.meaning)
        and "range-opener" in between
        and (_is_named_day(before.meaning) or is_set(before.meaning))
    ):
        after.meaning = Point(hour=int(after.meaning.number or 0))
    elif "range" in between and is_time(before.meaning) and "".join(before.words).isdecimal():
        # The end of "0900-1700" is no year.
        after.meaning = as_clock(after.meaning) or after.meaning
    after.link = _link(before, after, between, text.words(before.end, after.start))
    if after.link == RANGE and tenses.is_moved_to(after.start, after.end):
        after.link = LIST if is_time(after.meaning) else None
    if after.link == SAME_DAY:
        _share_day(before, after)
    elif before.recurs and after.link and is_time(after.meaning):
        after.recurs = before.recurs
    elif is_set(before.meaning):
        # This cannot wait, as the time of "every Tuesday and Thursday at 6pm" comes next.
        if after.link:
            _share(before, after)
        elif (between is _TOUCHING or "recurring-on" in between or "list" in between) and (
            day := _series_day(after.meaning, before.meaning)
        ):
            after.meaning, after.link = day, SAME_DAY
    elif is_set(after.meaning) and (between is _TOUCHING or text.words(before.end, after.start) == [","]):
        _repeat_days(earlier, after)
    elif "closing" in between and is_date(after.meaning) and after.meaning.month:
        if is_this(before.meaning, "quarter") or (is_this(before.meaning, "year") and before.meaning.fiscal):
            before.meaning = before.meaning._replace(origin=after.meaning)
        elif isinstance(before.meaning, Duration) or is_this(before.meaning, "year"):
            after.closes = before
    elif _is_named_after(text, before, after):
        before.meaning = before.meaning._replace(year=after.meaning.year)  # type: ignore[union-attr]
    elif _is_part_of(before.meaning, after.meaning) and ("complement" in between or "aside" in between):
        # A tagger may cut "the summer of 1969" in two; the summer is still that of 1969.
        joint = between["complement"].meaning if "complement" in between else ""
        whole = None if after.link else in_english(*before.words, joint, *after.words)
        if is_date(whole):
            before.meaning = whole


def _repeat_days(earlier: list[Expression], series: Expression) -> None:
    """The days of "Mon-Fri at 9am every week" and "the third Saturday of June every year" come round."""
    assert is_set(series.meaning)
    first = next(index for index in reversed(range(len(earlier))) if not (index and earlier[index].link))
    days = [_series_day(expression.meaning, series.meaning) for expression in earlier[first:]]
    if all(days):
        series.link = SAME_DAY
        for expression, day in zip(earlier[first:], days):
            expression.meaning = day


def _series_day(day: Meaning | None, series: Fixed) -> Fixed | None:
    """A day as a set, if it comes round once in the period of a series: not so in "twice daily on Monday"."""
    value = series.value or ""
    cycle = {"Y": "year", "M": "month", "W": "week"}.get(value[-1:]) if value[1:-1].isdecimal() else None
    if not isinstance(day, Point) or not cycle or day.numerals:
        return None
    if day.nth and is_this(day, "month") and not day.origin and cycle == "month":
        day = day._replace(shift=None, grain=None)
    elif not 0 < completeness(day) < 4 or cycle_of(day) != cycle:
        return None
    try:
        recurring = set_of(day)
    except Impossible:
        return None
    return recurring._replace(value=value) if day.nth else recurring


def cues_between(text: CuedText, start: int, end: int) -> Kinds:
    """The cues that join two expressions. The stop of an abbreviation and an article may stand with them."""
    article = text.before(end).get("article")
    # In some languages one word is both an article and a link.
    if article and end - article.size >= start and _LINKS.isdisjoint(text.exactly(start, end)):
        end -= article.size
    start += end - start > 1 and text.word(start) == "."
    return text.exactly(start, end) if start < end else _TOUCHING


def lend_day(tenses: Tenses, earlier: list[Expression], day: Expression) -> None:
    """The time of "at 3pm in room 5 on Friday" is on that day, unless its clause has named one before."""
    time = earlier[-1]
    if is_set(time.meaning):
        _complete_set(tenses, time, time.meaning, day)
        return
    if (
        not is_time(time.meaning)
        or time.link == SAME_DAY
        or time.recurs
        or "until" in day.lead
        or not (names_a_day(day.meaning) or is_set(day.meaning))
    ):
        return
    has_day = len(earlier) > 1 and not time.link and tenses.same_clause(earlier[-2].end, time.start)
    if not has_day and tenses.same_clause(time.end, day.start):
        day.link = SAME_DAY
        _share_day(time, day)


def _complete_set(tenses: Tenses, series: Expression, period: Fixed, later: Expression) -> None:
    """As in "every Monday in room 5 at 3pm" and "a biweekly call on Thursday"."""
    if is_time(later.meaning) and "clock-time" in later.lead:
        if tenses.same_clause(series.end, later.start):
            later.link = SAME_DAY
            _share_day(series, later)
    elif (period.value or "").endswith("W") and "recurring-on" in later.lead:
        day = later.meaning if is_set(later.meaning) else _series_day(later.meaning, period)
        # "The weekly call on Thursday" is one call.
        is_one = "determiner" in series.lead and "indefinite" not in series.lead and day is not later.meaning
        if (
            day
            and not is_one
            and tenses.same_clause(series.end, later.start)
            and not tenses.at(series.start, later.end).is_past
        ):
            later.meaning, later.link = day, SAME_DAY


def share_along(expressions: list[Expression]) -> None:
    # A range binds tighter than a list: the 24 of "2023-24, May 2025" is a year.
    for before, after in zip(expressions, expressions[1:]):
        if after.link == RANGE:
            _share(before, after)
    # From the right, so that "3, 4 or 5 May" hands its month on to the first number.
    for index in range(len(expressions) - 1, 0, -1):
        if expressions[index].link in (RANGE, LIST):
            _share(expressions[index - 1], expressions[index])
    for before, after in zip(expressions, expressions[1:]):
        if after.link in (RANGE, LIST):
            _share(before, after)


def _share(before: Expression, after: Expression) -> None:
    try:
        before.meaning, after.meaning = share(before.meaning, after.meaning)
    except Impossible:
        after.link = None
    if is_time(before.meaning) and is_time(after.meaning):
        before.recurs = after.recurs = before.recurs or after.recurs


def _link(before: Expression, after: Expression, between: Kinds, words: list[str]) -> str | None:
    first, second = before.meaning, after.meaning
    if "range" in between or ("pair" in between and "pair-opener" in before.lead):
        link = RANGE
    else:
        link = LIST if "list" in between else SAME_DAY if "same-day" in between else ""
    if not link or first is None or second is None:
        return None
    beside = "same-day" in between or words in ([","], ["-"])
    if beside and _is_lone_period(first) and "clock-time" not in between:
        # A notice may put a time under "November 11 (next week)".
        beside = False
    if beside and (_is_time_of(first, second) or _is_time_of(second, first)):
        return SAME_DAY
    if words == ["("] and is_time(second) and second.zone:
        # "8 p.m. (1800 GMT)" gives one time twice.
        return RESTATED if isinstance(first, Point) and first.hour is not None else None
    numbers = any(isinstance(end, Point) and end.number is not None for end in (first, second))
    if link == LIST and not numbers and isinstance(first, Point) and isinstance(second, Point):
        # "April and May 1945" share a year, while "last year and Friday" only stand side by side.
        alike = cycle_of(first) == cycle_of(second) or (first.day and (second.day or second.scale))
        return link if alike or first.hour else None
    # "1990 to the present" is a range, and "six months to June" and "every Monday until June" are none.
    mixed = isinstance(first, Duration) != isinstance(second, Duration)
    if link == RANGE and (is_set(first) or before.recurs) and is_date(second) and completeness(second) > 1:
        return None
    return None if link == SAME_DAY or (mixed and not numbers) else link


def _is_lone_period(meaning: Meaning) -> bool:
    return is_date(meaning) and not names_a_day(meaning) and not (meaning.shift and not meaning.grain)


def is_set(meaning: Meaning | None) -> TypeGuard[Fixed]:
    return isinstance(meaning, Fixed) and meaning.type == SET


def is_date(meaning: Meaning | None) -> TypeGuard[Point]:
    return isinstance(meaning, Point) and meaning.hour is None and completeness(meaning) > 0


def is_time(meaning: Meaning | None) -> TypeGuard[Point]:
    return (
        isinstance(meaning, Point)
        and (meaning.hour is not None or meaning.day_part is not None)
        and completeness(meaning) == 0
    )


def is_this(meaning: Meaning | None, *units: str) -> TypeGuard[Point]:
    """Whether it is "the month" or "this month", for one of these units, or a part of it."""
    return (
        isinstance(meaning, Point)
        and meaning.grain in units
        and meaning.shift == ((meaning.grain, 0),)
        and not isinstance(meaning.origin, Point)
    )


def names_a_day(meaning: Meaning | None) -> TypeGuard[Point]:
    if not is_date(meaning):
        return False
    unit = meaning.grain or (meaning.shift and meaning.shift[-1][0]) or (meaning.nth and meaning.nth[1])
    is_day = unit in ("day", "workday") or isinstance(unit, int)
    return is_day or bool(meaning.day or meaning.weekday or meaning.holiday or meaning.numerals)


def as_clock(meaning: Meaning | None) -> Point | None:
    """The time that a lone year, such as 1015, could be."""
    year = meaning.year if isinstance(meaning, Point) else None
    if year and 1000 <= year <= 2400 and year % 100 < 60 and meaning == Point(year=year):
        return Point(hour=year // 100, minute=year % 100, meridiem="24")
    return None


def _is_hour(meaning: Meaning | None) -> TypeGuard[Point]:
    return isinstance(meaning, Point) and meaning.number in range(1, 25)


def _has_hours(earlier: list[Expression], day: Meaning | None) -> bool:
    """Whether the number before a day is an hour, as in "9 to 5 on Monday"."""
    ends_range = earlier[-1].link == RANGE and _is_hour(earlier[-2].meaning)
    return ends_range and (_is_named_day(day) or is_set(day))


def _is_named_day(meaning: Meaning | None) -> bool:
    return is_date(meaning) and bool(meaning.weekday or meaning.grain == "day")


def _is_named_after(text: CuedText, part: Expression, year: Expression) -> bool:
    """As in "the Spring Offensive of 1918"."""
    whole = year.meaning
    is_year = isinstance(whole, Point) and whole.year is not None and whole == Point(whole.year)
    has_noun = year.start - part.end == 2 and "owner" in year.lead and text.word(part.end).isalpha()
    return (
        is_year
        and has_noun
        and is_date(part.meaning)
        and completeness(part.meaning) == 3
        and not part.meaning.numerals
    )


def _is_part_of(part: Meaning | None, whole: Meaning | None) -> bool:
    return is_date(part) and is_date(whole) and completeness(part) < 4 and completeness(whole) > 1


def _is_time_of(time: Meaning, day: Meaning) -> bool:
    if not is_time(time):
        return False
    return is_set(day) or is_date(day) or (is_time(day) and day.hour is None and time.hour is not None)


def _share_day(first: Expression, second: Expression) -> None:
    """The time of "every Monday at 4pm" recurs too, and that of "last night at 2" lies in that night."""
    for time, day in (first, second.meaning), (second, first.meaning):
        clock = time.meaning
        if not is_time(clock) or clock.hour is None:
            continue
        if is_set(day):
            at = day.recurrence and day.recurrence.at
            part = (day.value or "").partition("T")[2] if not at else at.day_part
            time.recurs = day
            time.meaning = clock._replace(
                day_part=clock.day_part or (part if part and part.isalpha() else None)
            )
        elif isinstance(day, Point):
            if day.origin == MENTION or day.event is not None or (is_this(day, "day") and not day.origin):
                # "The next day" must be counted once only, so the time is left to follow it.
                time.meaning = clock._replace(day_part=clock.day_part or day.day_part)
            else:
                fields = {name: field for name, field in clock._asdict().items() if field is not None}
                time.meaning = day._replace(**{"mod": None, **fields})
