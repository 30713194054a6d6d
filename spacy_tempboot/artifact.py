"""The saved form of the components. Nothing in it is code: text files, JSON and msgpack."""

import zlib
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import srsly

from .errors import TempbootError
from .lang.locale import locale_of
from .patterns.rule_file import (
    class_lines,
    correction_lines,
    parse_rule_file,
    remark_of,
    rule_lines,
    split_lines,
)
from .patterns.rules import Corrections, RuleSet, subtract_classes
from .soft.model import SoftModel
from .soft.records import scorer_from_record, scorer_to_record

FORMAT_VERSION = 1

HARD_RULES = "temporal_hard_rules"
SOFT_PATTERNS = "temporal_soft_patterns"
NORMALIZER = "temporal_normalizer"

BUNDLED = Path(__file__).parent / "bundled"
"""A folder for each bundled language, and in it one for each component, as in a saved pipeline."""

RULES_FILE = "rules.txt"
CLASSES_FILE = "classes.txt"
CORRECTIONS_FILE = "corrections.txt"
# The first two as learned. Comparing with it shows the hand edits, which outlive retraining.
_RECORD_FILE = "learned.json"
SOFT_FILE = "model.msgpack"

_HEADERS = {
    RULES_FILE: "# Learned rules. Add or delete a line, or put `off` before it; retraining keeps your change.",  # noqa: E501
    CLASSES_FILE: "# Word classes. Add or delete a member; retraining keeps your change.",
    CORRECTIONS_FILE: (
        "# Your own rules. They outrank everything learned, and retraining keeps them. For example:\n"
        "#   tag the 30th ultimo\n#   veto theresa [may]\n#   <unit> = sennight\n#   off 1a2b3c4d"
    ),
}
_LAST_LINE = "# end"


def check_format(record: Any, source: str | Path) -> None:
    """Refuse a saved record that is not ours, or that a newer release wrote."""
    if not isinstance(record, dict) or not isinstance(record.get("format"), int):
        raise TempbootError(f"{source} is damaged: it names no format version.")
    if record["format"] > FORMAT_VERSION:
        raise TempbootError(
            f"{source} has format {record['format']}, and this spacy_tempboot reads formats up to "
            f"{FORMAT_VERSION}. Upgrade spacy_tempboot."
        )


def unpack(data: bytes, source: str | Path) -> dict[str, Any]:
    """A msgpack record of a format that this release reads."""
    try:
        record = srsly.msgpack_loads(data)
    except ValueError:
        raise TempbootError(f"{source} is truncated or damaged.") from None
    check_format(record, source)
    return record


def rules_to_record(rule_set: RuleSet) -> dict[str, Any]:
    lines = {
        RULES_FILE: rule_lines(rule_set.rules),
        CLASSES_FILE: class_lines(rule_set.classes),
        CORRECTIONS_FILE: rule_set.corrections.lines,
    }
    files = {name: "\n".join([_HEADERS[name], *lines[name], ""]) for name in lines}
    for name in (RULES_FILE, CLASSES_FILE):
        files[name] += _LAST_LINE + "\n"
    return {"format": FORMAT_VERSION, **files}


def rules_from_record(record: Mapping[str, Any], source: str | Path = "") -> RuleSet:
    learned = _learned(record, Path(source))
    corrections = str(Path(source) / CORRECTIONS_FILE)
    stated = parse_rule_file(record[CORRECTIONS_FILE], corrections, learned.classes)
    return learned.corrected(_without_header(stated))


def _without_header(corrections: Corrections) -> Corrections:
    header = split_lines(_HEADERS[CORRECTIONS_FILE])
    return replace(corrections, lines=tuple(line for line in corrections.lines if line not in header))


def _learned(record: Mapping[str, Any], folder: Path) -> RuleSet:
    if not all(isinstance(record.get(name), str) for name in (RULES_FILE, CLASSES_FILE)):
        raise TempbootError(f"{folder / _RECORD_FILE} is damaged: the rules are missing.")
    classes = parse_rule_file(record[CLASSES_FILE], str(folder / CLASSES_FILE)).added_members
    return RuleSet(parse_rule_file(record[RULES_FILE], str(folder / RULES_FILE)).rules, classes)


def rules_to_bytes(rule_set: RuleSet) -> bytes:
    return srsly.msgpack_dumps(rules_to_record(rule_set))


def rules_from_bytes(data: bytes) -> RuleSet:
    return rules_from_record(unpack(data, "The serialised component"))


