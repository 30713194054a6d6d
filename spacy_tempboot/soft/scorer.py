"""A source of candidates with the trained Thinc model that scores them: what the two soft models share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np
from thinc.api import Model, Optimizer
from thinc.types import Ragged

from ..text.spans import Extent, PieceSpan
from .arrays import parameter
from .decoding import Decider
from .matched import SOFT, MatchedText
from .table import Source, Table, hash_names, rows_of


class Explanation(NamedTuple):
    """Why a candidate scores as it does."""

    label: str
    score: float
    threshold: float
    features: list[tuple[str, float]]
    """Names with what each adds to the score's logit or logarithm, the strongest first."""


@dataclass(eq=False)
class Scorer(Decider):
    needs_rules: ClassVar[bool]
    """Whether its candidates are the matches of rules."""

    source: Source
    model: Model
    labels: tuple[str, ...]
    features: np.ndarray
    """The sorted hashes of the features that it knows. The model's rows follow them, from row 1."""
    thresholds: tuple[float, ...]
    judged: frozenset[str] = frozenset()
    """The ids of the rules whose matches it may repair or reject."""

    @property
    def layers(self) -> tuple[str, ...]:
        return self.source.layers

    def inputs(self, tables: Sequence[Table], families: np.ndarray | None = None) -> Ragged:
        """The model's input. `families`, if given, is filled in with the family of each row that occurs."""
        parts = []
        for table in tables:
            rows = rows_of(table.hashes, self.features)
            parts.append(rows[table.codes])
            if families is not None and table.families is not None:
                families[rows] = table.families
        arrays: list[Any] = [np.concatenate(parts), np.concatenate([table.lengths for table in tables])]
        return Ragged(*arrays)

    def local_scores(self, table: Table) -> np.ndarray:
        """A row for each candidate and a column for each label, from the candidate's own features."""
        return self.model.predict(self.inputs([table])) if table.extents else np.zeros((0, len(self.labels)))

    def scores(self, text: MatchedText, remember: bool = False) -> tuple[list[Extent], np.ndarray]:
        table = self.source.table(text, remember)
        return table.extents, self.local_scores(table)

    def candidates(self, text: MatchedText) -> list[PieceSpan]:
        """Every candidate with the label that it comes nearest to, whatever its score."""
        extents, scores = self.scores(text)
        best = (scores / self.thresholds).argmax(axis=1).tolist()
        spans = [
            PieceSpan(*extent, self.labels[label], SOFT, row[label])
            for extent, label, row in zip(extents, best, scores.tolist())
        ]
        return text.with_rule_ids(spans)

    def explain(self, text: MatchedText, start: int, end: int) -> list[Explanation]:
        """An explanation for each label, or none if the pieces `start:end` are no candidate."""
        extents, features = self.source.describe(text)
        if (start, end) not in extents:
            return []
        index = extents.index((start, end))
        names = features[index]
        rows = rows_of(hash_names(names), self.features)
        local = self.local_scores(self.source.table(text))[index]
        scores = self.scores(text)[1][index]
        explanations = []
        for number, label in enumerate(self.labels):
            weights = self.model.attrs["contributions"](self.model, rows, number).tolist()
            named = [(name, weight) for name, weight in zip(names, weights) if weight]
            if self.model.has_param("b"):
                named.append(("any candidate", float(parameter(self.model, "b")[number])))
            named += self._corrections(local[number], scores[number])
            named.sort(key=lambda pair: -abs(pair[1]))
            explanations.append(Explanation(label, float(scores[number]), self.thresholds[number], named))
        return explanations

    def _corrections(self, local_score: np.ndarray, score: np.ndarray) -> list[tuple[str, float]]:
        """What moved a candidate's score away from that of its own features."""
        return []

    def finish_update(self, optimizer: Optimizer) -> None:
        self.model.finish_update(optimizer)

    def settings_to_record(self) -> dict[str, Any]:
        """What a kind of scorer saves besides the fields of this class."""
        return {}

    @classmethod
    def settings_from_record(cls, record: dict[str, Any]) -> dict[str, Any]:
        return {}
