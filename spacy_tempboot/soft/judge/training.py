"""Training a scorer to judge the matches of rules."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import cast

from thinc.api import Model

from ...patterns.rules import DEFAULT_LABEL, MAYBE, TAG, RuleSet
from ...patterns.tagger import Tagger, choose, surviving
from ..examples import LabelledText
from ..model import SoftModel
from ..scorer import Scorer
from ..table import hash_names, rows_of
from ..training import LabelledTable, Trainer, recurring
from ..weighted import weighted_slots
from .features import LONGEST_TAG, rule_feature
from .fragments import parts_in
from .scorer import Judge, RuleSource

_LEAST_DIVISIONS = 3
_PRIOR_LOGIT = 2.0
"""The logit, before any example, of a span that the rules alone would tag. Others have its negative."""


def rule_trainer(tagger: Tagger, label: str, architecture: Model, start: Scorer | None = None) -> Trainer:
    """A trainer over the matches of a label's rules. Until examples show otherwise, it trusts the rules."""
    if start:
        added = [rule for rule in tagger.rule_set.rules if rule.action == TAG and rule.id not in start.judged]
        prior_weights = {rule_feature(rule.id): _PRIOR_LOGIT for rule in added if rule.label == label}
    else:
        prior_weights = {LONGEST_TAG: 2 * _PRIOR_LOGIT}
    return Trainer(RuleSource(label), architecture, (label,), tagger, start, prior_weights, -_PRIOR_LOGIT)


def judged_rules(trainer: Trainer, tables: Sequence[LabelledTable]) -> frozenset[str]:
    """The rules that a scorer from this trainer may overrule: on top of a start, only those it has seen."""
    rules = trainer.tagger.rule_set.rules
    ids = {rule.id for rule in rules if rule.action in (TAG, MAYBE) and rule.label in trainer.labels}
    if not trainer.start:
        return frozenset(ids)
    added = sorted(ids - trainer.start.judged)
    rows = rows_of(hash_names(map(rule_feature, added)), recurring([each.table for each in tables]))
    return trainer.start.judged.union(rule_id for rule_id, row in zip(added, rows) if row)


def rule_scorer(model: SoftModel | None, label: str) -> Judge | None:
    """The scorer that judges the matches of a label's rules, if the model has one."""
    scorers = model.scorers if model else ()
    return next((cast(Judge, each) for each in scorers if each.source == RuleSource(label)), None)


def fit_to_rules(
    rules: RuleSet,
    examples: Iterable[LabelledText],
    label: str = DEFAULT_LABEL,
    *,
    start: SoftModel | None = None,
    l2: float = 2.0,
    folds: int = 4,
) -> SoftModel:
    """A model that judges the matches of a label's `tag` and `maybe` rules, on top of `start` if given."""
    examples, earlier = list(examples), rule_scorer(start, label)
    trainer = rule_trainer(Tagger(rules), label, weighted_slots(l2), earlier)
    tables = trainer.tables(examples)
    divisible = _divided_rules(trainer.tagger, examples, label).union(earlier and earlier.divisible or ())
    judge = replace(
        cast(Judge, trainer.train(tables, folds)), judged=judged_rules(trainer, tables), divisible=divisible
    )
    return replace(start or SoftModel(), rules=rules).with_scorer(judge)


def _divided_rules(tagger: Tagger, examples: Iterable[LabelledText], label: str) -> frozenset[str]:
    """The rules of whose matches the examples usually label only a part, as some conventions do."""
    divided: Counter[str] = Counter()
    whole: Counter[str] = Counter()
    for example in examples:
        spans = sorted(span for span in example.spans if span[2] == label)
        starts, extents = [span[0] for span in spans], {span[:2] for span in spans}
        matches = tagger.match(example.pieces)
        for match in choose(surviving(matches.tags, matches.vetoes)):
            divided[match.rule.id] += bool(parts_in(match, spans, starts))
            whole[match.rule.id] += match[:2] in extents
    return frozenset(rule for rule, count in divided.items() if count >= max(_LEAST_DIVISIONS, whole[rule]))
