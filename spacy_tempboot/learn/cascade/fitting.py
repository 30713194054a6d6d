"""The steps of the cascade that learn: from the seed instances and the latest automatic tags."""

from dataclasses import dataclass, replace

from thinc.api import Model

from ...registry import part
from ...soft.families import Profile
from ...soft.phrases.choosing import phrase_trainer, with_best_profile
from ...soft.training import Trainer, thinned
from ..grid.induction import Grid
from ..loop import Progress
from .state import CascadeState


def _trainer(state: CascadeState, architecture: Model, window: int) -> Trainer:
    trainer = phrase_trainer(state.seeds, state.labels, architecture, state.classes, window)
    earlier = state.earlier
    if earlier and earlier.model.name == architecture.name:
        return replace(trainer, source=earlier.source, start=earlier)
    return trainer


@part("FitSoftPatterns.v1")
@dataclass
class FitSoftPatterns:
    """Fit to the seed instances and the automatic tags together. The seeds alone set the thresholds, once."""

    model: Model
    window: int = 4
    folds: int = 4

    def __call__(self, state: CascadeState) -> None:
        trainer = _trainer(state, self.model, self.window)
        tagged = [example for example in state.automatic if example.spans]
        lessons = trainer.lessons([*state.seeds, *tagged])
        if state.scorer:
            state.scorer = replace(trainer.fit(lessons), thresholds=state.scorer.thresholds)
        else:
            state.scorer = trainer.train(lessons, self.folds)


@dataclass
class ChosenProfile(Progress):
    profile: Profile | None = None


@part("CoTrainSoftPatterns.v1")
@dataclass
class CoTrainSoftPatterns:
    """Fit content and context apart to the automatic tags, then let the seed instances correct the sum."""

    model: Model
    window: int = 4
    folds: int = 3

    def __call__(self, state: CascadeState) -> None:
        trainer = _trainer(state, self.model, self.window)
        lessons = trainer.lessons(state.seeds)
        chosen = state.progress(ChosenProfile)
        chosen.profile = chosen.profile or with_best_profile(trainer, lessons, self.folds).profile
        trainer = replace(trainer, profile=chosen.profile)
        if state.scorer is None:
            state.scorer = trainer.train(lessons, self.folds, discourse=True)
        elif any(example.spans for example in state.automatic):
            prior = trainer.fit_views(
                [thinned(each, state.scorer) for each in trainer.lessons(state.automatic)]
            )
            # The automatic tags echo the seeds, which flatters cross-validation. So the thresholds stay.
            fitted = replace(trainer, start=prior).train(lessons, self.folds, discourse=True)
            state.scorer = replace(fitted, thresholds=state.scorer.thresholds)


@part("InduceRules.v1")
@dataclass
class InduceRules:
    grid: Grid

    def __call__(self, state: CascadeState) -> None:
        state.rules = self.grid(state.seeds, state.automatic, state.labels, state.classes)
        state.figures["rules"] = len(state.rules.rules)
