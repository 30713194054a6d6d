"""The words of a corpus that are spelt like an inflected or a mistyped time word."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..stems import LONGEST_ENDING, SpellingIndex, StemIndex, stem_length, unaccented
from .known_words import KnownWords

RARE_ENDING, COMMON_ENDING, VERY_COMMON_ENDING = 0.0008, 0.004, 0.008
"""Shares of the corpus's words that take the same change of ending."""


class Lookalike(NamedTuple):
    known: str
    stem: int
    """How many letters it shares with the known word. It is 0 for a misspelling."""
    regularity: float
    """The share of the corpus's words that change their ending in the same way."""


def lookalikes(known: KnownWords, counts: Mapping[str, int]) -> Iterator[tuple[str, Lookalike]]:
    """Each such word of `counts`, with the known word that explains it best."""
    stems, spellings, family = StemIndex(known.time_words), SpellingIndex(known.time_words), StemIndex(counts)
    plain = set(map(unaccented, counts))

    bases: dict[str, set[str]] = defaultdict(set)
    """What stands before each ending in the corpus's words."""
    for word in plain:
        for cut in range(max(len(word) - LONGEST_ENDING, 4), len(word) + 1):
            bases[word[cut:]].add(word[:cut])

    def regularity(old: str, new: str) -> float:
        count = len(bases[old] & bases[new])
        return count / len(plain) if count > 1 else 0.0

    def inflections(word: str) -> Iterator[Lookalike]:
        for other, _ in stems.relatives(word):
            stem = stem_length(word, other)
            # An accent tells short words apart, and only moves in long ones.
            if stem >= 5 or word[:stem] == other[:stem]:
                yield Lookalike(other, stem, regularity(unaccented(other)[stem:], unaccented(word)[stem:]))

    def slips(word: str) -> Iterator[Lookalike]:
        for other in spellings.near(word):
            # A word with forms of its own, as "winner" has, is no slip for "winter".
            forms = (own for own, _ in family.relatives(word) if own not in known.time_words)
            has_forms = any(
                stem_length(own, word) > stem_length(other, word) + 1
                for own in forms
                if own.startswith(word) or word.startswith(own)
            )
            if not has_forms and (len(word) >= 8 or 2 * counts[word] <= counts.get(other, 0)):
                yield Lookalike(other, 0, 0.0)

    for word in counts:
        if word[0].isalpha() and word not in known.in_classes and word not in known.function_words:
            # A word that the rules spell out already has its use, but may be a unit too.
            found = [
                each
                for each in (*inflections(word), *slips(word))
                if word not in known.in_spans or each.known in known.units
            ]
            if found:
                yield word, max(found, key=lambda each: _merit(word, each, known))


def _merit(word: str, each: Lookalike, known: KnownWords) -> tuple[float, bool, bool, bool, int]:
    """A regular ending comes first, then a slip. An added ending comes before a changed one.

    A form of "year" is likelier than a form of a longer word for "every year".
    """
    regularity = min(each.regularity, COMMON_ENDING) if each.regularity >= RARE_ENDING else 0
    return regularity, not each.stem, word.startswith(each.known), each.known in known.units, each.stem
