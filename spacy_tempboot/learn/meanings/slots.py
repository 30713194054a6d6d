"""Turning the parts that a seed shares with its meaning into slots."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ...files.seed_files import Seed
from ...lang.harmony import harmonic_forms
from ...patterns.elements import Choice, Class, Element, Filter, Form, Phrase, Repeat, exact
from ...text.pieces import PIECES, is_unspaced
from ...text.spans import Extent
from ...timex.meanings import Duration, Point
from .alignment import Part, Wording, overlaps, parts_of
from .classes import GrowingClasses
from .english import (
    FUNCTION_WORDS,
    MODIFIERS,
    OTHER_MODIFIERS,
    STANDALONE,
    UNITS,
    Sense,
    closed_class,
    is_relative,
    outline,
    phrase_class_names,
    recurs_yearly,
    sense_of,
    spaced,
)

_PHRASES = (
    "any-period",
    "a-period",
    "a-day",
    "a-week",
    "a-night",
    "time",
    "offset",
    "loose-lapse",
    "lapse",
    "month-day",
    "which-year",
    "any-year",
)
_SHAPES = ("year", "clock", "dotted-clock", "numeric-date", "day-month")
_SHORT_YEARS = ("year-digits", "decade-digits")
_WORDS = (*STANDALONE, "any-unit", *UNITS, *MODIFIERS, *OTHER_MODIFIERS)
_NUMBERS = ("ordinal", "number")
BARE_NUMBERS = {
    *_NUMBERS,
    *_SHORT_YEARS,
    "numeral",
    "count",
    "day",
    "hour",
    "day-number",
    "hour-number",
    *MODIFIERS,
    *OTHER_MODIFIERS,
}
_NAMES = ("holiday", "named-hour", "frequency")
_ORDINAL_ENDING = re.compile(r"^(st|nd|rd)\b")
_LONGEST_BY_CHANCE = 2
_ARTICLE = Class("article")
_MIN_READABLE = 0.75
"""A class becomes a slot if the meaning can still be read with this share of its members in the slot."""


class Generalisation(NamedTuple):
    pattern: Phrase
    meaning: str
    covered: int = 0
    """How many of the seed's pieces became slots."""

    @property
    def is_counted(self) -> bool:
        return any(
            Class(name) in self.pattern
            for name in ("count", "number", "lapse", "loose-lapse", "distance", "offset")
        )


def narrowest(phrase: str, meaning: str) -> Generalisation:
    return Generalisation(exact(phrase), meaning)


def generalise(
    seed: Seed, classes: GrowingClasses, *, member_of: str | None = None, spelt_out: Extent | None = None
) -> Generalisation:
    """A pattern and its meaning. The pieces `spelt_out` become no slot.

    With `member_of`, each slot keeps the meaning within that class, and holds no class that contains it.
    """
    options = (
        _Slots(seed.phrase, each, classes, member_of, spelt_out)
        for each in Wording(seed.meaning).variants(seed.phrase)
    )
    return max((option.generalisation() for option in options), key=lambda option: option.covered)


