"""Tagging with a judge's weights. It needs neither Thinc nor NumPy, which are slow to import."""

import struct
from abc import abstractmethod
from dataclasses import dataclass, field
from math import exp, log
from operator import itemgetter
from typing import Any

from ...patterns.rules import TAG
from ...patterns.tagger import Match, Matches, choose, without_overlap
from ...text.spans import PieceSpan, new_piece_span
from ..decoding import Decider
from ..matched import MatchedText
from .fragments import made_whole
from .overlaps import candidates
from .sums import CachedSums

RULES = "rules"
"""The kind of source that a saved judge has."""


class Verdicts(Decider):
    thresholds: tuple[float, ...]
    divisible: frozenset[str] | None
    only_drops: bool
    _sums: CachedSums | None

    @abstractmethod
    def weights(self) -> tuple[dict[int, float], float]:
        """The weight of each feature's hash, and the bias."""

    def accepted(self, text: MatchedText) -> list[PieceSpan]:
        ordered = candidates(text.matches, self.labels[0])
        if self.only_drops:
            ordered = choose([match for match in ordered if match.rule.action == TAG])
        if not ordered:
            return []
        sums = self._sums
        if sums is None or sums.tagger is not text.tagger:
            sums = self._sums = CachedSums(text.tagger, *self.weights())
        least = log(self.thresholds[0] / (1 - self.thresholds[0]))
        accepted: list[PieceSpan] = []
        refused: list[PieceSpan] = []
        tags: list[PieceSpan] = []
        scored = sums(text.pieces.spaced, ordered, least, self.judged)
        for logit, (start, end, rule, _) in sorted(scored, key=itemgetter(0), reverse=True):
            found = new_piece_span((start, end, rule.label, rule.id, 1 / (1 + exp(-logit))))
            (accepted if logit >= least else tags if rule.action == TAG else refused).append(found)
        if not tags:
            return accepted
        # Overlapping candidates are rival extents of one expression, so their chances add up. Doubt
        # between a longer and a shorter one must not leave both untagged.
        chances: dict[int, float] = {}
        for start, end, _, _, score in accepted + refused + tags:
            for position in range(start, end):
                chances[position] = chances.get(position, 0.0) + score
        likely = {position for position, chance in chances.items() if chance >= self.thresholds[0]}
        return accepted + [found for found in tags if not likely.isdisjoint(range(found.start, found.end))]

    def unbeaten(self, standing: list[Match], accepted: list[PieceSpan]) -> list[Match]:
        """As among rules, a learned match yields to a longer one that holds it."""
        if self.divisible is None:
            return standing
        around = {at: span for span in without_overlap(accepted) for at in range(span.start, span.end)}

        def is_held(match: Match) -> bool:
            span = around.get(match.start)
            return bool(
                span and span.end >= match.end and span[:2] != match[:2] and span.label == match.rule.label
            )

        return [match for match in standing if match.rank or not is_held(match)]

    def mended(self, spans: list[PieceSpan], matches: Matches) -> list[PieceSpan]:
        return spans if self.divisible is None else made_whole(spans, matches, self.labels[0], self.divisible)


@dataclass(eq=False)
class SavedJudge(Verdicts):
    """A judge that only tags."""

    by_feature: dict[int, float]
    bias: float
    labels: tuple[str, ...]
    thresholds: tuple[float, ...]
    judged: frozenset[str]
    divisible: frozenset[str] | None
    only_drops: bool
    _sums: CachedSums | None = field(default=None, init=False, repr=False)

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> "SavedJudge":
        features, (_, *rows) = (
            _numbers("Q", record["features"]),
            _numbers("f", record["parameters"]["W"]["data"]),
        )
        [bias] = _numbers("f", record["parameters"]["b"]["data"])
        return cls(
            dict(zip(features, rows, strict=True)),
            bias,
            tuple(record["labels"]),
            tuple(record["thresholds"]),
            frozenset(record["judged"]),
            **judge_settings(record),
        )

    def weights(self) -> tuple[dict[int, float], float]:
        return self.by_feature, self.bias


def _numbers(kind: str, data: bytes) -> tuple[Any, ...]:
    return struct.unpack_from(f"<{len(data) // struct.calcsize(kind)}{kind}", data)


def judge_settings(record: dict[str, Any]) -> dict[str, Any]:
    divisible = None if record.get("divisible") is None else frozenset(record["divisible"])
    return {"divisible": divisible, "only_drops": bool(record.get("only_drops"))}
