"""Telling sure spans from doubtful matches by the words around them, with no labels.

A doubtful match that the classifier takes for a sure one stands where time expressions stand.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from ..induce.sightings import Context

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
    # Column 0 is the bias.
    cells = [
        (row, column)
        for row, features in enumerate(described)
        for column in {0, *(columns.get(f, 0) for f in features)}
    ]
    matrix = sparse.csr_array(
        (np.ones(len(cells)), tuple(zip(*cells))), shape=(len(contexts), len(columns) + 1)
    )
    truths = np.arange(len(contexts)) < len(sure)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = matrix @ weights
        value = np.logaddexp(0, np.where(truths, -logits, logits)).sum() + _L2 * weights @ weights / 2
        return value, matrix.T @ (expit(logits) - truths) + _L2 * weights

    best = minimize(loss, np.zeros(matrix.shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": 100}).x
    return expit(matrix @ best)[len(sure) : len(sure) + len(doubtful)].round(3)