class _Slots:
    def __init__(
        self,
        phrase: str,
        wording: Wording,
        classes: GrowingClasses,
        member_of: str | None,
        spelt_out: Extent | None,
    ) -> None:
        self._phrase, self._wording, self._classes, self._member_of = phrase, wording, classes, member_of
        self._spaced, self._parse = spaced(phrase), classes.parse(phrase)
        self._slots: dict[Part, Extent] = {}
        leaves = [
            name
            for name in classes.members
            if name.endswith(("-word", "-words")) and any(classes.contains(unit, name) for unit in UNITS)
        ]
        names = [*_PHRASES, *_SHAPES, *_WORDS, *leaves, *_NUMBERS, "hour-number"]
        self._numbers = parts_of(self._parse, (*_NUMBERS, "some"))
        if not self._numbers:
            # Only after a number do singular and plural mean the same.
            names.remove("any-unit")
        first = wording.sense[0] if wording.sense else None
        if isinstance(first, Point) and first.shift and classes.members.get("bare-lapse"):
            names.insert(names.index("loose-lapse"), "distance")
        if member_of:
            names = [name for name in names if not classes.contains(name, member_of)]
        for part in parts_of(self._parse, names):
            is_whole = part.end - part.start == len(self._spaced)
            if overlaps(part[:2], [*self._slots, spelt_out or (0, 0)]) or (
                is_whole and part.name not in _SHAPES
            ):
                continue
            extent = wording.find(part.english, self._slots.values())
            if extent and self._admits(part, extent):
                self._slots[part] = extent
        self._add_short_years()
        if is_unspaced(phrase[-1]) and " " not in phrase:
            self._spell_out_characters()

    def _add_short_years(self) -> None:
        """The two digits of "lata 90. => the 1990s" and "Q3 CY24 => Q3 2024" are the end of a year."""
        for place, piece in enumerate(map(PIECES.__getitem__, self._spaced)):
            year = piece.form == "00" and re.search(rf"\b(?:19|20)({piece.lower})(s?)\b", self._wording.text)
            if not year or overlaps((place, place + 1), self._slots):
                continue
            if not overlaps(year.span(1), self._slots.values()):
                self._slots[Part(place, place + 1, _SHORT_YEARS[bool(year[2])], piece.lower)] = year.span(1)

    def _is_unit(self, part: Part) -> bool:
        return part.name in ("any-unit", *UNITS) or any(self._classes.contains(u, part.name) for u in UNITS)

    def _spell_out_characters(self) -> None:
        """Without spaces, a word may hold another by chance: 来年 says nothing of 来天."""
        is_counted = any(part.name in (*_NUMBERS, "lapse", "loose-lapse") for part in self._slots)
        is_name = recurs_yearly(self._wording.text) and all(part.name in _NUMBERS for part in self._slots)
        for part in list(self._slots):
            recurs = phrase_class_names(self._wording.sense) == ("set",) and part.end == len(self._spaced)
            is_short_unit = self._is_unit(part) and part.end - part.start <= _LONGEST_BY_CHANCE
            if (is_short_unit and not (is_counted or recurs)) or (is_name and len(self._slots) == 1):
                del self._slots[part]

    def _admits(self, part: Part, extent: Extent) -> bool:
        if part.name == "number":
            return any(
                self._takes(extent, number)
                for number in ("1", "2", "11", "80", "1980")
                if number != part.english
            )
        if part.name == "last-next" and part.end == len(self._spaced):
            # Only some of these words can follow the noun: "June last", but not "June this".
            return False
        if part.name == "hour-number":
            # For a word that is no plain number.
            return self._takes(extent, "11") and not self._takes(extent, "28")
        if part.name in _SHAPES:
            return part.name != "year" or self._takes(extent, "1980")
        examples = self._classes.examples[part.name]
        if part.name in (*_PHRASES, "distance"):
            examples = list(filter(sense_of, examples))
        senses = [sense_of(self._wording.replaced(extent, example)) for example in examples]
        fitting = [sense for sense in senses if self._is_like_the_seed(sense)]
        if self._is_unit(part) and not is_relative(self._wording.sense):
            # Week 38 is a date, and minute 38 is none.
            fitting = [sense for sense in fitting if outline(sense) == outline(self._wording.sense)]
        # An ordinal has its own bounds, as a number has.
        return len(fitting) >= (0.3 if part.name == "ordinal" else _MIN_READABLE) * len(senses)

    def _is_like_the_seed(self, sense: Sense) -> bool:
        if self._member_of:
            return self._member_of in phrase_class_names(sense, is_counted=self._member_of == "offset")
        return list(map(type, sense)) == list(map(type, self._wording.sense))

    def _takes(self, extent: Extent, number: str) -> bool:
        return outline(sense_of(self._wording.replaced(extent, number))) == outline(self._wording.sense)

    def _number_class(self, part: Part, has_word: bool) -> str:
        """The class of the numbers that the slot can take."""
        extent, first = self._slots[part], self._wording.sense[0]
        if any(self._takes(extent, number) for number in ("45", "80")):
            is_amount = isinstance(first, Duration) or (
                isinstance(first, Point) and first.shift and first.hour is None
            )
            return "count" if is_amount else "number"
        name = "day" if self._takes(extent, "28") else "hour"
        # Beside no word of its own, a number word is too often something else: "en mai un homme".
        name += "-number" * (has_word or not self._spaced[part.start].strip().isdecimal())
        return name if part.end in self._parse.of_class(name, part.start) else "number"

    def _says_too_little(self, names: dict[Part, str]) -> bool:
        """With no word of its own, "six thirty" would speak for any numbers, and "al año" for "el día"."""
        lacks_a_part = len(names) == 1 and self._wording.unexplained(self._slots.values())
        return BARE_NUMBERS.issuperset(names.values()) or bool(lacks_a_part)

    def _is_idiom(self, taken: list[Part]) -> bool:
        """Whether the parts only happen to be shared."""
        wording, slots = self._wording, self._slots
        # "zweiten Advent => 7 days after Advent Sunday" has a number that its meaning lacks.
        has_stray_number = any(
            not overlaps(part[:2], taken) and self._is_telling(part) for part in self._numbers
        )
        if has_stray_number and any(part.name != "number" for part in slots):
            return True
        # "Semana Santa => the week of Easter", "Domingo de Pascua => Easter"
        if closed_class(wording.text) in _NAMES or any(
            not overlaps(name, slots.values()) for name in wording.holidays
        ):
            return True
        # "antes de ayer => the day before yesterday" says nothing of "antes del viernes".
        has_day_word = any(closed_class(part.english) == "today" for part in slots)
        return has_day_word and is_relative(wording.sense) and not self._numbers

    def _is_telling(self, number: Part) -> bool:
        """The word for 1 is often an article, and one character is often a part of another word."""
        is_character = is_unspaced(self._spaced[number.start])
        is_one = number.english in ("1", "one", "first")
        return number.name != "some" and not is_one and not is_character

    def generalisation(self) -> Generalisation:
        silent = {
            part.start: part
            for part in reversed(parts_of(self._parse, FUNCTION_WORDS))
            if not overlaps(part[:2], self._slots)
        }
        taken = [*self._slots, *silent.values()]
        has_word = any(
            "word" in PIECES[piece].shapes and not overlaps((place, place + 1), taken)
            for place, piece in enumerate(self._spaced)
        )
        if not has_word and self._wording.unexplained(self._slots.values()):
            # What the meaning adds must lie in the unit: "Tuesday week" says nothing of "Tuesday night".
            for part in [part for part in self._slots if self._is_unit(part) and len(self._slots) > 1]:
                del self._slots[part]
                has_word = True
        names = {
            p: self._number_class(p, has_word) if p.name == "number" else p.name for p in sorted(self._slots)
        }
        if not names or self._is_idiom(taken) or (not has_word and self._says_too_little(names)):
            return narrowest(self._phrase, self._wording.text)
        pattern = tuple(self._elements(names, silent))
        if pattern[0] == _ARTICLE and len(pattern) > 2 and not BARE_NUMBERS.issuperset(names.values()):
            # A preposition often swallows the article: "στις", "nel".
            pattern = pattern[1:] if self._member_of else (Repeat(_ARTICLE, "?"), *pattern[1:])
        return Generalisation(pattern, self._template(names), sum(p.end - p.start for p in names))

    def _elements(self, names: dict[Part, str], silent: dict[int, Part]) -> Iterator[Element]:
        # Any article will do for another. Prepositions differ in meaning, and so stay as they are.
        free = {
            part: part.name for part in silent.values() if part.name != "preposition" and not part.english
        }
        starting = {part.start: (part.end, name) for part, name in {**free, **names}.items()}
        place = 0
        while place < len(self._spaced):
            end, name = starting.get(place, (place + 1, ""))
            if name == "of" and is_unspaced(self._spaced[place]):
                # Chinese and Japanese may leave it out.
                yield Repeat(Class(name), "?")
            elif name == "year-digits" and "glued" in PIECES[self._spaced[place]].shapes:
                # "15MAR24" says nothing of "on 15 March 24 people came".
                yield Filter((Class(name), Class("glued")))
            else:
                yield from (Class(name),) if name else self._literal(place)
            place = end

    def _literal(self, place: int) -> Phrase:
        """An ending that is joined to a slot, as in "3'te", changes with the word in the slot."""
        piece = PIECES[self._spaced[place]]
        is_ending = place and {"word", "glued"} <= piece.shapes
        forms = harmonic_forms(piece.form, self._classes.lang) if is_ending else []
        return (Choice(tuple((Form(form),) for form in forms)),) if forms[1:] else exact(self._spaced[place])

    def _template(self, names: dict[Part, str]) -> str:
        seen: Counter[str] = Counter()
        numbers = {}
        for part, name in names.items():
            seen[name] += 1
            numbers[part] = seen[name]
        text = self._wording.text
        for part, (start, end) in sorted(self._slots.items(), key=lambda slot: slot[1], reverse=True):
            name = names[part]
            slot = f"<{name}:{numbers[part]}>" if seen[name] > 1 else f"<{name}>"
            if name != "ordinal":
                text = text[:end] + _ORDINAL_ENDING.sub("th", text[end:])
            # The slot may get a word, which must not run into the next.
            gap = " " * (
                text[end : end + 1].isalpha() and name not in (*_SHAPES, *_SHORT_YEARS, "day", "hour")
            )
            if name == "year-digits" and sense_of(f"{text[: start - 2]}'{self._wording.text[start:]}"):
                # Other digits may belong to another century.
                start, slot = start - 2, f"'{slot}"
            text = f"{text[:start]}{slot}{gap}{text[end:]}"
        return text
