"""Candidates for what a time of day leaves out: its day, and its half of the day."""

from collections.abc import Iterator

from ..calendar.moments import Moment, bounds
from ..calendar.occurrences import gap
from ..calendar.placing import with_time
from ..calendar.shifting import days_on
from ..cues.text import CuedText
from ..link.expression import Expression
from ..link.sorts import is_date, is_time, names_a_day
from ..meanings import Point
from .candidates import Buckets, Candidate, Feature, side_of
from .origins import UNDATED
from .reasons import near_now
from .scene import Scene
from .signals import direction_signals, rule_signals, tense_signal

_RANKS = ("last", "second last", "third last")
_LOOKED_AT, _PARAGRAPH = 8, 80
_LONGEST_ENTRY = 4
"""How many words may stand beside an expression on a line of a form or a notice."""
_LATE, _EARLY = "20", "06:00"
_SAME_OCCASION = 10
_LINES = Buckets("lines", 0, 1, 2, 4, 8)
_STOPS = Buckets("stops", 0, 1, 2, 4)
_HOURS = Buckets("hours", 0, 3, 6, 12)
_DAY_CUES = ("morning", "evening")


def days(scene: Scene, expression: Expression, time: Point) -> Iterator[Candidate]:
    """The days named around a time, the document's, and none for a habit."""
    sort, genre = "time" if time.hour is not None else "part of day", scene.genre
    tense = tense_signal(scene, expression)
    for rank, day, moment in _days_around(scene, expression) if not expression.is_stamp else ():
        features = _relation(scene, expression, day, rank)
        is_apart = features[0][-1] != "up to 0 stops"
        features += [("day", sort, "elsewhere" if is_apart else "in its sentence", genre)]
        if is_apart and scene.now and moment.year and not _is_entry(scene.text, expression):
            features.append(("day", side_of(gap(moment, scene.now)), tense.partition(",")[0]))
        start, overnight = after_midnight(moment, time, day.index < expression.index)
        reasons = ("day elsewhere" if is_apart else "day", day), *[("overnight", day)] * overnight
        yield Candidate(start, features, reasons, day)
    if now := scene.now:
        has_passed = time.hour is not None and not time.zone and with_time(now, time).time < now.time[:5]
        if scene.linked.prefer and time.hour is not None:
            signal = direction_signals(scene, expression)[0]
            for side, step in ("back", has_passed - 1), ("ahead", has_passed):
                # Without a clock, the present is the whole of its day.
                start = days_on(now, step if now.time else 0)
                yield Candidate(start, [("direction", side, signal)], (near_now(scene, "near"),))
        elif scene.scheduling and has_passed and not expression.is_stamp and not tense.startswith("past"):
            yield Candidate(days_on(now, 1), [], (("passed",),))
        else:
            yield Candidate(now, [("day", sort, "the present", genre)], (near_now(scene, "near"),))
    if scene.linked.prefer:
        return
    features = [
        ("rule", sort),
        ("rule", sort, genre),
        *(("rule", sort, each) for each in rule_signals(scene, expression)),
    ]
    features += [("rule", "a lone word", genre)] * (len(expression.words) == 1 and time.hour is None)
    yield Candidate(UNDATED, features, (("generic",) if now else ("unanchored",),))


def after_midnight(day: Moment, time: Point, follows: bool) -> tuple[Moment, bool]:
    """The small hours of a night, or after a late evening, are on the next day. True if that is a guess."""
    own = with_time(Moment("day"), time).time if time.hour is not None else "24"
    if day.time == "NI":
        return days_on(day, own < "06"), False
    is_later = follows and _LATE <= day.time <= "24" and own <= _EARLY and not time.zone
    return days_on(day, is_later), is_later


def _days_around(scene: Scene, time: Expression) -> Iterator[tuple[str, Expression, Moment]]:
    expressions, ranks, seen = scene.linked.expressions, iter(_RANKS), set()
    for other in reversed(expressions[max(time.index - _LOOKED_AT, 0) : time.index]):
        if other.is_stamp or other.stamp is not time.stamp:
            break
        if other.is_doubtful or not (isinstance(other.meaning, Point) or other.event):
            continue
        moment = scene.moment_of(other) or (UNDATED if other.event else None)
        is_day = moment and moment.grain == "day" and (bounds(moment) or not is_time(other.meaning))
        if moment and is_day and moment[:5] not in seen:
            seen.add(moment[:5])
            if not (rank := next(ranks, None)):
                break
            yield rank, other, moment
    for other in expressions[time.index + 1 : time.index + _LOOKED_AT]:
        if other.start - time.end > _PARAGRAPH or other.is_stamp:
            break
        if names_a_day(other.meaning) and (moment := scene.moment_of(other)):
            yield "next", other, moment
            break


