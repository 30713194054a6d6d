"""Links between neighbouring expressions, through which each completes the other."""

from typing import TypeGuard

from ..calendar.placing import cycle_of, hour_of_day
from ..cues.tense import Tenses
from ..cues.text import Cue, CuedText, Kinds
from ..meanings import MENTION, NOW, Duration, Impossible, Meaning, Point
from ..phrase.ranges import LIST, RANGE, completeness, share
from .expression import RESTATED, SAME_DAY, Expression
from .habits import repeat_days, repeat_later_day, series_day
from .sorts import as_clock, clock_of, in_english, is_date, is_set, is_this, is_time, names_a_day

LONGEST_LINK = 3
"""In pieces."""
_LONGEST_MOVE = 12
_LONGEST_SLOT = 4
"""In expressions."""
_LINKS = frozenset(("range", "list", "same-day"))
_TOUCHING: Kinds = {"same-day": Cue(0, "")}


def join(tenses: Tenses, earlier: list[Expression], after: Expression) -> None:
    """Link an expression to the one just before it, and let each complete the other."""
    text, before = tenses.text, earlier[-1]
    between, words = cues_between(text, before.end, after.start), text.words(before.end, after.start)
    _find_hours(earlier, after, between)
    if between is _TOUCHING and _put_in_week(earlier, after):
        return
    after.link = _link(before, after, between, words)
    if after.link == RANGE and _is_moved_to(text, after):
        after.link = LIST if is_time(after.meaning) else None
    if (
        after.link in (SAME_DAY, LIST)
        and text.starts_line(after.start)
        and is_set(after.meaning)
        and before.recurs
    ):
        after.link = None
        return
    if after.link == SAME_DAY and _opens_next_slot(text, earlier, after, words):
        after.link = None
        return
    adjoins = between is _TOUCHING or words == [","]
    if after.link == SAME_DAY:
        _share_day(before, after)
    elif before.recurs and after.link and is_time(after.meaning):
        after.recurs = before.recurs
    elif (
        is_set(before.meaning)
        and is_time(after.meaning)
        and (after.link == RANGE or after.link and _has_clock(before.meaning))
    ):
        after.recurs = before.meaning
    elif is_set(before.meaning):
        # This cannot wait, as the time of "every Tuesday and Thursday at 6pm" comes next.
        if after.link:
            _share(before, after)
        elif (adjoins or "recurring-on" in between or words == ["("]) and (
            day := series_day(after.meaning, before.meaning)
        ):
            after.meaning, after.link = day, SAME_DAY
        elif adjoins and is_set(after.meaning):
            after.link = SAME_DAY
    elif is_set(after.meaning) and adjoins:
        repeat_days(earlier, after)
    elif "closing" in between:
        _close_period(before, after)
    elif not after.link:
        _complete_date(text, before, after, between)


def _is_moved_to(text: CuedText, date: Expression) -> bool:
    """As the Friday of "moved from Monday to Friday". "The change window is 11pm to 7am" moves nothing."""
    first, last = text.sentence(date.start, date.end)
    near = range(
        max(first, date.start - _LONGEST_MOVE), last if text.locale.cues["verb-last"] else date.end + 1
    )
    if "goal" not in date.lead or not text.holds("moving", near.start, near.stop):
        return False
    return any("moving" in text.at(index) and "determiner" not in text.before(index) for index in near)


def _opens_next_slot(text: CuedText, earlier: list[Expression], after: Expression, words: list[str]) -> bool:
    """In "Mon 9-11am, Tue 1-3pm", the comma follows a day that has its time."""
    before = earlier[-1]
    if words != [","] and not any(map(text.starts_line, range(before.end, after.start + 1))):
        return False
    points = []
    for expression in reversed(earlier[-_LONGEST_SLOT:]):
        points += [expression.meaning] if isinstance(expression.meaning, Point) else []
        if not expression.link:
            break
    days = [point for point in points if completeness(point)]
    if not (days and any(point.hour is not None for point in points) and isinstance(after.meaning, Point)):
        return False
    if is_time(after.meaning):
        return is_date(before.meaning)
    # The date of "Friday 3pm, 5 April" is that Friday's.
    return bool(after.meaning.weekday) or any(completeness(day) > 1 for day in days)


def _put_in_week(earlier: list[Expression], week: Expression) -> bool:
    """The days of "Monday to Friday 9-5 next week" lie in that week."""
    frame = week.meaning
    if not (is_date(frame) and frame.grain == "week" and frame.origin == NOW and not frame.weekday):
        return False
    first = next(index for index in reversed(range(len(earlier))) if not (index and earlier[index].link))
    days = [
        (e, e.meaning)
        for e in earlier[first:]
        if isinstance(e.meaning, Point) and completeness(e.meaning) == 1
    ]
    for expression, day in days:
        expression.meaning = day._replace(shift=frame.shift, grain="week", origin=NOW)
    return bool(days)


