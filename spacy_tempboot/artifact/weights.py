"""Saving the soft model. On disk it shares the rules of the hard rules component before it.

Thinc and confection are slow to import, so only the functions that need them do.
"""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import msgpack

from ..errors import TempbootError
from ..patterns.rules import RuleSet
from ..soft.decoding import Decider
from ..soft.judge.verdicts import RULES, SavedJudge
from .class_copies import with_member_ids, with_members
from .edits import without_private_text
from .layout import FORMAT_VERSION, HARD_RULES, RECORD_FILE, SOFT_FILE, unpack
from .rules import delete_rules, read_rules, rules_from_record, rules_to_record, write_rules

if TYPE_CHECKING:
    from ..soft.model import SoftModel
    from ..soft.scorer import Scorer

_Opened = TypeVar("_Opened")


def soft_to_bytes(model: "SoftModel") -> bytes:
    return _pack(model, rules=rules_to_record(without_private_text(model.rules)))


def _pack(model: "SoftModel", **more: Any) -> bytes:
    from ..soft.records import scorer_to_record

    scorers = [with_member_ids(scorer_to_record(scorer), model.rules) for scorer in model.scorers]
    body = {**more, "scorers": scorers}
    # Compression also brings a checksum, so that damaged weights are never used.
    return msgpack.packb({"format": FORMAT_VERSION, "body": zlib.compress(msgpack.packb(body))})


def soft_from_bytes(
    data: bytes, source: str | Path = "The serialised component", rules: RuleSet | None = None
) -> "SoftModel":
    """`rules` take the place of any that were saved with the weights."""
    from ..soft.model import SoftModel

    return SoftModel(*_unpack_scorers(data, source, rules, _scorer))


def read_deciders(folder: Path, rules: RuleSet) -> tuple[Decider, ...]:
    """The scorers of a folder, in the form that is quickest to open for tagging."""

    def decider(record: dict[str, Any]) -> Decider:
        return SavedJudge.from_record(record) if record["source"]["kind"] == RULES else _scorer(record)

    return _unpack_scorers(_read_bytes(folder / SOFT_FILE), folder / SOFT_FILE, rules, decider)[1]


def _scorer(record: dict[str, Any]) -> "Scorer":
    from ..soft.records import scorer_from_record

    return scorer_from_record(record)


def _read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise TempbootError(f"{path}: {error.strerror}.") from None


def _unpack_scorers(
    data: bytes, source: str | Path, rules: RuleSet | None, opened: Callable[[dict[str, Any]], _Opened]
) -> tuple[RuleSet, tuple[_Opened, ...]]:
    record = unpack(data, source)
    try:
        body = msgpack.unpackb(zlib.decompress(record["body"]))
        if rules is None and "rules" in body:
            rules = rules_from_record(body["rules"], source)
        scorers = tuple(opened(with_members(each, rules or RuleSet())) for each in body["scorers"])
    except (zlib.error, ValueError, KeyError, TypeError):
        raise TempbootError(f"{source} is truncated or damaged.") from None
    if rules is None:
        raise TempbootError(f"{source} holds only weights. Its pipeline's {HARD_RULES} folder is missing.")
    return rules, scorers


def write_weights(model: "SoftModel", folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / SOFT_FILE).write_bytes(_pack(model))


def write_soft(model: "SoftModel", folder: Path) -> None:
    """The weights, and the rules too unless another component of the pipeline has saved them."""
    write_weights(model, folder)
    if _shared_rules(folder):
        delete_rules(folder)
    else:
        write_rules(model.rules, folder)


def read_soft(folder: Path, rules: RuleSet | None = None) -> "SoftModel":
    path = folder / SOFT_FILE
    data = _read_bytes(path)
    if rules is None and (folder / RECORD_FILE).exists():
        rules = read_rules(folder)
    elif rules is None and (shared := _shared_rules(folder)):
        rules = read_rules(shared, warn=False)
    return soft_from_bytes(data, path, rules)


def _shared_rules(folder: Path) -> Path | None:
    """The folder of the last hard rules component that runs before this one, on the same span group.

    spaCy saves a pipeline's config first, and then its components in order.
    """
    from confection import Config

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
