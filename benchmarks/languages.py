"""Accuracy and speed in other languages: each bundled model beside what CLDR alone gives."""

import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any, cast

from spacy.language import Language

from spacy_tempboot.artifact import BUNDLED, HARD_RULES
from spacy_tempboot.evaluation.scoring import score
from spacy_tempboot.files.documents import Document
from spacy_tempboot.lang.locale import locale_of
from spacy_tempboot.pipeline.hard_rules import HardRules
from spacy_tempboot.pipeline.loading import load_pipeline
from spacy_tempboot.pipeline.tagging import tag_text

from .harness import argument_parser, print_table, read_split
from .values import share_with_same_value

LANGUAGES = ("de", "es", "fr", "it", "pt", "nl", "zh", "ja", "et", "el")
PARTS = ("news", "requests", "speed", "start")
_CONTEXT = 30
_SPEED_CHARACTERS = 1_000_000
_SPEED_TEXTS = (("raw",), ("dev", "test"), ("requests-dev", "requests-test"))
"""The first of these that a language has is timed."""
_MODELS = (("bundled", "bundled"), ("CLDR alone", "cldr"))
_FIRST_SENTENCE = """
import sys, time
from spacy_tempboot.pipeline.loading import COMPONENTS, blank_pipeline
nlp = blank_pipeline(sys.argv[1])
start = time.process_time()
for name in COMPONENTS:
    nlp.add_pipe(name)
doc = nlp("2024-03-15")
assert doc.spans["timex"][0]._.timex_value
print(time.process_time() - start)
"""

Spans = list[dict[str, Any]]


def is_bundled(lang: str) -> bool:
    return (BUNDLED / lang).is_dir()


def pipelines(lang: str, only: str | None) -> Iterator[tuple[str, Language]]:
    if is_bundled(lang) and only != "cldr":
        yield "bundled", load_pipeline(lang=lang)
    if only != "bundled":
        nlp = load_pipeline(lang=lang)
        cast(HardRules, nlp.get_pipe(HARD_RULES)).rules = locale_of(lang).rules
        yield "CLDR alone", nlp


def overlapping(span: dict[str, Any], others: Spans) -> Spans:
    return [other for other in others if span["start"] < other["end"] and other["start"] < span["end"]]


def errors(document: Document, spans: Spans, extents: bool) -> Iterator[str]:
    def shown(span: dict[str, Any], context: int = 0) -> str:
        text, start, end = document.text, span["start"], span["end"]
        quoted = f"{text[max(start - context, 0) : start]}[{text[start:end]}]{text[end : end + context]}"
        return f"{' '.join(quoted.split())} {span.get('value') or '-'}"

    for gold in document.spans:
        found = overlapping(gold, spans)
        if not found:
            yield f"missed  {shown(gold, _CONTEXT)}"
            continue
        ours = "; ".join(map(shown, found))
        if gold.get("value") and all(span.get("value") != gold["value"] for span in found):
            yield f"value   {shown(gold, _CONTEXT)} | got {ours} | dct {document.dct}"
        elif (
            len(found) > 1 or extents and (found[0]["start"], found[0]["end"]) != (gold["start"], gold["end"])
        ):
            yield f"extent  {shown(gold, _CONTEXT)} | got {ours}"
    for span in spans:
        if not overlapping(span, document.spans):
            yield f"false   {shown(span, _CONTEXT)}"


def accuracy_rows(arguments: Any, split: str, listing: list[str]) -> Iterator[list[object]]:
    requests = split.startswith("requests")
    for lang in arguments.languages:
        if (arguments.data / "languages" / lang / f"{split}.jsonl").exists():
            documents = read_split(arguments.data / "languages", lang, split)
            for place, (name, nlp) in enumerate(pipelines(lang, arguments.only)):
                predicted = [tag_text(nlp, document.text, document.dct) for document in documents]
                scores = score(documents, predicted)
                if requests:
                    yield [lang, name, scores["relaxed"]["f"], share_with_same_value(documents, predicted)[1]]
                else:
                    yield [lang, name, *(scores[measure]["f"] for measure in ("strict", "relaxed", "value"))]
                if not place:
                    found = (
                        line for pair in zip(documents, predicted) for line in errors(*pair, not requests)
                    )
                    listing += (f"{lang} {line}" for line in sorted(found, key=lambda line: line[:6]))


def characters_a_second(lang: str, only: str | None, texts: list[str], size: int) -> float:
    """On `size` characters that the pipeline has not seen, after a fifth as many to warm it up."""
    _, nlp = next(pipelines(lang, only))
    read, counted, seconds = 0, 0, 0.0
    for text in texts:
        start = time.process_time()
        tag_text(nlp, text, "2024-03-15")
        if read >= size // 5:
            counted, seconds = counted + len(text), seconds + time.process_time() - start
        read += len(text)
        if counted >= size:
            break
    return counted / seconds


def speed_rows(data: Path, languages: list[str]) -> Iterator[list[object]]:
    def speed(lang: str, only: str | None, texts: list[str], size: int) -> float:
        # Each in a process of its own, because the languages share their caches of English phrases.
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            return process.submit(characters_a_second, lang, only, texts, size).result()

    newswire = [document.text for document in read_split(data, "unlabelled", "newswire")]
    for lang in languages:
        folder = data / "languages" / lang
        splits = next((splits for splits in _SPEED_TEXTS if (folder / f"{splits[0]}.jsonl").exists()), ())
        if texts := [document.text for document in read_split(folder.parent, lang, *splits)]:
            size = min(sum(map(len, texts)) * 5 // 6, _SPEED_CHARACTERS)
            # The load on a machine drifts, so English is timed anew beside each language.
            english = speed("en", None, newswire, size)
            for name, only in _MODELS if is_bundled(lang) else _MODELS[1:]:
                own = speed(lang, only, texts, size)
                yield [
                    lang,
                    name,
                    size // 1000,
                    round(own / 1000),
                    round(english / 1000),
                    100 * own / english,
                ]


def first_sentence(lang: str) -> str:
    command = [sys.executable, "-c", _FIRST_SENTENCE, lang]
    return f"{median(float(subprocess.check_output(command)) for _ in range(3)):.2f}"


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("languages", nargs="*", default=LANGUAGES, help="language codes")
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--only", choices=("bundled", "cldr"), help="leave out the other model")
    parser.add_argument("--errors", action="store_true", help="list the first model's errors on dev")
    arguments = parser.parse_args()
    if arguments.errors and arguments.split != "dev":
        parser.error("--errors needs --split dev: the test files only report")
    listing: list[str] = []
    if "news" in arguments.parts:
        header = ["language", "model", "strict F1", "relaxed F1", "value F1"]
        print_table(
            f"News and history ({arguments.split})",
            header,
            accuracy_rows(arguments, arguments.split, listing),
        )
    if "requests" in arguments.parts:
        rows = accuracy_rows(arguments, f"requests-{arguments.split}", listing)
        print_table(f"Requests ({arguments.split})", ["language", "model", "relaxed F1", "values (%)"], rows)
    if "speed" in arguments.parts:
        header = ["language", "model", "thousand characters", "thousand a CPU-second", "English", "share (%)"]
        print_table("Speed", header, speed_rows(arguments.data, arguments.languages))
    if "start" in arguments.parts:
        rows = (
            [lang, "bundled" if is_bundled(lang) else "CLDR alone", first_sentence(lang)]
            for lang in arguments.languages
        )
        print_table("First sentence", ["language", "model", "CPU-seconds"], rows)
    if arguments.errors:
        print("", *listing, sep="\n")


if __name__ == "__main__":
    main()
