"""A candidate source with the trained Thinc model that scores its candidates."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import exp, log
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from thinc.api import Model
from thinc.types import Ragged

from ..patterns.rules import TAG
from ..text.spans import Extent, PieceSpan
from .arrays import parameter
from .judge.features import CachedSums, RuleSource
from .phrases.discourse import Discourse
from .table import SOFT, MatchedText, Source, Table, hash_names, rows_of


class Explanation(NamedTuple):
    """Why a candidate scores as it does."""

    label: str
    score: float
    threshold: float
    features: list[tuple[str, float]]
    """Names with what each adds to the score's logit or logarithm, the strongest first."""


@dataclass(eq=False)
class Scorer:
    source: Source
    model: Model
    labels: tuple[str, ...]
    features: np.ndarray
    """The sorted hashes of the features that it knows. The model's rows follow them, from row 1."""
    thresholds: tuple[float, ...]
    judged: frozenset[str] = frozenset()
    """The ids of the rules whose matches it may repair or reject."""
    discourse: Discourse | None = None
    _sums: CachedSums | None = field(default=None, init=False, repr=False)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_sums": None}

    def forget_sums(self) -> None:
        """To be called when the model's weights have changed."""
        self._sums = None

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

    def scores(self, reading: MatchedText, remember: bool = False) -> tuple[list[Extent], np.ndarray]:
        table = self.source.table(reading, remember)
        scores = self.local_scores(table)
        return table.extents, self.discourse.rescore(table, scores) if self.discourse else scores

    def candidates(self, reading: MatchedText) -> list[PieceSpan]:
        """Every candidate with the label that it comes nearest to, whatever its score."""
        extents, scores = self.scores(reading)
        best = (scores / self.thresholds).argmax(axis=1).tolist()
        return [
            PieceSpan(*extent, self.labels[label], SOFT, row[label])
            for extent, label, row in zip(extents, best, scores.tolist())
        ]

    def accepted(self, reading: MatchedText) -> list[PieceSpan]:
        """The candidates that are likely enough, the best first. They may overlap."""
        if isinstance(self.source, RuleSource):
            return self._accepted_matches(self.source, reading)
        extents, scores = self.scores(reading)
        rows, labels = np.nonzero(scores >= self.thresholds)
        found = [
            PieceSpan(*extents[row], self.labels[label], SOFT, float(scores[row, label]))
            for row, label in zip(rows, labels)
        ]
        return sorted(found, key=lambda span: -span.score)

    def _accepted_matches(self, source: RuleSource, reading: MatchedText) -> list[PieceSpan]:
        sums = self._sums
        if sums is None or sums.tagger is not reading.tagger:
            weights = dict(zip(self.features.tolist(), parameter(self.model, "W")[1:, 0].tolist()))
            sums = self._sums = CachedSums(source, reading, weights, float(parameter(self.model, "b")[0]))
        least = log(self.thresholds[0] / (1 - self.thresholds[0]))
        accepted: list[PieceSpan] = []
        refused: list[PieceSpan] = []
        tags: list[PieceSpan] = []
        for logit, (start, end, rule, _) in sorted(sums(reading, least), key=itemgetter(0), reverse=True):
            found = PieceSpan(start, end, rule.label, rule.id, 1 / (1 + exp(-logit)))
            (accepted if logit >= least else tags if rule.action == TAG else refused).append(found)
        if not tags:
            return accepted
        # Overlapping candidates are rival extents of one expression, so their chances add up. Doubt
        # between "later today" and "today" must not leave both untagged.
        chances: dict[int, float] = {}
        for start, end, _, _, score in accepted + refused + tags:
            for position in range(start, end):
                chances[position] = chances.get(position, 0.0) + score
        likely = {position for position, chance in chances.items() if chance >= self.thresholds[0]}
        return accepted + [found for found in tags if not likely.isdisjoint(range(found.start, found.end))]

    def explain(self, reading: MatchedText, start: int, end: int) -> list[Explanation]:
        """An explanation for each label, or none if the pieces `start:end` are no candidate."""
        extents, features = self.source.describe(reading)
        if (start, end) not in extents:
            return []
        index = extents.index((start, end))
        names = features[index]
        rows = rows_of(hash_names(names), self.features)
        local = self.local_scores(self.source.table(reading))[index]
        scores = self.scores(reading)[1][index]
        explanations = []
        for number, label in enumerate(self.labels):
            weights = self.model.attrs["contributions"](self.model, rows, number).tolist()
            named = [(name, weight) for name, weight in zip(names, weights) if weight]
            if self.model.has_param("b"):
                named.append(("any candidate", float(parameter(self.model, "b")[number])))
            if self.discourse:
                named.append(("the rest of the document", Discourse.shift(local[number], scores[number])))
            named.sort(key=lambda pair: -abs(pair[1]))
            explanations.append(Explanation(label, float(scores[number]), self.thresholds[number], named))
        return explanations
