"""Evidence from the rest of a document: other mentions of a filler, and its rivals for a label."""

from dataclasses import dataclass

import numpy as np

from ..text.pieces import Pieces
from .table import Extent

_FLOOR = 1e-4


def _logit(scores: np.ndarray) -> np.ndarray:
    clipped = np.clip(scores, _FLOOR, 1 - _FLOOR)
    return np.log(clipped / (1 - clipped))


@dataclass(eq=False)
class Discourse:
    weights: np.ndarray

    def rescore(self, pieces: Pieces, extents: list[Extent], scores: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    @staticmethod
    def shift(before: np.ndarray, after: np.ndarray) -> float:
        """What rescoring added to a logit."""
        return float(_logit(after) - _logit(before))
