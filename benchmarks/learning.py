"""What raw text alone and labelled values add to a start. Every result stands beside its start."""

import random
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import srsly

from spacy_tempboot import artifact
from spacy_tempboot.core.model import tokenless_model
from spacy_tempboot.core.values import ValueReader
from spacy_tempboot.lang.locale import locale_of
from spacy_tempboot.learn.recipe import load_recipe
from spacy_tempboot.learn.task import Model, Task
from spacy_tempboot.patterns.tagger import Tagger
from spacy_tempboot.pipeline.loading import blank_pipeline
from spacy_tempboot.runs.checkpoints import Checkpoints
from spacy_tempboot.runs.shards import Corpus, build_corpus
from spacy_tempboot.timex.settings import Settings

from .harness import argument_parser, print_table, read_split
from .parallel import f1
from .seeds import Bench

LANGUAGES = "ar bg ca cs da el fa fi he hi hr hu id ko nb pl ro ru sv th tr uk vi"
LABELLED = (
    ("languages/et", "et", "dev", None),
    ("clinical", "en", "train", 10),
    ("news", "en", "train", 10),
    ("voice", "en", "train", 200),
)
"""Each corpus, its language, the split that is labelled, and how many of its documents."""
SAMPLES = 5


def _recipe():
    return load_recipe(overrides={"seeds.finish.suggestions.most": 0})


def bundled(lang: str) -> Model:
    return Model(artifact.bundled_rules(lang), artifact.bundled_soft(lang))


def raw_row(data: Path, split: str, from_bundled: bool, lang: str) -> list:
    nlp, start = blank_pipeline(lang), bundled(lang) if from_bundled else Model(locale_of(lang).rules)
    with TemporaryDirectory() as cache:
        corpus = build_corpus(read_split(data / "languages", lang, "raw"), nlp, Path(cache))
        learned = _recipe()(Task(nlp, corpus, Checkpoints()), start).model
    documents = list(srsly.read_jsonl(data / "parallel" / f"{lang}-{split}.jsonl"))
    before, after = (
        f1(
            tokenless_model(
                lang,
                Tagger(each.rules),
                each.soft.scorers if each.soft else (),
                ValueReader(lang, Settings()),
            ),
            documents,
        )
        for each in (start, learned)
    )
    return [lang, before, after, after - before]


def labelled_rows(data: Path) -> Iterator[list[object]]:
    for name, lang, split, size in LABELLED:
        bench, start = Bench(data, name, Path(), lang), bundled(lang)
        documents = bench.split(split)
        samples = [random.Random(n).sample(documents, size) for n in range(SAMPLES)] if size else [documents]
        tasks = (
            Task(blank_pipeline(lang), Corpus(), Checkpoints(), labelled=tuple(each)) for each in samples
        )
        before, *after = map(bench.scores, [start, *(_recipe()(task, start).model for task in tasks)])
        row: list[object] = [name, len(samples[0])]
        for measure in ("strict", "value"):
            scores = [each[measure]["f"] for each in after]
            row += [before[measure]["f"], mean(scores), min(scores)]
        yield row


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--parts", nargs="+", choices=("raw", "labelled"), default=("raw", "labelled"))
    parser.add_argument("--split", choices=("dev", "test"), default="test", help="of the parallel news")
    parser.add_argument("--from-bundled", action="store_true", help="start from the bundled models, not CLDR")
    arguments = parser.parse_args()
    if "raw" in arguments.parts:
        with ProcessPoolExecutor(2) as pool:
            row = partial(raw_row, arguments.data, arguments.split, arguments.from_bundled)
            rows = list(pool.map(row, LANGUAGES.split()))
        rows.append(["mean", *(mean(row[column] for row in rows) for column in (1, 2, 3))])
        print_table(
            f"No seeds: value F1 ({arguments.split})", ["language", "start", "with raw text", "gain"], rows
        )
    if "labelled" in arguments.parts:
        measures = [f"{m}, {when}" for m in ("strict", "value") for when in ("start", "mean", "worst")]
        print_table(
            "Labelled documents alone: F1", ["corpus", "documents", *measures], labelled_rows(arguments.data)
        )


if __name__ == "__main__":
    main()
