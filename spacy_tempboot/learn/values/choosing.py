"""Choosing, among the phrases that give a span its value, the one that its words say.

Known words and numbers must be in the phrase. What the other words mean shows over all the spans, as it
does in IBM Model 1: the word that stands wherever "last year" fits is likely to mean that.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from math import prod
from typing import NamedTuple

from ...lang.locale import ENGLISH
from ...patterns.rules import RuleSet
from ...text.pieces import split_phrase
from ..meanings.english import other_number, sense_of
from ..raw.known_words import KnownWords
from ..stems import StemIndex

_ROUNDS = 3
_STEM = 5
_UNUSED, _UNSAID, _UNSAID_NUMBER = 0.1, 0.03, 0.004
"""Factors for a known word that a phrase lacks, and for a word or a number of it that no word explains."""
_SILENT = frozenset(("the", "of", "at", "th", "s", "00"))


class Case(NamedTuple):
    words: str
    meanings: list[str]


@cache
def _tokens(english: str) -> list[str]:
    """Numbers as digits, and units in the singular."""
    found = []
    for word in re.findall(r"\d+|[^\W\d]+", english.lower()):
        number = getattr((sense_of(word) or (None,))[0], "number", None)
        singular = word.endswith("s") and other_number(word)
        found.append(str(int(word)) if word.isdecimal() else str(number or singular or word))
    return [token for token in found if token not in _SILENT and token != "0"]


class _Hints:
    """The English that the rules already have for a word, or for one that it starts like."""

    def __init__(self, rules: RuleSet, lang: str) -> None:
        known = KnownWords(rules)
        words = {**known.words_of("digit-word", "two-digit-word"), **known.time_words}
        self._words = {word: meaning or word * (lang == ENGLISH) for word, meaning in words.items()}
        self._stems, self._is_english = StemIndex(self._words), lang == ENGLISH

    def __call__(self, word: str) -> tuple[set[str], bool]:
        """With whether it is certain."""
        if word[0].isdecimal():
            return set(_tokens(word)), True
        if self._words.get(word):
            return set(_tokens(self._words[word])), True
        guesses = [word] if self._is_english else [english for _, english in self._stems.relatives(word)[:2]]
        return set(_tokens(" ".join(guesses))), False


def ranked_meanings(cases: Sequence[Case], rules: RuleSet, lang: str, least: float = 0.0) -> list[list[str]]:
    """Each case's meanings, the likeliest first. One that fits the same words elsewhere gains."""
    hints = _Hints(rules, lang)
    words = [
        [piece.lower for piece in split_phrase(case.words) if "mark" not in piece.shapes] for case in cases
    ]
    hinted = [list(map(hints, own)) for own in words]
    fitting: dict[str, Counter[str]] = defaultdict(Counter)
    for case in cases:
        fitting[case.words.lower()].update(case.meanings)
    chances: dict[str, dict[str, float]] = {}

    def odds(number: int, place: int, meaning: str) -> float:
        tokens, own = _tokens(meaning), hinted[number]
        explained = set().union(*(found for found, _ in own))
        stems = [word[:_STEM] for word, (found, sure) in zip(words[number], own) if not sure]
        digits = (found for word, (found, _) in zip(words[number], own) if word[0].isdecimal())
        if any(
            not all(any(t.endswith(each) or t == str(int(each) + 12) for t in tokens) for each in found)
            for found in digits
        ):
            return 0.0
        unused = [sure for found, sure in own if found and found.isdisjoint(tokens)]
        usual = (token for stem in stems for token, chance in chances.get(stem, {}).items() if chance >= 0.5)
        unused += (False for token in set(usual).difference(tokens))
        new = [token for token in tokens if token not in explained]
        # No word stands for a year, or for more than a pointer and its unit.
        if len(new) > 2 * len(stems) + 1 or any(len(token) == 4 and token.isdecimal() for token in new):
            return 0.0
        unsaid = (
            max((chances.get(stem, {}).get(token, 0.0) for stem in stems), default=0.0)
            + (_UNSAID_NUMBER if token.isdecimal() and token != "1" else _UNSAID) * (4 if stems else 1)
            for token in new
        )
        same = fitting[cases[number].words.lower()]
        return (
            _UNUSED ** (sum(unused) + len(unused) / 2)
            * prod(unsaid)
            * (same[meaning] / max(same.values())) ** 3
            * 0.95**place
        )

    scores: list[dict[str, float]] = []
    for _ in range(_ROUNDS):
        scores = [
            {m: odds(n, place, m) for place, m in enumerate(case.meanings)} for n, case in enumerate(cases)
        ]
        together: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        seen = Counter(stem for own in words for stem in {word[:_STEM] for word in own})
        for own, scored in zip(words, scores):
            total = sum(scored.values()) or 1.0
            for stem in {word[:_STEM] for word in own}:
                for meaning, score in scored.items():
                    for token in set(_tokens(meaning)):
                        together[stem][token] += score / total
        # A word that is seen once would only vouch for its own first guess.
        chances = {
            stem: {t: max(n - 1, 0) / seen[stem] for t, n in own.items()} for stem, own in together.items()
        }
    return [sorted((m for m in own if own[m] > least), key=lambda m: -own[m]) for own in scores]