def _relation(scene: Scene, time: Expression, day: Expression, rank: str) -> list[Feature]:
    text, way = scene.text, "after" if rank == "next" else "before"
    start, end = (time.end, day.start) if rank == "next" else (day.end, time.start)
    stops = text.stops_between(start, end) if end - start <= _PARAGRAPH else _PARAGRAPH
    features: list[Feature] = [("day", way, _STOPS(stops)), ("day", rank)]
    if scene.scheduling:
        features.append(("day", way, "scheduling"))
    between = scene.linked.expressions[day.index + 1 : time.index]
    if stops and any(
        is_date(each.meaning) and each.lead and not names_a_day(each.meaning) for each in between
    ):
        features.append(("day", "a week or month between"))
    if stops < _PARAGRAPH and _is_entry(text, time) and _is_entry(text, day):
        lines = sum(
            text.starts_line(index) and not text.spaced[index].isspace() for index in range(start, end + 1)
        )
        features.append(("day", way, "in a form", _LINES(lines)))
    elif not stops and rank == "next":
        is_apart = (
            text.holds("conjunction", start, end)
            or scene.tenses.has_verb(start, end)
            or ";" in text.words(start, end)
        )
        features.append(("day", way, "other clause" if is_apart else "same clause"))
    is_limit = "limit" in day.lead and "limit" not in time.lead and "until" not in day.lead
    if (is_limit and (stops or rank == "next")) or (text.word(day.end) == ")" and stops):
        features.append(("day", "by the way"))
    return features


def _is_entry(text: CuedText, expression: Expression) -> bool:
    """Whether it is the value of a form's field, or fills most of a line."""
    first, last = text.line(expression.start, expression.end)
    if 0 < text.label_end(first) < expression.start:
        first = text.label_end(first)
    others = sum(map(str.isalpha, text.words(first, expression.start) + text.words(expression.end, last)))
    return not others or (others <= _LONGEST_ENTRY and text.word(last - 1) not in ".?!")


def lacks_half_of_day(expression: Expression, point: Point) -> bool:
    """Programs write the 24-hour clock: a time with seconds, or one after a date in digits."""
    if point.hour is None or not 0 < point.hour < 12 or point.meridiem or point.day_part:
        return False
    after_digits = (
        point.year is not None and len(expression.words[0]) >= 8 and expression.words[0][0].isdecimal()
    )
    return not (point.second is not None or after_digits or expression.is_stamp)


def afternoon_features(scene: Scene, expression: Expression, time: Point) -> list[Feature]:
    """What speaks for pm and against am."""
    text, hour = scene.text, time.hour or 0
    features: list[Feature] = [("pm", f"hour {hour}")]
    if time.zone in ("+00", "Z") and time.minute is not None or _has_24_hour_mark(text, expression):
        features.append(("pm", "24-hour clock"))
    last = (
        scene.trail[0]
        if scene.trail and expression.start - scene.trail[0].expression.end < _PARAGRAPH
        else None
    )
    day = expression.guide.expression if expression.guide else last and last.expression
    moment = day and scene.moment_of(day)
    if moment and moment.time.isalpha():
        features.append(("pm", "its day's morning" if moment.time == "MO" else "its day's later part"))
    own = range(*text.sentence(expression.start, expression.end))
    others = range(*text.sentence(day.start, day.end)) if day and not is_time(day.meaning) else ()
    for index in (*sorted(own, key=lambda index: abs(index - expression.start)), *others):
        if kinds := [
            kind for kind in _DAY_CUES if kind in text.at(index) and hour >= (3 if kind == "morning" else 5)
        ]:
            features.append(
                ("pm", kinds[0], "beside it" if abs(index - expression.start) <= 3 else "further off")
            )
            break
    if last and last.moment.time[:2].isdecimal() and is_time(time) and not (time.zone or expression.recurs):
        start = last.expression.end
        if 0 < expression.start - start <= _SAME_OCCASION and ";" not in text.words(start, expression.start):
            wait = (
                hour + (time.minute or 0) / 60 - int(last.moment.time[:2]) - int(last.moment.time[3:5]) / 60
            )
            half = "am" if wait % 24 < (wait + 12) % 24 else "pm"
            features.append(("pm", f"{half} follows the last time", _HOURS(wait % 12)))
    return features


def _has_24_hour_mark(text: CuedText, expression: Expression) -> bool:
    """Where people write "18:45" and "18h", "6:45" and "6h" are in the morning."""
    marks, words = text.locale.cues["24-hour-mark"], text.words(expression.start, expression.end)
    return any(
        word[:1].isdecimal() and (following in marks or not marks.isdisjoint(word))
        for word, following in zip(words, [*words[1:], ""])
    )
