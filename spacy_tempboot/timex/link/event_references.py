"""Expressions that count from an event: "two weeks after discharge", "POD 3"."""

from collections.abc import Collection
from typing import TypeGuard

from ..calendar.durations import signed
from ..calendar.shifting import LENGTHS
from ..cues.tense import Tenses
from ..meanings import MENTION, NOW, UNKNOWN, Amounts, Duration, Meaning, Point
from .event_names import QUOTES, EventNames
from .expression import EventReference, Expression
from .sorts import is_date, is_this, is_time, names_a_day

_LONGEST_NAME, _IMPLIED_REACH = 14, 20
_SURE_LINKS = {"after-event": 1, "before-event": -1}
_IMPLIED = {"since-event": 1, "until-event": -1}
_SIGNS = _IMPLIED | _SURE_LINKS | {"from-event": 1, "owner": 1}
"""The direction that each kind of cue gives."""
_LEADING_SIGNS = {"event-then-after": 1, "event-then-before": -1, "event-then": 0}
_THE_DAY = Point(shift=(("day", 0),), grain="day")


def _can_count_from_event(meaning: Meaning | None) -> TypeGuard[Point | Duration]:
    if not isinstance(meaning, Point):
        return isinstance(meaning, Duration)
    if not meaning.shift or isinstance(meaning.origin, Point):
        return False
    return meaning.event is not None or meaning.origin == MENTION or is_this(meaning, "day", "week", "month")


def _is_anniversary(meaning: Point | Duration) -> bool:
    if not (isinstance(meaning, Point) and meaning.shift and meaning.event is not None):
        return False
    return meaning.grain == "day" and meaning.shift[0][0] in ("year", "month")


