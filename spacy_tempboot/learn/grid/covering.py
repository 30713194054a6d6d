"""The covering algorithm, over instances as rows of features."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from scipy.sparse import csr_array

from ...registry import part

_MAX_AUTOMATIC_RULES = 100
"""How many rules are tried for one label once its seed instances are covered."""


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
    negatives: int
    positives: float
    needed: bool
    """Whether it is the first to cover some seed instance."""


@dataclass
class Covering:
    instances: Instances
    quality: Quality
    top_features: int

    def __post_init__(self) -> None:
        self._by_feature = self.instances.negatives.tocsc()

    def __iter__(self) -> Iterator[Cover]:
        """Rules until every seed instance is covered, and the others are too or enough have been tried."""
        positives, weights, is_seed, _, _ = self.instances
        left = np.ones(len(weights), bool)
        spare = _MAX_AUTOMATIC_RULES
        while left.any():
            features, negatives = self._grow(np.flatnonzero(left))
            covered = positives[:, features].sum(axis=1) == len(features)
            needed = bool((covered & left & is_seed).any())
            yield Cover(
                features, np.flatnonzero(covered).tolist(), negatives, float(weights[covered].sum()), needed
            )
            left &= ~covered
            spare -= not needed
            if spare <= 0:
                left &= is_seed

    def _grow(self, rows: np.ndarray) -> tuple[list[int], int]:
        slots = self.instances.slots
        positives, weights = self.instances.positives[rows], self.instances.weights[rows]
        negatives, errors = self.instances.negatives, np.diff(self._by_feature.indptr)
        features: list[int] = []
        while True:
            support = positives.T @ weights
            bounded = 0 in slots[features]
            open_slots = (support > 0) & ~np.isin(slots, slots[features])
            best, gain = self._best(open_slots, support, errors, (negatives.shape[0], weights.sum()))
            if gain <= 1e-9:
                if bounded:
                    return features, negatives.shape[0]
                # Only a feature of the tagged slot says where a span begins and ends.
                best = int(np.argmax(support * (slots == 0)))
            negatives = negatives[_having(negatives, best) if features else self._first_having(best)]
            kept = _having(positives, best)
            positives, weights = positives[kept], weights[kept]
            errors = np.bincount(negatives.indices, minlength=len(slots))
            features.append(best)

    def _first_having(self, feature: int) -> np.ndarray:
        return self._by_feature.indices[slice(*self._by_feature.indptr[feature : feature + 2])]

    def _best(
        self, allowed: np.ndarray, support: np.ndarray, errors: np.ndarray, before: tuple[float, float]
    ) -> tuple[int, float]:
        """Of the features that the most positive instances have, the one that gains most."""
        options = np.flatnonzero(allowed)
        if not len(options):
            return 0, 0.0
        top = options[np.argsort(-support[options], kind="stable")[: self.top_features]]
        gains = self.quality(errors[top], support[top], before)
        return int(top[gains.argmax()]), float(gains.max())


def _having(matrix: csr_array, feature: int) -> np.ndarray:
    return np.searchsorted(matrix.indptr, np.flatnonzero(matrix.indices == feature), side="right") - 1
