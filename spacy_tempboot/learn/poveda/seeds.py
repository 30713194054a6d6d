"""Iteration 0: the seeds as rules, and keeping the run's own rules apart from those it started with."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ...patterns.elements import Classes, Pattern, classes_used, literal
from ...patterns.rules import TAG, VETO, Rule, merge_classes
from ...registry import part
from ..loop import Progress, State


@dataclass
class OwnRules(Progress):
    ids: list[str] = field(default_factory=list)


@part("LiteralSeeds.v1")
@dataclass
class LiteralSeeds:
    """Each seed is a rule and each negative a veto, in any letter case and with any digits."""

    def __call__(self, state: State) -> None:
        task = state.task
        rules = [
            Rule(Pattern(literal(phrase)), action, task.label, {"seed": phrase, "count": 0, "precision": 1.0})
            for action, phrases in ((TAG, task.seeds), (VETO, task.negatives))
            for phrase in phrases
        ]
        set_own_rules(state, rules, {})


def own_rules(state: State) -> list[Rule]:
    own = set(state.progress(OwnRules).ids)
    return [rule for rule in state.rules.rules if rule.id in own]


def set_own_rules(state: State, rules: Iterable[Rule], classes: Classes) -> None:
    """Put these rules, and the classes that they use, on top of the start."""
    own = list(dict.fromkeys(rules))
    used = classes_used((element for rule in own for element in rule.pattern.elements), classes)
    needed = {name: members for name, members in classes.items() if name in used}
    extended = replace(state.start, classes=merge_classes(state.start.classes, needed))
    state.rules = extended.with_rules([*own, *state.start.rules])
    state.progress(OwnRules).ids = [rule.id for rule in own]
    state.figures["rules"] = len(own)
