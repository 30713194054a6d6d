"""Every labelled text that values are fitted to or measured on, in one form."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import srsly

from spacy_tempboot import artifact
from spacy_tempboot.artifact import bundled_tagger
from spacy_tempboot.core.records import in_characters
from spacy_tempboot.lang.knowledge import language_folder
from spacy_tempboot.lang.locale import Locale, locale_of
from spacy_tempboot.patterns.tagger import Tagger
from spacy_tempboot.text.pieces import Pieces
from spacy_tempboot.timex.calendar.reference import reference_time
from spacy_tempboot.timex.link.document import Linked
from spacy_tempboot.timex.settings import Settings
from spacy_tempboot.timex.values import linked_text

Span = dict[str, Any]
FIELDS = ("value", "when", "begins", "rrule")
LABELS = Path(__file__).with_name("labels")
"""Model-labelled excerpts of the raw text, as offsets."""
EXAMPLES = language_folder("en") / "context.txt"
_TIME = re.compile(r"([^P]*T\d\d)(:\d\d)?(:\d\d)?(?:Z|[+-][\d:]+)?")
_VALID = re.compile(r"(?!\d{4}-\d\d-(\d\d-)?W|P\d+H|.*[# a-z]|\d{4}-WXX$)")
"""Some labels are no TIMEX3, or leave out the number of a week that the date gives."""


class Labelled(NamedTuple):
    name: str
    text: str
    spans: list[Span]
    """Each has offsets and wanted fields. A list gives alternatives, and None an absent field."""
    arguments: dict[str, Any]
    """For `extract`."""
    ignore: list[Span] = []
    is_partial: bool = False
    """Whether a span over no label may still be right."""
    joins_spans: bool = False
    """Whether one label may cover several spans, as a day with its time does."""


def overlap(first: Span, second: Span) -> bool:
    return first["start"] < second["end"] and second["start"] < first["end"]


def _plain(field: str, value: str) -> object:
    if field == "rrule":
        parts = (part for part in value.split(";") if part not in ("INTERVAL=1", "BYMINUTE=0"))
        return sorted(part[:14] if part.startswith("UNTIL") else part for part in parts)
    time = _TIME.fullmatch(value)
    return time[1] + (time[2] or ":00") + (time[3] or "").removesuffix(":00") if time else value


def has_fields(found: Span, label: Span, fields: tuple[str, ...] = FIELDS) -> bool:
    """Whether a record has what a label wants, apart from zones and zero seconds."""
    for field in filter(label.__contains__, fields):
        own, wanted = found.get(field), label[field] if isinstance(label[field], list) else [label[field]]
        if own is None or field in ("when", "begins"):
            fits = None in wanted if own is None else own.startswith(tuple(filter(None, wanted)))
        else:
            fits = _plain(field, own) in [_plain(field, each) for each in wanted if each]
        if not fits:
            return False
    return True


def verdicts(document: Labelled, records: list[Span]) -> list[bool | None]:
    """For each record, whether it is right. None if the labels do not say."""
    found: list[bool | None] = []
    for record in records:
        labels = [label for label in document.spans if overlap(label, record)]
        if not labels:
            is_free = document.is_partial or any(overlap(each, record) for each in document.ignore)
            found.append(None if is_free else False)
        elif not (labels := [label for label in labels if not label.keys().isdisjoint(FIELDS)]) or any(
            record.get("value") in label.get("may", ()) for label in labels
        ):
            found.append(None)
        elif document.joins_spans:
            found.append(any(has_fields(r, label) for label in labels for r in records if overlap(label, r)))
        else:
            found.append(any(has_fields(record, label) for label in labels))
    return found


def corpus(data: Path, name: str, split: str, lang: str | None = None) -> Iterator[Labelled]:
    for each in srsly.read_jsonl(data / name / f"{split}.jsonl"):
        spans = [
            {"start": span["start"], "end": span["end"]}
            | ({"value": span["value"]} if span.get("value") and _VALID.match(span["value"]) else {})
            for span in each["spans"]
        ]
        yield Labelled(
            name, each["text"], spans, {"dct": each.get("dct"), "lang": lang}, each.get("ignore", [])
        )


def _arguments(document: dict[str, Any]) -> dict[str, Any]:
    options = document.get("options") or []
    settings = {name[2:].replace("-", "_"): value for name, value in zip(options[::2], options[1::2])}
    settings = {name: int(value) if value.isdecimal() else value for name, value in settings.items()}
    return {"dct": document.get("dct"), "anchors": document.get("anchors"), **settings}


def jobs(data: Path) -> Iterator[Labelled]:
    for each in srsly.read_jsonl(data / "jobs" / "dev.jsonl"):
        is_partial = bool(each.get("partial"))
        yield Labelled(
            f"jobs {each['genre']}",
            each["text"],
            each["spans"],
            _arguments(each),
            each.get("ignore", []),
            is_partial,
            True,
        )


def excerpts(data: Path) -> Iterator[Labelled]:
    for path in sorted(LABELS.glob("*.jsonl")):
        raw = {each["id"]: each for each in srsly.read_jsonl(data / "unlabelled" / path.name)}
        for each in srsly.read_jsonl(path):
            source = raw[each["id"]]
            arguments = {"dct": source.get("dct"), "country": None if source.get("dct") else "US"}
            text = source["text"][each["start"] : each["end"]]
            yield Labelled(
                f"excerpts {path.stem}", text, each["spans"], arguments, each["ignore"], joins_spans=True
            )


def parallel(data: Path, lang: str, split: str) -> Iterator[Labelled]:
    """Each line is one label, with the values that it must give. Those under `may` are optional."""
    for each in srsly.read_jsonl(data / "parallel" / f"{lang}-{split}.jsonl"):
        spans, start = [], 0
        for line, labels in zip(each["text"].split("\n"), each["lines"]):
            values = [value for entry in labels.get("want", []) for value in entry]
            free = labels.get("may", []) + [value[:10] for value in values if value[10:11] == "T"]
            spans.append({"start": start, "end": start + len(line), "value": values, "may": free})
            start += len(line) + 1
        yield Labelled("parallel", each["text"], spans, {"dct": each["dct"], "lang": lang})


def examples() -> Iterator[Labelled]:
    """The model-written lines of `context.txt`, whose head describes their form."""
    arguments: dict[str, Any] = {}
    for line in EXAMPLES.read_text("utf-8").splitlines():
        if line.startswith("@"):
            pairs = dict(pair.split("=") for pair in line[1:].split())
            anchors = {name[1:].replace("_", " "): pairs.pop(name) for name in list(pairs) if name[0] == "+"}
            arguments = {name: int(own) if own.isdecimal() else own for name, own in pairs.items()} | {
                "anchors": anchors
            }
        elif line and not line.startswith("#"):
            marked, _, wanted = line.replace("\\n", "\n").rpartition(" => ")
            spans = []
            for number, (found, fields) in enumerate(
                zip(re.finditer("{(.*?)}", marked), wanted.split("; "), strict=True)
            ):
                pairs = dict(
                    each.split("=", 1) if "=" in each else ("value", each) for each in fields.split()
                )
                edges = {"start": found.start() - 2 * number, "end": found.end() - 2 * number - 2}
                spans.append(edges | {name: None if own == "none" else own for name, own in pairs.items()})
            yield Labelled(
                "examples", re.sub("[{}]", "", marked), spans, arguments, is_partial=True, joins_spans=True
            )


class Read(NamedTuple):
    document: Labelled
    linked: Linked
    places: list[dict[str, int]]
    """The characters of each span."""


@cache
def _locale(lang: str, tagger: Tagger) -> Locale:
    return locale_of(lang).with_rules(tagger.rule_set)


def read(document: Labelled, tagger: Tagger | None = None) -> Read:
    settings = dict(document.arguments)
    lang, dct, anchors = (
        settings.pop("lang", None) or "en",
        settings.pop("dct", None),
        settings.pop("anchors", None),
    )
    tagger, pieces = tagger or bundled_tagger(lang), Pieces(document.text)
    spans = in_characters(artifact.bundled_soft(lang)(pieces, tagger), pieces)
    locale = _locale(lang, tagger)
    linked = linked_text(
        pieces, spans, locale, Settings(**settings), dct and reference_time(dct), anchors or {}, {}
    )
    return Read(document, linked, [{"start": span.start, "end": span.end} for span in spans])
