"""Words that join a closed class: whole seeds such as `Jänner => January`, and words inside longer ones."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ...files.seed_files import Seed
from ...lang.locale import ENGLISH
from ...patterns.elements import Exact, Form, Phrase, exact
from ...text.pieces import PIECES, is_unspaced, split_phrase
from ...text.spans import Extent
from ...timex.meanings import Point
from ..stems import StemIndex, ending_length
from .alignment import Part, Wording, overlaps, parts_of
from .classes import GrowingClasses
from .clock import learn_clock_words
from .english import (
    FUNCTION_WORDS,
    MODIFIERS,
    OTHER_MODIFIERS,
    STANDALONE,
    UNITS,
    closed_class,
    is_ordinal,
    other_number,
    sense_of,
    spaced,
    word_class_names,
)
from .paradigms import analogous

_NUMBER_WORDS = {
    "zero": (0, 0),
    "digit-word": (1, 9),
    "two-digit-word": (10, 99),
    "hour-number-word": (0, 24),
    "late-day-word": (25, 31),
}
WORD_CLASSES = (*STANDALONE, *UNITS, "ordinal", "number", *MODIFIERS, *OTHER_MODIFIERS)
_SHAPES = ("clock", "dotted-clock", "numeric-date")
_ENDING = "ordinal-ending"
_BEFORE_THE_NOUN = ("number", "every", "some", "roughly")
_NAMES = ("month", "weekday", "season")
_COMPOSING = (*_NAMES, "today", "day-part")
_FAMILIES = (
    *(("month",), ("weekday",), ("season",), ("day-part",), ("last-next", "last-next-after")),
    *(("unit",), ("units",), ("hour-number-word", "late-day-word"), ("ordinal-word",)),
)
"""The classes whose words take the same endings."""
_MOST_ROUNDS = 4
_SHORT_ENDING = 3


class Word(NamedTuple):
    phrase: Phrase
    meaning: str
    follows: bool | None = None
    """Whether it stood after the rest of its seed. None for a seed by itself."""
    leftover: Extent | None = None
    """Its pieces in its seed, if it was found as the one word that was left over."""


def is_expression(seed: Seed) -> bool:
    """Whether a seed is to be tagged. One such as `letzten => last` only teaches a word."""
    closed = closed_class(seed.meaning)
    # As an expression, `Jän. => January` would teach that a span takes in the stop after it.
    return closed is None or (closed in STANDALONE and not _is_dotted(exact(seed.phrase)))


def _is_dotted(phrase: Phrase) -> bool:
    return phrase[1:] == (Form("."),)


def learn_words(seeds: Sequence[Seed], classes: GrowingClasses) -> dict[Seed, Word]:
    """Join words to their classes. Returns those that were left over in a longer seed, by that seed."""
    longer, learned = [], []
    for seed in seeds:
        # "am Montag => Monday" has the meaning of a word, but is none.
        if closed_class(seed.meaning) and (
            closed_class(seed.meaning) not in _COMPOSING or " " not in seed.phrase
        ):
            learned.append(Word(exact(seed.phrase), seed.meaning))
            _join(learned[-1], classes)
        else:
            longer.append(seed)
            if sense_of(seed.meaning) == sense_of("the weekend") and "weekend-word" in classes.members:
                classes.join("weekend-word", exact(seed.phrase), "weekend")
    leftovers: dict[Seed, Word] = {}
    tried: set[Phrase] = set()
    for _ in range(_MOST_ROUNDS):
        classes.refresh()
        words = classes.single_words(WORD_CLASSES)
        stems = StemIndex(words)
        aligned = [_AlignedSeed(seed, classes, stems, words) for seed in longer]
        silent = {word for each in aligned for word in each.silent_words()}
        found = [(word, each.seed) for each in aligned for word in each.new_words(silent)]
        found = [(word, seed) for word, seed in found if word.phrase not in tried]
        if not found:
            break
        for word, seed in found:
            if word.phrase not in tried:
                _join(word, classes)
                tried.add(word.phrase)
                learned.append(word)
            if word.leftover:
                leftovers[seed] = word
    if classes.lang != ENGLISH:
        for seed in longer:
            learn_clock_words(seed, classes)
        for word in _by_analogy(learned, seeds, classes):
            _join(word, classes)
    classes.refresh()
    return leftovers


def _by_analogy(learned: list[Word], seeds: Sequence[Seed], classes: GrowingClasses) -> list[Word]:
    """Each ending that the seeds put on a known word, on the other words of its kind."""
    taken = {piece.form for seed in seeds for piece in split_phrase(seed.phrase)}
    taken.update(classes.single_words((*WORD_CLASSES, *FUNCTION_WORDS, "measure")))
    forms = {
        e.form: word for word in learned for e in word.phrase if isinstance(e, Form) and not word.phrase[1:]
    }
    guesses: dict[str, Word] = {}
    for names in _FAMILIES:
        family = classes.single_words(names)
        for form in filter(family.__contains__, forms):
            for guess, english in analogous(form, family, classes.lang):
                if guess not in taken:
                    guesses.setdefault(guess, Word((Form(guess),), english, forms[form].follows))
    return list(guesses.values())


def _join(word: Word, classes: GrowingClasses) -> None:
    closed, meaning = closed_class(word.meaning) or "", word.meaning
    first = word.phrase[0]
    if closed == "last-next":
        # The grammar puts its own article before these.
        meaning = meaning.lower().removeprefix("the ")
    if closed in UNITS and is_ordinal(meaning) and not word.follows and isinstance(first, Form):
        # "second" is an ordinal, unless the word is a form of the language's word for the unit.
        known = classes.single_words(word_class_names(meaning, closed)[:1])
        closed = closed if first.form in known or StemIndex(known).relatives(first.form) else "ordinal"
    if closed == "ordinal" and isinstance(first, Exact) and word.phrase[1:] and _ENDING in classes.members:
        # "1ης => 1st"
        classes.join(_ENDING, tuple(word.phrase[1:]), "")
        return
    names = word_class_names(meaning, closed)
    name = classes.existing(names) or names[-1]
    targets = [name]
    if (after := f"{name}-after") in classes.members:
        alone = [name, after] if classes.members[after] else [name]
        targets = alone if word.follows is None else [after] if word.follows else [name]
    if (safe := f"a-{name}") in classes.members and word.follows is None and not classes.contains(safe, name):
        targets.append(safe)
    point = (sense_of(meaning) or (None,))[0]
    if closed == "number" and isinstance(point, Point) and isinstance(point.number, int):
        # Digits also fit into a clock time.
        meaning = str(point.number)
        fitting = [each for each, (low, high) in _NUMBER_WORDS.items() if low <= point.number <= high]
        targets += filter(classes.members.__contains__, fitting)
    for each in targets:
        classes.join(each, word.phrase, meaning)
    if (short := f"short-{name}") in classes.members and _is_abbreviation(word, classes.single_words([name])):
        # The grammar lets this class stand with a dot or without.
        classes.join(short, word.phrase[:1], meaning)


def _is_abbreviation(word: Word, known: dict[str, str]) -> bool:
    first, *rest = word.phrase
    if rest or not isinstance(first, Form):
        return _is_dotted(word.phrase)
    full = (other for other, english in known.items() if english == word.meaning)
    return any(other.startswith(first.form) and len(other) > len(first.form) + 1 for other in full)


class _AlignedSeed:
    """A seed and its meaning, less the known words that they share."""

    def __init__(
        self, seed: Seed, classes: GrowingClasses, stems: StemIndex[str], words: dict[str, str]
    ) -> None:
        self.seed, self._classes = seed, classes
        self._spaced, self._wording = spaced(seed.phrase), Wording(seed.meaning)
        parse = classes.parse(seed.phrase)
        self._known = parts_of(parse, (*_SHAPES, *WORD_CLASSES, "any-year"))
        self._function_words = parts_of(parse, FUNCTION_WORDS)
        self._shared: dict[Extent, Extent] = {}
        for part in self._known:
            self._share(part, part.english)
        self._forms = [*self._in_other_number(), *self._inflected(stems, words)]
        if classes.lang == ENGLISH:
            # The "ago" of "3 moons ago => 3 months ago" stands for itself.
            for place, piece in enumerate(map(PIECES.__getitem__, self._spaced)):
                if piece.lower in seed.meaning.lower().split():
                    self._share(Part(place, place + 1, "", piece.lower), piece.lower)

    def _share(self, part: Part, english: str) -> bool:
        extent = not overlaps(part, self._shared) and self._wording.find(english, self._shared.values())
        if extent:
            self._shared[part.start, part.end] = extent
        return bool(extent)

    def _in_other_number(self) -> Iterator[Word]:
        """Polish "godziny" is "hours" after 2, but "hour" in "pół godziny"."""
        for part in self._known:
            other = other_number(part.english) if part.name in UNITS else None
            if other and other in self.seed.meaning.split() and self._share(part, other):
                yield Word(exact(self._text(part[:2])), other)

    def _inflected(self, stems: StemIndex[str], words: dict[str, str]) -> Iterator[Word]:
        """Unknown words with the stem of a known word that the meaning has, as "Tagen" has that of "Tage"."""
        for place, piece in enumerate(map(PIECES.__getitem__, self._spaced)):
            if overlaps((place, place + 1), [part[:2] for part in self._known + self._function_words]):
                continue
            for known, english in stems.relatives(piece.form) or _with_short_stem(piece.form, words):
                extent = self._wording.find(english, self._shared.values())
                # With a long ending, the word may be a compound that holds the rest of the meaning too.
                rest = extent and self._wording.unexplained([*self._shared.values(), extent])
                # The ending of "sábados => every Saturday" does too, as no other word is left to.
                can_explain = rest and self._leftovers(set()) != [(place, place + 1)]
                if rest and closed_class(english) == "weekday":
                    # "på måndagar => every Monday" says nothing of "på måndag".
                    break
                if rest and closed_class(english) == "number" and self._has_unit(rest):
                    # "quincena => 15 days" holds its unit, and "twintiger jaren => the 20s" its decade.
                    break
                if extent and (
                    not rest or (can_explain and ending_length(piece.form, known) <= _SHORT_ENDING)
                ):
                    written = self._wording[extent]
                    same_class = (
                        closed_class(written) == closed_class(english) or closed_class(written) in UNITS
                    )
                    # "zweimal" fits in place of "twice", but is no form of "zwei".
                    is_form = same_class or closed_class(english) != "number" or len(written) <= 2
                    if is_form and closed_class(meaning := written if same_class else english):
                        self._shared[place, place + 1] = extent
                        yield Word((Form(piece.form),), meaning, self._follows(place))
                    break

    def _has_unit(self, extents: list[Extent]) -> bool:
        words = (self._wording[token] for token in self._wording.tokens if overlaps(token, extents))
        return any(word == "s" or closed_class(word) in UNITS for word in words)

    def _leftovers(self, silent: set[str]) -> list[Extent]:
        def is_left(place: int) -> bool:
            return not overlaps((place, place + 1), self._shared)

        def counts(place: int) -> bool:
            piece = PIECES[self._spaced[place]]
            is_silent = piece.form in silent or overlaps((place, place + 1), self._function_words)
            return "mark" not in piece.shapes and not is_silent

        runs = (list(filter(counts, run)) for left, run in groupby(range(len(self._spaced)), is_left) if left)
        return [(run[0], run[-1] + 1) for run in runs if run]

    def silent_words(self) -> Iterator[str]:
        """The words that this seed shows to add nothing to a meaning."""
        if not self._wording.unexplained(self._shared.values()):
            for start, end in self._leftovers(set()):
                yield from (PIECES[each].form for each in self._spaced[start:end] if not is_unspaced(each))

    def new_words(self, silent: set[str]) -> Iterator[Word]:
        """The inflected words, and the one leftover if the meaning has one leftover too."""
        yield from self._forms
        mine, theirs = self._leftovers(silent), self._wording.unexplained(self._shared.values())
        if len(mine) > 1 and self._shared:
            # In "vor 3 Nächtlein => 3 days ago", the rules already have "vor", and "days" is a unit.
            mine = [run for run in mine if not self._classes.words.issuperset(exact(self._text(run)))]
            tokens = (token for token in self._wording.tokens if overlaps(token, theirs))
            theirs = [token for token in tokens if closed_class(self._wording[token]) in UNITS]
        if len(mine) != 1 or len(theirs) != 1:
            return
        (start, end), text, meaning = mine[0], self._text(mine[0]), self._wording[theirs[0]]
        if "edge-after" in self._classes.members and closed_class(edge := f"the {meaning} of") == "part":
            meaning = edge if self._shared else meaning
        # A known word keeps its meaning. One letter, as the "d" of "3d", means too many things.
        is_name = is_unspaced(text) or (not self._shared and closed_class(meaning) in _NAMES)
        is_known = any(
            part[:2] == mine[0] or (start <= part.start and part.end <= end and not is_name)
            for part in self._known
        )
        is_letter = len(text) < 2 and not (is_unspaced(text) and text in self.seed.phrase.split())
        if is_letter or is_known or any(map(str.isdigit, text)) or not _can_be_left_over(meaning):
            return
        if closed_class(meaning) in MODIFIERS and self._follows(start) and not self._has_class_after(meaning):
            return
        stands_before = not self._follows(start) and any(end == shared[0] for shared in self._shared)
        if closed_class(meaning) in _BEFORE_THE_NOUN and not (stands_before and "." not in meaning):
            # The "aega" of "kuu aega => 1 month" is no number, nor is the "medio" of "mes y medio".
            return
        if closed_class(meaning) in UNITS and stands_before and self._spaced[end].strip().isdecimal():
            # "net 30 => 30 days" says nothing of "30 net".
            return
        rest = self._wording.replaced(theirs[0], "").split()
        if self._shared or all(closed_class(word) in FUNCTION_WORDS for word in rest):
            yield Word(exact(text), meaning, self._follows(start), mine[0])

    def _has_class_after(self, meaning: str) -> bool:
        """Whether a word with this meaning has a class to join when it follows the noun."""
        closed = closed_class(meaning) or ""
        return (
            closed in ("era", "o-clock")
            or f"{word_class_names(meaning, closed)[0]}-after" in self._classes.members
        )

    def _follows(self, place: int) -> bool:
        return any(start < place for start, _ in self._shared)

    def _text(self, extent: Extent) -> str:
        return "".join(self._spaced[extent[0] : extent[1]]).strip()


def _with_short_stem(word: str, known: dict[str, str]) -> list[tuple[str, str]]:
    """Swedish "åren" and Turkish "üçte" have stems that are too short to find without a meaning to check."""
    return [(word[:2], known[word[:2]])] if word[:2] in known and 2 < len(word) <= 2 + _SHORT_ENDING else []


def _can_be_left_over(english: str) -> bool:
    # The "Uhr" of "9 Uhr => 9am" is no word for "am".
    if closed_class(english) == "last-next" and (" " in english or english == "that"):
        # A language may say these with an ending or a word order, so only a seed of their own teaches them.
        return False
    return closed_class(english) not in (None, "meridiem", *FUNCTION_WORDS)
