"""Training in spaCy's way: a first model from all the examples, then gradient steps on batches."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from thinc.api import Model, Optimizer

from ..errors import TempbootError
from ..lang.knowledge import written_knowledge
from ..patterns.rules import RuleSet
from ..patterns.tagger import Tagger
from .examples import LabelledText
from .judge.training import fit_to_rules
from .model import SoftModel
from .phrases.choosing import phrase_trainer, with_best_profile
from .training import Trainer
from .weighted import WEIGHTED


def initial_model(
    candidates: str, architecture: Model, examples: Sequence[LabelledText], tagger: Tagger, lang: str
) -> SoftModel:
    """A model over the matches of the tagger's "rules", or over "phrases" for any labels."""
    labels = tuple(sorted({label for example in examples for _, _, label in example.spans}))
    if candidates not in ("rules", "phrases"):
        raise TempbootError(f'candidates must be "rules" or "phrases", not "{candidates}".')
    if not labels:
        raise TempbootError("The training examples have no spans under the component's spans_key.")
    if candidates == "phrases":
        trainer = phrase_trainer(examples, labels, architecture, written_knowledge(lang).classes)
        lessons = trainer.lessons(examples)
        trainer = with_best_profile(trainer, lessons, folds=3)
        return SoftModel(RuleSet(), (trainer.train(lessons, discourse=architecture.name == WEIGHTED),))
    if architecture.name != WEIGHTED:
        raise TempbootError(f'{architecture.name} needs candidates = "phrases".')
    model = SoftModel(tagger.rule_set)
    for label in labels:
        if all(rule.label != label for rule in model.rules.rules):
            raise TempbootError(f'No rule proposes the label {label}. Use candidates = "phrases".')
        model = fit_to_rules(model.rules, examples, label, start=model, **architecture.attrs["settings"])
    return model


class OnlineTrainer:
    def __init__(self, start: SoftModel) -> None:
        self.soft = SoftModel(start.rules, tuple(replace(s, model=s.model.copy()) for s in start.scorers))

    def backprop(self, examples: Sequence[LabelledText], tagger: Tagger) -> float:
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