class EventFinder:
    def __init__(self, tenses: Tenses, given_names: Collection[tuple[str, ...]]) -> None:
        self.text = tenses.text
        self.names = EventNames(tenses, given_names)
        self._events_lead = any(self.text.locale.cues[kind] for kind in _LEADING_SIGNS)

    def mark(self, expressions: list[Expression]) -> None:
        """Give each expression the event that it counts from."""
        for position, expression in enumerate(expressions):
            meaning = expression.meaning
            if (
                isinstance(meaning, Point)
                and not (meaning.shift or meaning.day_part)
                and meaning.hour is None
            ):
                continue
            if _can_count_from_event(meaning):
                following = expressions[position + 1] if position + 1 < len(expressions) else None
                expression.event = self._reference(expression, meaning, following) or (
                    self._implied(expression, meaning, expressions[position - 1]) if position else None
                )
                if expression.event:
                    _extend_to_list(expressions, position, expression.event)
            elif (
                self._events_lead
                and isinstance(meaning, Point)
                and meaning.origin == NOW
                and not meaning.grain
            ):
                expression.event = self._from_leading_event(expression, meaning)
            elif is_time(meaning) and meaning.hour is None:
                self._mark_part_of_day(expression, meaning)
            elif is_time(meaning) and not expression.recurs:
                self._mark_time(expression, meaning)

    def _implied(
        self, expression: Expression, meaning: Point | Duration, earlier: Expression
    ) -> EventReference | None:
        """ "The morning after" and "30 days thereafter" count from the event or date just before them."""
        text, end = self.text, expression.end
        if not 0 <= expression.start - earlier.end <= _IMPLIED_REACH:
            return None
        if not (isinstance(meaning, Duration) or earlier.event):
            return None
        if isinstance(meaning, Duration):
            if not (link := text.at(end).get("bare-link")):
                return None
            end += link.size
            amounts: Amounts | None = signed(meaning.amounts, -1 if link.meaning == "before" else 1)
        else:
            link = text.before(end).get("bare-link") or text.at(end).get("bare-link")
            amounts = None if meaning.event else meaning.shift
        is_bare = not text.word(end)[0].isalnum() or text.starts_line(end) or "conjunction" in text.at(end)
        if not (link and amounts and (is_bare or link.meaning in ("thereafter", "thereof"))):
            return None
        if text.stops_between(earlier.end, expression.start) > 1:
            return None
        if earlier.event and link.meaning != "thereafter":
            return earlier.event._replace(amounts=amounts, end=end, is_implied=True)
        if not (earlier.event or names_a_day(earlier.meaning)):
            return None
        name = text.pieces.surface(earlier.start, earlier.end).lower()
        return EventReference(name, (), amounts, end, earlier, True)

    def _mark_time(self, expression: Expression, time: Point) -> None:
        """As in "5pm on the Closing Date"."""
        text = self.text
        link = text.at(expression.end).get("same-day")
        if not link or "article" not in text.at(expression.end + link.size):
            return
        start = text.skip(expression.end + link.size, "article")
        end = self.names.end(start, min(start + _LONGEST_NAME, len(text.spaced) - 1))
        if end - start > 1 and text.holds("event-date", start, end) and text.is_capitalised(start):
            assert _THE_DAY.shift
            expression.event = EventReference(*self.names.name_and_key(start, end), _THE_DAY.shift, end)
            expression.meaning = time._replace(shift=_THE_DAY.shift, grain="day", origin=UNKNOWN, event="")

    def _mark_part_of_day(self, expression: Expression, part: Point) -> None:
        """ "The night before surgery" is on the day before, and the night after it on the same day."""
        if event := self._reference(expression, _THE_DAY, None):
            if event.amounts == (("day", 1),) and part.day_part in ("EV", "NI"):
                event = event._replace(amounts=(("day", 0),))
            expression.event = event
            expression.meaning = part._replace(shift=event.amounts, grain="day", origin=UNKNOWN, event="")

    def _reference(
        self, expression: Expression, meaning: Point | Duration, following: Expression | None
    ) -> EventReference | None:
        text = self.text
        if isinstance(meaning, Point) and meaning.event and meaning.shift:
            return EventReference(meaning.event, (meaning.event,), meaning.shift, expression.end)
        if self._events_lead and (reference := self._from_leading_event(expression, meaning)):
            return reference
        link = self._link_start(expression, meaning)
        kinds = text.at(link)
        if not kinds or _SIGNS.keys().isdisjoint(kinds):
            return None
        kind = max((kind for kind in _SIGNS if kind in kinds), key=lambda kind: kinds[kind].size)
        amounts, link_end = (
            self._amounts(expression, meaning, kind, "owner" in kinds),
            link + kinds[kind].size,
        )
        if not amounts:
            return None
        if kind in _IMPLIED:
            return EventReference(kinds[kind].meaning, (kinds[kind].meaning,), amounts, link_end)
        start = text.skip(link_end, "determiner", "article", marks=QUOTES)
        if following and link_end <= following.start <= start and is_date(following.meaning):
            if kind == "owner" and not self._is_deadline(expression):
                return None
            name = text.pieces.surface(following.start, following.end).lower()
            return EventReference(name, (), amounts, following.end, following)
        limit = following.start if following and following.start >= start else len(text.spaced) - 1
        end = self.names.end(start, min(limit, start + _LONGEST_NAME))
        # "Within two hours of Paris" is a distance, and "within ten days of" anything a deadline.
        is_deadline = (
            kind == "owner"
            and isinstance(meaning, Duration)
            and (LENGTHS[amounts[0][0]] > 0 or not text.is_capitalised(start))
        )
        if end == start or not (
            kind in _SURE_LINKS or is_deadline or _is_anniversary(meaning) or self.names.is_known(start, end)
        ):
            return None
        if link < expression.end and isinstance(meaning, Point) and not meaning.grain:
            # With its event, "two weeks after" is a length of time.
            expression.meaning = Duration(signed(amounts, 1), bare=1)
        return EventReference(*self.names.name_and_key(start, end), amounts, end)

    def _link_start(self, expression: Expression, meaning: Point | Duration) -> int:
        """Where the "after" or "before" of an expression would stand. The span may have taken it in."""
        text, index = self.text, expression.end
        if isinstance(meaning, Point) and meaning.origin == MENTION:
            inside = text.before(index)
            index -= max((inside[kind].size for kind in _SURE_LINKS if kind in inside), default=0)
        index += text.word(index) == "-"
        kinds = text.at(index)
        return text.skip(index, "notice") if "notice" in kinds and _SIGNS.keys().isdisjoint(kinds) else index

    def _amounts(
        self, expression: Expression, meaning: Point | Duration, kind: str, is_owned: bool
    ) -> Amounts | None:
        """How far from the event the expression lies, or None if this link does not count from one."""
        sign = _SIGNS[kind]
        if isinstance(meaning, Duration):
            # "Within 30 days of" counts from an event, and "30 days of treatment" does not.
            return signed(meaning.amounts, sign) if kind != "owner" or self._is_deadline(expression) else None
        assert meaning.shift
        unit, count = meaning.shift[0]
        if meaning.event is not None and (count or 0) < 0:
            return meaning.shift
        if meaning.event is not None:
            # The first day of a treatment is the day that it starts on, while "week 12" is 12 weeks into it.
            is_ordinal = unit == "day" or expression.words[-1].isalpha()
            starts_at_one = is_owned and is_ordinal and not _is_anniversary(meaning)
            return ((unit, sign * max(int(count or 0) - starts_at_one, 0)),)
        if meaning.origin == MENTION:
            has_direction = kind in _SURE_LINKS or (kind in _IMPLIED and not is_owned)
            return signed(meaning.shift, sign) if has_direction else None
        if meaning.origin or meaning.nth or kind == "from-event":
            return None
        if kind == "owner":
            return (("day", 0),) if unit == "day" else None
        return ((unit, sign),)

    def _is_deadline(self, expression: Expression) -> bool:
        return "within" in expression.lead or "within" in self.text.at(expression.start)

    def _from_leading_event(self, expression: Expression, meaning: Point | Duration) -> EventReference | None:
        """Where the event stands first, as in Chinese and Japanese."""
        kinds = self.text.before(expression.start)
        kind = next((kind for kind in _LEADING_SIGNS if kind in kinds), None)
        end = expression.start - (kinds[kind].size if kind else 0)
        amounts = meaning.amounts if isinstance(meaning, Duration) else meaning.shift
        if amounts and kind and _LEADING_SIGNS[kind]:
            amounts = signed(amounts, _LEADING_SIGNS[kind])
        elif not (amounts and isinstance(meaning, Point) and meaning.origin and amounts[0][1]):
            return None
        if not (size := self.names.size_before(end)):
            return None
        if isinstance(meaning, Point) and meaning.origin in (NOW, MENTION) and not meaning.grain:
            expression.meaning = Duration(signed(amounts, 1), bare=1)
        return EventReference(*self.names.name_and_key(end - size, end), amounts, expression.end)


def _extend_to_list(expressions: list[Expression], position: int, event: EventReference) -> None:
    """All of "3, 6 and 12 months after surgery" count from the surgery."""
    sign = -1 if (event.amounts[0][1] or 0) < 0 else 1
    # So do both limits of "not less than 9 months nor more than 12 months before".
    while position and (expressions[position].link or _are_limits(*expressions[position - 1 : position + 1])):
        position -= 1
        earlier = expressions[position]
        if earlier.event or not isinstance(earlier.meaning, Duration):
            break
        earlier.event = event._replace(amounts=signed(earlier.meaning.amounts, sign))


def _are_limits(first: Expression, second: Expression) -> bool:
    has_mods = all(isinstance(e.meaning, Duration) and e.meaning.mod for e in (first, second))
    return has_mods and second.start - first.end <= 1
