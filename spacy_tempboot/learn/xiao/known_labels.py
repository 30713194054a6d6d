"""Learning a label that the start already has rules for: their matches are its candidates."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Any

from thinc.api import Model as Architecture

from ...patterns.rules import Rule, RuleSet
from ...patterns.tagger import Tagger, resolve, surviving
from ...registry import part
from ...soft.examples import LabelledText
from ...soft.families import LAYOUT
from ...soft.judge.training import fit_to_rules, judged_rules, rule_scorer, rule_trainer
from ...soft.model import SoftModel
from ...soft.phrases.choosing import phrase_trainer
from ...soft.thresholds import best_f1
from ...soft.training import FEW_DOCUMENTS, scored
from ...soft.weighted import weighted_slots
from ..task import Model
from .missing_rules import with_missing_rules

_GOOD_ENOUGH = 0.8
"""Below this cross-validated F1, rules that have no weights yet may be the wrong candidates altogether."""
_NOISE = 0.5
_FIRMNESS = (1, 5, 50)
"""Factors on `l2`. A few labels that disagree with each other would only unsettle a start's weights."""


@part("JudgeRules.v1")
@dataclass
class JudgeRules:
    model: Architecture
    folds: int = 3

    def __call__(
        self, examples: Sequence[LabelledText], label: str, start: Model
    ) -> tuple[Model, dict[str, Any]] | None:
        """The model with its figures, or None if the label is better learned without its rules."""
        tagger, trained = Tagger(start.rules), rule_scorer(start.soft, label)
        extended = with_missing_rules(tagger, examples, label)
        figures: dict[str, Any] = {}
        rules, l2 = extended, self.model.attrs["settings"]["l2"]
        if len(examples) > FEW_DOCUMENTS:
            tried = [l2 * factor for factor in _FIRMNESS] if trained else [l2]
            results = [self._cross_validate(examples, label, start, each, lambda _: tagger) for each in tried]
            f1, l2 = max(zip(results, tried), key=itemgetter(0))
            rules = start.rules
            if extended.rules != rules.rules:
                more = self._cross_validate(
                    examples, label, start, l2, lambda seen: Tagger(with_missing_rules(tagger, seen, label))
                )
                f1, rules = (more, extended) if more > f1 else (f1, rules)
            if not trained and f1 < _GOOD_ENOUGH and self._without_rules(examples, label, start) > f1:
                return None
            figures["cross-validated F1"] = round(100 * f1, 1)
            if trained and start.soft:
                before, size = _f1([(start.soft, tagger, examples)], label)
                figures["F1 of the start"] = round(100 * before, 1)
                # A gain within the noise of so few labels is as likely to be a loss on other text.
                if f1 - before < _NOISE / max(size, 1) ** 0.5:
                    return start.with_rules(with_statistics(start.rules, examples, label)), figures
        rules = with_statistics(rules, examples, label)
        # A start's threshold rests on more documents than these are likely to be.
        folds = 0 if trained else self.folds
        soft = fit_to_rules(rules, examples, label, start=start.soft, folds=folds, l2=l2)
        return Model(rules, soft), {"rules added": len(rules.rules) - len(start.rules.rules), **figures}

    def _cross_validate(
        self,
        examples: Sequence[LabelledText],
        label: str,
        start: Model,
        l2: float,
        rules: Callable[[list[LabelledText]], Tagger],
    ) -> float:
        """F1 of the whole procedure on held-out documents, with the rules that it gets from the others."""
        trials = []
        for fold in range(self.folds):
            seen = [example for number, example in enumerate(examples) if number % self.folds != fold]
            trainer = rule_trainer(rules(seen), label, weighted_slots(l2), rule_scorer(start.soft, label))
            labelled = trainer.tables(seen)
            model = SoftModel(
                scorers=(replace(trainer.fit(labelled), judged=judged_rules(trainer, labelled)),)
            )
            trials.append((model, trainer.tagger, examples[fold :: self.folds]))
        return _f1(trials, label)[0]

    def _without_rules(self, examples: Sequence[LabelledText], label: str, start: Model) -> float:
        trainer = replace(phrase_trainer(examples, (label,), self.model, start.rules.classes), profile=LAYOUT)
        labelled = trainer.tables(examples)
        return best_f1(scored(labelled, trainer.held_out_scores(labelled, self.folds)), [label])


def _f1(trials: Sequence[tuple[SoftModel, Tagger, Sequence[LabelledText]]], label: str) -> tuple[float, int]:
    """Of each model on its examples, with the number of spans that were given or wanted."""
    right = total = 0
    for model, tagger, examples in trials:
        for example in examples:
            spans = (span for span in model(example.pieces, tagger) if span.label == label)
            found = [span[:3] for span in spans if not example.ignores(*span[:2])]
            answers, wanted = {example.answer(*span) for span in found}, example.wanted(label)
            right += sum(not options.isdisjoint(answers) for options in wanted)
            total += len(answers) + len(wanted)
    return 2 * right / max(total, 1), total


def with_statistics(rules: RuleSet, examples: Sequence[LabelledText], label: str) -> RuleSet:
    """Add to each rule's `count` and `precision` the spans that it gives, or as a `maybe` rule proposes."""
    tagger = Tagger(rules)
    counts: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for example in examples:
        matches, wanted = tagger.match(example.pieces), set(example.spans)
        maybes = [
            (m.start, m.end, m.rule.label, m.rule.id) for m in surviving(matches.maybes, matches.vetoes)
        ]
        for start, end, name, rule_id in [*(span[:4] for span in resolve(matches)), *maybes]:
            if name == label:
                counts[rule_id] += 1
                right[rule_id] += (start, end, name) in wanted

    def counted(rule: Rule) -> Rule:
        if not counts[rule.id]:
            return rule
        earlier = int(rule.stats.get("count", 0)) if "precision" in rule.stats else 0
        hits = earlier * float(rule.stats.get("precision", 0)) + right[rule.id]
        count = earlier + counts[rule.id]
        return rule.with_stats(count=count, precision=round(hits / count, 3))

    return rules.with_rules(map(counted, rules.rules))
