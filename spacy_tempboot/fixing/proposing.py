"""The corrections that may make an example hold, the most general first."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from dateutil.parser import isoparse

from ..errors import TempbootError
from ..files.seed_files import Seed
from ..lang.locale import CUE_PREFIX, locale_of
from ..learn.meanings.classes import GrowingClasses
from ..learn.meanings.english import is_readable
from ..learn.meanings.slots import generalise
from ..learn.values.choosing import Case, ranked_meanings
from ..learn.values.search import meanings_for, meanings_for_rule
from ..patterns.elements import Pattern, exact, literal, phrase_text
from ..patterns.rules import ALSO, TAG, TRIM, VETO, Rule
from ..review.fixes import Fixes
from ..review.teaching import general_lines, merged_rules
from ..review.trial_model import TrialModel
from ..text.pieces import split_phrase
from ..timex.link.redirection import KIND, NO_DATE, NO_EVENT
from ..timex.objects import duration_of
from .examples import Example

_MOST_MEANINGS = 4
_MOST_EVENT_PIECES, _EVENT_CONTEXT = 20, (0, 3, 8)
_LEAST_ODDS, _LEAST_ODDS_AGAINST_A_READING = 1e-6, 0.005
_ORDERS = ("dmy", "mdy")


class Proposer:
    def __init__(self, example: Example, model: TrialModel) -> None:
        self._example, self._model = example, model
        self._records, self._found = example.records(model), example.found(model)
        self._pieces = pieces = model.read(example.text)
        self._extent = pieces.covering(example.start, example.end)
        if not example.fixes_the_edges and not example.is_none and self._found:
            self._extent = pieces.covering(self._found[0]["start"], self._found[0]["end"])
        elif pieces.characters(*self._extent) != (example.start, example.end) or not pieces.can_span(
            *self._extent
        ):
            raise TempbootError("Mark whole words or numbers, within one paragraph.")
        self._words = " ".join(pieces.surface(*self._extent).split())
        self._contexts = list(
            Fixes(model, pieces, model(pieces), model.tagger.match(pieces)).narrow(*self._extent)
        )
        same = (each for each in self._found if " ".join(each["text"].split()) == self._words)
        self._is_understood = any("value" in each for each in same)
        """Whether the words have a value already, which is likely to be right in most other places."""

    def __iter__(self) -> Iterator[str]:
        example = self._example
        if example.is_none:
            yield from self._vetoes()
        elif not example.fixes_the_edges and example.wanted.keys() & {"when", "anchor", "offset"}:
            yield from self._events()
        else:
            if self._is_understood and any(
                "numeric-date" in piece.shapes or "day-month" in piece.shapes
                for piece in split_phrase(self._words)
            ):
                yield from (f"<{CUE_PREFIX}date-order> = {order}" for order in _ORDERS)
            yield from self._trims()
            yield from self._meanings()

    def _vetoes(self) -> Iterator[str]:
        if not self._is_understood and any(map(str.isalpha, self._words)):
            yield str(Rule(Pattern(literal(self._words)), VETO))
        yield from (str(Rule(pattern, VETO)) for pattern in self._contexts)
        # A veto spares a span that holds more than its words.
        for record in self._found:
            yield str(Rule(Pattern(exact(record["text"])), VETO))

    def _trims(self) -> Iterator[str]:
        example = self._example
        for record in self._found:
            before, after = (
                example.text[record["start"] : example.start],
                example.text[example.end : record["end"]],
            )
            if bool(before.strip()) != bool(after.strip()):
                yield str(Rule(Pattern(literal(before + after)), TRIM))

    def _meanings(self) -> Iterator[str]:
        likely, others = self._searched()
        # A value says nothing of other places where the model reads the words otherwise, but a meaning does.
        everywhere = likely if self._example.meaning or not self._is_understood else []
        for meaning in everywhere:
            learned = general_lines(self._model, Seed(self._words, meaning))
            # The members that are made of other classes mostly repeat a rule.
            yield "\n".join(line for line in learned.split("\n") if line[:1] != "<" or "<" not in line[1:])
            yield learned
            yield from (
                str(Rule(Pattern(exact(self._words)), action, meaning=meaning)) for action in (ALSO, TAG)
            )
        classes = GrowingClasses(
            locale_of(self._model.locale.code), merged_rules(self._model.tagger.rule_set)
        )
        for context in self._contexts:
            for meaning in likely:
                slots = generalise(Seed(self._words, meaning), classes)
                yield str(Rule(replace(context, infix=slots.pattern), meaning=slots.meaning))
                yield str(Rule(replace(context, infix=exact(self._words)), meaning=meaning))
        # What the words do not say can hold for this sentence alone.
        yield from (str(Rule(self._contexts[-1], meaning=meaning)) for meaning in others)

    def _searched(self) -> tuple[list[str], list[str]]:
        """The meanings that the words may have, and the others that lead to the value."""
        example, model = self._example, self._model
        if example.meaning:
            return [example.meaning], []
        label = {"value": self._found[0].get("value", "") if self._found else ""} | example.wanted
        if rule := label.get("rrule"):
            return meanings_for_rule(rule), []
        earlier = [
            r["value"]
            for r in self._records
            if r["end"] <= example.start and r.get("value", "")[:4].isdecimal()
        ]
        found = meanings_for(label, example.dct, earlier[-1] if earlier else None) if label["value"] else []
        if label["value"] and "type" not in label:
            found += meanings_for(label | {"type": "SET"}, None)
        least = _LEAST_ODDS_AGAINST_A_READING if self._is_understood else _LEAST_ODDS
        [ranked] = ranked_meanings(
            [Case(self._words, found)], model.tagger.rule_set, model.locale.code, least
        )
        # Where only the edges are wrong, the model has the meaning already.
        own = (
            model.english(each["text"], each["rule"]) or each["text"]
            for each in self._found
            if each.get("value") == label["value"]
        )
        likely = list(dict.fromkeys([*filter(is_readable, own), *ranked[:_MOST_MEANINGS]]))
        # A phrase with the year in it depends least on the document's date.
        return likely, sorted(found, key=lambda meaning: (label["value"] or "")[:4] not in meaning)

    def _events(self) -> Iterator[str]:
        wanted, pieces = self._example.wanted, self._pieces
        start, end = self._extent
        name = (
            [piece.lower for piece in split_phrase(self._found[0].get("anchor", ""))] if self._found else []
        )
        lowered = [piece.lower for piece in pieces.all()]
        ends = range(end + len(name), min(end + _MOST_EVENT_PIECES, len(pieces))) if name else ()
        name_end = next((at for at in ends if lowered[at - len(name) : at] == name), end)
        extents = [(max(start - more, 1), name_end) for more in _EVENT_CONTEXT]
        if name_end == end:
            # The span's own words count from other events elsewhere.
            del extents[0]
        elif len(name) > 1:
            # One word, such as "surgery", is the right event in most other texts.
            extents.insert(0, (name_end - len(name), name_end))

        def lines(events: list[str], places: list[tuple[int, int]]) -> Iterator[str]:
            for first, last in places:
                first = max([first, *(at + 1 for at in range(first, last) if not pieces[at].text)])
                words = phrase_text(exact(pieces.surface(first, last)))
                yield from (f"<{CUE_PREFIX}{KIND}> = {words} => {event}" for event in events)

        if None in (wanted.get("anchor", ""), wanted.get("offset", "")):
            yield from lines([NO_EVENT], [(end, name_end)] * (name_end > end) + extents[1:])
        elif wanted.get("anchor"):
            yield from lines([wanted["anchor"] or ""], extents)
        elif not wanted.get("when"):
            yield from lines([NO_DATE], extents)
        else:
            named = [*self._example.anchors, *(r["anchor"] for r in self._records if "anchor" in r)]
            cues = self._model.locale.cue_meanings.get("event", {})
            named += (cues[word] or word for word in lowered if word in cues)
            yield from lines(list(dict.fromkeys(named))[: 2 * _MOST_MEANINGS], extents)
            yield from lines(self._event_dates(wanted["when"] or ""), extents[-1:])

    def _event_dates(self, when: str) -> list[str]:
        """The days from which the span's length may lead to that date."""
        try:
            record = self._found[0]
            offset = record.get("offset") or record["value"]
            length = duration_of(offset.lstrip("+-"))
            origin = isoparse(when) + (length if offset[0] == "-" else -length)  # type: ignore[operator]
        except (LookupError, TypeError, ValueError, OverflowError):
            return []
        return [str((origin + timedelta(days)).date()) for days in (0, 1, -1)]
