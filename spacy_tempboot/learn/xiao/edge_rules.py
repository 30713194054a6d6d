"""Dropping the learned `extend` and `trim` rules that labelled documents contradict."""

from collections import Counter
from collections.abc import Sequence

from ...patterns.rules import EXTEND, TRIM, Rule, RuleSet
from ...patterns.tagger import Tagger
from ...soft.examples import LabelledText


def without_contradicted_edges(rules: RuleSet, examples: Sequence[LabelledText]) -> RuleSet:
    """These rules apply after the soft model, which therefore cannot learn to undo them."""
    if not any(rule.action in (EXTEND, TRIM) for rule in rules.rules):
        return rules
    tagger = Tagger(rules)
    balance: Counter[Rule] = Counter()
    for example in examples:
        starts = {(start, label) for start, _, label in example.spans}
        ends = {(end, label) for _, end, label in example.spans}
        for start, end, rule, _ in tagger.match(example.pieces).edits:
            inside = (start, rule.label) in starts or (end, rule.label) in ends
            beside = (end, rule.label) in starts or (start, rule.label) in ends
            balance[rule] += inside - beside if rule.action == EXTEND else beside - inside
    return rules.with_rules(rule for rule in rules.rules if balance[rule] >= 0)
