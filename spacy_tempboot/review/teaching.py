"""Turning what a phrase means into lines for corrections.txt."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ..errors import TempbootError
from ..files.seed_files import Seed
from ..lang.locale import ENGLISH, locale_of
from ..learn.meanings.checks import check_meanings
from ..learn.meanings.english import agree, plain_sense, sense_of
from ..learn.meanings.teaching import teach
from ..learn.meanings.words import is_expression
from ..learn.raw.known_words import with_forms
from ..patterns.elements import Pattern, exact, meaning_of
from ..patterns.rule_file import class_lines
from ..patterns.rules import ALSO, TAG, Rule, RuleSet
from .trial_model import TrialModel

_MOST_LINES = 12
"""A model that lacks its language's classes would need them all, so it gets one narrow rule instead."""


def merged_rules(rule_set: RuleSet) -> RuleSet:
    """The rules with the corrections worked in, as the learner expects them."""
    rules = (*reversed(rule_set.corrections.rules), *rule_set.rules)
    off = set(rule_set.corrections.disabled)
    return RuleSet(tuple(rule for rule in rules if rule.id not in off), rule_set.corrected_classes())


def lines_for_forms(model: TrialModel, forms: Mapping[str, str]) -> str:
    """Lines that let each new word stand wherever its known word does."""
    before = merged_rules(model.tagger.rule_set)
    return "\n".join(_added_lines(before, with_forms(before, forms, model.locale.code == ENGLISH)))


def general_lines(model: TrialModel, seed: Seed) -> str:
    """What the learner makes of one seed. It is empty if an expression would need too many lines."""
    before = merged_rules(model.tagger.rule_set)
    lines = list(_added_lines(before, teach([seed], before, locale_of(model.locale.code)).rules))
    return "\n".join(lines) if len(lines) <= _MOST_LINES or not is_expression(seed) else ""


def lines_for_meaning(model: TrialModel, seed: Seed) -> str:
    """The most general lines that give a phrase its meaning. An unreadable meaning is an error."""
    check_meanings([seed])
    general = general_lines(model, seed)
    if not is_expression(seed):
        return general
    narrow = Rule(Pattern(exact(seed.phrase)), ALSO, meaning=seed.meaning)
    # Only a `tag` rule outranks a veto, but it also breaks up longer matches, so it is the last resort.
    for lines in [general, str(narrow), str(replace(narrow, action=TAG))]:
        if _has_meaning(model.corrected(lines), seed):
            return lines
    raise TempbootError(f'No rule can give "{seed.phrase}" that meaning. Try fewer words.')


def _has_meaning(model: TrialModel, seed: Seed) -> bool:
    pieces = model.read(seed.phrase)
    whole = (span for span in model(pieces) if span[:2] == (1, len(pieces) - 1))
    return any(agree(plain_sense(model.meaning(pieces, span)), sense_of(seed.meaning)) for span in whole)


def _added_lines(before: RuleSet, after: RuleSet) -> Iterator[str]:
    added = {}
    for name, members in after.classes.items():
        old = {member: meaning_of(member) for member in before.classes.get(name, ())}
        new = [m for m in members if m not in old or meaning_of(m) not in ("", old[m])]
        if new or name not in before.classes:
            added[name] = tuple(sorted(new, key=meaning_of))
    yield from class_lines(added)
    old_rules = set(before.rules)
    # The last of the user's rules wins, where the first of the learned ones does.
    for rule in reversed(after.rules):
        if rule not in old_rules:
            yield str(replace(rule, action=ALSO) if rule.action == TAG else rule)
