"""A trained soft model, and how its spans combine with those of the hard rules."""

from dataclasses import dataclass
from functools import cached_property

from ..patterns.rules import RuleSet
from ..patterns.tagger import (
    Match,
    Tagger,
    Vetoes,
    as_found,
    choose,
    edit_edges,
    resolve,
    surviving,
    without_overlap,
)
from ..text.pieces import Pieces
from ..text.spans import PieceSpan
from .scorer import Explanation, Scorer
from .table import SOFT, MatchedText, read


@dataclass(frozen=True, eq=False)
class SoftModel:
    rules: RuleSet = RuleSet()
    """Its own copy of the rules, for when no hard rules component runs before it."""
    scorers: tuple[Scorer, ...] = ()
    """Each has labels of its own, and the spans of two may overlap. With none, the rules alone decide."""

    def __reduce__(self) -> tuple[type, tuple]:
        return SoftModel, (self.rules, self.scorers)

    @cached_property
    def tagger(self) -> Tagger:
        return Tagger(self.rules)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """The labels that it has weights for."""
        return tuple(label for scorer in self.scorers for label in scorer.labels)

    @cached_property
    def layers(self) -> frozenset[str]:
        """The annotation layers that its features need."""
        return frozenset(layer for scorer in self.scorers for layer in scorer.source.layers)

    def with_scorer(self, scorer: Scorer) -> "SoftModel":
        """The model with this scorer in place of any for the same labels."""
        others = [other for other in self.scorers if set(other.labels).isdisjoint(scorer.labels)]
        return SoftModel(self.rules, (*others, scorer))

    def threshold(self, label: str) -> float:
        return [value for scorer in self.scorers for value in scorer.thresholds][self.labels.index(label)]

    def __call__(self, pieces: Pieces, tagger: Tagger | None = None) -> list[PieceSpan]:
        """The spans of a text, in pieces, with the rules of `tagger` or else its own."""
        return self.decode(read(pieces, tagger or self.tagger))

    def decode(self, reading: MatchedText) -> list[PieceSpan]:
        matches = reading.matches
        if not self.scorers:
            return resolve(matches)
        if len(self.scorers) == 1:
            return _decode(self.scorers[0], reading, matches.tags)
        spans: list[PieceSpan] = []
        for scorer in self.scorers:
            # Rules for a label that no scorer has go with the first.
            others = set(self.labels).difference(scorer.labels)
            tags = [match for match in matches.tags if match.rule.label not in others]
            found = _decode(scorer, reading, tags)
            spans += [span for span in found if span.label in scorer.labels or scorer is self.scorers[0]]
        return sorted(spans)

    def candidates(self, pieces: Pieces, tagger: Tagger | None = None) -> list[PieceSpan]:
        """Every candidate with its score, in pieces and in text order: overlapping and refused ones too."""
        reading = read(pieces, tagger or self.tagger)
        found = [span for scorer in self.scorers for span in scorer.candidates(reading)]
        return sorted(_with_rule_ids(found, reading))

    def explain(
        self, pieces: Pieces, start: int, end: int, tagger: Tagger | None = None
    ) -> list[Explanation]:
        """Why the pieces `start:end` score as they do, the best label first. Empty for no candidate."""
        reading = read(pieces, tagger or self.tagger)
        explanations = [each for scorer in self.scorers for each in scorer.explain(reading, start, end)]
        return sorted(explanations, key=lambda each: -each.score / each.threshold)


def _decode(scorer: Scorer, reading: MatchedText, tags: list[Match]) -> list[PieceSpan]:
    matches, judged = reading.matches, scorer.judged
    spans = scorer.accepted(reading)
    if spans and spans[0].rule == SOFT:
        against = Vetoes(matches.vetoes).against
        spans = [span for span in _with_rule_ids(spans, reading) if not against(*span[:3])]
    if matches.disabled:
        off = _places(matches.disabled) - _places(tags)
        spans = [span for span in spans if span[:3] not in off]
    firm = [match for match in tags if match.rank or match.rule.id not in judged]
    if firm:
        # What the rules alone would choose stands. A firm match that lost to a judged one fills gaps.
        chosen = choose(surviving(tags, matches.vetoes))
        standing = [match for match in chosen if match.rank or match.rule.id not in judged]
        spares = choose(surviving(firm, matches.vetoes))
        spans = [*map(as_found, standing), *spans, *map(as_found, spares)]
    return edit_edges(without_overlap(spans), matches)


def _places(matches: list[Match]) -> set[tuple[int, int, str]]:
    return {(match.start, match.end, match.rule.label) for match in matches}


def _with_rule_ids(spans: list[PieceSpan], reading: MatchedText) -> list[PieceSpan]:
    matches = reversed(reading.matches.tags + reading.matches.maybes)
    ids = {(match.start, match.end, match.rule.label): match.rule.id for match in matches}
    return [span._replace(rule=ids.get(span[:3], SOFT)) for span in spans]
