"""How often sure records are right, and how well confidence is calibrated."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy_tempboot import extract
from spacy_tempboot.evaluation.labels import FIELDS, Labelled, Span, has_fields, overlap, verdicts
from spacy_tempboot.timex.write.confidence import SURE

from . import labelled
from .harness import argument_parser, print_table

_BINS = 10
_LANGUAGES = ("de", "es", "fr", "it", "pt", "zh", "et", "el")


def calibration_error(judged: list[tuple[float, bool]]) -> float:
    """The mean gap between confidence and the share that is right, over ten bins of equal width."""
    gaps: dict[int, float] = defaultdict(float)
    for confidence, is_right in judged:
        gaps[min(int(confidence * _BINS), _BINS - 1)] += confidence - is_right
    return sum(map(abs, gaps.values())) / len(judged)


def row(name: str, documents: Iterable[Labelled], errors: str) -> list[object]:
    judged, matched, labels, found = [], [], 0, 0
    for document in documents:
        records = extract(document.text, **document.arguments)
        for record, is_right in zip(records, verdicts(document, records)):
            if is_right is not None:
                judged.append((record["confidence"], is_right))
                matched += judged[-1:] if any(overlap(label, record) for label in document.spans) else []
                if not is_right and name == errors:
                    _print_error(document, record, record)
        for label in document.spans:
            over = [record for record in records if overlap(label, record)]
            labels, found = labels + 1, found + any(has_fields(record, label) for record in over)
            if not over and name == errors:
                _print_error(document, label, {})
    sure = [is_right for confidence, is_right in matched if confidence >= SURE]
    shares = found / labels, len(sure) / len(matched), sum(sure) / max(len(sure), 1)
    return [name, labels, *(100 * share for share in shares), f"{calibration_error(judged):.3f}"]


def _print_error(document: Labelled, place: Span, record: Span) -> None:
    text, start, end = document.text, place["start"], place["end"]
    around = " ".join(f"{text[max(start - 70, 0) : start]}[{text[start:end]}]{text[end : end + 35]}".split())
    wanted = [
        label[name] for label in document.spans if overlap(label, place) for name in FIELDS if name in label
    ]
    own = [record[name] for name in ("value", "when", "rrule", "confidence") if name in record]
    print(around, "| wants", *wanted, "| has", *own)


def sets(data: Path, tuning: bool) -> Iterator[tuple[str, Iterable[Labelled]]]:
    split = "dev" if tuning else "test"
    for name in "news", "wikiwars", "tweets":
        yield name, labelled.corpus(data, name, split)
    for lang in _LANGUAGES:
        yield lang, labelled.corpus(data / "languages", lang, split, lang)
    if tuning:
        by_name = defaultdict(list)
        for document in [*list(labelled.excerpts(data))[1::2], *labelled.examples()]:
            by_name[document.name].append(document)
        yield from by_name.items()
        yield "jobs", list(labelled.jobs(data))[1::2]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--tuning", action="store_true", help="use what `fit_values --held-out` leaves out")
    parser.add_argument("--errors", metavar="SET", help="with --tuning, print the errors on one set")
    arguments = parser.parse_args()
    errors = arguments.errors if arguments.tuning else ""
    print_table(
        "Confidence (%)",
        [
            "set",
            "labels",
            "found with their value",
            "matched spans that are sure",
            "right among those",
            "calibration error",
        ],
        (
            row(name, documents, errors)
            for name, documents in sets(arguments.data, arguments.tuning)
            if errors in ("", None, name)
        ),
    )


if __name__ == "__main__":
    main()
