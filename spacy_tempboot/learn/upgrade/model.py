"""The old grammar's rules give way to the new. What was learned on top of them, or corrected, stays."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from ... import artifact
from ...artifact.edits import deleted_ids, member_id
from ...lang.locale import ENGLISH
from ...patterns.elements import Classes, classes_used, phrase_text
from ...patterns.rule_file import parse_rule, parse_rule_file
from ...patterns.rules import ALSO, DEFAULT_LABEL, TAG, VETO, Rule, RuleSet, merge_classes
from ...soft.judge.scorer import Judge
from ..retraining import rename_classes, rename_in_corrections
from ..task import Model
from .classes import ClassUpgrade
from .switches import Grammar, off_line, stand_ins, successors, switchable_rules

_ENOUGH_OLD_RULES = 20
"""A model from scratch may learn a few rules that the old grammar had too."""


@cache
def _old_grammar() -> RuleSet:
    path = Path(__file__).with_name("format-1-grammar.txt")
    stated = parse_rule_file(path.read_text(encoding="utf-8"), str(path))
    return RuleSet(stated.rules, stated.added_members)


def has_old_grammar(rules: RuleSet, lang: str) -> bool:
    """It goes by the rules, as saving a model of format 1 again changes its format and not its grammar."""
    if lang != ENGLISH:
        return False
    others = {rule.id for rule in rules.rules} - {rule.id for rule in artifact.bundled_rules(ENGLISH).rules}
    return len(others) >= _ENOUGH_OLD_RULES and len(others & _ids(_old_grammar().rules)) >= _ENOUGH_OLD_RULES


def upgrade_model(model: Model) -> Model:
    """The weights that judged the old grammar's matches give way to the bundled ones."""
    rules, soft = upgrade_rules(model.rules), model.soft
    if soft and any(isinstance(each, Judge) and DEFAULT_LABEL in each.labels for each in soft.scorers):
        (bundled,) = artifact.bundled_soft(ENGLISH).scorers
        soft = soft.with_scorer(bundled)
    return Model(rules, soft and replace(soft, rules=rules))


def upgrade_rules(rules: RuleSet) -> RuleSet:
    grammar, own = artifact.bundled_rules(ENGLISH), rules.corrections
    off, overruled = set(own.disabled), _overruled_vetoes(rules)
    # A deleted rule is only in the old grammar's file, and a class whose members were all deleted is empty.
    held = _ids(rules.rules) | off | _ids(overruled)
    old_classes = merge_classes(dict.fromkeys(_old_grammar().classes, ()), rules.classes)
    old = Grammar([rule for rule in _old_grammar().rules if rule.id in held], old_classes)
    new = Grammar(list(switchable_rules(grammar)), grammar.classes)

    now_off = [later for rule in old.rules if rule.id in off for later in successors(rule, old, new, off)]
    dropped = {later for veto in overruled for later in successors(veto, old, new, _ids(overruled))}
    still_needed = dict.fromkeys([*stand_ins(old, new, off | _ids(now_off)), *_users_of_lost_classes(rules)])
    kept = [replace(rule, action=ALSO) if rule.action == TAG else rule for rule in still_needed]
    written = _ids(_old_grammar().rules + grammar.rules)
    learned = [rule for rule in rules.rules if rule.id not in written]

    classes = ClassUpgrade(old_classes, _old_grammar().classes, grammar.classes)
    classes.need(rule.pattern.elements for rule in (*learned, *own.rules, *kept))
    classes.need(member for members in own.added_members.values() for member in members)
    lines = [
        *(f"{rule}  # from the old grammar, for your corrections" for rule in kept),
        *(new_line for line in own.lines for new_line in _upgraded_lines(line, grammar, classes)),
        *_moved_members(_deleted_members(rules), classes),
    ]
    renamed = rename_in_corrections(lines, rules, classes.names, keep_owner=True)
    lines = [line if _switches_off_part_of(grammar, line) else other for line, other in zip(lines, renamed)]
    lines += dict.fromkeys(off_line(rule) for rule in now_off if rule.id not in off & _ids(grammar.rules))
    learned = [replace(parse_rule(rename_classes(str(r), classes.names)), stats=r.stats) for r in learned]
    return RuleSet(
        (*learned, *(rule for rule in grammar.rules if rule not in dropped)),
        classes.classes(own.removed_members),
        parse_rule_file("\n".join(lines), artifact.CORRECTIONS_FILE),
    )


def _ids(rules: Iterable[Rule]) -> set[str]:
    return {rule.id for rule in rules}


def _overruled_vetoes(rules: RuleSet) -> list[Rule]:
    """Learning took out those that forbade a seed. An earlier model of the format never had some."""
    held = _ids(rules.rules).union(rules.corrections.disabled)
    if any("earlier" in rule.stats for rule in _old_grammar().rules if rule.id in held):
        return []
    vetoes = (rule for rule in _old_grammar().rules if rule.action == VETO and "earlier" not in rule.stats)
    return [veto for veto in vetoes if veto.id not in held]


def _users_of_lost_classes(rules: RuleSet) -> Iterator[Rule]:
    """The old rules that gave an effect to the user's members of a class which the new grammar lacks."""
    lost = rules.corrections.added_members.keys() - artifact.bundled_rules(ENGLISH).classes_in_use()
    active = _ids(_old_grammar().rules).difference(rules.corrections.disabled)
    for rule in rules.rules:
        if rule.id in active and not lost.isdisjoint(classes_used(rule.pattern.elements, rules.classes)):
            yield replace(rule, stats={})


def _upgraded_lines(line: str, grammar: RuleSet, classes: ClassUpgrade) -> Iterator[str]:
    """An `off` line for something that the new grammar lacks becomes a comment."""
    stated = parse_rule_file(line, artifact.CORRECTIONS_FILE)
    retired = set(stated.disabled) & _ids(_old_grammar().rules) - _ids(grammar.rules) - deleted_ids(stated)
    moved = list(_moved_members(stated.removed_members, classes))
    if not retired and not moved:
        yield line
        return
    yield f"# For the old grammar: {line.strip()}"
    yield from moved
    for name, members in stated.removed_members.items():
        staying = (member for member in members if classes.listing(name, member) in ([], [name]))
        yield from (f"off <{name}> = {phrase_text(member)}" for member in staying)


def _switches_off_part_of(grammar: RuleSet, line: str) -> bool:
    stated = parse_rule_file(line, artifact.CORRECTIONS_FILE)
    listed = (m in grammar.classes.get(name, ()) for name, ms in stated.removed_members.items() for m in ms)
    return any(listed) or not _ids(grammar.rules).isdisjoint(stated.disabled)


def _deleted_members(rules: RuleSet) -> Classes:
    deleted = deleted_ids(rules.corrections)
    return {
        name: tuple(member for member in members if member_id(name, member) in deleted)
        for name, members in _old_grammar().classes.items()
    }


def _moved_members(removed: Classes, classes: ClassUpgrade) -> Iterator[str]:
    """`off` lines for the members that the new grammar lists in another class."""
    for name, members in removed.items():
        for member in members:
            others = (other for other in classes.listing(name, member) if other != name)
            yield from (f"off <{other}> = {phrase_text(member)}" for other in others)
