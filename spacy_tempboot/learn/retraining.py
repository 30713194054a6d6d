"""Carrying the user's corrections from a pipeline to the one that replaces it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import srsly

from .. import artifact
from ..patterns.elements import Classes, classes_used
from ..patterns.rule_file import parse_rule_file
from ..patterns.rules import Corrections, RuleSet, merge_classes
from ..patterns.syntax import CLASS_NAME

INHERITED_FILE = "inherited.json"
"""The lines of corrections.txt that came from `--start`, by which the pipeline's own are told apart."""

_CLASS = re.compile(rf"<({CLASS_NAME})>", re.IGNORECASE)


def write_inherited(folder: Path, start: Path, lines: Sequence[str]) -> None:
    record = {"format": artifact.FORMAT_VERSION, "start": start.resolve().name, "lines": list(lines)}
    srsly.write_json(folder / INHERITED_FILE, record)


def read_inherited(folder: Path, start: Path | None) -> set[str]:
    """Without a record for this start, every line counts as the pipeline's own, so none is lost."""
    with suppress(ValueError, KeyError, TypeError):
        record = srsly.read_json(folder / INHERITED_FILE)
        if start and record["start"] == start.resolve().name:
            return set(record["lines"])
    return set()


def with_corrections_of(old: RuleSet, new: RuleSet, inherited: set[str]) -> RuleSet:
    """The new rules with the old ones' corrections. The start has the last word on the lines that it gave."""
    deleted = inherited.difference(old.corrections.lines)
    from_start = [line for line in new.corrections.lines if line not in deleted]
    own = [line for line in old.corrections.lines if line not in inherited and line not in from_start]
    names = _new_names(old.classes, new.classes)

    def renamed(line: str) -> str:
        return _CLASS.sub(lambda name: f"<{names.get(name[1].lower(), name[1])}>", line)

    # A rule's id changes with the names of its classes.
    off = [rule for rule in old.rules if f"off {rule.id}" in own and renamed(str(rule)) != str(rule)]
    lines = [*from_start, *map(renamed, own), *(f"off {renamed(str(rule))}" for rule in off)]
    corrections = parse_rule_file("\n".join(lines), artifact.CORRECTIONS_FILE)
    defined = old.corrected_classes()
    missing = sorted(_classes_named(corrections, defined).intersection(defined).difference(new.classes))
    classes = merge_classes(new.classes, {name: defined[name] for name in missing})
    return replace(new, classes=classes, corrections=corrections)


def idle_classes(rules: RuleSet) -> list[str]:
    """The classes that the user has edited and that no rule uses."""
    edited = {*rules.corrections.added_members, *rules.corrections.removed_members}
    return sorted(edited - rules.classes_in_use())


def _classes_named(corrections: Corrections, classes: Classes) -> set[str]:
    phrases = [rule.pattern.elements for rule in corrections.rules]
    phrases += [member for members in corrections.added_members.values() for member in members]
    return classes_used((element for phrase in phrases for element in phrase), classes)


def _new_names(old: Classes, new: Classes) -> dict[str, str]:
    """An induced class is named after a member, so other seeds may give the same class another name."""
    fresh = {name: set(members) for name, members in new.items() if name not in old}
    names = {}
    for name in old.keys() - new.keys() if fresh else ():
        members = set(old[name])
        best = max(fresh, key=lambda other: len(fresh[other] & members))
        if 2 * len(fresh[best] & members) >= min(len(members), len(fresh[best])):
            names[name] = best
    return names
