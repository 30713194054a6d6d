"""Telling hand edits from what was learned, by hashes, and keeping out what the user has deleted."""

import hashlib
import re
from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import TempbootError
from ..patterns.elements import Classes, Phrase, meaning_of, phrase_text
from ..patterns.rule_file import correction_lines, parse_rule, parse_rule_file, remark_of, split_lines
from ..patterns.rules import Corrections, Rule, RuleSet

_DELETED_LINE = re.compile(r"\s*off\s+([0-9a-f]{8})\s*# deleted\b")
_OFF_BEFORE_WORDS = re.compile(r"^[^\S\r\n]*off[^\S\r\n]+(?![0-9a-f]{8}\b)", re.IGNORECASE | re.MULTILINE)
_OFF_ID = re.compile(r"^(\s*off\s+)([0-9a-f]{8})\b", re.IGNORECASE | re.MULTILINE)
_COMMENT = re.compile(r"\s#.*")
_STATISTICS = re.compile(r"\s*# [0-9a-f]{8} \{.*\}")


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:8]


def member_id(name: str, member: Phrase) -> str:
    """Like a rule's id. It leaves the meaning out, so that a deleted member cannot return with another."""
    return short_hash(f"<{name}> = {phrase_text(member)}")


def _member_print(name: str, member: Phrase) -> str:
    return member_id(name, member) + (f":{short_hash(meaning_of(member))}" if meaning_of(member) else "")


class Fingerprints(NamedTuple):
    """What was learned, without its words."""

    rules: list[str]
    classes: list[str]
    members: list[str]

    @classmethod
    def of(cls, rule_set: RuleSet) -> "Fingerprints":
        classes = sorted(rule_set.classes.items())
        return cls(
            [rule.id for rule in rule_set.rules],
            [short_hash(name) for name, _ in classes],
            [_member_print(name, member) for name, members in classes for member in members],
        )

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Fingerprints":
        return cls(*(list(map(str, record[name])) for name in cls._fields))


def deleted_line(deleted_id: str) -> str:
    return f"off {deleted_id}  # deleted"


def deleted_ids(corrections: Corrections) -> set[str]:
    """The ids of the rules and class members that the user took out of the learned files."""
    return {line[1] for line in map(_DELETED_LINE.match, corrections.lines) if line}


def with_current_ids(text: str, rule_files: Iterable[str]) -> str:
    """Mend `off ID` in a file of format 1. It hashed rules in unspaced scripts with spaces in them."""
    if not _OFF_ID.search(text):
        return text
    codes = (_COMMENT.sub("", line).strip() for file in rule_files for line in split_lines(file))
    ids = {}
    for code in (code for code in codes if not code.isascii()):
        with suppress(TempbootError):
            ids[short_hash(code)] = parse_rule(code).id
    return with_other_ids(text, ids)


def with_other_ids(text: str, ids: Mapping[str, str]) -> str:
    return _OFF_ID.sub(lambda off: off[1] + ids.get(off[2].lower(), off[2]), text)


def split_edits(
    texts: Mapping[Path, str], known: Fingerprints, our_lines: Container[str]
) -> tuple[RuleSet, Corrections]:
    """What is left of the learned rules in these files, and the user's changes as corrections."""
    stated = sum((parse_rule_file(text, str(path)) for path, text in texts.items()), Corrections())
    # A line with `off` before it is still there, so that it can be switched on again.
    present = parse_rule_file(_OFF_BEFORE_WORDS.sub("", "\n".join(texts.values())), "")
    rule_ids, member_prints = set(known.rules), set(known.members)

    def members(classes: Classes, learned: bool) -> Classes:
        chosen = {
            name: tuple(
                member for member in every if (_member_print(name, member) in member_prints) == learned
            )
            for name, every in classes.items()
        }
        return {name: some for name, some in chosen.items() if some}

    learned = RuleSet(classes=members(present.added_members, learned=True))
    learned = learned.with_rules(rule for rule in present.rules if rule.id in rule_ids)
    own = tuple(_without_digits(rule) for rule in stated.rules if rule.id not in rule_ids)
    changes = Corrections(own, stated.disabled, members(stated.added_members, False), stated.removed_members)

    left = Fingerprints.of(learned)
    remaining = {*left.rules, *left.members}
    deleted = [each.partition(":")[0] for each in known.rules + known.members if each not in remaining]
    remarks = (remark_of(line) for line in stated.lines if line.strip() not in our_lines)
    lines = (
        *filter(None, (_STATISTICS.sub("", remark) for remark in remarks)),
        *correction_lines(changes, present.rules),
        *map(deleted_line, deleted),
    )
    return learned, replace(changes, disabled=(*changes.disabled, *deleted), lines=lines)


def without_deleted_members(rule_set: RuleSet) -> RuleSet:
    """Retraining may learn again what the user has deleted."""
    if not (deleted := deleted_ids(rule_set.corrections)):
        return rule_set
    classes = {
        name: tuple(member for member in members if member_id(name, member) not in deleted)
        for name, members in rule_set.classes.items()
    }
    return replace(rule_set, classes=classes)


def without_private_text(rule_set: RuleSet) -> RuleSet:
    """The rule set as it is saved: with nothing that was deleted, and no digits of the user's examples."""
    deleted = deleted_ids(rule_set.corrections)
    kept: Iterable[Rule] = (_without_digits(rule) for rule in rule_set.rules if rule.id not in deleted)
    return without_deleted_members(rule_set).with_rules(kept)


def _without_digits(rule: Rule) -> Rule:
    """A rule names the example that it came from, which may hold a date of birth."""
    quoted = {name: re.sub(r"\d", "0", text) for name, text in rule.stats.items() if isinstance(text, str)}
    return rule.with_stats(**quoted) if quoted else rule
