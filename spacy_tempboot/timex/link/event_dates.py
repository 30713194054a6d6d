"""What may date an event: the user's anchors, and the dates that the text gives beside its name."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import compress, count
from typing import NamedTuple

from ...text.pieces import Pieces
from ..calendar.moments import Moment
from ..calendar.reference import reference_moment
from ..cues.tense import Tenses
from ..cues.text import CuedText
from ..cues.verbs import PARTICIPLE, PAST_TENSE
from ..meanings import Duration, Point
from ..phrase.ranges import RANGE
from .event_names import QUOTES, Key, event_word, key_of
from .expression import SAME_DAY, EventReference, Expression
from .sorts import names_a_day

_REACH, _LONGEST_TERM = 22, 5
_MOST_DATES = 12
"""So many dates are enough to show that they compete."""
_STEM = 4
"""In letters."""
_LINK_KINDS = ("after-event", "before-event", "from-event")
_HEDGES = ("not-held", "someone-else")


class EventDate(NamedTuple):
    source: Expression | Moment
    """An expression of the text, or the user's anchor."""
    evidence: tuple[str, ...]
    """How it was found, and what speaks against it. The model weighs these."""


class GivenAnchors:
    def __init__(self, text: CuedText, anchors: Mapping[str, str], zone: str | None) -> None:
        self.names: dict[tuple[str, ...], Moment] = {}
        self.keys: dict[Key, list[Moment]] = {}
        for name, date in anchors.items():
            own = CuedText(Pieces(name.replace("_", " ")), text.locale)
            start, end = own.skip(1, "article"), len(own.spaced) - 1
            if start < end:
                moment = self.names[tuple(own.words(start, end))] = reference_moment(date, zone)
                self.keys.setdefault(key_of(own, start, end), []).append(moment)


