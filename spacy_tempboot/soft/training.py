"""Fitting a scorer to tagged texts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from thinc.api import Model

from ..patterns.rules import DEFAULT_LABEL, MAYBE, TAG, RuleSet
from ..patterns.tagger import Tagger
from .examples import Example, targets
from .model import SoftModel
from .records import ARCHITECTURES
from .rule_source import LONGEST_TAG, RuleSource, rule_feature
from .scorer import Scorer
from .table import Source, Table, hash_names, read, rows_of
from .thresholds import best_thresholds
from .weighted import WEIGHTED, weighted_slots

MIN_PLACES = 2
"""A feature seen in fewer documents is dropped, so that a model holds no trace of a rare word."""
_FEW_DOCUMENTS = 3
_FAR_APART = 30
_NEGLIGIBLE_WEIGHT = 0.01
_TRUST_IN_RULES = 2.0


class Lesson(NamedTuple):
    """An example's candidates, with their features, truths and weights."""

    example: Example
    table: Table
    truths: np.ndarray
    weights: np.ndarray


@dataclass
class Trainer:
    source: Source
    architecture: Model
    """Each fit makes a new model with its settings."""
    labels: tuple[str, ...]
    tagger: Tagger
    start: Scorer | None = None
    """What it knows is kept unless the examples contradict it."""
    beliefs: Mapping[str, float] = field(default_factory=dict)
    """Weights that features have before any example is seen."""
    bias: float = 0.0

    def lessons(self, examples: Iterable[Example]) -> list[Lesson]:
        lessons = []
        for example in examples:
            reading = read(example.pieces, self.tagger)
            table = self.source.table(reading)
            lessons.append(Lesson(example, table, *targets(example, reading, table.extents, self.labels)))
        return lessons

    def untrained(self, lessons: Sequence[Lesson]) -> Scorer:
        """A scorer with room for the lessons' features, which knows only the start and the beliefs."""
        believed = hash_names(self.beliefs)
        features = np.union1d(_recurring([lesson.table for lesson in lessons]), believed)
        if self.start:
            features = np.union1d(features, self.start.features)
        model = sized(self.architecture, len(features), len(self.labels))
        if model.name == WEIGHTED:
            weights, bias = np.asarray(model.get_param("W")), np.asarray(model.get_param("b"))
            weights[rows_of(believed, features), :] = np.array(list(self.beliefs.values()))[:, None]
            bias[:] = self.bias
            if self.start:
                columns = [self.labels.index(label) for label in self.start.labels]
                rows = rows_of(self.start.features, features)
                weights[np.ix_(rows, columns)] = self.start.model.get_param("W")[1:]
                bias[columns] = self.start.model.get_param("b")
        known = dict(zip(self.start.labels, self.start.thresholds)) if self.start else {}
        thresholds = tuple(known.get(label, 0.4) for label in self.labels)
        return Scorer(self.source, model, self.labels, features, thresholds)

    def fit(self, lessons: Sequence[Lesson]) -> Scorer:
        scorer = self.untrained(lessons)
        if any(lesson.table.extents for lesson in lessons):
            inputs = scorer.inputs([lesson.table for lesson in lessons])
            truths = np.concatenate([lesson.truths for lesson in lessons])
            weights = np.concatenate([lesson.weights for lesson in lessons])
            scorer.model.attrs["fit"](scorer.model, inputs, truths, weights)
        return _without_negligible(scorer)

    def held_out_scores(self, lessons: Sequence[Lesson], folds: int) -> list[np.ndarray]:
        """Each lesson's scores from a fit to the others, or to all when they are too few to spare one."""
        folds = min(folds, len(lessons)) if len(lessons) > _FEW_DOCUMENTS else 1
        scorers = [
            self.fit(
                [lesson for number, lesson in enumerate(lessons) if number % folds != fold or folds == 1]
            )
            for fold in range(folds)
        ]
        return [scorers[number % folds].local_scores(lesson.table) for number, lesson in enumerate(lessons)]

    def train(self, lessons: Sequence[Lesson], folds: int = 4) -> Scorer:
        """Fit the weights, and choose the thresholds by cross-validation unless `folds` is 0."""
        scorer = self.fit(lessons)
        if not folds:
            return scorer
        scores = self.held_out_scores(lessons, folds)
        scored = [(lesson.example, lesson.table.extents, each) for lesson, each in zip(lessons, scores)]
        return replace(scorer, thresholds=best_thresholds(scored, self.labels, scorer.thresholds))


