"""Carrying the user's corrections from a rule set to the one that replaces it."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping

from ..artifact import CORRECTIONS_FILE
from ..artifact.edits import (
    deleted_ids,
    deleted_line,
    member_id,
    short_hash,
    with_other_ids,
    without_deleted_members,
)
from ..patterns.elements import Classes, classes_used
from ..patterns.rule_file import parse_rule, parse_rule_file
from ..patterns.rules import Corrections, Rule, RuleSet, merge_classes
from ..patterns.syntax import CLASS_NAME

_CLASS = re.compile(rf"<({CLASS_NAME}?)(?=(?::\d+)?>)", re.IGNORECASE)
_OWNER = re.compile(rf"\s*(?:off\s+)?<{CLASS_NAME}>\s*=", re.IGNORECASE)


def with_corrections_of(old: RuleSet, new: RuleSet, inherited: Container[str] = ()) -> RuleSet:
    """The new rules with their own corrections, which come from `--start`, and then the old ones'.

    `inherited` has the hashes of the old lines that came from that start. Such a line goes once it is
    deleted in either place.
    """
    old_lines = old.corrections.lines
    from_start = [
        line for line in new.corrections.lines if line in old_lines or short_hash(line) not in inherited
    ]
    own = [line for line in old_lines if short_hash(line) not in inherited and line not in from_start]
    names = _new_names(old.classes, new.classes)
    lines = [*from_start, *rename_in_corrections(own, old, names)]
    lines += [line for line in map(deleted_line, _deleted_again(old, new, names)) if line not in lines]
    corrections = parse_rule_file("\n".join(lines), CORRECTIONS_FILE)
    needed = _classes_named(corrections, old.corrected_classes())
    missing = {name: old.classes[name] for name in sorted(needed & old.classes.keys() - new.classes.keys())}
    return without_deleted_members(RuleSet(new.rules, merge_classes(new.classes, missing), corrections))


def _classes_named(corrections: Corrections, classes: Classes) -> set[str]:
    phrases = [rule.pattern.elements for rule in corrections.rules]
    phrases += [member for members in corrections.added_members.values() for member in members]
    return classes_used((element for phrase in phrases for element in phrase), classes)


def _new_names(old: Classes, new: Classes) -> dict[str, str]:
    """An induced class is named after a member, so other seeds may give the same class another name."""
    fresh = {name: set(members) for name, members in new.items() if name not in old and _is_induced(name)}
    names = {}
    for name in filter(_is_induced, old.keys() - new.keys() if fresh else ()):
        members = set(old[name])
        best = max(fresh, key=lambda other: len(fresh[other] & members))
        if members and 2 * len(fresh[best] & members) >= min(len(members), len(fresh[best])):
            names[name] = best
    return names


def _is_induced(name: str) -> bool:
    return name.startswith("like-")


def rename_classes(line: str, names: Mapping[str, str], keep_owner: bool = False) -> str:
    """With `keep_owner`, a line that lists the members of a class goes on listing those of the same class."""
    owner = _OWNER.match(line) if keep_owner else None
    start = owner.end() if owner else 0
    return line[:start] + _CLASS.sub(lambda name: f"<{names.get(name[1].lower(), name[1])}", line[start:])


def rename_in_corrections(
    lines: Iterable[str], rules: RuleSet, names: Mapping[str, str], keep_owner: bool = False
) -> list[str]:
    """A rule's id changes with the names of its classes, so `off ID` changes too."""
    off = [rule for rule in rules.rules + rules.corrections.rules if rule.id in rules.corrections.disabled]
    ids = {rule.id: _renamed_id(rule, names) for rule in off}
    return [
        line
        if line.lstrip().startswith("#")
        else with_other_ids(rename_classes(line, names, keep_owner), ids)
        for line in lines
    ]


def _renamed_id(rule: Rule, names: Mapping[str, str]) -> str:
    line = rename_classes(str(rule), names)
    return rule.id if line == str(rule) else parse_rule(line).id


def _deleted_again(old: RuleSet, new: RuleSet, names: Mapping[str, str]) -> Iterator[str]:
    """The ids that deleted rules and members have where they came back with a renamed class."""
    deleted, old_names = deleted_ids(old.corrections), {name: earlier for earlier, name in names.items()}
    if deleted and names:
        yield from (rule.id for rule in new.rules if _renamed_id(rule, old_names) in deleted - {rule.id})
        for name, earlier in sorted(old_names.items()):
            yield from (member_id(name, m) for m in new.classes[name] if member_id(earlier, m) in deleted)