class EventDates:
    """An index, by the keys of events, that is built in one pass over a text's dates."""

    def __init__(self, tenses: Tenses, given: GivenAnchors, expressions: list[Expression]) -> None:
        self.text, self.verbs, self.given, self.expressions = tenses.text, tenses.verbs, given, expressions
        self._events = self.text.index.meanings["event"] | self.text.index.meanings["event-ending"]

    def dates_of(self, expression: Expression) -> list[EventDate]:
        event = expression.event
        assert event
        if event.date:
            return [EventDate(event.date, ("own date",))]
        name = tuple(Pieces(event.name).lowered()) if self.given.names else ()
        if name in self.given.names:
            return [EventDate(self.given.names[name], ("given",))]
        keys = list(self._keys(event))
        for key, fit in keys:
            if key in self.given.keys:
                return [EventDate(moment, ("given", *fit)) for moment in self.given.keys[key][:_MOST_DATES]]
        if event.is_undated:
            return []
        for key, fit in keys:
            dates = [date for date in self._index.get(key, ()) if date.source is not expression]
            if defined := [date for date in dates if "defined" in date.evidence]:
                dates = defined
            elif len(key) == 1 and self._repeats.get(key[0], expression.start) < expression.start:
                fit += () if self.text.holds("first-part", expression.end, event.end) else ("repeated",)
            if dates:
                return [EventDate(source, evidence + fit) for source, evidence in dates]
        return self._dates_by_stems(event)

    def _keys(self, event: EventReference) -> Iterator[tuple[Key, tuple[str, ...]]]:
        """Its own key, and looser ones with what is loose about them."""
        key, cues = event.key, self.text.locale.cues
        yield key, ()
        for alias in self.text.locale.cue_meanings.get("event-alias", {}).get(" ".join(key), "").split():
            yield (alias,), ("alias", f"{key[0]} as {alias}")
        if len(key) < 2 or not cues["other-event"].isdisjoint(key) or any(map(str.isdecimal, key)):
            return
        if key[0] in cues["running-out"]:
            # A term that names a length after an event is dated by the day on which that runs out.
            yield ("end of", *key[1:]), ()
        if key[0] in self._events and not cues["owner"].isdisjoint(event.name.split()):
            yield key[:1], ("of something", f"{key[0]} of something")
        elif (
            key[-1] in self._events
            and cues["event-part"].isdisjoint(key[:-1])
            and key[-2] not in self._events
        ):
            yield key[-1:], ("head of a term" if self.text.is_capitalised(event.end - 1) else "head",)

    @cached_property
    def _repeats(self) -> dict[str, int]:
        """Where the text first tells of "a second operation" or a readmission."""
        text, repeats = self.text, {}
        for index in sorted(text.places("again") + text.places("event-again"), reverse=True):
            kinds = text.at(index)
            if "event-again" in kinds:
                repeats[kinds["event-again"].meaning] = index
            elif word := event_word(text, index + kinds["again"].size):
                repeats[word[0]] = index
        return repeats

    @cached_property
    def _dates(self) -> list[Expression]:
        return [expression for expression in self.expressions if _can_date(expression)]

    @cached_property
    def _index(self) -> dict[Key, list[EventDate]]:
        index: dict[Key, list[EventDate]] = defaultdict(list)
        for date in self._dates:
            for key, evidence in self._events_dated_by(date):
                # Any surgery may be what the bare word names.
                for each in (
                    {key, key[-1:]} if "defined" not in evidence and key[-1] in self._events else {key}
                ):
                    if (
                        len(index[each]) < _MOST_DATES
                        or "defined" in evidence
                        and len(index[each]) < 2 * _MOST_DATES
                    ):
                        index[each].append(EventDate(date, evidence))
        return index

    def _events_dated_by(self, date: Expression) -> Iterator[tuple[Key, tuple[str, ...]]]:
        text, expressions, left, right = self.text, self.expressions, date.index, date.index
        left -= bool(left and date.link == SAME_DAY)
        right += right + 1 < len(expressions) and expressions[right + 1].link == SAME_DAY
        start, end = expressions[left].start, max(expressions[right].end, date.event.end if date.event else 0)
        first, last = text.sentence(start, end)
        # A length may stand between, as in "admitted after six days of fever on 5 May".
        others = (
            e.end
            for e in expressions[max(left - 3, 0) : left]
            if e.event or not isinstance(e.meaning, Duration)
        )
        first = max(first, start - _REACH, *others)
        last = min(last, end + _REACH, *(e.start for e in expressions[right + 1 : right + 2]))
        if date is self._dates[0] and text.holds("making", first, start):
            # "This Agreement is made as of" gives the text's own date.
            names = (text.at(index).get("own-name") for index in range(text.sentence_start(start), start))
            yield from {((name.meaning,), ("defined",)) for name in names if name}
        if term := self._term_after(end):
            yield term, ("defined",)
            if date.event:
                yield ("end of", *term), ("defined",)
        if named := self._name_before(first, start):
            yield named
        if named and "defined" in named[1]:
            return
        if expressions[left].link == RANGE:
            # "Hospitalised from 3 to 10 May" dates the discharge too.
            opening = expressions[left - 1].start
            stays = (text.at(at).get("stay") for at in range(max(opening - _LONGEST_TERM, 1), opening))
            yield from (((stay.meaning,), ("verb",)) for stay in stays if stay)
        else:
            yield from self._events_of_clause(first, start, end, last)

    def _term_after(self, end: int) -> Key:
        """As in: April 3, 2017 (the "Effective Date")."""
        text = self.text
        opening = text.skip(end, marks=",")
        if text.word(opening) != "(" and "defining" not in text.at(opening):
            return ()
        start = text.skip(opening, "defining", "determiner", "article", marks=QUOTES + "(,")
        size = next(
            (size for size in range(1, 2 * _LONGEST_TERM) if text.word(start + size) in QUOTES + "),."), 0
        )
        return key_of(text, start, start + size)

    def _name_before(self, first: int, start: int) -> tuple[Key, tuple[str, ...]] | None:
        """As in "the Closing Date of this Lease shall be June 1" and "the concert is on 5 June"."""
        text, end = self.text, start
        while end > first:
            kinds = text.before(end)
            cue = kinds.get("occurring") or kinds.get("determiner") or kinds.get("of-this-text")
            if "event-date" in kinds or not (cue or text.word(end - 1) in QUOTES + ":=-"):
                break
            end -= max(cue.size if cue else 1, kinds["of-this-text"].size if "of-this-text" in kinds else 1)
        opening = end
        is_term = text.is_capitalised(end - 1) if end > first else False
        while opening > max(first, end - _LONGEST_TERM) and self._is_in_name(opening - 1, is_term):
            opening -= 1
            if text.starts_line(opening):
                break
        if end == start or not (key := key_of(text, opening, end)) or self._follows_link(opening):
            return None
        if text.word(end) in QUOTES or (is_term and end - opening > 1 + ("determiner" in text.at(opening))):
            return key, ("defined",)
        # Any other name must open its clause: "we discussed the fair on 5 June" dates no fair.
        opening -= "determiner" in text.before(opening)
        opens = (
            opening <= first or "conjunction" in text.before(opening) or not text.word(opening - 1).isalnum()
        )
        if not opens or key[-1] in self._events:
            return None
        return key, ("subject", *text.kinds_within(_HEDGES, *text.sentence(start, start + 1)))

    def _is_in_name(self, index: int, is_term: bool) -> bool:
        text = self.text
        word, kinds = text.word(index), text.at(index)
        if is_term:
            return (
                word == "-"
                or word.isdecimal()
                or (text.is_capitalised(index) and "function-word" not in kinds)
            )
        return word == "-" or (word.isalnum() and "function-word" not in kinds and "determiner" not in kinds)

    def _follows_link(self, index: int) -> bool:
        """Whether the noun at this piece is only counted from, as in "seen after the operation on 5 May"."""
        text = self.text
        while index > 1 and not {"determiner", "event-date", "other-event"}.isdisjoint(text.before(index)):
            index -= 1
        kinds = text.before(index)
        size = max((kinds[kind].size for kind in _LINK_KINDS if kind in kinds), default=0)
        # With nothing before it, the date of "After surgery on 5 May" can only be the event's.
        return bool(size) and (index - size > text.sentence_start(index) or text.word(index - 1) == "-")

    def _events_of_clause(
        self, first: int, start: int, end: int, last: int
    ) -> Iterator[tuple[Key, tuple[str, ...]]]:
        """Each event word near a date, with what stands between the two."""
        text = self.text
        opening = text.sentence_start(start) if text.holds("contrast", first, start) else first
        read = max(opening, start - _REACH)
        is_claimed = False
        for index in compress(
            count(read), map(text.index.may_start_event.__getitem__, text.spaced[read:last])
        ):
            event = None if index < read or start <= index < end else event_word(text, index)
            if event and not self._follows_link(index):
                gap = range(event[1], start) if index < start else range(end, index)
                key = (text.word(index - 1), event[0]) if "other-event" in text.before(index) else (event[0],)
                evidence = (
                    *self._evidence(index, event[1], gap, index < start),
                    *self._hedges(index, gap, last),
                )
                # The date of "admitted on 3 May, he had surgery" is the admission's alone.
                yield key, (*evidence, "other clause") if is_claimed and index > start else evidence
                is_claimed = is_claimed or (index < start and "joined" in evidence)
            read = event[1] if event else read

    def _evidence(self, index: int, end: int, gap: range, is_before: bool) -> Iterator[str]:
        text, verbs = self.text, self.verbs
        is_verb = any(verbs.kind(at) in (PAST_TENSE, PARTICIPLE) for at in range(index, end))
        is_verb = is_verb or (
            text.at(index).get("event", (0, ""))[1] != text.word(end - 1) and bool(verbs.kind(index))
        )
        yield "verb" if is_verb else "noun"
        yield "before the date" if is_before else "after the date"
        if "event-part" in text.before(index - 1) or (not is_verb and "event-part" in text.at(end)):
            yield "part of the event"
        other_verbs = [at for at in verbs.among(gap) if verbs.kind(at) and "occurring" not in text.at(at)]
        if text.skip(gap.start, "occurring", "relative", "determiner", marks=",:(") >= gap.stop:
            yield "joined"
        elif other_verbs or any(event_word(text, at) and verbs.kind(at) for at in gap):
            yield "verb between"
        if ";" in text.words(gap.start, gap.stop) or text.holds("conjunction", gap.start, gap.stop):
            # The "and" of "admitted with fever and cough on 7 July" joins no clauses.
            opens_clause = (
                any(map(verbs.kind, gap)) or "conjunction" in text.before(gap.stop - 1) or not is_before
            )
            yield "other clause" if opens_clause else "conjunction between"
        lead = range(max(text.sentence_start(index), index - _LONGEST_TERM), index)
        governing = [at for at in verbs.among(lead) if verbs.kind(at)][-1:]
        if not is_verb and governing and not text.holds("occurring", governing[0], governing[0] + 1):
            yield "object of another verb"

    def _hedges(self, index: int, gap: range, last: int) -> Iterator[str]:
        text = self.text
        opening = max(text.sentence_start(index), min(index, gap.start) - _LONGEST_TERM)
        closing = next(
            (at for at in range(gap.stop, last) if "pair" in text.at(at) or text.word(at) == ";"), last
        )
        contrasts = [at for at in gap if "contrast" in text.at(at)]
        yield from text.kinds_within(_HEDGES, max([opening, *contrasts]), closing)
        if (
            not contrasts
            and text.holds("lapsed", opening, gap.stop)
            and text.holds("planned", opening, gap.stop)
        ):
            yield "old plan"
        if text.holds("called-off", closing, min(text.sentence_end(gap.stop), closing + _LONGEST_TERM)):
            yield "not-held"
        if contrasts and text.skip(contrasts[-1] + 1, "occurring") >= gap.stop:
            yield "took place after all"

    def _dates_by_stems(self, event: EventReference) -> list[EventDate]:
        """ "Catheter removal" is dated by "the catheter was removed on", as no cue need list it."""
        words = [word for word in event.name.split() if word not in self.text.locale.cues["function-word"]]
        stems = {word[:_STEM] for word in words if len(word) >= _STEM - 1 and word.isalpha()}
        if len(stems) < 2 or len(stems) < len(words):
            return []
        clauses = (clause for stem in stems for clause in self._clauses.get(stem, ()))
        return [EventDate(date, ("stems",)) for date, own in clauses if stems <= own]

    @cached_property
    def _clauses(self) -> dict[str, list[tuple[Expression, set[str]]]]:
        """By the stem of its past verb, each date with the stems of its clause."""
        text = self.text
        clauses: dict[str, list[tuple[Expression, set[str]]]] = defaultdict(list)
        for date in self._dates:
            first = max(text.sentence_start(date.start), date.start - _REACH)
            verb = next(filter(self.verbs.kind, self.verbs.among(range(date.start - 1, first - 1, -1))), 0)
            if verb and self.verbs.kind(verb) in (PAST_TENSE, PARTICIPLE) and not date.event:
                first = max(
                    (at + 1 for at in range(first, date.start) if "conjunction" in text.at(at)), default=first
                )
                own = {word[:size] for word in text.words(first, date.start) for size in (_STEM - 1, _STEM)}
                same_verb = clauses[text.word(verb)[:_STEM]]
                if len(same_verb) < _MOST_DATES * _REACH and not text.holds("not-held", first, date.start):
                    same_verb.append((date, own))
        return clauses


def _can_date(expression: Expression) -> bool:
    point = expression.meaning
    if expression.is_stamp or "limit" in expression.lead or getattr(point, "mod", None):
        return False
    is_date = isinstance(point, Point) and bool(point.month or point.numerals or point.hour is not None)
    return is_date or names_a_day(point) or bool(expression.event)
