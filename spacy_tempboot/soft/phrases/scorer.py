"""The phrase tagger: it scores the phrases that its suggesters propose, for any labels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...patterns.tagger import Vetoes
from ...text.spans import Extent, PieceSpan
from ..arrays import array_from_record, array_to_record
from ..matched import SOFT, MatchedText
from ..scorer import Scorer
from ..table import Table
from .discourse import Discourse, best_of


@dataclass(eq=False)
class PhraseScorer(Scorer):
    needs_rules = False

    discourse: Discourse | None = None

    def scores(self, text: MatchedText, remember: bool = False) -> tuple[list[Extent], np.ndarray]:
        table = self.source.table(text, remember)
        return table.extents, self.table_scores(table)

    def table_scores(self, table: Table) -> np.ndarray:
        scores = self.local_scores(table)
        return self.discourse.rescore(table, scores) if self.discourse else scores

    def accepting_as_many_as(self, other: "PhraseScorer", tables: Sequence[Table]) -> "PhraseScorer":
        """The scorer with thresholds that find as much in these texts as the other's do.

        Candidates with one head word count once, since refitting favours the words that a text repeats.
        """
        before, after = (np.concatenate(list(map(each._best_by_head, tables))) for each in (other, self))
        ranked = np.vstack([-np.sort(-after, axis=0), np.zeros(len(self.labels))])
        counts = (before >= other.thresholds).sum(axis=0)
        thresholds = [
            round(float(ranked[count - 1 : count + 1, label].mean()), 6) if count else other.thresholds[label]
            for label, count in enumerate(counts)
        ]
        return replace(self, thresholds=tuple(thresholds))

    def _best_by_head(self, table: Table) -> np.ndarray:
        scores = self.table_scores(table)
        return best_of(table.mentions[1], scores) if table.mentions and table.extents else scores

    def accepted(self, text: MatchedText) -> list[PieceSpan]:
        extents, scores = self.scores(text)
        rows, labels = np.nonzero(scores >= self.thresholds)
        found = [
            PieceSpan(*extents[row], self.labels[label], SOFT, float(scores[row, label]))
            for row, label in zip(rows, labels)
        ]
        against = Vetoes(text.matches.vetoes).against
        allowed = [span for span in found if not against(*span[:3])]
        return text.with_rule_ids(sorted(allowed, key=lambda span: -span.score))

    def _corrections(self, local_score: np.ndarray, score: np.ndarray) -> list[tuple[str, float]]:
        return [("the rest of the document", Discourse.shift(local_score, score))] if self.discourse else []

    def settings_to_record(self) -> dict[str, Any]:
        if not self.discourse:
            return {"discourse": None}
        return {
            "discourse": array_to_record(self.discourse.weights),
            "topic words": self.discourse.words.astype("<u8").tobytes(),
            "relevance": self.discourse.relevance.astype("<f4").tobytes(),
        }

    @classmethod
    def settings_from_record(cls, record: dict[str, Any]) -> dict[str, Any]:
        if not record["discourse"]:
            return {}
        words = np.frombuffer(record.get("topic words", b""), "<u8")
        relevance = np.frombuffer(record.get("relevance", bytes(4)), "<f4").reshape(len(words) + 1)
        return {"discourse": Discourse(array_from_record(record["discourse"]), words, relevance)}
