"""A linear model's sums over the judge's features, with each group added up only once."""

from collections.abc import Container, Iterable
from itertools import repeat

from ...patterns.rules import TAG
from ...patterns.tagger import Match, Tagger
from ...text.cache import Memo, is_bulky
from ..hashing import feature_hash
from .features import (
    SLOTS,
    WordFeatures,
    inside_features,
    overlap_features,
    pair_features,
    slot_features,
    words_of,
)
from .overlaps import Overlaps, with_overlaps

_ZEROS = repeat(0.0)


class _Slot(dict[str, tuple[WordFeatures, float]]):
    """Each piece as a word, with the sum of its features in one slot."""

    def __init__(self, name: str, sums: "CachedSums") -> None:
        self._prefix, self._words, self._weight_of = f"{name} ", sums.words, sums.weight_of
        self._classes: Memo[tuple[str, ...], float] = Memo(
            lambda marks: sums.total(slot_features(name, marks))
        )

    def __missing__(self, spaced: str) -> tuple[WordFeatures, float]:
        if len(self) >= self._words.limit:
            self.clear()
        word = self._words[spaced]
        known = word, self._weight_of(feature_hash(self._prefix + word[0]), 0.0) + self._classes[word[3]]
        if not is_bulky(spaced):
            self[spaced] = known
        return known


class CachedSums:
    def __init__(self, tagger: Tagger, weights: dict[int, float], bias: float) -> None:
        self.tagger = tagger
        self.words = words_of(tagger)
        self.weight_of = weights.get
        self._slots = [_Slot(name, self) for name in SLOTS]
        self._inside: Memo[tuple[str, ...], tuple[WordFeatures, WordFeatures, float]] = Memo(self._of_pieces)
        # Most new matches differ from an earlier one only in their digits.
        self._by_words: Memo[tuple[str, tuple[WordFeatures, ...]], float] = Memo(
            lambda key: self.total(inside_features(*key))
        )
        self._overlaps: Memo[Overlaps, float] = Memo(lambda key: bias + self.total(overlap_features(key)))

    def total(self, names: Iterable[str]) -> float:
        return sum(map(self.weight_of, map(feature_hash, names), _ZEROS))

    def _of_pieces(self, key: tuple[str, ...]) -> tuple[WordFeatures, WordFeatures, float]:
        """The first and the last word and the sum, for a rule's id followed by the pieces that it matched."""
        (first, as_first), (last, as_last) = self._slots[2][key[1]], self._slots[3][key[-1]]
        return (
            first,
            last,
            as_first + as_last + self._by_words[key[0], tuple(map(self.words.__getitem__, key[1:]))],
        )

    def __call__(
        self, spaced: list[str], candidates: list[Match], least: float, judged: Container[str]
    ) -> list[tuple[float, Match]]:
        """The matches with their sums, apart from those whose fate is clear without.

        Those are a `tag` match that is not `judged` and has no rival, and the parts of such a match or of one
        that reaches `least` unopposed.
        """
        final = len(spaced) - 1
        far_lefts, lefts, _, _, rights, far_rights = self._slots
        inside, overlap_sums, weight_of = self._inside, self._overlaps, self.weight_of
        scored = []
        settled, reached = [0], 0
        for match, overlaps in with_overlaps(candidates, settled):
            start, end, _, _ = match
            rule_id, action, _, reaches_further_left, reaches_further_right, _ = overlaps
            if (
                action == TAG
                and rule_id not in judged
                and not (reaches_further_left or reaches_further_right)
            ):
                settled[0] = reached = end
                continue
            first, last, logit = inside[(rule_id, *spaced[start:end])]
            far_left, a = far_lefts[spaced[start - 2]]
            left, b = lefts[spaced[start - 1]]
            right, c = rights[spaced[end]]
            far_right, d = far_rights[spaced[end + (end < final)]]
            pairs = pair_features(overlaps, far_left, left, first, last, right, far_right)
            logit = sum(
                map(weight_of, map(feature_hash, pairs), _ZEROS),
                logit + overlap_sums[overlaps] + a + b + c + d,
            )
            scored.append((logit, match))
            if logit >= least:
                if start >= reached and not reaches_further_right and action == TAG:
                    settled[0] = end
                if end > reached:
                    reached = end
        return scored
