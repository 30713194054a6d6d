"""Training in spaCy's way: a first model from all the examples, then gradient steps on batches."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from thinc.api import Model, Optimizer

from ..patterns.tagger import Tagger
from .examples import Example
from .model import SoftModel
from .training import Trainer


def initial_model(
    candidates: str, architecture: Model, examples: Sequence[Example], tagger: Tagger, lang: str
) -> SoftModel:
    raise NotImplementedError


class OnlineTrainer:
    def __init__(self, start: SoftModel) -> None:
        self.soft = SoftModel(start.rules, tuple(replace(s, model=s.model.copy()) for s in start.scorers))

    def backprop(self, examples: Sequence[Example], tagger: Tagger) -> float:
        """Add the examples' gradient to the models, and return their squared error."""
        loss = 0.0
        for scorer in self.soft.scorers:
            lessons = Trainer(scorer.source, scorer.model, scorer.labels, tagger).lessons(examples)
            if any(lesson.table.extents for lesson in lessons):
                scores, backprop = scorer.model.begin_update(scorer.inputs([each.table for each in lessons]))
                weights = np.concatenate([lesson.weights for lesson in lessons])[:, None]
                errors = (scores - np.concatenate([lesson.truths for lesson in lessons])) * weights
                backprop(errors.astype(np.float32))
                loss += float((errors**2).sum())
        return loss

    def step(self, optimizer: Optimizer) -> None:
        for scorer in self.soft.scorers:
            scorer.model.finish_update(optimizer)
            scorer.forget_sums()
