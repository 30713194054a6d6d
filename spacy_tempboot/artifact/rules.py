"""Saving a rule set. The three text files are its only copy, so what the user deletes from them is gone."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgpack

from ..errors import TempbootError
from ..lang.knowledge import written_knowledge
from ..lang.locale import ENGLISH
from ..patterns.elements import classes_used
from ..patterns.rule_file import class_lines, parse_rule_file, rule_lines, split_lines
from ..patterns.rules import Corrections, RuleSet
from ..patterns.syntax import CLASS_NAME
from ..text.shapes import BUILT_IN_CLASSES
from .corrections import warn_of_idle_lines
from .edits import Fingerprints, deleted_ids, short_hash, split_edits, with_current_ids, without_private_text
from .layout import (
    CLASSES_FILE,
    CORRECTIONS_FILE,
    FORMAT_VERSION,
    RECORD_FILE,
    RULES_FILE,
    check_format,
    read_text,
    unpack,
)

_HEADERS = {
    RULES_FILE: "# Learned rules. Add or delete a line, or put `off` before it; retraining keeps your change.",  # noqa: E501
    CLASSES_FILE: "# Word classes. Add or delete a member; retraining keeps your change.",
    CORRECTIONS_FILE: (
        "# Your own rules. They outrank everything learned, and retraining keeps them. For example:\n"
        "#   tag the 30th ultimo\n#   veto theresa [may]\n#   <unit> = sennight\n#   off 1a2b3c4d"
    ),
}
_LEARNED_FILES = (CLASSES_FILE, RULES_FILE)
_LAST_LINE = "# end"
_OUR_LINES = frozenset({*split_lines("\n".join(_HEADERS.values())), _LAST_LINE})
_CLASS = re.compile(rf"<({CLASS_NAME})>")

# Both components of a pipeline read the same files.
_parse = lru_cache(maxsize=6)(parse_rule_file)


def rules_to_record(rule_set: RuleSet) -> dict[str, Any]:
    """The text of each file, by its name."""
    lines = {
        RULES_FILE: [_HEADERS[RULES_FILE], *rule_lines(rule_set.rules), _LAST_LINE],
        CLASSES_FILE: [_HEADERS[CLASSES_FILE], *class_lines(rule_set.classes), _LAST_LINE],
        CORRECTIONS_FILE: rule_set.corrections.lines or [_HEADERS[CORRECTIONS_FILE]],
    }
    return {"format": FORMAT_VERSION, **{name: "\n".join([*lines[name], ""]) for name in lines}}


def rules_from_record(record: Mapping[str, Any], source: str | Path = "") -> RuleSet:
    learned = _unedited(record, Path(source))
    texts = _with_current_ids(record, record) if record.get("format") == 1 else record
    rules = learned.corrected(_corrections(texts, Path(source)))
    return _with_deleted_grammar(_with_empty_classes(rules, rules.classes_in_use() - BUILT_IN_CLASSES))


def rules_to_bytes(rule_set: RuleSet) -> bytes:
    return msgpack.packb(rules_to_record(without_private_text(rule_set)))


def rules_from_bytes(data: bytes) -> RuleSet:
    return rules_from_record(unpack(data, "The serialised component"))


def write_rules(rule_set: RuleSet, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    rule_set = without_private_text(rule_set)
    texts = rules_to_record(rule_set)
    for name in _HEADERS:
        (folder / name).write_text(texts[name], encoding="utf-8", newline="\n")
    record = {"format": FORMAT_VERSION, "text": _hash_of_text(texts), **Fingerprints.of(rule_set)._asdict()}
    (folder / RECORD_FILE).write_text(
        json.dumps(record, separators=(",", ":")) + "\n", encoding="utf-8", newline="\n"
    )


def delete_rules(folder: Path) -> None:
    for name in (*_HEADERS, RECORD_FILE):
        (folder / name).unlink(missing_ok=True)


def read_rules(folder: Path, warn: bool = True) -> RuleSet:
    """The saved rules, with every hand edit turned into a correction. It warns of lines that do nothing."""
    record = _read_record(folder)
    texts = {name: read_text(folder / name) for name in _HEADERS}
    for name in _LEARNED_FILES:
        if _LAST_LINE not in map(str.strip, split_lines(texts[name])):
            raise TempbootError(
                f'{folder / name} is truncated: it lacks its last line, "{_LAST_LINE}". If nothing else is '
                "missing, add that line."
            )
    # Format 1 recorded the two files themselves.
    as_learned = _unedited(record, folder) if record["format"] == 1 else None
    if as_learned:
        texts = _with_current_ids(texts, record)
    try:
        known = Fingerprints.of(as_learned) if as_learned else Fingerprints.from_record(record)
        edited = _hash_of_text(texts) != (_hash_of_text(record) if as_learned else record["text"])
    except (KeyError, TypeError):
        raise TempbootError(f"{folder / RECORD_FILE} is truncated or damaged.") from None

    if edited:
        learned, edits = split_edits(
            {folder / name: texts[name] for name in _LEARNED_FILES}, known, _OUR_LINES
        )
    else:
        learned, edits = _unedited(texts, folder), Corrections()
    if as_learned:
        # As they did then, deleted rules stay in memory, switched off. They are not saved again.
        kept = {rule.id: rule for rule in learned.rules}
        learned = learned.with_rules(kept.get(rule.id, rule) for rule in as_learned.rules)
    rules = learned.corrected(_corrections(texts, folder)).corrected(edits)
    names = {name.lower() for text in texts.values() for name in _CLASS.findall(text)}
    rules = _with_empty_classes(rules, {name for name in names if short_hash(name) in known.classes})

    # A rule in one file may use a class from another, so classes are checked once all are known.
    for name in (*(_LEARNED_FILES if edited else ()), CORRECTIONS_FILE):
        parse_rule_file(texts[name], str(folder / name), rules.corrected_classes())
        if warn:
            warn_of_idle_lines(texts[name], folder / name, rules, _pipeline_labels(folder.parent))
    return _with_deleted_grammar(rules)


def _read_record(folder: Path) -> dict[str, Any]:
    text = read_text(folder / RECORD_FILE)
    try:
        record: Any = json.loads(text)
    except ValueError:
        raise TempbootError(f"{folder / RECORD_FILE} is truncated or damaged.") from None
    check_format(record, folder)
    return record


def _with_current_ids(texts: Mapping[str, Any], record: Mapping[str, Any]) -> dict[str, str]:
    rule_files = (record[RULES_FILE], texts[CORRECTIONS_FILE])
    return {name: with_current_ids(texts[name], rule_files) for name in _HEADERS}


def _hash_of_text(texts: Mapping[str, Any]) -> str:
    return short_hash("\n".join(texts[name].rstrip() for name in _LEARNED_FILES))


def _unedited(texts: Mapping[str, Any], folder: Path) -> RuleSet:
    if not all(isinstance(texts.get(name), str) for name in _LEARNED_FILES):
        raise TempbootError(f"{folder / RECORD_FILE} is damaged: the rules are missing.")
    classes, rules = (_parse(texts[name], str(folder / name)) for name in _LEARNED_FILES)
    return RuleSet(rules.rules, classes.added_members)


def _corrections(texts: Mapping[str, Any], folder: Path) -> Corrections:
    return _parse(texts[CORRECTIONS_FILE], str(folder / CORRECTIONS_FILE))


def _with_empty_classes(rules: RuleSet, names: set[str]) -> RuleSet:
    """A class whose members were all deleted has no line, but rules may still name it."""
    missing = sorted(names - rules.classes.keys() - rules.corrections.added_members.keys())
    return replace(rules, classes={**rules.classes, **dict.fromkeys(missing, ())}) if missing else rules


def _with_deleted_grammar(rules: RuleSet) -> RuleSet:
    """A rule of the grammar is nobody's secret. Switched off, it keeps a `maybe` from taking its matches."""
    if not (deleted := deleted_ids(rules.corrections)):
        return rules
    defined = BUILT_IN_CLASSES.union(rules.classes)
    restored = tuple(
        rule
        for rule in written_knowledge(ENGLISH).rules
        if rule.id in deleted and classes_used(rule.pattern.elements, rules.classes) <= defined
    )
    return rules.with_rules(rules.rules + restored)


def _pipeline_labels(pipeline: Path) -> set[str]:
    """A soft model may give labels that no rule does."""
    try:
        meta: Any = (
            json.loads((pipeline / "meta.json").read_bytes()) if (pipeline / "config.cfg").is_file() else {}
        )
    except (OSError, ValueError):
        raise TempbootError(f"{pipeline / 'meta.json'} is missing, truncated or damaged.") from None
    return {label for labels in meta.get("labels", {}).values() for label in labels}
