"""The words whose spelling suggests that they are forms of known time words."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from os.path import commonprefix
from typing import NamedTuple

from ...lang.knowledge import english_forms
from ...lang.locale import ENGLISH
from ...lang.spacy_languages import stop_words
from ...patterns.elements import Form, walk
from ...text.pieces import is_unspaced
from ..meanings.english import sense_of
from ..seeds.vocabulary import Vocabulary
from ..stems import unaccented
from .affixes import Affixes, Inflection
from .known_words import KnownWords
from .lookalikes import Lookalike, lookalikes

ALONE = ("weekday", "month", "today", "day-part", "season")
HARMLESS = ("last-next", "last-next-after", "hour-number-word")
"""These count only before a unit, so a wrong form of one does little harm."""
_SHORTEST_ABBREVIATION = 3
_MIN_LIKENESS = 0.7
_SURE_STEM, _DOUBT_A_LETTER = 6, 4
"""Each letter that a stem lacks lets several times as many unrelated words start with it."""


class Guess(NamedTuple):
    known: str
    kind: str
    """The class of the known word."""
    is_regular: bool = False
    """Whether so many words inflect in the same way that it needs no use in the text."""

    def change(self, form: str) -> tuple[str, str, str]:
        """Its class, with the old ending and the new."""
        stem = len(commonprefix([form, self.known]))
        return self.kind, self.known[stem:], form[stem:]


def slips_and_forms(
    known: KnownWords, vocabulary: Vocabulary, lang: str, is_complete: bool
) -> dict[str, Guess]:
    """The words of the text that are spelt much like a known one."""
    return {
        word: Guess(like.known, known.kind(like.known))
        for word, like in lookalikes(known, vocabulary.counts)
        if not is_unspaced(word)
        and not (is_other_english(word, like) if lang == ENGLISH else is_complete and like.stem)
    }


def with_inflections(
    seen: dict[str, Guess], known: KnownWords, vocabulary: Vocabulary, lang: str, min_rate: float, most: int
) -> dict[str, Guess]:
    found = dict(_shortened_or_changed(known, vocabulary)) | seen
    for form, guess in _inflections(known, vocabulary, min_rate, most):
        if guess.kind not in HARMLESS and form in stop_words(lang):
            found.pop(form, None)
        elif guess.is_regular or form not in found:
            found[form] = guess
    return {word: guess for word, guess in found.items() if not is_unspaced(word)}


def _inflections(
    known: KnownWords, vocabulary: Vocabulary, min_rate: float, most: int
) -> Iterator[tuple[str, Guess]]:
    affixes = Affixes(vocabulary.words)
    taken = known.in_classes.keys() | known.function_words
    best: dict[str, tuple[bool, Inflection, str]] = {}
    words = known.words_of(*ALONE, "unit", "units", *HARMLESS).keys() - known.words_of("also-a-word").keys()
    for word in sorted(words & known.time_words.keys()):
        likely = (
            each for each in affixes.inflections(word) if each.rate >= min_rate and each.form not in taken
        )
        for each in sorted(likely, key=lambda each: (-each.rate, each.form))[:most]:
            # A whole word is a surer stem than a part of one, and so is a stem that needs a number.
            size = each.stem + 2 * (each.stem == len(word)) + 2 * (known.kind(word) not in ALONE)
            is_regular = each.rate >= min_rate * _DOUBT_A_LETTER ** max(_SURE_STEM - size, 0)
            best[each.form] = max((is_regular, each, word), best.get(each.form, (False, each, "")))
    return ((form, Guess(word, known.kind(word), is_regular)) for form, (is_regular, _, word) in best.items())


def _shortened_or_changed(known: KnownWords, vocabulary: Vocabulary) -> Iterator[tuple[str, Guess]]:
    """Abbreviations, and words whose stem has changed, as that of Czech "leden" has in "lednu"."""
    words = known.words_of("month", "weekday", "unit", "units")
    by_start: dict[str, dict[str, str]] = {}
    for word in sorted(words.keys() & known.time_words.keys()):
        by_start.setdefault(unaccented(word)[:2], {})[unaccented(word)] = word
    for word in vocabulary.counts:
        plain = unaccented(word)
        if len(plain) >= _SHORTEST_ABBREVIATION and word not in known.in_spans and plain[:2] in by_start:
            near = by_start[plain[:2]]
            longer = [each for each in near if each.startswith(plain)]
            like = longer or get_close_matches(plain, near, 1, _MIN_LIKENESS)
            if len({words[near[each]].rstrip("s") for each in like}) == 1:
                yield word, Guess(near[like[0]], known.kind(near[like[0]]))


def is_other_english(word: str, candidate: Lookalike) -> bool:
    """The English grammar lists the inflections of its own words, so "closely" is no form of "close"."""
    return bool(sense_of(word) or (candidate.stem and candidate.known in _grammar_words()))


@cache
def _grammar_words() -> frozenset[str]:
    phrases = (member for members in english_forms().values() for member in members)
    return frozenset(e.form for phrase in phrases for e in walk(phrase) if isinstance(e, Form))
