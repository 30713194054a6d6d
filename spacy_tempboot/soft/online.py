"""The first model of `spacy train`, fitted to all the examples before the gradient steps begin."""

from collections.abc import Callable, Sequence

from thinc.api import Model

from ..errors import TempbootError
from ..lang.knowledge import written_knowledge
from ..patterns.rules import RuleSet
from ..patterns.tagger import Tagger
from .examples import LabelledText
from .judge.training import fit_to_rules
from .model import SoftModel
from .phrases.choosing import phrase_trainer, with_best_profile
from .weighted import WEIGHTED


def _labels(examples: Sequence[LabelledText]) -> tuple[str, ...]:
    labels = tuple(sorted({label for example in examples for _, _, label in example.spans}))
    if not labels:
        raise TempbootError("The training examples have no spans under the component's spans_key.")
    return labels


def first_phrase_tagger(
    architecture: Model, examples: Sequence[LabelledText], rules: Callable[[], Tagger], lang: str
) -> SoftModel:
    trainer = phrase_trainer(examples, _labels(examples), architecture, written_knowledge(lang).classes)
    tables = trainer.tables(examples)
    trainer = with_best_profile(trainer, tables, folds=3)
    return SoftModel(RuleSet(), (trainer.train(tables, discourse=architecture.name == WEIGHTED),))


def first_judge(
    architecture: Model, examples: Sequence[LabelledText], rules: Callable[[], Tagger], lang: str
) -> SoftModel:
    if architecture.name != WEIGHTED:
        raise TempbootError(f'{architecture.name} needs candidates = "phrases".')
    model = SoftModel(rules().rule_set)
    for label in _labels(examples):
        if all(rule.label != label for rule in model.rules.rules):
            raise TempbootError(f'No rule proposes the label {label}. Use candidates = "phrases".')
        model = fit_to_rules(model.rules, examples, label, start=model, **architecture.attrs["settings"])
    return model
