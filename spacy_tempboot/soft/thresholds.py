"""Choosing each label's threshold from scores on held-out documents."""

from collections.abc import Hashable, Sequence

import numpy as np

from ..patterns.tagger import without_overlap
from ..text.spans import Extent, PieceSpan
from .examples import LabelledText
from .matched import SOFT

Scored = tuple[LabelledText, list[Extent], np.ndarray]
"""An example with its candidates and their scores."""

_LOGITS = np.linspace(-4.5, 2.5, 71)
_GRID = 1 / (1 + np.exp(-_LOGITS))
_BLUR = 0.2
"""F1 is averaged over thresholds this near, in logits, so that a lucky gap between two scores cannot win."""
_DISTANCE_PENALTY = 3.0
"""The answers that a threshold on probabilities must gain for each squared logit away from theory."""


def f1_curve(scored: Sequence[Scored], labels: Sequence[str], label: str) -> tuple[np.ndarray, int]:
    """A label's F1 at each threshold of the grid, and how many things there were to find."""
    hits: list[float] = []
    misses: list[float] = []
    total = 0
    for example, extents, scores in scored:
        answers: dict[Hashable, float] = {}
        for span in sorted(decoded(extents, scores, labels, _GRID[0]), key=lambda span: span.score):
            if span.label == label and not example.ignores(*span[:2]):
                answers[example.answer(*span[:3])] = span.score
        wanted = example.wanted(label)
        total += len(wanted)
        hits += [max(answers.get(answer, 0.0) for answer in options) for options in wanted]
        misses += [answers[answer] for answer in set(answers).difference(*wanted)]
    right, wrong = (len(each) - np.searchsorted(np.sort(each), _GRID) for each in (hits, misses))
    return 2 * right / np.maximum(right + wrong + total, 1), total


def decoded(
    extents: list[Extent], scores: np.ndarray, labels: Sequence[str], least: float
) -> list[PieceSpan]:
    rows, columns = (indices.tolist() for indices in np.nonzero(scores >= least))
    spans = [PieceSpan(*extents[r], labels[c], SOFT, float(scores[r, c])) for r, c in zip(rows, columns)]
    return without_overlap(sorted(spans, key=lambda span: -span.score))


def best_f1(scored: Sequence[Scored], labels: Sequence[str]) -> float:
    """The labels' mean F1, each at its best threshold."""
    return float(np.mean([_blurred(f1_curve(scored, labels, label)[0]).max() for label in labels]))


def best_thresholds(
    scored: Sequence[Scored], labels: Sequence[str], probabilities: bool
) -> tuple[float, ...]:
    curves = [f1_curve(scored, labels, label) for label in labels]
    # F1 gains from any answer whose probability is above half of F1. Held-out scores, which come from less
    # data, do best a little lower.
    theory = np.clip(0.42 * np.mean([_blurred(curve).max() for curve, _ in curves]), 0.1, None)
    penalty = (
        _DISTANCE_PENALTY * (_LOGITS - np.log(theory / (1 - theory))) ** 2 * (1 if probabilities else 0.001)
    )
    return tuple(
        round(float(_GRID[(total * _blurred(curve) - penalty).argmax()]), 4) for curve, total in curves
    )


def _blurred(curve: np.ndarray) -> np.ndarray:
    blur = np.exp(-(((_LOGITS[:, None] - _LOGITS) / _BLUR) ** 2) / 2)
    return blur @ curve / blur.sum(axis=1)
