"""The share of the bundled models' errors that one `fix` mends, and how long a preview takes.

A miss in the parallel news has no known words, so only its wrong and false values are tried.
"""

import time
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from scripts.build_languages import LANGUAGES
from spacy_tempboot import TempbootError
from spacy_tempboot.evaluation.labels import FIELDS, Labelled, has_fields, overlap, verdicts
from spacy_tempboot.files.documents import Document
from spacy_tempboot.fixing.examples import Example
from spacy_tempboot.fixing.planning import Searchable, changes, excerpt, planned
from spacy_tempboot.pipeline.loading import load_pipeline
from spacy_tempboot.review.trial_model import TrialModel

from . import labelled
from .harness import argument_parser, print_table, read_split

PREVIEWS = (
    ("It is due [two sleeps from now].", "2024-03-17"),
    ("We dine at [Taco Tuesday].", "none"),
    ("Pay [within 30 days].", "P30D"),
    ("Officials said [Friday] that it is over.", "2024-03-22"),
)


@cache
def model_of(lang: str) -> TrialModel:
    return TrialModel.of(load_pipeline(lang=lang))


def errors(text: Labelled, records: list[dict]) -> Iterator[tuple[dict, str]]:
    """Each place, with what a user would say is right."""
    for record, verdict in zip(records, verdicts(text, records)):
        labels = [label for label in text.spans if overlap(label, record)]
        if verdict is False and (text.name == "parallel" or not labels):
            given = {each.get("value") for each in records if labels and overlap(each, labels[0])}
            unmet = (value for label in labels for value in label["value"] if value not in given)
            alike = (value for value in unmet if value[0].isdecimal() == record["value"][0].isdecimal())
            yield record, next(alike, "none")
    for label in text.spans if text.name != "parallel" else ():
        found = [record for record in records if overlap(record, label)]
        if not label.keys().isdisjoint(FIELDS) and not any(has_fields(record, label) for record in found):
            wanted = {
                name: label[name][0] if isinstance(label[name], list) else label[name]
                for name in FIELDS
                if name in label
            }
            wrong = {
                name: own
                for name, own in wanted.items()
                if not any(has_fields(r, label, (name,)) for r in found)
            }
            yield label, " ".join(f"{name}={own or 'none'}" for name, own in (wrong or wanted).items())


def tally(texts: list[Labelled], verbose: bool) -> Counter[str]:
    counts = Counter[str]()
    for text in texts:
        settings = dict(text.arguments)
        model = model_of(settings.pop("lang", None) or "en")
        document = Document(0, text.text, settings.pop("dct"), anchors=settings.pop("anchors", None) or {})
        records = model.with_settings(settings).core(text.text, document.dct, document.anchors)
        for place, right in errors(text, records):
            counts["errors"] += 1
            try:
                example = planned(
                    excerpt(document, place["start"], place["end"], right, settings, model), model, []
                )
                outcome = example.lines
                counts["mended"] += bool(outcome)
                counts["general"] += "<" in outcome.replace("<break>", "").replace("<cue", "")
            except TempbootError as error:
                outcome = f"FAILED {error}"
            if verbose:
                print(
                    repr(text.text[place["start"] : place["end"]]), right, "::", outcome.replace("\n", " ; ")
                )
    return counts


def preview_rows(data: Path) -> Iterator[list[object]]:
    documents, words = [], 0
    for document in read_split(data, "unlabelled", "newswire"):
        if (words := words + len(document.text.split())) <= 100_000:
            documents.append(document)
    model = model_of("en")
    for text, right in PREVIEWS:
        start = time.perf_counter()
        example = planned(Example.marked(text, right, dct="2024-03-15"), model, [])
        found = changes(example, model, map(Searchable.of, documents))
        yield [text, f"`{example.lines.splitlines()[-1]}`", len(found), f"{time.perf_counter() - start:.2f}"]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("languages", nargs="*", default=["en", *LANGUAGES])
    parser.add_argument("--verbose", action="store_true", help="print each error and its lines")
    arguments = parser.parse_args()
    print_table(
        "A preview on 100,000 words", ["text", "line", "changes", "seconds"], preview_rows(arguments.data)
    )
    news = [text for lang in arguments.languages for text in labelled.parallel(arguments.data, lang, "dev")]
    sets = {"jobs": list(labelled.jobs(arguments.data)), "parallel dev": news}
    counts = {name: tally(texts, arguments.verbose) for name, texts in sets.items()}
    rows = (
        [name, own["errors"], 100 * own["mended"] / own["errors"], own["general"]]
        for name, own in counts.items()
    )
    print_table("One fix each", ["set", "errors", "mended (%)", "with a class in the line"], rows)


if __name__ == "__main__":
    main()
