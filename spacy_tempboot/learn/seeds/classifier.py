"""Telling sure spans from doubtful matches by the words around them, with no labels.

A doubtful match that the classifier takes for a sure one stands where time expressions stand.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from thinc.types import Ragged

from ...soft.records import sized
from ...soft.weighted import weighted_slots
from .sightings import Context

_L2 = 1.0
_MIN_COUNT = 2


def _features(context: Context) -> tuple[tuple[object, ...], ...]:
    far_left, left, right, far_right = context
    return (-2, far_left), (-1, left), (1, right), (2, far_right), (-3, far_left, left), (3, right, far_right)


def likeness(sure: Sequence[Context], doubtful: Sequence[Context], others: Sequence[Context]) -> np.ndarray:
    """For each doubtful context, the chance that logistic regression gives it of being a sure one.

    The doubtful contexts and the `others`, which are those of any words, are the negative examples.
    """
    contexts = [*sure, *doubtful, *others]
    described = list(map(_features, contexts))
    counts = Counter(feature for features in described for feature in features)
    columns = {feature: n for n, feature in enumerate((f for f in counts if counts[f] >= _MIN_COUNT), 1)}
    rows = [[columns.get(feature, 0) for feature in features] for features in described]
    arrays: list[Any] = [np.array(rows, np.int32).ravel(), np.fromiter(map(len, rows), np.int32)]
    truths = (np.arange(len(contexts)) < len(sure)).astype(np.float32)[:, None]
    model = sized(weighted_slots(_L2), len(columns), 1)
    model.attrs["fit"](model, Ragged(*arrays), truths, np.ones(len(contexts)), np.ones(len(columns) + 1))
    return model.predict(Ragged(*arrays))[len(sure) : len(sure) + len(doubtful), 0].round(3)
