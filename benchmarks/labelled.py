"""Every labelled text that values are fitted to or measured on, in one form."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import srsly

from spacy_tempboot import artifact
from spacy_tempboot.artifact import bundled_tagger
from spacy_tempboot.core.records import in_characters
from spacy_tempboot.evaluation.labels import Labelled, value_label
from spacy_tempboot.lang.knowledge import language_folder
from spacy_tempboot.lang.locale import Locale, locale_of
from spacy_tempboot.learn.values.fitting import Read
from spacy_tempboot.patterns.tagger import Tagger
from spacy_tempboot.text.pieces import Pieces
from spacy_tempboot.timex.calendar.reference import reference_time
from spacy_tempboot.timex.settings import Settings
from spacy_tempboot.timex.values import linked_text

LABELS = Path(__file__).with_name("labels")
"""Model-labelled excerpts of the raw text, as offsets."""
EXAMPLES = language_folder("en") / "context.txt"


def corpus(data: Path, name: str, split: str, lang: str | None = None) -> Iterator[Labelled]:
    for each in srsly.read_jsonl(data / name / f"{split}.jsonl"):
        spans = list(map(value_label, each["spans"]))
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
        yield Labelled(
            "parallel", each["text"], spans, {"dct": each["dct"], "lang": lang}, has_exact_values_only=True
        )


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
