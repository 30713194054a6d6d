"""Fitting a scorer to tagged texts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import NamedTuple, cast

import numpy as np
from thinc.api import Model

from ..patterns.tagger import Tagger
from .arrays import parameter, set_parameter
from .examples import LabelledText, targets
from .families import Profile, variances, views
from .matched import read
from .phrases.discourse import fit_discourse
from .phrases.scorer import PhraseScorer
from .records import sized
from .scorer import Scorer
from .table import Source, Table, hash_names, rows_of
from .thresholds import Scored, best_thresholds
from .weighted import WEIGHTED

MIN_PLACES = 2
"""A feature seen in fewer documents is dropped, so that a model holds no trace of a rare word."""
FEW_DOCUMENTS = 3
"""So few cannot spare one for cross-validation."""
_FAR_APART = 30
_NEGLIGIBLE_WEIGHT = 0.005
_VIEW_SHARE = 0.6
_EASY, _EASY_STRIDE = 0.003, 7


class LabelledTable(NamedTuple):
    """An example's candidates, with their features, truths and weights."""

    example: LabelledText
    table: Table
    truths: np.ndarray
    weights: np.ndarray


@dataclass(frozen=True)
class Trainer:
    source: Source
    architecture: Model
    """Each fit makes a new model with its settings."""
    labels: tuple[str, ...]
    tagger: Tagger
    start: Scorer | None = None
    """What it knows is kept unless the examples contradict it."""
    prior_weights: Mapping[str, float] = field(default_factory=dict)
    """Weights that features have before any example is seen."""
    bias: float = -4.0
    profile: Profile | None = None
    automatic: Sequence[LabelledTable] = ()
    """Texts that a model tagged. Every fit has them too, and cross-validation never tests on them."""

    def tables(self, examples: Iterable[LabelledText]) -> list[LabelledTable]:
        labelled = []
        for example in examples:
            matched = read(example.pieces, self.tagger)
            table = self.source.table(matched, remember=True)
            labelled.append(
                LabelledTable(example, table, *targets(example, matched, table.extents, self.labels))
            )
        return labelled

    def train(self, labelled: Sequence[LabelledTable], folds: int = 4, discourse: bool = False) -> Scorer:
        """Fit the weights. Cross-validation, unless `folds` is 0, sets thresholds and discourse."""
        return self.calibrate(self.fit(labelled), labelled, folds, discourse)

    def calibrate(
        self, scorer: Scorer, labelled: Sequence[LabelledTable], folds: int, discourse: bool
    ) -> Scorer:
        if not folds or not any(text.truths.any() for text in labelled):
            return scorer
        scores = self.held_out_scores(labelled, folds)
        if discourse and len(labelled) > FEW_DOCUMENTS:
            fitted, scores = fit_discourse(
                [(a.table, b, a.truths, answer_weights(a)) for a, b in zip(labelled, scores)]
            )
            scorer = replace(cast(PhraseScorer, scorer), discourse=fitted)
        probabilities = scorer.model.name == WEIGHTED
        return replace(
            scorer, thresholds=best_thresholds(scored(labelled, scores), self.labels, probabilities)
        )

    def held_out_scores(self, labelled: Sequence[LabelledTable], folds: int) -> list[np.ndarray]:
        """Each text's scores from a fit to the others, or to all when they are too few to spare one."""
        folds = min(folds, len(labelled)) if len(labelled) > FEW_DOCUMENTS else 1
        scorers = [
            self.fit([text for index, text in enumerate(labelled) if index % folds != fold or folds == 1])
            for fold in range(folds)
        ]
        return [scorers[index % folds].local_scores(text.table) for index, text in enumerate(labelled)]

    def fit(self, labelled: Sequence[LabelledTable]) -> Scorer:
        return _without_negligible(self._fitted([*labelled, *self.automatic], [self.profile])[0])

    def fit_views(self, labelled: Sequence[LabelledTable]) -> Scorer:
        """Fit content and context apart, and add them. Each learns from what only the other had found."""
        content, context = self._fitted(labelled, views(self.profile or {}))
        for name in content.model.param_names:
            both = parameter(content.model, name) + parameter(context.model, name)
            set_parameter(content.model, name, both * np.float32(_VIEW_SHARE))
        return _without_negligible(content)

    def _fitted(self, labelled: Sequence[LabelledTable], profiles: Sequence[Profile | None]) -> list[Scorer]:
        tables = [text.table for text in labelled]
        known = [
            recurring(tables),
            hash_names(self.prior_weights),
            *([self.start.features] if self.start else []),
        ]
        features = np.unique(np.concatenate(known))
        scorers = [self._untrained(features) for _ in profiles]
        if not any(table.extents for table in tables):
            return scorers
        families = np.zeros(len(features) + 1, np.uint8)
        inputs = scorers[0].inputs(tables, families)
        truths = np.concatenate([text.truths for text in labelled])
        weights = np.concatenate([text.weights for text in labelled])
        for scorer, profile in zip(scorers, profiles):
            variance = np.ones(len(families)) if profile is None else variances(profile)[families]
            scorer.model.attrs["fit"](scorer.model, inputs, truths, weights, variance)
        return scorers

    def _untrained(self, features: np.ndarray) -> Scorer:
        """A scorer that knows only the start and the prior_weights."""
        model = sized(self.architecture, len(features), len(self.labels))
        if model.name == WEIGHTED:
            weights, bias = parameter(model, "W"), parameter(model, "b")
            weights[rows_of(hash_names(self.prior_weights), features)] = np.array(
                [*self.prior_weights.values()]
            )[:, None]
            bias[:] = self.bias
            if self.start:
                columns = np.array([self.labels.index(label) for label in self.start.labels])
                rows = rows_of(self.start.features, features)
                weights[np.ix_(rows, columns)] = parameter(self.start.model, "W")[1:]
                bias[columns] = parameter(self.start.model, "b")
        known = dict(zip(self.start.labels, self.start.thresholds)) if self.start else {}
        return self.source.scorer_class(
            self.source, model, self.labels, features, tuple(known.get(x, 0.4) for x in self.labels)
        )


