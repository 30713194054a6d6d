"""The expressions of a text in reading order, with their meanings."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence

from ...text.spans import CharSpan
from ..cues.tense import Tenses
from ..cues.text import CuedText, Kinds
from ..meanings import NOW, UNKNOWN, Duration, Fixed, Meaning, Point
from ..phrase.spans import SpanMeaning, Words, span_meanings, words_of
from .expression import SAME_DAY, Expression
from .habits import repeat_opening_hours, repeat_position
from .joints import LONGEST_LINK, cues_between, join, lend_day, share_along
from .places import past_gloss, zone_after, zone_before
from .sorts import as_clock, clock_of, in_english, is_date, is_set, is_this, is_time, names_a_day

_LONGEST_WAY_TO_A_DAY = 8
_LONGEST_PLAIN_LENGTH = 4
_SURE_SCORE = 0.7
_THIS_MINUTE = Point(shift=(("minute", 0),), origin=NOW)


def read_spans(
    tenses: Tenses, spans: Sequence[CharSpan], terms: Mapping[Words, SpanMeaning], is_typed: bool
) -> tuple[list[Expression], list[Expression]]:
    """The first expression of each span, and all of them: a range in one span is two."""
    firsts: list[Expression] = []
    expressions: list[Expression] = []
    numbers, has_weekdays, has_positions = [], False, False
    text = tenses.text
    ends, spaced, meanings = text.pieces.ends, text.spaced, span_meanings(text.locale)
    for start_char, end_char, _, rule_id, score in spans:
        start, end = bisect_right(ends, start_char), bisect_left(ends, end_char) + 1
        own = spaced[start:end]
        words, reading = meanings[(rule_id, *own)]
        if terms:
            reading = terms.get(words_of(text.pieces.surface(start, end)), reading)
        if is_typed and getattr(reading.first, "value", None) == "PRESENT_REF":
            reading = reading._replace(first=_THIS_MINUTE)
        if not words:
            start = end = 1
        elif "." in own:
            text.inside_spans.update(range(start, end - 1))
        expression = Expression(
            len(expressions), start, end, words, reading.first, text.leading(start, end), score
        )
        if "limit" in expression.lead and (latest := text.at(end).get("at-the-latest")):
            expression.lead = {**expression.lead, "no-later": latest}
        if isinstance(point := reading.first, Point):
            _reconsider(text, expression, point, score)
            has_weekdays, has_positions = (
                has_weekdays or bool(point.weekday),
                has_positions or bool(point.nth),
            )
            if point.number is not None or (point.year and len(words) == 1):
                numbers.append(len(expressions))
        firsts.append(expression)
        expressions.append(expression)
        if reading.second is not None:
            expressions.append(Expression(len(expressions), start, end, words, reading.second, {}, score))
            expressions[-1].link = reading.link
        elif end - start > _LONGEST_PLAIN_LENGTH and isinstance(reading.first, Duration):
            expressions += _whole_of(text, expression)
    for position in reversed(numbers):
        _read_as_hour(text, expressions, position)
    for expression in expressions if has_positions else ():
        repeat_position(tenses, expression)
    if has_weekdays:
        repeat_opening_hours(tenses, expressions)
    _link(tenses, expressions)
    return firsts, expressions


def _whole_of(text: CuedText, length: Expression) -> list[Expression]:
    """The year inside the span "the first nine months of 2023", which has no record of its own."""
    owner = next((index for index in range(length.start, length.end) if "owner" in text.at(index)), 0)
    words = text.words(owner + 1, length.end)
    is_part = owner and text.kinds_within(("first-part", "last-part"), length.start, owner)
    whole = in_english(*words) if is_part else None
    return (
        [
            Expression(
                length.index + 1,
                owner + 1,
                length.end,
                tuple(words),
                whole,
                text.before(owner + 1),
                length.score,
            )
        ]
        if is_date(whole)
        else []
    )


def _link(tenses: Tenses, expressions: list[Expression]) -> None:
    text = tenses.text
    earlier: list[Expression] = []
    series_end = 0
    for expression in expressions:
        said = expression.meaning
        if said.hour is not None if isinstance(said, Point) else clock_of(said):
            _add_zone(text, expression, expression, earlier)
        gap = expression.start - earlier[-1].end if earlier else -1
        if is_set(said):
            series_end = text.sentence_end(expression.end)
        elif expression.start < series_end and _is_time_of_series(expression, earlier):
            gap = -1
        if 0 <= gap <= LONGEST_LINK:
            join(tenses, earlier, expression)
        if 0 < gap <= _LONGEST_WAY_TO_A_DAY and not (expression.link or "except" in expression.lead):
            lend_day(tenses, earlier, expression)
        if expression.link == SAME_DAY and clock_of(earlier[-1].meaning):
            _add_zone(text, earlier[-1], expression, [])
        earlier.append(expression)
    if any(expression.link for expression in expressions):
        share_along(expressions)


def _is_time_of_series(time: Expression, earlier: list[Expression]) -> bool:
    """The 7am of "daily except Sundays at 7am", and of "daily until May 3 from 7am", is not that day's."""
    day = next(each for each in reversed(earlier) if not each.link or "until" in each.lead or not each.index)
    is_apart = "except" in day.lead or ("until" in day.lead and "clock-time" not in time.lead)
    return is_apart and is_time(time.meaning) and not is_time(earlier[-1].meaning)


