"""The judge: it scores the matches of a label's `tag` and `maybe` rules."""

from dataclasses import dataclass, field
from math import exp, log
from operator import itemgetter
from typing import Any, ClassVar

from thinc.api import Optimizer

from ...patterns.rules import TAG
from ...patterns.tagger import Match, Matches, choose, without_overlap
from ...text.spans import Extent, PieceSpan, new_piece_span
from ..arrays import parameter
from ..scorer import Scorer
from ..table import MatchedText, Table, tabulate
from .features import describe
from .fragments import made_whole
from .overlaps import candidates
from .sums import CachedSums


@dataclass(eq=False)
class Judge(Scorer):
    needs_rules = True

    divisible: frozenset[str] | None = frozenset()
    """The ids of the rules of whose matches it may tag a part. None for a judge saved in format 1, which
    knew no such limit and keeps its spans."""
    only_drops: bool = False
    """Whether it scores just the matches that the rules would choose, and so never moves an edge."""
    _sums: CachedSums | None = field(default=None, init=False, repr=False)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_sums": None}

    def finish_update(self, optimizer: Optimizer) -> None:
        super().finish_update(optimizer)
        self._sums = None

    def accepted(self, text: MatchedText) -> list[PieceSpan]:
        ordered = candidates(text.matches, self.labels[0])
        if self.only_drops:
            ordered = choose([match for match in ordered if match.rule.action == TAG])
        if not ordered:
            return []
        sums = self._sums
        if sums is None or sums.tagger is not text.tagger:
            weights = dict(zip(self.features.tolist(), parameter(self.model, "W")[1:, 0].tolist()))
            sums = self._sums = CachedSums(text.tagger, weights, float(parameter(self.model, "b")[0]))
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

    def settings_to_record(self) -> dict[str, Any]:
        divisible = None if self.divisible is None else sorted(self.divisible)
        return {"divisible": divisible, "only_drops": self.only_drops}

    @classmethod
    def settings_from_record(cls, record: dict[str, Any]) -> dict[str, Any]:
        divisible = None if record.get("divisible") is None else frozenset(record["divisible"])
        return {"divisible": divisible, "only_drops": bool(record.get("only_drops"))}


@dataclass(frozen=True)
class RuleSource:
    """Every match of the `tag` and `maybe` rules for one label that no veto forbids."""

    scorer_class: ClassVar[type[Scorer]] = Judge
    layers: ClassVar[tuple[str, ...]] = ()

    label: str

    def describe(self, text: MatchedText) -> tuple[list[Extent], list[list[str]]]:
        return describe(text, self.label)

    def table(self, text: MatchedText, remember: bool = False) -> Table:
        return tabulate(*self.describe(text))

    def to_record(self) -> dict[str, Any]:
        return {"kind": "rules", "label": self.label}
