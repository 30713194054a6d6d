"""How the words of a corpus inflect, and so what forms a time word is likely to have.

Most forms of "Saturday" occur in no small corpus, but the words that rhyme with it show its endings.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from ...text.cache import Memo
from ..stems import LONGEST_ENDING

_SHORTEST_STEM = 4
_MOST_DROPPED, _LONGEST_PREFIX = 3, 3
_MIN_SUPPORT = 4
_MIN_PREFIX_RATE = 0.03


class Inflection(NamedTuple):
    form: str
    stem: int
    """How many letters it keeps."""
    rate: float
    """The share of like words that the corpus shows with the same change."""


class Affixes:
    def __init__(self, words: Collection[str]) -> None:
        self._endings: dict[str, list[str]] = defaultdict(list)
        self._rhymes: dict[str, list[str]] = defaultdict(list)
        for word in words:
            for cut in range(max(len(word) - LONGEST_ENDING, _SHORTEST_STEM), len(word) + 1):
                self._endings[word[:cut]].append(word[cut:])
                if len(word) - cut <= _MOST_DROPPED:
                    self._rhymes[word[cut - 1 :]].append(word[:cut])
        self._changes: Memo[str, list[tuple[str, float]]] = Memo(self._changes_after)
        prefixes = Counter(
            word[:cut]
            for word in words
            for cut in range(1, min(_LONGEST_PREFIX, len(word) - _SHORTEST_STEM) + 1)
            if word[cut:] in words
        )
        least = max(_MIN_PREFIX_RATE * len(words), _MIN_SUPPORT)
        self._prefixes = {prefix: n / len(words) for prefix, n in prefixes.items() if n >= least}

    def _changes_after(self, rhyme: str) -> list[tuple[str, float]]:
        """What takes the place of all but the first letter of a rhyme."""
        stems, old = self._rhymes[rhyme], rhyme[1:]
        new = Counter(ending for stem in stems for ending in self._endings[stem] if ending[:1] != old[:1])
        return [(ending, count / len(stems)) for ending, count in new.items() if count >= _MIN_SUPPORT]

    def inflections(self, word: str) -> Iterator[Inflection]:
        for cut in range(max(len(word) - _MOST_DROPPED, 2), len(word) + 1):
            for ending, rate in self._changes[word[cut - 1 :]]:
                yield Inflection(word[:cut] + ending, cut, rate)
        for prefix, rate in self._prefixes.items():
            yield Inflection(prefix + word, len(word), rate)
