"""Parsing one phrase, and building its English from the meanings of its parts."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from ..text.cache import Memo
from ..text.pieces import Piece
from .elements import Filter, Repeat
from .meaning import SLOT, slots
from .rules import Rule
from .steps import Keys, Step, Way

if TYPE_CHECKING:
    from .translation import Translator

UNKNOWN_WORD = "⁇"
"""Stands in a translation for a word that has no meaning."""

# Characters for private use mark the places of a template.
_FIRST_PLACEHOLDER = 0xF0000


class Wording(NamedTuple):
    """What becomes of the pieces that no meaning covers. By default they are English, and stay."""

    of_piece: Callable[[Piece, str], str] = lambda piece, _: piece.lower
    """The English of a piece, given the name of the built-in class that took it, if one did."""
    silent: frozenset[str] = frozenset()
    """The classes whose members are left out."""


class Translation(NamedTuple):
    english: str = ""
    fillers: tuple[tuple[str, str], ...] = ()
    """The name and the English of each class that the pattern took."""
    changed: bool = False
    """Whether any meaning went into it."""


class ParsedWord(NamedTuple):
    """What a parse needs to know of a piece."""

    piece: Piece
    keys: Keys
    meanings: dict[str, str]
    """By the classes that list it."""
    kind: Keys
    """Pieces of one kind, such as "May" and "June", parse alike."""


_Ends = dict[int, Translation]
"""By the piece at which it ends."""
Template = tuple[str, list[tuple[int, int, str]]]
"""English with placeholders, and for each its code, the piece that fills it, and the class that took that."""

_NO_KEYS: Keys = frozenset()
_NOTHING = Translation()
_SILENCE = Translation(changed=True)
_MEANINGS: Memo[str, tuple[list[str], list[tuple[str, int]]]] = Memo(
    lambda meaning: (SLOT.sub("\0", meaning).split("\0"), slots(meaning))
)


def _filled(meaning: str, fillers: tuple[tuple[str, str], ...]) -> str:
    texts, wanted = _MEANINGS[meaning]
    english = texts[0]
    for (name, position), text in zip(wanted, texts[1:]):
        found = [filler for filled, filler in fillers if filled == name]
        english += found[position] + text if position < len(found) else text
    return " ".join(english.split())


class PhraseParse:
    """How the classes and rules of a translator match within one phrase."""

    def __init__(self, translator: "Translator", spaced: Sequence[str]) -> None:
        self._translator = translator
        self._words = list(map(translator.words.__getitem__, spaced))
        self.keys = [word.keys for word in self._words]
        self._keys_after = list(accumulate(reversed(self.keys[1:]), frozenset.union, initial=_NO_KEYS))[::-1]
        self._parsed: dict[tuple[str, int], _Ends] = {}

    def word(self, position: int, class_name: str = "") -> Translation:
        word = self._words[position]
        english = self._translator.english_of_word(word, class_name)
        changed = bool(word.meanings.get(class_name)) or english not in (word.piece.lower, UNKNOWN_WORD)
        return Translation(english, (), changed)

    def of_rule(self, rule: Rule, start: int) -> _Ends:
        return self._meant(self._translator.ways[rule.id], start)

    def of_class(self, name: str, start: int) -> _Ends:
        if start >= len(self.keys):
            return {}
        ends = self._parsed.get((name, start))
        if ends is None:
            ends = self._parsed[name, start] = {}
            keys = self.keys[start]
            if name in self._words[start].meanings:
                ends[start + 1] = self.word(start, name)
            for member in self._translator.steps.members[name, keys]:
                _add(ends, self._meant(member, start))
            if start + 1 not in ends and name in self._words[start].piece.shapes:
                ends[start + 1] = self.word(start, name)
            if name in self._translator.wording.silent:
                ends.update(dict.fromkeys(ends, _SILENCE))
        return ends

    def _meant(self, way: Way, start: int) -> _Ends:
        # Most ways ask for a word that the phrase lacks, which is quicker to see than to parse up to it.
        later, has_started = self._keys_after[start], False
        for step in way.steps:
            if not step.optional:
                if has_started and step.first is not None and step.first.isdisjoint(later):
                    return {}
                has_started = True
        ends = self._sequence(way.steps, {start: _NOTHING})
        if not (ends and way.meaning):
            return ends
        return {
            end: Translation(_filled(way.meaning, found.fillers), (), True) for end, found in ends.items()
        }

    def _sequence(self, steps: tuple[Step, ...], ends: _Ends) -> _Ends:
        """Where the steps end if they follow any of `ends`."""
        keys, size = self.keys, len(self.keys)
        for step in steps:
            further: _Ends = {}
            first = step.first
            for middle, left in ends.items():
                if middle < size and (first is None or not first.isdisjoint(keys[middle])):
                    more = (
                        self._choice(left, step, middle) if step.options else self._single(left, step, middle)
                    )
                    further = _add(further, more) if further else more
            if step.optional:
                further = _add(further, ends) if further else dict(ends)
            if not further:
                return further
            ends = further
        return ends

    def _choice(self, left: Translation, step: Step, start: int) -> _Ends:
        repeats = isinstance(step.element, Repeat) and step.element.times != "?"
        ends: _Ends = {}
        latest = {start: left}
        while latest:
            more: _Ends = {}
            for option in step.options:
                _add(more, self._sequence(option, latest))
            latest = {end: found for end, found in more.items() if end not in ends} if repeats else {}
            _add(ends, more)
        return ends

    def _single(self, left: Translation, step: Step, start: int) -> _Ends:
        element, name, keys = step.element, step.slot, self.keys[start]
        # A bare phrase has no lemmas or tags to check, so an element that asks for them takes any one piece.
        parts = self.of_class(name, start) if name else {start + 1: self.word(start)}
        if isinstance(element, Filter):
            passes = keys.issuperset(map(str, element.required)) and keys.isdisjoint(
                map(str, element.forbidden)
            )
            parts = {start + 1: parts[start + 1]} if passes and start + 1 in parts else {}
        english, fillers, changed = left
        return {
            end: Translation(
                f"{english} {part.english}".strip() if english else part.english,
                (*fillers, (name, part.english)) if name else fillers,
                changed or part.changed,
            )
            for end, part in parts.items()
        }


class TemplateParse(PhraseParse):
    """Gives a placeholder for the English of each single piece."""

    def __init__(self, translator: "Translator", spaced: Sequence[str]) -> None:
        super().__init__(translator, spaced)
        self._places: list[tuple[int, int, str]] = []

    def word(self, position: int, class_name: str = "") -> Translation:
        code = _FIRST_PLACEHOLDER + len(self._places)
        self._places.append((code, position, class_name))
        return Translation(chr(code), (), super().word(position, class_name).changed)

    def template(self, english: str) -> Template:
        return english, [place for place in self._places if chr(place[0]) in english]


def _add(ends: _Ends, more: _Ends) -> _Ends:
    """The earlier way to reach an end stays, unless only the later one has a meaning."""
    for end, found in more.items():
        if end not in ends or found.changed > ends[end].changed:
            ends[end] = found
    return ends
