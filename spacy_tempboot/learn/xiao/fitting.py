"""The steps of the cascade that learn: from the seed instances and the latest automatic tags."""

from dataclasses import dataclass, replace
from typing import cast

from thinc.api import Model

from ...lang.locale import own_rules
from ...patterns.rules import RuleSet
from ...registry import part
from ...soft.families import Profile
from ...soft.phrases.choosing import phrase_trainer, with_best_profile
from ...soft.phrases.scorer import PhraseScorer
from ...soft.phrases.similar_heads import with_similar_heads
from ...soft.phrases.sources import PhraseSource
from ...soft.training import Trainer, answer_weights, thinned
from ..loop import Progress
from .induction import Grid
from .state import CascadeState


@part("FitSoftPatterns.v1")
@dataclass
class FitSoftPatterns:
    """Fit to the seed instances and the automatic tags together. Held-out seeds set the thresholds."""

    model: Model
    window: int = 4
    folds: int = 4
    suggesters: list[str] | None = None
    """Where candidates come from. Without any, those are chosen that reach the seed instances."""
    automatic_share: float | None = None
    """The most that all the automatic texts together weigh, as a share of what the seeds weigh."""

    def __call__(self, state: CascadeState) -> None:
        trainer = self._trainer(state)
        seeds, automatic = (
            [each._replace(weights=answer_weights(each)) for each in trainer.tables(examples)]
            for examples in (state.seeds, state.automatic)
        )
        if self.automatic_share is not None:
            seen, guessed = (sum(each.weights.sum() for each in part) for part in (seeds, automatic))
            scale = min(1.0, self.automatic_share * seen / max(guessed, 1))
            automatic = [each._replace(weights=each.weights * scale) for each in automatic]
        state.scorer = replace(trainer, automatic=automatic).train(seeds, self.folds)

    def _trainer(self, state: CascadeState) -> Trainer:
        # A scorer saves a copy of its classes, where words from the user's seeds could not be deleted.
        shipped = (own_rules(state.task.locale.code) or RuleSet()).classes
        trainer = phrase_trainer(
            state.seeds, state.labels, self.model, shipped, self.window, self.suggesters or ()
        )
        earlier = state.earlier
        if earlier and earlier.model.name == self.model.name:
            old, new = cast(PhraseSource, earlier.source), cast(PhraseSource, trainer.source)
            return replace(trainer, source=replace(old, classes=new.classes, named=new.named), start=earlier)
        return trainer


@dataclass
class ChosenProfile(Progress):
    profile: Profile | None = None


@part("CoTrainSoftPatterns.v1")
@dataclass
class CoTrainSoftPatterns(FitSoftPatterns):
    """Fit content and context apart to the automatic tags, then let the seed instances correct the sum."""

    folds: int = 3

    def __call__(self, state: CascadeState) -> None:
        trainer = self._trainer(state)
        seeds, automatic = trainer.tables(state.seeds), trainer.tables(state.automatic)
        chosen = state.progress(ChosenProfile)
        chosen.profile = chosen.profile or with_best_profile(trainer, seeds, self.folds).profile
        trainer = replace(trainer, profile=chosen.profile)
        if state.scorer is None:
            state.scorer = trainer.train(seeds, self.folds, discourse=True)
        elif any(example.spans for example in state.automatic):
            prior = trainer.fit_views([thinned(each, state.scorer) for each in automatic])
            raw = [each.table for each in automatic]
            fitted = replace(trainer, start=with_similar_heads(prior, seeds, raw)).train(
                seeds, self.folds, discourse=True
            )
            state.scorer = cast(PhraseScorer, fitted).accepting_as_many_as(
                cast(PhraseScorer, state.scorer), raw
            )


@part("InduceRules.v1")
@dataclass
class InduceRules:
    grid: Grid

    def __call__(self, state: CascadeState) -> None:
        state.rules = self.grid(state.seeds, state.automatic, state.labels, state.classes)
        state.figures["rules"] = len(state.rules.rules)
