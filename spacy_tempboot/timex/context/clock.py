"""What a time of day leaves out: its day, and its half of the day."""

from bisect import bisect_left, bisect_right

from ..calendar.moments import Moment, bounds
from ..meanings import DATE, Point
from .cued_text import CuedText
from .expression import Expression
from .sorts import is_date, is_time, names_a_day
from .tense import Tenses
from .verbs import PARTICIPLE, PRESENT_TENSE

_SENTENCE, _PARAGRAPH = 30, 80
"""How many pieces may part a time from its day."""
_FORM_LINES = 4
_LONGEST_ENTRY = 4
"""How many words may stand beside an expression on a line of a form or a notice."""
_FIRST_MORNING_HOUR = 7
_FIRST_EVENING_HOUR = 5


def lacks_half_of_day(point: Point) -> bool:
    return point.hour is not None and 0 < point.hour < 12 and not (point.meridiem or point.day_part)


def is_machine_time(expression: Expression, point: Point) -> bool:
    """Programs write the 24-hour clock: a time with seconds, or one after a date in digits."""
    after_digits = (
        point.year is not None and len(expression.words[0]) >= 8 and expression.words[0][0].isdecimal()
    )
    return point.second is not None or after_digits or expression.is_stamp


def likely_meridiem(
    text: CuedText, expression: Expression, hour: int, day: Expression | None, in_order: str | None
) -> str:
    """By the part of its day, or by the nearest cue in its own sentence or in that of its day.

    `in_order` is the half that follows on from the time before it. Only a cue close by outranks that.
    """
    if in_order and not any(
        text.holds(kind, expression.start - 3, expression.end + 1) for kind in ("morning", "evening")
    ):
        return in_order
    if day and day.moment and day.moment.time.isalpha():
        return "am" if day.moment.time == "MO" else "pm"
    own = range(*text.sentence(expression.start, expression.end))
    is_elsewhere = day and day.start not in own and not is_time(day.meaning)
    others = range(*text.sentence(day.start, day.end)) if day and is_elsewhere else ()
    for index in (*sorted(own, key=lambda index: abs(index - expression.start)), *others):
        kinds = text.at(index)
        if "morning" in kinds and hour >= 3:
            return "am"
        if "evening" in kinds and hour >= _FIRST_EVENING_HOUR:
            return "pm"
    return "am" if hour >= _FIRST_MORNING_HOUR or _has_24_hour_mark(text, expression) else "pm"


def _has_24_hour_mark(text: CuedText, expression: Expression) -> bool:
    """Where people write "18:45" and "18h", "6:45" and "6h" are in the morning."""
    marks, words = text.locale.cues["24-hour-mark"], text.words(expression.start, expression.end)
    return any(
        word[:1].isdecimal() and (following in marks or not marks.isdisjoint(word))
        for word, following in zip(words, [*words[1:], ""])
    )


