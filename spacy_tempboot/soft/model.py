"""A trained soft model, and how its spans combine with those of the hard rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..patterns.rules import RuleSet
from ..patterns.tagger import (
    Tagger,
)
from ..text.pieces import Pieces
from ..text.spans import PieceSpan
from .decoding import decode
from .examples import LabelledText, targets
from .matched import MatchedText, read
from .scorer import Explanation, Scorer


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

    def decode(self, text: MatchedText) -> list[PieceSpan]:
        return decode(self.scorers, text)

    def candidates(self, pieces: Pieces, tagger: Tagger | None = None) -> list[PieceSpan]:
        """Every candidate with its score, in pieces and in text order: overlapping and refused ones too."""
        text = read(pieces, tagger or self.tagger)
        found = [span for scorer in self.scorers for span in scorer.candidates(text)]
        return sorted(found)

    def explain(
        self, pieces: Pieces, start: int, end: int, tagger: Tagger | None = None
    ) -> list[Explanation]:
        """Why the pieces `start:end` score as they do, the best label first. Empty for no candidate."""
        text = read(pieces, tagger or self.tagger)
        explanations = [each for scorer in self.scorers for each in scorer.explain(text, start, end)]
        return sorted(explanations, key=lambda each: -each.score / each.threshold)

    def copy(self) -> "SoftModel":
        """The model with weights of its own, which can be updated."""
        return SoftModel(self.rules, tuple(replace(each, model=each.model.copy()) for each in self.scorers))

    def backprop(self, examples: Sequence[LabelledText], tagger: Tagger) -> float:
        """Add the examples' gradient to the Thinc models, and return their squared error."""
        texts = [read(example.pieces, tagger) for example in examples]
        loss = 0.0
        for scorer in self.scorers:
            tables = [scorer.source.table(text, remember=True) for text in texts]
            if any(table.extents for table in tables):
                wanted = [
                    targets(e, t, table.extents, scorer.labels)
                    for e, t, table in zip(examples, texts, tables)
                ]
                truths, weights = map(np.concatenate, zip(*wanted))
                scores, backprop = scorer.model.begin_update(scorer.inputs(tables))
                errors = (scores - truths) * weights[:, None]
                backprop(errors.astype(np.float32))
                loss += float((errors**2).sum())
        return loss
