"""Whether the words around an expression speak of the past or the future."""

from bisect import bisect_left
from typing import NamedTuple

from .cued_text import CuedText
from .verbs import (
    BE,
    FUTURE_TENSE,
    HAVE,
    INTENDED,
    PARTICIPLE,
    PAST_TENSE,
    PLANNED,
    POSSIBLE,
    PRESENT_TENSE,
    REQUEST,
    Verbs,
)

ANNOUNCED = "announced"
"""The tense of a few words with no verb: "Lunch on Monday"."""
LAPSED = "lapsed"
"""That of an old plan: "had been due on Monday"."""
_FRAGMENT, _LONGEST_NOTE = 14, 4
_CLOSE, _PLAN_REACH, _REACH, _AUXILIARY_REACH = 6, 8, 30, 3


class Tense(NamedTuple):
    kind: str = ""
    close: bool = False
    """Whether its verb is close enough to be trusted."""
    verb: int = 0
    """The piece that shows it."""

    @property
    def is_past(self) -> bool:
        return self.kind == PAST_TENSE

    @property
    def looks_ahead(self) -> bool:
        return self.kind in (FUTURE_TENSE, PLANNED)


class Tenses:
    def __init__(self, text: CuedText) -> None:
        self.text = text
        self.verbs = Verbs(text)
        self._verb_last = bool(text.locale.cues["verb-last"])
        self._known: dict[tuple[int, int], Tense] = {}

    def at(self, start: int, end: int) -> Tense:
        """The tense of the clause that holds the pieces `start:end`."""
        if (start, end) not in self._known:
            self._known[start, end] = self._find(start, end)
        return self._known[start, end]

    def same_clause(self, start: int, end: int) -> bool:
        """Whether the pieces `start:end` hold no verb, conjunction or stop."""
        return not (
            self.text.holds("new-clause", start, end)
            or self.text.stops_between(start, end)
            or any(map(self.verbs.kind, self.verbs.among(range(start, end))))
        )

    def is_moved_to(self, start: int, end: int) -> bool:
        """As the Monday of "has been moved to Monday"."""
        text = self.text
        if "goal" not in text.leading(start, end):
            return False
        first, last = text.sentence(start, end)
        near = range(max(first, start - 2 * _CLOSE), last if self._verb_last else end + 1)
        # "The change window is 11pm to 7am" moves nothing.
        return text.holds("moving", near.start, near.stop) and any(
            "moving" in text.at(index) and "determiner" not in text.before(index) for index in near
        )

    def _find(self, start: int, end: int) -> Tense:
        text = self.text
        lead = text.leading(start, end)
        if "goal" in lead and self.is_moved_to(start, end):
            is_old = text.holds("lapsed", max(start - _CLOSE, text.sentence_start(start)), start)
            return Tense(PLANNED if is_old else FUTURE_TENSE, True, start - 1)
        if "record" in lead:
            return Tense(PAST_TENSE, True, start - 1)
        if "range-opener" in lead and "moving" in text.before(start - lead["range-opener"].size):
            return Tense(PLANNED, True, start - 1)
        # "Set a Jan. 14 deadline" and "booked for Friday" are past, and their dates need not be.
        attached = "detached" not in lead
        first = max(text.sentence_start(start), start - _REACH)
        following = text.at(end)
        if "bygone" in following:
            return Tense(PAST_TENSE, True, end + following["bygone"].size - 1)
        if "to-come" in following and not text.holds("past", first, start):
            return Tense(PLANNED, True, end)
        if "purpose" in lead and "past" not in following and self._is_arranged(first, start):
            return Tense(INTENDED if text.holds("past", first, start) else PLANNED, True, start - 1)
        tense = self._parsed(start, end, first, attached) if self.verbs.tags else None
        tense = (
            tense
            or (self._closing_verb(end) if self._verb_last else None)
            or self._behind(start, end, first, attached)
        )
        if tense and tense.kind == PAST_TENSE:
            if "future" in following and text.holds("conjunction", max(tense.verb, start - 2), start):
                # "May was slow, but June will be better"
                return Tense(FUTURE_TENSE, True, end)
            return Tense(PLANNED, True, tense.verb) if self._is_tentative(first, start) else tense
        if tense and tense.kind == FUTURE_TENSE:
            return tense
        if cue := self._looks_back(tense, first, start):
            return Tense(PAST_TENSE, True, cue)
        if tense and tense.kind == PLANNED:
            return tense
        last = self._clause_limit(end)
        if tense and tense.verb == first == start - 1 and "until" in lead:
            # "Until Thursday, they had not called"
            tense = self._ahead(end, first, last, attached) or tense
        tense = tense or self._ahead(end, first, last, attached) or Tense()
        if tense.kind in ("", POSSIBLE, LAPSED, PRESENT_TENSE) and self._is_question(first, last):
            return Tense(PLANNED, True, tense.verb or last - 1)
        return tense if tense.kind or last - first > _FRAGMENT else self._of_fragment(start, end, first)

    def _looks_back(self, tense: Tense | None, first: int, start: int) -> int:
        """The "than" of "is higher than in May", or 0. That of "no later than" looks back at nothing."""
        text = self.text
        first = max(first, start - _CLOSE, tense.verb if tense else 0)
        if not text.holds("retrospect", first, start) or "limit" in text.before(start):
            return 0
        cue = max(index for index in range(first, start) if "retrospect" in text.at(index))
        after = cue + text.at(cue)["retrospect"].size
        is_parted = text.holds("new-clause", after, start) or text.holds("conjunction", after, start)
        return 0 if is_parted or "." in text.words(cue, start) else cue

    def _is_arranged(self, first: int, start: int) -> bool:
        """As in "I've booked the room for Monday", but not "it had been booked for Monday"."""
        text = self.text
        if "rearranged" in text.before(start - 1):
            return True
        return text.holds("arranged", max(first, start - _CLOSE), start) and not text.holds(
            "lapsed", first, start
        )

    def _is_tentative(self, first: int, start: int) -> bool:
        """As in "I was wondering if Monday works". Such words open their sentence."""
        return self.text.holds("tentative", first, min(first + _CLOSE, start))

    def _clause_limit(self, end: int) -> int:
        return min(self.text.sentence_end(end), end + _REACH)

    def _of_fragment(self, start: int, end: int, first: int) -> Tense:
        """A few words with no verb answer the question before them, or else announce something."""
        if first > 1 and self._is_question(*self.text.sentence(first - 1, first)):
            asked = self._behind(first - 1, first - 1, self.text.sentence_start(first - 1), True)
            return asked if asked and asked.is_past else Tense(PLANNED, True, first - 1)
        # A full stop hints at a verb that the cues do not know.
        last = self.text.sentence_end(end)
        is_sentence = self.text.word(last - 1) == "." and (last - first) - (end - start) > _LONGEST_NOTE
        if self.text.locale.cues["tenseless"]:
            is_sentence = is_sentence and self.text.holds("tenseless", first, last)
        return Tense() if is_sentence or not self.text.locale.cues[PAST_TENSE] else Tense(ANNOUNCED)

    def _is_question(self, first: int, last: int) -> bool:
        text = self.text
        return any(
            "question" in kinds for kinds in (text.before(last), text.before(last - 1), text.at(first))
        )

    def _parsed(self, start: int, end: int, first: int, attached: bool) -> Tense | None:
        """The past or future of the verb that a parser hangs the expression on, if that comes after it."""
        ends = self.text.pieces.ends
        verb_end = self.verbs.tags and self.verbs.tags.governing_verb(ends[end - 1])
        verb = bisect_left(ends, verb_end) if verb_end else 0
        if verb < end:
            return None
        kind = self._with_auxiliaries(verb, self.verbs.kind(verb), first)
        return (
            Tense(kind, attached or kind != PAST_TENSE, verb) if kind in (PAST_TENSE, FUTURE_TENSE) else None
        )

    def _closing_verb(self, end: int) -> Tense | None:
        """In a language whose verbs stand last: the last one of the clause."""
        last = self._clause_limit(end)
        stop = next((index + 1 for index in range(end, last) if "verb-last" in self.text.at(index)), last)
        for index in self.verbs.among(range(stop - 1, end - 1, -1)):
            if kind := self.verbs.kind(index):
                simple = {PARTICIPLE: PAST_TENSE, REQUEST: PLANNED, BE: PRESENT_TENSE, HAVE: PRESENT_TENSE}
                return Tense(simple.get(kind, kind), True, index)
        return None

    def _behind(self, start: int, end: int, first: int, attached: bool) -> Tense | None:
        text, aim = self.text, 0
        for index in self.verbs.among(range(start - 1, first - 1, -1)):
            verb, distance = self.verbs.kind(index), start - index
            if verb == REQUEST:
                asks = index == first or "asker" in text.before(index) or text.word(index - 1) in ",;:>"
                if asks and self._with_auxiliaries(index, verb, first) != PAST_TENSE:
                    return Tense(PLANNED, True, index)
            elif verb == PLANNED:
                if self._is_no_plan(index):
                    continue
                if distance <= _PLAN_REACH:
                    return self._of_plan(index, start, first)
                aim = aim or index
            elif verb == BE and "infinitive" in text.before(index) and self.verbs.kind(index - 2) == PLANNED:
                return self._of_plan(index - 2, start, first)
            elif verb == INTENDED:
                return Tense(
                    INTENDED if distance <= _PLAN_REACH else PAST_TENSE, distance <= _PLAN_REACH, index
                )
            elif verb:
                if verb == HAVE and (participle := self._participle(end)):
                    return Tense(PAST_TENSE, attached, participle)
                kind = self._with_auxiliaries(index, verb, first)
                if kind == FUTURE_TENSE:
                    return Tense(kind, distance <= _PLAN_REACH, index)
                if kind == POSSIBLE and "until" in text.at(index) and text.holds("past", first, index):
                    return Tense(INTENDED, False, index)
                if kind == POSSIBLE and text.holds("asker", max(index - 2, first), index + 2):
                    return Tense(PLANNED, True, index)
                if kind == PRESENT_TENSE and (aim or self._is_progressive(index, verb)):
                    is_own = aim or text.holds("asker", max(index - 2, first), index)
                    return Tense(
                        PLANNED if is_own else kind, attached and distance <= 2 * _CLOSE, aim or index
                    )
                close = distance <= _CLOSE
                if kind != POSSIBLE and close:
                    close = attached and (distance == 1 or not self._has_infinitive(index + 1, start))
                return Tense(kind, close, index)
        return None

    def _is_no_plan(self, index: int) -> bool:
        """As in "due to the rain", "better-than-expected" and "scored 50 runs"."""
        text, kinds = self.text, self.text.at(index)
        if "because-of" in kinds or (text.word(index - 1) == "-" and "retrospect" in text.before(index - 1)):
            return True
        is_counted = text.word(index - 1).isdecimal() and any(
            map(self.verbs.kind, range(max(index - 3, 1), index))
        )
        return "noun-too" in kinds and (is_counted or "before-adjective" in text.before(index))

    def _of_plan(self, verb: int, start: int, first: int) -> Tense:
        text = self.text
        if start - verb == 2 and "moving" in text.before(verb + 1) and "recurring-on" in text.before(start):
            # What was "postponed on Monday" was not moved to Monday.
            return Tense(PAST_TENSE, True, verb)
        return Tense(LAPSED if text.holds("lapsed", max(verb - 4, first), verb) else PLANNED, True, verb)

    def _has_infinitive(self, start: int, end: int) -> bool:
        """The "to" of "spoke to the landlord" opens none."""
        text = self.text
        return text.holds("infinitive", start, end) and any(
            "infinitive" in text.at(index)
            and not (index + 1 < end and text.is_capitalised(index + 1) or "determiner" in text.at(index + 1))
            for index in range(start, end)
        )

    def _is_progressive(self, index: int, verb: str) -> bool:
        """As in "I'm flying to Boston on Monday"."""
        endings = tuple(self.text.locale.cues["gerund-ending"])
        return verb == BE and self.text.word(index + 1).endswith(endings)

    def _participle(self, end: int) -> int:
        """The participle that completes a perfect after the expression, as German and Dutch place it."""
        for index in self.verbs.among(range(end, self._clause_limit(end))):
            if verb := self.verbs.kind(index):
                in_clause = not self.text.holds("conjunction", end, index) and "," not in self.text.words(
                    end, index
                )
                return index if in_clause and verb in (PARTICIPLE, PAST_TENSE) else 0
        return 0

    def _ahead(self, end: int, first: int, last: int, attached: bool) -> Tense | None:
        # The word after "Monday's" is no verb.
        owned = end + 2 if "possessive" in self.text.at(end) else 0
        for index in self.verbs.among(range(end, last)):
            verb = (
                self.verbs.kind(index) if index != owned and "relative" not in self.text.before(index) else ""
            )
            if verb in (PAST_TENSE, FUTURE_TENSE, PARTICIPLE):
                kind = self._with_auxiliaries(index, verb, first)
                return Tense(kind, index - end <= _CLOSE and (attached or kind != PAST_TENSE), index)
            if verb == PLANNED and index - end <= _AUXILIARY_REACH:
                return Tense(PLANNED, index == end, index)
        return None

    def _with_auxiliaries(self, index: int, verb: str, first: int) -> str:
        """ "Held" is past by itself, but not in "will be held" or "is being held"."""
        if verb in (FUTURE_TENSE, POSSIBLE):
            return verb
        tense = PAST_TENSE if verb in (PAST_TENSE, PARTICIPLE) else PRESENT_TENSE
        for before in self.verbs.among(range(index - 1, max(index - _AUXILIARY_REACH, first) - 1, -1)):
            auxiliary = self.verbs.kind(before)
            if auxiliary in (FUTURE_TENSE, POSSIBLE):
                return auxiliary
            if auxiliary == BE:
                tense = PRESENT_TENSE
            elif auxiliary == PAST_TENSE and verb in (REQUEST, PRESENT_TENSE):
                # "Did I call" asks for nothing.
                return auxiliary
            elif auxiliary and auxiliary != REQUEST:
                break
        return tense
