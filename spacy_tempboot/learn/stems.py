"""Telling that two words may be forms of one, by their spelling alone."""

import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from os.path import commonprefix
from typing import Generic, TypeVar

T = TypeVar("T")

_SHORTEST_STEM = 3
LONGEST_ENDING = 5
_SHORTEST_MISSPELT = 6


@lru_cache(maxsize=100_000)
def unaccented(word: str) -> str:
    """Inflection moves accents in many languages. Scripts that write vowels as marks keep theirs."""
    return "".join(c for c in unicodedata.normalize("NFD", word) if not "\u0300" <= c <= "\u036f")


def stem_length(a: str, b: str) -> int:
    return len(commonprefix([unaccented(a), unaccented(b)]))


def ending_length(word: str, known: str) -> int:
    """How many letters of `word` follow the stem that it shares with `known`."""
    return len(unaccented(word)) - stem_length(word, known)


class StemIndex(Generic[T]):
    def __init__(self, words: Mapping[str, T]) -> None:
        self._by_start: dict[str, list[tuple[str, T]]] = {}
        for word, value in words.items():
            if len(word) >= _SHORTEST_STEM:
                self._by_start.setdefault(unaccented(word)[:_SHORTEST_STEM], []).append((word, value))

    def relatives(self, word: str) -> list[tuple[str, T]]:
        """The other words that differ from this one only in their endings, the closest first."""
        found = [
            (known, value)
            for known, value in self._by_start.get(unaccented(word)[:_SHORTEST_STEM], ())
            if known != word
            and ending_length(known, word) <= min(stem_length(word, known) // 2, 3)
            and ending_length(word, known) <= min(stem_length(word, known), LONGEST_ENDING)
        ]
        return sorted(found, key=lambda pair: ending_length(word, pair[0]) + ending_length(pair[0], word))


class SpellingIndex:
    """Finds the words that another is one slip away from: a letter added, dropped, changed or moved."""

    def __init__(self, words: Iterable[str]) -> None:
        self._by_variant: dict[str, list[str]] = {}
        for word in words:
            for variant in _shortened(word):
                self._by_variant.setdefault(variant, []).append(word)

    def near(self, word: str) -> list[str]:
        found = (other for variant in _shortened(word) for other in self._by_variant.get(variant, ()))
        return sorted({other for other in found if other != word and len(other) >= _SHORTEST_MISSPELT})


def _shortened(word: str) -> set[str]:
    """The word, and the word without each letter but its first."""
    return {word, *(word[:place] + word[place + 1 :] for place in range(1, len(word)))}
