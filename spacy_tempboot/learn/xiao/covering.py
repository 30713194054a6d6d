"""The covering algorithm, over instances as rows of features."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from scipy.sparse import csr_array
from scipy.special import entr

from ...registry import part

_MAX_TRIES = 300
"""How many rules are grown for one label."""


def laplacian(negatives: np.ndarray | float, positives: np.ndarray | float) -> np.ndarray:
    """Equation 5. In `positives`, an automatic tag already counts for less than a manual one."""
    return np.asarray((negatives + 1) / (negatives + positives + 1))


class Quality(Protocol):
    def __call__(
        self, negatives: np.ndarray, positives: np.ndarray, before: tuple[float, float]
    ) -> np.ndarray:
        """What each feature gains, from the counts that the rule has with it and had before."""


@part("LaplacianGain.v1")
def laplacian_gain(caution: float = 0.0) -> Quality:
    """Each rule is charged `caution` further errors, so that a rare feature does not win by luck."""
    return lambda negatives, positives, before: (
        laplacian(before[0] + caution, before[1]) - laplacian(negatives + caution, positives)
    )


@part("FoilGain.v1")
def foil_gain() -> Quality:
    """Weighs a gain in precision by coverage, so that the search does not memorise single instances."""

    def gain(negatives: np.ndarray, positives: np.ndarray, before: tuple[float, float]) -> np.ndarray:
        return positives * (np.log(positives / (positives + negatives)) - np.log(before[1] / sum(before)))

    return gain


class Rows(NamedTuple):
    """Instances, with a column for each feature. Those that give the same answer count once."""

    features: csr_array
    answers: np.ndarray
    """For each row, a number for its answer."""
    weights: np.ndarray
    """By answer."""

    def subset(self, rows: np.ndarray) -> "Rows":
        return Rows(self.features[rows], self.answers[rows], self.weights)

    def total(self) -> float:
        return float(self.weights[np.unique(self.answers)].sum())

    def support(self) -> np.ndarray:
        """For each feature, the weight of the answers that have it."""
        answers, rows = np.unique(self.answers, return_inverse=True)
        merged = self.features
        if len(answers) < len(rows):
            merged = csr_array((np.ones(len(rows), bool), (rows, np.arange(len(rows))))) @ self.features
        return merged.T @ self.weights[answers if len(answers) < len(rows) else self.answers]


class Instances(NamedTuple):
    positives: Rows
    is_seed: np.ndarray
    negatives: Rows
    slots: np.ndarray
    """The slot of each feature."""


class Cover(NamedTuple):
    features: list[int]
    instances: list[int]
    """The positive ones that it covers."""
    laplacian: float
    needed: bool
    """Whether it is the first to cover some seed instance."""


@dataclass
class Covering:
    instances: Instances
    quality: Quality
    top_features: int
    significance: float
    """The evidence that a feature needs to enter a rule, as a share of the log of the number of instances."""

    def __post_init__(self) -> None:
        positives, _, negatives, _ = self.instances
        self._by_feature = negatives.features.tocsc()
        self._errors, self._wrong = negatives.support(), negatives.total()
        self._least_evidence = self.significance * np.log(self._wrong + len(np.unique(positives.answers)))

    def covers(self, keeps: Callable[[float, float, bool], bool]) -> Iterator[Cover]:
        """Rules until every instance is covered, or no feature tells the rest from the negative ones.

        `keeps` judges a rule by its negatives, its positives and whether a seed instance needs it.
        """
        positives, is_seed, _, slots = self.instances
        left, may_begin = np.ones(len(is_seed), bool), np.ones(len(slots), bool)
        for _ in range(_MAX_TRIES):
            grown = left.any() and self._grow(np.flatnonzero(left), may_begin)
            if not grown and (left & ~is_seed).any():
                left &= is_seed
                continue
            if not grown:
                return
            features, wrong = grown
            covered = positives.features[:, features].sum(axis=1) == len(features)
            gained, right = (positives.subset(np.flatnonzero(r)).total() for r in (covered & left, covered))
            needed = bool((covered & left & is_seed).any())
            if keeps(wrong, gained, needed):
                yield Cover(
                    features, np.flatnonzero(covered).tolist(), float(laplacian(wrong, right)), needed
                )
                left &= ~np.isin(positives.answers, positives.answers[covered])
            else:
                # Its instances stay, for a better rule that begins with another feature.
                may_begin[features[0]] = False

    def _grow(self, rows: np.ndarray, may_begin: np.ndarray) -> tuple[list[int], float] | None:
        slots = self.instances.slots
        positives, negatives = self.instances.positives.subset(rows), self.instances.negatives
        errors, wrong = self._errors, self._wrong
        features: list[int] = []
        while True:
            support, right = positives.support(), positives.total()
            options = np.flatnonzero(
                (support > 0) & (~np.isin(slots, slots[features]) if features else may_begin)
            )
            best = self._best(options, support, errors, (wrong, right))
            if best is None:
                if 0 in slots[features]:
                    return features, wrong
                if not features and wrong > right:
                    return None
                # Only a feature of the tagged slot says where a span begins and ends.
                best = int(np.argmax((support - errors * 1e-6) * (slots == 0)))
            negatives = negatives.subset(
                _having(negatives.features, best) if features else self._first_having(best)
            )
            positives = positives.subset(_having(positives.features, best))
            errors, wrong = negatives.support(), negatives.total()
            features.append(best)

    def _first_having(self, feature: int) -> np.ndarray:
        return self._by_feature.indices[slice(*self._by_feature.indptr[feature : feature + 2])]

    def _best(
        self, options: np.ndarray, support: np.ndarray, errors: np.ndarray, before: tuple[float, float]
    ) -> int | None:
        """Of the significant features that the most positive instances have, the one that gains most."""
        wrong, right = errors[options], support[options]
        evidence = _entropy(*before) - _entropy(wrong, right) - _entropy(before[0] - wrong, before[1] - right)
        options = options[(evidence > self._least_evidence) & (right * before[0] > wrong * before[1])]
        top = options[np.argsort(-support[options], kind="stable")[: self.top_features]]
        gains = self.quality(errors[top], support[top], before)
        return int(top[gains.argmax()]) if len(top) and gains.max() > 1e-9 else None


def _entropy(negatives: np.ndarray | float, positives: np.ndarray | float) -> np.ndarray:
    """The nats that it takes to say which of some instances are the positive ones."""
    positives = np.maximum(positives, 0)
    return entr(negatives) + entr(positives) - entr(negatives + positives)


def _having(matrix: csr_array, feature: int) -> np.ndarray:
    return np.searchsorted(matrix.indptr, np.flatnonzero(matrix.indices == feature), side="right") - 1
