"""Pipelines as learning sees them: the one it starts from, the one it runs on and the one it writes."""

from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.strings import StringStore

from ..artifact import HARD_RULES, NORMALIZER, SOFT_PATTERNS
from ..errors import TempbootError
from ..patterns.rules import DEFAULT_LABEL, RuleSet
from ..pipeline import capitals
from ..pipeline.loading import COMPONENTS, blank_pipeline
from .task import Model


def open_base(base: str | Path | None, lang: str | None, labelled: bool = False) -> Language:
    """The named pipeline without the components that learning replaces, or else a tokenizer."""
    try:
        nlp = load_without_words(base) if base else blank_pipeline(lang or "en")
    except OSError:
        raise TempbootError(
            f"The pipeline {base} is not installed. Try: python -m spacy download {base}"
        ) from None
    except (ImportError, AttributeError, TypeError) as error:
        # spaCy imports whatever package or module has the name, and fails on using it.
        raise TempbootError(f"spaCy cannot load the pipeline {base}: {error}") from None
    if base and lang and nlp.lang != lang:
        raise TempbootError(f"--lang is {lang}, but {base} is a pipeline for {nlp.lang}.")
    for name in own_names(nlp).values():
        nlp.remove_pipe(name)
    if labelled:
        capitals.read_capitals_in_lower_case(nlp)
    return nlp


def load_without_words(pipeline: str | Path) -> Language:
    """A pipeline's saved strings hold every word that it has read. Only those with vectors are kept."""
    # Given a string, spaCy would prefer an installed package to a folder of the same name.
    is_folder = Path(pipeline, "config.cfg").is_file()
    nlp = spacy.load(Path(pipeline) if is_folder else str(pipeline), exclude=["strings"])
    if keys := nlp.vocab.vectors.key2row:
        saved = StringStore().from_disk(nlp.path / "vocab" / "strings.json")  # type: ignore[operator]
        for key in keys:
            if key in saved:
                nlp.vocab.strings.add(saved[key])
    return nlp


def own_names(nlp: Language) -> dict[str, str]:
    """The name of the first component from each of our factories. Any further one is the user's own."""
    factories = {nlp.get_pipe_meta(name).factory: name for name in reversed(nlp.component_names)}
    return {factory: factories[factory] for factory in COMPONENTS if factory in factories}


def own_component(nlp: Language | None, factory: str) -> Any:
    name = own_names(nlp).get(factory) if nlp else None
    return nlp.get_pipe(name) if nlp and name else None


def model_of(nlp: Language) -> Model:
    hard, soft = own_component(nlp, HARD_RULES), own_component(nlp, SOFT_PATTERNS)
    soft_model = soft.soft_model if soft else None
    model = Model(hard.rules if hard else soft_model.rules if soft_model else RuleSet(), soft_model)
    normalizer = own_component(nlp, NORMALIZER)
    return model._replace(changes=normalizer.changes) if normalizer else model


def assemble(nlp: Language, model: Model, earlier: Language | None = None) -> Language:
    """Add our components to a base pipeline, with the names, places, settings and terms of `earlier`'s.

    The other components of `earlier` come along too, unless the base has one of the same name. The base may
    be `earlier` itself.
    """
    assert model.soft
    kept = own_names(earlier) if earlier else {}
    configs = {factory: earlier.get_pipe_config(name) for factory, name in kept.items() if earlier}
    # The three work on one span group, also where `earlier` lacks some of them.
    shared = {"spans_key": next(iter(configs.values()))["spans_key"]} if configs else {}
    labels = {*model.soft.labels, *(rule.label for rule in model.rules.rules + model.rules.corrections.rules)}
    wanted = COMPONENTS if DEFAULT_LABEL in labels or NORMALIZER in kept else (HARD_RULES, SOFT_PATTERNS)
    ours = {kept.get(factory, factory): factory for factory in wanted}

    order, from_base = _order(list(ours), nlp, earlier), set(nlp.component_names)
    for position, name in enumerate(order):
        before = next((later for later in order[position:] if later in from_base), None)
        if name in from_base:
            continue
        if name in ours:
            settings = {**shared, **configs.get(ours[name], {})}
            settings.pop("factory", None)
            nlp.add_pipe(ours[name], name, before=before, config=settings)
        else:
            nlp.add_pipe(name, before=before, source=earlier)
        if earlier and name in earlier.disabled:
            nlp.disable_pipe(name)

    hard, soft, *values = (nlp.get_pipe(name) for name in ours)
    hard.rules, soft.soft_model = model.rules, model.soft  # type: ignore[attr-defined]
    for normalizer in values:
        normalizer.adjust(model.changes)  # type: ignore[attr-defined]
    if NORMALIZER in kept:
        values[0].add_terms(own_component(earlier, NORMALIZER).terms)  # type: ignore[attr-defined]
    return nlp


def _order(ours: list[str], nlp: Language, earlier: Language | None) -> list[str]:
    """The names of `earlier`'s components, with those of ours that it lacks in their places."""
    names = earlier.component_names if earlier and earlier.lang == nlp.lang else []
    # That component only mends the annotation of the base that it was added to.
    order = [name for name in names if name != capitals.NAME or name in nlp.component_names]
    for position, name in enumerate(ours):
        if name not in order:
            following = (order.index(later) for later in ours[position:] if later in order)
            order.insert(next(following, len(order)), name)
    return order