def sized(architecture: Model, features: int, labels: int) -> Model:
    """A new model of the same architecture and settings."""
    model = ARCHITECTURES[architecture.name](**architecture.attrs["settings"])
    model.set_dim("nV", features + 1)
    model.set_dim("nO", labels)
    return model.initialize()


def _recurring(tables: Sequence[Table]) -> np.ndarray:
    """The features of several documents or, when there are very few, of places far apart in one."""
    seen = [np.zeros(0, np.uint64), *(table.hashes for table in tables)]
    for table in tables if len(tables) <= _FEW_DOCUMENTS else ():
        starts = np.repeat([start for start, _ in table.extents], table.lengths)
        first, last = np.full(len(table.hashes), np.inf), np.zeros(len(table.hashes))
        np.minimum.at(first, table.codes, starts)
        np.maximum.at(last, table.codes, starts)
        seen.append(table.hashes[last - first > _FAR_APART])
    hashes, counts = np.unique(np.concatenate(seen), return_counts=True)
    return hashes[counts >= MIN_PLACES]


def _without_negligible(scorer: Scorer) -> Scorer:
    name = scorer.model.param_names[0]
    rows = np.asarray(scorer.model.get_param(name))
    kept = np.abs(rows[1:]).max(axis=1) >= _NEGLIGIBLE_WEIGHT
    model = sized(scorer.model, int(kept.sum()), len(scorer.labels))
    for other in model.param_names:
        model.set_param(
            other, rows[np.append(True, kept)] if other == name else scorer.model.get_param(other)
        )
    return replace(scorer, model=model, features=scorer.features[kept])


def rule_trainer(tagger: Tagger, label: str, architecture: Model, start: Scorer | None = None) -> Trainer:
    """A trainer over the matches of a label's rules. Until examples show otherwise, it trusts the rules."""
    if start:
        added = [rule for rule in tagger.rule_set.rules if rule.action == TAG and rule.id not in start.judged]
        beliefs = {rule_feature(rule.id): 2 * _TRUST_IN_RULES for rule in added if rule.label == label}
    else:
        beliefs = {LONGEST_TAG: 2 * _TRUST_IN_RULES}
    return Trainer(RuleSource(label), architecture, (label,), tagger, start, beliefs, -_TRUST_IN_RULES)


def judged_rules(trainer: Trainer, lessons: Sequence[Lesson]) -> frozenset[str]:
    """The rules that a scorer from this trainer may overrule: on top of a start, only those it has seen."""
    rules = trainer.tagger.rule_set.rules
    ids = {rule.id for rule in rules if rule.action in (TAG, MAYBE) and rule.label in trainer.labels}
    if not trainer.start:
        return frozenset(ids)
    seen = _recurring([lesson.table for lesson in lessons])
    added = sorted(ids - trainer.start.judged)
    rows = rows_of(hash_names(map(rule_feature, added)), seen)
    return trainer.start.judged.union(rule_id for rule_id, row in zip(added, rows) if row)


def fit_to_rules(
    rules: RuleSet,
    examples: Iterable[Example],
    label: str = DEFAULT_LABEL,
    *,
    start: SoftModel | None = None,
    l2: float = 1.0,
    folds: int = 4,
) -> SoftModel:
    """A model that judges the matches of a label's `tag` and `maybe` rules, on top of `start` if given."""
    scorers = start.scorers if start else ()
    earlier = next((s for s in scorers if s.source == RuleSource(label)), None)
    trainer = rule_trainer(Tagger(rules), label, weighted_slots(l2), earlier)
    lessons = trainer.lessons(examples)
    scorer = replace(trainer.train(lessons, folds), judged=judged_rules(trainer, lessons))
    return SoftModel(rules, (scorer, *(other for other in scorers if label not in other.labels)))
