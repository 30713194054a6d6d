"""Choosing each label's threshold from scores on held-out documents."""

from collections.abc import Hashable, Sequence

import numpy as np

from ..patterns.tagger import Found
from .examples import Example
from .model import without_overlap
from .table import SOFT, Extent

Scored = tuple[Example, list[Extent], np.ndarray]
"""An example with its candidates and their scores."""

_LOGITS = np.linspace(-4.5, 2.5, 71)
_GRID = 1 / (1 + np.exp(-_LOGITS))
_BLUR = 0.3
"""F1 is averaged over thresholds this near, in logits, so that a lucky gap between two scores cannot win."""
_PULL = 0.5
"""The answers that a threshold must gain for each squared logit that it moves from the default."""


def f1_curve(scored: Sequence[Scored], labels: Sequence[str], label: str) -> tuple[np.ndarray, int]:
    """A label's F1 at each threshold of the grid, and how many things there were to find."""
    hits: list[float] = []
    misses: list[float] = []
    total = 0
    for example, extents, scores in scored:
        answers: dict[Hashable, float] = {}
        for span in sorted(decoded(extents, scores, labels, _GRID[0]), key=lambda span: span.score):
            if span.label == label and not any(a < span.end and span.start < b for a, b in example.ignore):
                answers[example.answer(*span[:3])] = span.score
        wanted = example.wanted(label)
        total += len(wanted)
        hits += [max(answers.get(answer, 0.0) for answer in options) for options in wanted]
        misses += [answers[answer] for answer in set(answers).difference(*wanted)]
    right, wrong = (len(each) - np.searchsorted(np.sort(each), _GRID) for each in (hits, misses))
    return 2 * right / np.maximum(right + wrong + total, 1), total


def decoded(extents: list[Extent], scores: np.ndarray, labels: Sequence[str], least: float) -> list[Found]:
    rows, columns = np.nonzero(scores >= least)
    spans = [Found(*extents[r], labels[c], SOFT, float(scores[r, c])) for r, c in zip(rows, columns)]
    return without_overlap(sorted(spans, key=lambda span: -span.score))


def best_thresholds(
    scored: Sequence[Scored], labels: Sequence[str], defaults: Sequence[float]
) -> tuple[float, ...]:
    blur = np.exp(-(((_LOGITS[:, None] - _LOGITS) / _BLUR) ** 2) / 2)
    thresholds = []
    for label, default in zip(labels, defaults):
        curve, total = f1_curve(scored, labels, label)
        distance = _LOGITS - np.log(default / (1 - default))
        merit = total * (blur @ curve) / blur.sum(axis=1) - _PULL * distance**2
        thresholds.append(round(float(_GRID[merit.argmax()]), 4))
    return tuple(thresholds)
