"""Pipelines as learning sees them: the one it starts from, the one it runs on and the one it writes."""

from dataclasses import replace
from pathlib import Path

import spacy
from spacy.language import Language

from .. import artifact
from ..artifact import HARD_RULES, NORMALIZER, SOFT_PATTERNS
from ..errors import TempbootError
from ..learn.task import Model
from ..patterns.elements import classes_used
from ..patterns.rules import DEFAULT_LABEL, RuleSet, merge_classes
from .capitals import read_capitals_in_lower_case
from .hard_rules import HardRules
from .loading import COMPONENTS, factories
from .soft_patterns import SoftPatterns


def open_base(base: str | None, lang: str | None, labelled: bool = False) -> Language:
    """The named pipeline without our components, or else a tokenizer for the language."""
    try:
        nlp = spacy.load(base) if base else spacy.blank(lang or "en")
    except OSError:
        raise TempbootError(
            f"The pipeline {base} is not installed. Try: python -m spacy download {base}"
        ) from None
    except ImportError as error:
        raise TempbootError(f"spaCy cannot load the language {lang or base}: {error}") from None
    if base and lang and nlp.lang != lang:
        raise TempbootError(f"--lang is {lang}, but {base} is a pipeline for {nlp.lang}.")
    for name, factory in factories(nlp).items():
        if factory in COMPONENTS:
            nlp.remove_pipe(name)
    if labelled:
        read_capitals_in_lower_case(nlp)
    return nlp


def model_of(nlp: Language) -> Model:
    components = [component for _, component in nlp.pipeline]
    soft = next((each.soft for each in components if isinstance(each, SoftPatterns)), None)
    rules = next((each.rules for each in components if isinstance(each, HardRules)), None)
    return Model(rules or (soft.rules if soft else RuleSet()), soft)


def with_corrections_of(earlier: Path, rules: RuleSet) -> RuleSet:
    """The rules, with the corrections of the pipeline that they replace and the classes those use."""
    if not (earlier / HARD_RULES).is_dir():
        return rules
    old = artifact.read_rules(earlier / HARD_RULES)
    phrases = [rule.pattern.elements for rule in old.corrections.rules]
    phrases += [member for members in old.corrections.added_members.values() for member in members]
    used = classes_used((element for phrase in phrases for element in phrase), old.classes)
    needed = {name: old.classes[name] for name in sorted(used) if name in old.classes}
    return replace(rules.corrected(old.corrections), classes=merge_classes(rules.classes, needed))


def assemble(nlp: Language, model: Model, earlier: Language | None = None) -> Language:
    """Add the components to a base pipeline. The normaliser keeps the settings and terms of `earlier`'s."""
    hard, soft = nlp.add_pipe(HARD_RULES), nlp.add_pipe(SOFT_PATTERNS)
    assert isinstance(hard, HardRules) and isinstance(soft, SoftPatterns) and model.soft
    hard.rules, soft.soft = model.rules, model.soft
    if nlp.lang == "en" and DEFAULT_LABEL in hard.labels + soft.labels:
        if earlier and NORMALIZER in earlier.pipe_names:
            settings = {k: v for k, v in earlier.get_pipe_config(NORMALIZER).items() if k != "factory"}
            normalizer = nlp.add_pipe(NORMALIZER, config=settings)
            normalizer.from_bytes(earlier.get_pipe(NORMALIZER).to_bytes())  # type: ignore[attr-defined]
        else:
            nlp.add_pipe(NORMALIZER)
    return nlp
