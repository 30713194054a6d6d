"""Keeping the user's words out of the word classes that a phrase tagger is saved with.

Format 1 copied learned members there. They are now saved by id, so one that the user deletes is gone.
"""

from collections.abc import Callable
from typing import Any

from ..lang.locale import own_rules
from ..patterns.elements import Classes, Phrase
from ..patterns.rule_file import class_lines, parse_rule_file
from ..patterns.rules import RuleSet, merge_classes
from .edits import deleted_ids, member_id

_IDS = "class members"


def with_member_ids(record: dict[str, Any], rules: RuleSet) -> dict[str, Any]:
    """A scorer's record, with ids in place of the members that the rule files hold or once held."""
    if "classes" not in record["source"]:
        return record
    copy = _copy(record)
    shipped = own_rules(record["source"]["lang"]) or RuleSet()
    ids = _ids(copy) & (_ids(rules.classes) | deleted_ids(rules.corrections)) - _ids(shipped.classes)
    if not ids:
        return record
    return {**_with_copy(record, _members(copy, lambda each: each not in ids)), _IDS: sorted(ids)}


def with_members(record: dict[str, Any], rules: RuleSet) -> dict[str, Any]:
    """The reverse, for the members that the rules still have."""
    if _IDS not in record:
        return record
    copy, named = _copy(record), _members(rules.classes, set(record[_IDS]).__contains__)
    return _with_copy(record, merge_classes(copy, {name: named.get(name, ()) for name in copy}))


def _copy(record: dict[str, Any]) -> Classes:
    return parse_rule_file(record["source"]["classes"], "The soft patterns' classes").added_members


def _with_copy(record: dict[str, Any], classes: Classes) -> dict[str, Any]:
    return {**record, "source": {**record["source"], "classes": "\n".join(class_lines(classes))}}


def _ids(classes: Classes) -> set[str]:
    return {member_id(name, member) for name, members in classes.items() for member in members}


def _members(classes: Classes, chosen: Callable[[str], bool]) -> dict[str, tuple[Phrase, ...]]:
    return {name: tuple(m for m in every if chosen(member_id(name, m))) for name, every in classes.items()}
