"""Xiao et al.'s architecture (section 3.2): slot probabilities combined with a bigram model of each side.

A candidate's rows are its slots, from -k to k; then, for each side outwards, every pair of adjacent slots;
then the inner slot of each of those pairs.
"""

from collections.abc import Callable

import numpy as np
from thinc.api import Model
from thinc.types import Ragged

from ...registry import architectures
from ..arrays import parameter, set_parameter
from .slots import SLOT_RATIOS, slot_ratios

COUNTED = "spacy_tempboot.SlotBigrams.v1"


@architectures(COUNTED)
def slot_bigrams(bigram_weight: float = 0.3, smoothing: float = 0.01) -> Model:
    """Maps each candidate's slots to the geometric mean of their probabilities, for each label."""
    return Model(
        COUNTED,
        _forward,
        init=_init,
        dims={"nO": None, "nV": None},
        params={"counts": None, "instances": None},
        attrs={
            "settings": {"bigram_weight": bigram_weight, "smoothing": smoothing},
            "fit": _fit,
            "contributions": _contributions,
        },
    )


def _init(model: Model, X: Ragged | None = None, Y: np.ndarray | None = None) -> None:
    set_parameter(model, "counts", model.ops.alloc2f(model.get_dim("nV"), model.get_dim("nO")))
    set_parameter(model, "instances", model.ops.alloc1f(model.get_dim("nO")))


def _log_terms(model: Model, rows: np.ndarray) -> np.ndarray:
    """For each candidate, slot and label, its share of the logarithm of the score."""
    settings = model.attrs["settings"]
    window = (rows.shape[1] + 3) // 6
    counts = parameter(model, "counts")[rows]
    slots, pairs, inner = np.split(counts, [2 * window + 1, 4 * window - 1], axis=1)
    terms = slots / np.maximum(parameter(model, "instances"), 1e-9)
    outer = [*range(window - 2, -1, -1), *range(window + 2, 2 * window + 1)]
    terms[:, outer] += settings["bigram_weight"] * (pairs / np.maximum(inner, 1e-9) - terms[:, outer])
    smoothed = (terms + settings["smoothing"]) / (1 + settings["smoothing"])
    return np.log(smoothed) / (2 * window + 1)


def _forward(model: Model, X: Ragged, is_train: bool) -> tuple[np.ndarray, Callable]:
    rows = np.asarray(X.dataXd).reshape(len(X.lengths), -1)
    # Counting leaves nothing for a gradient to do.
    return np.exp(_log_terms(model, rows).sum(axis=1)), lambda gradient: X


def _contributions(model: Model, rows: np.ndarray, label: int) -> np.ndarray:
    return _log_terms(model, rows[None, :])[0, :, label]


def _fit(model: Model, X: Ragged, truths: np.ndarray, weights: np.ndarray, variance: np.ndarray) -> None:
    """Add the tagged instances to the counts."""
    tagged = truths.any(axis=1)
    rows = np.asarray(X.dataXd).reshape(len(truths), -1)[tagged]
    weighted = (truths * weights[:, None])[tagged].astype(np.float32)
    counts = np.array(parameter(model, "counts"))
    np.add.at(counts, rows, weighted[:, None, :])
    counts[0] = 0
    set_parameter(model, "counts", counts)
    set_parameter(model, "instances", parameter(model, "instances") + weighted.sum(axis=0))


ARCHITECTURES = {COUNTED: slot_bigrams, SLOT_RATIOS: slot_ratios}
