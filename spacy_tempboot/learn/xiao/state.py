"""What the steps of the cascade read and change."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ...patterns.elements import Classes
from ...patterns.rules import TAG, merge_classes
from ...soft.examples import LabelledText
from ...soft.model import SoftModel
from ...soft.scorer import Scorer
from ..loop import Record, State
from ..task import Model

CHANGE = "share of tags changed"


@dataclass(kw_only=True)
class CascadeState(State):
    """Its `rules` and `soft` hold only what the cascade has learned."""

    labels: tuple[str, ...]
    seeds: Sequence[LabelledText]
    """The user's labelled documents."""
    classes: Classes
    start_soft: SoftModel
    earlier: Scorer | None
    """The start's scorer for these labels."""
    soft_decides: bool
    automatic: Sequence[LabelledText] = ()
    """The corpus as the latest step tagged it. It does not outlive an iteration."""

    @property
    def scorer(self) -> Scorer | None:
        return self.soft.scorers[0] if self.soft else None

    @scorer.setter
    def scorer(self, scorer: Scorer) -> None:
        self.soft = SoftModel(scorers=(scorer,))
        self.figures["features"] = len(scorer.features)

    @cached_property
    def roles(self) -> list[str]:
        """The labels that were given without offsets."""
        return [label for label in self.labels if any(label in seed.fillers for seed in self.seeds)]

    def restore(self, record: Record) -> None:
        super().restore(record)
        self.automatic = ()

    def model(self) -> Model:
        """The start with the induced rules in place of those that an earlier cascade induced."""
        superseded = self.earlier.judged if self.earlier else frozenset()
        kept = [rule for rule in self.start.rules if rule.id not in superseded]
        classes = merge_classes(self.start.classes, self.rules.classes)
        rules = replace(self.start, classes=classes).with_rules([*self.rules.rules, *kept])
        soft = self.start_soft
        if self.scorer:
            own = [rule.id for rule in rules.rules if rule.label in self.labels and rule.action == TAG]
            soft = soft.with_scorer(replace(self.scorer, judged=frozenset(own if self.soft_decides else ())))
        return Model(rules, soft).with_rules(rules)