def _find_hours(earlier: list[Expression], after: Expression, between: Kinds) -> None:
    """The numbers of "9 to 5 on Monday" and "tomorrow between 9 and 11" are hours."""
    before = earlier[-1]
    if _is_hour(before.meaning) and before.link == RANGE and _is_hour(earlier[-2].meaning):
        if _has_hours(after.meaning):
            before.meaning = Point(hour=int(before.meaning.number or 0))
    elif _is_hour(after.meaning) and "range-opener" in between and _has_hours(before.meaning):
        after.meaning = Point(hour=int(after.meaning.number or 0))
    elif "range" in between and is_time(before.meaning) and "".join(before.words).isdecimal():
        # The end of "0900-1700" is no year.
        after.meaning = as_clock(after.meaning) or after.meaning


def _close_period(period: Expression, date: Expression) -> None:
    """As in "the quarter ended March 31"."""
    said = period.meaning
    if not (is_date(date.meaning) and date.meaning.month):
        return
    if is_this(said, "quarter") or (is_this(said, "year") and said.fiscal):
        period.meaning = said._replace(origin=date.meaning)
    elif isinstance(said, Duration) or is_this(said, "year"):
        date.closes = period


def _complete_date(text: CuedText, before: Expression, after: Expression, between: Kinds) -> None:
    """A tagger may cut "the summer of 1969" in two; the summer is still that of 1969."""
    part, whole = before.meaning, after.meaning
    if not (is_date(part) and is_date(whole) and completeness(part) < 4 and completeness(whole) > 1):
        return
    if "possessive" in text.at(after.end):
        # "On Monday after last week's gains"
        return
    if "complement" in between or "aside" in between:
        joint = between["complement"].meaning if "complement" in between else ""
        if is_date(joined := in_english(*before.words, joint, *after.words)):
            before.meaning = joined
    elif whole == Point(whole.year) and _names_its_year(text, before, after):
        before.meaning = part._replace(year=whole.year) if cycle_of(part) == "year" else part


def _names_its_year(text: CuedText, part: Expression, year: Expression) -> bool:
    """As in "the Summer Games of 1969", and after a short word that the language's cues do not list."""
    words = text.words(part.end, year.start)
    if len(words) == 1 and not text.locale.cues["owner"]:
        return words[0].isalpha() and len(words[0]) <= 3 and not year.lead
    return len(words) == 2 and "owner" in year.lead


def lend_day(tenses: Tenses, earlier: list[Expression], after: Expression) -> None:
    """Link a time and its day across other words: "at 3pm in room 5 on Friday"."""
    before = earlier[-1]
    if is_set(before.meaning):
        repeat_later_day(tenses, before, after)
        lends = is_time(after.meaning) and "clock-time" in after.lead
    elif is_time(before.meaning) and before.link != SAME_DAY and not before.recurs:
        has_day = len(earlier) > 1 and not before.link and tenses.same_clause(earlier[-2].end, before.start)
        lends = (
            not (has_day or tenses.text.starts_line(before.end))
            and "until" not in after.lead
            and (names_a_day(after.meaning) or is_set(after.meaning))
        )
    else:
        return
    if lends and tenses.same_clause(before.end, after.start):
        after.link = SAME_DAY
        _share_day(before, after)


def cues_between(text: CuedText, start: int, end: int) -> Kinds:
    """The cues that join two expressions. The stop of an abbreviation and an article may stand with them."""
    article = text.before(end).get("article")
    # In some languages one word is both an article and a link.
    if article and end - article.size >= start and _LINKS.isdisjoint(text.exactly(start, end)):
        end -= article.size
    start += (
        end - start > 1
        and text.word(start) == "." != text.word(start + 1)
        and not text.is_capitalised(start + 1)
    )
    return text.exactly(start, end) if start < end else _TOUCHING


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
        if after.link == RANGE and before.link != SAME_DAY and is_time(before.meaning):
            after.is_overnight = _ends_after_its_day(before.meaning, after)


def _ends_after_its_day(start: Point, end: Expression) -> bool:
    """The day of "22:00-06:00 on 3 May" is that of the start, unlike that of "until 6am tomorrow"."""
    point = end.meaning
    if not (isinstance(point, Point) and completeness(point) and not point.shift) or "until" in end.lead:
        return False
    has_halves = all(time.hour is not None and time.meridiem for time in (start, point))
    try:
        return has_halves and hour_of_day(point) < hour_of_day(start)
    except Impossible:
        return False