def scored(labelled: Sequence[LabelledTable], scores: Sequence[np.ndarray]) -> list[Scored]:
    return [(text.example, text.table.extents, each) for text, each in zip(labelled, scores)]


def thinned(text: LabelledTable, scorer: Scorer) -> LabelledTable:
    """The table with only a sample of the negatives that the scorer finds easy, which make up most of it."""
    table = text.table
    easy = (scorer.local_scores(table).sum(axis=1) < _EASY) & ~text.truths.any(axis=1)
    sampled = np.arange(len(easy)) % _EASY_STRIDE == 0
    weights = text.weights * np.where(easy, _EASY_STRIDE * sampled, 1).astype(np.float32)
    kept = weights > 0
    table = table._replace(
        extents=list(compress(table.extents, kept)),
        codes=table.codes[np.repeat(kept, table.lengths)],
        lengths=table.lengths[kept],
        mentions=None,
    )
    return LabelledTable(text.example, table, text.truths[kept], weights[kept])


def answer_weights(text: LabelledTable) -> np.ndarray:
    """A filler without offsets counts once, however often it is mentioned."""
    if not text.example.fillers or text.table.mentions is None:
        return text.weights
    heads = text.table.mentions[1]
    return text.weights / np.bincount(heads)[heads]


def recurring(tables: Sequence[Table]) -> np.ndarray:
    """The features of several documents or, when there are very few, of places far apart in one."""
    seen = [np.zeros(0, np.uint64), *(table.hashes for table in tables)]
    for table in tables if len(tables) <= FEW_DOCUMENTS else ():
        starts = np.repeat([start for start, _ in table.extents], table.lengths)
        first, last = np.full(len(table.hashes), np.inf), np.zeros(len(table.hashes))
        np.minimum.at(first, table.codes, starts)
        np.maximum.at(last, table.codes, starts)
        seen.append(table.hashes[last - first > _FAR_APART])
    hashes, counts = np.unique(np.concatenate(seen), return_counts=True)
    return hashes[counts >= MIN_PLACES]


def _without_negligible(scorer: Scorer) -> Scorer:
    per_feature, per_label = scorer.model.param_names
    rows = parameter(scorer.model, per_feature)
    kept = np.abs(rows[1:]).max(axis=1) >= _NEGLIGIBLE_WEIGHT
    model = sized(scorer.model, int(kept.sum()), len(scorer.labels))
    set_parameter(model, per_feature, rows[np.append(True, kept)])
    set_parameter(model, per_label, parameter(scorer.model, per_label))
    return replace(scorer, model=model, features=scorer.features[kept])
