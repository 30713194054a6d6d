"""Saving the soft model. On disk it shares the rules of the hard rules component before it."""

import zlib
from pathlib import Path
from typing import Any

import srsly
from confection import Config

from ..errors import TempbootError
from ..patterns.rules import RuleSet
from ..soft.model import SoftModel
from ..soft.records import scorer_from_record, scorer_to_record
from .class_copies import with_member_ids, with_members
from .edits import without_private_text
from .layout import FORMAT_VERSION, HARD_RULES, RECORD_FILE, SOFT_FILE, unpack
from .rules import delete_rules, read_rules, rules_from_record, rules_to_record, write_rules


def soft_to_bytes(model: SoftModel) -> bytes:
    return _pack(model, rules=rules_to_record(without_private_text(model.rules)))


def _pack(model: SoftModel, **more: Any) -> bytes:
    scorers = [with_member_ids(scorer_to_record(scorer), model.rules) for scorer in model.scorers]
    body = {**more, "scorers": scorers}
    # Compression also brings a checksum, so that damaged weights are never used.
    return srsly.msgpack_dumps({"format": FORMAT_VERSION, "body": zlib.compress(srsly.msgpack_dumps(body))})


def soft_from_bytes(
    data: bytes, source: str | Path = "The serialised component", rules: RuleSet | None = None
) -> SoftModel:
    """`rules` take the place of any that were saved with the weights."""
    record = unpack(data, source)
    try:
        body = srsly.msgpack_loads(zlib.decompress(record["body"]))
        if rules is None and "rules" in body:
            rules = rules_from_record(body["rules"], source)
        scorers = tuple(
            scorer_from_record(with_members(each, rules or RuleSet())) for each in body["scorers"]
        )
    except (zlib.error, ValueError, KeyError, TypeError):
        raise TempbootError(f"{source} is truncated or damaged.") from None
    if rules is None:
        raise TempbootError(f"{source} holds only weights. Its pipeline's {HARD_RULES} folder is missing.")
    return SoftModel(rules, scorers)


def write_weights(model: SoftModel, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / SOFT_FILE).write_bytes(_pack(model))


def write_soft(model: SoftModel, folder: Path) -> None:
    """The weights, and the rules too unless another component of the pipeline has saved them."""
    write_weights(model, folder)
    if _shared_rules(folder):
        delete_rules(folder)
    else:
        write_rules(model.rules, folder)


def read_soft(folder: Path, rules: RuleSet | None = None) -> SoftModel:
    path = folder / SOFT_FILE
    try:
        data = path.read_bytes()
    except OSError as error:
        raise TempbootError(f"{path}: {error.strerror}.") from None
    if rules is None and (folder / RECORD_FILE).exists():
        rules = read_rules(folder)
    elif rules is None and (shared := _shared_rules(folder)):
        rules = read_rules(shared, warn=False)
    return soft_from_bytes(data, path, rules)


def _shared_rules(folder: Path) -> Path | None:
    """The folder of the last hard rules component that runs before this one, on the same span group.

    spaCy saves a pipeline's config first, and then its components in order.
    """
    if not (folder.parent / "config.cfg").is_file():
        return None
    config = Config().from_disk(folder.parent / "config.cfg", interpolate=False)
    names, components = config.get("nlp", {}).get("pipeline", []), config.get("components", {})
    if folder.name not in names:
        return None
    earlier = (
        folder.parent / name
        for name in reversed(names[: names.index(folder.name)])
        if components[name].get("factory") == HARD_RULES
        and components[name].get("spans_key") == components[folder.name].get("spans_key")
    )
    return next((other for other in earlier if (other / RECORD_FILE).exists()), None)
