"""The discriminative architecture: a weight for each feature and label, fitted by logistic regression."""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Model
from thinc.types import Ragged

from ..registry import architectures
from .arrays import parameter, rows_and_lengths, set_parameter

WEIGHTED = "spacy_tempboot.WeightedSlots.v1"
_MAX_STEPS = 100
_TOLERANCE = 1e-3
_BIAS_VARIANCE = 10


@architectures(WEIGHTED)
def weighted_slots(l2: float = 1.0) -> Model:
    """Maps each candidate's feature rows to a probability for each label. The rest is that of having none."""
    return Model(
        WEIGHTED,
        _forward,
        init=_init,
        dims={"nO": None, "nV": None},
        params={"W": None, "b": None},
        attrs={"settings": {"l2": l2}, "fit": _fit, "contributions": _contributions},
    )


def _init(model: Model, X: Ragged | None = None, Y: np.ndarray | None = None) -> None:
    set_parameter(model, "W", model.ops.alloc2f(model.get_dim("nV"), model.get_dim("nO")))
    set_parameter(model, "b", model.ops.alloc1f(model.get_dim("nO")))


def probabilities(logits: np.ndarray) -> np.ndarray:
    """A softmax in which "no label" has the logit 0."""
    top = logits.max(axis=1, keepdims=True, initial=0)
    powers = np.exp(logits - top)
    return powers / (powers.sum(axis=1, keepdims=True) + np.exp(-top))


def _forward(model: Model, X: Ragged, is_train: bool) -> tuple[np.ndarray, Callable]:
    weights, (rows, lengths) = parameter(model, "W"), rows_and_lengths(X)
    sums = np.add.reduceat(weights.take(rows, axis=0), np.cumsum(lengths) - lengths)

    def backprop(d_logits: np.ndarray) -> Ragged:
        # As in spaCy's classifiers, the loss hands back its gradient with respect to the logits.
        gradient: Any = np.zeros_like(weights)
        np.add.at(gradient, rows, np.repeat(d_logits, lengths, axis=0))
        gradient[0] = 0
        model.inc_grad("W", gradient)
        model.inc_grad("b", d_logits.sum(axis=0))
        return X

    return probabilities(sums + parameter(model, "b")), backprop


def _contributions(model: Model, rows: np.ndarray, label: int) -> np.ndarray:
    return parameter(model, "W")[rows, label]


def _fit(model: Model, X: Ragged, truths: np.ndarray, weights: np.ndarray, variance: np.ndarray) -> None:
    """Minimise the log loss, plus each weight's squared change divided by the `variance` of its row."""
    # SciPy is slow to import, and tagging does without it.
    from scipy.optimize import minimize
    from scipy.sparse import csr_array

    everything, (rows, lengths) = parameter(model, "W").copy(), rows_and_lengths(X)
    free = (np.bincount(rows, minlength=len(everything)) > 0) & (variance > 0)
    free[0] = False
    starts = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
    columns = (np.cumsum(free) * free).astype(np.int32)
    matrix = csr_array((free[rows].astype(np.float32), columns[rows], starts), (len(truths), free.sum() + 1))
    matrix.eliminate_zeros()
    # Column 0 is empty, so the bias takes its row.
    prior = np.vstack([parameter(model, "b"), everything[free]])
    penalty = model.attrs["settings"]["l2"] / np.append(_BIAS_VARIANCE, variance[free])[:, None]
    # Scaling each feature by its curvature lets frequent and rare ones converge together.
    activity = weights * np.where(truths.any(axis=1), 0.1, 0.01)
    scale = (np.append(activity.sum(), (matrix.T @ activity)[1:])[:, None] + penalty) ** -0.5
    weights = weights[:, None].astype(np.float32)

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        change = flat.reshape(prior.shape) * scale
        current = (prior + change).astype(np.float32)
        logits = np.asfortranarray(matrix @ current + current[0])
        top = logits.max(axis=1, keepdims=True, initial=0)
        powers = np.exp(logits - top)
        total = powers.sum(axis=1, keepdims=True) + np.exp(-top)
        losses = np.log(total) + top - (logits * truths).sum(axis=1, keepdims=True)
        errors = (powers / total - truths) * weights
        gradient = matrix.T @ errors + penalty * change
        gradient[0] += errors.sum(axis=0)
        value = (losses * weights).sum(dtype=np.float64) + (penalty * change**2).sum() / 2
        return value, (gradient * scale).ravel()

    options = {"maxiter": _MAX_STEPS, "ftol": _TOLERANCE, "maxcor": 6}
    best = minimize(loss, np.zeros(prior.size), jac=True, method="L-BFGS-B", options=options).x
    fitted = (prior + best.reshape(prior.shape) * scale).astype(np.float32)
    everything[free] = fitted[1:]
    set_parameter(model, "W", everything)
    set_parameter(model, "b", fitted[0])
