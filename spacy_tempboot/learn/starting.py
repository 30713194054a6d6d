"""The model that a run starts from."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from .. import artifact
from ..lang.locale import locale_of, own_rules
from ..patterns.rules import DEFAULT_LABEL, RuleSet, merge_classes, subtract_classes
from .task import Model

BUNDLED = "bundled"
"""The rules that ship for the language if it has any, and else as `CLDR`."""
CLDR = "cldr"
"""Only what CLDR knows of the language."""
SCRATCH = "scratch"
NAMED_STARTS = (BUNDLED, CLDR, SCRATCH)


def named_start(start: str | None, lang: str, labels: Collection[str]) -> Model:
    """By default, time expressions start from all that is known of the language, which may be nothing."""
    if start == CLDR:
        return Model(locale_of(lang).rules)
    if start == BUNDLED or (start is None and DEFAULT_LABEL in labels and _is_known(lang)):
        soft = artifact.bundled_soft(lang)
        return Model(artifact.bundled_rules(lang), soft if soft.scorers else None)
    return Model()


def _is_known(lang: str) -> bool:
    return (artifact.BUNDLED / lang).is_dir() or own_rules(lang) is not None


def with_written_rules(model: Model, paths: Sequence[Path]) -> Model:
    """The files' lines rank with the learned rules, ahead of the model's. `off` removes a rule or member."""
    rules, written = model.rules, RuleSet()
    for path in paths:
        stated = artifact.parse_corrections(artifact.read_text(path), str(path), rules)
        written = written.with_rules(written.rules + stated.rules)
        classes = subtract_classes(merge_classes(rules.classes, stated.added_members), stated.removed_members)
        rules = replace(rules, classes=classes).with_rules(
            rule for rule in written.rules + rules.rules if rule.id not in stated.disabled
        )
        written = written.with_rules(rule for rule in written.rules if rule.id not in stated.disabled)
    return Model(rules, model.soft and replace(model.soft, rules=rules)) if paths else model
