"""The tense of the nearest verb."""

from bisect import bisect_left
from typing import NamedTuple

from .text import CuedText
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

_CLOSE, _PLAN_REACH, _REACH, _AUXILIARY_REACH = 6, 8, 30, 3
_SIMPLE = {PARTICIPLE: PAST_TENSE, REQUEST: PLANNED, BE: PRESENT_TENSE, HAVE: PRESENT_TENSE}


class Tense(NamedTuple):
    kind: str = "unknown"
    close: bool = False
    """Whether its verb is close enough to be trusted."""
    verb: int = 0
    """The piece that shows it."""

    @property
    def is_past(self) -> bool:
        return self.kind == PAST_TENSE


class Tenses:
    def __init__(self, text: CuedText) -> None:
        self.text = text
        self.verbs = Verbs(text)
        self._known: dict[tuple[int, int], Tense] = {}

    def at(self, start: int, end: int) -> Tense:
        """The tense of the clause that holds the pieces `start:end`."""
        if (start, end) not in self._known:
            first = max(self.text.sentence_start(start), start - _REACH)
            self._known[start, end] = (
                (self._parsed(end, first) if self.verbs.tags else None)
                or (self._closing_verb(end) if self.text.locale.cues["verb-last"] else None)
                or self._behind(start, end, first)
                or self._ahead(end, first)
                or Tense()
            )
        return self._known[start, end]

    def has_verb(self, start: int, end: int) -> bool:
        return any(map(self.verbs.kind, self.verbs.among(range(start, end))))

    def same_clause(self, start: int, end: int) -> bool:
        """Whether the pieces `start:end` hold no verb, conjunction or stop."""
        text = self.text
        return not (
            text.holds("new-clause", start, end)
            or text.stops_between(start, end)
            or self.has_verb(start, end)
        )

    def _limit(self, end: int) -> int:
        return min(self.text.sentence_end(end), end + _REACH)

    def _parsed(self, end: int, first: int) -> Tense | None:
        """The past or future of the verb that a parser hangs the expression on, if that comes after it."""
        ends = self.text.pieces.ends
        verb_end = self.verbs.tags and self.verbs.tags.governing_verb(ends[end - 1])
        verb = bisect_left(ends, verb_end) if verb_end else 0
        kind = self._with_auxiliaries(verb, self.verbs.kind(verb), first) if verb >= end else ""
        return Tense(kind, True, verb) if kind in (PAST_TENSE, FUTURE_TENSE) else None

    def _closing_verb(self, end: int) -> Tense | None:
        """In a language whose verbs stand last: the last one of the clause."""
        last = self._limit(end)
        stop = next((index + 1 for index in range(end, last) if "verb-last" in self.text.at(index)), last)
        for index in self.verbs.among(range(stop - 1, end - 1, -1)):
            if kind := self.verbs.kind(index):
                return Tense(_SIMPLE.get(kind, kind), True, index)
        return None

    def _behind(self, start: int, end: int, first: int) -> Tense | None:
        text = self.text
        for index in self.verbs.among(range(start - 1, first - 1, -1)):
            verb, distance = self.verbs.kind(index), start - index
            if verb == REQUEST:
                asks = index == first or "asker" in text.before(index) or text.word(index - 1) in ",;:>"
                if asks and self._with_auxiliaries(index, verb, first) != PAST_TENSE:
                    return Tense(PLANNED, True, index)
            elif verb in (PLANNED, INTENDED):
                if distance <= 2 * _PLAN_REACH and not self._is_no_plan(index):
                    return Tense(verb, distance <= _PLAN_REACH, index)
            elif verb == HAVE and (participle := self._participle(end)):
                return Tense(PAST_TENSE, True, participle)
            elif verb:
                kind = self._with_auxiliaries(index, verb, first)
                # "Agreed to sell in June" says little about June.
                is_apart = kind == PAST_TENSE and distance > 2 and self._has_infinitive(index + 1, start)
                return Tense(kind, distance <= _CLOSE and not is_apart, index)
        return None

    def _is_no_plan(self, index: int) -> bool:
        """As in "due to the rain" and "scored 50 runs"."""
        text, kinds = self.text, self.text.at(index)
        is_noun = text.word(index - 1).isdecimal() or "before-adjective" in text.before(index)
        return "because-of" in kinds or ("noun-too" in kinds and is_noun)

    def _has_infinitive(self, start: int, end: int) -> bool:
        text = self.text
        return text.holds("infinitive", start, end - 1) and any(
            "infinitive" in text.at(index)
            and not (text.is_capitalised(index + 1) or "determiner" in text.at(index + 1))
            for index in range(start, end - 1)
        )

    def _participle(self, end: int) -> int:
        """The participle that completes a perfect after the expression, as German and Dutch place it."""
        for index in self.verbs.among(range(end, self._limit(end))):
            if verb := self.verbs.kind(index):
                is_apart = self.text.holds("conjunction", end, index) or "," in self.text.words(end, index)
                return index if verb in (PARTICIPLE, PAST_TENSE) and not is_apart else 0
        return 0

    def _ahead(self, end: int, first: int) -> Tense | None:
        # The word after "Monday's" is no verb.
        owned = end + 2 if "possessive" in self.text.at(end) else 0
        for index in self.verbs.among(range(end, self._limit(end))):
            verb = "" if index == owned or "relative" in self.text.before(index) else self.verbs.kind(index)
            if verb in (PAST_TENSE, FUTURE_TENSE, PARTICIPLE):
                return Tense(self._with_auxiliaries(index, verb, first), index - end <= _CLOSE, index)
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
            if auxiliary in (FUTURE_TENSE, POSSIBLE) or (auxiliary == PLANNED and verb == BE):
                return auxiliary
            if auxiliary == BE:
                tense = PRESENT_TENSE
            elif auxiliary == PAST_TENSE and verb in (REQUEST, PRESENT_TENSE):
                # "Did I call" asks for nothing.
                return auxiliary
            elif auxiliary == PLANNED and tense == PRESENT_TENSE:
                return auxiliary
            elif auxiliary and auxiliary != REQUEST:
                break
        return tense
