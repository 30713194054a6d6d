"""Choosing where candidates come from, and which features to trust, for labels that have no rules."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np
from thinc.api import Model

from ...patterns.elements import Class, Classes, classes_used
from ...patterns.rule_file import class_lines
from ...patterns.rules import RuleSet
from ...patterns.tagger import Tagger
from ...text.annotation import LAYER_ATTRIBUTES
from ..examples import LabelledText, nearest_mention
from ..families import LAYOUT, PROSE, Profile
from ..training import FEW_DOCUMENTS, LabelledTable, Trainer
from ..weighted import WEIGHTED
from .counted import COUNTED
from .slots import SLOT_RATIOS
from .sources import PhraseSource, SlotSource, SlotTokenSource
from .suggesters import BUILT_IN, propose

NAMED_CLASSES = ("time", "a-day", "lapse")
_WORTHWHILE_GAIN = 0.12
"""The share of the tagged spans that a further suggester must add. N-grams are many, and slow to score."""
_SAMPLE = 40

Kind = TypeVar("Kind", bound=PhraseSource)


def phrase_trainer(
    examples: Sequence[LabelledText],
    labels: tuple[str, ...],
    architecture: Model,
    classes: Classes,
    window: int = 4,
    suggesters: Sequence[str] = (),
) -> Trainer:
    """A trainer for any labels, over the features that the architecture reads."""
    kind = {COUNTED: SlotSource, SLOT_RATIOS: SlotTokenSource}.get(architecture.name, PhraseSource)
    source = phrase_source(examples, classes, kind, window, suggesters)
    return Trainer(source, architecture, labels, Tagger(RuleSet()), profile=architecture.attrs.get("profile"))


def with_best_profile(trainer: Trainer, labelled: Sequence[LabelledTable], folds: int) -> Trainer:
    """The trainer that suits the text, be it laid out in fields or running prose, by held-out log loss."""
    labelled = labelled[:: len(labelled) // (2 * _SAMPLE) + 1]
    truths = np.concatenate([text.truths for text in labelled])

    def loss(profile: Profile) -> float:
        scores = np.concatenate(replace(trainer, profile=profile).held_out_scores(labelled, folds))
        right = np.where(truths.any(axis=1), (scores * truths).sum(axis=1), 1 - scores.sum(axis=1))
        return -np.log(np.maximum(right, 1e-6)).sum()

    if trainer.architecture.name != WEIGHTED:
        return trainer
    return replace(
        trainer, profile=min((LAYOUT, PROSE), key=loss) if len(labelled) > FEW_DOCUMENTS else LAYOUT
    )


def phrase_source(
    examples: Sequence[LabelledText],
    classes: Classes,
    kind: type[Kind],
    window: int = 4,
    suggesters: Sequence[str] = (),
) -> Kind:
    """A source that uses all the annotation that the examples have, and proposes most of their spans.

    With `suggesters`, it has just those.
    """
    annotations = [example.pieces.annotation for example in examples if example.pieces.text.strip()]
    layers = tuple(name for name in LAYER_ATTRIBUTES if all(a and name in a.layers for a in annotations))
    named = tuple(name for name in NAMED_CLASSES if name in classes)
    used = classes_used(map(Class, named), classes)
    lines = "\n".join(class_lines({name: classes[name] for name in used if name in classes}))
    source = kind(tuple(suggesters) or kind.usual, layers, lines, named, window, examples[0].lang)
    return (
        source
        if suggesters
        else replace(source, generators=kind.usual + _further_suggesters(source, examples))
    )


def _further_suggesters(source: PhraseSource, examples: Sequence[LabelledText]) -> tuple[str, ...]:
    reached: dict[str, set[Hashable]] = {name: set() for name in BUILT_IN}
    wanted: set[Hashable] = set()
    tagged = [example for example in examples if example.spans]
    for number, example in enumerate(tagged[:: len(tagged) // _SAMPLE + 1]):
        layout = source.layout(example.pieces)
        for name, found in reached.items():
            extents = set(propose(layout, [name]))
            for start, end, label in example.spans:
                # Of a filler without offsets, any one mention will do.
                answer = number, label, example.answer(start, end, label)
                wanted.add(answer)
                if (start, end) in extents or (
                    label in example.fillers and nearest_mention(example, extents, start, end, label)
                ):
                    found.add(answer)
    covered = set().union(*(reached[name] for name in source.usual))
    further = []
    for name, found in reached.items():
        if len(found - covered) > _WORTHWHILE_GAIN * len(wanted):
            further.append(name)
            covered |= found
    return tuple(further)