def _joint(text: CuedText, expressions: list[Expression], position: int) -> Kinds:
    """The cues between the expression at this position and the one before it."""
    if not 0 < position < len(expressions):
        return {}
    before, after = expressions[position - 1 : position + 1]
    return (
        cues_between(text, before.end, after.start) if 0 <= after.start - before.end <= LONGEST_LINK else {}
    )


def _joined_to(text: CuedText, expressions: list[Expression], position: int) -> Meaning | None:
    """The meaning of the next expression, if the two make a range or a list."""
    joint = _joint(text, expressions, position + 1)
    return expressions[position + 1].meaning if "range" in joint or "list" in joint else None


def _read_as_hour(text: CuedText, expressions: list[Expression], position: int) -> None:
    """A number is a time in "at 9", "6-7pm" and "on 9 May at 1945", but not in "at 3 and 6 months"."""
    expression = expressions[position]
    point, lead = expression.meaning, expression.lead
    assert isinstance(point, Point)
    number, clock = point.number, as_clock(point)
    if isinstance(number, int) and (number <= 24 or (100 <= number <= 2400 and number % 100 < 60)):
        clock = Point(hour=number) if number <= 24 else Point(hour=number // 100, minute=number % 100)
    if not clock or expression.link:
        return
    ahead = _joint(text, expressions, position + 1)
    following = _joined_to(text, expressions, position)
    if isinstance(following, Point) and following.hour is not None:
        behind = _joint(text, expressions, position)
        ends_dates = ("range" in behind or "list" in behind) and text.word(expression.start - 1) != ","
        is_hour = (
            "range" in ahead or (not point.year and text.word(expression.end) != ",")
        ) and not ends_dates
        clock = clock._replace(meridiem=None) if (clock.hour or 0) <= 12 else clock
    elif point.year:
        # After "at", 1015 is likelier a time, and 2014 is one only if it follows its day.
        follows_day = bool(_joint(text, expressions, position)) and names_a_day(
            expressions[position - 1].meaning
        )
        is_hour = "clock-time" in lead and (
            follows_day or (point.year < 1800 and {"range", "scene"}.isdisjoint(lead))
        )
    else:
        while isinstance(following, Point) and following.number is not None:
            position += 1
            following = _joined_to(text, expressions, position)
        is_hour = following is None and (
            "clock-time" in lead or ("near-a-time" in lead and clock.minute is None)
        )
    if is_hour:
        expression.meaning, expression.is_doubtful = clock, False


def _add_zone(text: CuedText, time: Expression, last: Expression, earlier: list[Expression]) -> None:
    """Give a time the zone that a place names. `last` is the time or its day, and takes in the place."""
    meaning, clock = time.meaning, clock_of(time.meaning)
    if not clock:
        return
    if clock.zone:
        last.end = past_gloss(text, last.end)
        return
    zone, last.end = zone_after(text, last.start, last.end) or (zone_before(text, time.start), last.end)
    if not zone and earlier and earlier[-1].end == time.start:
        zone = zone_before(text, earlier[-1].start)
    if zone and isinstance(meaning, Fixed) and meaning.recurrence:
        time.meaning = meaning._replace(recurrence=meaning.recurrence._replace(at=clock._replace(zone=zone)))
    elif zone:
        time.meaning = clock._replace(zone=zone)


def _reconsider(text: CuedText, expression: Expression, point: Point, score: float) -> None:
    """Mend a meaning that the words beside the span contradict."""
    if (
        "fiscal" in expression.lead
        and not point.month
        and (point.year or point.quarter or point.half or point.grain == "year")
    ):
        expression.meaning = point._replace(fiscal=1)
    elif point.year:
        if point.month is None and point == Point(point.year, mod=point.mod):
            is_amount = "amount" in expression.lead or "amount" in text.at(expression.start)
            expression.is_doubtful = score < _SURE_SCORE or is_amount or "measure" in text.at(expression.end)
    elif point.week and point == Point(week=point.week):
        if "owner" in text.at(expression.end) or "course" in expression.lead:
            # "Week 12 of treatment" is no week of the calendar.
            expression.meaning = Point(shift=(("week", point.week),), grain="week", origin=UNKNOWN, event="")
    elif (
        is_this(point, "year") and not (point.origin or point.fiscal) and "closing" in text.at(expression.end)
    ):
        # "The year ended March 31" is no calendar year.
        expression.meaning = Duration((("year", 1),))
    elif is_this(point, "hour") and not point.origin and "length" in expression.lead:
        expression.meaning = Duration((("hour", 1),))
    elif 2 <= len(expression.words) <= 3 and is_time(point):
        # Only its capital tells the half-year "1H23" from the time "1h23".
        if point.hour in (1, 2) and text.spaced[expression.start + 1] == "H":
            expression.meaning = Point(half=point.hour, short_year=point.minute)
        else:
            expression.meaning = _as_length(expression, point) or point


def _as_length(expression: Expression, time: Point) -> Duration | None:
    """What looks like a time is a length of time in "for one night" and "in 1h30"."""
    words, lead = expression.words, expression.lead
    if "lasting" in lead and time.minute and isinstance(in_english("2", words[-1]), Duration):
        # "It took 2:30 hours"
        return Duration((("hour", time.hour), ("minute", time.minute)), bare=1)
    if len(words) == 2 and "length" in lead:
        length = in_english(lead["length"].meaning, *words)
        return length if isinstance(length, Duration) else None
    if words[1] == "h" and "lasting" in lead and time.minute:
        return Duration((("hour", time.hour), ("minute", time.minute)), bare=1)
    return None
