"""Values to act on: the days of meeting times, the worth of `basis`, and events in clinical text."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from typing import Any

from dateutil import parser as dates
from spacy.language import Language

from spacy_tempboot.files.documents import Document
from spacy_tempboot.files.readers import read_documents
from spacy_tempboot.pipeline.loading import load_pipeline
from spacy_tempboot.pipeline.tagging import tag_text

from .harness import argument_parser, print_table, read_split

Span = dict[str, Any]

_HEADER = re.compile(
    r"^Dates: *(\d+-\w+-\d\d)\b.*?^Time: *(\d\d?)(?::(\d\d))?([^\n]*)"
    r".*?^PostedBy:[^\n]*? on (\S+) at (\S+).*?^Abstract:",
    re.MULTILINE | re.DOTALL,
)
_CANDIDATE = re.compile(
    r"\b(?:minute|hour|day|week|month|year)s? (?:after|before|prior to)\b"
    r"|\b(?:post-?operative|hospital) day\b|\bPOD\b",
    re.IGNORECASE,
)
_LABELS = Path(__file__).with_name("clinical_events.json")
"""For each sampled place in the clinical text, by a digest of its surroundings: a word of the event's name,
and the offset. Places with no event or no definite count are null. The labels are a model's."""


def overlapping(spans: list[Span], start: int, end: int) -> list[Span]:
    return [span for span in spans if span["start"] < end and start < span["end"]]


def announced_start(header: re.Match[str]) -> datetime:
    """The header often leaves out am or pm. No talk starts before 8 in the morning."""
    day, hour, minute, rest = header.groups()[:4]
    is_evening = int(hour) < 8 or bool(re.match(r" *p", rest, re.IGNORECASE))
    start = datetime.strptime(day, "%d-%b-%y")
    return start.replace(hour=int(hour) % 12 + 12 if is_evening else int(hour), minute=int(minute or 0))


def start_times(nlp: Language, documents: list[Document], with_header: bool) -> Iterator[tuple[bool, str]]:
    """For each gold start time in a body, whether it gets the header's day and hour, and what it gets."""
    for document in documents:
        if not (header := _HEADER.search(document.text)):
            continue
        wanted, cut = f"{announced_start(header):%Y-%m-%dT%H}", 0 if with_header else header.end()
        sent = datetime.combine(datetime.strptime(header[5], "%d-%b-%y"), dates.parse(header[6]).time())
        spans = tag_text(nlp, document.text[cut:], sent.isoformat())
        for gold in document.spans:
            if gold["label"] == "stime" and gold["start"] >= header.end():
                found = overlapping(spans, gold["start"] - cut, gold["end"] - cut)
                values = [span.get("value", "") for span in found]
                yield (
                    any(value.startswith(wanted) for value in values),
                    f"{document.id} {gold['start']} {wanted} {values}",
                )


def basis_row(nlp: Language, name: str, documents: list[Document]) -> list[object]:
    counts: Counter[tuple[bool, bool]] = Counter()
    for document in documents:
        spans = tag_text(nlp, document.text, document.dct)
        for gold in document.spans:
            found = [span for span in overlapping(spans, gold["start"], gold["end"]) if "value" in span]
            if found and gold.get("value"):
                counts[found[0]["basis"] != "assumed", found[0]["value"] == gold["value"]] += 1
    sure, assumed = (counts[is_sure, True] + counts[is_sure, False] for is_sure in (True, False))
    return [
        name,
        sure + assumed,
        100 * sure / (sure + assumed),
        100 * counts[True, True] / sure,
        100 * counts[False, True] / assumed,
    ]


def clinical_places(data: Path) -> dict[str, tuple[Document, int, int]]:
    """Each place that may count from an event, by a digest. Sorting by digest shuffles them."""
    places = {}
    for document in read_documents(data / "unlabelled" / "clinical.jsonl"):
        for match in _CANDIDATE.finditer(document.text):
            around = document.text[max(match.start() - 60, 0) : match.end() + 60]
            places[sha256(around.encode()).hexdigest()[:10]] = document, *match.span()
    return dict(sorted(places.items()))


def event_row(nlp: Language, data: Path, sample: str) -> list[object]:
    labels = json.loads(_LABELS.read_text(encoding="utf-8"))[sample]
    places, counts = clinical_places(data), Counter[str]()
    for digest, label in labels.items():
        document, start, end = places[digest]
        found = [
            s
            for s in overlapping(tag_text(nlp, document.text), start, end)
            if "anchor" in s and "offset" in s
        ]
        if label:
            word, offset = label
            counts.update(
                events=1,
                given=bool(found),
                right=any(word in s["anchor"] and s["offset"] == offset for s in found),
            )
        else:
            counts.update(others=1, false=bool(found))
    shares = (100 * counts[name] / counts["events"] for name in ("given", "right"))
    return [sample, counts["events"], *shares, f"{counts['false']} of {counts['others']}"]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument(
        "--tuning", action="store_true", help="use the train and dev splits, and no test data"
    )
    arguments = parser.parse_args()
    data, splits = arguments.data, ["train", "dev"] if arguments.tuning else ["test"]
    seminars, scheduler = read_split(data, "seminars", splits[0]), load_pipeline(None, {"mode": "scheduling"})
    results = {
        name: [right for right, _ in start_times(scheduler, seminars, with_header)]
        for name, with_header in (("the whole mail", True), ("the body alone", False))
    }
    print_table(
        f"Start times in seminar announcements ({splits[0]})",
        ["text given", "start times in the body", "right day and hour (%)"],
        ([name, len(rights), 100 * sum(rights) / len(rights)] for name, rights in results.items()),
    )
    nlp = load_pipeline(None)
    corpora = {name: read_split(data, name, *splits) for name in ("news", "wikiwars")}
    corpora["both"] = corpora["news"] + corpora["wikiwars"]
    print_table(
        f"Right values by basis ({' and '.join(splits)}, %)",
        ["corpus", "matched spans", "share stated or counted", "right among those", "right among assumed"],
        (basis_row(nlp, name, documents) for name, documents in corpora.items()),
    )
    print_table(
        "Expressions that count from an event, in clinical text (model-labelled)",
        [
            "sample",
            "expressions",
            "with anchor and offset (%)",
            "both right (%)",
            "given where there is none",
        ],
        [event_row(nlp, data, "tuning" if arguments.tuning else "test")],
    )


if __name__ == "__main__":
    main()
