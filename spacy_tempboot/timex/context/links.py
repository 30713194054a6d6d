"""Links between neighbouring expressions, through which each completes the other."""

from contextlib import suppress
from typing import TypeGuard

from ...text.pieces import PIECES, Pieces
from ..calendar.placing import cycle_of
from ..cues import CUES
from ..meanings import MENTION, SET, UNKNOWN, Duration, Fixed, Impossible, Meaning, Point
from ..phrase.actions import every, every_at
from ..phrase.grammar import Words
from ..phrase.ranges import LIST, RANGE, RESTATED, SAME_DAY, completeness, link_between, share
from ..phrase.reading import readings
from .expression import Expression, word_before
from .tense import same_clause

_CYCLES = {"P1Y": "year", "P1M": "month", "P1W": "week", "P2W": "week"}


def join(
    pieces: Pieces, earlier: list[Expression], after: Expression, words_before: Words, words: Words
) -> None:
    """Link an expression to the one just before it, and let each complete the other."""
    before = earlier[-1]
    between = tuple(PIECES[spaced].lower for spaced in pieces.spaced[before.end : after.start])
    phrase = " ".join(between)
    if _is_hour(before.meaning) and _has_hours(pieces, earlier, after.meaning):
        before.meaning = Point(hour=int(before.meaning.number or 0))
    elif _is_hour(after.meaning) and phrase in CUES["range-opener"] and _is_named_day(before.meaning):
        after.meaning = Point(hour=int(after.meaning.number or 0))
    elif phrase in CUES["range"] and is_time(before.meaning) and "".join(words_before).isdecimal():
        # The end of "0900-1700" is no year.
        after.meaning = as_clock(after.meaning) or after.meaning
    after.link = _link(before.meaning, after.meaning, between, word_before(pieces, before))
    if after.link == SAME_DAY:
        before.meaning, after.meaning = _on_same_day(before.meaning, after.meaning)
    elif isinstance(before.meaning, Fixed) and before.meaning.type == SET:
        # This cannot wait, as the time of "every Tuesday and Thursday at 6pm" comes next.
        if after.link:
            _share(before, after)
        elif phrase in CUES["recurring-on"] and _comes_round_in(after.meaning, before.meaning):
            with suppress(Impossible):
                after.meaning = every(after.meaning)
    elif phrase in CUES["complement"] and _is_part_of(before.meaning, after.meaning):
        # A tagger may cut "the summer of 1969" in two; the summer is still that of 1969.
        whole = readings()[words_before + between + words].first
        before.meaning = whole if _is_date(whole) else before.meaning


def lend_day(pieces: Pieces, earlier: list[Expression], day: Expression) -> None:
    """The time of "at 3pm in room 5 on Friday" is on that day, unless its clause has named one before."""
    time, said = earlier[-1], day.meaning
    if not is_time(time.meaning) or not _is_date(said) or time.link == SAME_DAY:
        return
    is_day = said.day or said.weekday or said.holiday or said.numerals or said.grain == "day"
    has_day = len(earlier) > 1 and not time.link and same_clause(pieces.spaced, earlier[-2].end, time.start)
    if is_day and not has_day and same_clause(pieces.spaced, time.end, day.start):
        day.link = SAME_DAY
        time.meaning, day.meaning = _on_same_day(time.meaning, said)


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


def _link(first: Meaning | None, second: Meaning | None, between: Words, opener: str) -> str | None:
    link = link_between(between, opener)
    if link is None or first is None or second is None:
        return None
    beside = link == SAME_DAY or between in ((",",), ("-",))
    if beside and (_is_time_of(first, second) or _is_time_of(second, first)):
        return SAME_DAY
    if " ".join(between) in CUES["restating"] and is_time(second) and second.zone:
        return RESTATED if isinstance(first, Point) and first.hour is not None else None
    numbers = any(isinstance(end, Point) and end.number is not None for end in (first, second))
    if link == LIST and not numbers and isinstance(first, Point) and isinstance(second, Point):
        # "April and May 1945" share a year, while "last year and Friday" only stand side by side.
        alike = cycle_of(first) == cycle_of(second) or (first.day and (second.day or second.scale))
        return link if alike or first.hour else None
    # "1990 to the present" is a range, and "six months to June" is none.
    mixed = isinstance(first, Duration) != isinstance(second, Duration)
    return None if link == SAME_DAY or (mixed and not numbers) else link


def _is_date(meaning: Meaning | None) -> TypeGuard[Point]:
    return isinstance(meaning, Point) and meaning.hour is None and completeness(meaning) > 0


def as_clock(meaning: Meaning | None) -> Point | None:
    """The time that a lone year, such as 1015, could be."""
    year = meaning.year if isinstance(meaning, Point) else None
    if year and 1000 <= year <= 2400 and year % 100 < 60 and meaning == Point(year=year):
        return Point(hour=year // 100, minute=year % 100, meridiem="24")
    return None


def _is_hour(meaning: Meaning | None) -> TypeGuard[Point]:
    return isinstance(meaning, Point) and meaning.number in range(1, 25)


def _has_hours(pieces: Pieces, earlier: list[Expression], day: Meaning | None) -> bool:
    """Whether the number before a day is an hour, as in "9 to 5 on Monday" and "at 9 every day"."""
    if isinstance(day, Fixed):
        return word_before(pieces, earlier[-1]) in CUES["clock-time"]
    ends_range = earlier[-1].link == RANGE and _is_hour(earlier[-2].meaning)
    return ends_range and _is_named_day(day)


def _is_named_day(meaning: Meaning | None) -> bool:
    return _is_date(meaning) and bool(meaning.weekday or meaning.grain == "day")


def _comes_round_in(day: Meaning | None, period: Fixed) -> TypeGuard[Point]:
    """As in "every year on May 5", but not in "twice daily on Monday"."""
    return (
        _is_date(day)
        and completeness(day) < 4
        and not day.numerals
        and cycle_of(day) == _CYCLES.get(period.value or "")
    )


def _is_part_of(part: Meaning | None, whole: Meaning | None) -> bool:
    return _is_date(part) and _is_date(whole) and part.year is None and completeness(whole) > 1


def is_time(meaning: Meaning | None) -> TypeGuard[Point]:
    return (
        isinstance(meaning, Point)
        and completeness(meaning) == 0
        and (meaning.hour, meaning.day_part) != (None, None)
    )


def _is_time_of(time: Meaning, day: Meaning) -> bool:
    if not is_time(time):
        return False
    if isinstance(day, Fixed):
        return day.type == SET
    return _is_date(day) or (is_time(day) and day.hour is None and time.hour is not None)


def _on_same_day(first: Meaning | None, second: Meaning | None) -> tuple[Meaning | None, Meaning | None]:
    return _with_day(first, second), _with_day(second, first)


def _with_day(time: Meaning | None, day: Meaning | None) -> Meaning | None:
    """The time of "every Monday at 4pm" recurs too, and that of "last night at 2" lies in that night."""
    if not is_time(time) or time.hour is None:
        return time
    if isinstance(day, Fixed):
        with suppress(Impossible):
            recurring = every_at(day, time)
            return recurring if recurring != day else time._replace(origin=UNKNOWN)
    if isinstance(day, Point):
        if day.origin == MENTION:
            # "The next day" must be counted once only, so the time is left to follow it.
            return time._replace(day_part=time.day_part or day.day_part)
        clock = {name: field for name, field in time._asdict().items() if field is not None}
        return day._replace(**{"mod": None, **clock})
    return time
