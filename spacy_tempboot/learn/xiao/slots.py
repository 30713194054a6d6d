"""What can stand in each slot of a rule, at the lexical, syntactic and semantic level."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby, islice

from ...patterns.elements import (
    Choice,
    Chunk,
    Class,
    Element,
    Filter,
    Form,
    Pattern,
    Phrase,
    Repeat,
    Tagged,
    phrase_text,
    walk,
)
from ...patterns.rule_file import parse_rule_file
from ...soft.phrases.layout import Layout
from ...soft.phrases.sources import SlotSource
from ...soft.phrases.suggesters import whole_runs
from ...soft.phrases.units import LEFT, RIGHT, Unit, Units
from ...text.cache import Memo
from ...text.spans import Extent

_ANY, _LINE_START, _BREAK = Class("any"), Class("line-start"), Class("break")
_SHAPE_CLASSES = ("capitalised", "upper", "lower", "clock", "numeral")
_STARTS_RUN = [Class(name) for name in ("capitalised", "upper", "numeral")]
RUN = Class("capitalised-run")
_RUN_LINES = """
<run-piece> = <capitalised> | <upper> | <numeral>
<capitalised-run> = <run-piece> ((.&<glued> | -&<glued>)? <run-piece>&!<line-start>)*
"""
RUN_CLASSES = parse_rule_file(_RUN_LINES, "GRID's classes").added_members

Feature = tuple[int, Phrase]
"""A slot, counted from the tagged one, and what stands in it."""


def feature_name(feature: Feature) -> str:
    return f"{feature[0]} {phrase_text(feature[1])}"


def names_a_word(feature: Feature) -> bool:
    return any(
        (isinstance(element, Form) and any(map(str.isalpha, element.form)))
        or (isinstance(element, Chunk) and element.head is not None)
        or (isinstance(element, Tagged) and element.layer == "lemma")
        for element in walk(feature[1])
    )


class Slots:
    """The features of the spans of one text."""

    def __init__(self, layout: Layout, window: int) -> None:
        self.layout = layout
        self.window = window
        self._units = Units(layout)
        self._runs = set(whole_runs(layout))
        self._of_unit: Memo[Unit, list[Phrase]] = Memo(self._unit_phrases)

    def features(self, start: int, end: int) -> list[Feature]:
        return self.content(start, end) + self.context(start, LEFT) + self.context(end, RIGHT)

    def content(self, start: int, end: int) -> list[Feature]:
        layout = self.layout
        literal = tuple(map(Form, layout.forms[start:end]))
        shapes = [self._shape(position) for position in range(start, end)]
        starts = tuple(layout.starts_line[start:end])
        phrases = [literal, *self._whole(start, end)]
        # The shapes of plain words would match any words, far more than the phrases that are counted.
        if len(phrases) == 1 or layout.shapes[start] != "x":
            phrases += _shape_phrases(tuple(shapes), starts)
        if (start, end) in self._runs and shapes[0] in _STARTS_RUN:
            phrases.append((RUN,))
        return [(0, phrase) for phrase in dict.fromkeys(phrases)]

    def context(self, edge: int, side: int) -> list[Feature]:
        units = islice(self._units.outwards(edge, side), self.window)
        return [(side * n, phrase) for n, unit in enumerate(units, 1) for phrase in self._of_unit[unit]]

    def wildcards(self, start: int, end: int) -> dict[int, Phrase]:
        """For each context slot, the most general phrase that matches what stands in it."""
        return {
            side * distance: self._wildcard(unit)
            for side, edge in ((LEFT, start), (RIGHT, end))
            for distance, unit in enumerate(islice(self._units.outwards(edge, side), self.window), 1)
        }

    def _wildcard(self, unit: Unit) -> Phrase:
        if unit.end - unit.start > 1:
            return self._whole(unit.start, unit.end)[0]
        return (_BREAK if self.layout.is_break(unit.start) else _ANY,)

    def _shape(self, position: int) -> Form | Class:
        piece = self.layout.all[position]
        return next((Class(name) for name in _SHAPE_CLASSES if name in piece.shapes), Form(piece.form))

    def _whole(self, start: int, end: int) -> list[Phrase]:
        """The classes, entity and chunk that have just this extent."""
        layout = self.layout
        elements: list[Element] = list(map(Class, layout.class_matches.get((start, end), ())))
        if (start, end) in layout.entities:
            elements.append(Tagged("ent", layout.entities[start, end]))
        if (start, end) in layout.chunks:
            kind, head = layout.chunks[start, end]
            elements += [Chunk(kind), Chunk(kind, head)] if head.isalpha() else [Chunk(kind)]
        return [(element,) for element in elements]

    def _unit_phrases(self, unit: Unit) -> list[Phrase]:
        layout, (start, end, _) = self.layout, unit
        if layout.is_break(start):
            return [(_BREAK,), (_LINE_START,)]
        elements: list[Element] = []
        if end - start == 1:
            elements = [Form(layout.forms[start]), self._shape(start)]
            elements += map(Class, layout.word_classes.of_piece[layout.pieces.spaced[start]])
            elements += [_LINE_START] * layout.starts_line[start]
            index = layout.token_at[start]
            if index is not None and layout.tokens[index][:2] == (start, end) and layout.tokens[index].pos:
                elements.append(Tagged("pos", layout.tokens[index].pos))
        return list(dict.fromkeys([*((element,) for element in elements), *self._whole(start, end)]))


@lru_cache(maxsize=10_000)
def _shape_phrases(shapes: tuple[Form | Class, ...], starts_line: tuple[bool, ...]) -> list[Phrase]:
    """A span by its shapes: piece by piece or with repeats, and anywhere or at the start of a line."""
    rest = [s if starts else Filter((s,), (_LINE_START,)) for s, starts in zip(shapes[1:], starts_line[1:])]
    repeated: list[Element] = []
    for shape, run in groupby(rest):
        repeated += [Repeat(shape, "+")] if Class("capitalised") in walk([shape]) else run
    firsts: list[Element] = [shapes[0], *[Filter((shapes[0], _LINE_START))] * starts_line[0]]
    return [(first, *tail) for first in firsts for tail in (rest, repeated)]


class GridSource(SlotSource):
    """Candidates with their features, to count the untagged ones that a rule would cover."""

    kind = "grid"

    def _features(self, layout: Layout, extents: list[Extent]) -> list[list[str]]:
        slots = Slots(layout, self.window)
        context: Memo[tuple[int, int], list[str]] = Memo(lambda k: list(map(feature_name, slots.context(*k))))
        return [
            [*map(feature_name, slots.content(start, end)), *context[start, LEFT], *context[end, RIGHT]]
            for start, end in extents
        ]


def pattern_of(
    features: Mapping[int, Phrase], wildcards: Sequence[Mapping[int, Phrase]], shift: bool
) -> Pattern:
    """A slot with no feature takes the `wildcards` of the covered instances. One that took any unit at all
    would make the matcher try every way to cut the context. With `shift`, a side may stand a piece out."""

    def phrase(slot: int) -> Phrase:
        if slot in features:
            return features[slot]
        options = sorted({each[slot] for each in wildcards}, key=phrase_text)
        return options[0] if len(options) == 1 else (Choice(tuple(options)),)

    def side(sign: int) -> list[Phrase]:
        phrases = [phrase(sign * n) for n in range(1, max(slot * sign for slot in features) + 1)]
        return [(Repeat(_ANY, "?"),), *phrases] if shift and phrases else phrases

    return Pattern(features[0], sum(reversed(side(LEFT)), ()), sum(side(RIGHT), ()))