def write_rules(rule_set: RuleSet, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    record = rules_to_record(rule_set)
    for name in _HEADERS:
        (folder / name).write_text(record[name], encoding="utf-8", newline="\n")
    del record[CORRECTIONS_FILE]
    srsly.write_json(folder / _RECORD_FILE, record)


def read_rules(folder: Path) -> RuleSet:
    """The saved rules, with every hand edit to the three files turned into a correction."""
    try:
        record = srsly.json_loads(_read_text(folder / _RECORD_FILE))
    except TempbootError:
        raise
    except ValueError:
        raise TempbootError(f"{folder / _RECORD_FILE} is truncated or damaged.") from None
    check_format(record, folder)
    learned = _learned(record, folder)
    texts = {name: _read_text(folder / name) for name in _HEADERS}
    edited = [name for name in (CLASSES_FILE, RULES_FILE) if texts[name].rstrip() != record[name].rstrip()]
    for name in edited:
        if record[name].startswith(texts[name]):
            raise TempbootError(f'{folder / name} is truncated: its last line should be "{_LAST_LINE}".')

    # A rule in one file may use a class from another, so classes are checked once all are known.
    stated = {name: parse_rule_file(texts[name], str(folder / name)) for name in (*edited, CORRECTIONS_FILE)}
    known = learned.corrected(sum(stated.values(), Corrections())).corrected_classes()
    for name in stated:
        parse_rule_file(texts[name], str(folder / name), known)
    rules = learned.corrected(_without_header(stated[CORRECTIONS_FILE]))
    for name in edited:
        unchanged = set(split_lines(record[name]))
        remarks = filter(None, (remark_of(line) for line in stated[name].lines if line not in unchanged))
        changes = _changes(learned, stated[name], name)
        rules = rules.corrected(replace(changes, lines=(*remarks, *correction_lines(changes, learned.rules))))
    return rules


def _changes(learned: RuleSet, stated: Corrections, name: str) -> Corrections:
    known, kept = set(learned.rules), set(stated.rules)
    deleted = [rule.id for rule in learned.rules if rule not in kept] if name == RULES_FILE else []
    dropped = subtract_classes(learned.classes, stated.added_members) if name == CLASSES_FILE else {}
    added = subtract_classes(stated.added_members, learned.classes)
    return Corrections(
        tuple(rule for rule in stated.rules if rule not in known),
        (*deleted, *stated.disabled),
        {name: members for name, members in added.items() if members},
        {name: members for name, members in dropped.items() if members},
    ) + Corrections(removed_members=stated.removed_members)


def read_corrections(path: Path, rule_set: RuleSet) -> Corrections:
    """A rule file of the user's, which may refer to the classes of `rule_set`."""
    return parse_rule_file(_read_text(path), str(path), rule_set.corrected_classes())


def _read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise TempbootError(f"{path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise TempbootError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


@cache
def bundled_rules(lang: str = "en") -> RuleSet:
    """The rules that ship for a language, or else what CLDR knows of it."""
    folder = BUNDLED / lang / HARD_RULES
    return read_rules(folder) if folder.is_dir() else locale_of(lang).rules


def soft_to_bytes(model: SoftModel) -> bytes:
    body = {"rules": rules_to_record(model.rules), "scorers": list(map(scorer_to_record, model.scorers))}
    # Compression also brings a checksum, so that damaged weights are never used.
    return srsly.msgpack_dumps({"format": FORMAT_VERSION, "body": zlib.compress(srsly.msgpack_dumps(body))})


def soft_from_bytes(
    data: bytes, source: str | Path = "The serialised component", rules: RuleSet | None = None
) -> SoftModel:
    """Given `rules`, the saved copy of them is not parsed."""
    record = unpack(data, source)
    try:
        body = srsly.msgpack_loads(zlib.decompress(record["body"]))
        scorers = tuple(map(scorer_from_record, body["scorers"]))
        return SoftModel(rules or rules_from_record(body["rules"], source), scorers)
    except (zlib.error, ValueError, KeyError, TypeError):
        raise TempbootError(f"{source} is truncated or damaged.") from None


def write_soft(model: SoftModel, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / SOFT_FILE).write_bytes(soft_to_bytes(model))


def read_soft(folder: Path, rules: RuleSet | None = None) -> SoftModel:
    path = folder / SOFT_FILE
    try:
        return soft_from_bytes(path.read_bytes(), path, rules)
    except OSError as error:
        raise TempbootError(f"{path}: {error.strerror}.") from None


@cache
def bundled_soft(lang: str = "en") -> SoftModel:
    """In a language that ships no weights, the rules alone decide."""
    folder, rules = BUNDLED / lang / SOFT_PATTERNS, bundled_rules(lang)
    return read_soft(folder, rules) if folder.is_dir() else SoftModel(rules)
