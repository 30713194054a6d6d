"""The names of the saved folders and files, and the version of their format."""

from pathlib import Path
from typing import Any

import msgpack

from ..errors import TempbootError

FORMAT_VERSION = 2
"""Format 1 had further copies of the rules, in `RECORD_FILE` and `SOFT_FILE`."""

HARD_RULES = "temporal_hard_rules"
SOFT_PATTERNS = "temporal_soft_patterns"
NORMALIZER = "temporal_normalizer"

RULES_FILE = "rules.txt"
CLASSES_FILE = "classes.txt"
CORRECTIONS_FILE = "corrections.txt"
RECORD_FILE = "learned.json"
"""Hashes of what the first two held when they were saved, by which hand edits are told apart."""
SOFT_FILE = "model.msgpack"
TERMS_FILE = "terms.json"
WEIGHTS_FILE = "weights.txt"
"""Changes to the weights that choose values. A model that no labels taught has none."""
ANSWERS_FILE = "review.jsonl"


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
        record = msgpack.unpackb(data)
    except ValueError:
        raise TempbootError(f"{source} is truncated or damaged.") from None
    check_format(record, source)
    return record


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise TempbootError(f"{path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise TempbootError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
