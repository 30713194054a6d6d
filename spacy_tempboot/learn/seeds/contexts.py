"""Judging a match by its neighbours alone, against the neighbours of the seeds."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping

from ...text.cache import Memo
from .sightings import Expression, Sighting
from .vocabulary import Vocabulary

_SMOOTHING = 0.2
_WORSE_SIDE_SHARE = 0.7
_LEAST_CONTRAST = 0.2


class Side:
    """Scores the word on one side of a match: 0 on average for any word, and 1 beside an unseen seed."""

    def __init__(self, neighbours: Iterable[Counter[str]], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        # A frequent seed counts by the root of its frequency, or "Friday" would speak for all.
        shares = [{word: n / math.sqrt(seen.total()) for word, n in seen.items()} for seen in neighbours]
        self._beside: dict[str, float] = {}
        for share in shares:
            for word, weight in share.items():
                self._beside[word] = self._beside.get(word, 0) + weight
        self._total = sum(self._beside.values()) or 1.0
        # Each seed is scored as if it had been withheld, which is how a new expression is scored.
        withheld = sum(w * self._lift(word, w) for share in shares for word, w in share.items()) / self._total
        rare = vocabulary.total - sum(vocabulary.counts.values())
        anywhere = sum(n * self._lift(word) for word, n in vocabulary.counts.items()) + rare * math.log(
            _SMOOTHING
        )
        anywhere /= vocabulary.total
        contrast = max(withheld - anywhere, _LEAST_CONTRAST)
        self.score: Memo[str, float] = Memo(lambda word: (self._lift(word) - anywhere) / contrast)

    def _lift(self, word: str, withheld: float = 0.0) -> float:
        beside = max(self._beside.get(word, 0) - withheld, 0) / self._total
        anywhere = self._vocabulary.counts.get(word, 2) / self._vocabulary.total
        return math.log((1 - _SMOOTHING) * beside / anywhere + _SMOOTHING)


class ContextModel:
    def __init__(self, seeds: Mapping[Expression, Sighting], vocabulary: Vocabulary) -> None:
        def side(place: int) -> Side:
            neighbours: list[Counter[str]] = []
            for sighting in seeds.values():
                neighbours.append(Counter())
                for context, weight in sighting.weighted():
                    neighbours[-1][context[place]] += weight  # type: ignore[assignment]
            return Side(neighbours, vocabulary)

        self.left, self.right = side(1), side(2)

    def sides(self, sighting: Sighting) -> tuple[float, float]:
        """The mean score of the left neighbours, and that of the right ones."""
        contexts = sighting.contexts
        left = sum(self.left.score[context[1]] for context in contexts)
        return left / len(contexts), sum(self.right.score[context[2]] for context in contexts) / len(contexts)

    def fit(self, sightings: Iterable[Sighting], prior: float = 0.0, prior_count: float = 0.0) -> float:
        """The estimated share of true spans. A wrong edge shows on one side, so the worse counts more."""
        left = right = prior * prior_count
        count = prior_count
        for sighting in sightings:
            weight = sighting.count / len(sighting.contexts)
            left += weight * sum(self.left.score[context[1]] for context in sighting.contexts)
            right += weight * sum(self.right.score[context[2]] for context in sighting.contexts)
            count += sighting.count
        blended = _WORSE_SIDE_SHARE * min(left, right) + (1 - _WORSE_SIDE_SHARE) * (left + right) / 2
        return blended / max(count, 1)
