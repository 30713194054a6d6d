"""Expressions that count from an event: "two weeks after discharge", "POD 3"."""

from collections.abc import Collection

from ...lang.locale import ENGLISH
from ..calendar.durations import signed
from ..meanings import MENTION, UNKNOWN, Amounts, Duration, Point
from .cued_text import CuedText
from .expression import EventReference, Expression
from .links import is_date, is_this, is_time
from .tense import Tenses

Key = tuple[str, ...]
QUOTES = "\"'«»„「」"
_LONGEST_NAME, _LONGEST_CLAUSE = 7, 6
_LINKS = {"after-event": 1, "before-event": -1, "from-event": 1, "owner": 1}
_IMPLIED = {"since-event": 1, "until-event": -1}
_LEADING_LINKS = {"event-then-after": 1, "event-then-before": -1, "event-then": 0}
_FOLLOWING_KINDS = frozenset((*_LINKS, *_IMPLIED, "notice"))
_NAME_ENDS = frozenset(("function-word", "determiner", "conjunction", "after-event", "before-event"))
_NAME_PARTS = frozenset(("event", "event-part", "event-date"))


def event_word(text: CuedText, index: int) -> tuple[str, int] | None:
    """The event that the words at this piece stand for, and the piece after them."""
    if cue := text.at(index).get("event"):
        return cue.meaning, index + cue.size
    for ending, meaning in text.locale.cue_meanings.get("event-ending", {}).items():
        if text.word(index).endswith(ending):
            return meaning or ending, index + 1
    return None


def key_of(text: CuedText, start: int, end: int) -> Key:
    """What "the date of the operation" and "surgery" have in common."""
    key, spare, index = [], [], start
    while index < end:
        kinds, event = text.at(index), event_word(text, index)
        if "event-date" in kinds and not (event and event[1] > index + kinds["event-date"].size):
            spare.append(kinds["event-date"].meaning)
            index += kinds["event-date"].size
        elif event and event[1] <= end:
            key.append(event[0])
            index = event[1]
        else:
            if text.word(index)[0].isalnum() and {"determiner", "article", "owner"}.isdisjoint(kinds):
                key.append(text.word(index))
            index += 1
    return tuple(key or spare[-1:])


