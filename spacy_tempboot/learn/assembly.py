"""Pipelines as learning sees them: the one it starts from, the one it runs on and the one it writes."""

from typing import Any

import spacy
from spacy.language import Language
from spacy.strings import StringStore

from ..artifact import HARD_RULES, NORMALIZER, SOFT_PATTERNS
from ..errors import TempbootError
from ..patterns.rules import DEFAULT_LABEL, RuleSet
from ..pipeline.capitals import read_capitals_in_lower_case
from ..pipeline.hard_rules import HardRules
from ..pipeline.loading import COMPONENTS, blank_pipeline, factories, spans_key
from ..pipeline.soft_patterns import SoftPatterns
from .task import Model


def open_base(base: str | None, lang: str | None, labelled: bool = False) -> Language:
    """The named pipeline without our components, or else a tokenizer for the language."""
    try:
        nlp = _load_without_words(base) if base else blank_pipeline(lang or "en")
    except OSError:
        raise TempbootError(
            f"The pipeline {base} is not installed. Try: python -m spacy download {base}"
        ) from None
    except (ImportError, AttributeError, TypeError) as error:
        # spaCy imports whatever package or module has the name, and fails on using it.
        kind = f"pipeline {base}" if base else f"language {lang}"
        raise TempbootError(f"spaCy cannot load the {kind}: {error}") from None
    if base and lang and nlp.lang != lang:
        raise TempbootError(f"--lang is {lang}, but {base} is a pipeline for {nlp.lang}.")
    for name, factory in factories(nlp).items():
        if factory in COMPONENTS:
            nlp.remove_pipe(name)
    if labelled:
        read_capitals_in_lower_case(nlp)
    return nlp


def _load_without_words(base: str) -> Language:
    """A pipeline's saved strings hold every word that it has read. Only those with vectors are kept."""
    nlp = spacy.load(base, exclude=["strings"])
    if keys := nlp.vocab.vectors.key2row:
        saved = StringStore().from_disk(nlp.path / "vocab" / "strings.json")  # type: ignore[operator]
        for key in keys:
            if key in saved:
                nlp.vocab.strings.add(saved[key])
    return nlp


def model_of(nlp: Language) -> Model:
    components = [component for _, component in nlp.pipeline]
    soft = next((each.soft_model for each in components if isinstance(each, SoftPatterns)), None)
    rules = next((each.rules for each in components if isinstance(each, HardRules)), None)
    return Model(rules or (soft.rules if soft else RuleSet()), soft)


def assemble(nlp: Language, model: Model, earlier: Language | None = None) -> Language:
    """Add the components to a base pipeline. They keep the settings, and the terms, of `earlier`'s."""
    names = {factory: name for name, factory in factories(earlier).items()} if earlier else {}
    # The three work on one span group, also where `earlier` lacks some of them.
    shared = {"spans_key": spans_key(earlier)} if earlier else {}

    def add(factory: str) -> Any:
        own = earlier.get_pipe_config(names[factory]) if earlier and factory in names else {}
        return nlp.add_pipe(factory, config={**shared, **{k: v for k, v in own.items() if k != "factory"}})

    hard, soft = add(HARD_RULES), add(SOFT_PATTERNS)
    assert model.soft
    hard.rules, soft.soft_model = model.rules, model.soft
    if DEFAULT_LABEL in hard.labels + soft.labels:
        normalizer = add(NORMALIZER)
        if earlier and NORMALIZER in names:
            normalizer.from_bytes(earlier.get_pipe(names[NORMALIZER]).to_bytes())  # type: ignore[attr-defined]
    return nlp
