"""Accuracy of spans, types and values, end to end with the bundled model and on the gold spans."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from spacy.language import Language

from spacy_tempboot.artifact import NORMALIZER, SOFT_PATTERNS
from spacy_tempboot.evaluation.scoring import score
from spacy_tempboot.files.documents import Document
from spacy_tempboot.pipeline.annotations import write_expressions
from spacy_tempboot.pipeline.factories import SPANS_KEY
from spacy_tempboot.pipeline.loading import load_pipeline
from spacy_tempboot.pipeline.make_doc import make_doc
from spacy_tempboot.pipeline.records import expressions
from spacy_tempboot.pipeline.tagging import tag_text
from spacy_tempboot.text.spans import CharSpan

from .harness import argument_parser, print_table, read_split

CORPORA = ("news", "wikiwars", "tweets")

Spans = list[dict[str, Any]]


def tagged(nlp: Language, document: Document) -> Spans:
    return tag_text(nlp, document.text, document.dct)


def on_gold_spans(nlp: Language, document: Document) -> Spans:
    doc = make_doc(nlp, document.text)
    doc._.dct = document.dct
    found = [CharSpan(span["start"], span["end"], span["label"], "gold", 1.0) for span in document.spans]
    write_expressions(doc, SPANS_KEY, found)
    return expressions(nlp.get_pipe(NORMALIZER)(doc))


def share_with_same_value(documents: list[Document], predicted: list[Spans]) -> tuple[int, float]:
    """The gold spans that have a value, and the percentage of them that an overlapping span gives it to."""
    hits = [
        any(
            span["start"] < gold["end"] and gold["start"] < span["end"] and span.get("value") == gold["value"]
            for span in spans
        )
        for document, spans in zip(documents, predicted)
        for gold in document.spans
        if gold.get("value")
    ]
    return len(hits), 100 * sum(hits) / len(hits)


def corpus_rows(nlp: Language, data: Path, splits: list[str]) -> Iterator[list[object]]:
    grammar = load_pipeline(None)
    grammar.remove_pipe(SOFT_PATTERNS)
    for corpus in CORPORA:
        documents = read_split(data, corpus, *splits)
        scores = score(documents, [tagged(nlp, document) for document in documents])
        given = score(documents, [on_gold_spans(nlp, document) for document in documents])
        # WikiWars calls every expression a DATE.
        type_f1 = "" if corpus == "wikiwars" else scores["type"]["f"]
        alone = score(documents, [tagged(grammar, document) for document in documents])
        strict, relaxed, value = (scores[measure]["f"] for measure in ("strict", "relaxed", "value"))
        baseline = f"{alone['strict']['f']:.1f}, {alone['value']['f']:.1f}"
        yield [corpus, strict, relaxed, type_f1, value, given["value"]["f"], baseline]


def agreement_row(nlp: Language, name: str, documents: list[Document]) -> list[object]:
    count, end_to_end = share_with_same_value(documents, [tagged(nlp, document) for document in documents])
    _, given = share_with_same_value(documents, [on_gold_spans(nlp, document) for document in documents])
    return [name, count, end_to_end, given]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument(
        "--tuning", action="store_true", help="use the train and dev splits, and no test data"
    )
    arguments = parser.parse_args()
    nlp = load_pipeline(None)
    splits = ["train", "dev"] if arguments.tuning else ["test"]
    print_table(
        f"Types and values ({' and '.join(splits)})",
        [
            "corpus",
            "strict F1",
            "relaxed F1",
            "type F1",
            "value F1",
            "values right on gold spans",
            "grammar alone: strict, value",
        ],
        corpus_rows(nlp, arguments.data, splits),
    )
    suites = [("cases", "reported")] + ([] if arguments.tuning else [("recognizers", "test")])
    print_table(
        "Spans with the same value (%)",
        ["suite", "spans with a value", "end to end", "on gold spans"],
        (agreement_row(nlp, name, read_split(arguments.data, name, split)) for name, split in suites),
    )


if __name__ == "__main__":
    main()