class EventFinder:
    def __init__(self, tenses: Tenses, given_names: Collection[tuple[str, ...]]) -> None:
        """`given_names` are the words of the events that the user has dated."""
        self.text, self.verbs = tenses.text, tenses.verbs
        self.given_names = sorted(map(list, given_names), key=len, reverse=True)
        self._gerund_endings = tuple(self.text.locale.cues["gerund-ending"])
        self._events_lead = any(self.text.locale.cues[kind] for kind in _LEADING_LINKS)

    def mark(self, expressions: list[Expression]) -> bool:
        """Give each expression the event that it counts from. True if there is any."""
        found = False
        for position, expression in enumerate(expressions):
            meaning = expression.meaning
            if is_time(meaning) and meaning.hour is None:
                found |= self._mark_part_of_day(expression, meaning)
                continue
            if isinstance(meaning, Point):
                if not meaning.shift or isinstance(meaning.origin, Point):
                    continue
                if (
                    meaning.event is None
                    and meaning.origin != MENTION
                    and not is_this(meaning, "day", "week", "month")
                ):
                    continue
            elif not isinstance(meaning, Duration):
                continue
            following = expressions[position + 1] if position + 1 < len(expressions) else None
            expression.event = self._reference(expression, meaning, following)
            if expression.event:
                found = True
                self._extend_to_range(expressions, position)
        return found

    def _mark_part_of_day(self, expression: Expression, part: Point) -> bool:
        """ "The night before surgery" is on the day before, and the night after it on the same day."""
        if _FOLLOWING_KINDS.isdisjoint(self.text.at(expression.end)):
            return False
        event = self._reference(expression, Point(shift=(("day", 0),), grain="day"), None)
        if event:
            is_same_day = event.amounts == (("day", 1),) and part.day_part in ("EV", "NI")
            expression.event = event = event._replace(amounts=(("day", 0),)) if is_same_day else event
            expression.meaning = part._replace(shift=event.amounts, grain="day", origin=UNKNOWN, event="")
        return bool(event)

    def _extend_to_range(self, expressions: list[Expression], position: int) -> None:
        """All of "3, 6 and 12 months after surgery" count from the surgery."""
        event = expressions[position].event
        assert event
        sign = -1 if (event.amounts[0][1] or 0) < 0 else 1
        while position and expressions[position].link:
            position -= 1
            earlier = expressions[position]
            if earlier.event or not isinstance(earlier.meaning, Duration):
                break
            earlier.event = event._replace(amounts=signed(earlier.meaning.amounts, sign))

    def _reference(
        self, expression: Expression, meaning: Point | Duration, following: Expression | None
    ) -> EventReference | None:
        text = self.text
        if isinstance(meaning, Point) and meaning.event:
            assert meaning.shift
            return EventReference(meaning.event, (meaning.event,), meaning.shift, expression.end)
        if self._events_lead and (reference := self._from_leading_event(expression, meaning)):
            return reference
        index = expression.end
        if isinstance(meaning, Point) and meaning.origin == MENTION:
            # The span has taken the "after" of "the day after surgery".
            inside = text.before(index)
            index -= max(
                (inside[kind].size for kind in ("after-event", "before-event") if kind in inside), default=0
            )
        if _FOLLOWING_KINDS.isdisjoint(text.at(index)) and text.word(index) != "-":
            return None
        index += text.word(index) == "-"
        if _LINKS.keys().isdisjoint(text.at(index)) or text.word(index) == "'":
            index = text.skip(index, "notice")
        kinds = text.at(index)
        kind = max(
            (kind for kind in (*_IMPLIED, *_LINKS) if kind in kinds), key=lambda k: kinds[k].size, default=""
        )
        amounts = kind and self._amounts(expression, meaning, kind, "owner" in kinds)
        if not amounts:
            return None
        end = index + kinds[kind].size
        if kind in _IMPLIED:
            name = kinds[kind].meaning
            return EventReference(name, (name,), amounts, end)
        start = text.skip(end, "determiner", "article", marks=QUOTES)
        if following and end <= following.start <= start and is_date(following.meaning):
            name = text.pieces.surface(following.start, following.end).lower()
            return (
                EventReference(name, (), amounts, following.end, following)
                if kind != "owner" or self._is_deadline(expression)
                else None
            )
        stop = following.start if following and following.start >= start else len(text.spaced) - 1
        end = self._name_end(start, min(stop, start + 2 * _LONGEST_NAME))
        is_sure = kind in ("after-event", "before-event") or _is_anniversary(meaning)
        if end == start or not (is_sure or self._is_known(start, end)):
            return None
        if (
            isinstance(meaning, Point)
            and meaning.origin == MENTION
            and not meaning.grain
            and index < expression.end
        ):
            expression.meaning = Duration(signed(amounts, _LINKS[kind]), bare=1)
        return self._named(start, end, amounts)

    def _amounts(
        self, expression: Expression, meaning: Point | Duration, kind: str, belongs: bool
    ) -> Amounts | None:
        """How far from the event the expression lies, or None if this link does not count from one."""
        sign = (_IMPLIED | _LINKS)[kind]
        if isinstance(meaning, Duration):
            return signed(meaning.amounts, sign) if kind != "owner" or self._is_deadline(expression) else None
        assert meaning.shift
        unit, count = meaning.shift[0]
        if meaning.event is not None:
            # The first day of a treatment is the day that it starts on, while "week 12" is 12 weeks into it.
            is_ordinal = unit == "day" or expression.words[-1].isalpha()
            inside = belongs and is_ordinal and not _is_anniversary(meaning) and bool(count)
            return ((unit, sign * ((count or 0) - inside)),)
        if meaning.origin == MENTION:
            has_sign = kind in ("after-event", "before-event") or (kind in _IMPLIED and not belongs)
            return (
                tuple((unit, count and sign * abs(count)) for unit, count in meaning.shift)
                if has_sign
                else None
            )
        if meaning.origin or meaning.nth or kind == "from-event":
            return None
        return ((unit, sign),) if kind != "owner" else ((unit, 0),) if unit == "day" else None

    def _is_deadline(self, expression: Expression) -> bool:
        return "within" in expression.lead or "within" in self.text.at(expression.start)

    def _from_leading_event(self, expression: Expression, meaning: Point | Duration) -> EventReference | None:
        """Where the event stands first, as in Chinese and Japanese."""
        text, kinds = self.text, self.text.before(expression.start)
        kind = next((kind for kind in _LEADING_LINKS if kind in kinds), "")
        end = expression.start - (kinds[kind].size if kind else 0)
        sign, amounts = (
            _LEADING_LINKS.get(kind, 0),
            meaning.amounts if isinstance(meaning, Duration) else meaning.shift,
        )
        if not amounts or not (sign or (isinstance(meaning, Point) and meaning.origin and amounts[0][1])):
            return None
        if sign:
            amounts = tuple((unit, count and sign * abs(count)) for unit, count in amounts)
        sizes = [len(name) for name in self.given_names if text.words(end - len(name), end) == name]
        cue = text.before(end).get("event")
        size = max([*sizes, cue.size if cue else 0])
        return self._named(end - size, end, amounts)._replace(end=expression.end) if size else None

    def _named(self, start: int, end: int, amounts: Amounts) -> EventReference:
        text = self.text
        name, key = " ".join(text.pieces.surface(start, end).lower().split()), key_of(text, start, end)
        if "subject" in text.at(start):
            # The event of "after she was discharged" is the discharge.
            events = [event for index in range(start, end) if (event := event_word(text, index))]
            name, key = (events[0][0], (events[0][0],)) if events else (name, key)
        return EventReference(name, key, amounts, end)

    def _is_known(self, start: int, end: int) -> bool:
        text = self.text
        return (
            text.words(start, end) in self.given_names
            or any(event_word(text, index) for index in range(start, end))
            or (end - start > 1 and text.holds("event-date", start, end))
            or (text.holds("event-part", start, start + 1) and end - start > 1)
        )

    def _name_end(self, start: int, limit: int) -> int:
        """The end of the event's name that starts at this piece. Equal to it if there is none."""
        text = self.text
        if "subject" in text.at(start):
            return self._clause_end(start, min(limit, start + _LONGEST_CLAUSE))
        if text.word(start).endswith(self._gerund_endings) and not text.is_capitalised(start):
            # "After receiving the notice" names its object too.
            inner = text.skip(start + 1, "determiner", "article")
            if (inner_end := self._noun_end(inner, limit)) > inner and "event-date" not in text.at(inner):
                return inner_end
        end = self._noun_end(start, limit)
        owner = text.at(end).get("owner")
        if owner and end > start and not {"event-part", "event-date"}.isdisjoint(text.before(end)):
            inner = text.skip(end + owner.size, "determiner", "article", marks=QUOTES)
            if (inner_end := self._name_end(inner, limit)) > inner and not self._is_given(start, end):
                end = inner_end
        given = next((name for name in self.given_names if text.words(start, start + len(name)) == name), [])
        if given and not text.is_capitalised(start) and _NAME_PARTS.isdisjoint(text.at(start + len(given))):
            return max(start + len(given), end if "owner" in text.at(start + len(given)) else 0)
        return max(end, start + len(given))

    def _is_given(self, start: int, end: int) -> bool:
        return self.text.words(start, end) in self.given_names

    def _clause_end(self, start: int, limit: int) -> int:
        text, last_verb = self.text, start
        for index in range(start + 1, limit):
            if event := event_word(text, index):
                return event[1]
            if not text.word(index).isalpha() or (last_verb > start and "function-word" in text.at(index)):
                break
            if self.verbs.kind(index) or last_verb == index:
                last_verb = index + 1
        return last_verb

    def _noun_end(self, start: int, limit: int) -> int:
        text, index = self.text, start
        # In an English contract, the capitals show how far a defined term runs.
        is_term = text.locale.code == ENGLISH and text.spaced[start].strip().istitle()
        has_event = False
        while index < min(limit, start + _LONGEST_NAME):
            word, kinds, event = text.word(index), text.at(index), event_word(text, index)
            if (
                index > start
                and not text.spaced[index][:1].isspace()
                and (word in "-/'" or text.word(index - 1) in "-/'")
            ):
                if word in "-/'" and not (
                    text.spaced[index + 1][:1].isalnum() or word == "'" and not is_term
                ):
                    break
                has_event, index = has_event or bool(event), index + 1
                continue
            if not word[0].isalnum() or (is_term and not text.is_capitalised(index)):
                break
            is_part = bool(event) or not _NAME_PARTS.isdisjoint(kinds)
            is_verb = index > start and not is_term and self.verbs.kind(index) and "other-event" not in kinds
            if (has_event and not is_part and not is_term) or (
                is_verb and (has_event or not is_part or word != (event or [""])[0])
            ):
                break
            if not is_part and "other-event" not in kinds and not _NAME_ENDS.isdisjoint(kinds):
                break
            if index > start and text.starts_line(index) and text.label_end(index):
                break
            has_event = has_event or bool(event and "event-date" not in kinds)
            index = event[1] if event else index + 1
        # A language without spaces does not show where an unknown name ends.
        is_glued = index > start and text.spaced[index - 1][:1].isalpha() and text.spaced[index][:1].isalpha()
        return start if is_glued and not has_event else index


def _is_anniversary(meaning: Point | Duration) -> bool:
    return (
        isinstance(meaning, Point)
        and meaning.event is not None
        and meaning.grain == "day"
        and (meaning.shift or [("",)])[0][0] in ("year", "month")
    )