class DayFinder:
    """Finds the expression that gives its day to a time which has none beside it."""

    def __init__(self, tenses: Tenses, expressions: list[Expression], scheduling: bool) -> None:
        self.tenses, self.text = tenses, tenses.text
        self.scheduling = scheduling
        self.dates = [
            expression
            for expression in expressions
            if (isinstance(expression.meaning, Point) or expression.event)
            and not (expression.is_stamp or expression.doubtful)
        ]
        self._starts = [expression.start for expression in self.dates]

    def day_of(self, time: Expression, end: int, now: Moment | None) -> Expression | None:
        """`end` is that of the time's range. A day later in the text may not have been read yet."""
        earlier = self._earlier(time, now)
        if (
            earlier
            and time.start - earlier.end < _SENTENCE
            and not self.text.stops_between(earlier.end, time.start)
        ) and not (self._is_entry(time.start, end) and self._lines_between(earlier.end, time.start)):
            return earlier
        later = self._later(end)
        if later and self._belongs_to_later(time, end, earlier, later):
            return later
        return earlier if earlier and self._carries_over(earlier, time, end, now) else None

    def _earlier(self, time: Expression, now: Moment | None) -> Expression | None:
        position = bisect_left(self._starts, time.start)
        dates = self.dates[max(position - 8, 0) : position]
        if len(dates) > 1 and self._is_by_the_way(dates[-1], dates[-2], time):
            dates.pop()
        for date in reversed(dates):
            if not date.moment:
                if date.attributes.get("type") == DATE or "anchor" in date.attributes:
                    is_near = time.start - date.end < _SENTENCE and not self.text.stops_between(
                        date.end, time.start
                    )
                    return date if is_near else None
                continue
            apart = self.scheduling and self.text.stops_between(
                date.end, min(time.start, date.end + _PARAGRAPH)
            )
            if date.moment.grain == "day":
                # A notice may mention past days between its date and its time.
                if not (
                    apart and _side(date.moment, now) < 0 and not self.tenses.at(time.start, time.end).is_past
                ):
                    return date
            elif is_date(date.meaning) and date.moment.grain in ("week", "month") and self._is_sentence(date):
                return None
        return None

    def _is_by_the_way(self, date: Expression, main: Expression, time: Expression) -> bool:
        """As the Thursday of "The party is on Saturday (reply by Thursday). It starts at 8"."""
        text = self.text
        if not (main.moment and main.moment.grain == "day") or date.link or date.start - main.end > _SENTENCE:
            return False
        is_limit = "limit" in date.lead and "limit" not in time.lead and "until" not in date.lead
        is_aside = "(" in text.words(main.end, date.start) and text.word(date.end) == ")"
        return (is_limit or is_aside) and bool(text.stops_between(date.end, time.start))

    def _later(self, end: int) -> Expression | None:
        position = bisect_right(self._starts, end - 1)
        return next((date for date in self.dates[position : position + 6] if names_a_day(date.meaning)), None)

    def _belongs_to_later(
        self, time: Expression, end: int, earlier: Expression | None, later: Expression
    ) -> bool:
        text, gap = self.text, later.start - end
        if gap > _PARAGRAPH or "limit" in later.lead:
            return False
        if self._is_entry(time.start, end) and self._is_entry(later.start, later.end):
            lines = self._lines_between(end, later.start)
            if (
                earlier
                and self._is_entry(earlier.start, earlier.end)
                and time.start - earlier.end < _PARAGRAPH
            ):
                return lines < self._lines_between(earlier.end, time.start)
            if lines <= _FORM_LINES:
                return True
        is_one_clause = not text.stops_between(end, later.start) and ";" not in text.words(end, later.start)
        is_aside = text.word(end) == text.word(later.start - 2) == "," and "recurring-on" in later.lead
        if is_one_clause and is_aside and gap < _SENTENCE and not earlier:
            # "At 9, or as soon after as may be, on 18 March"
            return not text.holds("conjunction", end, later.start)
        if gap < _SENTENCE // 2 and is_one_clause:
            verbs = self.tenses.verbs
            if not (
                text.holds("conjunction", end, later.start) or any(map(verbs.kind, range(end, later.start)))
            ):
                return self.scheduling or not earlier or time.start - earlier.end > gap
        return self.scheduling and not earlier and not self.tenses.at(later.start, later.end).is_past

    def _carries_over(self, day: Expression, time: Expression, end: int, now: Moment | None) -> bool:
        """Whether a time in a later sentence is still on this day."""
        if not (day.moment and isinstance(time.meaning, Point)):
            return False
        side, tense = _side(day.moment, now), self.tenses.at(time.start, time.end)
        is_entry = self._is_entry(time.start, end)
        # In a notice, "refreshments served at 3" is not past.
        is_past = (
            tense.is_past
            and tense.close
            and not (self.scheduling and self.tenses.verbs.kind(tense.verb) == PARTICIPLE)
        )
        if not is_entry and (
            is_past if side > 0 else side < 0 and (tense.looks_ahead or tense.kind == PRESENT_TENSE)
        ):
            return False
        if self.scheduling:
            return True
        if time.start - day.end > _PARAGRAPH:
            return False
        stops = self.text.stops_between(day.end, time.start)
        if time.meaning.hour is None and side <= 0:
            return stops <= 1 and tense.is_past and time.start - day.end < _SENTENCE
        return stops <= (2 * _FORM_LINES if is_entry else 2)

    def _is_entry(self, start: int, end: int) -> bool:
        """Whether some pieces are the value of a form's field, or fill most of a line."""
        first, last = self.text.line(start, end)
        if 0 < self.text.label_end(first) < start:
            first = self.text.label_end(first)
        others = [
            word for word in self.text.words(first, start) + self.text.words(end, last) if word.isalpha()
        ]
        return len(others) <= _LONGEST_ENTRY and self.text.word(last - 1) not in ".?!" or not others

    def _is_sentence(self, date: Expression) -> bool:
        """Whether a date closes a short sentence of its own, as in a list of things to do."""
        first, last = self.text.sentence(date.start, date.end)
        return last - date.end <= 1 and date.start - first <= _LONGEST_ENTRY

    def _lines_between(self, start: int, end: int) -> int:
        text = self.text
        return sum(
            text.starts_line(index) and not text.spaced[index].isspace() for index in range(start, end + 1)
        )


def _side(day: Moment, now: Moment | None) -> int:
    """-1 for a day before the document's, 1 for one after it, and 0 if it is the same or unknown."""
    known, today = bounds(day), now and bounds(now)
    return (known[0] > today[0]) - (known[0] < today[0]) if known and today else 0
