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
def laplacian_gain() -> Quality:
    return lambda negatives, positives, before: laplacian(*before) - laplacian(negatives, positives)


@part("FoilGain.v1")
def foil_gain() -> Quality:
    """Weighs a gain in precision by coverage, so that the search does not memorise single instances."""

    def gain(negatives: np.ndarray, positives: np.ndarray, before: tuple[float, float]) -> np.ndarray:
        return positives * (np.log(positives / (positives + negatives)) - np.log(before[1] / sum(before)))

    return gain


class Instances(NamedTuple):
    """Each row of a matrix is an instance, and each column a feature."""

    positives: csr_array
    weights: np.ndarray
    is_seed: np.ndarray
    negatives: csr_array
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
        self._by_feature = self.instances.negatives.tocsc()
        count = self.instances.negatives.shape[0] + len(self.instances.weights)
        self._least_evidence = self.significance * np.log(count)

    def covers(self, keeps: Callable[[float, float, bool], bool]) -> Iterator[Cover]:
        """Rules until every instance is covered, or no feature tells the rest from the negative ones.

        `keeps` judges a rule by its negatives, its positives and whether a seed instance needs it.
        """
        positives, weights, is_seed, _, slots = self.instances
        left, may_begin = np.ones(len(weights), bool), np.ones(len(slots), bool)
        for _ in range(_MAX_TRIES):
            grown = left.any() and self._grow(np.flatnonzero(left), may_begin)
            if not grown and (left & ~is_seed).any():
                left &= is_seed
                continue
            if not grown:
                return
            features, negatives = grown
            covered = positives[:, features].sum(axis=1) == len(features)
            gained, needed = float(weights[covered & left].sum()), bool((covered & left & is_seed).any())
            if keeps(negatives, gained, needed):
                error = float(laplacian(negatives, weights[covered].sum()))
                yield Cover(features, np.flatnonzero(covered).tolist(), error, needed)
                left &= ~covered
            else:
                # Its instances stay, for a better rule that begins with another feature.
                may_begin[features[0]] = False

    def _grow(self, rows: np.ndarray, may_begin: np.ndarray) -> tuple[list[int], int] | None:
        slots = self.instances.slots
        positives, weights = self.instances.positives[rows], self.instances.weights[rows]
        negatives, errors = self.instances.negatives, np.diff(self._by_feature.indptr)
        features: list[int] = []
        while True:
            support = positives.T @ weights
            options = np.flatnonzero(
                (support > 0) & (~np.isin(slots, slots[features]) if features else may_begin)
            )
            best = self._best(options, support, errors, (negatives.shape[0], weights.sum()))
            if best is None:
                if 0 in slots[features]:
                    return features, negatives.shape[0]
                if not features and negatives.shape[0] > weights.sum():
                    return None
                # Only a feature of the tagged slot says where a span begins and ends.
                best = int(np.argmax((support - errors * 1e-6) * (slots == 0)))
            negatives = negatives[_having(negatives, best) if features else self._first_having(best)]
            kept = _having(positives, best)
            positives, weights = positives[kept], weights[kept]
            errors = np.bincount(negatives.indices, minlength=len(slots))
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
    return entr(negatives) + entr(np.maximum(positives, 0)) - entr(negatives + np.maximum(positives, 0))


def _having(matrix: csr_array, feature: int) -> np.ndarray:
    return np.searchsorted(matrix.indptr, np.flatnonzero(matrix.indices == feature), side="right") - 1
