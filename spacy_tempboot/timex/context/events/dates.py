"""The dates of events: those that the user gave, and those that the text gives."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from itertools import compress, count, repeat
from operator import or_
from typing import NamedTuple

from ....text.pieces import Pieces
from ...calendar.moments import Moment, bounds
from ...calendar.reference import reference_moment
from ...meanings import Duration
from ...phrase.ranges import RANGE
from ..cued_text import CuedText
from ..expression import SAME_DAY, EventReference, Expression
from ..tense import Tenses
from ..verbs import PARTICIPLE, PAST_TENSE
from .names import QUOTES, Key, event_word, key_of

_REACH, _LONGEST_TERM = 22, 5
_MOST_DATES, _MOST_CLAUSES = 12, 200
_STEM = 4
"""In letters."""
_LINK_KINDS = ("after-event", "before-event", "from-event")


class EventDate(NamedTuple):
    moment: Moment
    source: Expression | None = None
    """The expression that dates the event. None for an anchor that the user gave."""
    by_stems: bool = False


class GivenAnchors:
    def __init__(self, text: CuedText, anchors: Mapping[str, str], zone: str | None) -> None:
        self.names: dict[tuple[str, ...], Moment] = {}
        self.keys: dict[Key, set[Moment]] = {}
        for name, date in anchors.items():
            own = CuedText(Pieces(name.replace("_", " ")), text.locale)
            start, end = own.skip(1, "article"), len(own.spaced) - 1
            if start < end:
                moment = self.names[tuple(own.words(start, end))] = reference_moment(date, zone)
                self.keys.setdefault(key_of(own, start, end), set()).add(moment)


class EventDates:
    """Built from one reading of a text, for use in the next."""

    def __init__(self, tenses: Tenses, given: GivenAnchors, expressions: list[Expression]) -> None:
        self.text, self.verbs, self.given = tenses.text, tenses.verbs, given
        events = [expression.event for expression in expressions if expression.event]
        self.wanted = {key for event in events for key in (*self._keys(event), self._period_of(event)) if key}
        self._heads = {key[-1] for key in self.wanted}
        parts = {part for key in self.wanted for part in key}
        self._name_words = parts.union(*(self.text.index.spellings[part] for part in parts))
        self.defined: dict[Key, list[EventDate]] = {}
        self.mentioned: dict[Key, list[EventDate]] = {}
        self._repeats: dict[str, int] | None = None
        self.expressions = expressions
        self._starts = [expression.start for expression in expressions]
        self._stems = tuple({word[: _STEM - 1] for event in events for word in event.name.split()})
        self._places: dict[str, list[int]] | None = None
        """Where the words of events' names may stand, by their first letters."""
        named = self._places_of_names(
            {index for e in expressions if e.event for index in range(e.start, e.event.end)}
        )
        # A reference may date its own event: "five days before the operation, which is on 10 April".
        named += [e.end for e in events if self.text.holds("relative", e.end, e.end + 2)]
        if not self._heads.isdisjoint(self.text.index.meanings["stay"]):
            named += self.text.places("stay")
        named.sort()
        for position, expression in enumerate(expressions) if named else ():
            end = expression.event.end if expression.event else expression.end
            is_near = bisect_left(named, expression.start - _REACH - _LONGEST_TERM) < bisect_left(
                named, end + _REACH
            )
            if is_near and self._can_date(expression):
                self._collect(expressions, position)

    def _places_of_names(self, references: set[int]) -> list[int]:
        """The pieces that may be part of a wanted event's name, other than where it is counted from."""
        text = self.text
        endings = tuple(
            ending
            for ending, event in text.locale.cue_meanings.get("event-ending", {}).items()
            if event in self._heads
        )
        words = text.all_lowered
        is_name = map(self._name_words.__contains__, words)
        if endings:
            is_name = map(or_, is_name, map(str.endswith, words, repeat(endings)))
        return [index for index in compress(count(), is_name) if index not in references]

    def date_of(self, expression: Expression) -> EventDate | None:
        """None if the event has no date, or has two."""
        event = expression.event
        assert event
        if event.date:
            return event.date.moment and EventDate(event.date.moment, event.date)
        name = tuple(piece.lower for piece in Pieces(event.name).all()[1:-1]) if self.given.names else ()
        if name in self.given.names:
            return EventDate(self.given.names[name])
        keys = self._keys(event)
        for key in keys:
            if moments := self.given.keys.get(key):
                return _agreed([EventDate(moment) for moment in moments])
        for key in keys:
            dates = self.defined.get(key) or self.mentioned.get(key, [])
            is_first = not self.text.locale.cues["first-part"].isdisjoint(event.name.split())
            if key not in self.defined and len(key) == 1 and not is_first:
                dates = [date for other, own in self.mentioned.items() if other[-1:] == key for date in own]
                if dates and self._is_repeated(key[0], expression.start):
                    return None
            if dates := [date for date in dates if date.source is not expression]:
                return _agreed(dates)
        # A term that names a length after an event is dated by the day on which that runs out.
        ends = [
            date for date in self.defined.get(self._period_of(event), ()) if date.source and date.source.event
        ]
        return _agreed(ends) if ends else self._date_by_stems(expression, event)

    def _period_of(self, event: EventReference) -> Key:
        """What has run out in "the end of the Inspection Period"."""
        return event.key[1:] if event.key and event.key[0] in self.text.locale.cues["running-out"] else ()

    def _date_by_stems(self, expression: Expression, event: EventReference) -> EventDate | None:
        """ "Catheter removal" is dated by "the catheter was removed on", as no cue need list it."""
        words = [word for word in event.name.split() if word not in self.text.locale.cues["function-word"]]
        stems = {word[:_STEM] for word in words if len(word) >= _STEM - 1 and word.isalpha()}
        if len(stems) < 2 or len(stems) < len(words):
            return None
        # Most events are named only where they are counted from.
        if any(self.text.lower_text.count(stem) < 2 for stem in stems):
            return None
        if self._places is None:
            self._places = {}
            for index, word in enumerate(self.text.all_lowered):
                if word.startswith(self._stems):
                    self._places.setdefault(word[: _STEM - 1], []).append(index)
        rarest = min((self._places.get(stem[: _STEM - 1], []) for stem in stems), key=len)
        dates = []
        for index in rarest[:_MOST_CLAUSES]:
            position = bisect_left(self._starts, index)
            date = self.expressions[position] if position < len(self.expressions) else expression
            if date.moment and not date.event and date.start - index <= _REACH and self._can_date(date):
                own, verbs = self._stems_before(date)
                if stems <= own and stems & verbs:
                    dates.append(EventDate(date.moment, date, True))
        return _agreed(dates) if dates else None

    def _stems_before(self, date: Expression) -> tuple[set[str], set[str]]:
        """Those of the words in a date's clause, and that of its verb if it is past."""
        text = self.text
        first = max(text.sentence_start(date.start), date.start - _REACH)
        first = max(
            (at + 1 for at in range(first, date.start) if "conjunction" in text.at(at)), default=first
        )
        verbs = [at for at in self.verbs.among(range(first, date.start)) if self.verbs.kind(at)]
        if (
            not verbs
            or self.verbs.kind(verbs[-1]) not in (PAST_TENSE, PARTICIPLE)
            or text.holds("not-held", first, date.start)
        ):
            return set(), set()
        own = {word[:size] for word in text.words(first, date.start) for size in (_STEM - 1, _STEM)}
        return own, {text.word(verbs[-1])[:size] for size in (_STEM - 1, _STEM)}

    def _keys(self, event: EventReference) -> list[Key]:
        """ "Knee surgery" may be dated as "surgery", and "receipt of the bill" as "receipt"."""
        key, cues = event.key, self.text.locale.cues
        events = _event_meanings(self.text)
        if len(key) < 2 or not cues["other-event"].isdisjoint(key) or any(word.isdecimal() for word in key):
            return [key]
        if key[0] in events and not cues["owner"].isdisjoint(event.name.split()):
            return [key, key[:1]]
        is_term = self.text.is_capitalised(event.end - 1)
        is_part = (
            not cues["event-part"].isdisjoint(key[:-1]) or key[-1] in cues["event-part"] and key[-2] in events
        )
        return [key, key[-1:]] if key[-1] in events and not (is_term or is_part) else [key]

    def _is_repeated(self, event: str, before: int) -> bool:
        """Whether the text has told of "a second operation" or a readmission by this piece."""
        if self._repeats is None:
            self._repeats = {}
            for index in sorted(self.text.places("again") + self.text.places("event-again")):
                kinds = self.text.at(index)
                if "event-again" in kinds:
                    self._repeats.setdefault(kinds["event-again"].meaning, index)
                elif "again" in kinds and (word := event_word(self.text, index + kinds["again"].size)):
                    self._repeats.setdefault(word[0], index)
        return self._repeats.get(event, before) < before

    def _can_date(self, expression: Expression) -> bool:
        moment = expression.moment
        return bool(
            moment
            and moment.grain in ("day", "month")
            and bounds(moment)
            and not (expression.doubtful or expression.is_stamp or expression.attributes.get("mod"))
            and "limit" not in expression.lead
        )

    def _collect(self, expressions: list[Expression], position: int) -> None:
        text, expression = self.text, expressions[position]
        assert expression.moment
        date = EventDate(expression.moment, expression)
        left = right = position
        while left and expressions[left].link == SAME_DAY:
            left -= 1
        while right + 1 < len(expressions) and expressions[right + 1].link == SAME_DAY:
            right += 1
        start = expressions[left].start
        end = max(expressions[right].end, expression.event.end if expression.event else 0)
        if term := self._term_after(end) or self._term_before(start):
            key, is_definition = term
            _add((self.defined if is_definition else self.mentioned).setdefault(key, []), date)
            return
        if self._heads.isdisjoint(_event_meanings(text)):
            return
        if expressions[left].link == RANGE:
            # "Hospitalised from 3 to 10 May" dates the discharge too.
            opening = expressions[left - 1].start
            stays = (text.at(at).get("stay") for at in range(max(opening - _LONGEST_TERM, 1), opening))
            if stay := next(filter(None, stays), None):
                _add(self.mentioned.setdefault((stay.meaning,), []), date)
            return
        first, last = text.sentence(start, end)
        # A length may stand between, as in "admitted after six days of fever on 5 May".
        dates = (
            e
            for e in reversed(expressions[max(left - 3, 0) : left])
            if e.event or not isinstance(e.meaning, Duration)
        )
        first = max(first, start - _REACH, next((e.end for e in dates), 0))
        last = min(last, end + _REACH, expressions[right + 1].start if right + 1 < len(expressions) else last)
        for key in self._events_of_clause(first, start, end, last):
            _add(self.mentioned.setdefault(key, []), date)

    def _term_after(self, end: int) -> tuple[Key, bool] | None:
        """As in: April 3, 2017 (the "Effective Date")."""
        text = self.text
        opening = text.skip(end, marks=",")
        if text.word(opening) != "(" and "defining" not in text.at(opening):
            return None
        start = text.skip(opening, "defining", "determiner", "article", marks=QUOTES + "(,")
        size = next(
            (size for size in range(1, 2 * _LONGEST_TERM) if text.word(start + size) in QUOTES + "),."), 0
        )
        key = key_of(text, start, start + size)
        return (key, True) if key in self.wanted else None

    def _term_before(self, start: int) -> tuple[Key, bool] | None:
        """As in "the Closing Date of this Lease shall be June 1" and "the concert is on 5 June"."""
        text, end = self.text, start
        while end > max(start - _REACH, 2) and not self._term_ending(end):
            kinds = text.before(end)
            if (
                "occurring" not in kinds
                and "determiner" not in kinds
                and text.word(end - 1) not in QUOTES + ":=-"
            ):
                break
            end -= kinds["occurring"].size if "occurring" in kinds else 1
        term = self._term_ending(end)
        if not term and end > 3 and "owner" in text.at(end - 3) and "determiner" in text.at(end - 2):
            end -= 3 + (text.word(end - 4) in QUOTES)
            term = self._term_ending(end)
        if not term:
            return None
        first, key = term
        if text.word(end) in QUOTES or (end - first > 1 and text.is_capitalised(end - 1)):
            return None if self._follows_link(first) else (key, True)
        # Any other name must open its clause: "we discussed the fair on 5 June" dates no fair.
        sentence = text.sentence(start, start + 1)
        opening = first - ("determiner" in text.before(first))
        opens = (
            opening <= sentence[0]
            or "conjunction" in text.before(opening)
            or not text.word(opening - 1).isalnum()
        )
        is_event = key[-1] in _event_meanings(text)
        return (key, False) if opens and not is_event and not text.holds("not-held", *sentence) else None

    def _term_ending(self, end: int) -> tuple[int, Key] | None:
        """The wanted name that ends here, and its start. It takes in all the capitalised words before it."""
        text, first = self.text, end - 1
        if text.word(first) not in self._name_words and "event-date" not in text.before(end):
            return None
        earliest = max(end - _LONGEST_TERM, 1)
        while (
            first > earliest
            and text.is_capitalised(first)
            and text.is_capitalised(first - 1)
            and not text.starts_line(first)
        ):
            first -= 1
        for start in range(earliest, first + 1):
            is_plain = all(word[0].isalnum() or word == "-" for word in text.words(start, end))
            if is_plain and (key := key_of(text, start, end)) in self.wanted:
                return text.skip(start, "determiner", "owner", "article"), key
        return None

    def _follows_link(self, index: int) -> bool:
        """Whether the noun at this piece is only counted from, as in "seen after the operation on 5 May"."""
        text = self.text
        while index > 1 and not {"determiner", "event-date", "other-event"}.isdisjoint(text.before(index)):
            index -= 1
        kinds = text.before(index)
        size = max((kinds[kind].size for kind in _LINK_KINDS if kind in kinds), default=0)
        # With nothing before it, the date of "After surgery on 5 May" can only be the event's.
        return bool(size) and (index - size > text.sentence_start(index) or text.word(index - 1) == "-")

    def _events_of_clause(self, first: int, start: int, end: int, last: int) -> Iterator[Key]:
        text = self.text
        parts = [index for index in range(first, last) if self._parts_clauses(index, start, end)]
        before = range(max((index + 1 for index in parts if index < start), default=first), start)
        after = range(end, min((index for index in parts if index >= end), default=last))
        # "And did not need" denies something else, unlike "but did not take place" and "and was postponed".
        goes_on = "pair" in text.at(after.stop)
        denials = (at for at in range(before.start, min(after.stop + 4, last)) if "not-held" in text.at(at))
        if any(at < after.stop or not goes_on or self.verbs.kind(at) for at in denials):
            return
        is_old_plan = all(text.holds(kind, before.start, start) for kind in ("lapsed", "planned"))
        if is_old_plan and text.holds("contrast", end, last):
            return
        if before.start > first and (event := self._subject_of(before)):
            yield event
            return
        for side in before, after:
            verbs, nouns, other_verb = self._events_among(side)
            if verbs or nouns or other_verb:
                found = verbs or ([] if other_verb else nouns)
                yield from found[-1:] if side is before else found[:1]
                if verbs and side is before and nouns and self._occurs(side, verbs[-1]):
                    yield nouns[-1]
                return

    def _parts_clauses(self, index: int, start: int, end: int) -> bool:
        """The "and" of "admitted with fever and cough on 7 July" does not part the event from its date."""
        text = self.text
        if "owner" in text.at(index + 1):
            # "Because of"
            return False
        if "pair" not in text.at(index) or "conjunction" not in text.at(index):
            return "conjunction" in text.at(index) or text.word(index) == ";"
        between = range(index + 1, start) if index < start else range(end, index)
        if not between or (index < start and text.holds("new-clause", index + 1, start)):
            return True
        has_own_words = any(self.verbs.kind(at) or event_word(text, at) for at in between)
        # In "admitted and on 7 July seen", the date has only its preposition.
        return has_own_words or all(
            "function-word" in text.at(at) or not text.word(at).isalpha() for at in between
        )

    def _subject_of(self, clause: range) -> Key | None:
        """The event of "the operation, which is on", and of "surgery was delayed but took place on"."""
        text = self.text
        if not clause or text.skip(clause.start, "occurring") < clause.stop:
            return None
        if "relative" in text.before(clause.start):
            end = clause.start - 1 - (text.word(clause.start - 2) == ",")
            cue = text.before(end).get("event")
            event = event_word(text, end - (cue.size if cue else 1))
        else:
            opening = text.skip(text.sentence_start(clause.start), "determiner")
            event = event_word(text, opening) if "contrast" in text.before(clause.start) else None
        return (event[0],) if event else None

    def _occurs(self, indices: range, event: Key) -> bool:
        """Whether an event's verb also dates its object, as in "received the first dose on 1 March"."""
        cues = map(self.text.at, indices)
        return any("occurring" in at and "event" in at and (at["event"].meaning,) == event for at in cues)

    def _events_among(self, indices: range) -> tuple[list[Key], list[Key], bool]:
        """The events that verbs name, those that nouns name, and whether a verb tells of something else."""
        text = self.text
        verbs: list[Key] = []
        nouns: list[Key] = []
        other_verb, index = False, indices.start
        while index < indices.stop:
            event, occurring = event_word(text, index), text.at(index).get("occurring")
            if event and not self._follows_link(index):
                is_verb = any(
                    self.verbs.kind(at) in (PAST_TENSE, PARTICIPLE) for at in range(index, event[1])
                )
                is_verb = is_verb or text.word(event[1] - 1) != event[0] and bool(self.verbs.kind(index))
                modifier = text.before(index)
                if is_verb:
                    verbs.append((event[0],))
                elif "event-part" in text.before(index - 1) or "event-part" in text.at(event[1]):
                    other_verb = True
                else:
                    nouns.append(
                        (text.word(index - 1), event[0])
                        if "other-event" in modifier or (text.word(index - 1), event[0]) in self.wanted
                        else (event[0],)
                    )
            elif not (event or occurring) and text.locale.cues["occurring"]:
                other_verb = other_verb or bool(self.verbs.kind(index))
            index = event[1] if event else index + (occurring.size if occurring else 1)
        return verbs, nouns, other_verb


def _event_meanings(text: CuedText) -> frozenset[str]:
    return text.index.meanings["event"] | text.index.meanings["event-ending"]


def _add(dates: list[EventDate], date: EventDate) -> None:
    """A few different dates are enough to show that they compete."""
    if len(dates) < _MOST_DATES and sum(other.moment == date.moment for other in dates) < 2:
        dates.append(date)


def _agreed(dates: list[EventDate]) -> EventDate | None:
    """The most exact of some dates, if it lies within all the others."""
    extents = [(bounds(date.moment) or (0, 0), date) for date in dates]
    (first, last), best = min(
        extents, key=lambda pair: (pair[0][1] - pair[0][0], not pair[1].moment.time[:1].isdecimal())
    )
    if not all(start <= first and last <= end for (start, end), _ in extents):
        return None
    times = {date.moment.time for date in dates if date.moment.time[:1].isdecimal()}
    return best if len(times) == 1 else best._replace(moment=best.moment._replace(time="", zone=""))