def _share(before: Expression, after: Expression) -> None:
    try:
        before.meaning, after.meaning = share(before.meaning, after.meaning)
    except Impossible:
        after.link = None
    if is_time(before.meaning) and is_time(after.meaning):
        before.recurs = after.recurs = before.recurs or after.recurs


def _link(before: Expression, after: Expression, between: Kinds, words: list[str]) -> str | None:
    first, second = before.meaning, after.meaning
    own, other = clock_of(first), clock_of(second)
    is_elsewhere = (
        own
        and other
        and is_time(second)
        and other.zone
        and (own.zone or words == ["("])
        and other.zone != own.zone
    )
    if is_elsewhere and all(word in "()[]/|,=" for word in words):
        # "8 p.m. (1800 GMT)" gives one time twice.
        return RESTATED
    # ISO 8601 writes an interval with a slash.
    is_iso = words == ["/"] and before.words[0][4:5] == "-"
    if is_iso or "range" in between or ("pair" in between and "pair-opener" in before.lead):
        link = RANGE
    else:
        link = LIST if "list" in between else SAME_DAY if "same-day" in between else ""
    if not link or first is None or second is None:
        return None
    # One word is "to" and "at" in some languages, as in "l'an dernier à Noël".
    may_be_at = link == RANGE and "same-day" in between and "range-opener" not in before.lead
    if (
        may_be_at
        and is_date(first)
        and first.grain == "year"
        and is_date(second)
        and completeness(second) < 4
    ):
        return None
    beside = "same-day" in between or words in ([","], ["-"])
    if beside and _is_lone_period(first) and "clock-time" not in between:
        # A notice may put a time under "November 11 (next week)".
        beside = False
    if _has_clock(second):
        # The 5pm of "Fridays 9am-5pm, Saturdays 10am" is not Saturday's.
        beside = False
    if words == [","] and is_time(first) and isinstance(second, Point) and second == Point(second.year):
        # "3:30 p.m., 1295 Science Tower"
        return None
    if words == [","] and before.recurs and before.link:
        beside = False
    if link == RANGE and is_set(first) and first.recurrence and first.recurrence.at:
        # The 2pm of "every Sunday 10am-2pm" is an end.
        beside = beside and first.recurrence.at.hour is None
    if beside and (_is_time_of(first, second) or _is_time_of(second, first)):
        return SAME_DAY
    if words == ["("] and is_time(second) and second.zone:
        return None
    numbers = any(isinstance(end, Point) and end.number is not None for end in (first, second))
    if link == LIST and not numbers and isinstance(first, Point) and isinstance(second, Point):
        # "April and May 1945" share a year, while "last year and Friday" only stand side by side.
        alike = cycle_of(first) == cycle_of(second) or (first.day and (second.day or second.scale))
        return link if first.hour or (alike and is_time(first) == is_time(second)) else None
    # "1990 to the present" is a range, and "six months to June" and "every Monday until June" are none.
    mixed = isinstance(first, Duration) != isinstance(second, Duration)
    if link == RANGE and (is_set(first) or before.recurs) and is_date(second):
        at = is_set(first) and first.recurrence and first.recurrence.at
        # "Every Monday to Friday" is a range of days, and "daily until Friday" has an end.
        if completeness(second) > 1 or not (at and at.weekday):
            return None
    return None if link == SAME_DAY or (mixed and not numbers) else link


def _has_clock(series: Meaning) -> bool:
    return is_set(series) and clock_of(series) is not None


def _is_lone_period(meaning: Meaning) -> bool:
    return is_date(meaning) and not names_a_day(meaning) and not (meaning.shift and not meaning.grain)


def _is_hour(meaning: Meaning | None) -> TypeGuard[Point]:
    return isinstance(meaning, Point) and meaning.number in range(1, 25)


def _has_hours(day: Meaning | None) -> bool:
    """Whether numbers beside this day are hours. Beside "5 May" they would be days."""
    return is_set(day) or (is_date(day) and bool(day.weekday or day.grain == "day"))


def _is_time_of(time: Meaning, day: Meaning) -> bool:
    if not is_time(time):
        return False
    return is_set(day) or is_date(day) or (is_time(day) and day.hour is None and time.hour is not None)


def _share_day(first: Expression, second: Expression) -> None:
    """The time of "every Monday at 4pm" recurs too, and that of "last night at 2" lies in that night."""
    if is_time(second.meaning) and second.meaning.hour is None and is_set(first.meaning):
        second.recurs = first.meaning
    elif is_time(second.meaning) and is_time(first.meaning):
        second.recurs = first.recurs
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
                if day.day_part == "NI" and clock.hour < 5:
                    fields["day_part"] = "NI"
                time.meaning = day._replace(**{"mod": None, **fields})
